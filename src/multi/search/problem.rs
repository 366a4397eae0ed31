//! What the jobs have in common.

use std::cmp::Reverse;

use super::builder::PlanBuilder;
use super::rings::Rings;
use crate::board::Board;
use crate::grid::Cell;
use crate::multi::position::Position;

/// A position that is not yet won, and is known to have a plan.
pub(crate) struct Problem {
    pub(super) board: Board,
    pub(super) opening: Position,
    pub(super) rings: Rings,
    /// The fewest slides that the chosen tiles must make themselves.
    pub fewest_slides: u64,
    /// Whether a plan is given up once it is [too large](PlanBuilder::is_too_large).
    pub is_limited: bool,
}

impl Problem {
    pub fn new(board: &Board, opening: Position) -> Self {
        let rings = Rings::new(board.walls(), &opening);
        let (fewest_slides, is_limited) = (rings.sum(opening.tile_cells()), opening.tile_cells().len() > 1);
        Self { board: board.clone(), opening, rings, fewest_slides, is_limited }
    }

    pub fn area(&self) -> u64 {
        self.board.shape().area() as u64
    }

    pub fn is_order(&self) -> bool {
        self.opening.tile_cells().len() > 1
    }

    /// Up to `count` chosen tiles, the farthest from a target first.
    pub fn farthest_tiles(&self, count: usize) -> Vec<Cell> {
        let mut tiles: Vec<Cell> = self.opening.tile_cells().iter().copied().collect();
        tiles.sort_by_key(|&tile| Reverse(self.rings.of(tile)));
        tiles.truncate(count);
        tiles
    }

    pub fn blank_plan(&self) -> PlanBuilder {
        PlanBuilder::new(&self.board, &self.opening, self.is_limited)
    }
}

/// What came of a tick of a job, with the plan that it has completed, if any.
pub(super) enum Outcome {
    Unfinished(Option<PlanBuilder>),
    Finished(Option<PlanBuilder>),
}
