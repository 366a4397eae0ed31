//! A flood from a door, back in time.
//!
//! An empty cell can pass between two neighbouring spans that overlap in time. So a flood over spans, in which time
//! never rises, meets every vacancy that could have reached the door, nearest first. That includes one which had to
//! set out long ago, before a chosen tile blocked its way.
//!
//! A quick flood enters only the latest span of each cell, since a busy cell has hundreds. That misses an empty cell
//! which had to pass before an earlier tile did, so an assignment that finds nothing searches again, *thoroughly*.

use super::spans::{SpanId, Time, Timetable};
use crate::grid::Walls;
use crate::multi::search::tuning::{FLOOD_PASSES, NEARBY_SPANS, SPAN_WORK};

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub span: SpanId,
    /// The latest at which an empty cell can set out from here.
    pub time: Time,
    /// From here to the door.
    pub moves: u32,
    /// The number of the next step towards the door. A door has whatever its flood was given.
    pub parent: u32,
}

/// The last step that reached a span, in the search of this `stamp`.
#[derive(Clone, Copy, Default)]
struct Reached {
    stamp: u32,
    time: Time,
    cost: i32,
}

/// A search is one flood or several, which do not go where an earlier one has come as cheaply and as late.
#[derive(Clone, Default)]
pub(super) struct BackFlood {
    pub steps: Vec<Step>,
    reached: Vec<Reached>,
    stamp: u32,
    is_thorough: bool,
}

impl BackFlood {
    pub fn begin_search(&mut self, timetable: &Timetable, is_thorough: bool) {
        if self.stamp == u32::MAX {
            *self = Self::default();
        }
        self.stamp += 1;
        self.is_thorough = is_thorough;
        self.steps.clear();
        if self.reached.len() < timetable.span_count() {
            self.reached.resize(timetable.span_room(), Reached::default());
        }
    }

    /// The work of this search so far.
    pub fn work(&self) -> u64 {
        SPAN_WORK * self.steps.len() as u64
    }

    /// Floods from the `door`, at which a walk has cost so much already, until `is_done`. That gets each step with
    /// its number. On a crowded timetable a flood meets spans again and again, so a search gives up after a few steps
    /// for each.
    #[inline]
    pub fn spread(
        &mut self,
        walls: &Walls,
        timetable: &Timetable,
        (door, cost): (Step, i32),
        mut is_done: impl FnMut(Step, u32) -> bool,
    ) {
        let (shape, mut next) = (*walls.shape(), self.steps.len());
        let most_steps = NEARBY_SPANS as usize + FLOOD_PASSES * timetable.span_count();
        if self.reach(door, cost) && is_done(door, next as u32) {
            return;
        }
        while let Some(&Step { span, time, moves, .. }) = self.steps.get(next) {
            if next > most_steps {
                return;
            }
            let here = timetable[span];
            for side in walls.exits(here.cell) {
                let mut span = timetable.span_at(shape.beside(here.cell, side), time);
                loop {
                    let there = &timetable[span];
                    let step =
                        Step { span, time: time.min(there.until), moves: moves + 1, parent: next as u32 };
                    let overlaps = (there.since <= time) & (here.since <= there.until);
                    if overlaps && self.reach(step, cost) && is_done(step, self.steps.len() as u32 - 1) {
                        return;
                    }
                    if !self.is_thorough || there.earlier == SpanId::NONE || there.until < here.since {
                        break;
                    }
                    span = there.earlier;
                }
            }
            next += 1;
        }
    }

    /// Takes `step`, unless one before it was as good.
    #[inline]
    fn reach(&mut self, step: Step, cost_at_door: i32) -> bool {
        let (last, cost) =
            (&mut self.reached[step.span.index()], cost_at_door.wrapping_add_unsigned(step.moves));
        if last.stamp == self.stamp && last.time >= step.time && last.cost <= cost {
            return false;
        }
        *last = Reached { stamp: self.stamp, time: step.time, cost };
        self.steps.push(step);
        true
    }
}
