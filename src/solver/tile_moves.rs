//! Counting the chosen tile's own moves in a solution that may be far too long to play through.
//!
//! The tile's route can be followed without walking the empty cell, for as long as it is the only
//! optimal one. Where optimal routes part, it takes the walk to tell which is canonical, unless they
//! meet again after equally many moves of the tile.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Solution;
use crate::grid::{Move, Placement, Pos};

/// A detour this short is quicker to walk than to look ahead of.
const SHORT_DETOUR: u32 = 32;

impl Solution {
    pub(crate) fn tile_moves(&self) -> u64 {
        let (mut moves, mut count) = (self.moves(), 0);
        while moves.any(Move::is_chosen) {
            count += 1;
            while let Some((placement, remaining, skipped)) =
                self.skip_ahead(moves.placement(), moves.remaining())
            {
                moves.resume_at(placement, remaining);
                count += skipped;
            }
        }
        count
    }

    /// From just after a move of the tile: where all optimal routes next meet or end, the moves then
    /// left, and the tile's moves on the way. `None` if that is not worth finding, or routes differ in
    /// their moves of the tile.
    fn skip_ahead(&self, from: Placement, remaining: u64) -> Option<(Placement, u64, u64)> {
        let board = self.map().board();
        let detours = |tile: Pos| board.state_graph().detours(board.shape().cell_at(tile));
        if remaining == 0 || detours(from.tile).longest() <= SHORT_DETOUR {
            return None;
        }
        // The tile's moves so far, by the moves left and then the tile and the empty cell.
        let mut routes = BTreeMap::from([((Reverse(remaining), from.tile, from.empty), 0)]);
        loop {
            let ((Reverse(remaining), tile, empty), count) = routes.pop_first()?;
            let placement = Placement { empty, tile };
            if count > 0 && (routes.is_empty() || remaining == 0) {
                return routes.values().all(|&other| other == count).then_some((placement, remaining, count));
            }
            let outlook = self.map().outlook(self.map().validate(placement).ok()?)?;
            let exits = board.walls().exits(outlook.tile);
            let behind = exits.into_iter().find(|&side| tile.step(side) == empty)?;
            for side in exits.without(behind) {
                let onward = outlook.onward[side.index()];
                if detours(tile)
                    .between(behind, side)
                    .is_some_and(|steps| u64::from(steps) + onward == remaining)
                    && *routes.entry((Reverse(onward - 1), tile.step(side), tile)).or_insert(count + 1)
                        != count + 1
                {
                    return None;
                }
            }
        }
    }
}
