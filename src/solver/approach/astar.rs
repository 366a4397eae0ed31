//! The approach on any board: A* towards the tile.
//!
//! A step towards the tile keeps the estimated length of a walk, and any other adds 2. So two stacks
//! are the whole priority queue, and on open ground the search runs straight to its goal.

use super::Approach;
use crate::grid::{Cell, Direction, Marks, Walls};

#[derive(Debug, Default)]
pub(crate) struct AStar {
    marks: Marks,
    /// Visited cells at the current estimate.
    current: Vec<Cell>,
    /// Candidates for the next estimate.
    deferred: Vec<Cell>,
}

impl AStar {
    pub(in crate::solver) fn run(&mut self, walls: &Walls, approach: &mut Approach) {
        let Self { marks, current, deferred } = self;
        let (shape, tile) = (walls.shape(), approach.tile);
        marks.reset(shape.area());
        marks.visit(approach.cells.start);
        current.clear();
        deferred.clear();
        deferred.push(approach.cells.empty);
        let mut steps = approach.empty.manhattan(tile) as u32 - 1;
        let mut horizon = u32::MAX;
        while steps < horizon && !deferred.is_empty() {
            current.extend(deferred.drain(..).filter(|&cell| marks.visit(cell)));
            while let Some(cell) = current.pop() {
                let pos = shape.pos(cell);
                let towards =
                    [pos.row > tile.row, pos.row < tile.row, pos.col > tile.col, pos.col < tile.col];
                if pos.manhattan(tile) == 1 {
                    for side in Direction::ALL.into_iter().filter(|side| towards[side.opposite().index()]) {
                        approach.arrive(side, steps);
                    }
                    horizon = approach.horizon();
                    if steps >= horizon {
                        return;
                    }
                }
                for side in walls.exits(cell) {
                    let next = shape.step(cell, side);
                    if !towards[side.index()] {
                        if !marks.is_visited(next) {
                            deferred.push(next);
                        }
                    } else if marks.visit(next) {
                        current.push(next);
                    }
                }
            }
            steps += 2;
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.marks.heap_bytes() + (self.current.capacity() + self.deferred.capacity()) * size_of::<Cell>()
    }
}
