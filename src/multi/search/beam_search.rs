//! Plans for an order that fetch one tile at a time: a beam search over the order of fetching.
//!
//! Each tile that leaves adds an empty cell, so among many walls the order matters more than the routes. A step of
//! the search plans one tile as if the others were plain tiles, and makes those moves on the true board. So a tile
//! may shift the others out of its way, which no timetable's first draft can do. After each step, only the most
//! promising partial plans are kept.

use std::sync::Arc;

use super::builder::PlanBuilder;
use super::fallback;
use super::feasibility::Feasibility;
use super::problem::{Outcome, Problem};
use super::timetable::{Draft, Outline, Round, Workspace};
use super::tuning::{
    BEAM_WIDTH, BEAM_WORK, Budget, CELL_WORK, CRAMPED_MOVES_A_SLIDE, SLIDE_WORK, TILE_SETUP_WORK,
    first_label_work,
};
use crate::grid::Cell;
use crate::multi::position::Position;
use crate::random::Random;

#[derive(Clone)]
pub(super) struct BeamSearch {
    spent: u64,
    most_work: u64,
    random: Random,
    /// The partial plans that this step has yet to extend. The last is being extended, by each of its `untried` tiles.
    beam: Vec<PlanBuilder>,
    untried: Vec<Cell>,
    extended: Vec<PlanBuilder>,
    /// The shortest plan that has won.
    best: Option<PlanBuilder>,
}

impl BeamSearch {
    /// `None` if the order is too large for one. It may work twice as long unless the order `has_plan`.
    pub fn new(problem: &Problem, has_plan: bool) -> Option<Self> {
        let (most_work, tiles) =
            (BEAM_WORK * if has_plan { 1 } else { 2 }, problem.opening.tile_cells().len() as u64);
        let is_small = 2 * tiles * first_label_work(problem.area()) <= most_work;
        is_small.then(|| Self {
            spent: 0,
            most_work,
            random: Random::new(0),
            beam: Vec::new(),
            untried: Vec::new(),
            extended: vec![problem.blank_plan()],
            best: None,
        })
    }

    /// Plans one tile, or goes on to the next partial plan.
    pub fn tick(&mut self, problem: &Problem, work: &mut u64) -> Outcome {
        let work_before = *work;
        // With half of its work spent, it fetches only the nearest tile of the best plan.
        let (width, branches) =
            if self.spent > self.most_work / 2 { (1, 1) } else { (BEAM_WIDTH, 2 * BEAM_WIDTH) };
        if let (Some(tile), Some(plan)) = (self.untried.pop(), self.beam.last()) {
            let mut plan = plan.clone();
            plan.append(&plan_tile(Problem::new(&problem.board, plan.position.with_only(tile)), work));
            *work += SLIDE_WORK * plan.moves;
            self.offer(plan);
        } else {
            self.beam.pop();
            if self.beam.is_empty() {
                self.keep_most_promising(problem, width);
            }
            let Some(plan) = self.beam.last() else { return Outcome::Finished(self.best.take()) };
            *work += CELL_WORK * problem.area();
            self.untried = near_tiles(problem, &plan.position, branches, &mut self.random);
        }
        self.spent += *work - work_before;
        if self.spent < self.most_work {
            Outcome::Unfinished(None)
        } else {
            Outcome::Finished(self.best.take())
        }
    }

    fn offer(&mut self, plan: PlanBuilder) {
        if self.best.as_ref().is_some_and(|best| best.moves <= plan.moves) {
            return;
        }
        if plan.position.is_won() {
            self.best = Some(plan);
        } else {
            self.extended.push(plan);
        }
    }

    /// Begins the next step.
    fn keep_most_promising(&mut self, problem: &Problem, width: usize) {
        let mut plans = std::mem::take(&mut self.extended);
        plans.sort_by_key(|plan| {
            plan.moves + CRAMPED_MOVES_A_SLIDE * problem.rings.sum(plan.position.tile_cells())
        });
        for plan in plans {
            if self.beam.len() < width && self.beam.iter().all(|kept| kept.position != plan.position) {
                self.beam.push(plan);
            }
        }
    }
}

/// A quick plan for one chosen tile on a small board: that of the narrowest label search, or else the fallback's.
fn plan_tile(problem: Problem, work: &mut u64) -> PlanBuilder {
    *work += TILE_SETUP_WORK + CELL_WORK * problem.area();
    let problem = Arc::new(problem);
    let mut round = Round::new(Draft::Labels { allowance: 0 }, 0, Budget::new(&problem, 0));
    let (mut workspace, mut by_labels) = (Workspace::new(problem.clone(), work), None);
    while let Outcome::Unfinished(plan) = round.tick(&mut workspace, &Outline::NONE, work) {
        by_labels = plan.or(by_labels);
    }
    let moves = by_labels.as_ref().map_or(u64::MAX, |plan| plan.moves);
    let by_fallback =
        if fallback::may_beat(&problem, moves) { fallback::plan(&problem, moves, work) } else { None };
    by_fallback.or(by_labels).expect("the fallback never fails for one tile")
}

/// Up to `count` chosen tiles that can be fetched now. They are drawn by chance, which favours those near a target.
fn near_tiles(problem: &Problem, position: &Position, count: usize, random: &mut Random) -> Vec<Cell> {
    let feasibility = Feasibility::of(&problem.board, position);
    let mut tiles = Vec::new();
    for &tile in position.tile_cells().iter().filter(|&&tile| feasibility.can_retrieve(tile)) {
        tiles.push((u64::from(problem.rings.of(tile)) * (16 + random.below(64)) as u64, tile));
    }
    tiles.sort_unstable();
    tiles.into_iter().take(count).map(|(_, tile)| tile).collect()
}
