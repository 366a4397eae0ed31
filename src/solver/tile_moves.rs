//! Counting the chosen tile's own moves in a solution that may be far too long to play through.
//!
//! The tile's route can be followed without walking the empty cell, for as long as it is the only
//! optimal one. Where optimal routes part, it takes the walk to tell which is canonical, unless they
//! meet again after equally many moves of the tile.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Solution;
use super::tuning::SHORT_DETOUR;
use crate::grid::{Move, Placement};

impl Solution {
    pub(crate) fn tile_moves(&self) -> u64 {
        let (mut moves, mut count) = (self.moves(), 0);
        while moves.any(Move::is_chosen) {
            count += 1;
            while let Some((placement, remaining, skipped)) = self.skip_ahead(moves.position, moves.remaining)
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
        let (board, graph) = (self.map.solver().board(), self.map.solver().graph());
        if remaining == 0 || graph.detours(board.shape().cell_at(from.tile)).longest() <= SHORT_DETOUR {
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
            let (question, onward) = self.map.question(placement).ok()??;
            for (side, _) in graph.best_turns(question.tile, tile.direction_to(empty)?, &onward) {
                let route = (Reverse(onward[side.index()] - 1), tile.beside(side), tile);
                if *routes.entry(route).or_insert(count + 1) != count + 1 {
                    return None;
                }
            }
        }
    }
}
