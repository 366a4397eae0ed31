//! Levels to plan, and the checks that every plan must pass.

use std::fs::File;

use huarong::format::level::Pack;
use huarong::multi::{Plan, Planner, Puzzle, Setup};
use huarong::{Board, Pos, Solver, reference};
use oorandom::Rand32;
use rayon::prelude::*;

use crate::common::families::below;
use crate::common::stores::takes_a_move_back;
use crate::common::{data, read_answers};

pub fn level(text: &str) -> Puzzle {
    text.parse().unwrap()
}

pub fn plan(puzzle: &Puzzle, effort: Option<u64>) -> Option<Plan> {
    let planner = effort.into_iter().fold(Planner::new(&Solver::new(puzzle.board())), Planner::effort);
    planner.plan(puzzle.setup()).unwrap().inspect(|plan| {
        assert_eq!(puzzle.check(plan.moves()), Ok(plan.move_count()), "{puzzle:?}");
        assert!(!takes_a_move_back(plan), "{puzzle:?}");
    })
}

pub fn fewest_moves(puzzle: &Puzzle) -> Option<u64> {
    let setup = puzzle.setup();
    reference::multi_distance(puzzle.board(), setup.starts(), setup.empties(), setup.targets()).unwrap()
}

pub fn assert_exact(puzzle: &Puzzle, expected: Option<u64>) {
    let found = plan(puzzle, None).map(|plan| (plan.move_count(), plan.is_optimal()));
    assert_eq!(found, expected.map(|moves| (moves, true)), "{puzzle:?}");
    assert_eq!(plan(puzzle, Some(0)).is_some(), expected.is_some(), "{puzzle:?}");
}

/// A level with up to that many empty cells and targets, if the board has room for one.
pub fn random_level(board: Board, empties: usize, targets: usize, rng: &mut Rand32) -> Option<Puzzle> {
    let mut open: Vec<Pos> = board.open_positions().collect();
    let start = (open.len() > 1).then(|| open.swap_remove(below(rng, open.len())))?;
    let mut cells = |count| (0..count).map(|_| open[below(rng, open.len())]).collect::<Vec<_>>();
    Some(Puzzle::new(board, Setup::new(start, cells(empties), cells(targets))).unwrap())
}

/// An order of up to that many chosen tiles, with up to that many empty cells and two targets.
pub fn random_order(board: Board, tiles: usize, empties: usize, rng: &mut Rand32) -> Option<Puzzle> {
    let first = random_level(board, empties, 1 + below(rng, 2), rng)?;
    let (board, setup) = (first.board(), first.setup());
    let full: Vec<Pos> = board.open_positions().filter(|pos| !setup.empties().contains(pos)).collect();
    let starts = (0..tiles).map(|_| full[below(rng, full.len())]);
    Puzzle::new(board.clone(), Setup::order(starts, setup.empties().to_vec(), setup.targets().to_vec())).ok()
}

/// Checks seeded levels, of which a fair share must be solvable.
pub fn check_seeded(count: u64, make: impl Fn(&mut Rand32) -> Option<Puzzle> + Sync) {
    let levels = (0..count).into_par_iter().filter_map(|seed| make(&mut Rand32::new(seed)));
    let solvable = levels.filter_map(|puzzle| {
        let expected = fewest_moves(&puzzle);
        assert_exact(&puzzle, expected);
        expected
    });
    assert!(solvable.count() as u64 > count / 4);
}

pub fn scattered(rows: usize, cols: usize, percent: usize, rng: &mut Rand32) -> Board {
    Board::from_fn(rows, cols, |_| below(rng, 100) < percent).unwrap()
}

/// Checks each level of a stored pack against its stored answer, and returns them.
pub fn check_stored(name: &str) -> Vec<(Puzzle, Option<u64>)> {
    let pack = Pack::read_multi(File::open(data(&format!("{name}.txt"))).unwrap()).unwrap();
    let answers = read_answers(&data(&format!("{name}.ans")));
    assert_eq!(pack.len(), answers.len());
    let levels: Vec<_> = pack.into_iter().map(|(_, puzzle)| puzzle).zip(answers).collect();
    levels.par_iter().for_each(|(puzzle, answer)| assert_exact(puzzle, *answer));
    levels
}
