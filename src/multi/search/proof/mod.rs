//! Raising the lower bound, until it meets a plan.

mod bound;
mod corridors;
mod exact;
mod order;
mod outlook;
mod state;
mod successors;
#[cfg(test)]
mod tests;
mod walks;

use std::sync::Arc;

use self::bound::{LowerBound, Sweep};
use self::exact::ExactSearch;
use self::order::OrderSearch;
use self::outlook::Outlook;
use super::problem::{Outcome, Problem};
use super::tuning::{
    CORRIDOR_WORK, DEFAULT_EFFORT, EARLY_PROOF_SHARE, EARLY_PROOF_WORK, HEAD_START, MAX_ORDER_PIECES,
    PROOF_SHARE, REST,
};

/// The searches count in 32 bits. No effort could prove a longer plan.
const LONGEST_PROOF: u64 = 1 << 30;

#[derive(Clone)]
pub(super) struct Prover {
    problem: Arc<Problem>,
    activity: Activity,
    /// For one chosen tile: the estimate for A*, once the sweep has made it.
    estimate: Option<Arc<LowerBound>>,
    outlook: Outlook,
    /// The work that a search may take even if it seems hopeless.
    allowance: u64,
    bound: u64,
    work: u64,
}

#[derive(Clone)]
enum Activity {
    Corridors,
    Sweep(Box<Sweep>),
    Exact(Box<ExactSearch>),
    Order(Box<OrderSearch>),
    /// A search was out of reach, and has been dropped with all its memory. It starts again if a shorter plan brings
    /// it within reach, or once the other jobs have had so much more work that it costs little.
    Resting,
    /// The order is too large to search.
    Done,
}

impl Prover {
    pub fn new(problem: Arc<Problem>) -> Self {
        let (bound, outlook) = (order::opening_bound(&problem), Outlook::new());
        Self { problem, activity: Activity::Corridors, estimate: None, outlook, allowance: 0, bound, work: 0 }
    }

    /// No plan is shorter than both this and the limit of the last tick.
    pub const fn bound(&self) -> u64 {
        self.bound
    }

    pub const fn work(&self) -> u64 {
        self.work
    }

    /// Whether the next tick should be this job's, given the best plan's moves and the work of the `others`.
    pub fn wants_turn(&self, limit: u64, others: u64) -> bool {
        match self.activity {
            _ if self.bound >= LONGEST_PROOF => false,
            Activity::Done => false,
            Activity::Resting => self.outlook.is_in_reach(narrow(limit)) || self.has_rested(others),
            _ if self.work < EARLY_PROOF_WORK => self.work / EARLY_PROOF_SHARE <= HEAD_START + others,
            _ => (self.work - EARLY_PROOF_WORK) / PROOF_SHARE <= others,
        }
    }

    /// Runs one tick. That may find the shortest plan, if it has under `limit` moves.
    pub fn tick(&mut self, limit: u64, spent: &mut u64) -> Outcome {
        let (limit, mut work, mut plan) = (narrow(limit), 0, None);
        let bound = match &mut self.activity {
            Activity::Corridors => {
                work += CORRIDOR_WORK * self.problem.area();
                self.activity = self.first_activity();
                corridors::lower_bound(&self.problem)
            }
            Activity::Sweep(sweep) => {
                work += sweep.tick();
                let bound = sweep.bound_so_far();
                if sweep.is_done() {
                    self.estimate = Some(sweep.take_bound().into());
                    self.start_search();
                }
                bound.into()
            }
            Activity::Exact(search) => {
                plan = search.tick(limit, &mut work);
                let bound = search.bound();
                self.review_search(work, bound, limit)
            }
            Activity::Order(search) => {
                plan = search.tick(limit, &mut work);
                let bound = search.bound();
                self.review_search(work, bound, limit)
            }
            Activity::Resting | Activity::Done => {
                self.allowance = REST / 2 * self.outlook.work;
                self.start_search();
                0
            }
        };
        (self.bound, self.work) = (self.bound.max(bound), self.work + work + 1);
        *spent += work;
        plan.map_or(Outcome::Unfinished, |plan| Outcome::Shorter(plan.into()))
    }

    fn first_activity(&self) -> Activity {
        let opening = &self.problem.opening;
        if !self.problem.is_order() {
            Activity::Sweep(Sweep::new(self.problem.clone()).into())
        } else if opening.tile_cells().len() + opening.empties.len() <= MAX_ORDER_PIECES {
            Activity::Order(OrderSearch::new(self.problem.clone()).into())
        } else {
            Activity::Done
        }
    }

    fn start_search(&mut self) {
        self.outlook = Outlook::new();
        self.activity = match &self.estimate {
            Some(estimate) => {
                Activity::Exact(ExactSearch::new(self.problem.clone(), estimate.clone()).into())
            }
            None => Activity::Order(OrderSearch::new(self.problem.clone()).into()),
        };
    }

    /// Stops the search if it is out of reach, and returns its `bound`.
    fn review_search(&mut self, work: u64, bound: u32, limit: u32) -> u64 {
        self.outlook.note(work, bound);
        if self.outlook.work > self.allowance && !self.outlook.is_in_reach(limit) {
            self.activity = Activity::Resting;
        }
        bound.into()
    }

    fn has_rested(&self, others: u64) -> bool {
        others >= DEFAULT_EFFORT.max(self.outlook.work.saturating_mul(REST))
    }
}

fn narrow(limit: u64) -> u32 {
    limit.min(LONGEST_PROOF) as u32
}
