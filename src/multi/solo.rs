//! The best plan for a tile that needs only one of the empty cells.

use super::builder::PlanBuilder;
use crate::graph::{Crossing, NO_WAY, Search};
use crate::grid::Cell;

/// Takes `tile` to a target, if one empty cell is enough.
pub(super) fn retrieve(plan: &mut PlanBuilder, mut tile: Cell) -> Option<()> {
    let (board, targets) = (plan.board.clone(), plan.position.targets.clone());
    let (walls, shape, graph) = (board.walls(), board.shape(), board.state_graph());
    let mut search = Search::default();
    search.reset(shape);
    let arrivals = targets.iter().flat_map(|target| Crossing::out_of(target, walls.exits(target)));
    search.explore(shape, graph.metric(), arrivals, u64::MAX);
    let onward = |tile: Cell| search.onward(shape, tile, walls.exits(tile));

    let first_moves = walls.exits(tile).filter_map(|side| {
        let (empty, walk) = plan.nearest_empty(shape.step(tile, side), tile, |_| true)?;
        Some((walk + onward(tile)[side.index()], walk, side, empty))
    });
    let (_, mut walk, mut side, mut empty) = first_moves.min().filter(|&(moves, ..)| moves < NO_WAY)?;
    loop {
        plan.walk(empty, shape.step(tile, side), &[tile], walk);
        (empty, tile) = (tile, plan.slide(tile, side));
        if targets.contains(tile) {
            return Some(());
        }
        (side, walk) = graph.best_turns(tile, side.opposite(), &onward(tile)).next()?;
    }
}
