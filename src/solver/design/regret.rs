//! The cost of the obvious plan, in which the chosen tile never leaves its own shortest routes.
//!
//! It is the usual search, with the tile allowed only the steps that bring it nearer the target. A
//! shortest route between two cells of a block stays in the block, so every solvable setup has such a
//! plan.

use crate::grid::{Cell, Flood, Setup, Sides};
use crate::solver::Solver;

impl Solver {
    /// `None` if the setup is invalid or unsolvable.
    pub(crate) fn direct_distance(&self, setup: Setup) -> Option<u64> {
        let (walls, shape) = (self.board.walls(), self.board.shape());
        let setup = setup.validate(walls).ok()?;
        if setup.start == setup.target {
            return Some(0);
        }
        let question = self.question(setup)?;
        let mut flood = Flood::default();
        flood.run(walls, &[(0, setup.target)], &[], setup.start);
        let steps = |cell| flood.distance(cell).unwrap_or(u64::MAX);
        let nearer = |cell: Cell| {
            Sides::from_fn(|side| {
                walls.exits(cell).contains(side) && steps(shape.beside(cell, side)) < steps(cell)
            })
        };
        let mut patience = u64::MAX;
        self.routers.searcher.travel(question, nearer, &mut patience)
    }
}
