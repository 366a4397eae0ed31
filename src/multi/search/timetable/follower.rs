//! Making the moves of an assignment on the true board, which is what makes the plan legal.
//!
//! An empty cell sets out as late as it can, and walks until a chosen tile is in its way. The flow knows nothing of
//! two that wait on one cell, so whatever is missing at a door comes from the nearest empty cell.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::assignment::Assignment;
use super::spans::{SpanId, Time};
use crate::grid::Cell;
use crate::multi::search::builder::PlanBuilder;
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{SLIDE_WORK, SPAN_WORK};

/// A part of a fetch that is walked without a pause.
#[derive(Clone)]
struct TimedWalk {
    time: Time,
    /// Its place in the follower's `cells`. It is emptied once it is made.
    cells: Range<usize>,
    from: SpanId,
    to: SpanId,
}

#[derive(Clone)]
pub(super) struct Follower {
    pub plan: PlanBuilder,
    /// The time, the origin and the door of each slide to come, the next one last.
    slides: Vec<(Time, Cell, Cell)>,
    /// In order of time, of which so many have had their turn.
    walks: Vec<TimedWalk>,
    walked: usize,
    cells: Vec<Cell>,
    /// By span: the number of a walk that begins there.
    departures: FxHashMap<SpanId, usize>,
}

impl Follower {
    pub fn new(problem: &Problem, assignment: &Assignment, work: &mut u64) -> Self {
        let Assignment { timetable, fetches, .. } = assignment;
        let mut slides = Vec::new();
        let mut walks = Vec::new();
        let mut cells = Vec::new();
        let mut path = Vec::new();
        for (tile, stop) in timetable.slides() {
            let (origin, door) = (timetable.routes[tile][stop - 1], timetable.routes[tile][stop]);
            slides.push((door.time, origin.cell, door.cell));
            // Each span of the fetch, with the latest time at which the empty cell can leave it.
            let mut time = door.time;
            for span in fetches.path(door.span) {
                time = time.min(timetable[span].until);
                path.push((span, time));
            }
            while let Some((from, time)) = path.pop().filter(|_| !path.is_empty()) {
                let (first, mut last) = (cells.len(), (from, time));
                cells.push(timetable[from].cell);
                while let Some(&next) = path.last().filter(|next| timetable[next.0].since <= time) {
                    cells.push(timetable[next.0].cell);
                    last = next;
                    path.pop();
                }
                walks.push(TimedWalk { time, cells: first..cells.len(), from, to: last.0 });
                path.push(last);
            }
        }
        slides.reverse();
        walks.sort_by_key(|walk| walk.time);
        let departures = walks.iter().enumerate().map(|(number, walk)| (walk.from, number)).collect();
        *work += problem.area() / u64::from(u8::BITS) + SPAN_WORK * assignment.moves();
        Self { plan: problem.blank_plan(), slides, walks, walked: 0, cells, departures }
    }

    /// Makes the next slide, and the walks before it. Returns `false` once the plan is won, or cannot go on.
    pub fn tick(&mut self, work: &mut u64) -> bool {
        let Some((time, origin, door)) = self.slides.pop() else { return false };
        let moves_before = self.plan.moves;
        while self.walks.get(self.walked).is_some_and(|walk| walk.time <= time) {
            self.walk(self.walked);
            self.walked += 1;
        }
        if !self.plan.is_empty(door) {
            let is_fetched = self.plan.fetch_nearest(door);
            *work += SPAN_WORK * (self.plan.flooded_cells() + self.plan.position.tile_cells().len() as u64);
            if !is_fetched {
                return false;
            }
        }
        self.plan.step(origin, door);
        *work += SLIDE_WORK * self.plan.moves.abs_diff(moves_before);
        !self.plan.is_too_large()
    }

    /// Makes a walk. If its end is empty already, the empty cell there was to leave later, and so leaves first.
    fn walk(&mut self, number: usize) {
        let (mut ways, mut next) = (Vec::new(), Some(number));
        while let Some(walk) = next.map(|number| &mut self.walks[number]) {
            let (way, tiles) = (&self.cells[walk.cells.clone()], self.plan.position.tile_cells());
            if way.is_empty() || !ways.is_empty() && way.iter().any(|cell| tiles.contains(cell)) {
                break;
            }
            ways.push(way);
            walk.cells = 0..0;
            let is_end_empty = self.plan.is_empty(way[way.len() - 1]);
            next = if is_end_empty { self.departures.get(&walk.to).copied() } else { None };
        }
        for way in ways.into_iter().rev() {
            self.plan.walk_along(way);
        }
    }
}
