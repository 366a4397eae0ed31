//! Which job has the next tick.
//!
//! The [stages](STAGES) make a *first plan*. After that, two jobs take turns: [rounds](Rounds) of growing length
//! shorten the plan, and the prover raises the bound. The sequence of ticks is fixed. The effort and the slices only
//! say where it stops, so more effort is never worse, and slicing changes nothing.

use std::sync::Arc;

use super::builder::PlanBuilder;
use super::problem::{Outcome, Problem};
use super::proof::Prover;
use super::sure;
use super::timetable::{Best, Round, Rounds, Source};
use super::tuning::{
    CLEARED_PACE, FIRST_PROOF_CELLS, FIRST_PROOF_WORK, FIRST_ROUND_WORK, ROUNDS_PER_SEARCH, SURE_WORK,
    first_annealing_work, first_label_work,
};
use crate::board::Board;
use crate::multi::position::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// On a small board: the narrowest label search, for a plan to beat...
    NarrowLabels,
    /// ...and a little of the exact search, which settles most such levels.
    Proof,
    /// For an order: routes that share their cells, on which the tiles go one by one...
    OneByOne,
    /// ...or close behind each other.
    Convoy,
    /// The label search, which knows where each empty cell comes from, and can step aside.
    Labels,
    /// The method that never fails.
    Sure,
    /// A little annealing of the best plan so far.
    Annealing,
}

const STAGES: [Stage; 7] = [
    Stage::NarrowLabels,
    Stage::Proof,
    Stage::OneByOne,
    Stage::Convoy,
    Stage::Labels,
    Stage::Sure,
    Stage::Annealing,
];

#[derive(Clone)]
pub(crate) struct Schedule {
    problem: Arc<Problem>,
    /// Those that are not finished.
    stages: &'static [Stage],
    best: Best,
    prover: Prover,
    /// Setting it up passes over the whole board, so that is left to a tick.
    rounds: Option<Box<Rounds>>,
    /// Since the first plan.
    finished_rounds: u32,
    round_work: u64,
    /// The work of the first plan, and all since, which is what the effort limits.
    pub first_work: u64,
    pub later_work: u64,
}

impl Schedule {
    /// For an `opening` that is not won, and is known to have a plan.
    pub fn new(board: &Board, opening: Position) -> Self {
        let problem = Arc::new(Problem::new(board, opening));
        Self {
            stages: &STAGES,
            best: Best::NONE,
            prover: Prover::new(problem.clone()),
            rounds: None,
            finished_rounds: 0,
            round_work: 0,
            first_work: problem.area(),
            later_work: 0,
            problem,
        }
    }

    /// No plan is shorter than this.
    pub const fn bound(&self) -> u64 {
        self.prover.bound()
    }

    pub const fn has_first_plan(&self) -> bool {
        self.stages.is_empty() || self.best.moves <= self.bound()
    }

    /// Takes `plan` as the one to beat.
    pub fn adopt(&mut self, plan: &PlanBuilder) {
        self.best = Best::of(&self.problem, plan);
    }

    /// Runs one tick. That may finish a shorter plan.
    pub fn tick(&mut self) -> Option<PlanBuilder> {
        let mut work = 1;
        let outcome = if let [stage, later_stages @ ..] = self.stages {
            let outcome = self.tick_stage(*stage, &mut work);
            // The sure method takes just one tick.
            if matches!(outcome, Outcome::Finished) || *stage == Stage::Sure {
                self.stages = later_stages;
            }
            self.first_work += work;
            outcome
        } else {
            let outcome = self.tick_later(&mut work);
            self.later_work += work;
            outcome
        };
        let Outcome::Shorter(plan) = outcome else { return None };
        self.adopt(&plan);
        Some(*plan)
    }

    fn tick_stage(&mut self, stage: Stage, work: &mut u64) -> Outcome {
        let (problem, moves) = (&*self.problem, self.best.moves);
        let is_in_round = self.rounds.as_ref().is_some_and(|rounds| rounds.is_under_way());
        let (source, length) = match stage {
            _ if !is_in_round && !self.is_worth_trying(stage) => return Outcome::Finished,
            Stage::NarrowLabels => (Source::Labels { allowance: 0 }, 0),
            Stage::Proof => return self.prover.tick(moves, work),
            Stage::OneByOne => (Source::OneByOne, 0),
            Stage::Convoy => (Source::Convoy, 0),
            Stage::Labels => (Source::Labels { allowance: first_label_work(problem.area()) }, 0),
            Stage::Sure => {
                *work += SURE_WORK * problem.area();
                return Outcome::of(sure::plan(problem), moves);
            }
            Stage::Annealing => {
                (Source::Best, first_annealing_work(problem.is_order(), moves, problem.fewest_slides))
            }
        };
        self.tick_round(Round { source, length }, work)
    }

    fn is_worth_trying(&self, stage: Stage) -> bool {
        let (is_order, moves, slides) =
            (self.problem.is_order(), self.best.moves, self.problem.fewest_slides);
        let is_small = self.problem.area() <= FIRST_PROOF_CELLS;
        match stage {
            Stage::NarrowLabels => is_small && !is_order,
            Stage::Proof => {
                is_small && self.prover.work() < FIRST_PROOF_WORK && self.prover.wants_turn(moves, 0)
            }
            // A plan within an eighth of its bound has little to gain, and its proof should not wait.
            Stage::Labels | Stage::Annealing if is_small && moves - moves / 8 <= self.bound() => false,
            Stage::OneByOne => is_order,
            Stage::Convoy => is_order && self.are_empty_cells_scarce(),
            Stage::Labels => self.are_empty_cells_scarce(),
            Stage::Sure if is_order => moves == u64::MAX,
            // After its first slide, a tile with one empty cell takes at least 3 moves a ring.
            Stage::Sure => moves > 3 * slides - 2,
            Stage::Annealing => true,
        }
    }

    /// Whether it matters where each empty cell comes from, as it does unless an order's routes can be kept clear.
    fn are_empty_cells_scarce(&self) -> bool {
        !self.problem.is_order() || self.best.moves > CLEARED_PACE * self.problem.fewest_slides
    }

    fn tick_later(&mut self, work: &mut u64) -> Outcome {
        if self.prover.wants_turn(self.best.moves, self.round_work) {
            return self.prover.tick(self.best.moves, work);
        }
        let length = FIRST_ROUND_WORK << self.finished_rounds.min(32);
        let is_search = self.finished_rounds % ROUNDS_PER_SEARCH == ROUNDS_PER_SEARCH - 1
            && length > first_label_work(self.problem.area())
            && self.are_empty_cells_scarce();
        let round = if is_search {
            Round { source: Source::Labels { allowance: length }, length: length / 4 }
        } else {
            Round { source: Source::Best, length }
        };
        let outcome = self.tick_round(round, work);
        if matches!(outcome, Outcome::Finished) {
            self.finished_rounds = self.finished_rounds.saturating_add(1);
        }
        self.round_work += *work;
        outcome
    }

    /// Goes on with the round in hand, or else begins this one.
    fn tick_round(&mut self, round: Round, work: &mut u64) -> Outcome {
        let Some(rounds) = &mut self.rounds else {
            self.rounds = Some(Rounds::new(self.problem.clone(), work).into());
            return Outcome::Unfinished;
        };
        rounds.tick(round, &self.best, work)
    }
}
