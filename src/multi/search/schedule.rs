//! Which job has the next tick.
//!
//! A few fixed stages make a *first plan*. After that, beams and cleared routes try to shorten it, and the
//! prover raises the bound. The sequence of ticks is fixed. The effort and the slices only say where it stops,
//! so more effort is never worse, and slicing changes nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use super::beam::Beams;
use super::builder::PlanBuilder;
use super::problem::{Outcome, Problem};
use super::proof::Prover;
use super::routes::{Clearing, Routes};
use super::sure::SureMethod;
use super::tuning::{FIRST_ROUNDS, GOOD_PACE, LEADER_SHARE, SURE_WORK};
use crate::board::Board;
use crate::multi::position::Position;

/// A way to make a plan.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Beams,
    /// Clearing the route that a beam took. A beam picks its empty cells greedily, and never sends one ahead.
    BeamRoute,
    Routes,
    Sure,
}

#[derive(Clone)]
pub(crate) struct Schedule {
    problem: Arc<Problem>,
    /// The methods that have yet to try for the first plan.
    first_tries: VecDeque<Method>,
    /// The method that made the best plan so far.
    leader: Method,
    beams: Beams,
    beam_route: Option<Clearing>,
    routes: Routes,
    prover: Prover,
    /// The work of the first plan, and then that of each method.
    first_work: u64,
    beam_work: u64,
    route_work: u64,
}

impl Schedule {
    /// For an `opening` that is not won, and is known to have a plan.
    pub fn new(board: &Board, opening: Position) -> Self {
        let problem = Arc::new(Problem::new(board, opening));
        let routes = [Method::Routes; FIRST_ROUNDS];
        // The quicker method goes first, since the other can stop as soon as its plan is the longer.
        let first_tries = if problem.is_order() {
            [&routes[..], &[Method::Beams]].concat()
        } else {
            [&[Method::Beams, Method::BeamRoute, Method::Sure], &routes[..]].concat()
        };
        Self {
            first_tries: first_tries.into(),
            leader: Method::Beams,
            beams: Beams::new(problem.clone()),
            beam_route: None,
            routes: Routes::new(problem.clone()),
            prover: Prover::new(problem.clone()),
            first_work: problem.area(),
            beam_work: 0,
            route_work: 0,
            problem,
        }
    }

    /// No plan is shorter than this.
    pub const fn bound(&self) -> u64 {
        self.prover.bound()
    }

    pub fn has_first_plan(&self) -> bool {
        self.first_tries.is_empty()
    }

    pub const fn first_work(&self) -> u64 {
        self.first_work
    }

    /// The work since the first plan, which is what the effort limits.
    pub const fn later_work(&self) -> u64 {
        self.beam_work + self.route_work + self.prover.work()
    }

    /// Runs one tick. That may finish a plan of under `limit` moves.
    pub fn tick(&mut self, limit: u64) -> Option<PlanBuilder> {
        let Some(&method) = self.first_tries.front() else { return self.tick_later(limit) };
        let mut work = 1;
        let outcome = self.tick_method(method, limit, &mut work);
        self.first_work += work;
        if !matches!(outcome, Outcome::Unfinished) {
            self.first_tries.pop_front();
        }
        let plan = self.note(method, outcome);
        if plan.as_ref().is_some_and(|plan| plan.moves == self.bound()) {
            self.first_tries.clear();
        }
        plan
    }

    fn tick_later(&mut self, limit: u64) -> Option<PlanBuilder> {
        if self.prover.wants_turn(limit, self.beam_work + self.route_work) {
            return self.prover.tick(limit);
        }
        // Which method suits the board shows in which has made the best plan.
        let method = match self.leader {
            _ if self.beams.route.is_some() || self.beam_route.is_some() => Method::BeamRoute,
            Method::Routes if self.route_work <= LEADER_SHARE * self.beam_work => Method::Routes,
            Method::Routes => Method::Beams,
            _ if self.beam_work <= LEADER_SHARE * self.route_work => Method::Beams,
            _ => Method::Routes,
        };
        let mut work = 1;
        let outcome = self.tick_method(method, limit, &mut work);
        *(if method == Method::Routes { &mut self.route_work } else { &mut self.beam_work }) += work;
        self.note(method, outcome)
    }

    fn tick_method(&mut self, method: Method, limit: u64, work: &mut u64) -> Outcome {
        let (slides, is_first) = (self.problem.fewest_slides, !self.has_first_plan());
        match method {
            Method::Beams => self.beams.tick(limit, is_first, work),
            Method::BeamRoute => self.tick_beam_route(limit, is_first, work),
            Method::Routes if is_first && !self.problem.is_order() && limit <= GOOD_PACE * slides => {
                Outcome::Abandoned
            }
            Method::Routes => self.routes.tick(limit, is_first, work),
            // After its first slide, a tile with one empty cell takes at least 3 moves a ring.
            Method::Sure if limit <= 3 * slides - 2 => Outcome::Abandoned,
            Method::Sure => {
                *work += SURE_WORK * self.problem.area();
                let plan = SureMethod::plan_alone(&self.problem);
                if plan.moves < limit { Outcome::Shorter(plan.into()) } else { Outcome::Abandoned }
            }
        }
    }

    fn tick_beam_route(&mut self, limit: u64, is_first: bool, work: &mut u64) -> Outcome {
        if let Some(route) = self.beams.route.take() {
            self.beam_route = Some(Clearing::new(&self.problem, vec![route], work));
        }
        let Some(clearing) = &mut self.beam_route else { return Outcome::Abandoned };
        let outcome = clearing.tick(&self.problem, limit, is_first, work);
        if !matches!(outcome, Outcome::Unfinished) {
            self.beam_route = None;
        }
        outcome
    }

    fn note(&mut self, method: Method, outcome: Outcome) -> Option<PlanBuilder> {
        let Outcome::Shorter(plan) = outcome else { return None };
        self.leader = method;
        Some(*plan)
    }
}
