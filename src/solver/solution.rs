use std::fmt;
use std::iter::FusedIterator;

use super::TargetMap;
use super::question::Question;
use super::router::Means;
use super::searcher::flood_to_empty;
use crate::graph::Onward;
use crate::grid::{Direction, Flood, Move, Placement, Setup, Sides};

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
    pub(super) map: TargetMap,
    opening: Placement,
    move_count: u64,
    means: Means,
}

impl Solution {
    pub(super) const fn new(map: TargetMap, setup: Setup, move_count: u64, means: Means) -> Self {
        Self { map, opening: Placement::opening(setup), move_count, means }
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
            means: self.means,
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
    pub(super) position: Placement,
    pub(super) remaining: u64,
    /// Guides the empty cell until the tile moves again.
    flood: Flood,
    /// The position that `flood` is for, if the tile has not moved since.
    flooded: Option<(Question, Onward)>,
    has_begun: bool,
    /// How the opening's distance was found. Its neighbours are best asked about in the same way.
    means: Means,
}

impl Moves {
    /// Jumps to a later point of an optimal solution.
    pub(super) const fn resume_at(&mut self, placement: Placement, remaining: u64) {
        (self.position, self.remaining, self.flooded) = (placement, remaining, None);
    }

    /// By a query for each move. That is far cheaper than a flood, if no more than a hint is read.
    fn first_direction(&self) -> Option<Direction> {
        let solver = self.map.solver();
        let mut legal = Sides::from_fn(|direction| self.position.allows(solver.board().walls(), direction));
        loop {
            let (direction, mut after) = (legal.next()?, self.position);
            after.slide(direction);
            let distance = || solver.distance_by(after.setup(self.map.target()), self.means);
            if legal.is_empty() || matches!(distance(), Ok(Some((moves, _))) if moves + 1 == self.remaining) {
                return Some(direction);
            }
        }
    }

    /// By one flood for each walk of the empty cell.
    fn later_direction(&mut self) -> Option<Direction> {
        let walls = self.map.solver().board().walls();
        if self.flooded.is_none() {
            let (question, onward) = self.map.question(self.position).ok()??;
            flood_to_empty(&mut self.flood, walls, question, &onward);
            self.flooded = Some((question, onward));
        }
        let (question, onward) = self.flooded.as_mut()?;
        question.empty = walls.shape().cell_at(self.position.empty);
        question.descents(walls, onward, self.remaining, |empty| self.flood.distance(empty)).next()
    }
}

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        if self.remaining == 0 {
            return None;
        }
        let direction = if self.has_begun { self.later_direction()? } else { self.first_direction()? };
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
