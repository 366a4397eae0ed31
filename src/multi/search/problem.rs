//! What the jobs have in common.

use std::cmp::Reverse;

use super::builder::PlanBuilder;
use super::rings::Rings;
use crate::board::Board;
use crate::grid::Cell;
use crate::multi::position::Position;

/// A position that is not yet won, and is known to have a plan.
pub(super) struct Problem {
    pub board: Board,
    pub opening: Position,
    pub rings: Rings,
    /// The fewest slides that the chosen tiles must make themselves.
    pub fewest_slides: u64,
}

impl Problem {
    pub fn new(board: &Board, opening: Position) -> Self {
        let rings = Rings::new(board.walls(), &opening);
        Self { board: board.clone(), fewest_slides: rings.sum(opening.tile_cells()), rings, opening }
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
        PlanBuilder::new(&self.board, &self.opening)
    }
}

/// What came of a tick of a job.
pub(super) enum Outcome {
    /// It needs more ticks.
    Unfinished,
    /// It has made a plan that is the best so far, and may go on.
    Shorter(Box<PlanBuilder>),
    Finished,
}

impl Outcome {
    /// Of a job that has made `plan`, which counts if it wins in under `limit` moves.
    pub fn of(plan: PlanBuilder, limit: u64) -> Self {
        if plan.position.is_won() && plan.moves < limit {
            Self::Shorter(plan.into())
        } else {
            Self::Unfinished
        }
    }
}
