//! The exact search of a prover: preparing it, running it, and resting it while it is out of reach.

use std::sync::Arc;

use super::bound::{LowerBound, Sweep};
use super::exact::ExactSearch;
use super::order::OrderSearch;
use super::outlook::Outlook;
use crate::multi::search::builder::PlanBuilder;
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{DEFAULT_EFFORT, MAX_ORDER_PIECES, RETRY_FACTOR};

#[derive(Clone)]
pub(super) struct ProofSearch {
    activity: Activity,
    /// For one chosen tile: the estimate for A*, once the sweep has made it.
    estimate: Option<Arc<LowerBound>>,
    outlook: Outlook,
    /// The work that a search may take even if it seems hopeless.
    allowance: u64,
    bound: u32,
}

#[derive(Clone)]
enum Activity {
    /// Setting out passes over the whole board, so that is left to a tick.
    Unstarted,
    Sweep(Box<Sweep>),
    Exact(Box<ExactSearch>),
    Order(Box<OrderSearch>),
    /// A search was out of reach, and has been dropped with all its memory. It starts again if a shorter plan brings
    /// it within reach, or once the other jobs have had so much more work that it costs little.
    Resting,
    /// The order is too large to search.
    Impossible,
}

impl ProofSearch {
    pub fn new(problem: &Problem) -> Self {
        let pieces = problem.opening.tile_cells().len() + problem.opening.empties.len();
        let activity = if problem.is_order() && pieces > MAX_ORDER_PIECES {
            Activity::Impossible
        } else {
            Activity::Unstarted
        };
        Self { activity, estimate: None, outlook: Outlook::new(), allowance: 0, bound: 0 }
    }

    pub const fn bound(&self) -> u32 {
        self.bound
    }

    /// Whether it is worth a tick, given the best plan's moves and the work of the `other` jobs.
    pub fn can_go_on(&self, limit: u32, others: u64) -> bool {
        match self.activity {
            Activity::Impossible => false,
            Activity::Resting => {
                self.outlook.is_in_reach(limit)
                    || others >= DEFAULT_EFFORT.max(self.outlook.work.saturating_mul(RETRY_FACTOR))
            }
            _ => true,
        }
    }

    /// Runs one tick. That may find the shortest plan, if it has under `limit` moves.
    pub fn tick(&mut self, problem: &Arc<Problem>, limit: u32, work: &mut u64) -> Option<PlanBuilder> {
        let work_before = *work;
        let (plan, bound) = match &mut self.activity {
            Activity::Exact(search) => (search.tick(limit, work), search.bound()),
            Activity::Order(search) => (search.tick(limit, work), search.bound()),
            Activity::Sweep(sweep) => {
                *work += sweep.tick();
                self.bound = self.bound.max(sweep.bound_so_far());
                if sweep.is_done() {
                    self.estimate = Some(sweep.take_bound().into());
                    self.start(problem);
                }
                return None;
            }
            Activity::Unstarted | Activity::Resting | Activity::Impossible => {
                self.allowance = RETRY_FACTOR / 2 * self.outlook.work;
                self.start(problem);
                return None;
            }
        };
        self.bound = self.bound.max(bound);
        self.outlook.note(*work - work_before, bound);
        if self.outlook.work > self.allowance && !self.outlook.is_in_reach(limit) {
            self.activity = Activity::Resting;
        }
        plan
    }

    fn start(&mut self, problem: &Arc<Problem>) {
        self.outlook = Outlook::new();
        self.activity = match &self.estimate {
            Some(estimate) => Activity::Exact(ExactSearch::new(problem.clone(), estimate.clone()).into()),
            None if problem.is_order() => Activity::Order(OrderSearch::new(problem.clone()).into()),
            None => Activity::Sweep(Sweep::new(problem.clone()).into()),
        };
    }
}
