//! A vacancy for each slide, so that the walks are the shortest in all: a minimum-cost flow, by successive
//! shortest paths.
//!
//! A slide takes a free vacancy, or takes one from another slide, which takes another in turn. Dijkstra's algorithm
//! finds the cheapest such *chain*, and *potentials* on the vacancies (the dual variables) keep its arcs from being negative.
//!
//! The assignment is kept *warm*: after a change to the timetable, only the slides near it are served again. That
//! leaves some potentials stale, and a search for a chain also stops after a set amount of work. The result is always a
//! valid assignment, though perhaps not the cheapest.

#![expect(clippy::cast_possible_wrap, reason = "a walk has fewer moves than there are spans")]

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::edits::Edit;
use super::fetches::Fetches;
use super::flood::{BackFlood, Step};
use super::spans::{SpanId, Timetable};
use crate::grid::{Cell, Flood, Walls};
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{HELPED_CELLS, HELPED_SLIDES, PATIENCE, SLIDE_WORK, SPAN_WORK};

#[derive(Clone, Default)]
pub(super) struct Assignment {
    pub timetable: Timetable,
    pub fetches: Fetches,
    /// The slides that have yet to be served, the next one last.
    waiting: Vec<SpanId>,
    pub flood: BackFlood,
    /// For a chain: the steps that have met a taken vacancy, each after its cost with the potential.
    queue: BinaryHeap<Reverse<(i32, u32)>>,
    /// The vacancies whose takers have looked for another, each with that cost.
    settled: Vec<(SpanId, i32)>,
    /// By span: whether it is among those.
    is_settled: Vec<bool>,
    path: Vec<SpanId>,
    nearby: Flood,
    sources: Vec<(u64, Cell)>,
}

impl Assignment {
    pub fn new(problem: &Problem) -> Self {
        Self { timetable: Timetable::new(problem), ..Self::default() }
    }

    /// The slides, and the walks of those that are served.
    pub fn moves(&self) -> u64 {
        self.timetable.slide_count as u64 + self.fetches.moves
    }

    pub fn waiting_count(&self) -> usize {
        self.waiting.len()
    }

    /// Empties the timetable.
    pub fn clear(&mut self) {
        self.fetches.clear();
        self.timetable.clear();
    }

    /// Leaves the slides of a new timetable to be served, in order of time.
    pub fn begin(&mut self) {
        self.fetches.make_room(&self.timetable);
        let numbers = (0..self.timetable.slide_count).rev();
        self.waiting = numbers.map(|number| self.timetable.slide_number(number)).collect();
    }

    /// Serves the slides that `edits`, which have just been made, have added or affected, on trial. Gives up if that
    /// takes `limit` moves or more.
    pub fn follow_edits(&mut self, walls: &Walls, edits: &[Edit], limit: u64, work: &mut u64) -> bool {
        self.fetches.make_room(&self.timetable);
        self.waiting.clear();
        let Self { timetable, fetches, waiting, .. } = self;
        for &span in &timetable.touched {
            fetches.list_passing(span, waiting, work);
        }
        for stop in edits.iter().flat_map(|edit| &edit.stops) {
            fetches.release(stop.span);
        }
        waiting.retain(|&slide| {
            *work += 1 + u64::from(fetches[slide].fetch.moves);
            let is_broken = fetches.is_served(slide) && !can_be_walked(timetable, fetches, slide);
            if is_broken {
                fetches.release(slide);
            }
            is_broken
        });
        for edit in edits {
            waiting.extend(timetable.routes[edit.tile][edit.range.clone()].iter().map(|stop| stop.span));
        }
        self.release_nearby(walls, &edits[0], work);
        self.serve_empty_doors(work);
        while self.waiting_count() > 0 {
            // Each of the others will seldom take under two moves, so a hopeless change is dropped early.
            let room = limit.saturating_sub(2 * (self.waiting_count() as u64 - 1));
            if !self.serve_next(walls, Some(room), PATIENCE, work) {
                return false;
            }
        }
        self.moves() < limit
    }

    /// Releases the few slides nearest to `edit` whose fetches might now be shorter.
    fn release_nearby(&mut self, walls: &Walls, edit: &Edit, work: &mut u64) {
        let Self { timetable, fetches, waiting, nearby, sources, .. } = self;
        let stops = timetable.routes[edit.tile][edit.range.clone()].iter().chain(&edit.stops);
        sources.clear();
        sources.extend(stops.map(|stop| (0, stop.cell)));
        let (enough, mut cells_left) = (waiting.len() + HELPED_SLIDES, sources.len() + HELPED_CELLS);
        nearby.spread(walls, sources, &[], |cell, distance| {
            *work += SPAN_WORK + timetable.slides_into(cell).len() as u64;
            for &slide in timetable.slides_into(cell) {
                let fetch = fetches[slide].fetch;
                if fetch.moves > 0 && (distance as i32) < fetches.price(slide) {
                    fetches.release(slide);
                    waiting.push(slide);
                }
            }
            cells_left -= 1;
            waiting.len() >= enough || cells_left == 0
        });
    }

    /// Serves the waiting slides whose doors have a free vacancy, and puts the others in order of time.
    fn serve_empty_doors(&mut self, work: &mut u64) {
        let Self { timetable, fetches, waiting, .. } = self;
        *work += SLIDE_WORK * waiting.len() as u64;
        waiting.retain(|&slide| {
            let door = timetable[slide].earlier;
            let is_empty = timetable[door].has_vacancy && fetches[door].taker == SpanId::NONE;
            if is_empty {
                fetches.give(slide, std::iter::once(door));
            }
            !is_empty
        });
        waiting.sort_unstable_by_key(|&slide| Reverse((timetable.time_of(slide), slide)));
    }

    /// Serves the next waiting slide, and tells whether that could be done in under `limit` moves in all. The search
    /// for a chain takes about `patience` work, or more if it has no limit and has found none.
    pub fn serve_next(&mut self, walls: &Walls, limit: Option<u64>, patience: u64, work: &mut u64) -> bool {
        let slide = self.waiting.pop().expect("a slide is waiting");
        let mut serve = |is_thorough| self.serve(walls, slide, limit, patience, is_thorough, work);
        serve(false) || limit.is_none() && serve(true)
    }

    fn serve(
        &mut self,
        walls: &Walls,
        slide: SpanId,
        limit: Option<u64>,
        patience: u64,
        is_thorough: bool,
        work: &mut u64,
    ) -> bool {
        let room = limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.moves()));
        let mut best = Chain { cost: i32::try_from(room).unwrap_or(i32::MAX), last_step: None };
        self.flood.begin_search(&self.timetable, is_thorough);
        self.is_settled.resize(self.timetable.span_count(), false);
        self.queue.clear();
        self.offer_vacancies(walls, slide, u32::MAX, 0, &mut best);
        let enough = self.flood.work() + patience;
        while let Some(Reverse((cost, step))) = self.queue.pop() {
            // With no chain at all, the search goes on for as long as the flood does.
            let can_stop = limit.is_some() || best.last_step.is_some();
            if cost >= best.cost || can_stop && self.flood.work() > enough {
                break;
            }
            let vacancy = self.flood.steps[step as usize].span;
            if !std::mem::replace(&mut self.is_settled[vacancy.index()], true) {
                self.settled.push((vacancy, cost));
                let loser = self.fetches[vacancy].taker;
                self.offer_vacancies(walls, loser, step, cost - self.fetches.price(loser), &mut best);
            }
        }
        *work += self.flood.work() + SLIDE_WORK * (1 + self.settled.len() as u64);
        for (vacancy, cost) in self.settled.drain(..) {
            self.is_settled[vacancy.index()] = false;
            if best.last_step.is_some() && cost < best.cost {
                self.fetches.raise_potential(vacancy, best.cost - cost);
            }
        }
        if let Some(step) = best.last_step {
            self.take_chain(slide, step);
        }
        best.last_step.is_some()
    }

    /// Extends a chain of this `cost`, whose last step is `parent`, by each vacancy that `slide` could take.
    fn offer_vacancies(&mut self, walls: &Walls, slide: SpanId, parent: u32, cost: i32, best: &mut Chain) {
        let Self { timetable, fetches, flood, queue, is_settled, .. } = self;
        let door = Step { span: timetable[slide].earlier, time: timetable.time_of(slide), moves: 0, parent };
        flood.spread(walls, timetable, (door, cost), |step, number| {
            let cost = cost + step.moves as i32;
            if cost >= best.cost || !timetable[step.span].has_vacancy {
                return cost >= best.cost;
            }
            let record = &fetches[step.span];
            if record.taker == SpanId::NONE {
                *best = Chain { cost, last_step: Some(number) };
                return true;
            }
            if cost + record.potential < best.cost && !is_settled[step.span.index()] {
                queue.push(Reverse((cost + record.potential, number)));
            }
            false
        });
    }

    /// Gives each slide of a chain its new vacancy, from the last `step` back to the `first` slide.
    fn take_chain(&mut self, first: SpanId, mut step: u32) {
        let steps = &self.flood.steps;
        while step != u32::MAX {
            self.path.clear();
            for _ in 0..=steps[step as usize].moves {
                self.path.push(steps[step as usize].span);
                step = steps[step as usize].parent;
            }
            let slide = steps.get(step as usize).map_or(first, |lost| self.fetches[lost.span].taker);
            self.fetches.give(slide, self.path.iter().rev().copied());
        }
    }
}

/// The cheapest chain so far that ends at a free vacancy, or the cost that one must be below.
struct Chain {
    cost: i32,
    last_step: Option<u32>,
}

/// Whether the fetch of `slide` still begins at its door, and can pass from each of its spans to the next.
pub(super) fn can_be_walked(timetable: &Timetable, fetches: &Fetches, slide: SpanId) -> bool {
    let (mut path, door) = (fetches.path(slide), timetable[slide].earlier);
    let (mut time, mut since) = (timetable[door].until, timetable[door].since);
    path.next() == Some(door)
        && path.all(|span| {
            let span = &timetable[span];
            let overlaps = span.since <= time && span.until >= since;
            (time, since) = (time.min(span.until), span.since);
            overlaps
        })
}
