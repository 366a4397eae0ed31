//! Plans that clear a route, and then slide along it.
//!
//! A beam decides one slide at a time. In a corridor that is too late: the empty cells behind the tile can
//! only come round by a long loop, so the corridor must be emptied before the tile enters. And in a long
//! order, a route that is cleared once serves many tiles. So a *round* of this job has three phases:
//!
//! 1. [`RouteFinder`] finds a shortest route for each tile, on which every cell has a price for clearing it.
//! 2. An `assignment` gives each slide an empty cell, at the least cost in all.
//! 3. A `follower` makes the moves on the true board.
//!
//! Then the price of each cell on a route moves towards what it really cost, for a later round. A round may
//! find no plan where there is one, since a tile never steps aside.

mod assignment;
mod clearing;
mod finder;
mod follower;
mod timetable;

use std::sync::Arc;

pub(super) use self::clearing::Clearing;
use self::finder::{Prices, RouteFinder};
use super::problem::{Outcome, Problem};
use super::tuning::TARIFFS;

#[derive(Clone)]
pub(super) struct Routes {
    problem: Arc<Problem>,
    /// Rounds take these in turn. Each began as one of the [`TARIFFS`].
    prices: Vec<Prices>,
    round: usize,
    phase: Phase,
}

#[derive(Clone)]
enum Phase {
    Unstarted,
    Routing(Box<RouteFinder>),
    Clearing(Box<Clearing>),
}

impl Routes {
    pub const fn new(problem: Arc<Problem>) -> Self {
        Self { problem, prices: Vec::new(), round: 0, phase: Phase::Unstarted }
    }

    /// Works on a plan of under `limit` moves. If that `is_first`, it is given up once its work is out of proportion.
    pub fn tick(&mut self, limit: u64, is_first: bool, work: &mut u64) -> Outcome {
        let (problem, turn) = (&*self.problem, self.round % TARIFFS.len());
        match &mut self.phase {
            Phase::Unstarted if turn == self.prices.len() => {
                self.prices.push(Prices::new(problem, TARIFFS[turn], work));
            }
            Phase::Unstarted => self.phase = Phase::Routing(RouteFinder::new(problem, work).into()),
            Phase::Routing(finder) => {
                if let Some(routes) = finder.tick(problem, &self.prices[turn], work) {
                    self.phase = Phase::Clearing(Clearing::new(problem, routes, work).into());
                }
            }
            Phase::Clearing(clearing) => {
                let outcome = clearing.tick(problem, limit, is_first, work);
                if !matches!(outcome, Outcome::Unfinished) {
                    self.prices[turn].learn(clearing.costs(), self.round as u64);
                    (self.round, self.phase) = (self.round + 1, Phase::Unstarted);
                }
                return outcome;
            }
        }
        Outcome::Unfinished
    }
}
