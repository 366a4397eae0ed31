//! The cheapest way for a chosen tile from one cell to another, by A*.

use smallvec::SmallVec;

use crate::graph::BucketQueue;
use crate::grid::{Cell, Direction, Distances};
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{CELL_WORK, QUARTERS};

/// The cells that a tile passes, from the one that it stands on.
pub(super) type Way = SmallVec<[Cell; 32]>;

#[derive(Clone, Default)]
pub(super) struct WayFinder {
    costs: Distances,
    came_by: Vec<Direction>,
    queue: BucketQueue<(u64, Cell)>,
}

impl WayFinder {
    /// Extends `way` to `goal`, or else to any target. It passes no target, at which the tile would leave. A step costs
    /// a move, and the `surcharge` on its cell in eighths of a move, unless that is `None` and the cell is barred.
    /// Returns `None` if there is no way among so many `cells`.
    pub fn extend(
        &mut self,
        problem: &Problem,
        way: &mut Way,
        (goal, cells): (Option<Cell>, usize),
        mut surcharge: impl FnMut(Cell) -> Option<u64>,
        work: &mut u64,
    ) -> Option<()> {
        let (walls, shape, from) = (problem.board.walls(), problem.board.shape(), way[way.len() - 1]);
        let (goal, step) = (goal.map(|goal| shape.pos(goal)), 2 * QUARTERS);
        let rest = |cell| match goal {
            Some(goal) => step * shape.pos(cell).manhattan(goal) as u64,
            None => step * u64::from(problem.rings.of(cell)),
        };
        let least = rest(from);
        self.came_by.resize(shape.area(), Direction::Up);
        self.costs.reset(shape.area());
        self.costs.improve(from.index(), 0);
        self.queue.clear();
        self.queue.push(0, (0, from));
        for _ in 0..cells {
            let (cost, mut cell) = self.queue.pop()?;
            *work += CELL_WORK;
            if rest(cell) == 0 {
                let joint = way.len();
                while cell != from {
                    way.push(cell);
                    cell = shape.beside(cell, self.came_by[cell.index()].opposite());
                }
                way[joint..].reverse();
                return Some(());
            }
            if self.costs.get(cell.index()) != Some(cost) || problem.rings.of(cell) == 0 {
                continue;
            }
            for side in walls.exits(cell) {
                let next = shape.beside(cell, side);
                let Some(cost) = surcharge(next).map(|surcharge| cost + step + surcharge) else { continue };
                if self.costs.improve(next.index(), cost) {
                    self.came_by[next.index()] = side;
                    self.queue.push(cost + rest(next) - least, (cost, next));
                }
            }
        }
        None
    }
}
