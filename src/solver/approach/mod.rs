//! The approach: the empty cell's walk to each side of the tile, before the tile first moves.

mod astar;
mod junctions;

pub(super) use astar::AStar;
pub(super) use junctions::Junctions;

use crate::graph::Crossing;
use crate::grid::{Bitboard, Cells, Pos, Shape, Sides};

/// What is known so far of the walks to the sides of the tile.
pub(super) struct Approach {
    cells: Cells,
    empty: Pos,
    tile: Pos,
    /// The sides that the empty cell can reach.
    sides: Sides,
    /// The shortest walk known to each side.
    steps: [u32; 4],
}

impl Approach {
    #[inline]
    pub fn new(shape: &Shape, cells: Cells, sides: Sides) -> Self {
        let (empty, tile) = (shape.pos(cells.empty), shape.pos(cells.start));
        Self { cells, empty, tile, sides, steps: [u32::MAX; 4] }
    }

    #[inline]
    pub fn flood(&mut self, bitboard: &Bitboard) {
        self.steps = bitboard.walks(self.empty, self.tile, self.sides);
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
