//! Plans that never fail: with one empty cell alone, or by sending a convoy of them ahead.

mod convoy;
mod solo;

use std::sync::Arc;

use self::solo::Solo;
use super::builder::PlanBuilder;
use super::feasibility::Feasibility;
use super::problem::Problem;
use crate::grid::Cell;

/// Retrieves one tile after another of a plan that is being made. What covers the whole board is worked out
/// once, so each tile takes time in proportion to its own moves.
#[derive(Clone)]
pub(super) struct SureMethod {
    feasibility: Feasibility,
    solo: Option<Arc<Solo>>,
}

impl SureMethod {
    /// A plan for one chosen tile, which is no longer than the best with any one empty cell.
    pub fn plan_alone(problem: &Problem) -> PlanBuilder {
        let (mut alone, mut in_convoy) = (problem.blank_plan(), problem.blank_plan());
        let tile = problem.opening.first_cell();
        let plans = [
            Solo::new(&alone).retrieve(&mut alone, tile).map(|()| alone),
            convoy::retrieve(&mut in_convoy, &Feasibility::of(&problem.board, &problem.opening), tile)
                .map(|()| in_convoy),
        ];
        plans.into_iter().flatten().min_by_key(|plan| plan.moves).expect("the tile can be retrieved")
    }

    pub fn new(plan: &PlanBuilder) -> Self {
        Self { feasibility: Feasibility::of(&plan.board, &plan.position), solo: None }
    }

    /// Takes `tile` to a target, if it can get there. It counts on no more empty cells than there were at
    /// [`Self::new`], and of the tiles of that time, some one can always be retrieved.
    pub fn retrieve(&mut self, plan: &mut PlanBuilder, tile: Cell) {
        self.feasibility.follow(&plan.position.empties);
        if !self.feasibility.can_retrieve(tile) {
            return;
        }
        let retrieved = if self.feasibility.empties_with(tile) == 1 {
            self.solo.get_or_insert_with(|| Solo::new(plan).into()).retrieve(plan, tile)
        } else {
            convoy::retrieve(plan, &self.feasibility, tile)
        };
        retrieved.expect("the tile can be retrieved");
    }
}
