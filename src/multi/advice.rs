//! The plans of a game, kept true as the player moves.
//!
//! **The invariant:** `Plans::now` starts from the position now, and a [`Lookahead`]'s `followed` moves lead from
//! the position that it plans to the position now. So a plan is learnt only by way of those moves.
//!
//! A move along the plan shortens it, and the planning goes on. Any other move puts its own reverse in front, which
//! is a plan at once, and leaves the new position to be planned. So no move raises the count by more than one. A
//! move never plans, and never frees a search: that is left to the next thought.

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Plan, Planner, Planning, Position, Setup, SetupError};
use crate::grid::Move;
use crate::play::History;

/// The work after which a question that waits lets other threads see the plan so far.
const SLICE: u64 = 4_000_000;

/// A game's questions take `&self`, yet may have to plan. Both locks hold `None` until the game first plans.
pub(super) struct Advice {
    pub planner: Planner,
    opening: Setup,
    /// Locked for as long as planning runs, and always before `plans`.
    thinking: Mutex<Option<Thinking>>,
    /// Locked only for a moment.
    plans: Mutex<Option<Plans>>,
}

#[derive(Clone)]
pub(super) struct Plans {
    pub par: Plan,
    pub now: Plan,
}

#[derive(Clone)]
struct Thinking {
    /// For the opening.
    par: Planning,
    /// Whether moves were made before the first plans, as in a loaded game. They may have followed the plan for par,
    /// and this stays set until that is known.
    began_midway: bool,
    lookahead: Lookahead,
    /// Whether the effort was spent on this position, or on one from which the player has followed the best plan.
    is_settled: bool,
    /// For each move since the first plans: what was known before it, to return to if it is undone.
    earlier: Vec<Knowledge>,
}

/// The latest planning, and how the player has moved since it began.
#[derive(Clone, Default)]
struct Lookahead {
    /// `None` stands for the planning of the opening.
    planning: Option<Planning>,
    /// `None` once the player has left the plan, so that the planning is of no more use.
    followed: Option<Vec<Move>>,
    /// The length of its best plan, when that was last compared with the game's.
    seen: Option<u64>,
}

#[derive(Clone, Copy)]
struct Knowledge {
    lower_bound: u64,
    /// The length of the plan, if that was settled.
    settled_at: Option<u64>,
}

impl Advice {
    pub fn new(planner: Planner, opening: &Setup) -> Self {
        Self { planner, opening: opening.clone(), thinking: Mutex::default(), plans: Mutex::default() }
    }

    /// Looks at the plans so far, without waiting. `None` if the game has not planned yet.
    pub fn peek<T>(&self, look: impl FnOnce(&mut Plans) -> T) -> Option<T> {
        lock(&self.plans).as_mut().map(look)
    }

    /// Makes the first plans now, unless the opening is an order that is too large.
    pub fn plan_within_limits(&self, history: &History<Position>) -> Result<(), SetupError> {
        let par = self.planner.start(&self.opening)?.expect("a game is solvable");
        *lock(&self.thinking) = Some(self.begin_thinking(par, history));
        Ok(())
    }

    /// Runs `work` as if another thread were planning.
    #[cfg(test)]
    pub fn while_planning<T>(&self, work: impl FnOnce() -> T) -> T {
        let _planning = lock(&self.thinking);
        work()
    }

    pub fn par(&self, history: &History<Position>) -> u64 {
        let mut thinking = lock(&self.thinking);
        let thinking = thinking.get_or_insert_with(|| self.make_first_plans(history));
        while self.plan_par(thinking, history, SLICE) {}
        thinking.par.plan().move_count()
    }

    /// Finishes planning for the position now, and looks at the plan.
    pub fn with_final_plan<T>(&self, history: &History<Position>, look: impl FnOnce(&mut Plan) -> T) -> T {
        let mut thinking = lock(&self.thinking);
        let thinking = thinking.get_or_insert_with(|| self.make_first_plans(history));
        while thinking.began_midway && self.plan_par(thinking, history, SLICE) {}
        while !self.is_settled(thinking) {
            self.plan_position(thinking, history, SLICE);
        }
        self.with_plans(|plans| look(&mut plans.now))
    }

    pub fn think(&self, history: &History<Position>, work: u64) -> bool {
        let mut thinking = lock(&self.thinking);
        let thinking = thinking.get_or_insert_with(|| self.make_first_plans(history));
        if self.is_settled(thinking) {
            thinking.lookahead = Lookahead::default();
            return self.plan_par(thinking, history, work);
        }
        // A player who keeps moving never lets the position settle, so the opening cannot wait for that.
        let opening_share = if thinking.par.can_advance() { work / 2 } else { 0 };
        self.plan_par(thinking, history, opening_share);
        if !thinking.is_settled {
            self.plan_position(thinking, history, work - opening_share);
        }
        !self.is_settled(thinking) || thinking.par.can_advance()
    }

    pub fn follow(&self, slides: impl Iterator<Item = Move>) {
        let (Some(thinking), Some(plans)) = (&mut *lock(&self.thinking), &mut *lock(&self.plans)) else {
            return;
        };
        for slide in slides {
            let settled_at = thinking.is_settled.then_some(plans.now.move_count());
            thinking.earlier.push(Knowledge { lower_bound: plans.now.lower_bound(), settled_at });
            if plans.now.first_move() != Some(slide) {
                (thinking.lookahead.followed, thinking.is_settled) = (None, false);
            } else if let Some(followed) = &mut thinking.lookahead.followed {
                followed.push(slide);
            }
            plans.now.follow(self.planner.solver.board(), slide);
        }
    }

    /// Follows `slides`, which undo the latest moves.
    pub fn take_back(&self, slides: impl Iterator<Item = Move>) {
        let (Some(thinking), Some(plans)) = (&mut *lock(&self.thinking), &mut *lock(&self.plans)) else {
            return;
        };
        for slide in slides {
            plans.now.follow(self.planner.solver.board(), slide);
            if thinking.lookahead.followed.as_mut().and_then(Vec::pop).is_none() {
                thinking.lookahead.followed = None;
            }
            (thinking.lookahead.seen, thinking.is_settled) = (None, false);
            if let Some(earlier) = thinking.earlier.pop() {
                plans.now.raise_bound(earlier.lower_bound);
                thinking.is_settled = earlier.settled_at.is_some_and(|moves| plans.now.move_count() <= moves);
            }
        }
    }

    pub fn restart(&self) {
        let (Some(thinking), Some(plans)) = (&mut *lock(&self.thinking), &mut *lock(&self.plans)) else {
            return;
        };
        plans.now = plans.par.clone();
        (thinking.lookahead.followed, thinking.is_settled) = (None, false);
        thinking.earlier.clear();
    }

    /// The one piece of planning that cannot be sliced: a plan for the opening, and one for the position now.
    fn make_first_plans(&self, history: &History<Position>) -> Thinking {
        self.begin_thinking(self.start(&self.opening), history)
    }

    fn begin_thinking(&self, par: Planning, history: &History<Position>) -> Thinking {
        let began_midway = history.moves_made() > 0;
        let planning = began_midway.then(|| self.start(&history.pieces().setup()));
        *lock(&self.plans) = Some(Plans { par: par.best(), now: planning.as_ref().unwrap_or(&par).best() });
        let lookahead = Lookahead::new(planning);
        Thinking { par, began_midway, lookahead, is_settled: false, earlier: Vec::new() }
    }

    fn start(&self, setup: &Setup) -> Planning {
        self.planner.start_within(setup, false).expect("a game stays valid").expect("a game stays solvable")
    }

    /// Spends `work` on par. Once that is final, a game that has followed its plan so far goes on along it, even if
    /// another plan is as short. Only that one can be found again after the next load.
    fn plan_par(&self, thinking: &mut Thinking, history: &History<Position>, work: u64) -> bool {
        let can_advance = self.plan_opening(&mut thinking.par, work);
        if !can_advance && std::mem::take(&mut thinking.began_midway) {
            let rest = thinking.par.plan().rest_after(self.planner.solver.board(), history.moves());
            self.with_plans(|plans| {
                if let Some(mut rest) = rest.filter(|rest| rest.move_count() <= plans.now.move_count()) {
                    rest.raise_bound(plans.now.lower_bound());
                    (plans.now, thinking.is_settled) = (rest, true);
                }
            });
        }
        can_advance
    }

    fn plan_opening(&self, par: &mut Planning, work: u64) -> bool {
        let can_advance = par.advance(work);
        self.with_plans(|plans| {
            plans.par.learn(par.plan());
            plans.now.learn(par.plan());
        });
        can_advance
    }

    /// Spends `work` on the position now, which is not settled.
    fn plan_position(&self, thinking: &mut Thinking, history: &History<Position>, work: u64) {
        let Thinking { par, lookahead, is_settled, .. } = thinking;
        if lookahead.followed.is_none() {
            let plan = self.with_plans(|plans| plans.now.clone());
            *lookahead = Lookahead::new((history.moves_made() > 0).then(|| self.planner.improve(plan)));
        }
        let followed = lookahead.followed.as_ref().expect("a new lookahead follows the player");
        let can_advance = match &mut lookahead.planning {
            Some(planning) => planning.advance(work),
            None => self.plan_opening(par, work),
        };
        let best = lookahead.planning.as_ref().unwrap_or(par).plan();
        let is_new = lookahead.seen.replace(best.move_count()) != Some(best.move_count());
        let is_on_best = self.with_plans(|plans| {
            if is_new {
                plans.now.learn_after(self.planner.solver.board(), best, followed);
            }
            plans.now.raise_bound(best.lower_bound().saturating_sub(followed.len() as u64));
            followed.len() as u64 + plans.now.move_count() <= best.move_count()
        });
        // If the final plan parts from the moves that were made, the position is left to be planned anew.
        if !can_advance {
            (*lookahead, *is_settled) = (Lookahead::default(), is_on_best);
        }
    }

    fn is_settled(&self, thinking: &Thinking) -> bool {
        thinking.is_settled || self.with_plans(|plans| plans.now.is_optimal())
    }

    fn with_plans<T>(&self, look: impl FnOnce(&mut Plans) -> T) -> T {
        self.peek(look).expect("the first plans have been made")
    }
}

impl Lookahead {
    /// For the position now.
    const fn new(planning: Option<Planning>) -> Self {
        Self { planning, followed: Some(Vec::new()), seen: None }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Clone for Advice {
    fn clone(&self) -> Self {
        let thinking = lock(&self.thinking);
        Self {
            planner: self.planner.clone(),
            opening: self.opening.clone(),
            thinking: Mutex::new(thinking.clone()),
            plans: Mutex::new(lock(&self.plans).clone()),
        }
    }
}

impl fmt::Debug for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Advice").field("planner", &self.planner).finish_non_exhaustive()
    }
}
