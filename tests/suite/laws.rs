//! The checker turned on the crate itself, and checks on boards too large to search every state.

use huarong::verify::{Checker, check_solver};
use huarong::{Board, Game, Pos, Puzzle, Setup, Solver, reference, strategy};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::common::families::{Family, open_cells, random_setups};
use crate::common::{self, batch, every_path, oracle, seeded};

/// The checker's own answers for a board of over 64 cells come from this crate's solver, so there they prove nothing.
/// They are checked against the plain search here: all of a short batch, and an even sample of a long one.
fn checked(board: &Board, setups: &[Setup], answers: Vec<Option<u64>>) -> Vec<Option<u64>> {
    if board.rows() * board.cols() > 64 {
        for (&setup, &answer) in setups.iter().zip(&answers).step_by(setups.len().div_ceil(10)) {
            assert_eq!(Ok(answer), reference::distance(board, setup));
        }
    }
    answers
}

#[test]
fn every_path_passes_the_kit() {
    for path in 0..3 {
        let outcome = Checker::new().seed(path as u64).check_batches(|board, setups| {
            let solver = &every_path(board)[path].1;
            Ok(checked(board, setups, setups.iter().map(|&setup| solver.distance(setup).unwrap()).collect()))
        });
        outcome.unwrap();
    }
    Checker::new().check_batches(|board, setups| Ok(checked(board, setups, batch(board, setups)))).unwrap();

    let ways: [fn(&Puzzle) -> Option<u64>; 3] = [
        |puzzle| {
            let Setup { empty, start, target } = puzzle.setup();
            Solver::new(puzzle.board()).query(empty, start, target).map(u64::from)
        },
        |puzzle| Some(puzzle.check(Solver::new(puzzle.board()).solve(puzzle.setup()).unwrap()?).unwrap()),
        |puzzle| Game::new(puzzle.clone()).ok().map(|game| game.par()),
    ];
    for solve in ways {
        check_solver(|puzzle| checked(puzzle.board(), &[puzzle.setup()], vec![solve(puzzle)])[0]).unwrap();
    }
}

#[test]
fn every_family_agrees_with_a_plain_state_graph_search() {
    for (seed, family) in (0..).zip(Family::ALL) {
        let board = family.board(70, seed);
        let mut setups: Vec<Setup> = random_setups(&board, seed).take(3).collect();
        let (mut runner, solvable) = (TestRunner::new(seeded(1)), strategy::solvable_setups(&board));
        setups.extend((0..4).map(|_| solvable.new_tree(&mut runner).unwrap().current()));
        let expected: Vec<_> =
            setups.iter().map(|&setup| oracle::state_graph_distance(&board, setup)).collect();
        common::assert_answers(&board, &setups, &expected);
    }
}

fn large_puzzles() -> impl Strategy<Value = Puzzle> {
    let boards = strategy::boards(65..=110, 65..=110);
    prop_oneof![4 => strategy::solvable_puzzles(boards.clone()), 1 => strategy::unsolvable_puzzles(boards)]
}

/// The answer on which all paths agree.
fn distance(board: &Board, setup: Setup) -> Option<u64> {
    let answers = every_path(board).map(|(_, solver)| solver.distance(setup).unwrap());
    assert_eq!(answers, [answers[0]; 3]);
    answers[0]
}

proptest! {
    #![proptest_config(seeded(40))]

    /// A mirror and a transposition together make a quarter turn, and generate all eight symmetries.
    #[test]
    fn large_boards_agree_with_a_plain_state_graph_search_however_they_are_turned(puzzle in large_puzzles()) {
        let (mut board, mut setup) = (puzzle.board().clone(), puzzle.setup());
        let expected = oracle::state_graph_distance(&board, setup);
        prop_assert_eq!(distance(&board, setup), expected);
        for transposes in [true, false].into_iter().cycle().take(7) {
            let (rows, cols) = (board.rows(), board.cols());
            let image = |Pos { row, col }| {
                if transposes { Pos::new(col, row) } else { Pos::new(row, cols - 1 - col) }
            };
            let (rows, cols) = if transposes { (cols, rows) } else { (rows, cols) };
            board = Board::from_fn(rows, cols, |pos| board.is_wall(image(pos))).unwrap();
            let [empty, start, target] = [setup.empty, setup.start, setup.target].map(image);
            setup = Setup { empty, start, target };
            prop_assert_eq!(distance(&board, setup), expected);
        }
    }

    #[test]
    fn a_new_wall_never_shortens_an_answer(puzzle in large_puzzles(), picks: [prop::sample::Index; 4]) {
        let (mut board, setup) = (puzzle.board().clone(), puzzle.setup());
        let mut before = distance(&board, setup);
        // A wall in the way of the solution is the likeliest to matter.
        let solution = Solver::new(&board).solve(setup).unwrap();
        let visited = solution.into_iter().flatten().take(10_000).map(huarong::Move::origin);
        let places: Vec<Pos> = visited.chain(open_cells(&board).into_iter().take(20)).collect();
        let is_free = |pos: &Pos| ![setup.empty, setup.start, setup.target].contains(pos);
        for pos in picks.map(|pick| *pick.get(&places)).into_iter().filter(is_free) {
            board.set_wall(pos, true).unwrap();
            let after = distance(&board, setup);
            prop_assert!(after.unwrap_or(u64::MAX) >= before.unwrap_or(u64::MAX));
            before = after;
        }
        prop_assert_eq!(before, oracle::state_graph_distance(&board, setup));
    }

    #[test]
    fn a_move_changes_the_distance_by_exactly_one(
        (puzzle, moves) in large_puzzles()
            .prop_flat_map(|puzzle| (Just(puzzle.clone()), strategy::legal_moves(&puzzle, 60)))
    ) {
        let (board, Setup { empty, start, target }) = (puzzle.board(), puzzle.setup());
        for (_, solver) in every_path(board) {
            let measure = |(empty, start)| solver.distance(Setup { empty, start, target }).unwrap();
            // Start with the empty cell beside the tile, so that random moves also shift the tile.
            let solution = solver.solve(puzzle.setup()).unwrap();
            let walk = solution.into_iter().flatten().take_while(|slide| !slide.is_chosen());
            let mut state = (walk.last().map_or(empty, huarong::Move::origin), start);
            for &direction in &moves {
                let Some(next) = oracle::slide(board, state, direction) else { continue };
                let change = measure(state).zip(measure(next)).map(|(before, after)| before.abs_diff(after));
                let expected = u64::from((state.1, next.1) != (target, target));
                prop_assert_eq!(change, measure((empty, start)).map(|_| expected));
                prop_assert_eq!(measure(next).is_some(), measure(state).is_some());
                state = next;
            }
        }
    }
}
