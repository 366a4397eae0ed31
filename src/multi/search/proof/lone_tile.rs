//! *The lone tile*: a lower bound for an order, from the bounds for one chosen tile.
//!
//! Keep one chosen tile, and take all the others for empty cells. Any plan for the order, without the slides of
//! those others, is then a plan for that easier level: each move that is left fills a cell that is empty there too.
//! So a bound for that level holds for the moves of this tile and of the plain tiles. Each other chosen tile must
//! also make as many slides as its ring, and none of those has been counted. The bound is the sum.
//!
//! ```text
//! the order      the lone tile
//! T . . S        T . . S
//! . S . _        . _ . _
//! ```
//!
//! The level on the right takes 10 moves. The other tile is in ring 2, so the order takes at least 12.

use std::sync::Arc;

use super::Prover;
use crate::grid::Cell;
use crate::multi::search::problem::{Outcome, Problem};
use crate::multi::search::tuning::{CELL_WORK, LONE_TILES, lone_tile_work};

/// Tries the farthest few tiles, one after another, so that only two searches take memory at once.
#[derive(Clone)]
pub(super) struct LoneTiles {
    /// The next one last.
    untried: Vec<Cell>,
    trial: Option<Trial>,
    /// Whether the trial with the highest bound runs on after the others, and which that is so far.
    runs_on: bool,
    highest: Option<Trial>,
    bound: u64,
}

#[derive(Clone)]
struct Trial {
    prover: Prover,
    /// The rings of the other chosen tiles.
    other_slides: u64,
    most_work: u64,
}

impl Trial {
    const fn bound(&self) -> u64 {
        self.prover.bound() + self.other_slides
    }
}

impl LoneTiles {
    pub fn new(problem: &Problem, runs_on: bool) -> Self {
        let mut untried = problem.farthest_tiles(LONE_TILES);
        untried.reverse();
        Self { untried, trial: None, runs_on, highest: None, bound: 0 }
    }

    pub const fn bound(&self) -> u64 {
        self.bound
    }

    pub fn is_done(&self) -> bool {
        self.trial.is_none() && self.untried.is_empty() && self.highest.is_none()
    }

    /// The order has a plan of `limit` moves, so no bound needs to rise above that.
    pub fn tick(&mut self, problem: &Problem, limit: u64, work: &mut u64) {
        let Some(mut trial) = self.trial.take() else {
            self.trial = self.next_trial(problem, work);
            return;
        };
        let limit = limit.saturating_sub(trial.other_slides);
        let is_settled = trial.prover.bound() >= limit
            || !trial.prover.has_work(limit, 0)
            || matches!(trial.prover.tick(limit, 0, work), Outcome::Shorter(_));
        self.bound = self.bound.max(trial.bound());
        if is_settled {
            return;
        }
        if trial.prover.work() < trial.most_work {
            self.trial = Some(trial);
        } else if self.runs_on && self.highest.as_ref().is_none_or(|other| other.bound() < trial.bound()) {
            self.highest = Some(trial);
        }
    }

    fn next_trial(&mut self, problem: &Problem, work: &mut u64) -> Option<Trial> {
        let Some(tile) = self.untried.pop() else {
            return self.highest.take().map(|trial| Trial { most_work: u64::MAX, ..trial });
        };
        *work += CELL_WORK * problem.area();
        let alone = Arc::new(Problem::new(&problem.board, problem.opening.with_others_empty(tile)));
        let other_slides = problem.fewest_slides - alone.fewest_slides;
        Some(Trial { prover: Prover::new(alone), other_slides, most_work: lone_tile_work(problem.area()) })
    }
}
