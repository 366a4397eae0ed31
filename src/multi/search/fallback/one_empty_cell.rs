//! The best plan for a tile that needs only one of the empty cells.

use crate::graph::{Crossing, NO_WAY, Search};
use crate::grid::Cell;
use crate::multi::search::builder::PlanBuilder;

/// The distances to the targets in the state graph.
pub(super) struct OneEmptyCell(Search);

impl OneEmptyCell {
    pub fn new(plan: &PlanBuilder) -> Self {
        let (board, mut search) = (&plan.board, Search::default());
        search.reset(board.shape());
        let arrivals = plan
            .position
            .targets
            .iter()
            .flat_map(|target| Crossing::out_of(target, board.walls().exits(target)));
        search.explore(board.shape(), board.state_graph().metric(), arrivals, u64::MAX);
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
