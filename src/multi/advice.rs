//! The plans of a game, kept true as the player moves.
//!
//! A move along the plan shortens it, and whatever planning is under way goes on. Any other move puts its own
//! reverse in front, which is a plan at once, and leaves the new position to be planned. So no move raises the count
//! by more than one. A move never plans, and never frees a search: that is left to the next thought.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::plan::Plan;
use super::planner::Planner;
use super::planning::Planning;
use super::position::Position;
use super::setup::Setup;
use crate::grid::Move;
use crate::play::History;

/// The work after which a question that waits lets other threads see the plan so far.
const SLICE: u64 = 4_000_000;

/// A game's questions take `&self`, yet may have to plan.
pub(super) struct Advice {
    planner: Planner,
    opening: Setup,
    /// Locked for as long as planning runs, and always before `plans`.
    plannings: Mutex<Option<Plannings>>,
    /// Locked only for a moment. Both are `None` until the game first plans.
    plans: Mutex<Option<Plans>>,
}

#[derive(Clone)]
struct Plannings {
    /// For the opening.
    par: Planning,
    /// For the position now, or for one from which the player has only followed the plan.
    latest: Latest,
    /// The length of its best plan, when that was last looked at.
    seen: u64,
}

#[derive(Clone)]
enum Latest {
    /// That position is the opening.
    Par,
    Own(Box<Planning>),
}

#[derive(Clone)]
struct Plans {
    par: Plan,
    /// From the position now.
    plan: Plan,
    status: Status,
    /// For each move since the plan began: what was known before it, to return to if it is undone.
    earlier: Vec<Knowledge>,
}

#[derive(Clone)]
enum Status {
    /// The latest planning is for a position that the player has left by some other way than the plan.
    Unplanned,
    /// The player has made these moves since the position of the latest planning.
    Planning { followed: Vec<Move> },
    /// The effort was spent on this position, or on one from which the player has followed the best plan.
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
        Self { planner, opening: opening.clone(), plannings: Mutex::default(), plans: Mutex::default() }
    }

    pub const fn planner(&self) -> &Planner {
        &self.planner
    }

    pub fn plan_so_far(&self) -> Option<Plan> {
        lock(&self.plans).as_ref().map(|plans| plans.plan.clone())
    }

    pub fn par_plan_so_far(&self) -> Option<Plan> {
        lock(&self.plans).as_ref().map(|plans| plans.par.clone())
    }

    pub fn par(&self, history: &History<Position>) -> u64 {
        let mut plannings = lock(&self.plannings);
        let plannings = plannings.get_or_insert_with(|| self.make_first_plans(history));
        while self.plan_par(plannings, SLICE) {}
        plannings.par.plan().move_count()
    }

    /// Finishes planning for the position now, and looks at the plan.
    pub fn with_final_plan<T>(&self, history: &History<Position>, look: impl FnOnce(&mut Plan) -> T) -> T {
        let mut plannings = lock(&self.plannings);
        let plannings = plannings.get_or_insert_with(|| self.make_first_plans(history));
        while !self.with_plans(|plans| plans.is_settled()) {
            self.plan_position(plannings, history, SLICE);
        }
        self.with_plans(|plans| look(&mut plans.plan))
    }

    pub fn think(&self, history: &History<Position>, work: u64) -> bool {
        let mut plannings = lock(&self.plannings);
        let plannings = plannings.get_or_insert_with(|| self.make_first_plans(history));
        if self.with_plans(|plans| plans.is_settled()) {
            plannings.latest = Latest::Par;
            return self.plan_par(plannings, work);
        }
        self.plan_position(plannings, history, work);
        !self.with_plans(|plans| plans.is_settled()) || plannings.par.can_advance()
    }

    pub fn follow(&self, slides: impl Iterator<Item = Move>) {
        let Some(plans) = &mut *lock(&self.plans) else { return };
        for slide in slides {
            let settled_at = plans.is_settled().then(|| plans.plan.move_count());
            plans.earlier.push(Knowledge { lower_bound: plans.plan.lower_bound(), settled_at });
            if plans.plan.first_move() != Some(slide) {
                plans.status = Status::Unplanned;
            } else if settled_at.is_some() {
                plans.status = Status::Settled;
            } else if let Status::Planning { followed } = &mut plans.status {
                followed.push(slide);
            }
            plans.plan.follow(self.planner.solver.board(), slide);
        }
    }

    /// Follows `slides`, which undo the latest moves.
    pub fn take_back(&self, slides: impl Iterator<Item = Move>) {
        let Some(plans) = &mut *lock(&self.plans) else { return };
        for slide in slides {
            plans.plan.follow(self.planner.solver.board(), slide);
            match &mut plans.status {
                Status::Planning { followed } if !followed.is_empty() => drop(followed.pop()),
                status => *status = Status::Unplanned,
            }
            if let Some(earlier) = plans.earlier.pop() {
                plans.plan.raise_bound(earlier.lower_bound);
                if earlier.settled_at.is_some_and(|moves| plans.plan.move_count() <= moves) {
                    plans.status = Status::Settled;
                }
            }
        }
    }

    pub fn restart(&self) {
        if let Some(plans) = &mut *lock(&self.plans) {
            (plans.plan, plans.status, plans.earlier) = (plans.par.clone(), Status::Unplanned, Vec::new());
        }
    }

    /// The one piece of planning that cannot be sliced: a plan for the opening, and one for the position now.
    fn make_first_plans(&self, history: &History<Position>) -> Plannings {
        let start =
            |setup| self.planner.start(setup).expect("a game stays valid").expect("a game stays solvable");
        let par = start(&self.opening);
        let latest = if history.moves_made() == 0 {
            Latest::Par
        } else {
            Latest::Own(start(&history.pieces().setup()).into())
        };
        let mut plannings = Plannings { par, latest, seen: u64::MAX };
        let (plan, status) = (plannings.latest().best(), Status::Planning { followed: Vec::new() });
        *lock(&self.plans) = Some(Plans { par: plannings.par.best(), plan, status, earlier: Vec::new() });
        plannings
    }

    fn plan_par(&self, plannings: &mut Plannings, work: u64) -> bool {
        let can_advance = plannings.par.advance(work);
        self.with_plans(|plans| {
            plans.par.learn(plannings.par.plan());
            if plans.plan.opening() == plans.par.opening() {
                plans.plan.learn(&plans.par);
            }
        });
        can_advance
    }

    /// Spends `work` on the position now, which is not settled.
    fn plan_position(&self, plannings: &mut Plannings, history: &History<Position>, work: u64) {
        if self.with_plans(|plans| matches!(plans.status, Status::Unplanned)) {
            plannings.latest = if history.moves_made() == 0 {
                Latest::Par
            } else {
                let plan = self.with_plans(|plans| plans.plan.clone());
                Latest::Own(self.planner.improve(plan).into())
            };
            plannings.seen = u64::MAX;
            self.with_plans(|plans| plans.status = Status::Planning { followed: Vec::new() });
        }
        let can_advance = match &mut plannings.latest {
            Latest::Par => self.plan_par(plannings, work),
            Latest::Own(planning) => planning.advance(work),
        };
        let is_new = plannings.latest().plan().move_count() < plannings.seen;
        plannings.seen = plannings.latest().plan().move_count();
        self.with_plans(|plans| {
            plans.catch_up(&self.planner, plannings.latest().plan(), is_new, can_advance);
        });
    }

    fn with_plans<T>(&self, look: impl FnOnce(&mut Plans) -> T) -> T {
        look(lock(&self.plans).as_mut().expect("the first plans have been made"))
    }
}

impl Plannings {
    const fn latest(&mut self) -> &mut Planning {
        match &mut self.latest {
            Latest::Par => &mut self.par,
            Latest::Own(planning) => planning,
        }
    }
}

impl Plans {
    const fn is_settled(&self) -> bool {
        matches!(self.status, Status::Settled) || self.plan.is_optimal()
    }

    /// Learns from the `best` plan of the latest planning, which may be for a position some moves ago.
    fn catch_up(&mut self, planner: &Planner, best: &Plan, is_new: bool, can_advance: bool) {
        let Status::Planning { followed } = &self.status else { return };
        if is_new {
            if let Some(rest) = best.after(planner.solver.board(), followed, self.plan.move_count()) {
                self.plan.learn(&rest);
            }
        }
        let followed = followed.len() as u64;
        self.plan.raise_bound(best.lower_bound().saturating_sub(followed));
        if !can_advance {
            // If the best plan parts from the moves that were made, the player is off it after all.
            let is_on_best = followed + self.plan.move_count() <= best.move_count();
            self.status = if is_on_best { Status::Settled } else { Status::Unplanned };
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Clone for Advice {
    fn clone(&self) -> Self {
        let plannings = lock(&self.plannings);
        Self {
            planner: self.planner.clone(),
            opening: self.opening.clone(),
            plannings: Mutex::new(plannings.clone()),
            plans: Mutex::new(lock(&self.plans).clone()),
        }
    }
}

impl fmt::Debug for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Advice").field("planner", &self.planner).finish_non_exhaustive()
    }
}
