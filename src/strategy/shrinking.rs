use proptest::strategy::ValueTree;

use super::Boards;
use crate::verify::orders::MostPieces;
use crate::verify::setups::SetupKind;
use crate::verify::shrink::Shrinker;
use crate::verify::{Case, MultiCase, multi};

/// What a value must be, even after shrinking.
#[derive(Clone, Copy, Debug)]
pub(super) enum Promise {
    Board,
    Single(SetupKind),
    /// Solvable and not yet won, with at most so many empty cells and targets.
    Multi {
        empties: usize,
        targets: usize,
    },
    /// Valid, with at most so many cells of each role.
    Order(MostPieces),
}

/// The [`ValueTree`] of [`Boards`] and [`Puzzles`](super::Puzzles).
#[derive(Clone, Debug)]
pub struct Shrinking<T> {
    shrinker: Shrinker,
    /// Proposed, and not yet judged by the test.
    trial: Option<MultiCase>,
    sizes: Boards,
    promise: Promise,
    value: fn(&MultiCase) -> T,
}

impl<T: std::fmt::Debug> ValueTree for Shrinking<T> {
    type Value = T;

    fn current(&self) -> T {
        (self.value)(self.trial.as_ref().unwrap_or(self.shrinker.best()))
    }

    fn simplify(&mut self) -> bool {
        if let Some(failing) = self.trial.take() {
            self.shrinker.accept(failing);
        }
        self.propose();
        self.trial.is_some()
    }

    /// The trial passed, so the next edit gets its turn. Only the last returns to the known failure.
    fn complicate(&mut self) -> bool {
        let had_trial = self.trial.is_some();
        if had_trial {
            self.propose();
        }
        had_trial
    }
}

impl<T> Shrinking<T> {
    pub(super) fn new(case: MultiCase, sizes: Boards, promise: Promise, value: fn(&MultiCase) -> T) -> Self {
        Self { shrinker: Shrinker::new(case), trial: None, sizes, promise, value }
    }

    fn propose(&mut self) {
        let is_allowed = |case @ Case { board, setups }: &MultiCase| {
            let fits = self.sizes.rows.contains(&board.rows()) && self.sizes.cols.contains(&board.cols());
            fits && match self.promise {
                Promise::Board | Promise::Order(_) => true,
                Promise::Single(kind) => kind.holds(board, case.singles()[0]),
                Promise::Multi { .. } => multi::is_moving(board, &setups[0]),
            }
        };
        self.trial = std::iter::from_fn(|| self.shrinker.propose()).find(is_allowed);
    }
}
