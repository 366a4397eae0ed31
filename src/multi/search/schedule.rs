//! Which job has the next tick.
//!
//! Some *stages* make a *first plan*. Each but the fallback has a budget, and gives way to the next when that is spent.
//! After that, rounds of growing length shorten the plan, and take turns with the prover, which raises the bound.
//!
//! The sequence of ticks is fixed. The effort and the slices only say where it stops, so more effort is never worse,
//! and slicing changes nothing.

use std::sync::Arc;

use super::beam_search::BeamSearch;
use super::builder::PlanBuilder;
use super::fallback;
use super::problem::{Outcome, Problem};
use super::proof::Prover;
use super::timetable::{Draft, Outline, Round, Workspace};
use super::tuning::{
    Budget, CLEARED_MOVES_A_SLIDE, CRAMPED_MOVES_A_SLIDE, FIRST_ROUND_WORK, first_annealing_work,
    first_label_work,
};

#[derive(Clone, Copy)]
enum Stage {
    /// For an order: routes that share their cells, on which the tiles go one by one.
    OneByOne,
    /// The same routes, with the tiles close behind each other.
    Convoy,
    /// The label search, which knows where each empty cell comes from, and can step aside.
    Labels,
    /// For a small and cramped order: one tile at a time, in the best order that a search finds.
    BeamSearch,
    /// The method that never fails.
    Fallback,
    /// A little annealing of the best plan so far.
    Annealing,
}

const STAGES: [Stage; 6] =
    [Stage::OneByOne, Stage::Convoy, Stage::Labels, Stage::BeamSearch, Stage::Fallback, Stage::Annealing];

/// What is being done to find a shorter plan.
#[derive(Clone)]
enum Job {
    Round(Box<Round>),
    BeamSearch(Box<BeamSearch>),
    Fallback,
}

#[derive(Clone)]
pub(crate) struct Schedule {
    problem: Arc<Problem>,
    best: Outline,
    prover: Prover,
    /// Those that are not finished. The job is that of the first.
    stages: &'static [Stage],
    /// `None` between one job and the next.
    job: Option<Job>,
    /// Setting it up passes over the whole board, so that is left to a tick.
    workspace: Option<Box<Workspace>>,
    first_plan_work: u64,
    /// The rounds that have begun since the first plan, and their work.
    later_rounds: u32,
    later_round_work: u64,
}

impl Schedule {
    pub fn new(problem: Problem) -> Self {
        let problem = Arc::new(problem);
        Self {
            best: Outline::NONE,
            prover: Prover::new(problem.clone()),
            stages: &STAGES,
            job: None,
            workspace: None,
            first_plan_work: problem.area(),
            later_rounds: 0,
            later_round_work: 0,
            problem,
        }
    }

    /// No plan is shorter than this.
    pub const fn bound(&self) -> u64 {
        self.prover.bound()
    }

    pub const fn is_first_plan_done(&self) -> bool {
        self.stages.is_empty() || self.best.moves <= self.bound()
    }

    pub const fn first_plan_work(&self) -> u64 {
        self.first_plan_work
    }

    /// All the work since the first plan, which is what the effort limits.
    pub fn later_work(&self) -> u64 {
        self.later_round_work + self.prover.work()
    }

    /// Takes `plan` as the one to beat.
    pub fn adopt(&mut self, plan: &PlanBuilder) {
        self.best = Outline::of(&self.problem, plan);
    }

    /// Runs one tick. That may finish a shorter plan.
    pub fn tick(&mut self) -> Option<PlanBuilder> {
        let mut work = 1;
        let plan = if let Some((&stage, later_stages)) = self.stages.split_first() {
            self.job = self.job.take().or_else(|| self.job_of(stage));
            let plan = self.tick_job(&mut work);
            self.first_plan_work += work;
            if self.job.is_none() {
                self.stages = later_stages;
            }
            plan
        } else if self.prover.wants_turn(self.best.moves, self.later_round_work) {
            self.prover.tick(self.best.moves, self.later_round_work, &mut work)
        } else {
            if self.job.is_none() {
                self.job = Some(Job::Round(self.next_later_round().into()));
                self.later_rounds += 1;
            }
            let plan = self.tick_job(&mut work);
            self.later_round_work += work;
            plan
        };
        plan.inspect(|plan| self.adopt(plan))
    }

    /// Runs a tick of the job, if there is one, and drops it once it has ended.
    fn tick_job(&mut self, work: &mut u64) -> Option<PlanBuilder> {
        let outcome = match self.job.as_mut()? {
            Job::Round(round) => {
                let workspace =
                    self.workspace.get_or_insert_with(|| Workspace::new(self.problem.clone(), work).into());
                round.tick(workspace, &self.best, work)
            }
            Job::BeamSearch(search) => search.tick(&self.problem, work),
            Job::Fallback => {
                // A huge order has no room for both a timetable and this plan.
                self.workspace = None;
                Outcome::Finished(fallback::plan(&self.problem, self.best.moves, work))
            }
        };
        let plan = match outcome {
            Outcome::Unfinished(plan) => plan,
            Outcome::Finished(plan) => {
                self.job = None;
                plan
            }
        };
        plan.filter(|plan| plan.moves < self.best.moves)
    }

    /// `None` if the `stage` is not worth trying.
    fn job_of(&self, stage: Stage) -> Option<Job> {
        let (problem, moves) = (&*self.problem, self.best.moves);
        let (is_order, has_plan) = (problem.is_order(), moves < u64::MAX);
        let is_cramped = moves > CRAMPED_MOVES_A_SLIDE * problem.fewest_slides;
        let round =
            |draft, length| Some(Job::Round(Round::new(draft, length, Budget::new(problem, 0)).into()));
        match stage {
            Stage::OneByOne if is_order => round(Draft::OneByOne, 0),
            Stage::Convoy if is_order && self.are_empty_cells_scarce() => round(Draft::Convoy, 0),
            Stage::Labels if self.are_empty_cells_scarce() => {
                round(Draft::Labels { allowance: first_label_work(problem.area()) }, 0)
            }
            Stage::BeamSearch if is_order && is_cramped => {
                BeamSearch::new(problem, has_plan).map(|search| Job::BeamSearch(search.into()))
            }
            Stage::Fallback if fallback::may_beat(problem, moves) => Some(Job::Fallback),
            Stage::Annealing if has_plan => {
                round(Draft::BestPlan, first_annealing_work(is_order, moves, problem.fewest_slides))
            }
            _ => None,
        }
    }

    /// A later round anneals the best plan. That seldom finds a quite different route, so every third begins with a
    /// wider label search instead.
    fn next_later_round(&self) -> Round {
        let (number, earlier_work) = (self.later_rounds, self.later_round_work);
        let budget = Budget::new(&self.problem, earlier_work);
        // Rounds that give way at once must not make the next ones longer.
        let length = (FIRST_ROUND_WORK << number.min(32)).min(FIRST_ROUND_WORK + 2 * earlier_work);
        if number % 3 == 2 && self.are_empty_cells_scarce() && length > first_label_work(self.problem.area())
        {
            let budget = Budget { work: budget.work + 2 * length, ..budget };
            Round::new(Draft::Labels { allowance: length }, length / 4, budget)
        } else {
            Round::new(Draft::BestPlan, length, budget)
        }
    }

    /// Whether it matters where each empty cell comes from, as it does unless an order's routes can be kept clear.
    fn are_empty_cells_scarce(&self) -> bool {
        !self.problem.is_order() || self.best.moves > CLEARED_MOVES_A_SLIDE * self.problem.fewest_slides
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::multi::{Position, Puzzle};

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
            let problem =
                Problem::new(level.board(), Position::opening(level.board().shape(), level.setup()));
            let (budget, area) = (Budget::new(&problem, 0).work, problem.area());
            let mut schedule = Schedule::new(problem);
            while !schedule.is_first_plan_done() {
                let (stages_left, work_before) = (schedule.stages.len(), schedule.first_plan_work);
                while schedule.stages.len() == stages_left {
                    schedule.tick();
                }
                // One tick may overrun by a few passes over the board.
                assert!(schedule.first_plan_work - work_before <= 2 * budget + 100 * area);
            }
            assert!(schedule.first_plan_work <= 4 * budget && schedule.best.moves < u64::MAX);
        }
    }
}
