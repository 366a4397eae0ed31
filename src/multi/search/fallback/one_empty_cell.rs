//! The best plan for a tile that needs only one of the empty cells.

use crate::graph::{Crossing, NO_WAY, Search};
use crate::grid::Cell;
use crate::multi::search::builder::PlanBuilder;

/// The distances to the targets in the state graph.
pub(super) struct OneEmptyCell(Search);

impl OneEmptyCell {
    pub fn new(plan: &PlanBuilder) -> Self {
        let (board, targets, mut search) = (&plan.board, &plan.position.targets, Search::default());
        let arrivals =
            targets.iter().flat_map(|target| Crossing::out_of(target, board.walls().exits(target)));
        search.reset(board.shape());
        search.explore(board.shape(), board.state_graph().metric(), arrivals, |_, _| false);
        Self(search)
    }

    /// Takes `tile` to a target, if one empty cell is enough and the plan does not grow too large.
    pub fn retrieve(&self, plan: &mut PlanBuilder, mut tile: Cell) -> Option<()> {
        let board = plan.board.clone();
        let (walls, shape, graph) = (board.walls(), board.shape(), board.state_graph());
        let onward = |tile: Cell| self.0.onward(shape, tile, walls.exits(tile));

        let first_moves = walls.exits(tile).filter_map(|side| {
            let (empty, walk) = plan.nearest_empties(shape.beside(tile, side), tile, 1, |_| true).pop()?;
            Some((walk + onward(tile)[side.index()], walk, side, empty))
        });
        let (_, mut walk, mut side, mut empty) = first_moves.min().filter(|&(moves, ..)| moves < NO_WAY)?;
        while !plan.is_too_large() {
            plan.walk(empty, shape.beside(tile, side), tile, walk);
            (empty, tile) = (tile, plan.slide(tile, side));
            if plan.position.targets.contains(tile) {
                return Some(());
            }
            (side, walk) = graph.best_turns(tile, side.opposite(), &onward(tile)).next()?;
        }
        None
    }
}
