//! Making the moves of an assignment on the true board, which is what makes the plan legal.

use std::cmp::Reverse;

use super::assignment::{Assignment, Completion};
use super::timetable::{Slide, Time};
use crate::grid::{Cell, Walls};
use crate::multi::search::builder::PlanBuilder;
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{FETCH_CELL_WORK, ROUTE_SLIDE_WORK};

#[derive(Clone)]
pub(super) struct Follower {
    pub plan: PlanBuilder,
    time: Time,
    /// The walks to come, soonest last: when each is made, for which slide, and from where.
    walks: Vec<(Time, Time, Cell)>,
    /// The board, with a wall in place of each chosen tile that is still waiting.
    floor: Walls,
}

impl Follower {
    pub fn new(problem: &Problem, assignment: &Assignment, work: &mut u64) -> Self {
        let Assignment { timetable, fetches, .. } = assignment;
        let mut walks = Vec::new();
        for (fetch, due) in fetches.iter().flatten().zip(0..).filter(|(fetch, _)| fetch.moves > 0) {
            walks.push((fetch.time, due, timetable.vacancies[fetch.vacancy as usize].cell));
        }
        walks.sort_unstable_by_key(|&walk| Reverse(walk));
        let mut floor = problem.board.walls().clone();
        for &tile in problem.opening.tile_cells() {
            floor.set(tile, true);
        }
        *work += problem.area();
        Self { plan: problem.blank_plan(), time: 0, walks, floor }
    }

    /// Makes the next walk, or the next of the `slides`.
    pub fn tick(&mut self, slides: &[Slide], work: &mut u64) -> Completion {
        let Some(&Slide { tile, door, departure }) = slides.get(self.time as usize) else {
            return Completion::Complete;
        };
        *work += ROUTE_SLIDE_WORK;
        if self.time == departure {
            self.floor.set(tile, false);
        }
        if let Some(&(_, due, from)) = self.walks.last().filter(|&&(time, ..)| time == self.time) {
            self.walks.pop();
            let to = slides[due as usize].door;
            if self.plan.is_empty(from) && !self.plan.is_empty(to) {
                self.walk(from, to, tile, work);
            }
        } else if self.plan.is_empty(door) {
            let side = self.floor.side_towards(tile, door).expect("a route joins neighbours");
            self.plan.slide(tile, side);
            self.time += 1;
        } else {
            // An assignment that is not the cheapest may send an empty cell before the door's own has left.
            let PlanBuilder { flood, position, .. } = &mut self.plan;
            match flood.find(&self.floor, door, &[tile], |cell| position.empties.contains(cell)) {
                Some(nearest) => self.walk(nearest, door, tile, work),
                None => return Completion::Failed,
            }
        }
        Completion::Unfinished
    }

    fn walk(&mut self, from: Cell, to: Cell, tile: Cell, work: &mut u64) {
        let moves_before = self.plan.moves;
        self.plan.walk_over(&self.floor, from, to, tile);
        *work += FETCH_CELL_WORK * self.plan.flood.len() as u64
            + ROUTE_SLIDE_WORK * (self.plan.moves - moves_before);
    }
}
