use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::shrink::Shrinker;
use super::{Case, Counterexample, Fault, suite};
use crate::board::Board;
use crate::grid::Setup;
use crate::play::Puzzle;
use crate::reference;
use crate::solver::Solver;

/// The most states, over a whole batch, for which the plain oracle gives the expected answers.
const ORACLE_STATES: usize = 1 << 18;

/// Runs `solver` on the known traps, every puzzle up to 3×3 and seeded random ones up to 12×12.
///
/// `solver` returns the fewest moves, or `None` for no solution. This is [`Checker::check`] with the
/// default settings; the [module](super) has an example.
///
/// # Errors
///
/// A minimised puzzle on which `solver` is wrong or panics.
pub fn check_solver(solver: impl FnMut(&Puzzle) -> Option<u64>) -> Result<(), Counterexample> {
    Checker::new().check(solver)
}

/// Checks a solver, with a choice of seed and length.
///
/// A panic in the solver is caught, but the panic hook still prints it, once for each step of
/// shrinking that it survives. A solver that never returns is not caught.
///
/// ```
/// use huarong::{Solver, verify::Checker};
///
/// let checker = Checker::new().seed(7).random_boards(50);
/// checker.check(|puzzle| Solver::new(puzzle.board()).distance(puzzle.setup()).unwrap())?;
/// # Ok::<(), huarong::verify::Counterexample>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use = "a checker does nothing until it is given a solver"]
pub struct Checker {
    seed: u64,
    random_boards: usize,
}

impl Default for Checker {
    fn default() -> Self {
        Self::new()
    }
}

impl Checker {
    /// Seed 0 and 400 random boards.
    pub const fn new() -> Self {
        Self { seed: 0, random_boards: 400 }
    }

    /// Picks the random puzzles. They may differ between releases.
    pub const fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The number of random boards, each with a few setups.
    pub const fn random_boards(mut self, count: usize) -> Self {
        self.random_boards = count;
        self
    }

    /// Asks `solver` one puzzle at a time, as [`check_solver`] does.
    ///
    /// # Errors
    ///
    /// A minimised puzzle on which `solver` is wrong or panics.
    pub fn check(&self, mut solver: impl FnMut(&Puzzle) -> Option<u64>) -> Result<(), Counterexample> {
        let singles = self
            .cases()
            .flat_map(|case| (0..case.setups.len()).map(move |index| Case::from(&case.puzzle(index))));
        check_cases(singles, |case| Ok(vec![solver(&case.puzzle(0))]))
    }

    /// Asks `solver` many setups on each board, which also catches state that goes stale between
    /// queries. It ends with 30×30 boards of 500 setups each, and no input is larger.
    ///
    /// # Errors
    ///
    /// A minimised batch on which `solver` is wrong, panics or reports a [`Fault`]. A batch that
    /// [timed out](Fault::TimedOut) comes back whole.
    pub fn check_batches(
        &self,
        mut solver: impl FnMut(&Board, &[Setup]) -> Result<Vec<Option<u64>>, Fault>,
    ) -> Result<(), Counterexample> {
        check_cases(self.cases().chain(suite::full_size(self.seed)), |case| solver(&case.board, &case.setups))
    }

    fn cases(&self) -> impl Iterator<Item = Case> {
        suite::small_traps()
            .chain(suite::tiny())
            .chain(suite::random(self.seed, self.random_boards))
            .chain([suite::most_arcs(), suite::longest()])
    }
}

type Answers = Result<Vec<Option<u64>>, Fault>;

fn check_cases(
    mut cases: impl Iterator<Item = Case>,
    mut solver: impl FnMut(&Case) -> Answers,
) -> Result<(), Counterexample> {
    let Some(mut smallest) = cases.find_map(|case| judge(&case, &mut solver)) else { return Ok(()) };
    let mut shrinker = Shrinker::new(smallest.case().clone());
    // A smaller input only looks quick enough, and each run would take the full time.
    let is_time_out = |found: &Counterexample| found.actual() == Err(&Fault::TimedOut);
    while let Some(candidate) = shrinker.propose().filter(|_| !is_time_out(&smallest)) {
        match judge(&candidate, &mut solver) {
            Some(smaller) if is_time_out(&smaller) => break,
            Some(smaller) => {
                smallest = smaller;
                shrinker.accept(candidate);
            }
            None => {}
        }
    }
    Err(smallest)
}

fn judge(case: &Case, solver: &mut impl FnMut(&Case) -> Answers) -> Option<Counterexample> {
    let expected = expected_answers(case);
    let last = expected.len() - 1;
    let answers = catch_unwind(AssertUnwindSafe(|| solver(case)))
        .unwrap_or_else(|payload| Err(describe_panic(&*payload)));
    let (index, actual) = match answers {
        Ok(answers) if answers.len() == expected.len() => {
            let index = answers.iter().zip(&expected).position(|(actual, expected)| actual != expected)?;
            (index, Ok(answers[index]))
        }
        Ok(answers) => (
            last,
            Err(Fault::Failed(format!("gave {} answers instead of {}", answers.len(), expected.len()))),
        ),
        Err(fault) => (last, Err(fault)),
    };
    Some(Counterexample::new(case, index, expected[index], actual))
}

fn expected_answers(Case { board, setups }: &Case) -> Vec<Option<u64>> {
    let solver = (setups.len() * board.shape().area().pow(2) > ORACLE_STATES).then(|| Solver::new(board));
    let answer = |&setup| match &solver {
        Some(solver) => solver.distance(setup).ok(),
        None => reference::distance(board, setup).ok(),
    };
    setups.iter().map(|setup| answer(setup).expect("a case is valid and small")).collect()
}

fn describe_panic(payload: &(dyn Any + Send)) -> Fault {
    let message = payload
        .downcast_ref::<String>()
        .map(String::as_str)
        .or_else(|| payload.downcast_ref::<&str>().copied());
    Fault::Failed(message.map_or_else(|| "panicked".to_owned(), |message| format!("panicked: {message}")))
}
