use std::fmt;
use std::iter::FusedIterator;

use super::TargetMap;
use super::target_map::Outlook;
use crate::grid::{Direction, Flood, Move, Placement, Setup};

/// The canonical optimal solution: at each step, the first of Up, Down, Left and Right that stays
/// optimal. It is the same on every platform and in every release.
///
/// Moves are computed as they are read, so memory follows the size of the board even when there are
/// billions of them. It displays as [move text](crate::format::moves).
///
/// ```
/// use huarong::{Puzzle, Solver};
///
/// let puzzle: Puzzle = "_ST\n...".parse()?;
/// let solution = Solver::new(puzzle.board()).solve(puzzle.setup())?.expect("solvable");
/// assert_eq!(solution.move_count(), 5);
/// assert_eq!(solution.to_string(), "ulldR");
/// assert_eq!(puzzle.check(&solution)?, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    map: TargetMap,
    opening: Placement,
    move_count: u64,
}

impl Solution {
    pub(super) const fn new(map: TargetMap, setup: Setup, move_count: u64) -> Self {
        Self { map, opening: Placement::opening(setup), move_count }
    }

    pub(super) const fn map(&self) -> &TargetMap {
        &self.map
    }

    /// The number of moves.
    #[must_use]
    pub const fn move_count(&self) -> u64 {
        self.move_count
    }

    /// The moves, in order.
    pub fn moves(&self) -> Moves {
        Moves {
            map: self.map.clone(),
            position: self.opening,
            remaining: self.move_count,
            flood: Flood::default(),
            flooded: None,
            has_begun: false,
        }
    }
}

impl IntoIterator for Solution {
    type Item = Move;
    type IntoIter = Moves;

    fn into_iter(self) -> Moves {
        self.moves()
    }
}

#[expect(clippy::into_iter_without_iter, reason = "`moves` is that method")]
impl IntoIterator for &Solution {
    type Item = Move;
    type IntoIter = Moves;

    fn into_iter(self) -> Moves {
        self.moves()
    }
}

/// The iterator of [`Solution::moves`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Moves {
    map: TargetMap,
    position: Placement,
    remaining: u64,
    /// Guides the empty cell until the tile moves again.
    flood: Flood,
    /// The position that `flood` is for, if the tile has not moved since.
    flooded: Option<Outlook>,
    has_begun: bool,
}

impl Moves {
    pub(super) const fn placement(&self) -> Placement {
        self.position
    }

    pub(super) const fn remaining(&self) -> u64 {
        self.remaining
    }

    /// Jumps to a later point of an optimal solution.
    pub(super) const fn resume_at(&mut self, placement: Placement, remaining: u64) {
        (self.position, self.remaining, self.flooded) = (placement, remaining, None);
    }

    fn next_direction(&mut self) -> Option<Direction> {
        let (map, distance) = (&self.map, Some(self.remaining));
        if self.flooded.is_none() {
            let outlook = map.outlook(map.validate(self.position).ok()?)?;
            // One flood serves a whole walk, but a few queries are far cheaper for a hint.
            if let Some(index) = map.index().filter(|_| !self.has_begun) {
                let ask = |empty| Some(index.approach(empty, outlook.tile, &outlook.onward));
                return map.descents(&outlook, distance, ask).next();
            }
            map.flood_to_empty(&mut self.flood, &outlook);
            self.flooded = Some(outlook);
        }
        let outlook = self.flooded.as_mut()?;
        outlook.empty = map.board().shape().cell_at(self.position.empty);
        map.descents(outlook, distance, |empty| self.flood.distance(empty)).next()
    }
}

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let direction = self.next_direction()?;
        let slide = self.position.slide(direction);
        self.flooded.take_if(|_| slide.is_chosen());
        self.has_begun = true;
        self.remaining -= 1;
        Some(slide)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = usize::try_from(self.remaining).ok();
        (remaining.unwrap_or(usize::MAX), remaining)
    }
}

impl FusedIterator for Moves {}

impl fmt::Debug for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moves").field("remaining", &self.remaining).finish_non_exhaustive()
    }
}
