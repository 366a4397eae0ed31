//! The approach: the empty cell's walk to each side of the tile, before the tile first moves.
//!
//! Reaching one side bounds the others, since the empty cell can go on by a detour. So a search
//! may stop as soon as it is too far out to beat any of those bounds.

mod astar;
mod junctions;

pub(super) use astar::AStar;
pub(super) use junctions::Junctions;

use crate::graph::{Crossing, Detours, StateGraph};
use crate::grid::{Bitboard, Cells, Direction, Pos, Sides};

/// What is known so far of the walks to the sides of the tile.
pub(super) struct Approach {
    cells: Cells,
    empty: Pos,
    tile: Pos,
    /// The sides that the empty cell can reach.
    sides: Sides,
    detours: Detours,
    /// The shortest walk known to each side.
    steps: [u32; 4],
}

impl Approach {
    #[inline]
    pub fn new(graph: &StateGraph, cells: Cells, sides: Sides) -> Self {
        let (empty, tile) = (graph.shape().pos(cells.empty), graph.shape().pos(cells.start));
        Self { cells, empty, tile, sides, detours: *graph.detours(cells.start), steps: [u32::MAX; 4] }
    }

    #[inline]
    pub fn flood(&mut self, bitboard: &Bitboard) {
        self.steps = bitboard.walks(self.empty, self.tile, self.sides);
    }

    /// Notes a walk of `steps` to `side`, and the detours onward from it.
    #[inline(always)]
    fn arrive(&mut self, side: Direction, steps: u32) {
        for other in Direction::ALL {
            let onward =
                if other == side { 0 } else { self.detours.between(side, other).unwrap_or(u32::MAX) };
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

    /// The length of the walk to each side that the empty cell can reach, once a search has run.
    #[inline]
    pub const fn steps(&self) -> [u32; 4] {
        self.steps
    }

    /// The tile's possible first moves, once a search has run.
    #[inline]
    pub fn first_moves(&self) -> impl Iterator<Item = Crossing> + use<> {
        let (steps, from) = (self.steps, self.cells.start);
        self.sides.map(move |side| Crossing { moves: u64::from(steps[side.index()]) + 1, from, side })
    }
}
