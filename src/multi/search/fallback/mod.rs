//! Plans that never fail: with one empty cell alone, or by sending several of them ahead.

mod send_ahead;
mod solo;

use std::collections::BTreeSet;

use self::solo::Solo;
use super::builder::PlanBuilder;
use super::feasibility::Feasibility;
use super::problem::Problem;
use crate::grid::Cell;

/// A plan for any problem. For one chosen tile, it is no longer than the best with any one empty cell. That of an
/// order is left unfinished once it has `limit` moves.
pub(super) fn plan(problem: &Problem, limit: u64) -> PlanBuilder {
    if problem.is_order() {
        return plan_order(problem, limit);
    }
    let (mut alone, mut together) = (problem.blank_plan(), problem.blank_plan());
    let tile = problem.opening.first_cell();
    let plans = [
        Solo::new(&alone).retrieve(&mut alone, tile).map(|()| alone),
        send_ahead::retrieve(&mut together, &Feasibility::of(&problem.board, &problem.opening), tile)
            .map(|()| together),
    ];
    plans.into_iter().flatten().min_by_key(|plan| plan.moves).expect("the tile can be retrieved")
}

/// Retrieves one tile after another, nearest first. What covers the whole board is worked out once for each pass over
/// the tiles, so each takes time in proportion to its own moves.
fn plan_order(problem: &Problem, limit: u64) -> PlanBuilder {
    let (mut plan, mut solo) = (problem.blank_plan(), None);
    let with_ring = |tile: Cell| (problem.rings.of(tile), tile);
    // A pass counts on no more empty cells than there were as it began. Some tile can always be retrieved with those.
    while !plan.position.is_won() {
        let mut feasibility = Feasibility::of(&plan.board, &plan.position);
        let mut queue: BTreeSet<(u32, Cell)> =
            plan.position.tile_cells().iter().copied().map(with_ring).collect();
        while let Some((_, tile)) = queue.pop_first().filter(|_| !plan.position.is_won()) {
            if plan.moves >= limit {
                return plan;
            } else if !plan.position.tile_cells().contains(&tile) {
                continue;
            }
            feasibility.follow(&plan.position.empties);
            if !feasibility.can_retrieve(tile) {
                continue;
            }
            let retrieved = if feasibility.empties_with(tile) == 1 {
                solo.get_or_insert_with(|| Solo::new(&plan)).retrieve(&mut plan, tile)
            } else {
                send_ahead::retrieve(&mut plan, &feasibility, tile)
            };
            retrieved.expect("the tile can be retrieved");
            queue.extend(plan.moved_tiles.drain(..).map(with_ring));
        }
    }
    plan
}
