//! Changing a timetable in place, at a cost that follows the size of the change.
//!
//! Times have gaps between them, so that a change to one route leaves all other slides as they are.

use std::ops::Range;

use smallvec::SmallVec;

use super::spans::{NEVER, Span, SpanId, Stop, Time, Timetable};
use crate::grid::Cell;

/// Other `stops` in place of a `range` of a tile's. Once it is made, it holds the edit that takes it back.
#[derive(Clone)]
pub(super) struct Edit {
    pub tile: usize,
    pub range: Range<usize>,
    pub stops: SmallVec<[Stop; 16]>,
}

impl Edit {
    /// `None` if a time is so near either end of its range that the next change might overflow.
    fn new(tile: usize, range: Range<usize>, stops: SmallVec<[Stop; 16]>) -> Option<Self> {
        let has_room = stops.iter().all(|stop| (NEVER / 8..NEVER / 8 * 7).contains(&stop.time));
        has_room.then_some(Self { tile, range, stops })
    }
}

impl Timetable {
    /// The gap that [`Self::space_out`] leaves between two slides.
    pub fn gap(&self) -> Time {
        (NEVER / 4 / (self.slide_count as u32 + 1)).clamp(1, 1 << 20)
    }

    /// Gives the slides new times, in the same order, with equal gaps between them and room before and after.
    pub fn space_out(&mut self) {
        let (gap, mut time) = (self.gap(), NEVER / 4);
        for (tile, stop) in self.slides() {
            time += gap;
            self.routes[tile][stop].time = time;
            let (left, entered) = (self.routes[tile][stop - 1].span, self.routes[tile][stop].span);
            let door = self[entered].earlier;
            self.spans[door.index()].until = time;
            self.spans[left.index()].since = time + 1;
            self.spans[entered.index()].since = time + 1;
        }
    }

    /// The edit by which a tile's stops from `first` to `last` become `way`, in the same stretch of time. `None` if that
    /// changes nothing, or there is not the time.
    pub fn splice(&self, tile: usize, mut first: usize, mut last: usize, mut way: &[Cell]) -> Option<Edit> {
        let route = &self.routes[tile];
        while first < last && way.get(1) == Some(&route[first + 1].cell) {
            (first, way) = (first + 1, &way[1..]);
        }
        while first < last && way.ends_with(&[route[last - 1].cell, route[last].cell]) {
            (last, way) = (last - 1, &way[..way.len() - 1]);
        }
        if first == last && way.len() == 1 {
            return None;
        }
        // The new times are spread over the old ones, between those of the stops on either side.
        let time_of = |stop: usize| match route.get(stop) {
            Some(_) if stop == 0 => route[1].time - self.gap(),
            Some(stop) => stop.time,
            None => route[stop - 1].time + self.gap(),
        };
        let (mut stops, mut latest) = (SmallVec::new(), time_of(first));
        for (index, &cell) in way.iter().enumerate().skip(1) {
            let place = index * (last - first + 1);
            let (before, after) =
                (time_of(first + place / way.len()), time_of(first + place / way.len() + 1));
            latest =
                (latest + 1).max(before + (after - before) / way.len() as u32 * (place % way.len()) as u32);
            stops.push(Stop::new(cell, latest));
        }
        Edit::new(tile, first + 1..last + 1, stops).filter(|_| latest < time_of(last + 1))
    }

    /// The edit by which a tile's route becomes `stops`, whose times before and after the `fixed` one give way as need be.
    pub fn replace_route(
        &self,
        tile: usize,
        mut stops: Vec<Stop>,
        fixed: usize,
        work: &mut u64,
    ) -> Option<Edit> {
        let (route, step) = (&self.routes[tile], (self.gap() / 2 / stops.len() as u32).max(1));
        *work += stops.len() as u64;
        for index in (1..fixed).rev() {
            if stops[index].time >= stops[index + 1].time {
                stops[index].time = stops[index + 1].time - step;
            }
        }
        for index in fixed + 1..stops.len() {
            if stops[index].time <= stops[index - 1].time {
                stops[index].time = stops[index - 1].time + step;
            }
        }
        let is_same = |(old, new): &(&Stop, &Stop)| (old.cell, old.time) == (new.cell, new.time);
        let first = route.iter().zip(&stops).take_while(is_same).count();
        let kept = route[first..].iter().rev().zip(stops[first..].iter().rev()).take_while(is_same).count();
        let new_stops = stops[first..stops.len() - kept].iter().map(|stop| Stop::new(stop.cell, stop.time));
        Edit::new(tile, first..route.len() - kept, new_stops.collect()).filter(|_| first < route.len())
    }

    /// Makes `edits` to the routes of different tiles, and turns each into its reverse. Returns `false` if two tiles
    /// would then meet, and the reverse must be made next.
    pub fn exchange(&mut self, edits: &mut [Edit]) -> bool {
        self.touched.clear();
        for Edit { tile, range, stops } in edits.iter_mut() {
            for stop in stops.iter_mut().filter(|stop| stop.span == SpanId::NONE) {
                stop.span = self.new_span(stop.cell, *tile);
            }
            self.slide_count = self.slide_count + stops.len() - range.len();
            let new_range = range.start..range.start + stops.len();
            let old_stops = self.routes[*tile].splice(range.clone(), stops.iter().copied()).collect();
            (*range, *stops) = (new_range, old_stops);
            for stop in stops.iter() {
                self.unlink(stop.span);
            }
        }
        for Edit { tile, range, .. } in edits.iter() {
            let (before, left) =
                (self.routes[*tile][range.start - 1].span, self.routes[*tile][range.start].time);
            if left >= self[before].until {
                return false;
            }
            self.spans[before.index()].since = left + 1;
            self.touched.push(before);
        }
        edits.iter().all(|edit| edit.range.clone().all(|stop| self.link(edit.tile, stop)))
    }

    /// Frees the spans of `edits` that will not be made.
    pub fn discard(&mut self, edits: &[Edit]) {
        for edit in edits {
            self.unused.extend(edit.stops.iter().map(|stop| stop.span));
        }
    }

    fn new_span(&mut self, cell: Cell, tile: usize) -> SpanId {
        let span = Span {
            cell,
            since: NEVER,
            until: 0,
            earlier: SpanId::NONE,
            tile: tile as u32,
            has_vacancy: true,
        };
        if let Some(id) = self.unused.pop() {
            self.spans[id.index()] = span;
            return id;
        }
        self.spans.push(span);
        SpanId::new(self.spans.len() - 1)
    }

    /// Cuts a span in two where a tile makes a `stop`. Returns `false` if another tile is there at the time.
    fn link(&mut self, tile: usize, stop: usize) -> bool {
        let Stop { cell, time, span } = self.routes[tile][stop];
        let left = self.routes[tile].get(stop + 1).map_or(time, |next| next.time);
        let (earlier, later) = (self.span_at(cell, time), &self.later_spans[cell.index()]);
        let Span { since, until, .. } = self[earlier];
        if since > time || until <= left {
            return false;
        }
        let place = later.partition_point(|&other| self[other].since <= time);
        if let Some(next) = later.get(place) {
            self.spans[next.index()].earlier = span;
        }
        self.later_spans[cell.index()].insert(place, span);
        self.spans[earlier.index()].until = time;
        self.spans[span.index()] = Span { since: left + 1, until, earlier, ..self[span] };
        self.touched.push(earlier);
        true
    }

    /// Joins `span`, if it is in use, to the one before it.
    fn unlink(&mut self, span: SpanId) {
        let Span { cell, since, until, earlier, .. } = self[span];
        if since == NEVER {
            return;
        }
        let place = self.slides_into(cell).partition_point(|&other| self[other].since < since);
        let later = &mut self.later_spans[cell.index()];
        later.remove(place);
        if let Some(next) = later.get(place) {
            self.spans[next.index()].earlier = earlier;
        }
        self.spans[earlier.index()].until = until;
        self.spans[span.index()] = Span { since: NEVER, until: 0, ..self[span] };
        self.touched.push(span);
    }
}
