//! Every path of the solver against the plain search and against closed forms.

use std::cell::Cell;

use std::panic::AssertUnwindSafe;

use huarong::{Board, Direction, Pos, Setup, Solver, reference};
use proptest::prelude::*;
use rayon::prelude::*;

use crate::common::families::{Family, open_cells, positions, random_setups};
use crate::common::{assert_answers, every_board, every_setup, oracle, seeded, setup};

/// Returns how many of `setups` take at least one move.
fn check_against_reference(board: &Board, setups: &[Setup]) -> usize {
    let expected: Vec<_> = setups.iter().map(|&setup| reference::distance(board, setup).unwrap()).collect();
    assert_answers(board, setups, &expected);
    // More walls to the right change no answer, but take the paths of a board wider than 32.
    let widened = Board::from_fn(board.rows(), board.cols() + 32, |pos| board.is_wall(pos)).unwrap();
    assert_answers(&widened, setups, &expected);
    expected.iter().filter(|&&moves| moves > Some(0)).count()
}

fn check_every_board(rows: usize, cols: usize) -> usize {
    every_board(rows, cols)
        .par_bridge()
        .map(|board| check_against_reference(&board, &every_setup(&board)))
        .sum()
}

#[test]
fn every_board_up_to_3x4() {
    let shapes =
        (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))).filter(|&shape| shape != (4, 4));
    let solvable: usize = shapes.map(|(rows, cols)| check_every_board(rows, cols)).sum();
    assert!(solvable > 300_000, "only {solvable} setups took moves");
}

#[test]
#[ignore = "long"]
fn every_4x4_board() {
    let solvable = check_every_board(4, 4);
    assert!(solvable > 5_000_000, "only {solvable} setups took moves");
}

#[test]
fn random_boards_of_every_family() {
    let (solvable, total) = (Cell::new(0), Cell::new(0));
    let families = prop::sample::select(Family::ALL.to_vec());
    proptest!(seeded(400), |(family in families, size in 6..20_usize, seed: u64)| {
        let board = family.board(size, seed);
        let setups: Vec<Setup> = random_setups(&board, seed).take(12).collect();
        solvable.set(solvable.get() + check_against_reference(&board, &setups));
        total.set(total.get() + setups.len());
    });
    assert!(2 * solvable.get() > total.get(), "only {solvable:?} of {total:?} setups took moves");
}

#[test]
fn every_budget_gives_the_same_answers_and_moves() {
    let sizes_seen = std::cell::RefCell::new(std::collections::HashSet::new());
    let families = prop::sample::select(Family::ALL.to_vec());
    proptest!(seeded(60), |(family in families, size in 30..80_usize, seed: u64)| {
        let board = family.board(size, seed);
        let setups: Vec<Setup> = random_setups(&board, seed).take(20).collect();
        let outcomes = |budget| {
            let solver = Solver::new(&board).with_memory_budget(budget);
            solver.prepare();
            sizes_seen.borrow_mut().insert((seed, solver.memory_usage()));
            let solutions = setups.iter().map(|&setup| solver.solve(setup).unwrap());
            let outcome = |solution: huarong::Solution| (solution.move_count(), solution.moves().take(150).collect::<Vec<_>>());
            solutions.map(|solution| solution.map(outcome)).collect::<Vec<_>>()
        };
        let searched = outcomes(0);
        for budget in (0..22).map(|step| (2 + step % 2) << (8 + step / 2)) {
            prop_assert_eq!(&outcomes(budget), &searched, "{} bytes", budget);
        }
    });
    assert!(sizes_seen.borrow().len() > 60 * 7, "only {} different indexes", sizes_seen.borrow().len());
}

#[test]
fn sizes_around_word_and_byte_limits() {
    let mut rng = oorandom::Rand32::new(3);
    let mut solvable = 0;
    let thin = [31, 32, 33, 63, 64, 65, 255, 256, 257].into_iter().flat_map(|long| [(4, long), (long, 4)]);
    for (rows, cols) in thin.chain([(32, 32), (31, 33), (33, 32)]) {
        for percent in [0, 6] {
            let board = Board::from_fn(rows, cols, |_| rng.rand_range(0..100) < percent).unwrap();
            let open = open_cells(&board);
            let (first, last) = (open[0], open[open.len() - 1]);
            let mut setups = vec![
                Setup { empty: first, start: last, target: first },
                Setup { empty: last, start: first, target: last },
            ];
            setups.extend(random_setups(&board, 1).take(6));
            solvable += check_against_reference(&board, &setups);
        }
    }
    assert!(solvable > 280, "only {solvable} setups took moves");
}

#[test]
fn one_row_and_one_column() {
    for length in 1..=9 {
        for board in [Board::new(1, length).unwrap(), Board::new(length, 1).unwrap()] {
            // The tile can only step towards the empty cell, once.
            assert_eq!(check_against_reference(&board, &every_setup(&board)), length * (length - 1));
        }
    }
}

#[test]
fn open_boards_match_the_formula_of_gue_and_kim() {
    for (rows, cols) in [(2, 2), (2, 9), (30, 30), (45, 70)] {
        let (board, corner) = (Board::new(rows, cols).unwrap(), Pos::new(0, 0));
        let setups: Vec<_> =
            positions(&board).skip(1).map(|start| Setup { empty: corner, start, target: corner }).collect();
        let formula = |setup: &Setup| {
            let (i, j) = (setup.start.row as u64 + 1, setup.start.col as u64 + 1);
            Some(if i == j { 8 * i - 11 } else { 6 * i.max(j) + 2 * i.min(j) - 13 })
        };
        assert_answers(&board, &setups, &setups.iter().map(formula).collect::<Vec<_>>());
    }
}

/// The open cells of a ring, in order round it.
fn round(ring: &Board) -> Vec<Pos> {
    let mut cells = vec![Pos::new(0, 0), Pos::new(0, 1)];
    loop {
        let around = Direction::ALL.map(|direction| oracle::origin(cells[cells.len() - 1], direction));
        match around.into_iter().find(|&next| !ring.is_wall(next) && next != cells[cells.len() - 2]).unwrap()
        {
            next if next == cells[0] => return cells,
            next => cells.push(next),
        }
    }
}

#[test]
fn rings_match_their_formula_beyond_16_and_32_bits() {
    for (size, bits) in [(8, 8), (22, 14), (30, 16), (200, 27), (1024, 36)] {
        let board = Family::Ring.board(size, 0);
        let cells = round(&board);
        let length = cells.len();
        let (mut setups, mut expected) = (Vec::new(), Vec::new());
        for (tile, h, k) in
            [(0, 1, 1), (5, length - 1, 2), (9, length / 3, length / 2), (length / 2, 7, length - 3)]
        {
            setups.push(Setup {
                empty: cells[(tile + h) % length],
                start: cells[tile],
                target: cells[(tile + k) % length],
            });
            let [l, h, k] = [length, h, k].map(|steps| steps as u64);
            expected.push(Some((h + (k - 1) * (l - 1)).min(l - h + (l - k - 1) * (l - 1))));
        }
        assert!(expected[2] > Some(1 << bits));
        assert_answers(&board, &setups, &expected);
        let Setup { empty, start, target } = setups[2];
        match std::panic::catch_unwind(AssertUnwindSafe(|| Solver::new(&board).query(empty, start, target))) {
            Ok(moves) => assert_eq!(moves.map(u64::from), expected[2]),
            Err(panic) => {
                assert!(bits > 32 && panic.downcast::<String>().unwrap().contains("Solver::distance"));
            }
        }
    }
}

#[test]
fn paths_agree_on_boards_too_large_for_the_reference() {
    for (size, family) in [70, 280].into_iter().flat_map(|size| Family::ALL.map(|family| (size, family))) {
        let board = family.board(size, 5);
        let target = open_cells(&board)[size * size / 8];
        let map = Solver::new(&board).to_target(target).unwrap();
        let setups: Vec<_> =
            random_setups(&board, 2).take(12).map(|setup| Setup { target, ..setup }).collect();
        let expected: Vec<_> =
            setups.iter().map(|setup| map.distance(setup.empty, setup.start).unwrap()).collect();
        assert_answers(&board, &setups, &expected);
    }
}

#[test]
fn million_cell_lines_need_no_stack() {
    let work = || {
        let line = Board::new(1, 1_000_000).unwrap();
        let setups = [setup([(0, 0), (0, 999_999), (0, 999_998)]), setup([(0, 0), (0, 9), (0, 7)])];
        assert_answers(&line, &setups, &[Some(999_999), None]);

        // 500 lanes of 1000 cells with 499 bends between them, ending at the left.
        let is_bend = |pos: Pos| pos.row < 999 && pos.col == if pos.row % 4 == 1 { 999 } else { 0 };
        let snake = Board::from_fn(1000, 1000, |pos| pos.row % 2 == 1 && !is_bend(pos)).unwrap();
        let end_to_end = setup([(0, 0), (998, 0), (998, 1)]);
        assert_answers(&snake, &[end_to_end], &[Some(500_498)]);
        assert_eq!(Solver::new(&snake).solve(end_to_end).unwrap().unwrap().moves().count(), 500_498);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}
