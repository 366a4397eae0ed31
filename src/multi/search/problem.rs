//! What the jobs have in common.

use super::builder::PlanBuilder;
use super::rings::Rings;
use crate::board::Board;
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

    pub fn blank_plan(&self) -> PlanBuilder {
        PlanBuilder::new(&self.board, &self.opening)
    }
}

/// What came of a tick of a job that makes one plan after another.
pub(super) enum Outcome {
    /// The plan in hand needs more ticks.
    Unfinished,
    /// It cannot be finished in fewer moves than the best so far. The next tick begins another.
    Abandoned,
    /// It is finished, and is the best so far.
    Shorter(Box<PlanBuilder>),
}
