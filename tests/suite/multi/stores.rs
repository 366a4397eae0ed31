//! Large stores, slices of planning, and corridors that need many empty cells.

use huarong::multi::{Planner, Puzzle};
use huarong::{Pos, Solver};
use oorandom::Rand32;
use rayon::prelude::*;

use super::levels::{level, plan, random_order, scattered};
use crate::common::families::below;
use crate::common::stores::{Floor, Job, best_loop_over_the_tiles, cramped_orders, store};

#[test]
fn any_slicing_gives_the_same_plan_and_bound() {
    let rng = &mut Rand32::new(5);
    let order = random_order(scattered(9, 9, 0, rng), 5, 6, rng).unwrap();
    for puzzle in [store(40, Floor::Scattered(10), 10, Job::Corner, 1), order] {
        let planner = Planner::new(&Solver::new(puzzle.board())).effort(3_000_000);
        let whole = planner.plan(puzzle.setup()).unwrap().unwrap();
        assert!(!whole.is_optimal());
        for slice in [77, 40_001, 2_999_999] {
            let mut planning = planner.start(puzzle.setup()).unwrap().unwrap();
            while planning.advance(slice) {}
            assert!(planning.best().moves().eq(whole.moves()) && !planning.advance(slice));
            assert_eq!(planning.best().lower_bound(), whole.lower_bound());
        }
    }
}

#[test]
fn a_store_gets_a_plan_near_its_bound() {
    for (puzzle, percent) in [
        (store(80, Floor::Scattered(0), 30, Job::Corner, 1), 105),
        (store(50, Floor::Scattered(0), 10, Job::Straight, 1), 135),
    ] {
        let [first, later] = [0, 20_000_000].map(|effort| plan(&puzzle, Some(effort)).unwrap());
        assert!(100 * first.move_count() <= 110 * later.move_count());
        assert!(100 * later.move_count() <= percent * later.lower_bound(), "{later:?}");
    }
}

#[test]
fn the_final_setup_is_won_and_keeps_the_empty_cells() {
    let puzzle = store(20, Floor::Scattered(10), 10, Job::Corner, 2);
    let end = plan(&puzzle, Some(0)).unwrap().final_setup();
    assert_eq!((end.starts(), end.empties().len()), (&[Pos::new(0, 0)][..], puzzle.setup().empties().len()));
    assert_ne!(end.empties(), puzzle.setup().empties());
}

/// A row from `S` to `T`, above a row of pockets of which the first few are empty.
fn comb(len: usize, empties: usize) -> Puzzle {
    let pocket = |col: usize| {
        if col % 2 == 1 {
            '#'
        } else if col / 2 < empties {
            '_'
        } else {
            '.'
        }
    };
    level(&format!("S{}T\n{}", ".".repeat(len - 2), (0..len).map(pocket).collect::<String>()))
}

#[test]
fn more_empty_cells_do_not_lengthen_the_plan_on_a_comb() {
    for (len, most) in [(41, 309), (1001, 7989)] {
        let [few, all] = [4, len].map(|empties| plan(&comb(len, empties), Some(0)).unwrap().move_count());
        assert!(all <= few && few <= most, "{len}: {all} and {few}");
    }
}

#[test]
fn a_row_of_empty_cells_is_walked_straight() {
    let plan = plan(&level(&format!("S{}+", "_".repeat(15_998))), Some(0)).unwrap();
    assert_eq!((plan.move_count(), plan.is_optimal()), (15_999, true));
}

/// Each limit is a twentieth above today's plan.
#[test]
fn first_plans_in_corridors_stay_short() {
    for (puzzle, most) in [
        (store(61, Floor::Aisles, 25, Job::Corner, 1), 550),
        (store(61, Floor::Loops, 30, Job::Corner, 1), 3970),
        (store(41, Floor::Loops, 30, Job::Order(10), 1), 1170),
        (store(50, Floor::Lanes, 8, Job::Corner, 1), 495),
        (store(60, Floor::Scattered(10), 2, Job::Order(20), 1), 2570),
    ] {
        let first = plan(&puzzle, Some(0)).unwrap();
        assert!(first.move_count() <= most, "{first:?}");
    }
}

/// Cramped boards are where the timetables fail, and the fallback's plan is the one to shorten.
#[test]
fn cramped_orders_too_large_to_prove_get_legal_plans() {
    let planned = (0..300).into_par_iter().filter_map(|seed| {
        let rng = &mut Rand32::new(seed);
        let board = scattered(6 + below(rng, 6), 9, 15 + below(rng, 25), rng);
        plan(&random_order(board, 1 + below(rng, 12), 1 + below(rng, 30), rng)?, Some(0))
    });
    assert!(planned.count() > 50);
}

#[test]
fn a_loop_over_the_tiles_does_not_beat_the_planner() {
    cramped_orders().into_par_iter().for_each(|order| {
        let (first, by_loop) =
            (plan(&order, Some(0)).unwrap().move_count(), best_loop_over_the_tiles(&order));
        assert!(first <= by_loop, "{first} against {by_loop} on {order:?}");
    });
}

#[test]
fn a_row_of_chosen_tiles_leaves_one_after_another() {
    let plan = plan(&level(&format!("+{}", "S".repeat(299))), Some(0)).unwrap();
    assert_eq!((plan.move_count(), plan.is_optimal()), (299 * 300 / 2, true));
}
