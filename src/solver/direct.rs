//! The cost of the obvious plan, in which the chosen tile never leaves its own shortest routes.
//!
//! It is the usual search, with the tile allowed only the steps that bring it nearer the target. A
//! shortest route between two cells of a block stays in the block, so every solvable setup has such a
//! plan.

use super::Solver;
use crate::graph::Crossing;
use crate::grid::{Cell, Flood, Setup, Sides};

impl Solver {
    /// `None` if the setup is invalid or unsolvable.
    pub(crate) fn direct_distance(&self, setup: Setup) -> Option<u64> {
        let (walls, shape) = (self.board.walls(), self.board.shape());
        let setup = setup.validate(walls).ok()?;
        if setup.start == setup.target {
            return Some(0);
        }
        let departures = self.departures(setup)?;
        let by_index = |cell| self.index()?.sides_towards(setup.target, cell);
        let mut flood = Flood::default();
        if by_index(setup.start).is_none() {
            flood.run(walls, &[(0, setup.target)], None, setup.start);
        }
        let by_flood = |cell: Cell| {
            let steps = |cell| flood.distance(cell).unwrap_or(u64::MAX);
            Sides::from_fn(|side| {
                walls.exits(cell).contains(side) && steps(shape.step(cell, side)) < steps(cell)
            })
        };
        let nearer = |cell| by_index(cell).unwrap_or_else(|| by_flood(cell));

        let mut patience = u64::MAX;
        let mut first_moves: Vec<Crossing> = match self.index() {
            None => self.first_moves(setup, departures, u64::MAX)?.collect(),
            Some(index) => {
                let first_move = |side| {
                    let moves = index.walk(setup.empty, setup.start, departures, side) + 1;
                    Crossing { moves, from: setup.start, side }
                };
                departures.map(first_move).collect()
            }
        };
        first_moves.retain(|first| nearer(setup.start).contains(first.side));
        self.shared
            .searches
            .with(|search| self.travel(search, first_moves.into_iter(), setup.target, nearer, &mut patience))
    }
}
