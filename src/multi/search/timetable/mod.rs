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

/// Where a round takes its timetable from.
#[derive(Clone, Copy)]
pub(super) enum Draft {
    /// The tiles of an order go one by one, on [`SharedRoutes`].
    OneByOne,
    /// They go on the same routes, close behind each other.
    Convoy,
    /// A label search with about this much work.
    Labels {
        allowance: u64,
    },
    BestPlan,
}

/// What the rounds for one problem share.
#[derive(Clone)]
pub(super) struct Workspace {
    problem: Arc<Problem>,
    prices: Prices,
    /// These two are made when a round first needs them.
    routes: Option<SharedRoutes>,
    guesses: Option<Guesses>,
    assignment: Assignment,
    annealer: Annealer,
}

impl Workspace {
    pub fn new(problem: Arc<Problem>, work: &mut u64) -> Self {
        *work += CELL_WORK * problem.area();
        let (prices, assignment) = (Prices::new(&problem, work), Assignment::new(&problem));
        Self { problem, prices, routes: None, guesses: None, assignment, annealer: Annealer::new() }
    }
}

#[derive(Clone)]
enum Phase {
    Clearing,
    Drafting,
    Labelling(Box<LabelSearch>),
    Assigning,
    Annealing,
    Following(Box<Follower>),
    Ended,
}

#[derive(Clone)]
pub(super) struct Round {
    draft: Draft,
    /// The work of its annealing.
    length: u64,
    budget: Budget,
    phase: Phase,
    /// Its work on the draft, or since the draft.
    spent: u64,
    /// The cost of its last timetable that was followed, and the annealing before another may be.
    followed_cost: u64,
    next_following: u64,
}

impl Round {
    pub const fn new(draft: Draft, length: u64, budget: Budget) -> Self {
        Self {
            draft,
            length,
            budget,
            phase: Phase::Clearing,
            spent: 0,
            followed_cost: u64::MAX,
            next_following: 0,
        }
    }

    /// Runs one tick. That may finish a plan, if it seems shorter than the `best`.
    pub fn tick(&mut self, workspace: &mut Workspace, best: &Outline, work: &mut u64) -> Outcome {
        let (work_before, mut plan) = (*work, None);
        self.phase = match std::mem::replace(&mut self.phase, Phase::Ended) {
            Phase::Clearing => {
                workspace.assignment.clear();
                Phase::Drafting
            }
            Phase::Drafting => self.draft(workspace, best, work),
            Phase::Labelling(search) => self.label(workspace, search, work),
            Phase::Assigning => self.assign(workspace, work),
            Phase::Annealing => self.anneal(workspace, best.moves, work),
            Phase::Following(mut follower) => {
                if follower.tick(work) {
                    Phase::Following(follower)
                } else {
                    plan = Some(follower.plan).filter(|plan| plan.position.is_won());
                    Phase::Annealing
                }
            }
            Phase::Ended => Phase::Ended,
        };
        self.spent += *work - work_before;
        if plan.is_none() && self.has_ended(workspace) {
            Outcome::Finished(None)
        } else {
            Outcome::Unfinished(plan)
        }
    }

    fn has_ended(&self, workspace: &Workspace) -> bool {
        match self.phase {
            Phase::Ended => true,
            // Following is what makes a plan of all the work before it, so it has as much again.
            Phase::Annealing | Phase::Following(_) => self.spent > 2 * (self.budget.work + self.length),
            _ => {
                self.spent > self.budget.work || workspace.assignment.fetches.step_count() > self.budget.steps
            }
        }
    }

    /// The work that the rest of the draft, or of the assignment, should aim at. The other half is a margin.
    const fn half_of_work_left(&self) -> u64 {
        self.budget.work.saturating_sub(self.spent) / 2
    }

    fn draft(&mut self, workspace: &mut Workspace, best: &Outline, work: &mut u64) -> Phase {
        let Workspace { problem, prices, guesses, assignment, .. } = workspace;
        match self.draft {
            Draft::OneByOne | Draft::Convoy => self.route(workspace, work),
            Draft::Labels { allowance } => {
                if guesses.get_or_insert_with(|| Guesses::new(problem, work)).tick(problem, prices, work) {
                    return Phase::Drafting;
                }
                let aim = self.half_of_work_left();
                Phase::Labelling(LabelSearch::new(problem, &assignment.timetable, allowance, aim).into())
            }
            // A timetable takes far more memory than the plan that it comes from.
            Draft::BestPlan if best.slides.len() as u64 > self.budget.steps => Phase::Ended,
            Draft::BestPlan => self.load(workspace, &best.slides, work),
        }
    }

    fn route(&mut self, workspace: &mut Workspace, work: &mut u64) -> Phase {
        let routes = workspace.routes.get_or_insert_with(|| SharedRoutes::new(&workspace.problem));
        let is_hurried = self.spent > self.budget.work / 4 * 3;
        if routes.tick(&workspace.problem, &workspace.prices, is_hurried, work) {
            return Phase::Drafting;
        }
        let slides = match self.draft {
            Draft::Convoy => routes.in_convoy(),
            _ => Some(routes.one_by_one()),
        };
        slides.map_or(Phase::Ended, |slides| self.load(workspace, &slides, work))
    }

    fn load(&mut self, workspace: &mut Workspace, slides: &[Slide], work: &mut u64) -> Phase {
        workspace.assignment.timetable.load(&workspace.problem, slides);
        *work += SLIDE_WORK * slides.len() as u64;
        self.begin_assigning(&mut workspace.assignment)
    }

    /// The assignment has the whole budget again.
    fn begin_assigning(&mut self, assignment: &mut Assignment) -> Phase {
        assignment.begin();
        self.spent = 0;
        Phase::Assigning
    }

    fn label(&mut self, workspace: &mut Workspace, mut search: Box<LabelSearch>, work: &mut u64) -> Phase {
        let Workspace { problem, guesses, assignment, .. } = workspace;
        let guesses = guesses.as_ref().expect("they were made for the draft");
        match search.tick(problem, guesses, &mut assignment.timetable, &mut assignment.flood, work) {
            LabelProgress::Unfinished => Phase::Labelling(search),
            LabelProgress::Failed => Phase::Ended,
            LabelProgress::Done => self.begin_assigning(assignment),
        }
    }

    /// Serves one slide. The round is given up if that fails.
    fn assign(&self, workspace: &mut Workspace, work: &mut u64) -> Phase {
        let Workspace { problem, assignment, annealer, .. } = workspace;
        if assignment.waiting_count() == 0 {
            annealer.begin(self.length);
            return Phase::Annealing;
        }
        let mut patience = PATIENCE + self.length / assignment.timetable.slide_count as u64;
        if self.spent > self.budget.work / 4 {
            // Besides its patience, each slide takes a flood to its first vacancy.
            patience = patience.min(self.half_of_work_left() / 2 / assignment.waiting_count() as u64);
        }
        if !assignment.serve_next(problem.board.walls(), None, patience, work) {
            return Phase::Ended;
        }
        assignment.fetches.commit();
        Phase::Assigning
    }

    fn anneal(&mut self, workspace: &mut Workspace, limit: u64, work: &mut u64) -> Phase {
        let Workspace { problem, assignment, annealer, .. } = workspace;
        let cost = assignment.moves();
        let may_follow = annealer.is_done() || annealer.spent() >= self.next_following;
        if may_follow && cost < limit.min(self.followed_cost) {
            (self.followed_cost, self.next_following) = (cost, annealer.spent() + WORK_BETWEEN_PASSES * cost);
            return Phase::Following(Follower::new(problem, assignment, work).into());
        }
        if annealer.is_done() {
            return Phase::Ended;
        }
        annealer.tick(problem, assignment, work);
        Phase::Annealing
    }
}
