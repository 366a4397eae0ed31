//! Bugs that show on few puzzles, and how often the default checks find them. No trap is aimed at any of them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use huarong::verify::Checker;
use huarong::{Board, Direction, Pos, Solver, multi, strategy};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{RngSeed, TestRunner};
use rayon::prelude::*;

use crate::common::seeded;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    /// A* estimates so many half-moves for each cell of the tile's Manhattan distance.
    Overestimates(u64),
    /// The tile enters no cell that makes its route longer than the shortest by more than this.
    KeepsNearShortestRoutes(u64),
    /// An answer over so many moves for each cell counts as none.
    GivesUpAt(u64),
    /// Once the tile has moved, an empty cell is dropped if it is over so many rows or columns away.
    ForgetsEmptyCellsBeyond(usize),
    /// The tile never slides back into the cell that it has just left.
    NeverStepsAside,
    /// The only empty cells that move are those that no other is nearer to the tile than.
    FetchesTheNearestEmptyCell,
    /// Only the two empty cells that begin nearest to the tile are used.
    UsesTwoEmptyCells,
}

const WITH_ONE_EMPTY_CELL: [Bug; 4] = [
    Bug::Overestimates(7),
    Bug::KeepsNearShortestRoutes(6),
    Bug::GivesUpAt(8),
    Bug::ForgetsEmptyCellsBeyond(8),
];

const WITH_SEVERAL: [Bug; 6] = [
    Bug::Overestimates(5),
    Bug::KeepsNearShortestRoutes(2),
    Bug::ForgetsEmptyCellsBeyond(3),
    Bug::NeverStepsAside,
    Bug::FetchesTheNearestEmptyCell,
    Bug::UsesTwoEmptyCells,
];

fn neighbours(board: &Board, pos: Pos) -> impl Iterator<Item = Pos> {
    Direction::ALL.into_iter().filter_map(move |side| pos.neighbor(side)).filter(|&next| !board.is_wall(next))
}

/// By row and column: the steps from the nearest of `sources`.
fn flood(board: &Board, sources: &[Pos]) -> Vec<Vec<u64>> {
    let mut steps = vec![vec![u64::from(u32::MAX); board.cols()]; board.rows()];
    let mut queue: VecDeque<(Pos, u64)> = sources.iter().map(|&source| (source, 0)).collect();
    while let Some((pos, count)) = queue.pop_front() {
        if count < steps[pos.row][pos.col] {
            steps[pos.row][pos.col] = count;
            queue.extend(neighbours(board, pos).map(|next| (next, count + 1)));
        }
    }
    steps
}

fn manhattan(one: Pos, other: Pos) -> u64 {
    (one.row.abs_diff(other.row) + one.col.abs_diff(other.col)) as u64
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct State {
    tile: Pos,
    /// Sorted.
    empties: Vec<Pos>,
    /// The cell that the tile last left, if the bug needs that, and otherwise its own.
    behind: Pos,
}

/// A*, a move at a time.
fn solve(puzzle: &multi::Puzzle, bug: Option<Bug>) -> Option<u64> {
    let (board, start, targets) = (puzzle.board(), puzzle.setup().starts()[0], puzzle.setup().targets());
    let (from_start, to_target) = (flood(board, &[start]), flood(board, targets));
    let route = |pos: Pos| from_start[pos.row][pos.col] + to_target[pos.row][pos.col];
    let halves = if let Some(Bug::Overestimates(halves)) = bug { halves } else { 2 };
    let estimate = |tile| targets.iter().map(|&target| manhattan(tile, target)).min().unwrap() * halves / 2;

    let mut empties = puzzle.setup().empties().to_vec();
    if bug == Some(Bug::UsesTwoEmptyCells) {
        empties.sort_by_key(|empty| from_start[empty.row][empty.col]);
        empties.truncate(2);
        empties.sort_unstable();
    }
    let mut queue = BinaryHeap::from([Reverse((0, 0, State { tile: start, empties, behind: start }))]);
    let mut seen = HashSet::new();
    while let Some(Reverse((_, moves, state))) = queue.pop() {
        if targets.contains(&state.tile) {
            let area = (board.rows() * board.cols()) as u64;
            return Some(moves).filter(|_| !matches!(bug, Some(Bug::GivesUpAt(each)) if moves > each * area));
        }
        if !seen.insert(state.clone()) {
            continue;
        }
        let nearest = state.empties.iter().map(|&empty| manhattan(empty, state.tile)).min();
        for (index, &empty) in state.empties.iter().enumerate() {
            for origin in neighbours(board, empty).filter(|origin| !state.empties.contains(origin)) {
                let is_slide = origin == state.tile;
                let is_barred = match bug {
                    Some(Bug::KeepsNearShortestRoutes(slack)) => {
                        is_slide && route(empty) > route(start) + slack
                    }
                    Some(Bug::NeverStepsAside) => is_slide && empty == state.behind,
                    Some(Bug::FetchesTheNearestEmptyCell) => {
                        Some(manhattan(empty, state.tile)) > nearest && nearest > Some(1)
                    }
                    _ => false,
                };
                let mut next = state.clone();
                next.empties[index] = origin;
                next.empties.sort_unstable();
                if is_slide {
                    next.tile = empty;
                    next.behind = if bug == Some(Bug::NeverStepsAside) { origin } else { empty };
                }
                if let (Some(Bug::ForgetsEmptyCellsBeyond(most)), true) = (bug, next.tile != start) {
                    let Pos { row, col } = next.tile;
                    next.empties.retain(|empty| empty.row.abs_diff(row).max(empty.col.abs_diff(col)) <= most);
                }
                if !is_barred && !seen.contains(&next) {
                    queue.push(Reverse((moves + 1 + estimate(next.tile), moves + 1, next)));
                }
            }
        }
    }
    None
}

fn exact(puzzle: &multi::Puzzle) -> Option<u64> {
    let plan = multi::Planner::new(&Solver::new(puzzle.board())).plan(puzzle.setup()).unwrap()?;
    if plan.is_optimal() { Some(plan.move_count()) } else { solve(puzzle, None) }
}

/// The two traps of 30×30 do not count. Once the bug has shown, every answer is wrong, which makes the shrinking brief.
fn checker_catches(bug: Bug, seed: u64, has_several: bool) -> bool {
    let (checker, mut has_shown) = (Checker::new().seed(seed), false);
    let mut watch = |puzzle: &multi::Puzzle| {
        let right = exact(puzzle);
        // The tiny boards are too many to search, and too small to show these bugs.
        let counts = has_several || (4..30).contains(&puzzle.board().rows());
        has_shown = has_shown || counts && solve(puzzle, Some(bug)) != right;
        if has_shown { Some(u64::MAX) } else { right }
    };
    if has_several {
        checker.check_multi(watch).is_err()
    } else {
        checker.check(|puzzle| watch(&puzzle.clone().into())).is_err()
    }
}

/// Within as many cases as a `proptest!` block tries by default.
fn strategy_catches(bug: Bug, seed: u64, puzzles: &impl Strategy<Value = multi::Puzzle>) -> bool {
    let mut runner = TestRunner::new(ProptestConfig { rng_seed: RngSeed::Fixed(seed), ..seeded(256) });
    (0..256).any(|_| {
        let puzzle = puzzles.new_tree(&mut runner).unwrap().current();
        solve(&puzzle, Some(bug)) != exact(&puzzle)
    })
}

fn single_puzzles() -> impl Strategy<Value = multi::Puzzle> + Sync {
    strategy::solvable_puzzles(strategy::Boards::default()).prop_map(multi::Puzzle::from)
}

fn solvable_multi_puzzles() -> impl Strategy<Value = multi::Puzzle> + Sync {
    strategy::solvable_multi_puzzles(strategy::boards(2..=6, 2..=6), 3, 2)
}

#[test]
fn the_search_is_right_without_a_bug() {
    Checker::new().random_boards(40).check_multi(|puzzle| solve(puzzle, None)).unwrap();
}

#[test]
fn the_checkers_catch_each_bug() {
    for bug in WITH_ONE_EMPTY_CELL {
        assert!(checker_catches(bug, 0, false), "{bug:?}");
    }
    for bug in WITH_SEVERAL {
        assert!(checker_catches(bug, 0, true), "{bug:?}");
    }
}

#[test]
fn the_strategies_catch_each_bug_within_a_few_runs() {
    for bug in WITH_ONE_EMPTY_CELL {
        assert!((0..10).any(|seed| strategy_catches(bug, seed, &single_puzzles())), "{bug:?}");
    }
    for bug in WITH_SEVERAL {
        assert!((0..10).any(|seed| strategy_catches(bug, seed, &solvable_multi_puzzles())), "{bug:?}");
    }
}

/// Prints the table of `docs/verification.md`.
#[test]
#[ignore = "long"]
fn rates() {
    let count = |catches: &(dyn Fn(u64) -> bool + Sync)| {
        (0..20).into_par_iter().filter(|&seed| catches(seed)).count()
    };
    let mut least_by_checkers = usize::MAX;
    for bug in WITH_ONE_EMPTY_CELL {
        let checker = count(&|seed| checker_catches(bug, seed, false));
        let strategy = count(&|seed| strategy_catches(bug, seed, &single_puzzles()));
        println!("{bug:?}: check_solver {checker}, solvable_puzzles {strategy}");
        least_by_checkers = least_by_checkers.min(checker);
    }
    let valid = strategy::multi_puzzles(strategy::boards(2..=6, 2..=6), 3, 2);
    for bug in WITH_SEVERAL {
        let checker = count(&|seed| checker_catches(bug, seed, true));
        let solvable = count(&|seed| strategy_catches(bug, seed, &solvable_multi_puzzles()));
        let any = count(&|seed| strategy_catches(bug, seed, &valid));
        println!(
            "{bug:?}: check_multi_solver {checker}, solvable_multi_puzzles {solvable}, multi_puzzles {any}"
        );
        least_by_checkers = least_by_checkers.min(checker);
    }
    assert!(least_by_checkers >= 17);
}
