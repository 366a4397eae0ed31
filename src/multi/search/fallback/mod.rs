//! Plans that never fail: with one empty cell alone, or by sending several of them ahead.

mod one_empty_cell;
mod send_ahead;

use std::collections::BTreeSet;

use self::one_empty_cell::OneEmptyCell;
use super::builder::PlanBuilder;
use super::feasibility::Feasibility;
use super::problem::Problem;
use super::tuning::{CRAMPED_MOVES_A_SLIDE, FALLBACK_WORK};
use crate::grid::Cell;

/// Whether a plan of so many `moves` is long enough for the fallback to beat.
pub(super) fn may_beat(problem: &Problem, moves: u64) -> bool {
    // After its first slide, a tile with one empty cell takes at least 3 moves a ring.
    moves
        > if problem.is_order() {
            CRAMPED_MOVES_A_SLIDE * problem.fewest_slides
        } else {
            3 * problem.fewest_slides - 2
        }
}

/// A plan for any problem, unless it is too large or has `limit` moves or more. For one chosen tile, it is no longer than
/// the best with any one empty cell.
pub(super) fn plan(problem: &Problem, limit: u64, work: &mut u64) -> Option<PlanBuilder> {
    *work += FALLBACK_WORK * problem.area();
    let plan = if problem.is_order() {
        plan_order(problem, problem.blank_plan(), limit)?
    } else {
        plan_tile(problem)
    };
    (plan.moves < limit).then_some(plan)
}

fn plan_tile(problem: &Problem) -> PlanBuilder {
    let (mut alone, mut together) = (problem.blank_plan(), problem.blank_plan());
    let tile = problem.opening.first_cell();
    let plans = [
        OneEmptyCell::new(&alone).retrieve(&mut alone, tile).map(|()| alone),
        send_ahead::retrieve(&mut together, &Feasibility::of(&problem.board, &problem.opening), tile)
            .map(|()| together),
    ];
    plans.into_iter().flatten().min_by_key(|plan| plan.moves).expect("the tile can be retrieved")
}

/// Retrieves one tile after another, nearest first. What covers the whole board is worked out once for each pass over
/// the tiles, so each takes time in proportion to its own moves.
fn plan_order(problem: &Problem, mut plan: PlanBuilder, limit: u64) -> Option<PlanBuilder> {
    let mut alone = None;
    let with_ring = |tile: Cell| (problem.rings.of(tile), tile);
    // A pass counts on no more empty cells than there were as it began. Some tile can always be retrieved with those.
    while !plan.position.is_won() {
        let mut feasibility = Feasibility::of(&plan.board, &plan.position);
        let mut queue: BTreeSet<(u32, Cell)> =
            plan.position.tile_cells().iter().copied().map(with_ring).collect();
        while let Some((_, tile)) = queue.pop_first().filter(|_| !plan.position.is_won()) {
            if plan.moves >= limit {
                return None;
            } else if !plan.position.tile_cells().contains(&tile) {
                continue;
            }
            feasibility.follow(&plan.position.empties);
            if !feasibility.can_retrieve(tile) {
                continue;
            }
            let retrieved = if feasibility.empties_with(tile) == 1 {
                alone.get_or_insert_with(|| OneEmptyCell::new(&plan)).retrieve(&mut plan, tile)
            } else {
                send_ahead::retrieve(&mut plan, &feasibility, tile)
            };
            if plan.is_too_large() {
                return None;
            }
            retrieved.expect("the tile can be retrieved");
            queue.extend(plan.moved_tiles.drain(..).map(with_ring));
        }
    }
    Some(plan)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::multi::{Position, Puzzle};

    #[test]
    fn either_method_gives_up_once_the_plan_is_too_large() {
        for level in ["T...S\n.###.\n..._S", "T...S\n.###.\n..__S", "S.S....+_______"] {
            let level: Puzzle = level.parse().unwrap();
            let problem =
                Problem::new(level.board(), Position::opening(level.board().shape(), level.setup()));
            assert!(
                plan_order(&problem, problem.blank_plan(), u64::MAX)
                    .is_some_and(|plan| plan.position.is_won())
            );
            assert!(
                plan_order(&problem, problem.blank_plan().with_moves_left(3), u64::MAX).is_none(),
                "{level}"
            );
        }
    }
}
