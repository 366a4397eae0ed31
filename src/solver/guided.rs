//! A* from the tile's first moves to the target, guided by geometry and, if built, landmarks.

use multiversion::multiversion;

use super::approach::Approach;
use crate::graph::{Search, StateGraph};
use crate::grid::{Cell, Direction, Pos, Sides};
use crate::index::{Landmarks, Lane};

pub(super) fn by_geometry(
    search: &mut Search,
    graph: &StateGraph,
    approach: &Approach,
    target: Cell,
) -> Option<u64> {
    let goal = graph.shape().pos(target);
    search.run(
        graph,
        approach.first_moves(),
        |_, pos, side| open_board_moves(pos, side, goal),
        |_, tile| tile == target,
    )
}

#[multiversion(targets("x86_64+avx2"))]
pub(super) fn by_landmarks<L: Lane>(
    search: &mut Search,
    graph: &StateGraph,
    approach: &Approach,
    landmarks: &Landmarks<L>,
    target: Cell,
    arrivals: Sides,
) -> Option<u64> {
    let goal = graph.shape().pos(target);
    let bound = landmarks.bound_to(graph.shape(), target, arrivals);
    search.run(
        graph,
        approach.first_moves(),
        #[inline(always)]
        |node, pos, side| bound(node).max(open_board_moves(pos, side, goal)),
        |_, tile| tile == target,
    )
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
