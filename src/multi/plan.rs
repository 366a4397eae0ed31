use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use super::search::{PlanBuilder, Segment};
use super::{Position, Setup};
use crate::board::Board;
use crate::grid::{Flood, Move};
use crate::play::Pieces;
use crate::solver::{self, Solution};

/// Moves that bring the chosen tiles to targets, and how far from the fewest they can be.
///
/// Moves are worked out as they are read, so a plan is small even if it is very long. It displays as
/// [move text](crate::format::moves).
#[derive(Clone)]
pub struct Plan {
    opening: Position,
    moves: Moves,
    lower_bound: u64,
}

impl Plan {
    pub(super) fn canonical(opening: Position, solution: &Solution) -> Self {
        let (source, remaining) = (MoveSource::Solution(solution.moves()), solution.move_count());
        Self { opening, moves: Moves { pending: VecDeque::new(), source, remaining }, lower_bound: remaining }
    }

    pub(super) fn built(opening: Position, built: PlanBuilder, lower_bound: u64) -> Self {
        let PlanBuilder { board, mut segments, moves: remaining, .. } = built;
        segments.shrink_to_fit();
        let source = MoveSource::Segments {
            board,
            position: opening.clone(),
            segments: segments.into(),
            unfolded: 0,
            flood: Flood::default(),
        };
        debug_assert!(lower_bound <= remaining, "the bound {lower_bound} is above {remaining} moves");
        Self { opening, moves: Moves { pending: VecDeque::new(), source, remaining }, lower_bound }
    }

    /// The moves, in order.
    pub fn moves(&self) -> Moves {
        self.moves.clone()
    }

    /// The number of moves.
    #[must_use]
    pub const fn move_count(&self) -> u64 {
        self.moves.remaining
    }

    /// No plan has fewer moves than this.
    #[must_use]
    pub const fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether it is proven that no plan is shorter. If not, it may still be so.
    #[must_use]
    pub const fn is_optimal(&self) -> bool {
        self.lower_bound == self.move_count()
    }

    /// The position after the last move, found by making them all. The last chosen tile is still on its
    /// target; once it is taken away, that cell is empty too.
    ///
    /// ```
    /// use huarong::{Pos, Solver, multi};
    ///
    /// let first: multi::Puzzle = "T_S\n_..".parse()?;
    /// let planner = multi::Planner::new(&Solver::new(first.board()));
    /// let end = planner.plan(first.setup())?.expect("solvable").final_setup();
    /// assert_eq!(end.starts(), [Pos::new(0, 0)]);
    ///
    /// let empties = end.empties().iter().chain(end.starts()).copied();
    /// let second = multi::Setup::new(Pos::new(1, 2), empties, end.targets().iter().copied());
    /// assert!(planner.plan(&second)?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn final_setup(&self) -> Setup {
        let mut position = self.opening.clone();
        for slide in self.moves() {
            position.apply(slide);
        }
        position.setup()
    }

    pub(super) const fn opening(&self) -> &Position {
        &self.opening
    }

    pub(super) fn raise_bound(&mut self, bound: u64) {
        debug_assert!(bound <= self.move_count(), "the bound {bound} is above a plan: {self:?}");
        self.lower_bound = self.lower_bound.max(bound);
    }

    /// Keeps the shorter plan and the higher bound, of this and `other`, if that is for the same position.
    pub(super) fn learn(&mut self, other: &Self) {
        if self.opening != other.opening {
            return;
        }
        let bound = self.lower_bound.max(other.lower_bound);
        if other.move_count() < self.move_count() {
            *self = other.clone();
        }
        self.raise_bound(bound);
    }

    pub(super) fn first_move(&mut self) -> Option<Move> {
        self.moves.peek()
    }

    /// Makes this a plan for the position after `slide`. It grows by at most one move, and its bound falls
    /// by at most one.
    pub(super) fn follow(&mut self, board: &Board, slide: Move) {
        let tiles_before = self.opening.tile_cells().len();
        self.opening.apply(slide);
        self.lower_bound = self.lower_bound.saturating_sub(1);
        if self.moves.peek() == Some(slide) {
            self.moves.next();
            return;
        }
        self.moves.pending.push_front(slide.reversed());
        self.moves.remaining += 1;
        if self.opening.is_won() || self.opening.tile_cells().len() < tiles_before {
            *self = Self::built(self.opening.clone(), self.rewritten(board), self.lower_bound);
        }
    }

    /// Learns from an `earlier` plan, for the position from which `slides` lead to this plan's.
    pub(super) fn learn_after(&mut self, board: &Board, earlier: &Self, slides: &[Move]) {
        let mut rest = earlier.clone();
        for (made, &slide) in slides.iter().enumerate() {
            let can_be_shorter = rest.move_count() < self.move_count() + (slides.len() - made) as u64;
            if !can_be_shorter {
                return;
            }
            rest.follow(board, slide);
        }
        self.learn(&rest);
    }

    /// What is left of this plan after `slides`, if it begins with them.
    pub(super) fn rest_after(&self, board: &Board, slides: impl Iterator<Item = Move>) -> Option<Self> {
        let mut rest = self.clone();
        for slide in slides {
            if rest.first_move() != Some(slide) {
                return None;
            }
            rest.follow(board, slide);
        }
        Some(rest)
    }

    /// The same plan, without the slides of tiles that have left the board, or what follows a win. A walk moves no
    /// chosen tile, so it stays as it is, and is not unfolded.
    pub(super) fn rewritten(&self, board: &Board) -> PlanBuilder {
        let mut plan = PlanBuilder::new(board, &self.opening, false);
        let pending = self.moves.pending.iter().map(|&slide| Segment::of(board.shape(), slide));
        let folded = match &self.moves.source {
            MoveSource::Segments { segments, unfolded, .. } => &segments[*unfolded..],
            // It has one chosen tile, so that has won.
            MoveSource::Solution(_) => &[],
        };
        for segment in pending.chain(folded.iter().copied()) {
            match segment {
                _ if plan.position.is_won() => break,
                Segment::Slide { from, .. } if plan.is_empty(from) => {}
                _ => plan.push(segment),
            }
        }
        plan
    }
}

impl IntoIterator for Plan {
    type Item = Move;
    type IntoIter = Moves;

    fn into_iter(self) -> Moves {
        self.moves
    }
}

#[expect(clippy::into_iter_without_iter, reason = "`moves` is that method")]
impl IntoIterator for &Plan {
    type Item = Move;
    type IntoIter = Moves;

    fn into_iter(self) -> Moves {
        self.moves()
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan")
            .field("move_count", &self.move_count())
            .field("lower_bound", &self.lower_bound)
            .finish_non_exhaustive()
    }
}

/// The iterator of [`Plan::moves`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct Moves {
    /// Those that come before the rest of the source.
    pending: VecDeque<Move>,
    source: MoveSource,
    remaining: u64,
}

#[derive(Clone)]
enum MoveSource {
    Solution(solver::Moves),
    Segments { board: Board, position: Position, segments: Arc<Vec<Segment>>, unfolded: usize, flood: Flood },
}

impl Moves {
    fn peek(&mut self) -> Option<Move> {
        if self.pending.is_empty() {
            match &mut self.source {
                MoveSource::Solution(moves) => self.pending.extend(moves.next()),
                MoveSource::Segments { board, position, segments, unfolded, flood } => {
                    self.pending.extend(segments.get(*unfolded)?.unfold(board.walls(), position, flood));
                    *unfolded += 1;
                }
            }
        }
        self.pending.front().copied()
    }
}

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.peek()?;
        self.remaining -= 1;
        self.pending.pop_front()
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
