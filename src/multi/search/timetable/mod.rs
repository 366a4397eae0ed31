//! Plans from timetables.
//!
//! A *timetable* is the slides of the chosen tiles, in order. Given one, the best moves of all other tiles are a
//! minimum-cost flow, so a plan is as good as its timetable. A *round* has three phases:
//!
//! 1. It takes a timetable from its [`Source`].
//! 2. An [`Assignment`] gives each slide an empty cell.
//! 3. The [`Annealer`] changes the timetable, a little at a time, by its true cost.
//!
//! Whenever that cost beats the best plan, a [`Follower`] makes the moves on the true board.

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
use self::labels::{LabelSearch, Progress};
use self::shared_routes::SharedRoutes;
use self::spans::Slide;
use super::builder::PlanBuilder;
use super::problem::{Outcome, Problem};
use super::segment::Segment;
use super::tuning::{CELL_WORK, PATIENCE, SLIDE_WORK, WORK_BETWEEN_PASSES, most_assignment_work};
use crate::grid::CellSet;

/// The shortest plan so far, as its moves and its timetable.
#[derive(Clone)]
pub(super) struct Best {
    pub moves: u64,
    slides: Vec<Slide>,
}

impl Best {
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
    pub source: Source,
    /// The work of its annealing.
    pub length: u64,
}

/// Where a round takes its timetable from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    OneByOne,
    Convoy,
    /// A label search with about this much work.
    Labels {
        allowance: u64,
    },
    Best,
}

#[derive(Clone)]
enum Phase {
    Idle,
    Preparing,
    Labelling(Box<LabelSearch>),
    /// With its work so far.
    Assigning(u64),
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
    /// The one in hand.
    round: Round,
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
            round: Round { source: Source::Best, length: 0 },
            phase: Phase::Idle,
            followed_cost: u64::MAX,
            next_following: 0,
            problem,
        }
    }

    pub const fn is_under_way(&self) -> bool {
        !matches!(self.phase, Phase::Idle)
    }

    /// Goes on with the round in hand, or else begins the `next` one.
    pub fn tick(&mut self, next: Round, best: &Best, work: &mut u64) -> Outcome {
        let mut outcome = Outcome::Unfinished;
        self.phase = match std::mem::replace(&mut self.phase, Phase::Idle) {
            Phase::Idle => {
                self.assignment.clear();
                (self.round, self.followed_cost, self.next_following) = (next, u64::MAX, 0);
                Phase::Preparing
            }
            Phase::Preparing => self.prepare(best, work),
            Phase::Labelling(search) => self.label(search, work),
            Phase::Assigning(spent) => self.assign(spent, work),
            Phase::Annealing => self.anneal(best, work),
            Phase::Following(mut follower) => {
                if follower.tick(work) {
                    Phase::Following(follower)
                } else {
                    outcome = Outcome::of(follower.plan, best.moves);
                    Phase::Annealing
                }
            }
        };
        if self.is_under_way() { outcome } else { Outcome::Finished }
    }

    fn prepare(&mut self, best: &Best, work: &mut u64) -> Phase {
        let (problem, timetable) = (&*self.problem, &mut self.assignment.timetable);
        match self.round.source {
            Source::Labels { allowance } => {
                let guesses = self.guesses.get_or_insert_with(|| Guesses::new(problem, work));
                if guesses.tick(problem, &self.prices, work) {
                    return Phase::Preparing;
                }
                return Phase::Labelling(LabelSearch::new(problem, timetable, allowance).into());
            }
            Source::OneByOne | Source::Convoy => {
                let routes = self.routes.get_or_insert_with(|| SharedRoutes::new(problem));
                if routes.tick(problem, &self.prices, work) {
                    return Phase::Preparing;
                }
                let slides = if self.round.source == Source::Convoy {
                    routes.in_convoy()
                } else {
                    Some(routes.one_by_one())
                };
                let Some(slides) = slides else { return Phase::Idle };
                timetable.load(problem, &slides);
            }
            Source::Best => timetable.load(problem, &best.slides),
        }
        *work += SLIDE_WORK * timetable.slide_count() as u64;
        self.assignment.begin();
        Phase::Assigning(0)
    }

    fn label(&mut self, mut search: Box<LabelSearch>, work: &mut u64) -> Phase {
        let (Assignment { timetable, flood, .. }, guesses) = (&mut self.assignment, self.guesses.as_ref());
        match search.tick(&self.problem, guesses.expect("the round was prepared"), timetable, flood, work) {
            Progress::Unfinished => Phase::Labelling(search),
            Progress::Failed => Phase::Idle,
            Progress::Done => {
                self.assignment.begin();
                Phase::Assigning(0)
            }
        }
    }

    /// Serves one slide. The round is given up if that fails, or if the work is out of all proportion, as it is where
    /// each walk goes round a huge ring.
    fn assign(&mut self, spent: u64, work: &mut u64) -> Phase {
        let Self { problem, assignment, round, .. } = self;
        if assignment.waiting_count() == 0 {
            self.annealer.begin(round.length);
            return Phase::Annealing;
        }
        let slides = assignment.timetable.slide_count() as u64;
        let allowance =
            most_assignment_work(problem.area(), slides - assignment.waiting_count() as u64) + round.length;
        let (patience, work_before) = (PATIENCE + round.length / slides, *work);
        if spent > allowance || !assignment.serve_next(problem.board.walls(), None, patience, work) {
            return Phase::Idle;
        }
        assignment.fetches.commit();
        Phase::Assigning(spent + *work - work_before)
    }

    fn anneal(&mut self, best: &Best, work: &mut u64) -> Phase {
        let (cost, annealer) = (self.assignment.moves(), &mut self.annealer);
        let may_follow = annealer.is_done() || annealer.spent() >= self.next_following;
        if may_follow && cost < best.moves.min(self.followed_cost) {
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
