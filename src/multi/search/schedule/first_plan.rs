//! The stages that make a first plan. Each but the method that never fails has a budget, and gives way to the next
//! when that is spent.

use super::Schedule;
use crate::multi::search::fallback;
use crate::multi::search::problem::Outcome;
use crate::multi::search::timetable::{Draft, Round};
use crate::multi::search::tuning::{
    CRAMPED_PACE, FALLBACK_WORK, FIRST_BEAM_WIDTH, FIRST_BEAM_WORK, FIRST_CLEARING_WORK, FIRST_PROOF_CELLS,
    first_annealing_work, first_label_work,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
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

pub(super) const STAGES: [Stage; 7] = [
    Stage::NarrowLabels,
    Stage::Proof,
    Stage::OneByOne,
    Stage::Convoy,
    Stage::Labels,
    Stage::Fallback,
    Stage::Annealing,
];

/// The beam search plans many tiles, each on a small board.
pub(super) const LONE_STAGES: [Stage; 3] = [Stage::NarrowLabels, Stage::Proof, Stage::Fallback];

impl Schedule {
    pub(super) fn tick_stage(&mut self, work: &mut u64) -> Outcome {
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
