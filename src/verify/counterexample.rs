use std::fmt;

use super::MultiCase;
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
pub struct Counterexample<P = Puzzle>(Box<Details<P>>);

#[derive(Clone, PartialEq, Eq)]
struct Details<P> {
    failure: Failure,
    puzzle: P,
    singles: Vec<Setup>,
    subject: Subject,
}

/// What is being checked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Solver,
    MultiSolver,
    /// Any plan will do for it, and not just the shortest.
    Planner,
}

/// A wrong answer to the setup at `index`.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Failure {
    pub case: MultiCase,
    pub index: usize,
    pub expected: Option<u64>,
    pub actual: Result<Option<u64>, Fault>,
    pub is_minimal: bool,
}

impl Counterexample {
    /// All that the solver was asked on that board. There is more than the puzzle's own setup only
    /// if a [batch](super::Checker::check_batches) needs more to go wrong.
    #[must_use]
    pub fn setups(&self) -> &[Setup] {
        &self.0.singles
    }
}

impl<P> Counterexample<P> {
    pub(super) fn new(subject: Subject, failure: Failure, puzzle: fn(&MultiCase, usize) -> P) -> Self {
        let singles = if subject == Subject::Solver { failure.case.singles() } else { Vec::new() };
        Self(Box::new(Details { puzzle: puzzle(&failure.case, failure.index), failure, singles, subject }))
    }

    /// The puzzle that it gets wrong.
    #[must_use]
    pub fn puzzle(&self) -> &P {
        &self.0.puzzle
    }

    /// The right answer; `None` for unsolvable. For a planner it is the moves of some plan, which need not be
    /// the shortest.
    #[must_use]
    pub fn expected(&self) -> Option<u64> {
        self.0.failure.expected
    }

    /// The solver's answer.
    ///
    /// # Errors
    ///
    /// If it gave none, or if a planner's moves do not win. Then the fault names the first bad move.
    pub fn actual(&self) -> Result<Option<u64>, &Fault> {
        self.0.failure.actual.as_ref().copied()
    }

    /// Whether shrinking ran to its end, so that no single edit gives a smaller input that fails too. It stops early
    /// after some hundreds or thousands of calls of the solver, or at a [time-out](Fault::TimedOut).
    #[must_use]
    pub fn is_minimal(&self) -> bool {
        self.0.failure.is_minimal
    }
}

impl<P: fmt::Display> fmt::Display for Counterexample<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let describe = |answer: Option<u64>| match answer {
            None => "no solution".to_owned(),
            Some(1) => "1 move".to_owned(),
            Some(moves) => format!("{moves} moves"),
        };
        let case = &self.0.failure.case;
        if let (Err(fault), count @ 2..) = (self.actual(), case.setups.len()) {
            // No one query is to blame.
            return write!(
                f,
                "the solver fails on a batch of {count} queries on this board:\n\n{}\nactual: {fault}",
                case.board
            );
        }
        let level = self.puzzle().to_string();
        match case.setups.len() {
            1 => writeln!(f, "the solver fails on this puzzle:\n")?,
            count => writeln!(f, "the solver fails on this puzzle, in a batch of {count} queries:\n")?,
        }
        level.lines().try_for_each(|row| writeln!(f, "    {row}"))?;
        let wants_plan = self.0.subject == Subject::Planner && self.expected().is_some();
        let expected = if wants_plan { "any plan".to_owned() } else { describe(self.expected()) };
        writeln!(f, "\nexpected: {expected}")?;
        writeln!(f, "actual:   {}", self.actual().map_or_else(Fault::to_string, describe))?;
        if !self.is_minimal() {
            writeln!(f, "shrinking stopped early, so a smaller puzzle may fail too")?;
        }
        let module = if self.0.subject == Subject::Solver { "huarong" } else { "huarong::multi" };
        let parsed = format!("{:?}.parse::<{module}::Puzzle>().unwrap()", level.trim_end());
        if wants_plan {
            write!(f, "as a test: let puzzle = {parsed}; puzzle.check(solve(&puzzle).unwrap()).unwrap();")
        } else {
            write!(f, "as a test: assert_eq!(solve(&{parsed}), {:?});", self.expected())
        }
    }
}

impl<P: fmt::Display> fmt::Debug for Counterexample<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<P: fmt::Display> std::error::Error for Counterexample<P> {}
