//! What the tests share.

#![allow(dead_code, reason = "each test file uses its own part")]

#[cfg(feature = "cli")]
pub mod command;
pub mod families;
pub mod oracle;
pub mod round_trip;
pub mod stores;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use huarong::format::contest;
use huarong::{Board, Direction, Pos, Puzzle, Setup, Solver, multi};
use proptest::test_runner::{Config, RngSeed};

/// A seeded configuration that writes no files.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2013), failure_persistence: None, ..Config::default() }
}

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn level(text: &str) -> Puzzle {
    text.parse().unwrap()
}

/// The game that `data/multi-v1` holds.
pub fn stored_multi_game() -> multi::Game {
    let mut game = multi::Game::new("_.S..\n.#...\n+...T\n_####".parse().unwrap()).unwrap();
    game.click(Pos::new(0, 2)).unwrap();
    game.walk_to(Pos::new(2, 3)).unwrap();
    game.slide_all([(Pos::new(1, 0), Direction::Down), (Pos::new(2, 4), Direction::Left)]).unwrap();
    game.undo();
    game
}

/// The game that `data/multi-v2` holds.
pub fn stored_order_game() -> multi::Game {
    let mut game = multi::Game::new("+S..\n.#S_\n..ST".parse().unwrap()).unwrap();
    game.click(Pos::new(0, 1)).unwrap();
    game.walk_to(Pos::new(2, 0)).unwrap();
    game.slide_all([(Pos::new(2, 3), Direction::Up), (Pos::new(2, 2), Direction::Right)]).unwrap();
    game.undo();
    game
}

/// A solver for each way of answering: by search alone, by whatever little index fits, and in full.
pub fn every_path(board: &Board) -> [(&'static str, Solver); 3] {
    let area = board.rows() * board.cols();
    // Too little to label the small regions.
    let budgets = [("search", Some(0)), ("small index", Some(400 + 40 * area)), ("full index", None)];
    budgets.map(|(name, budget)| {
        let solver = budget.into_iter().fold(Solver::new(board), Solver::with_memory_budget);
        solver.prepare();
        (name, solver)
    })
}

/// The answers of a new solver to a batch of valid setups.
pub fn batch(board: &Board, setups: &[Setup]) -> Vec<Option<u64>> {
    Solver::new(board).distances(setups).into_iter().map(Result::unwrap).collect()
}

/// Checks every path, and a batch on a new solver.
pub fn assert_answers(board: &Board, setups: &[Setup], expected: &[Option<u64>]) {
    assert_eq!(setups.len(), expected.len());
    for (path, solver) in every_path(board) {
        for (&setup, &expected) in setups.iter().zip(expected) {
            assert_eq!(solver.distance(setup), Ok(expected), "{path}: {setup:?} on {board:?}");
            assert_eq!(solver.is_solvable(setup), Ok(expected.is_some()), "{setup:?} on {board:?}");
        }
    }
    assert!(batch(board, setups) == expected, "batch on {board:?}");
}

pub fn read_contest(reader: impl std::io::Read) -> (Board, Vec<Setup>) {
    let input = contest::read(reader).unwrap();
    (input.board().clone(), input.queries().map(|query| query.setup).collect())
}

pub fn read_answers(path: &Path) -> Vec<Option<u64>> {
    let answer = |word: &str| (word != "-1").then(|| word.parse().unwrap());
    fs::read_to_string(path).unwrap().split_whitespace().map(answer).collect()
}

pub fn answer_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "ans")).collect()
}

/// Checks each `X.in` in `folder` against its `X.ans`, and returns their number.
pub fn check_folder(folder: &Path) -> usize {
    let files = answer_files(folder);
    for answers in &files {
        let (board, setups) = read_contest(File::open(answers.with_extension("in")).unwrap());
        assert_answers(&board, &setups, &read_answers(answers));
    }
    files.len()
}

pub fn every_board(rows: usize, cols: usize) -> impl Iterator<Item = Board> {
    let board = move |walls: u32| {
        Board::from_fn(rows, cols, |pos| walls >> (pos.row * cols + pos.col) & 1 == 1).unwrap()
    };
    (0..1 << (rows * cols)).map(board)
}

pub fn every_setup(board: &Board) -> Vec<Setup> {
    let open = families::open_cells(board);
    let pairs = open.iter().flat_map(|&empty| open.iter().map(move |&start| (empty, start)));
    let pairs = pairs.filter(|(empty, start)| empty != start);
    pairs.flat_map(|(empty, start)| open.iter().map(move |&target| Setup { empty, start, target })).collect()
}

pub fn setup([empty, start, target]: [(usize, usize); 3]) -> Setup {
    let pos = |(row, col)| Pos::new(row, col);
    Setup { empty: pos(empty), start: pos(start), target: pos(target) }
}
