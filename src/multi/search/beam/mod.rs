//! Whole plans, each from wider beams than the one before.
//!
//! A beam plans a group of the nearest chosen tiles together. Its plan is followed until one has left, and
//! then the next group is planned. Where a beam finds nothing for a tile of an order, the sure method steps in.

mod expansion;
mod guess;
mod layers;
mod search;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::expansion::Ground;
use self::guess::{Guesser, Guesses};
use self::search::Beam;
use super::builder::{Action, PlanBuilder};
use super::problem::{Outcome, Problem};
use super::sure::SureMethod;
use super::tuning::{
    BEAM_CELL_WORK, BEAM_STATE_WORK, FIRST_BEAM_WORK, FIRST_WIDTH, GUESS_WORK, MAX_GROUP, SURE_WORK,
    WIDE_BEAM, WIDENING,
};
use crate::grid::Cell;

#[derive(Clone)]
pub(super) struct Beams {
    problem: Arc<Problem>,
    /// The states in a layer, and the tiles in a group, for the plan in hand.
    width: usize,
    group_len: usize,
    opening_guesses: Option<Arc<Guesses>>,
    /// Guesses that are being made, which a plan must wait for.
    guesser: Option<Guesser>,
    attempt: Option<Attempt>,
    /// For one chosen tile: the cells that it went through in the last plan, if that came to a target.
    pub route: Option<Vec<Cell>>,
}

/// The plan in hand.
#[derive(Clone)]
struct Attempt {
    plan: PlanBuilder,
    guesses: Arc<Guesses>,
    /// Its work so far, and at the time when the `guesses` were made.
    work: u64,
    guessed_at: u64,
    /// The cells that may hold a chosen tile which is yet to be tried, after their rings.
    queue: BTreeSet<(u32, Cell)>,
    group: Vec<Cell>,
    /// The search for that group. There is none between two groups.
    beam: Option<Beam>,
    sure: Option<SureMethod>,
}

impl Beams {
    pub const fn new(problem: Arc<Problem>) -> Self {
        Self {
            problem,
            width: FIRST_WIDTH,
            group_len: 1,
            opening_guesses: None,
            guesser: None,
            attempt: None,
            route: None,
        }
    }

    /// Works on a plan of under `limit` moves. If that `is_first`, and another method has made one, it is given up
    /// once its work is out of proportion.
    pub fn tick(&mut self, limit: u64, is_first: bool, work: &mut u64) -> Outcome {
        if let Some(guesser) = &mut self.guesser {
            if let Some(guesses) = guesser.tick(&self.problem.board, work).map(Arc::new) {
                match &mut self.attempt {
                    Some(attempt) => (attempt.guesses, attempt.guessed_at) = (guesses, attempt.work),
                    None => self.opening_guesses = Some(guesses),
                }
                self.guesser = None;
            }
            return Outcome::Unfinished;
        }
        let Some(attempt) = &mut self.attempt else {
            match &self.opening_guesses {
                Some(guesses) => self.attempt = Some(Attempt::new(&self.problem, guesses.clone(), work)),
                None => self.guesser = Some(Guesser::new(&self.problem.board, &self.problem.opening, work)),
            }
            return Outcome::Unfinished;
        };
        // The empty cells drift, but guessing anew for each tile would take longer than all the beams.
        if attempt.beam.is_none() && attempt.work - attempt.guessed_at >= GUESS_WORK * self.problem.area() {
            self.guesser = Some(Guesser::new(&self.problem.board, &attempt.plan.position, work));
            return Outcome::Unfinished;
        }

        let work_before = attempt.work;
        let can_go_on = attempt.tick(&self.problem, self.width, self.group_len);
        *work += attempt.work - work_before;
        let is_too_slow =
            is_first && attempt.work / FIRST_BEAM_WORK > limit.saturating_add(self.problem.area());
        if !can_go_on || is_too_slow || attempt.plan.moves >= limit {
            self.end_attempt();
            Outcome::Abandoned
        } else if attempt.plan.position.is_won() {
            Outcome::Shorter(self.end_attempt().into())
        } else {
            Outcome::Unfinished
        }
    }

    /// Returns the plan in hand, and widens the search for the next.
    fn end_attempt(&mut self) -> PlanBuilder {
        // No one size of group is best for all orders, so each width tries several.
        if self.group_len < MAX_GROUP.min(self.problem.opening.tile_cells().len()) {
            self.group_len *= 2;
        } else {
            let added = if self.width < WIDE_BEAM { (WIDENING - 1) * self.width } else { self.width / 4 };
            (self.width, self.group_len) = (self.width.saturating_add(added), 1);
        }
        let plan = self.attempt.take().expect("there is a plan in hand").plan;
        self.route =
            (plan.position.is_won() && !self.problem.is_order()).then(|| plan.route(&self.problem.opening));
        plan
    }
}

impl Attempt {
    fn new(problem: &Problem, guesses: Arc<Guesses>, work: &mut u64) -> Self {
        *work += problem.area();
        let (plan, queue) = (problem.blank_plan(), BTreeSet::new());
        Self { plan, guesses, work: 0, guessed_at: 0, queue, group: Vec::new(), beam: None, sure: None }
    }

    /// Begins a beam for the next group, takes it a tick further, or follows it. `false` if that leads nowhere.
    fn tick(&mut self, problem: &Problem, width: usize, group_len: usize) -> bool {
        let Some(beam) = &mut self.beam else {
            self.choose_group(problem, group_len);
            self.beam = Some(Beam::new(&self.group, width));
            return true;
        };
        let PlanBuilder { board, position, flood, .. } = &mut self.plan;
        let mut ground = Ground {
            board,
            rings: &problem.rings,
            guesses: &self.guesses,
            targets: &position.targets,
            empties: &mut position.empties,
            flood,
            work: &mut self.work,
        };
        if beam.tick(&mut ground) {
            return true;
        }
        let actions = beam.plan();
        self.beam = None;
        match actions {
            Some(actions) => self.follow(actions),
            None if self.group.len() > 1 => {
                self.plan.moved_tiles.extend(self.group.drain(1..));
                self.beam = Some(Beam::new(&self.group, width));
            }
            // The first plan is no longer than the sure one.
            None if !problem.is_order() => return false,
            None => self.retrieve_surely(problem),
        }
        true
    }

    /// Takes the nearest `len` tiles from the queue.
    fn choose_group(&mut self, problem: &Problem, len: usize) {
        let (tiles, with_ring) = (self.plan.position.tile_cells(), |tile| (problem.rings.of(tile), tile));
        self.queue.extend(self.plan.moved_tiles.drain(..).filter(|cell| tiles.contains(cell)).map(with_ring));
        self.group.clear();
        while self.group.len() < len {
            match self.queue.pop_first() {
                Some((_, cell)) if tiles.contains(&cell) => self.group.push(cell),
                Some(_) => {}
                None if self.group.is_empty() => {
                    // The tiles that had to wait for more empty cells get another turn.
                    (self.queue, self.sure) = (tiles.iter().copied().map(with_ring).collect(), None);
                    self.work += BEAM_STATE_WORK * tiles.len() as u64;
                }
                None => break,
            }
        }
        self.work += BEAM_STATE_WORK;
    }

    /// Follows a beam's `actions` for as long as they are planned well.
    fn follow(&mut self, actions: Vec<Action>) {
        let group_len = self.group.len();
        let is_last_group = group_len == self.plan.position.tile_cells().len();
        for action in actions {
            self.plan.take(action, &mut self.group);
            self.work += BEAM_STATE_WORK;
            if self.group.len() < group_len && !is_last_group {
                break;
            }
        }
        self.plan.moved_tiles.append(&mut self.group);
    }

    /// Retrieves the group's one tile, unless it must wait for others to leave.
    fn retrieve_surely(&mut self, problem: &Problem) {
        let sure = self.sure.get_or_insert_with(|| {
            self.work += SURE_WORK * problem.area();
            SureMethod::new(&self.plan)
        });
        let moves_before = self.plan.moves;
        sure.retrieve(&mut self.plan, self.group[0]);
        self.work += BEAM_STATE_WORK + 16 * BEAM_CELL_WORK * (self.plan.moves - moves_before);
    }
}
