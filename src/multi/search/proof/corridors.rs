//! A lower bound from the plain tiles in corridors.
//!
//! Tiles cannot pass each other in a corridor. So if a chosen tile goes right through one, each plain tile that
//! began in it must move at least to its nearer end, and one cell beyond it. A plain tile on an end moves once:
//!
//! ```text
//! . # # # # # .
//! S . . _ . . T      the plain tiles move at least 2, 3, 3 and 2, and the one on T moves once
//! . # # # # # .
//! ```
//!
//! That is a price for each cell, so the bound is a shortest path. No plain tile begins in two corridors, so no
//! move counts twice. A chosen tile may stop at a target and need not go back through its start, so those cells
//! end a corridor, as junctions do.

use crate::graph::BucketQueue;
use crate::grid::{Cell, CellSet, Distances, Flood};
use crate::multi::search::problem::Problem;

/// The slides of all the chosen tiles, and the most that one of them must add to clear its corridors.
pub(super) fn lower_bound(problem: &Problem) -> u64 {
    let (walls, shape, opening) = (problem.board.walls(), problem.board.shape(), &problem.opening);
    let tiles = CellSet::new(shape, opening.tile_cells().iter().copied());
    let is_end =
        |&cell: &Cell| walls.exits(cell).len() != 2 || opening.targets.contains(cell) || tiles.contains(cell);
    let mut depths = Flood::default();
    depths.fill_from_all(walls, walls.open_cells().filter(is_end));

    let (mut costs, mut queue) = (Distances::default(), BucketQueue::default());
    costs.reset(shape.area());
    for target in opening.targets.iter() {
        costs.improve(target.index(), 0);
        queue.push(0, (0, target));
    }
    let mut most_added = 0;
    while let Some((cost, cell)) = queue.pop() {
        if costs.get(cell.index()) != Some(cost) {
            continue;
        }
        if tiles.contains(cell) {
            most_added = most_added.max(cost - u64::from(problem.rings.of(cell)));
        }
        let is_plain = !opening.empties.contains(cell) && !tiles.contains(cell);
        let price = if is_plain { depths.distance(cell).unwrap_or(0) + 1 } else { 0 };
        for side in walls.exits(cell) {
            let (next, cost) = (shape.beside(cell, side), cost + 1 + price);
            if costs.improve(next.index(), cost) {
                queue.push(cost, (cost, next));
            }
        }
    }
    problem.fewest_slides + most_added
}
