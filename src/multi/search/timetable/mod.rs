//! Plans from timetables.
//!
//! A *timetable* is the slides of the chosen tiles, in order. Given one, the best moves of all other tiles are a
//! minimum-cost flow, so a plan is as good as its timetable. A *round* has three phases:
//!
//! 1. It takes a timetable from its [`Draft`].
//! 2. An [`Assignment`] gives each slide an empty cell.
//! 3. The [`Annealer`] changes the timetable, a little at a time, by its true cost.
//!
//! A round gives way if either of the first two passes its [`Budget`], as they do where each walk goes round a huge ring.
//! Whenever the cost beats the best plan, a [`Follower`] makes the moves on the true board.

mod annealing;
mod assignment;
mod changes;
mod edits;
mod fetches;
mod flood;
mod follower;
mod guess;
mod labels;
mod shared_routes;
mod spans;
#[cfg(test)]
mod tests;
mod ways;

use std::sync::Arc;

use self::annealing::Annealer;
use self::assignment::Assignment;
use self::follower::Follower;
use self::guess::{Guesses, Prices};
use self::labels::{LabelProgress, LabelSearch};
use self::shared_routes::SharedRoutes;
use self::spans::Slide;
use super::builder::PlanBuilder;
use super::problem::{Outcome, Problem};
use super::segment::Segment;
use super::tuning::{Budget, CELL_WORK, PATIENCE, SLIDE_WORK, WORK_BETWEEN_PASSES};
use crate::grid::CellSet;

/// A plan, as its number of moves and its timetable.
#[derive(Clone)]
pub(super) struct Outline {
    pub moves: u64,
    slides: Vec<Slide>,
}

impl Outline {
    pub const NONE: Self = Self { moves: u64::MAX, slides: Vec::new() };

    pub fn of(problem: &Problem, plan: &PlanBuilder) -> Self {
        let (shape, opening, mut slides) = (problem.board.shape(), &problem.opening, Vec::new());
        let mut tiles = CellSet::new(shape, opening.tile_cells().iter().copied());
        for segment in &plan.segments {
            let Segment::Slide { from, side } = *segment else { continue };
            if tiles.contains(from) {
                let door = shape.beside(from, side);
                slides.push(Slide { from, door });
                tiles.remove(from);
                if !opening.targets.contains(door) {
                    tiles.insert(door);
                }
            }
        }
        Self { moves: plan.moves, slides }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Round {
    pub draft: Draft,
    /// The work of its annealing.
    pub length: u64,
    pub budget: Budget,
    /// Whether its annealing may go far uphill, as it can where the best plan is not at stake.
    pub is_hot: bool,
}

/// Where a round takes its timetable from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Draft {
    OneByOne,
    Convoy,
    /// A label search with about this much work.
    Labels {
        allowance: u64,
    },
    /// That of a plan.
    Given,
}

#[derive(Clone)]
enum Phase {
    Idle,
    Preparing,
    Labelling(Box<LabelSearch>),
    Assigning,
    Annealing,
    Following(Box<Follower>),
}

/// Runs one round after another.
#[derive(Clone)]
pub(super) struct Rounds {
    problem: Arc<Problem>,
    prices: Prices,
    /// These two are made when a round first needs them.
    guesses: Option<Guesses>,
    routes: Option<SharedRoutes>,
    assignment: Assignment,
    annealer: Annealer,
    /// The one in hand, and its work on the draft, or since the draft.
    round: Round,
    spent: u64,
    phase: Phase,
    /// The cost of this round's last timetable that was followed, and the annealing before another may be.
    followed_cost: u64,
    next_following: u64,
}

impl Rounds {
    pub fn new(problem: Arc<Problem>, work: &mut u64) -> Self {
        *work += CELL_WORK * problem.area();
        Self {
            prices: Prices::new(&problem, work),
            guesses: None,
            routes: None,
            assignment: Assignment::new(&problem),
            annealer: Annealer::new(),
            round: Round {
                draft: Draft::Given,
                length: 0,
                budget: Budget::new(0, 0, true, 0),
                is_hot: false,
            },
            spent: 0,
            phase: Phase::Idle,
            followed_cost: u64::MAX,
            next_following: 0,
            problem,
        }
    }

    /// Goes on with the round in hand, or else begins the `next` one, which may take the timetable of the `given` plan.
    /// That may finish a plan of under `limit` moves.
    pub fn tick(&mut self, next: Round, given: &Outline, limit: u64, work: &mut u64) -> Outcome {
        let (work_before, mut outcome) = (*work, Outcome::Unfinished);
        self.phase = match std::mem::replace(&mut self.phase, Phase::Idle) {
            Phase::Idle => {
                self.assignment.clear();
                (self.round, self.spent) = (next, 0);
                (self.followed_cost, self.next_following) = (u64::MAX, 0);
                Phase::Preparing
            }
            Phase::Preparing => self.prepare(given, work),
            Phase::Labelling(search) => self.label(search, work),
            Phase::Assigning => self.assign(work),
            Phase::Annealing => self.anneal(limit, work),
            Phase::Following(mut follower) => {
                if follower.tick(work) {
                    Phase::Following(follower)
                } else {
                    outcome = Outcome::of(follower.plan, limit);
                    Phase::Annealing
                }
            }
        };
        self.spent += *work - work_before;
        if self.is_over_budget() && matches!(outcome, Outcome::Unfinished) {
            self.phase = Phase::Idle;
        }
        if matches!(self.phase, Phase::Idle) { Outcome::Finished } else { outcome }
    }

    fn is_over_budget(&self) -> bool {
        let Round { length, budget, .. } = self.round;
        match self.phase {
            // Following is what makes a plan of all the work before it, so it has as much again.
            Phase::Annealing | Phase::Following(_) => self.spent > 2 * (budget.work + length),
            _ => self.spent > budget.work || self.assignment.fetches.step_count() > budget.steps,
        }
    }

    /// The work that the rest of the draft, or of the assignment, should aim at. The other half is a margin.
    const fn half_of_work_left(&self) -> u64 {
        self.round.budget.work.saturating_sub(self.spent) / 2
    }

    fn prepare(&mut self, given: &Outline, work: &mut u64) -> Phase {
        let (aim, is_hurried) = (self.half_of_work_left(), self.spent > self.round.budget.work / 4 * 3);
        let (problem, timetable) = (&*self.problem, &mut self.assignment.timetable);
        match self.round.draft {
            Draft::Labels { allowance } => {
                let guesses = self.guesses.get_or_insert_with(|| Guesses::new(problem, work));
                if guesses.tick(problem, &self.prices, work) {
                    return Phase::Preparing;
                }
                return Phase::Labelling(LabelSearch::new(problem, timetable, allowance, aim).into());
            }
            Draft::OneByOne | Draft::Convoy => {
                let routes = self.routes.get_or_insert_with(|| SharedRoutes::new(problem));
                if routes.tick(problem, &self.prices, is_hurried, work) {
                    return Phase::Preparing;
                }
                let slides = if self.round.draft == Draft::Convoy {
                    routes.in_convoy()
                } else {
                    Some(routes.one_by_one())
                };
                let Some(slides) = slides else { return Phase::Idle };
                timetable.load(problem, &slides);
            }
            Draft::Given => timetable.load(problem, &given.slides),
        }
        *work += SLIDE_WORK * timetable.slide_count() as u64;
        self.begin_assigning()
    }

    /// The assignment has the whole budget again.
    fn begin_assigning(&mut self) -> Phase {
        self.assignment.begin();
        self.spent = 0;
        Phase::Assigning
    }

    fn label(&mut self, mut search: Box<LabelSearch>, work: &mut u64) -> Phase {
        let (Assignment { timetable, flood, .. }, guesses) = (&mut self.assignment, self.guesses.as_ref());
        match search.tick(&self.problem, guesses.expect("the round was prepared"), timetable, flood, work) {
            LabelProgress::Unfinished => Phase::Labelling(search),
            LabelProgress::Failed => Phase::Idle,
            LabelProgress::Done => self.begin_assigning(),
        }
    }

    /// Serves one slide. The round is given up if that fails.
    fn assign(&mut self, work: &mut u64) -> Phase {
        let (aim, is_pressed) = (self.half_of_work_left(), self.spent > self.round.budget.work / 4);
        let Self { problem, assignment, round, .. } = self;
        if assignment.waiting_count() == 0 {
            self.annealer.begin(round.length, round.is_hot);
            return Phase::Annealing;
        }
        let mut patience = PATIENCE + round.length / assignment.timetable.slide_count() as u64;
        if is_pressed {
            // Besides its patience, each slide takes a flood to its first vacancy.
            patience = patience.min(aim / 2 / assignment.waiting_count() as u64);
        }
        if !assignment.serve_next(problem.board.walls(), None, patience, work) {
            return Phase::Idle;
        }
        assignment.fetches.commit();
        Phase::Assigning
    }

    fn anneal(&mut self, limit: u64, work: &mut u64) -> Phase {
        let (cost, annealer) = (self.assignment.moves(), &mut self.annealer);
        let may_follow = annealer.is_done() || annealer.spent() >= self.next_following;
        if may_follow && cost < limit.min(self.followed_cost) {
            (self.followed_cost, self.next_following) = (cost, annealer.spent() + WORK_BETWEEN_PASSES * cost);
            return Phase::Following(Follower::new(&self.problem, &self.assignment, work).into());
        }
        if annealer.is_done() {
            return Phase::Idle;
        }
        annealer.tick(&self.problem, &mut self.assignment, work);
        Phase::Annealing
    }
}
