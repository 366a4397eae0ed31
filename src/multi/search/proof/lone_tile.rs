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
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{CELL_WORK, LONE_TILES, lone_tile_work};

/// Tries the farthest few tiles, one after another, so that only one search takes memory at once.
#[derive(Clone)]
pub(super) struct LoneTiles {
    /// The next one last.
    untried: Vec<Cell>,
    trial: Option<Trial>,
    bound: u64,
}

#[derive(Clone)]
struct Trial {
    prover: Prover,
    /// The rings of the other chosen tiles.
    other_slides: u64,
}

impl LoneTiles {
    pub fn new(problem: &Problem) -> Self {
        let mut untried = problem.farthest_tiles(LONE_TILES);
        untried.reverse();
        Self { untried, trial: None, bound: 0 }
    }

    pub const fn bound(&self) -> u64 {
        self.bound
    }

    pub fn is_done(&self) -> bool {
        self.trial.is_none() && self.untried.is_empty()
    }

    /// The order has a plan of `limit` moves, so no bound needs to rise above that.
    pub fn tick(&mut self, problem: &Problem, limit: u64, work: &mut u64) {
        let Some(Trial { prover, other_slides }) = &mut self.trial else {
            self.trial = self.untried.pop().map(|tile| Trial::new(problem, tile, work));
            return;
        };
        let limit = limit.saturating_sub(*other_slides);
        let is_settled =
            prover.bound() >= limit || !prover.has_work(limit, 0) || prover.tick(limit, 0, work).is_some();
        self.bound = self.bound.max(prover.bound() + *other_slides);
        if is_settled || prover.work() >= lone_tile_work(problem.area()) {
            self.trial = None;
        }
    }
}

impl Trial {
    fn new(problem: &Problem, tile: Cell, work: &mut u64) -> Self {
        *work += CELL_WORK * problem.area();
        let alone = Arc::new(Problem::new(&problem.board, problem.opening.with_others_empty(tile)));
        Self { other_slides: problem.fewest_slides - alone.fewest_slides, prover: Prover::new(alone) }
    }
}
