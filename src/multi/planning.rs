use std::fmt;

use super::search::{PlanBuilder, Problem, Schedule};
use super::setup::MAX_SLIDES;
use super::{Plan, Position, SetupError};
use crate::board::Board;

/// A plan that is being improved, a slice of work at a time. It comes from [`Planner::start`](super::Planner::start).
///
/// It starts no thread and does nothing between calls, so dropping it cancels it.
///
/// ```
/// use huarong::{Solver, multi};
///
/// let puzzle: multi::Puzzle = "S..._\n.#._.\n_...T".parse()?;
/// let planner = multi::Planner::new(&Solver::new(puzzle.board()));
/// let mut planning = planner.start(puzzle.setup())?.expect("solvable");
/// while planning.advance(1_000_000) {
///     // Draw a frame, or look at the clock.
/// }
/// assert!(planning.best().is_optimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Planning {
    best: Plan,
    /// `None` once there is no more to do.
    searches: Option<Box<Searches>>,
}

#[derive(Clone)]
struct Searches {
    schedule: Schedule,
    effort: u64,
    /// The work of all slices so far.
    granted: u64,
}

impl Planning {
    pub(super) const fn finished(best: Plan) -> Self {
        Self { best, searches: None }
    }

    /// Makes the first plan from an `opening` that is known to have one. An order may be refused if it `is_limited`.
    pub(super) fn new(
        board: &Board,
        opening: Position,
        effort: u64,
        is_limited: bool,
    ) -> Result<Self, SetupError> {
        if opening.is_won() {
            let no_moves = PlanBuilder::new(board, &opening, false);
            return Ok(Self::finished(Plan::built(opening, no_moves, 0)));
        }
        let mut problem = Problem::new(board, opening.clone());
        problem.is_limited &= is_limited;
        let too_large = SetupError::TooManySlides { slides: problem.fewest_slides };
        if problem.is_limited && problem.fewest_slides > MAX_SLIDES {
            return Err(too_large);
        }
        let (mut schedule, mut first) = (Schedule::new(problem), None::<PlanBuilder>);
        while !schedule.is_first_plan_done() {
            first = schedule.tick().or(first);
        }
        let best = Plan::built(opening, first.ok_or(too_large)?, schedule.bound());
        let searches = Searches { granted: schedule.first_plan_work(), schedule, effort };
        Ok(Self { best, searches: Some(searches.into()) })
    }

    /// Sets out to improve on a `plan`. Even the first plan of the searches is then made in slices.
    pub(super) fn improving(board: &Board, mut plan: Plan, effort: u64) -> Self {
        if plan.is_optimal() {
            return Self::finished(plan);
        }
        let mut schedule = Schedule::new(Problem::new(board, plan.opening().clone()));
        schedule.adopt(&plan.rewritten(board));
        plan.raise_bound(schedule.bound());
        Self { best: plan, searches: Some(Searches { schedule, effort, granted: 0 }.into()) }
    }

    /// Does about this much more `work`, in the units of [`Planner::effort`](super::Planner::effort): a
    /// million take some milliseconds. Returns `false` once the plan is proven optimal, or the planner's
    /// effort is spent.
    ///
    /// Any slicing of the same work gives the same plan and bound. A slice overruns by one step of a
    /// search, which is at worst a few passes over the board: about 80 ms at 1000×1000. The next slice is that much
    /// shorter.
    pub fn advance(&mut self, work: u64) -> bool {
        let Some(searches) = &mut self.searches else { return false };
        searches.granted = searches.granted.saturating_add(work);
        while searches.spent() < searches.granted && searches.has_effort_left() && !self.best.is_optimal() {
            if let Some(shorter) = searches.schedule.tick() {
                self.best = Plan::built(self.best.opening().clone(), shorter, self.best.lower_bound());
            }
            self.best.raise_bound(searches.schedule.bound());
        }
        if !searches.has_effort_left() || self.best.is_optimal() {
            self.searches = None;
        }
        self.searches.is_some()
    }

    /// The shortest plan so far, with the best bound so far.
    #[must_use]
    pub fn best(&self) -> Plan {
        self.best.clone()
    }

    pub(super) const fn plan(&self) -> &Plan {
        &self.best
    }

    pub(super) const fn can_advance(&self) -> bool {
        self.searches.is_some()
    }
}

impl Searches {
    fn spent(&self) -> u64 {
        self.schedule.first_plan_work() + self.schedule.later_work()
    }

    /// The first plan does not count.
    fn has_effort_left(&self) -> bool {
        !self.schedule.is_first_plan_done() || self.schedule.later_work() < self.effort
    }
}

impl fmt::Debug for Planning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planning").field("best", &self.best).finish_non_exhaustive()
    }
}
