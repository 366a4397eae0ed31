//! Plans for an order that fetch one tile at a time: a beam search over the order of fetching.
//!
//! Each tile that leaves adds an empty cell, so among many walls the order matters more than the routes. A step of
//! the search plans one tile as if the others were plain tiles, and makes those moves on the true board. So a tile
//! may shift the others out of its way, which no timetable's first draft can do. After each step, only the most
//! promising partial plans are kept.

use super::builder::PlanBuilder;
use super::feasibility::Feasibility;
use super::problem::Problem;
use super::tuning::{CELL_WORK, FETCHING_PACE, SLIDE_WORK, TILE_SETUP_WORK};
use crate::board::Board;
use crate::grid::Cell;
use crate::multi::position::Position;
use crate::random::Random;

/// What plans a single tile. It is the schedule, which in turn runs this search.
pub(super) trait TilePlanner {
    /// For an `opening` with one chosen tile, which is known to have a plan.
    fn for_tile(board: &Board, opening: Position) -> Self;

    /// Runs one tick, and returns the plan after the last.
    fn plan_tile(&mut self, work: &mut u64) -> Option<PlanBuilder>;
}

#[derive(Clone)]
pub(super) struct TileByTile<P> {
    /// The partial plans that are kept after each step.
    width: usize,
    /// The tiles that each is extended by.
    branches: usize,
    random: Random,
    /// Those that this step has yet to extend. The last is being extended, by each of its `untried` tiles.
    beam: Vec<PlanBuilder>,
    untried: Vec<Cell>,
    planner: Option<Box<P>>,
    extended: Vec<PlanBuilder>,
    /// The shortest plan that has won.
    pub best: Option<PlanBuilder>,
}

impl<P: TilePlanner> TileByTile<P> {
    /// A search that extends each of `width` plans by so many tiles. Each `seed` gives other orders of fetching.
    pub fn new(problem: &Problem, width: usize, branches: usize, seed: u64) -> Self {
        let extended = vec![problem.blank_plan()];
        Self {
            width,
            branches,
            random: Random::new(seed),
            beam: Vec::new(),
            untried: Vec::new(),
            planner: None,
            extended,
            best: None,
        }
    }

    /// From the next step on, fetches only the nearest tile of the best plan.
    pub const fn hurry(&mut self) {
        (self.width, self.branches) = (1, 1);
    }

    /// Runs one tick, and tells whether there is more to do.
    pub fn tick(&mut self, problem: &Problem, work: &mut u64) -> bool {
        if let Some(planner) = &mut self.planner {
            if let Some(tile_plan) = planner.plan_tile(work) {
                self.planner = None;
                self.extend(&tile_plan, work);
            }
        } else if let (Some(tile), Some(plan)) = (self.untried.pop(), self.beam.last()) {
            *work += TILE_SETUP_WORK + CELL_WORK * problem.area();
            self.planner = Some(P::for_tile(&problem.board, plan.position.with_only(tile)).into());
        } else {
            self.beam.pop();
            if self.beam.is_empty() {
                self.keep_most_promising(problem);
            }
            let Some(plan) = self.beam.last() else { return false };
            *work += CELL_WORK * problem.area();
            self.untried = near_tiles(problem, &plan.position, self.branches, &mut self.random);
        }
        true
    }

    fn extend(&mut self, tile_plan: &PlanBuilder, work: &mut u64) {
        let mut plan = self.beam.last().expect("a plan is being extended").clone();
        plan.append(tile_plan);
        *work += SLIDE_WORK * plan.moves;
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
    fn keep_most_promising(&mut self, problem: &Problem) {
        let mut plans = std::mem::take(&mut self.extended);
        plans.sort_by_key(|plan| plan.moves + FETCHING_PACE * problem.rings.sum(plan.position.tile_cells()));
        for plan in plans {
            if self.beam.len() < self.width && self.beam.iter().all(|kept| kept.position != plan.position) {
                self.beam.push(plan);
            }
        }
    }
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
