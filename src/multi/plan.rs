use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use super::Position;
use super::builder::{PlanBuilder, Step};
use crate::board::Board;
use crate::grid::{Flood, Move};
use crate::play::Pieces;
use crate::solver::{self, Solution};

/// Moves that bring the chosen tile to a target, and how far from the fewest they can be.
///
/// Moves are worked out as they are read, so a plan is small even if it is very long.
#[derive(Clone)]
pub struct Plan {
    moves: Moves,
    lower_bound: u64,
}

impl Plan {
    pub(super) fn canonical(solution: &Solution) -> Self {
        let (source, remaining) = (Source::Solution(solution.moves()), solution.move_count());
        Self { moves: Moves { source, remaining }, lower_bound: remaining }
    }

    pub(super) fn drafted(draft: PlanBuilder<'_>, position: Position, lower_bound: u64) -> Self {
        let (board, remaining) = (draft.board.clone(), draft.moves);
        let steps = draft.steps.into();
        let source = Source::Steps(Unfolding {
            board,
            position,
            steps,
            unfolded: 0,
            pending: Vec::new(),
            flood: Flood::default(),
        });
        Self { moves: Moves { source, remaining }, lower_bound }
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
    source: Source,
    remaining: u64,
}

#[derive(Clone)]
enum Source {
    Solution(solver::Moves),
    Steps(Unfolding),
}

impl Moves {
    pub(super) const fn remaining(&self) -> u64 {
        self.remaining
    }
}

impl Iterator for Moves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.remaining = self.remaining.checked_sub(1)?;
        match &mut self.source {
            Source::Solution(moves) => moves.next(),
            Source::Steps(unfolding) => unfolding.next(),
        }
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

/// Turns steps into moves.
#[derive(Clone)]
struct Unfolding {
    board: Board,
    position: Position,
    steps: Arc<[Step]>,
    unfolded: usize,
    /// The rest of the current step, last move first.
    pending: Vec<Move>,
    flood: Flood,
}

impl Unfolding {
    fn next(&mut self) -> Option<Move> {
        if self.pending.is_empty() {
            self.unfold(*self.steps.get(self.unfolded)?);
            self.unfolded += 1;
        }
        self.pending.pop().inspect(|&slide| self.position.apply(slide))
    }

    fn unfold(&mut self, step: Step) {
        let (walls, shape) = (self.board.walls(), self.board.shape());
        match step {
            Step::Slide(direction) => self.pending.push(Move::new(self.position.tile, direction, true)),
            Step::Walk { from, to } => {
                self.flood.run(walls, &[(0, to)], Some(shape.cell_at(self.position.tile)), from);
                let chain = Move::chain(shape.pos(from), self.flood.way_back(walls, from));
                let walk: Vec<Move> =
                    chain.map(|(origin, direction)| Move::new(origin, direction, false)).collect();
                // Empty cells on the way relay: the last goes first, and each other takes the next one's place.
                for leg in walk.split_inclusive(|slide| self.position.is_empty(slide.origin())) {
                    self.pending.extend(leg.iter().rev());
                }
            }
        }
    }
}
