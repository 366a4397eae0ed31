//! The cheapest ways down from a cell.
//!
//! Each remembers which of the empty cells nearby it uses, so that none of them serves twice. Those
//! farther off are forgotten, as in the ng-route relaxation (Baldacci, Mingozzi and Roberti, 2011).

use super::OLD_WALK;
use super::neighbourhood::Neighbourhood;
use crate::grid::Direction;
use crate::multi::search::tuning::MAX_WAYS_DOWN;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct WayDown {
    pub moves: u32,
    pub used: Neighbourhood,
    /// The side of its first slide, if that is charged an old walk. A short detour there takes a move off.
    pub old_walk_to: Option<Direction>,
}

impl WayDown {
    /// One of which nothing is known but its moves.
    pub fn of(moves: u32) -> Self {
        Self { moves, ..Self::default() }
    }

    /// Its moves if an empty cell is 2 from every side.
    pub fn fewest_moves(self) -> u32 {
        self.moves - u32::from(self.old_walk_to.is_some())
    }

    /// Whether this is as good as `other`, however the tile came here. An empty cell that it has used
    /// could have spared at most an old walk.
    fn dominates(self, other: Self) -> bool {
        let rival = if self.old_walk_to == other.old_walk_to { other.moves } else { other.fewest_moves() };
        self.moves + OLD_WALK * self.used.without(other.used).len() <= rival
    }
}

/// Appends to `kept` a few ways down that are together as good as all the `candidates`.
pub(super) fn keep_best(candidates: &mut [WayDown], kept: &mut Vec<WayDown>) {
    let first = kept.len();
    candidates.sort_unstable();
    for &candidate in &*candidates {
        if kept[first..].iter().any(|better| better.dominates(candidate)) {
            continue;
        }
        if kept.len() < first + MAX_WAYS_DOWN {
            kept.push(candidate);
        } else {
            // Merging can only lower the bound, so it stays true.
            let last = &mut kept[first + MAX_WAYS_DOWN - 1];
            let moves = last.fewest_moves().min(candidate.fewest_moves());
            *last = WayDown { moves, used: last.used.intersection(candidate.used), old_walk_to: None };
        }
    }
}
