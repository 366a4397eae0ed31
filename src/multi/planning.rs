//! Two jobs take turns: ever wider beams shorten the plan, and an exact search raises the bound.
//!
//! Both go in small steps, and the sequence of steps is fixed. The effort and the slices only say where
//! it stops, so more effort is never worse and slicing changes nothing.

use std::fmt;
use std::sync::Arc;

use super::builder::PlanBuilder;
use super::rings::Rings;
use super::search::{Improver, Prover};
use super::tuning::{HEAD_START, PROOF_SHARE, WIDE_GAP};
use super::{Plan, Position};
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
    improver: Improver,
    prover: Prover,
    effort: u64,
    /// The work of all slices so far.
    granted: u64,
}

impl Planning {
    pub(super) const fn finished(best: Plan) -> Self {
        Self { best, searches: None }
    }

    /// Makes the first plan from an `opening` that is known to have one.
    pub(super) fn new(board: &Board, opening: Position, effort: u64) -> Self {
        if opening.is_won() {
            return Self::finished(Plan::built(opening.clone(), PlanBuilder::new(board, &opening), 0));
        }
        let rings = Arc::new(Rings::new(board.walls(), &opening));
        let (improver, first) = Improver::new(board, &opening, rings.clone());
        let prover = Prover::new(board, &opening, rings);
        let best = Plan::built(opening, first, prover.bound());
        Self { best, searches: Some(Box::new(Searches { improver, prover, effort, granted: 0 })) }
    }

    /// Does about this much more `work`, in the units of [`Planner::effort`](super::Planner::effort): a
    /// million take some milliseconds. Returns `false` once the plan is proven optimal, or the planner's
    /// effort is spent.
    ///
    /// Any slicing of the same work gives the same plan and bound. A slice overruns by one step of a
    /// search, which is at worst a few passes over the board, and the next slice is that much shorter.
    pub fn advance(&mut self, work: u64) -> bool {
        let Some(searches) = &mut self.searches else { return false };
        searches.granted = searches.granted.saturating_add(work).min(searches.effort);
        while searches.spent() < searches.granted && !self.best.is_optimal() {
            if let Some(shorter) = searches.step(self.best.move_count()) {
                self.best = Plan::built(self.best.opening().clone(), shorter, self.best.lower_bound());
            }
            self.best.raise_bound(searches.prover.bound());
        }
        if searches.granted == searches.effort || self.best.is_optimal() {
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
    const fn spent(&self) -> u64 {
        self.improver.work() + self.prover.work()
    }

    /// One step of the job whose turn it is. That may finish a plan of under `limit` moves.
    fn step(&mut self, limit: u64) -> Option<PlanBuilder> {
        let is_far_from_proof = self.prover.is_searching() && limit > self.prover.bound() + WIDE_GAP;
        let improving = self.improver.work();
        let share = if is_far_from_proof { improving / PROOF_SHARE } else { improving * PROOF_SHARE };
        if self.prover.work() <= HEAD_START + share && self.prover.can_go_on() {
            self.prover.step(limit)
        } else {
            self.improver.step(limit)
        }
    }
}

impl fmt::Debug for Planning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Planning").field("best", &self.best).finish_non_exhaustive()
    }
}
