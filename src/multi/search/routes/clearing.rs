//! A plan along given routes: first an assignment of empty cells, and then its moves.

use super::assignment::{Assignment, Completion};
use super::finder::Route;
use super::follower::Follower;
use super::timetable::Timetable;
use crate::grid::Cell;
use crate::multi::search::problem::{Outcome, Problem};
use crate::multi::search::tuning::{
    FIRST_ROUTE_CELL_WORK, FIRST_ROUTE_SLIDE_WORK, FIRST_SWAP_WORK, SWAP_WORK,
};

#[derive(Clone)]
pub(in crate::multi::search) struct Clearing {
    assignment: Assignment,
    follower: Option<Follower>,
    /// Of the assignment.
    work: u64,
}

impl Clearing {
    pub fn new(problem: &Problem, routes: Vec<Route>, work: &mut u64) -> Self {
        Self {
            assignment: Assignment::new(problem, Timetable::new(problem, routes, work)),
            follower: None,
            work: 0,
        }
    }

    /// Works on a plan of under `limit` moves. If that `is_first`, it is given up once its work is out of proportion.
    pub fn tick(&mut self, problem: &Problem, limit: u64, is_first: bool, work: &mut u64) -> Outcome {
        if let Some(follower) = &mut self.follower {
            return match follower.tick(&self.assignment.timetable.slides, work) {
                Completion::Unfinished => Outcome::Unfinished,
                Completion::Complete if follower.plan.moves < limit => {
                    Outcome::Shorter(self.follower.take().expect("it is there").plan.into())
                }
                Completion::Complete | Completion::Failed => Outcome::Abandoned,
            };
        }
        let (progress, spent) =
            self.assignment.tick(problem, if is_first { FIRST_SWAP_WORK } else { SWAP_WORK });
        *work += spent;
        self.work += spent;
        let allowance =
            FIRST_ROUTE_CELL_WORK * problem.area() + FIRST_ROUTE_SLIDE_WORK * self.assignment.done();
        match progress {
            Completion::Unfinished if !is_first || self.work <= allowance => Outcome::Unfinished,
            Completion::Complete if self.assignment.moves() < limit => {
                self.follower = Some(Follower::new(problem, &self.assignment, work));
                Outcome::Unfinished
            }
            _ => Outcome::Abandoned,
        }
    }

    /// What it took to clear each door so far, in moves.
    pub fn costs(&self) -> Vec<(Cell, u64)> {
        self.assignment.costs()
    }
}
