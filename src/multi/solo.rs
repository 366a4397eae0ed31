//! The best plan that needs only one of the empty cells.

use super::draft::Draft;
use super::setup::ValidSetup;
use crate::board::Board;
use crate::graph::{Crossing, Node, Search};
use crate::grid::{Cell, Flood};

/// `None` if no empty cell is enough alone.
pub(super) fn plan<'a>(board: &'a Board, setup: &ValidSetup) -> Option<Draft<'a>> {
    let (walls, shape, graph) = (board.walls(), board.shape(), board.state_graph());
    let (mut search, mut flood, mut draft) = (Search::default(), Flood::default(), Draft::new(board, setup));
    let arrivals = setup.targets.iter().flat_map(|&target| Crossing::out_of(target, walls.exits(target)));
    search.reset(shape);
    search.explore(shape, graph.metric(), arrivals, u64::MAX);
    let onward = |tile: Cell, side| search.distance(Node::beside(shape, tile, side));

    let first_moves = walls.exits(setup.start).filter_map(|side| {
        let beyond = onward(setup.start, side)?;
        let empty = draft.nearest(&mut flood, shape.step(setup.start, side), |cell| draft.is_empty(cell))?;
        let walk = flood.distance(empty)?;
        Some((walk + beyond, walk, side, empty))
    });
    let (_, mut walk, mut side, mut empty) = first_moves.min()?;
    loop {
        let left = draft.tile;
        draft.walk(empty, shape.step(left, side), walk);
        draft.slide(side);
        if setup.is_target(draft.tile) {
            return Some(draft);
        }
        let (behind, detours) = (side.opposite(), graph.detours(draft.tile));
        let next_moves = walls.exits(draft.tile).without(behind).filter_map(|side| {
            let walk = u64::from(detours.between(behind, side)?);
            Some((walk + onward(draft.tile, side)?, walk, side, left))
        });
        (_, walk, side, empty) = next_moves.min()?;
    }
}
