//! After the first plan, two jobs take turns: rounds of growing length shorten the plan, and the prover raises the bound.

use super::Schedule;
use crate::multi::search::problem::Outcome;
use crate::multi::search::timetable::{Draft, Round};
use crate::multi::search::tuning::{
    Budget, FIRST_ROUND_WORK, RESTART_PERCENT, first_label_work, restart_length,
};

impl Schedule {
    pub(super) fn tick_later(&mut self, work: &mut u64) -> Outcome {
        let round_work = self.finished_work + self.work_in_hand;
        if self.prover.wants_turn(self.best.moves, round_work) {
            return self.prover.tick(self.best.moves, round_work, work);
        }
        if self.work_in_hand == 0 {
            self.is_restarting = self.is_restart_due();
        }
        let outcome = if self.is_restarting { self.tick_restart(work) } else { self.tick_later_round(work) };
        self.work_in_hand += *work;
        if matches!(outcome, Outcome::Finished) {
            if self.is_restarting {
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
    fn is_restart_due(&self) -> bool {
        self.problem.is_order()
            && self.are_empty_cells_scarce()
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
}
