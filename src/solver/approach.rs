//! The approach without an index: the empty cell's walk to each side of the tile, by A*.
//!
//! A step towards the tile keeps the estimated length of a walk, and any other adds 2. So two stacks
//! are the whole priority queue, and on open ground the search runs straight to its goal.
//!
//! Reaching one side bounds the others, since the empty cell can go on by a detour. So the search
//! stops as soon as it is too far out to beat any of those bounds.

use crate::board::Board;
use crate::graph::Detours;
use crate::grid::{Cell, Direction, Marks, Pos, Sides};

#[derive(Debug, Default)]
pub(super) struct ApproachSearch {
    marks: Marks,
    /// Visited cells at the current estimate.
    current: Vec<Cell>,
    /// Candidates for the next estimate.
    deferred: Vec<Cell>,
}

impl ApproachSearch {
    /// By side: the steps to that neighbour of `tile`. Only `sides` are measured, and all of them
    /// must be within reach. Each cell expanded comes off `patience`, and `None` means that it ran out.
    pub fn walks(
        &mut self,
        board: &Board,
        empty: Cell,
        tile: Cell,
        sides: Sides,
        patience: &mut u64,
    ) -> Option<[u32; 4]> {
        let Self { marks, current, deferred } = self;
        let (walls, shape, detours) = (board.walls(), board.shape(), board.state_graph().detours(tile));
        marks.reset(shape.area());
        marks.visit(tile.index());
        current.clear();
        deferred.clear();
        deferred.push(empty);
        let (empty, tile) = (shape.pos(empty), shape.pos(tile));
        let mut known = Known { empty, tile, sides, steps: [u32::MAX; 4] };
        let mut steps = empty.manhattan(tile) as u32 - 1;
        let mut horizon = u32::MAX;
        while steps < horizon && !deferred.is_empty() {
            current.extend(deferred.drain(..).filter(|&cell| marks.visit(cell.index())));
            while let Some(cell) = current.pop() {
                *patience = patience.checked_sub(1)?;
                let pos = shape.pos(cell);
                let towards =
                    [pos.row > tile.row, pos.row < tile.row, pos.col > tile.col, pos.col < tile.col];
                if pos.manhattan(tile) == 1 {
                    for side in Direction::ALL.into_iter().filter(|side| towards[side.opposite().index()]) {
                        known.arrive(side, steps, detours);
                    }
                    horizon = known.horizon();
                    if steps >= horizon {
                        return Some(known.steps);
                    }
                }
                for side in walls.exits(cell) {
                    let next = shape.beside(cell, side);
                    if !towards[side.index()] {
                        if !marks.is_visited(next.index()) {
                            deferred.push(next);
                        }
                    } else if marks.visit(next.index()) {
                        current.push(next);
                    }
                }
            }
            steps += 2;
        }
        Some(known.steps)
    }

    pub fn heap_bytes(&self) -> usize {
        self.marks.heap_bytes() + (self.current.capacity() + self.deferred.capacity()) * size_of::<Cell>()
    }
}

/// What is known so far of the walks to the sides of the tile.
struct Known {
    empty: Pos,
    tile: Pos,
    /// The sides that the empty cell can reach.
    sides: Sides,
    /// The shortest walk known to each side.
    steps: [u32; 4],
}

impl Known {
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
                self.sides.contains(side) && steps as usize > self.empty.manhattan(self.tile.beside(side));
            // All walks between two cells have the same parity, so a better one saves two steps.
            if may_improve { steps - 1 } else { 0 }
        };
        Direction::ALL.into_iter().map(needed).fold(0, u32::max)
    }
}
