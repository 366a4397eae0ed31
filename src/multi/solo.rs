//! The best plan that needs only one of the empty cells.

use super::builder::PlanBuilder;
use super::setup::ValidSetup;
use crate::board::Board;
use crate::graph::{Crossing, NO_WAY, Search};
use crate::grid::{Cell, Flood};

/// `None` if no empty cell is enough alone.
pub(super) fn plan<'a>(board: &'a Board, setup: &ValidSetup) -> Option<PlanBuilder<'a>> {
    let (walls, shape, graph) = (board.walls(), board.shape(), board.state_graph());
    let (mut search, mut flood, mut draft) =
        (Search::default(), Flood::default(), PlanBuilder::new(board, setup));
    let arrivals = setup.targets.iter().flat_map(|&target| Crossing::out_of(target, walls.exits(target)));
    search.reset(shape);
    search.explore(shape, graph.metric(), arrivals, u64::MAX);
    let onward = |tile: Cell| search.onward(shape, tile, walls.exits(tile));

    let first_moves = walls.exits(setup.start).filter_map(|side| {
        let empty = draft.nearest(&mut flood, shape.step(setup.start, side), |cell| draft.is_empty(cell))?;
        let walk = flood.distance(empty)?;
        Some((walk + onward(setup.start)[side.index()], walk, side, empty))
    });
    let (_, mut walk, mut side, mut empty) = first_moves.min().filter(|&(moves, ..)| moves < NO_WAY)?;
    loop {
        draft.walk(empty, shape.step(draft.tile, side), walk);
        empty = draft.tile;
        draft.slide(side);
        if setup.is_target(draft.tile) {
            return Some(draft);
        }
        (side, walk) = graph.best_turns(draft.tile, side.opposite(), &onward(draft.tile)).next()?;
    }
}
