//! The module `verify`, for planners and orders.

use std::cell::Cell;
use std::collections::{BTreeSet, VecDeque};

use huarong::multi::{Game, Planner, Puzzle, Setup};
use huarong::verify::{Checker, Counterexample, check_planner};
use huarong::{Direction, Pos, Solver, strategy};
use proptest::prelude::*;
use proptest::test_runner::{TestError, TestRunner};

use crate::common::seeded;

type Moves = Vec<(Pos, Direction)>;

fn planner(puzzle: &Puzzle) -> Planner {
    Planner::new(&Solver::new(puzzle.board())).effort(0)
}

fn correct(puzzle: &Puzzle) -> Option<Moves> {
    Some(planner(puzzle).plan(puzzle.setup()).unwrap()?.moves().map(Into::into).collect())
}

/// The same level with only these chosen tiles.
fn with_tiles(puzzle: &Puzzle, tiles: &[Pos]) -> Puzzle {
    let setup = puzzle.setup();
    let setup = Setup::order(tiles.to_vec(), setup.empties().to_vec(), setup.targets().to_vec());
    Puzzle::new(puzzle.board().clone(), setup).unwrap()
}

fn is_solvable(puzzle: &Puzzle) -> bool {
    planner(puzzle).stuck(puzzle.setup()).unwrap().is_empty()
}

fn each_is_solvable_alone(order: &Puzzle) -> bool {
    order.setup().starts().iter().all(|&tile| is_solvable(&with_tiles(order, &[tile])))
}

#[test]
fn our_planner_passes_at_several_efforts() {
    for (seed, effort, boards) in [(0, 0, 400), (1, 30_000, 200), (2, 1_000_000, 60)] {
        let plan = |puzzle: &Puzzle| {
            let plan = planner(puzzle).effort(effort).plan(puzzle.setup()).unwrap()?;
            assert_eq!(plan.moves().count() as u64, plan.move_count());
            Some(plan.moves().map(Into::into).collect())
        };
        Checker::new().seed(seed).random_boards(boards).check_plans(plan).unwrap();
    }
}

/// Whether one chosen tile can win if an empty cell only ever walks to the cell that the tile then enters.
fn wins_without_sending_ahead(puzzle: &Puzzle) -> bool {
    let (board, setup) = (puzzle.board(), puzzle.setup());
    let around = |pos: Pos| {
        Direction::ALL
            .into_iter()
            .filter_map(move |side| pos.neighbor(side))
            .filter(|&next| !board.is_wall(next))
    };
    let (mut stack, mut seen) =
        (vec![(setup.starts()[0], BTreeSet::from_iter(setup.empties().to_vec()))], BTreeSet::new());
    while let Some((tile, empties)) = stack.pop() {
        if setup.targets().contains(&tile) {
            return true;
        }
        for door in around(tile).filter(|&door| seen.insert((door, tile, empties.clone()))) {
            let (mut queue, mut flooded) = (VecDeque::from([door]), BTreeSet::from([tile, door]));
            while let Some(pos) = queue.pop_front() {
                if empties.contains(&pos) {
                    stack.push((
                        door,
                        empties.iter().map(|&empty| if empty == pos { tile } else { empty }).collect(),
                    ));
                    break;
                }
                queue.extend(around(pos).filter(|&next| flooded.insert(next)));
            }
        }
    }
    false
}

fn never_sends_ahead(puzzle: &Puzzle) -> Option<Moves> {
    correct(puzzle).filter(|_| puzzle.setup().starts().len() > 1 || wins_without_sending_ahead(puzzle))
}

fn judges_each_tile_alone(puzzle: &Puzzle) -> Option<Moves> {
    correct(puzzle).filter(|_| each_is_solvable_alone(puzzle))
}

/// Once a tile has left, it plans on as if that still stood on its target.
fn forgets_the_freed_cell(puzzle: &Puzzle) -> Option<Moves> {
    let mut game = Game::new(puzzle.clone()).ok()?.effort(0);
    while let Some(hint) = game.hint() {
        game.slide_all([hint]).unwrap();
        if hint.takes_tile_off() {
            let now = game.setup();
            let empties = now.empties().iter().copied().filter(|&empty| empty != hint.destination());
            let believed = Setup::order(game.tiles(), empties, now.targets().to_vec());
            let rest = correct(&Puzzle::new(puzzle.board().clone(), believed).unwrap())?;
            return Some(game.moves().map(Into::into).chain(rest).collect());
        }
    }
    Some(game.moves().map(Into::into).collect())
}

/// Fetches the first tile as if the others were plain, and then looks for them where they began.
fn loses_a_pushed_tile(puzzle: &Puzzle) -> Option<Moves> {
    let right = correct(puzzle)?;
    let (&first, others) = puzzle.setup().starts().split_first().unwrap();
    let alone = planner(puzzle).plan(with_tiles(puzzle, &[first]).setup()).unwrap();
    let Some(plan) = alone.filter(|plan| plan.moves().any(|slide| others.contains(&slide.origin()))) else {
        return Some(right);
    };
    let end = plan.final_setup();
    let empties = end.empties().iter().chain(end.starts()).copied().filter(|empty| !others.contains(empty));
    let believed = Setup::order(others.to_vec(), empties, end.targets().to_vec());
    let rest = Puzzle::new(puzzle.board().clone(), believed).ok().and_then(|rest| correct(&rest));
    Some(plan.moves().map(Into::into).chain(rest.unwrap_or_default()).collect())
}

/// Takes off every chosen tile that begins on a target, and gives up if none is left to plan for.
fn needs_a_tile_to_move(puzzle: &Puzzle) -> Option<Moves> {
    correct(puzzle).filter(|moves| puzzle.setup().starts().len() == 1 || !moves.is_empty())
}

/// Takes a chosen tile off its target at the start only if it is the first in reading order.
fn overlooks_a_tile_on_a_target(puzzle: &Puzzle) -> Option<Moves> {
    let setup = puzzle.setup();
    let is_overlooked = setup.starts()[1..].iter().any(|tile| setup.targets().contains(tile));
    correct(puzzle).filter(|moves| moves.is_empty() || !is_overlooked)
}

fn catch(bug: fn(&Puzzle) -> Option<Moves>, most_cells: usize) -> Counterexample<Puzzle> {
    let found = check_planner(bug).unwrap_err();
    let puzzle = found.puzzle();
    assert!(puzzle.board().rows() * puzzle.board().cols() <= most_cells, "{found}");
    assert!(
        found.expected().is_some() && bug(puzzle).is_none_or(|moves| puzzle.check(moves).is_err()),
        "{found}"
    );
    found
}

#[test]
fn planted_bugs_are_caught_and_shrunk() {
    assert_eq!(catch(never_sends_ahead, 8).actual(), Ok(None));
    assert_eq!(catch(judges_each_tile_alone, 3).actual(), Ok(None));
    assert_eq!(catch(forgets_the_freed_cell, 3).puzzle().setup().starts().len(), 2);
    assert_eq!(catch(needs_a_tile_to_move, 3).expected(), Some(0));
    assert_eq!(catch(overlooks_a_tile_on_a_target, 4).actual(), Ok(None));
    assert!(catch(loses_a_pushed_tile, 6).actual().is_err());
}

#[test]
fn a_counterexample_names_the_first_bad_move() {
    let repeats_a_move = |puzzle: &Puzzle| {
        correct(puzzle).map(|moves| moves.into_iter().flat_map(|slide| [slide; 2]).collect())
    };
    let message = catch(repeats_a_move, 2).to_string();
    assert!(message.contains("+S\n\nexpected: any plan\nactual:   move 2 is illegal: no tile can slide left from row 0, column 1"), "{message}");

    let message = catch(|puzzle| correct(puzzle).map(|_| Vec::new()), 2).to_string();
    assert!(message.contains("the moves do not win: a chosen tile ends at row 0, column 1"), "{message}");

    let found = check_planner(|puzzle| Some(correct(puzzle).unwrap_or_default())).unwrap_err();
    assert!(found.expected().is_none() && found.to_string().contains("expected: no solution"), "{found}");
}

#[test]
fn large_cases_are_reached_and_shrunk() {
    let has_dozens = |puzzle: &Puzzle| puzzle.setup().empties().len() >= 24 && puzzle.board().rows() >= 16;
    let found = check_planner(|puzzle| correct(puzzle).filter(|_| !has_dozens(puzzle))).unwrap_err();
    assert_eq!((found.puzzle().setup().empties().len(), found.puzzle().board().rows()), (24, 16));
}

#[test]
fn most_orders_are_solvable_and_not_trivial_and_some_need_a_freed_cell() {
    let [solvable, long, dependent] = [const { Cell::new(0) }; 3];
    proptest!(seeded(400), |(order in strategy::orders(strategy::boards(3..=7, 3..=7), 4, 3, 2))| {
        let setup = order.setup();
        prop_assert!(setup.starts().len() <= 4 && setup.empties().len() <= 3 && setup.targets().len() <= 2);
        if let Some(moves) = correct(&order) {
            solvable.set(solvable.get() + 1);
            long.set(long.get() + u32::from(setup.starts().len() > 1 && moves.len() >= 10));
            dependent.set(dependent.get() + u32::from(!each_is_solvable_alone(&order)));
        }
    });
    let counts = [solvable, long, dependent].map(Cell::into_inner);
    assert!((340..400).contains(&counts[0]) && counts[1] > 240 && counts[2] > 10, "{counts:?}");
}

#[test]
fn orders_shrink_to_what_fails() {
    let orders = strategy::orders(strategy::boards(1..=8, 1..=8), 5, 4, 3);
    let outcome = TestRunner::new(seeded(400)).run(&orders, |order| {
        prop_assert_eq!(is_solvable(&order), each_is_solvable_alone(&order));
        Ok(())
    });
    let Err(TestError::Fail(_, small)) = outcome else { panic!("{outcome:?}") };
    assert!(small.board().open_positions().count() <= 5 && small.setup().starts().len() == 2, "{small:?}");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn reach_agrees_with_asking_about_each_cell(puzzle in any_with::<Puzzle>(strategy::boards(1..=7, 2..=7))) {
        let (board, start, empties) = (puzzle.board(), puzzle.setup().starts()[0], puzzle.setup().empties());
        let (solver, mut expected) = (Solver::new(board), Vec::new());
        for pos in board.open_positions() {
            if Planner::new(&solver).stuck(&Setup::new(start, empties.to_vec(), [pos]))?.is_empty() {
                let alone = empties.iter().filter_map(|&empty| solver.query(empty, start, pos)).min();
                expected.push((pos, alone.map(u64::from)));
            }
        }
        prop_assert_eq!(Planner::new(&solver).reach(start, empties)?, expected);
    }
}
