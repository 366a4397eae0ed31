use std::fmt;

use super::Case;
use crate::grid::Setup;
use crate::play::Puzzle;

/// How a solver failed to answer at all.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It panicked, crashed or gave something other than answers, as the message says.
    #[error("{0}")]
    Failed(String),
    /// It took too long.
    #[error("timed out")]
    TimedOut,
}

/// A small puzzle that a solver gets wrong.
///
/// It prints as a picture with both answers and a line to paste into a test. `Debug` prints the same,
/// so `unwrap` shows it too.
#[derive(Clone, PartialEq, Eq)]
pub struct Counterexample(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    case: Case,
    puzzle: Puzzle,
    expected: Option<u64>,
    actual: Result<Option<u64>, Fault>,
}

impl Counterexample {
    pub(super) fn new(
        case: &Case,
        index: usize,
        expected: Option<u64>,
        actual: Result<Option<u64>, Fault>,
    ) -> Self {
        Self(Box::new(Details { case: case.clone(), puzzle: case.puzzle(index), expected, actual }))
    }

    /// The puzzle that it gets wrong.
    #[must_use]
    pub fn puzzle(&self) -> &Puzzle {
        &self.0.puzzle
    }

    /// All that the solver was asked on that board. There is more than the puzzle's own setup only
    /// if a [batch](super::Checker::check_batches) needs more to go wrong.
    #[must_use]
    pub fn setups(&self) -> &[Setup] {
        &self.0.case.setups
    }

    /// The right answer; `None` for unsolvable.
    #[must_use]
    pub fn expected(&self) -> Option<u64> {
        self.0.expected
    }

    /// The solver's answer.
    ///
    /// # Errors
    ///
    /// If it gave none.
    pub fn actual(&self) -> Result<Option<u64>, &Fault> {
        self.0.actual.as_ref().copied()
    }

    pub(super) fn case(&self) -> &Case {
        &self.0.case
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe = |answer: Option<u64>| match answer {
            None => "no solution".to_owned(),
            Some(1) => "1 move".to_owned(),
            Some(moves) => format!("{moves} moves"),
        };
        if let (Err(fault), count @ 2..) = (self.actual(), self.setups().len()) {
            // No one query is to blame.
            return write!(
                f,
                "the solver fails on a batch of {count} queries on this board:\n\n{}\nactual: {fault}",
                self.puzzle().board()
            );
        }
        let level = self.puzzle().to_string();
        match self.setups().len() {
            1 => writeln!(f, "the solver fails on this puzzle:\n")?,
            count => writeln!(f, "the solver fails on this puzzle, in a batch of {count} queries:\n")?,
        }
        level.lines().try_for_each(|row| writeln!(f, "    {row}"))?;
        writeln!(f, "\nexpected: {}", describe(self.expected()))?;
        writeln!(f, "actual:   {}", self.actual().map_or_else(Fault::to_string, describe))?;
        write!(
            f,
            "as a test: assert_eq!(solve(&{:?}.parse::<huarong::Puzzle>().unwrap()), {:?});",
            level.trim_end(),
            self.expected()
        )
    }
}

impl fmt::Debug for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Counterexample {}
