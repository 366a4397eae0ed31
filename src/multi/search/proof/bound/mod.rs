//! A lower bound on the moves that remain, for one chosen tile.
//!
//! The tile must enter each lower [ring](crate::multi::search::rings) a first time, and that takes a slide and the walk of an
//! empty cell, which is one of three kinds:
//!
//! - the one that the tile has just left, which must make the detour round it;
//! - one that it left earlier, at least three rings up and so at least 3 away;
//! - one that it has never used, which walks from where the level began with it, and serves only once.
//!
//! No move belongs to two of these walks, so their sum along the cheapest way down is a bound. Between two
//! first entries the tile may also *wander* to another cell of its ring. That costs a move a step, and may
//! leave empty cells only 1 away from the next ring and 2 from the one after.

mod neighbourhood;
mod sweep;
mod way_down;

use std::sync::Arc;

pub(super) use sweep::Sweep;

use crate::grid::{Cell, Direction};
use crate::multi::search::problem::Problem;

/// The walk of an empty cell that the tile left before its last move.
const OLD_WALK: u32 = 3;

#[derive(Clone)]
pub(super) struct LowerBound {
    problem: Arc<Problem>,
    /// By cell and the side that the tile came in by: the bound, if no other empty cell has been moved.
    /// It is known up to the `top` ring.
    by_entrance: Vec<[u32; 4]>,
    top: u32,
    /// The least bound on entering the top ring in any way.
    least_at_top: u32,
}

impl LowerBound {
    /// The most that an empty cell that was moved to `cell` takes off the bound of `tile`.
    #[inline]
    pub fn saving(&self, tile: Cell, cell: Cell) -> u32 {
        (self.problem.rings.of(tile) + OLD_WALK - 1).saturating_sub(self.problem.rings.of(cell)).min(OLD_WALK)
    }

    /// The bound once the tile has slid to `tile` from `behind`, given the sum of the
    /// [savings](Self::saving) of the empty cells that have been moved.
    #[inline]
    pub fn moves(&self, tile: Cell, behind: Direction, savings: u32) -> u32 {
        let ring = self.problem.rings.of(tile);
        let unsaved =
            if ring <= self.top { self.by_entrance[tile.index()][behind.index()] } else { self.rough(ring) };
        unsaved.saturating_sub(savings).max(ring)
    }

    /// A bound for any cell of `ring`, which is the top one or above it.
    const fn rough(&self, ring: u32) -> u32 {
        self.least_at_top + (ring - self.top)
    }
}
