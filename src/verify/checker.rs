use std::panic::{AssertUnwindSafe, catch_unwind};

use super::counterexample::{Failure, Subject};
use super::shrink::Shrinker;
use super::{Case, Counterexample, Fault, MultiCase, orders, suite};
use crate::board::Board;
use crate::grid::{Direction, Pos, Setup};
use crate::multi;
use crate::play::{Puzzle, ReplayError};
use crate::reference;
use crate::solver::Solver;

/// The most cells of a board on which the plain oracle gives the expected answers for one empty cell.
const ORACLE_CELLS: usize = 64;

/// The most work that shrinking takes. A call of the solver counts for the positions of its board, and for
/// [`CALL_WORK`] more. That allows about 600 calls at 30×30, and 6,000 at 12×12.
const SHRINKING_WORK: u64 = 1 << 29;
const CALL_WORK: u64 = 1 << 16;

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

/// Runs `solver` on puzzles with one chosen tile, all small enough for a plain search: known traps with up to 81
/// cells or nine empty cells, and seeded random ones of up to 9×9 with up to four empty cells and three targets.
///
/// `solver` returns the fewest moves, or `None` for no solution. This is [`Checker::check_multi`] with the
/// default settings.
///
/// ```
/// use huarong::{Solver, verify::check_multi_solver};
///
/// // This solver uses only the first empty cell and the first target.
/// let outcome = check_multi_solver(|puzzle| {
///     let setup = puzzle.setup();
///     Solver::new(puzzle.board()).query(setup.empties()[0], setup.starts()[0], setup.targets()[0]).map(u64::from)
/// });
/// assert_eq!(outcome.unwrap_err().puzzle().board().open_positions().count(), 3);
/// ```
///
/// # Errors
///
/// A minimised puzzle on which `solver` is wrong or panics.
pub fn check_multi_solver(
    solver: impl FnMut(&multi::Puzzle) -> Option<u64>,
) -> Result<(), Counterexample<multi::Puzzle>> {
    Checker::new().check_multi(solver)
}

/// Runs `planner` on known traps, and on seeded random puzzles and orders of up to 20×20 with dozens of empty cells.
///
/// `planner` returns moves, each as the position of a tile and the way that it slides, or `None` for no solution.
/// The moves must be legal and must win, but need not be the fewest. This is [`Checker::check_plans`] with the
/// default settings.
///
/// ```
/// use huarong::{Solver, multi::Planner, verify::check_planner};
///
/// // This planner gives up on orders.
/// let outcome = check_planner(|puzzle| {
///     let plan = Planner::new(&Solver::new(puzzle.board())).effort(0).plan(puzzle.setup()).unwrap()?;
///     (puzzle.setup().starts().len() == 1).then(|| plan.moves().map(Into::into).collect())
/// });
/// assert_eq!(outcome.unwrap_err().puzzle().setup().starts().len(), 2);
/// ```
///
/// # Errors
///
/// A minimised puzzle on which `planner` makes an illegal move, does not win, misses a plan or panics.
pub fn check_planner(
    planner: impl FnMut(&multi::Puzzle) -> Option<Vec<(Pos, Direction)>>,
) -> Result<(), Counterexample<multi::Puzzle>> {
    Checker::new().check_plans(planner)
}

/// Checks a solver, with a choice of seed and length.
///
/// A panic in the solver is caught, but the panic hook still prints it, once for each smaller
/// puzzle on which it panics too. A solver that never returns is not caught.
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
        let singles = self.cases().flat_map(|Case { board, setups }| {
            setups.into_iter().map(move |setup| Case { board: board.clone(), setups: vec![setup.into()] })
        });
        find_failure(singles, |case| judge_answers(case, || Ok(vec![solver(&case.puzzle(0))])))
            .map_err(|failure| Counterexample::new(Subject::Solver, failure, MultiCase::puzzle))
    }

    /// Asks `solver` puzzles with several empty cells and targets, as [`check_multi_solver`] does.
    ///
    /// # Errors
    ///
    /// A minimised puzzle on which `solver` is wrong or panics.
    pub fn check_multi(
        &self,
        mut solver: impl FnMut(&multi::Puzzle) -> Option<u64>,
    ) -> Result<(), Counterexample<multi::Puzzle>> {
        let cases = super::multi::suite(self.seed, self.random_boards);
        find_failure(cases, |case| judge_answers(case, || Ok(vec![solver(&case.multi_puzzle(0))])))
            .map_err(|failure| Counterexample::new(Subject::MultiSolver, failure, MultiCase::multi_puzzle))
    }

    /// Asks `planner` for moves, and replays them, as [`check_planner`] does.
    ///
    /// # Errors
    ///
    /// A minimised puzzle on which `planner` makes an illegal move, does not win, misses a plan or panics.
    pub fn check_plans(
        &self,
        mut planner: impl FnMut(&multi::Puzzle) -> Option<Vec<(Pos, Direction)>>,
    ) -> Result<(), Counterexample<multi::Puzzle>> {
        let cases = orders::suite(self.seed, self.random_boards);
        find_failure(cases, |case| judge_plan(case, &mut planner))
            .map_err(|failure| Counterexample::new(Subject::Planner, failure, MultiCase::multi_puzzle))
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
        let cases = self.cases().chain(suite::full_size(self.seed)).map(Into::into);
        find_failure(cases, |case| judge_answers(case, || solver(&case.board, &case.singles())))
            .map_err(|failure| Counterexample::new(Subject::Solver, failure, MultiCase::puzzle))
    }

    fn cases(&self) -> impl Iterator<Item = Case> {
        suite::small_traps()
            .chain(suite::tiny())
            .chain(suite::random(self.seed, self.random_boards))
            .chain([suite::most_arcs(), suite::longest()])
    }
}

type Answers = Result<Vec<Option<u64>>, Fault>;

/// Shrinks the first of the `cases` in which `judge` finds a failure.
fn find_failure(
    mut cases: impl Iterator<Item = MultiCase>,
    mut judge: impl FnMut(&MultiCase) -> Option<Failure>,
) -> Result<(), Failure> {
    let Some(mut smallest) = cases.find_map(|case| judge(&case)) else { return Ok(()) };
    let (mut shrinker, mut work) = (Shrinker::new(smallest.case.clone()), 0);
    // A smaller input only looks quick enough, and each run would take the full time.
    let is_time_out = |found: &Failure| found.actual == Err(Fault::TimedOut);
    while let Some(candidate) = shrinker.propose() {
        let area = candidate.board.shape().area() as u64;
        work += CALL_WORK + area * (area + candidate.setups.len() as u64);
        if work > SHRINKING_WORK || is_time_out(&smallest) {
            return Err(smallest);
        }
        match judge(&candidate) {
            Some(smaller) if is_time_out(&smaller) => return Err(smallest),
            Some(smaller) => {
                smallest = smaller;
                shrinker.accept(candidate);
            }
            None => {}
        }
    }
    Err(Failure { is_minimal: true, ..smallest })
}

fn judge_answers(case: &MultiCase, solver: impl FnOnce() -> Answers) -> Option<Failure> {
    let expected = expected_answers(case);
    let last = expected.len() - 1;
    let (index, actual) = match catch_panic(solver).and_then(|answers| answers) {
        Ok(answers) if answers.len() == expected.len() => {
            let index = answers.iter().zip(&expected).position(|(actual, expected)| actual != expected)?;
            (index, Ok(answers[index]))
        }
        Ok(answers) => {
            let fault = format!("gave {} answers instead of {}", answers.len(), expected.len());
            (last, Err(Fault::Failed(fault)))
        }
        Err(fault) => (last, Err(fault)),
    };
    Some(Failure { case: case.clone(), index, expected: expected[index], actual, is_minimal: false })
}

fn judge_plan(
    case: &MultiCase,
    planner: &mut impl FnMut(&multi::Puzzle) -> Option<Vec<(Pos, Direction)>>,
) -> Option<Failure> {
    let puzzle = case.multi_puzzle(0);
    let actual = match catch_panic(|| planner(&puzzle)) {
        Ok(Some(moves)) => Err(describe_replay(puzzle.check(moves.iter().copied()).err()?, &moves)),
        Ok(None) => Ok(None),
        Err(fault) => Err(fault),
    };
    let ours = multi::Planner::new(&Solver::new(&case.board)).effort(0);
    let expected = ours.plan(puzzle.setup()).expect("a case is valid").map(|plan| plan.move_count());
    let failure = Failure { case: case.clone(), index: 0, expected, actual, is_minimal: false };
    (failure.actual != Ok(expected)).then_some(failure)
}

fn describe_replay(error: ReplayError, moves: &[(Pos, Direction)]) -> Fault {
    Fault::Failed(match error {
        ReplayError::IllegalMove { index, direction } => {
            let (origin, _) = moves[index as usize];
            format!("move {} is illegal: no tile can slide {direction} from {origin}", index + 1)
        }
        ReplayError::OffTarget { tile } => format!("the moves do not win: a chosen tile ends at {tile}"),
    })
}

fn expected_answers(Case { board, setups }: &MultiCase) -> Vec<Option<u64>> {
    let solver = (board.shape().area() > ORACLE_CELLS).then(|| Solver::new(board));
    let answer = |setup: &multi::Setup| match (setup.single(), &solver) {
        (Some(single), Some(solver)) => solver.distance(single).ok(),
        (Some(single), None) => reference::distance(board, single).ok(),
        (None, _) => reference::multi_distance(board, setup.starts(), setup.empties(), setup.targets()).ok(),
    };
    setups.iter().map(|setup| answer(setup).expect("a case is valid and small")).collect()
}

fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
        Fault::Failed(message.map_or_else(|| "panicked".to_owned(), |message| format!("panicked: {message}")))
    })
}
