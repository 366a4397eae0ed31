//! The approach on any board: A* towards the tile.
//!
//! A step towards the tile keeps the estimated length of a walk, and any other adds 2. So two stacks
//! are the whole priority queue, and on open ground the search runs straight to its goal.
//!
//! Reaching one side bounds the others, since the empty cell can go on by a detour. So the search
//! stops as soon as it is too far out to beat any of those bounds.

use super::Approach;
use crate::graph::Detours;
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
    /// `detours` are those of the tile's cell.
    pub(in crate::solver) fn run(&mut self, walls: &Walls, detours: &Detours, approach: &mut Approach) {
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
                        approach.arrive(side, steps, detours);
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

impl Approach {
    /// Notes a walk of `steps` to `side`, and the detours onward from it.
    #[inline(always)]
    fn arrive(&mut self, side: Direction, steps: u32, detours: &Detours) {
        for other in Direction::ALL {
            let onward = if other == side { 0 } else { detours.between(side, other).unwrap_or(u32::MAX) };
            self.steps[other.index()] = self.steps[other.index()].min(steps.saturating_add(onward));
        }
    }

    /// No walk of this many steps or more can improve on what is known.
    #[inline(always)]
    fn horizon(&self) -> u32 {
        let needed = |side: Direction| {
            let steps = self.steps[side.index()];
            let may_improve =
                self.sides.contains(side) && steps as usize > self.empty.manhattan(self.tile.step(side));
            // All walks between two cells have the same parity, so a better one saves two steps.
            if may_improve { steps - 1 } else { 0 }
        };
        Direction::ALL.into_iter().map(needed).fold(0, u32::max)
    }
}
