//! Raising the lower bound, until it meets a plan.
//!
//! Up to three methods share the work evenly: [shared clearing](clearing), [the lone tile](lone_tile) for an order,
//! and an [exact search](search). All of them count the moves of plain tiles, so their bounds cannot be added, and
//! the highest is taken.

mod bound;
mod clearing;
mod exact;
mod lone_tile;
mod order;
mod outlook;
mod search;
mod state;
mod successors;
#[cfg(test)]
mod tests;
mod walks;

use std::sync::Arc;

use self::clearing::Clearing;
use self::lone_tile::LoneTiles;
use self::search::ProofSearch;
use super::builder::PlanBuilder;
use super::problem::Problem;
use super::tuning::{EARLY_PROOF_SHARE, EARLY_PROOF_WORK, EARLY_ROUND_WORK, HEAD_START, PROOF_SHARE};

/// The searches count in 32 bits. No effort could prove a longer plan.
const LONGEST_PROOF: u64 = 1 << 30;

#[derive(Clone, Copy)]
enum Method {
    Clearing,
    LoneTile,
    Search,
}

#[derive(Clone)]
pub(super) struct Prover {
    problem: Arc<Problem>,
    /// It is `None` before its first tick, and again after its last.
    clearing: Option<Box<Clearing>>,
    is_cleared: bool,
    lone_tiles: Option<Box<LoneTiles>>,
    search: ProofSearch,
    bound: u64,
    /// By method.
    work: [u64; 3],
}

impl Prover {
    pub fn new(problem: Arc<Problem>) -> Self {
        let search = ProofSearch::new(&problem);
        let lone_tiles = problem.is_order().then(|| LoneTiles::new(&problem).into());
        let bound = problem.fewest_slides;
        Self { problem, clearing: None, is_cleared: false, lone_tiles, search, bound, work: [0; 3] }
    }

    /// No plan is shorter than both this and the limit of the last tick.
    pub const fn bound(&self) -> u64 {
        self.bound
    }

    pub fn work(&self) -> u64 {
        self.work.iter().sum()
    }

    /// Whether a tick could raise the bound, given the best plan's moves and the work of the `other` jobs.
    pub fn has_work(&self, limit: u64, others: u64) -> bool {
        self.next_method(limit, others).is_some()
    }

    /// Whether the next tick should be this job's.
    pub fn wants_turn(&self, limit: u64, others: u64) -> bool {
        let work = self.work();
        let is_far_from_proof = limit - limit / 5 > self.bound;
        let is_due = if self.problem.is_order() && is_far_from_proof && others < EARLY_ROUND_WORK {
            4 * work <= others
        } else if work < EARLY_PROOF_WORK {
            work / EARLY_PROOF_SHARE <= HEAD_START + others
        } else {
            (work - EARLY_PROOF_WORK) / PROOF_SHARE <= others
        };
        is_due && self.has_work(limit, others)
    }

    /// Of the methods that can go on, the one that has had the least work.
    fn next_method(&self, limit: u64, others: u64) -> Option<Method> {
        let can_go_on = |method: &Method| match method {
            _ if self.bound >= LONGEST_PROOF => false,
            Method::Clearing => !self.is_cleared,
            Method::LoneTile => self.lone_tiles.as_ref().is_some_and(|tiles| !tiles.is_done()),
            Method::Search => self.search.can_go_on(narrow(limit), others),
        };
        let methods = [Method::Clearing, Method::LoneTile, Method::Search].into_iter().filter(can_go_on);
        methods.min_by_key(|&method| self.work[method as usize])
    }

    /// Runs one tick. That may find the shortest plan, if it has under `limit` moves.
    pub fn tick(&mut self, limit: u64, others: u64, spent: &mut u64) -> Option<PlanBuilder> {
        let method = self.next_method(limit, others)?;
        let (problem, mut work, mut plan) = (&self.problem, 0, None);
        let bound = match (method, &mut self.lone_tiles) {
            (Method::Clearing, _) => {
                let clearing = self.clearing.get_or_insert_with(|| Clearing::new(problem, &mut work).into());
                clearing.tick(problem, &mut work);
                let bound = clearing.bound(problem);
                self.is_cleared = self.clearing.take_if(|clearing| clearing.is_done()).is_some();
                bound
            }
            (Method::LoneTile, Some(tiles)) => {
                tiles.tick(problem, limit, &mut work);
                tiles.bound()
            }
            _ => {
                plan = self.search.tick(problem, narrow(limit), &mut work);
                self.search.bound().into()
            }
        };
        self.bound = self.bound.max(bound);
        self.work[method as usize] += work + 1;
        *spent += work;
        plan
    }
}

fn narrow(limit: u64) -> u32 {
    limit.min(LONGEST_PROOF) as u32
}
