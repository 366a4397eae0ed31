//! Which job has the next tick.
//!
//! The [stages](STAGES) make a *first plan*. Each but the fallback has a [`Budget`], and gives way to the next when
//! that is spent. After that, two jobs take turns: [rounds](Rounds) of growing length shorten the plan, and the
//! prover raises the bound. The sequence of ticks is fixed. The effort and the slices only say where it stops, so
//! more effort is never worse, and slicing changes nothing.

use std::sync::Arc;

use super::builder::PlanBuilder;
use super::fallback;
use super::problem::{Outcome, Problem};
use super::proof::Prover;
use super::tile_by_tile::{TileByTile, TilePlanner};
use super::timetable::{Draft, Outline, Round, Rounds};
use super::tuning::{
    Budget, CLEARED_PACE, CRAMPED_PACE, FALLBACK_WORK, FIRST_BEAM_WIDTH, FIRST_BEAM_WORK,
    FIRST_CLEARING_WORK, FIRST_PROOF_CELLS, FIRST_PROOF_WORK, FIRST_ROUND_WORK, RESTART_PERCENT,
    TILE_PROOF_WORK, beam_width, first_annealing_work, first_label_work, restart_length,
};
use crate::board::Board;
use crate::multi::position::Position;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// For one chosen tile on a small board: the narrowest label search, for a plan to beat.
    NarrowLabels,
    /// A first bound. On a small board that takes in a little of the exact search, which settles most such levels.
    Proof,
    /// For an order: routes that share their cells, on which the tiles go one by one...
    OneByOne,
    /// ...or close behind each other.
    Convoy,
    /// The label search, which knows where each empty cell comes from, and can step aside.
    Labels,
    /// One tile at a time: for a cramped order by a beam search, and otherwise by the method that never fails.
    Fallback,
    /// A little annealing of the best plan so far.
    Annealing,
}

const STAGES: [Stage; 7] = [
    Stage::NarrowLabels,
    Stage::Proof,
    Stage::OneByOne,
    Stage::Convoy,
    Stage::Labels,
    Stage::Fallback,
    Stage::Annealing,
];

/// The beam search plans many tiles, each on a small board.
const LONE_STAGES: [Stage; 3] = [Stage::NarrowLabels, Stage::Proof, Stage::Fallback];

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
    /// What the beam search has found for the round in hand to anneal.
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

    fn tick_stage(&mut self, work: &mut u64) -> Outcome {
        let (stage, problem, moves) = (self.stages[0], &*self.problem, self.best.moves);
        if self.work_in_hand == 0 && !self.is_worth_trying(stage) {
            return Outcome::Finished;
        }
        let (draft, length) = match stage {
            Stage::NarrowLabels => (Draft::Labels { allowance: 0 }, 0),
            Stage::Proof if self.is_small() && self.work_in_hand < self.first_proof_work => {
                return self.prover.tick(moves, 0, work);
            }
            Stage::Proof if !self.is_small() && self.work_in_hand < FIRST_CLEARING_WORK * problem.area() => {
                return self.prover.tick_clearing(work);
            }
            Stage::Proof => return Outcome::Finished,
            Stage::OneByOne => (Draft::OneByOne, 0),
            Stage::Convoy => (Draft::Convoy, 0),
            Stage::Labels => (Draft::Labels { allowance: first_label_work(problem.area()) }, 0),
            Stage::Fallback => return self.tick_fallback(work),
            Stage::Annealing => {
                (Draft::Given, first_annealing_work(problem.is_order(), moves, problem.fewest_slides))
            }
        };
        self.tick_round(Round { draft, length, budget: self.budget(), is_hot: false }, work)
    }

    fn is_worth_trying(&self, stage: Stage) -> bool {
        let (is_order, moves, slides) =
            (self.problem.is_order(), self.best.moves, self.problem.fewest_slides);
        match stage {
            Stage::NarrowLabels => self.is_small() && !is_order,
            // A plan within an eighth of its bound has little to gain, and its proof should not wait.
            Stage::Labels | Stage::Annealing if self.is_small() && moves - moves / 8 <= self.bound() => false,
            Stage::OneByOne => is_order,
            Stage::Convoy => is_order && self.are_empty_cells_scarce(),
            Stage::Labels => self.are_empty_cells_scarce(),
            Stage::Fallback if is_order => moves > CRAMPED_PACE * slides,
            // After its first slide, a tile with one empty cell takes at least 3 moves a ring.
            Stage::Fallback => moves > 3 * slides - 2,
            Stage::Proof | Stage::Annealing => true,
        }
    }

    fn is_small(&self) -> bool {
        self.problem.area() <= FIRST_PROOF_CELLS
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

    fn tick_fallback(&mut self, work: &mut u64) -> Outcome {
        let is_first_tick = self.work_in_hand == 0;
        let most_work = if self.best.moves == u64::MAX { 2 * FIRST_BEAM_WORK } else { FIRST_BEAM_WORK };
        if self.beam_search.is_some()
            || is_first_tick && self.problem.is_order() && self.beam_width(most_work) > 0
        {
            let outcome = self.tick_beam_search(FIRST_BEAM_WIDTH, 2 * FIRST_BEAM_WIDTH, most_work, work);
            self.restart = None;
            return outcome;
        }
        if self.best.moves < u64::MAX && !is_first_tick {
            return Outcome::Finished;
        }
        *work += FALLBACK_WORK * self.problem.area();
        Outcome::of(fallback::plan(&self.problem, self.best.moves), self.best.moves)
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

    fn tick_later(&mut self, work: &mut u64) -> Outcome {
        let round_work = self.finished_work + self.work_in_hand;
        if self.prover.wants_turn(self.best.moves, round_work) {
            return self.prover.tick(self.best.moves, round_work, work);
        }
        let outcome =
            if self.is_restarting() { self.tick_restart(work) } else { self.tick_later_round(work) };
        self.work_in_hand += *work;
        if matches!(outcome, Outcome::Finished) {
            if self.is_restarting() {
                self.restarts += 1;
                self.restart_work += self.work_in_hand;
            } else {
                self.finished_rounds += 1;
            }
            self.finished_work += std::mem::take(&mut self.work_in_hand);
            self.restart = None;
        }
        outcome
    }

    /// Annealing seldom changes the order of fetching. So where a beam search is cheap, much of the work goes to
    /// *restarts*: short, hot rounds that each begin from another timetable than the best.
    fn is_restarting(&self) -> bool {
        self.problem.is_order()
            && 100 * self.restart_work <= RESTART_PERCENT * self.finished_work
            && self.beam_width(restart_length(self.finished_work)) > 0
    }

    /// Every other restart begins with a beam search, and the rest with each kind of draft in turn.
    fn tick_restart(&mut self, work: &mut u64) -> Outcome {
        let length = restart_length(self.finished_work);
        let draft = match self.restarts % 6 {
            1 => Draft::OneByOne,
            3 => Draft::Labels { allowance: length / 2 },
            5 => Draft::Convoy,
            _ => Draft::Given,
        };
        if draft == Draft::Given && (self.beam_search.is_some() || self.work_in_hand == 0) {
            let width = self.beam_width(length);
            return self.tick_beam_search(width, width, 4 * length, work);
        }
        self.tick_round(Round { draft, length, budget: self.budget(), is_hot: true }, work)
    }

    /// The other rounds anneal the best plan. That seldom finds a quite different route, so every third begins with a
    /// wider label search instead.
    fn tick_later_round(&mut self, work: &mut u64) -> Outcome {
        let budget = self.budget();
        // Rounds that give way at once must not make the next ones longer.
        let length =
            (FIRST_ROUND_WORK << self.finished_rounds.min(32)).min(FIRST_ROUND_WORK + 2 * self.finished_work);
        let (turn, is_scarce) = (self.finished_rounds % 3, self.are_empty_cells_scarce());
        let round = if turn == 2 && is_scarce && length > first_label_work(self.problem.area()) {
            let budget = Budget { work: budget.work + 2 * length, ..budget };
            Round { draft: Draft::Labels { allowance: length }, length: length / 4, budget, is_hot: false }
        } else {
            Round { draft: Draft::Given, length, budget, is_hot: false }
        };
        self.tick_round(round, work)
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::multi::Puzzle;

    #[test]
    fn each_stage_keeps_to_its_budget_on_thin_floors() {
        let (row, wall) = (".".repeat(3997), "#".repeat(3998));
        for level in [
            format!("T{row}..\n{row}__S"),
            format!("T{row}..\n.{wall}.\n{row}__S"),
            format!("S{0}{1}T{1}{0}_", "_".repeat(1000), ".".repeat(1000)),
            format!("T{row}..\n.{wall}.\nS{}__S", &row[1..]),
        ] {
            let level: Puzzle = level.parse().unwrap();
            let mut schedule =
                Schedule::new(level.board(), Position::opening(level.board().shape(), level.setup()));
            while !schedule.has_first_plan() {
                schedule.tick();
                // One tick may overrun by a few passes over the board.
                assert!(schedule.work_in_hand <= 2 * schedule.budget().work + 100 * schedule.problem.area());
            }
            assert!(schedule.first_work <= 4 * schedule.budget().work && schedule.best.moves < u64::MAX);
        }
    }
}
