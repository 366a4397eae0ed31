//! The plans of a game, kept true as the player moves.
//!
//! A move along the plan shortens it. Any other puts its own reverse in front, which is a plan at once, and
//! leaves the new position to be planned. So no move raises the count by more than one.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Plan, Planner, Planning, Position, Setup};
use crate::grid::Move;
use crate::play::History;

/// A game's questions take `&self`, yet may have to plan.
pub(super) struct Advice {
    planner: Planner,
    opening: Setup,
    plans: Mutex<Plans>,
}

#[derive(Clone, Default)]
struct Plans {
    /// For the opening.
    par: Option<Planning>,
    /// For the position now, once there is any.
    current: Option<Current>,
}

#[derive(Clone)]
struct Current {
    plan: Plan,
    stage: Stage,
    /// For each move since the plan began: what was known before it, to return to if it is undone.
    earlier: Vec<Knowledge>,
}

#[derive(Clone)]
enum Stage {
    Unplanned,
    Planning(Box<Planning>),
    /// The effort was spent on this position, or on one from which the player has followed the plan.
    Settled,
}

#[derive(Clone, Copy)]
struct Knowledge {
    lower_bound: u64,
    /// The length of its plan, if that was settled.
    settled_at: Option<u64>,
}

impl Advice {
    pub fn new(planner: Planner, opening: &Setup) -> Self {
        Self { planner, opening: opening.clone(), plans: Mutex::default() }
    }

    pub const fn planner(&self) -> &Planner {
        &self.planner
    }

    pub fn plan_so_far(&self) -> Option<Plan> {
        self.plans().current.as_ref().map(|current| current.plan.clone())
    }

    pub fn par_plan_so_far(&self) -> Option<Plan> {
        self.plans().par.as_ref().map(Planning::best)
    }

    pub fn par(&self) -> u64 {
        let mut plans = self.plans();
        let par = plans.par.get_or_insert_with(|| self.start(&self.opening));
        par.advance(u64::MAX);
        par.plan().move_count()
    }

    /// Finishes planning for the position now, and looks at the plan.
    pub fn with_final_plan<T>(&self, history: &History<Position>, look: impl FnOnce(&mut Plan) -> T) -> T {
        look(&mut self.advance(&mut self.plans(), history, u64::MAX).plan)
    }

    pub fn think(&self, history: &History<Position>, work: u64) -> bool {
        let mut plans = self.plans();
        if plans.current.as_ref().is_some_and(Current::is_settled) {
            return plans.par.get_or_insert_with(|| self.start(&self.opening)).advance(work);
        }
        !self.advance(&mut plans, history, work).is_settled()
            || plans.par.as_ref().is_none_or(Planning::can_advance)
    }

    pub fn follow(&self, slides: impl Iterator<Item = Move>) {
        let Some(current) = &mut self.plans().current else { return };
        for slide in slides {
            let settled_at = current.is_settled().then(|| current.plan.move_count());
            current.earlier.push(Knowledge { lower_bound: current.plan.lower_bound(), settled_at });
            if settled_at.is_none() || current.plan.first_move() != Some(slide) {
                current.stage = Stage::Unplanned;
            }
            current.plan.follow(self.planner.solver.board(), slide);
        }
    }

    /// Follows `slides`, which undo the latest moves.
    pub fn take_back(&self, slides: impl Iterator<Item = Move>) {
        let Some(current) = &mut self.plans().current else { return };
        for slide in slides {
            current.plan.follow(self.planner.solver.board(), slide);
            current.stage = Stage::Unplanned;
            if let Some(known) = current.earlier.pop() {
                current.plan.raise_bound(known.lower_bound);
                if known.settled_at.is_some_and(|moves| current.plan.move_count() <= moves) {
                    current.stage = Stage::Settled;
                }
            }
        }
    }

    pub fn restart(&self) {
        let plans = &mut *self.plans();
        plans.current = plans.par.as_ref().map(|par| Current::new(par.best()));
    }

    /// Spends `work` on the position now. At the opening, that is the planning for par.
    fn advance<'a>(&self, plans: &'a mut Plans, history: &History<Position>, work: u64) -> &'a mut Current {
        let Plans { par, current } = plans;
        if let Some(settled) = current.take_if(|current| current.is_settled()) {
            return current.insert(settled);
        }
        let mut own =
            match current.as_mut().map(|current| std::mem::replace(&mut current.stage, Stage::Unplanned)) {
                Some(Stage::Planning(planning)) => Some(planning),
                _ => None,
            };
        let planning = match history.moves_made() {
            0 => par.get_or_insert_with(|| self.start(&self.opening)),
            _ => own.get_or_insert_with(|| self.start(&history.pieces().setup()).into()),
        };
        let is_unfinished = planning.advance(work);
        let current = current.get_or_insert_with(|| Current::new(planning.best()));
        current.learn(planning.plan());
        current.stage =
            if is_unfinished { own.map_or(Stage::Unplanned, Stage::Planning) } else { Stage::Settled };
        current
    }

    fn start(&self, setup: &Setup) -> Planning {
        self.planner.start(setup).expect("a game stays valid").expect("a game stays solvable")
    }

    fn plans(&self) -> MutexGuard<'_, Plans> {
        self.plans.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Current {
    const fn new(plan: Plan) -> Self {
        Self { plan, stage: Stage::Unplanned, earlier: Vec::new() }
    }

    const fn is_settled(&self) -> bool {
        matches!(self.stage, Stage::Settled) || self.plan.is_optimal()
    }

    /// Keeps the shorter plan and the higher bound.
    fn learn(&mut self, other: &Plan) {
        let bound = self.plan.lower_bound().max(other.lower_bound());
        if other.move_count() < self.plan.move_count() {
            self.plan = other.clone();
        }
        self.plan.raise_bound(bound);
    }
}

impl Clone for Advice {
    fn clone(&self) -> Self {
        Self {
            planner: self.planner.clone(),
            opening: self.opening.clone(),
            plans: Mutex::new(self.plans().clone()),
        }
    }
}

impl fmt::Debug for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Advice").field("planner", &self.planner).finish_non_exhaustive()
    }
}
