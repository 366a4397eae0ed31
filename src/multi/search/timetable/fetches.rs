//! Which slide has which vacancy, and by which way. Changes are on trial until they are committed or rolled back.

use super::spans::{SpanId, Timetable};

const END: u32 = u32::MAX;

/// A walk that brings a vacancy to a slide's door.
#[derive(Clone, Copy)]
pub(super) struct Fetch {
    pub vacancy: SpanId,
    pub moves: u32,
    /// The number of its first crossing.
    path: u32,
}

/// What is known of a span: as the name of a slide, and as a vacancy.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub fetch: Fetch,
    /// The slide that has its vacancy.
    pub taker: SpanId,
    /// The least that it is thought to cost that slide to do without. A free vacancy has no toll.
    pub toll: i32,
}

const BLANK: Record =
    Record { fetch: Fetch { vacancy: SpanId::NONE, moves: 0, path: END }, taker: SpanId::NONE, toll: 0 };

/// The fetch for `slide` passes `span`. Those of one span are a linked list, in which some are out of date.
#[derive(Clone, Copy)]
struct Crossing {
    span: SpanId,
    slide: SpanId,
    next: u32,
}

#[derive(Clone, Default)]
pub(super) struct Fetches {
    /// Of all the fetches together.
    pub moves: u64,
    /// By span.
    records: Vec<Record>,
    first_crossings: Vec<u32>,
    /// The path of each fetch, from its door to its vacancy.
    crossings: Vec<Crossing>,
    /// The records as they were, and the moves and the number of crossings, at the last commit.
    journal: Vec<(SpanId, Record)>,
    committed: (u64, usize),
}

impl std::ops::Index<SpanId> for Fetches {
    type Output = Record;

    #[inline]
    fn index(&self, span: SpanId) -> &Record {
        &self.records[span.index()]
    }
}

impl Fetches {
    pub fn make_room(&mut self, timetable: &Timetable) {
        if self.records.len() < timetable.span_count() {
            self.records.resize(timetable.span_room(), BLANK);
            self.first_crossings.resize(timetable.span_room(), END);
        }
    }

    pub fn clear(&mut self) {
        self.roll_back();
        for Crossing { span, slide, .. } in self.crossings.drain(..) {
            (self.records[span.index()], self.records[slide.index()]) = (BLANK, BLANK);
            self.first_crossings[span.index()] = END;
        }
        (self.moves, self.committed) = (0, (0, 0));
    }

    #[inline]
    pub fn is_served(&self, slide: SpanId) -> bool {
        self[slide].fetch.vacancy != SpanId::NONE
    }

    /// The spans from the door of `slide`, which is served, to its vacancy.
    pub fn path(&self, slide: SpanId) -> impl Iterator<Item = SpanId> {
        let Fetch { path, moves, .. } = self[slide].fetch;
        self.crossings[path as usize..=(path + moves) as usize].iter().map(|crossing| crossing.span)
    }

    /// What `slide`, which is served, pays for its vacancy: the walk and the toll.
    #[inline]
    pub fn price(&self, slide: SpanId) -> i32 {
        let Fetch { vacancy, moves, .. } = self[slide].fetch;
        self[vacancy].toll.saturating_add_unsigned(moves)
    }

    /// Adds the slides whose committed fetches pass `span` to `slides`.
    pub fn list_crossing(&self, span: SpanId, slides: &mut Vec<SpanId>, work: &mut u64) {
        let mut number = self.first_crossings[span.index()];
        while let Some(&Crossing { slide, next, .. }) = self.crossings.get(number as usize) {
            // A slide's present path is after all its others.
            if number >= self[slide].fetch.path {
                slides.push(slide);
            }
            number = next;
            *work += 1;
        }
    }

    /// Gives `slide` the vacancy at the end of `path`, which begins at its door. Its old one is left to the caller.
    pub fn give(&mut self, slide: SpanId, path: impl Iterator<Item = SpanId>) {
        let first = self.crossings.len();
        self.crossings.extend(path.map(|span| Crossing { span, slide, next: END }));
        let last = self.crossings.len() - 1;
        let fetch =
            Fetch { vacancy: self.crossings[last].span, moves: (last - first) as u32, path: first as u32 };
        self.moves = self.moves + u64::from(fetch.moves) - u64::from(self[slide].fetch.moves);
        self.change(slide).fetch = fetch;
        self.change(fetch.vacancy).taker = slide;
    }

    /// Frees the vacancy of `slide`, if it has one.
    pub fn release(&mut self, slide: SpanId) {
        let Fetch { vacancy, moves, .. } = self[slide].fetch;
        if vacancy == SpanId::NONE {
            return;
        }
        self.moves -= u64::from(moves);
        self.change(slide).fetch = BLANK.fetch;
        *self.change(vacancy) = Record { fetch: self[vacancy].fetch, ..BLANK };
    }

    pub fn raise_toll(&mut self, vacancy: SpanId, by: i32) {
        self.change(vacancy).toll += by;
    }

    pub fn commit(&mut self) {
        self.journal.clear();
        for number in self.committed.1..self.crossings.len() {
            let crossing = &mut self.crossings[number];
            crossing.next =
                std::mem::replace(&mut self.first_crossings[crossing.span.index()], number as u32);
        }
        self.committed = (self.moves, self.crossings.len());
    }

    pub fn roll_back(&mut self) {
        while let Some((span, record)) = self.journal.pop() {
            self.records[span.index()] = record;
        }
        self.moves = self.committed.0;
        self.crossings.truncate(self.committed.1);
    }

    /// Drops the crossings that are out of date. Nothing may be on trial.
    pub fn compact(&mut self) {
        let old = std::mem::take(&mut self.crossings);
        for (crossing, number) in old.iter().zip(0..) {
            self.first_crossings[crossing.span.index()] = END;
            let fetch = &mut self.records[crossing.slide.index()].fetch;
            if fetch.path == number {
                fetch.path = self.crossings.len() as u32;
                self.crossings.extend_from_slice(&old[number as usize..=(number + fetch.moves) as usize]);
            }
        }
        self.committed.1 = 0;
        self.commit();
    }

    #[inline]
    fn change(&mut self, span: SpanId) -> &mut Record {
        self.journal.push((span, self[span]));
        &mut self.records[span.index()]
    }
}
