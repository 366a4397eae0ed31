//! Whole plans, each from wider beams than the one before.
//!
//! A beam plans a group of the nearest chosen tiles together. Its plan is followed until one has left, and
//! then the next group is planned. Where a beam finds nothing, a tile is retrieved by a sure method.

use std::sync::Arc;

use super::beam::Beam;
use super::expansion::Ground;
use super::guess::Guesses;
use crate::board::Board;
use crate::grid::Cell;
use crate::multi::builder::PlanBuilder;
use crate::multi::feasibility::Feasibility;
use crate::multi::rings::Rings;
use crate::multi::tuning::{BEAM_CELL_WORK, BEAM_STATE_WORK, FIRST_WIDTH, GUESS_WORK, MAX_GROUP, WIDENING};
use crate::multi::{Position, convoy, solo};

#[derive(Clone)]
pub(crate) struct Improver {
    opening: Position,
    rings: Arc<Rings>,
    opening_guesses: Arc<Guesses>,
    width: usize,
    group_len: usize,
    /// The plan being made.
    plan: PlanBuilder,
    guesses: Arc<Guesses>,
    /// The work at the time when `guesses` were made.
    guessed_at: u64,
    group: Vec<Cell>,
    beam: Beam,
    work: u64,
}

impl Improver {
    /// Returns a first plan too, whose work is not counted.
    pub fn new(board: &Board, opening: &Position, rings: Arc<Rings>) -> (Self, PlanBuilder) {
        let guesses = Arc::new(Guesses::new(board, opening));
        let mut improver = Self {
            opening: opening.clone(),
            rings,
            opening_guesses: guesses.clone(),
            width: FIRST_WIDTH,
            group_len: 1,
            plan: PlanBuilder::new(board, opening),
            guesses,
            guessed_at: 0,
            group: Vec::new(),
            beam: Beam::new(&[], 0),
            work: 0,
        };
        improver.begin_group(1);
        let mut first = loop {
            if let Some(plan) = improver.step(u64::MAX) {
                break plan;
            }
        };
        // After its first slide, a tile with one empty cell takes at least 3 moves a ring.
        if opening.tile_cells().len() == 1 && first.moves + 2 > 3 * improver.rings.sum(opening.tile_cells()) {
            let sure = retrieve_surely(PlanBuilder::new(board, opening), &improver.rings);
            first = if sure.moves < first.moves { sure } else { first };
        }
        (improver.work, improver.guessed_at) = (0, 0);
        (improver, first)
    }

    pub const fn work(&self) -> u64 {
        self.work
    }

    /// Takes one step of a beam. That may finish a plan of under `limit` moves.
    pub fn step(&mut self, limit: u64) -> Option<PlanBuilder> {
        let PlanBuilder { board, position, flood, .. } = &mut self.plan;
        let (rings, guesses, work) = (&*self.rings, &*self.guesses, &mut self.work);
        *work += 1;
        if self.beam.step(&mut Ground {
            board,
            rings,
            guesses,
            targets: &position.targets,
            empties: &mut position.empties,
            flood,
            work,
        }) {
            return None;
        }
        if !self.follow_beam() {
            if self.group.len() > 1 {
                self.begin_group(1);
                return None;
            }
            if self.opening.tile_cells().len() == 1 && limit < u64::MAX {
                // The first plan is no longer than the sure one.
                self.begin_plan();
                return None;
            }
            let moves_before = self.plan.moves;
            self.plan = retrieve_surely(self.plan.clone(), &self.rings);
            self.work += self.board_work() + BEAM_CELL_WORK * (self.plan.moves - moves_before);
        }
        if !self.plan.position.is_won() && self.plan.moves < limit {
            self.begin_group(self.group_len);
            return None;
        }
        Some(self.begin_plan()).filter(|plan| plan.position.is_won() && plan.moves < limit)
    }

    /// Follows the beam's plan for as long as it is planned well, and tells whether it has one.
    fn follow_beam(&mut self) -> bool {
        let Some(actions) = self.beam.plan() else { return false };
        let (group_len, is_last_group) =
            (self.group.len(), self.group.len() == self.plan.position.tile_cells().len());
        for action in actions {
            self.plan.take(action, &mut self.group);
            self.work += BEAM_STATE_WORK;
            if self.group.len() < group_len && !is_last_group {
                break;
            }
        }
        true
    }

    /// Begins a wider plan, and returns the last.
    fn begin_plan(&mut self) -> PlanBuilder {
        let fresh = PlanBuilder::new(&self.plan.board, &self.opening);
        let last = std::mem::replace(&mut self.plan, fresh);
        // No one size of group is best for all orders, so each width tries several.
        if self.group_len < MAX_GROUP.min(self.opening.tile_cells().len()) {
            self.group_len *= 2;
        } else {
            (self.width, self.group_len) = (self.width.saturating_mul(WIDENING), 1);
        }
        (self.guesses, self.guessed_at) = (self.opening_guesses.clone(), self.work);
        self.begin_group(self.group_len);
        last
    }

    /// Begins a beam for the nearest `len` tiles.
    fn begin_group(&mut self, len: usize) {
        // The empty cells drift, but guessing anew for each tile would take longer than all the beams.
        if self.work - self.guessed_at >= self.board_work() {
            self.guesses = Arc::new(Guesses::new(&self.plan.board, &self.plan.position));
            self.work += self.board_work();
            self.guessed_at = self.work;
        }
        self.group = nearest_first(&self.plan.position, &self.rings);
        self.work += self.group.len() as u64;
        self.group.truncate(len);
        self.beam = Beam::new(&self.group, self.width);
    }

    fn board_work(&self) -> u64 {
        GUESS_WORK * self.plan.board.shape().area() as u64
    }
}

fn nearest_first(position: &Position, rings: &Rings) -> Vec<Cell> {
    let mut tiles = position.tile_cells().to_vec();
    tiles.sort_by_key(|&tile| rings.of(tile));
    tiles
}

/// Retrieves the nearest tile that can be, with one empty cell or with convoys, whichever is shorter.
fn retrieve_surely(plan: PlanBuilder, rings: &Rings) -> PlanBuilder {
    let (board, targets) = (plan.board.clone(), plan.position.targets.clone());
    let feasibility = Feasibility::new(&board, &plan.position.empties, &targets);
    let tile = nearest_first(&plan.position, rings).into_iter().find(|&tile| feasibility.can_retrieve(tile));
    let tile = tile.expect("moves keep an order solvable");
    let (mut alone, mut in_convoy) = (plan.clone(), plan);
    let plans = [
        solo::retrieve(&mut alone, tile).map(|()| alone),
        convoy::retrieve(&mut in_convoy, &feasibility, tile).map(|()| in_convoy),
    ];
    plans.into_iter().flatten().min_by_key(|plan| plan.moves).expect("the tile can be retrieved")
}
