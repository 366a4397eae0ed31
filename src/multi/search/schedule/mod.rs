//! Which job has the next tick.
//!
//! Some [stages](first_plan) make a *first plan*, and [later rounds](later) improve on it. The sequence of ticks is
//! fixed. The effort and the slices only say where it stops, so more effort is never worse, and slicing changes nothing.

mod first_plan;
mod later;

use std::sync::Arc;

use self::first_plan::{LONE_STAGES, STAGES, Stage};
use super::builder::PlanBuilder;
use super::problem::{Outcome, Problem};
use super::proof::Prover;
use super::tile_by_tile::{TileByTile, TilePlanner};
use super::timetable::{Outline, Round, Rounds};
use super::tuning::{Budget, CLEARED_PACE, FIRST_PROOF_WORK, TILE_PROOF_WORK, beam_width};
use crate::board::Board;
use crate::multi::position::Position;

#[derive(Clone)]
pub(crate) struct Schedule {
    problem: Arc<Problem>,
    /// Those that are not finished.
    stages: &'static [Stage],
    /// The work of the stage of proof.
    first_proof_work: u64,
    best: Outline,
    prover: Prover,
    /// Setting it up passes over the whole board, so that is left to a tick.
    rounds: Option<Box<Rounds>>,
    beam_search: Option<Box<TileByTile<LoneSchedule>>>,
    /// Whether the round in hand is a restart, and what the beam search has found for it to anneal.
    is_restarting: bool,
    restart: Option<Outline>,
    /// The work of the stage or the round in hand.
    work_in_hand: u64,
    /// The number and the work of the rounds that have finished since the first plan.
    finished_rounds: u32,
    finished_work: u64,
    /// The rounds that were restarts, which that number leaves out, and their part of that work.
    restarts: u64,
    restart_work: u64,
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
            first_proof_work: FIRST_PROOF_WORK,
            best: Outline::NONE,
            prover: Prover::new(problem.clone()),
            rounds: None,
            beam_search: None,
            is_restarting: false,
            restart: None,
            work_in_hand: 0,
            finished_rounds: 0,
            finished_work: 0,
            restarts: 0,
            restart_work: 0,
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
        self.best = Outline::of(&self.problem, plan);
    }

    /// Runs one tick. That may finish a shorter plan.
    pub fn tick(&mut self) -> Option<PlanBuilder> {
        let mut work = 1;
        let outcome = if self.stages.is_empty() {
            let outcome = self.tick_later(&mut work);
            self.later_work += work;
            outcome
        } else {
            let outcome = self.tick_stage(&mut work);
            self.first_work += work;
            self.work_in_hand += work;
            outcome
        };
        match outcome {
            Outcome::Shorter(plan) => {
                self.adopt(&plan);
                return Some(*plan);
            }
            Outcome::Finished if !self.stages.is_empty() => {
                self.stages = &self.stages[1..];
                self.work_in_hand = 0;
            }
            _ => {}
        }
        None
    }

    /// Whether it matters where each empty cell comes from, as it does unless an order's routes can be kept clear.
    fn are_empty_cells_scarce(&self) -> bool {
        !self.problem.is_order() || self.best.moves > CLEARED_PACE * self.problem.fewest_slides
    }

    fn beam_width(&self, work: u64) -> usize {
        beam_width(work, self.problem.area(), self.problem.opening.tile_cells().len() as u64)
    }

    /// It grows with the work of the later rounds, so that they can go where a first plan had to give way.
    fn budget(&self) -> Budget {
        Budget::new(
            self.problem.area(),
            self.problem.fewest_slides,
            self.problem.is_order(),
            self.finished_work,
        )
    }

    /// Goes on with the beam search, or else begins one. It hurries once it has had half of `most_work`, and ends with
    /// a plan to `restart` from, unless it passes all of that.
    fn tick_beam_search(&mut self, width: usize, branches: usize, most_work: u64, work: &mut u64) -> Outcome {
        let search = self
            .beam_search
            .get_or_insert_with(|| TileByTile::new(&self.problem, width, branches, self.restarts).into());
        if self.work_in_hand > most_work / 2 {
            search.hurry();
        }
        if search.tick(&self.problem, work) && self.work_in_hand < most_work {
            return Outcome::Unfinished;
        }
        let Some(plan) = self.beam_search.take().and_then(|search| search.best) else {
            return Outcome::Unfinished;
        };
        self.restart = Some(Outline::of(&self.problem, &plan));
        Outcome::of(plan, self.best.moves)
    }

    /// Goes on with the round in hand, or else begins this one.
    fn tick_round(&mut self, round: Round, work: &mut u64) -> Outcome {
        let Some(rounds) = &mut self.rounds else {
            self.rounds = Some(Rounds::new(self.problem.clone(), work).into());
            return Outcome::Unfinished;
        };
        rounds.tick(round, self.restart.as_ref().unwrap_or(&self.best), self.best.moves, work)
    }
}

/// A quick first plan for one tile of an order.
#[derive(Clone)]
struct LoneSchedule {
    schedule: Schedule,
    best: Option<PlanBuilder>,
}

impl TilePlanner for LoneSchedule {
    fn for_tile(board: &Board, opening: Position) -> Self {
        Self {
            schedule: Schedule {
                stages: &LONE_STAGES,
                first_proof_work: TILE_PROOF_WORK,
                ..Schedule::new(board, opening)
            },
            best: None,
        }
    }

    fn plan_tile(&mut self, work: &mut u64) -> Option<PlanBuilder> {
        let work_before = self.schedule.first_work;
        self.best = self.schedule.tick().or(self.best.take());
        *work += self.schedule.first_work - work_before;
        self.best.take_if(|_| self.schedule.has_first_plan())
    }
}
