//! The cost of the obvious plan, in which the chosen tile never leaves its own shortest routes.
//!
//! Each move of the tile then brings it one cell nearer the target, so the plans form an acyclic
//! graph, and one pass outward from the target finds the best. A shortest route between two cells of
//! a block stays in the block, so every solvable setup has such a plan.

use super::Solver;
use crate::graph::Node;
use crate::grid::{Cell, Direction, Distances, Flood, Setup};

impl Solver {
    /// `None` if the setup is invalid or unsolvable.
    pub(crate) fn direct_distance(&self, setup: Setup) -> Option<u64> {
        let (walls, shape) = (self.board.walls(), self.board.shape());
        let cells = setup.validate(walls).ok()?;
        if cells.start == cells.target {
            return Some(0);
        }
        let approach = self.approach(cells, self.route(cells)?);
        let mut flood = Flood::default();
        flood.run(walls, &[(0, cells.target)], None, cells.start)?;

        // The moves still needed after the tile has crossed each edge towards the target.
        let mut remaining = Distances::default();
        remaining.reset(Node::slots(shape));
        let edge = |cell: Cell, side: Direction| Node::beside(shape, cell, side).index();
        for &cell in flood.order().iter().take_while(|&&cell| cell != cells.start) {
            let is_nearer = |&side: &Direction| {
                flood.distance(shape.step(cell, side)).is_some_and(|steps| Some(steps) < flood.distance(cell))
            };
            let detours = self.board.state_graph().detours(cell);
            for behind in walls.exits(cell).filter(|side| !is_nearer(side)) {
                let via = |ahead| {
                    Some(u64::from(detours.between(behind, ahead)?) + 1 + remaining.get(edge(cell, ahead))?)
                };
                let least = if cell == cells.target {
                    Some(0)
                } else {
                    walls.exits(cell).filter(is_nearer).filter_map(via).min()
                };
                if let Some(moves) = least {
                    remaining.improve(edge(cell, behind), moves);
                }
            }
        }
        approach
            .first_moves()
            .filter_map(|first| Some(first.moves + remaining.get(edge(first.from, first.side))?))
            .min()
    }
}
