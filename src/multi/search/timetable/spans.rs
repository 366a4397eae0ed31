//! A timetable, and the spans into which it cuts each cell's time.
//!
//! A *span* is a cell, from the time at which a chosen tile has left it until the next one enters. Each holds one
//! *vacancy*, the empty cell which that tile left, but for a first span that begins with a plain tile. A slide is
//! named by the span that the tile will leave behind on the cell that it enters.
//!
//! A walk "at time `t`" comes just before the slides of that time.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::grid::Cell;
use crate::multi::search::problem::Problem;

pub(super) type Time = u32;

pub(super) const NEVER: Time = Time::MAX;

/// A cell's first span has the number of the cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct SpanId(u32);

impl SpanId {
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub const fn first_of(cell: Cell) -> Self {
        Self(cell.index() as u32)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub cell: Cell,
    /// The first and the last time of a walk over it. It begins `NEVER` if it is out of use, or its tile is still there.
    pub since: Time,
    pub until: Time,
    /// The span before it on the same cell, which is the door of its slide.
    pub earlier: SpanId,
    /// The tile that leaves it behind.
    pub tile: u32,
    pub has_vacancy: bool,
}

impl Span {
    #[inline]
    pub const fn is_in_use(&self) -> bool {
        self.since != NEVER
    }
}

/// A chosen tile goes `from` its cell into the `door`.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub from: Cell,
    pub door: Cell,
}

/// A cell of a tile's route, and the time at which the tile enters it.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub cell: Cell,
    pub time: Time,
    pub span: SpanId,
}

impl Stop {
    /// One that is not yet in a timetable.
    pub const fn new(cell: Cell, time: Time) -> Self {
        Self { cell, time, span: SpanId::NONE }
    }
}

#[derive(Clone, Default)]
pub(super) struct Timetable {
    /// By tile, in the reading order of the opening. The first stop is where it begins.
    pub routes: Vec<Vec<Stop>>,
    pub spans: Vec<Span>,
    /// By cell: its spans but the first, in order of time.
    pub later_spans: Vec<SmallVec<[SpanId; 4]>>,
    pub unused: Vec<SpanId>,
    pub slide_count: usize,
    /// The spans that the last edits have ended, shortened or lengthened.
    pub touched: Vec<SpanId>,
}

impl std::ops::Index<SpanId> for Timetable {
    type Output = Span;

    #[inline]
    fn index(&self, id: SpanId) -> &Span {
        &self.spans[id.index()]
    }
}

impl Timetable {
    /// One with no slides.
    pub fn new(problem: &Problem) -> Self {
        let (shape, opening) = (problem.board.shape(), &problem.opening);
        let first_span = |cell| {
            let has_vacancy = opening.empties.contains(cell);
            Span { cell, since: 0, until: NEVER, earlier: SpanId::NONE, tile: 0, has_vacancy }
        };
        let (mut spans, mut routes): (Vec<Span>, _) = (shape.cells().map(first_span).collect(), Vec::new());
        for (&cell, tile) in opening.tile_cells().iter().zip(0..) {
            spans[cell.index()] = Span { since: NEVER, tile, has_vacancy: true, ..spans[cell.index()] };
            routes.push(vec![Stop { cell, time: 0, span: SpanId::first_of(cell) }]);
        }
        // Doubling would be far too much on a large board.
        spans.reserve_exact(shape.area() / 8);
        Self { routes, spans, later_spans: vec![SmallVec::new(); shape.area()], ..Self::default() }
    }

    /// Takes back every slide.
    pub fn clear(&mut self) {
        for route in &mut self.routes {
            for stop in route.iter() {
                self.later_spans[stop.cell.index()].clear();
                self.spans[stop.cell.index()].until = NEVER;
            }
            route.truncate(1);
            self.spans[route[0].span.index()].since = NEVER;
        }
        self.spans.truncate(self.later_spans.len());
        self.unused.clear();
        self.slide_count = 0;
    }

    /// Every span's number is below this.
    pub fn span_count(&self) -> usize {
        self.spans.len()
    }

    /// The length for a table by span, so that it grows only when the spans do.
    pub fn span_room(&self) -> usize {
        self.spans.capacity()
    }

    /// One of the numbers that slides have had, which are below `span_count` less the area. It may be out of use.
    pub fn slide_number(&self, number: usize) -> SpanId {
        SpanId((self.later_spans.len() + number) as u32)
    }

    /// Each slide as its tile and the number of its stop, in order of time.
    pub fn slides(&self) -> Vec<(usize, usize)> {
        let mut slides = Vec::with_capacity(self.slide_count);
        for (tile, route) in self.routes.iter().enumerate() {
            slides.extend((1..route.len()).map(|stop| (tile, stop)));
        }
        slides.sort_by_key(|&(tile, stop)| self.routes[tile][stop].time);
        slides
    }

    /// The slides into `cell`, in order of time.
    #[inline]
    pub fn slides_into(&self, cell: Cell) -> &[SpanId] {
        &self.later_spans[cell.index()]
    }

    #[inline]
    pub fn time_of(&self, slide: SpanId) -> Time {
        self[self[slide].earlier].until
    }

    /// The tile of `slide`, and the number of its stop.
    pub fn place_of(&self, slide: SpanId) -> (usize, usize) {
        let (tile, when) = (self[slide].tile as usize, self.time_of(slide));
        (tile, self.routes[tile].partition_point(|stop| stop.time < when))
    }

    /// The last span of `cell` that begins by `time`, or else its first.
    #[inline]
    pub fn span_at(&self, cell: Cell, time: Time) -> SpanId {
        let first = SpanId::first_of(cell);
        if time <= self[first].until {
            return first;
        }
        let later = self.slides_into(cell);
        let begun = later.partition_point(|&span| self[span].since <= time);
        if begun == 0 { first } else { later[begun - 1] }
    }

    /// Fills a timetable that has no slides.
    pub fn load(&mut self, problem: &Problem, slides: &[Slide]) {
        let mut tiles: FxHashMap<Cell, usize> =
            self.routes.iter().map(|route| route[0].cell).zip(0..).collect();
        for slide in slides {
            let tile = tiles.remove(&slide.from).expect("a chosen tile slides");
            tiles.insert(slide.door, tile);
            self.push(problem, tile, slide.door);
        }
    }

    /// The time of the next [`Self::push`].
    #[inline]
    pub const fn next_time(&self) -> Time {
        self.slide_count as Time + 1
    }

    /// Adds a slide after all those that were pushed, into a `cell` that holds no chosen tile. At a target the tile leaves.
    #[inline]
    pub fn push(&mut self, problem: &Problem, tile: usize, cell: Cell) {
        let (span, now) = (SpanId::new(self.spans.len()), self.next_time());
        let route = &mut self.routes[tile];
        self.spans[route[route.len() - 1].span.index()].since = now + 1;
        route.push(Stop { cell, time: now, span });
        self.slide_count += 1;

        let later = &mut self.later_spans[cell.index()];
        let earlier = later.last().copied().unwrap_or(SpanId::first_of(cell));
        later.push(span);
        self.spans[earlier.index()].until = now;
        let since = if problem.opening.targets.contains(cell) { now + 1 } else { NEVER };
        self.spans.push(Span { cell, since, until: NEVER, earlier, tile: tile as u32, has_vacancy: true });
    }

    /// Takes back the last [`Self::push`].
    #[inline]
    pub fn pop(&mut self) {
        let span = self.spans.pop().expect("a slide was pushed");
        self.later_spans[span.cell.index()].pop();
        self.spans[span.earlier.index()].until = NEVER;
        let route = &mut self.routes[span.tile as usize];
        route.pop();
        self.slide_count -= 1;
        self.spans[route[route.len() - 1].span.index()].since = NEVER;
    }
}
