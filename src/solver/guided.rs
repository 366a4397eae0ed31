//! Distances without an index: the approach, then A* from the tile's first moves to the target.

use super::Solver;
use crate::graph::{Crossing, Search};
use crate::grid::{Cell, Direction, Pos, Sides, ValidSetup};

impl Solver {
    /// The tile's possible first moves, which are by `departures`. `None` if the approach would
    /// expand over `patience` cells.
    pub(super) fn first_moves(
        &self,
        setup: ValidSetup,
        departures: Sides,
        patience: u64,
    ) -> Option<impl Iterator<Item = Crossing> + use<>> {
        let shape = self.board.shape();
        let steps = match self.board.state_graph().bitboard() {
            Some(bitboard) => bitboard.walks(shape.pos(setup.empty), shape.pos(setup.start), departures),
            None => self
                .shared
                .approaches
                .with(|approach| approach.walks(&self.board, setup, departures, patience))?,
        };
        Some(departures.map(move |side| Crossing {
            moves: u64::from(steps[side.index()]) + 1,
            from: setup.start,
            side,
        }))
    }

    /// The fewest moves to `target` that begin with one of `first_moves`, if the tile leaves each later
    /// cell by an `allowed` side. Each node settled comes off `patience`; `None` if that runs out.
    #[inline(always)]
    pub(super) fn travel(
        &self,
        search: &mut Search,
        first_moves: impl Iterator<Item = Crossing>,
        target: Cell,
        mut allowed: impl FnMut(Cell) -> Sides,
        patience: &mut u64,
    ) -> Option<u64> {
        let (shape, metric) = (self.board.shape(), self.board.state_graph().metric());
        let goal = shape.pos(target);
        let onward = |cell, _, behind| {
            let (costs, allowed) = (metric.onward(cell, behind), allowed(cell));
            Direction::ALL.map(|side| if allowed.contains(side) { costs[side.index()] } else { 0 })
        };
        let is_done = |_, tile| {
            *patience = patience.saturating_sub(1);
            tile == target || *patience == 0
        };
        search.reset(shape);
        let moves =
            search.run(shape, first_moves, onward, |pos, side| open_board_moves(pos, side, goal), is_done);
        moves.filter(|_| *patience > 0)
    }
}

/// The moves from the edge on `side` of `pos` to an edge of `target`, if there were no walls.
///
/// In half-cells, a turn takes the edge's midpoint one along each axis for 3 moves, and going
/// straight takes it two along one axis for 5. Walls only add to that, so the bound is consistent.
#[inline(always)]
fn open_board_moves(pos: Pos, side: Direction, target: Pos) -> u64 {
    let next = pos.step(side);
    let down = (pos.row + next.row).abs_diff(2 * target.row) as u64;
    let across = (pos.col + next.col).abs_diff(2 * target.col) as u64;
    (5 * down.max(across) + down.min(across) - 5) / 2
}
