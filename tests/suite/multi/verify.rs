//! The module `verify`, for several empty cells.

use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};

use huarong::multi::{Planner, Puzzle, Setup};
use huarong::verify::{Checker, check_multi_solver, minimize_multi};
use huarong::{Board, Direction, Pos, Solver, strategy};
use proptest::prelude::*;
use proptest::test_runner::{TestError, TestRunner};

use crate::common::seeded;

fn exact(board: &Board, setup: &Setup) -> Option<u64> {
    Planner::new(&Solver::new(board)).plan(setup).unwrap().map(|plan| plan.move_count())
}

fn correct(puzzle: &Puzzle) -> Option<u64> {
    exact(puzzle.board(), puzzle.setup())
}

fn best_single_empty_cell(puzzle: &Puzzle) -> Option<u64> {
    let setup = puzzle.setup();
    let alone =
        |&empty| exact(puzzle.board(), &Setup::new(setup.starts()[0], [empty], setup.targets().to_vec()));
    setup.empties().iter().filter_map(alone).min()
}

fn nearest_target(puzzle: &Puzzle) -> Option<u64> {
    let setup = puzzle.setup();
    let walks = walks(puzzle.board(), setup.starts()[0], None);
    let nearest = walks.into_iter().map(|(pos, _)| pos).find(|pos| setup.targets().contains(pos))?;
    exact(puzzle.board(), &Setup::new(setup.starts()[0], setup.empties().to_vec(), [nearest]))
}

fn at_most_four_empty_cells(puzzle: &Puzzle) -> Option<u64> {
    let setup = puzzle.setup();
    exact(
        puzzle.board(),
        &Setup::new(setup.starts()[0], setup.empties().iter().copied().take(4), setup.targets().to_vec()),
    )
}

/// As if the empty cells were bits of a `u64`.
fn cell_numbers_wrap_at_64(puzzle: &Puzzle) -> Option<u64> {
    let (setup, cols) = (puzzle.setup(), puzzle.board().cols());
    let numbers = setup.empties().iter().map(|empty| (empty.row * cols + empty.col) % 64);
    let wrapped = Setup::new(
        setup.starts()[0],
        numbers.map(|number| Pos::new(number / cols, number % cols)),
        setup.targets().to_vec(),
    );
    Planner::new(&Solver::new(puzzle.board())).plan(&wrapped).ok()?.map(|plan| plan.move_count())
}

/// The cells that can be reached from `from` round `tile`, nearest first, with their distances.
fn walks(board: &Board, from: Pos, tile: Option<Pos>) -> Vec<(Pos, u64)> {
    let (mut found, mut queue) = (Vec::new(), VecDeque::from([(from, 0)]));
    while let Some((pos, moves)) = queue.pop_front() {
        if !board.is_wall(pos) && Some(pos) != tile && found.iter().all(|&(other, _)| other != pos) {
            found.push((pos, moves));
            queue
                .extend(Direction::ALL.into_iter().filter_map(|side| Some((pos.neighbor(side)?, moves + 1))));
        }
    }
    found
}

/// Dijkstra's algorithm, where each step brings one of the `nearest` few empty cells beside the tile and slides it.
fn step_by_step(puzzle: &Puzzle, nearest: usize) -> Option<u64> {
    let setup = puzzle.setup();
    let mut queue = BTreeSet::from([(0, setup.starts()[0], BTreeSet::from_iter(setup.empties().to_vec()))]);
    let mut seen = BTreeSet::new();
    while let Some((moves, tile, empties)) = queue.pop_first() {
        if setup.targets().contains(&tile) {
            return Some(moves);
        }
        if !seen.insert((tile, empties.clone())) {
            continue;
        }
        for door in Direction::ALL.into_iter().filter_map(|side| tile.neighbor(side)) {
            let sources =
                walks(puzzle.board(), door, Some(tile)).into_iter().filter(|(pos, _)| empties.contains(pos));
            for (empty, walk) in sources.take(if empties.contains(&door) { 1 } else { nearest }) {
                let after = empties.iter().map(|&other| if other == empty { tile } else { other });
                queue.insert((moves + walk + 1, door, after.collect()));
            }
        }
    }
    None
}

#[test]
fn the_planner_passes() {
    check_multi_solver(correct).unwrap();
}

#[test]
fn planted_bugs_are_caught_and_shrunk() {
    type Bug = fn(&Puzzle) -> Option<u64>;
    let bugs: [(Bug, usize); 7] = [
        (best_single_empty_cell, 3),
        (|puzzle| step_by_step(puzzle, 1), 8),
        (nearest_target, 4),
        (|puzzle| step_by_step(puzzle, usize::MAX), 8),
        (|puzzle| correct(puzzle).filter(|&moves| moves <= 60), 25),
        (at_most_four_empty_cells, 6),
        (cell_numbers_wrap_at_64, 72),
    ];
    for (bug, most_cells) in bugs {
        let found = check_multi_solver(bug).unwrap_err();
        let puzzle = found.puzzle();
        assert_eq!((found.expected(), found.actual()), (correct(puzzle), Ok(bug(puzzle))));
        assert!(puzzle.board().rows() * puzzle.board().cols() <= most_cells, "{found}");
        assert!(found.to_string().contains("parse::<huarong::multi::Puzzle>()"));
    }
}

/// Any solver that never sends an empty cell ahead fails the traps, so this bug must show apart from that.
#[test]
fn taking_only_the_nearest_empty_cell_is_caught_on_its_own() {
    let bug = |puzzle: &Puzzle| {
        let right = correct(puzzle);
        if step_by_step(puzzle, usize::MAX) == right { step_by_step(puzzle, 1) } else { right }
    };
    assert!(Checker::new().check_multi(bug).is_err());
}

#[test]
fn minimize_takes_away_what_is_not_needed() {
    let large: Puzzle = "_.S._\n.#.S.\n_.#..\nT...T".parse().unwrap();
    let small = minimize_multi(&large, |puzzle| puzzle.setup().starts().len() == 2);
    assert_eq!((small.board().open_positions().count(), small.setup().targets().len()), (3, 1));
}

#[test]
fn solvable_multi_puzzles_are_real_puzzles_and_shrink_to_such() {
    let (puzzles, pars) =
        (strategy::solvable_multi_puzzles(strategy::boards(2..=5, 2..=5), 4, 2), RefCell::new(Vec::new()));
    proptest!(seeded(300), |(puzzle in puzzles.clone())| {
        let (empties, open) = (puzzle.setup().empties().len(), puzzle.board().open_positions().count());
        prop_assert!(empties <= 4 && puzzle.setup().targets().len() <= 2 && (empties > 1 || open < 12));
        pars.borrow_mut().push(correct(&puzzle).unwrap());
    });
    let mut pars = pars.into_inner();
    pars.sort_unstable();
    assert!(pars[0] > 0 && pars[150] >= 7, "{}", pars[150]);

    let outcome = TestRunner::new(seeded(100)).run(&puzzles, |puzzle| {
        prop_assert!(correct(&puzzle).unwrap() < 5);
        Ok(())
    });
    assert!(
        matches!(outcome, Err(TestError::Fail(_, small)) if small.board().rows() * small.board().cols() == 4)
    );
}
