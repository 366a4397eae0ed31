use super::bound::LowerBound;
use super::builder::PlanBuilder;
use super::search::{self, PlanSearch};
use super::setup::ValidSetup;
use super::successors::Successors;
use super::{Plan, Position, Setup, SetupError, feasibility, solo};
use crate::grid::{self, Pos};
use crate::solver::Solver;

/// Under a second: less than a plain A* takes to fill its memory on the benchmark's levels.
const DEFAULT_EFFORT: u64 = 160_000_000;

/// The states a ring of the first narrow search. Each later one has four times as many.
const FIRST_WIDTH: u32 = 8;

/// Proving gets this many times the work that improving the plan has had.
const PROOF_SHARE: u64 = 8;

/// The work that proving gets before any improving, which is enough for easy levels.
const HEAD_START: u64 = 100_000;

/// Finds plans on the board of a [`Solver`].
///
/// The [module](super) has an example.
#[derive(Clone, Debug)]
#[must_use = "a planner does nothing until `plan` is called"]
pub struct Planner {
    solver: Solver,
    effort: u64,
}

impl Planner {
    /// A planner that shares all that `solver` has built.
    pub fn new(solver: &Solver) -> Self {
        Self { solver: solver.clone(), effort: DEFAULT_EFFORT }
    }

    /// The most work to spend on shortening a plan and proving it optimal. The default is 160,000,000,
    /// which takes up to a second and 256 MiB, and both grow in proportion. The first plan, whose time
    /// and memory follow the size of the board, is not counted.
    ///
    /// Work is counted, not timed, so results are the same on every platform. More effort never gives a
    /// longer plan or a weaker bound. Even 0 gives a plan whenever there is one.
    pub const fn effort(mut self, effort: u64) -> Self {
        self.effort = effort;
        self
    }

    /// The shortest plan that the effort finds, or `None` if there is no plan at all.
    ///
    /// It is never longer than the best that one of the empty cells achieves alone. With one empty cell
    /// it is always optimal, and is the [canonical solution](crate::Solution) to the first of the nearest
    /// targets.
    ///
    /// # Errors
    ///
    /// If the setup is invalid.
    pub fn plan(&self, setup: &Setup) -> Result<Option<Plan>, SetupError> {
        let board = self.solver.board();
        let cells = setup.validate(board.walls())?;
        if let [empty] = *setup.empties() {
            return Ok(self.plan_with_one(empty, setup)?);
        }
        let first = if cells.is_target(cells.start) {
            Some(PlanBuilder::new(board, &cells))
        } else {
            solo::plan(board, &cells).or_else(|| feasibility::plan(board, &cells))
        };
        Ok(first.map(|mut best| {
            let distances = setup.targets().iter().map(|target| target.manhattan(setup.start()) as u64);
            let bound = distances.fold(best.moves, u64::min).max(self.improve(&mut best, &cells).into());
            Plan::drafted(best, Position::opening(setup), bound)
        }))
    }

    fn plan_with_one(&self, empty: Pos, setup: &Setup) -> Result<Option<Plan>, grid::SetupError> {
        let (start, targets) = (setup.start(), setup.targets());
        let to = |target| grid::Setup { empty, start, target };
        let target = if let [target] = *targets {
            Some(target)
        } else if self.solver.is_prepared() {
            nearest(targets, |target| self.solver.distance(to(target)).ok()?)
        } else {
            let reach = self.solver.reach(empty, start)?;
            nearest(targets, |target| reach.distance(target))
        };
        let Some(target) = target else { return Ok(None) };
        Ok(self.solver.solve(to(target))?.as_ref().map(Plan::canonical))
    }

    /// Shortens `best`, and returns a lower bound.
    ///
    /// An exact search takes turns with narrow ones of growing width. The effort only decides where that
    /// fixed sequence stops.
    fn improve<'a>(&'a self, best: &mut PlanBuilder<'a>, setup: &ValidSetup) -> u32 {
        let (board, mut effort) = (self.solver.board(), self.effort);
        // The search counts in 32 bits. No effort could prove a longer plan.
        let limit = |best: &PlanBuilder<'_>| best.moves.min(1 << 30) as u32;
        let Some(bound) = LowerBound::new(board, setup, &mut effort).filter(|_| best.moves > 0) else {
            return 0;
        };
        let mut successors = Successors::new(board, setup, bound, effort);
        let mut run = |search: &mut PlanSearch, best: &mut PlanBuilder<'a>, allowance: u64| {
            let began = successors.work();
            if let Some(actions) = search.run(
                &mut successors,
                setup.start,
                limit(best),
                began.saturating_add(allowance).min(effort),
            ) {
                *best = search::carry_out(board, setup, &actions).expect("the search makes only legal moves");
            }
            (successors.work() < effort).then(|| successors.work() - began)
        };
        let (mut proof, mut width, mut allowance) = (PlanSearch::exact(), FIRST_WIDTH, HEAD_START);
        while run(&mut proof, best, allowance).is_some() && proof.bound < limit(best) {
            let Some(work) = run(&mut PlanSearch::narrow(width), best, u64::MAX) else { break };
            (width, allowance) = (width.saturating_mul(4), PROOF_SHARE * work);
        }
        proof.bound.min(limit(best))
    }
}

fn nearest(targets: &[Pos], distance: impl Fn(Pos) -> Option<u64>) -> Option<Pos> {
    targets.iter().filter_map(|&target| Some((distance(target)?, target))).min().map(|(_, target)| target)
}
