//! The narrowest weights that are proven to hold a table's distances.
//!
//! No two nodes are farther apart than twice the distance from one place to the farthest that it reaches.

use std::collections::VecDeque;

use crate::dissect::Weight;
use crate::graph::{Crossing, Metric, Node, Search};
use crate::grid::{Cell, CellSet, Direction, Pos, Shape, Walls};

/// The bytes of a weight that holds every distance plus `margin`. No distance is over `total`.
pub(super) fn weight_width(walls: &Walls, metric: Metric<'_>, total: u64, margin: u64) -> usize {
    let mut longest = total;
    // The second is tighter, and several times slower.
    for radius in [radius_by_flood, radius_by_search] {
        if longest + margin >= u16::CAP.into() {
            longest = longest.min(2 * radius(walls, metric));
        }
    }
    match longest + margin {
        most if most < u16::CAP.into() => size_of::<u16>(),
        most if most < u32::CAP.into() => size_of::<u32>(),
        _ => size_of::<u64>(),
    }
}

/// The costliest branch of a breadth-first tree, if each cell is passed in its costliest way. The tree joins
/// two cells of a block within that block, so the tile can follow it too.
fn radius_by_flood(walls: &Walls, metric: Metric<'_>) -> u64 {
    let shape = walls.shape();
    let (mut reached, mut queue, mut radius) = (CellSet::new(shape, []), VecDeque::new(), 0);
    for root in from_the_middle(shape) {
        if !reached.contains(root) {
            reached.insert(root);
            queue.push_back((root, 0));
        }
        while let Some((cell, before)) = queue.pop_front() {
            let cost = before + u64::from(metric.highest_cost(cell));
            radius = radius.max(cost);
            for next in walls.exits(cell).map(|side| shape.beside(cell, side)) {
                if !reached.contains(next) {
                    reached.insert(next);
                    queue.push_back((next, cost));
                }
            }
        }
    }
    radius
}

fn radius_by_search(walls: &Walls, metric: Metric<'_>) -> u64 {
    let (shape, mut search, mut radius) = (walls.shape(), Search::default(), 0);
    search.reset(shape);
    for cell in from_the_middle(shape) {
        for side in [Direction::Down, Direction::Right] {
            if walls.exits(cell).contains(side) && search.distance(Node::beside(shape, cell, side)).is_none()
            {
                search.explore(shape, metric, Crossing::both_ways(shape, cell, side), |moves, _| {
                    radius = radius.max(moves);
                    false
                });
            }
        }
    }
    radius
}

/// Every cell. From the middle of the board, twice the radius is little more than the diameter.
fn from_the_middle(shape: &Shape) -> impl Iterator<Item = Cell> {
    let middle = shape.cell_at(Pos::new(shape.rows() / 2, shape.cols() / 2)).index();
    (middle..shape.area()).chain(0..middle).map(Cell::new)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::random::Random;

    #[test]
    fn no_distance_is_over_twice_either_radius() {
        let (mut random, mut search) = (Random::new(1), Search::default());
        for percent in 0..50 {
            let board = Board::from_fn(9, 11, |_| random.below(100) < percent).unwrap();
            let (walls, shape) = (board.walls(), board.shape());
            for metric in [Metric::Steps(walls), board.state_graph().metric()] {
                let bound = 2 * radius_by_flood(walls, metric).min(radius_by_search(walls, metric));
                for cell in walls.open_cells() {
                    for side in walls.exits(cell) {
                        search.reset(shape);
                        let seeds = Crossing::both_ways(shape, cell, side);
                        search.explore(shape, metric, seeds, |_, _| false);
                        let farthest = Node::all(shape).filter_map(|node| search.distance(node)).max();
                        assert!(farthest.unwrap() <= bound, "{board:?}");
                    }
                }
            }
        }
    }
}
