//! Each bound by itself, against the plain search. A plan's bound is the best of them all, and planning stops as
//! soon as that meets the plan, so a bound that is too high could hide there as a proof.

use std::sync::Arc;

use super::bound::{LowerBound, Sweep};
use super::clearing::Clearing;
use super::exact::ExactSearch;
use super::lone_tile::LoneTiles;
use super::order::OrderSearch;
use super::{LONGEST_PROOF, narrow};
use crate::board::Board;
use crate::grid::Pos;
use crate::multi::position::Position;
use crate::multi::search::problem::Problem;
use crate::multi::{Puzzle, Setup};
use crate::random::Random;
use crate::reference;

/// A small board with scattered walls, or one of corridors between pillars.
fn random_board(random: &mut Random, tiles: usize) -> Board {
    let (rows, cols, wall_percent) = (1 + random.below(4), 4 + random.below(4 - tiles), 10 * random.below(5));
    let has_pillars = random.below(3) == 0;
    let is_wall = |pos: Pos| {
        if has_pillars { pos.row % 2 == 1 && pos.col % 3 != 0 } else { random.below(100) < wall_percent }
    };
    Board::from_fn(rows, cols, is_wall).unwrap()
}

/// So many small levels with this many chosen tiles that must move, each with its fewest moves. Some have several
/// targets, and some a further chosen tile that begins on one.
fn solvable_levels(tiles: usize, count: usize) -> Vec<(Arc<Problem>, u64)> {
    let (mut random, mut levels) = (Random::new(27), Vec::new());
    while levels.len() < count {
        let board = random_board(&mut random, tiles);
        let mut open: Vec<Pos> = board.open_positions().collect();
        let empty_count = 1 + random.below(5 - tiles);
        if open.len() < tiles + empty_count + 2 {
            continue;
        }
        let mut take =
            |count| (0..count).map(|_| open.swap_remove(random.below(open.len()))).collect::<Vec<_>>();
        let (mut starts, empties, others) = (take(tiles), take(empty_count), take(2));
        let mut targets = vec![random.pick(&[others[0], empties[0]])];
        if random.below(3) == 0 {
            targets.push(others[1]);
            starts.extend(random.pick(&[None, Some(others[1])]));
        }
        let setup = Setup::order(starts, empties, targets);
        let fewest = reference::multi_distance(&board, setup.starts(), setup.empties(), setup.targets());
        if let Some(moves) = fewest.unwrap() {
            levels.push((Problem::new(&board, Position::opening(board.shape(), &setup)).into(), moves));
        }
    }
    levels
}

fn problem_of(level: &str) -> Problem {
    let level: Puzzle = level.parse().unwrap();
    Problem::new(level.board(), Position::opening(level.board().shape(), level.setup()))
}

/// Checks that `bound` is never above the fewest moves. It must also meet them on some level, which shows that the
/// same check would fail with 1 added to it.
fn assert_sound_and_tight(tiles: usize, count: usize, bound: impl Fn(Arc<Problem>) -> u64) {
    let mut is_tight = false;
    for (problem, fewest) in solvable_levels(tiles, count) {
        let found = bound(problem.clone());
        assert!(
            found <= fewest,
            "{found} > {fewest} for {:?} on\n{}",
            problem.opening.setup(),
            problem.board
        );
        is_tight |= found == fewest && fewest > problem.fewest_slides;
    }
    assert!(is_tight, "the bound never meets a plan in which plain tiles move");
}

/// The estimate for A*, and the highest bound on the way to it.
fn sweep(problem: &Arc<Problem>) -> (LowerBound, u32) {
    let (mut sweep, mut highest) = (Sweep::new(problem.clone()), 0);
    while !sweep.is_done() {
        sweep.tick();
        highest = highest.max(sweep.bound_so_far());
    }
    (sweep.take_bound(), highest)
}

fn shared_clearing(problem: &Problem) -> u64 {
    let mut clearing = Clearing::new(problem, &mut 0);
    while !clearing.is_done() {
        clearing.tick(problem, &mut 0);
    }
    clearing.bound(problem)
}

/// With no plan to beat, so that nothing cuts the bound down.
fn lone_tile(problem: &Problem) -> u64 {
    let mut tiles = LoneTiles::new(problem);
    while !tiles.is_done() {
        tiles.tick(problem, u64::MAX, &mut 0);
    }
    tiles.bound()
}

#[test]
fn the_bound_of_shared_clearing() {
    for (tiles, count) in [(1, 500), (2, 2000), (3, 1000)] {
        assert_sound_and_tight(tiles, count, |problem| shared_clearing(&problem));
    }
}

#[test]
fn the_bound_of_the_lone_tile() {
    for (tiles, count) in [(2, 2000), (3, 1000)] {
        assert_sound_and_tight(tiles, count, |problem| lone_tile(&problem));
    }
}

#[test]
fn a_plain_tile_leaves_a_corridor_by_its_nearer_end() {
    assert_eq!(shared_clearing(&problem_of("_#####_\nS.._..T\n_#####_")), 6 + (2 + 3 + 3 + 2) + 1);
}

#[test]
fn the_worked_examples() {
    assert_eq!(shared_clearing(&problem_of("S####\n..._T\nS####")), 17);
    assert_eq!(lone_tile(&problem_of("T..S\n.S._")), 12);
}

#[test]
fn the_bound_of_the_sweep() {
    assert_sound_and_tight(1, 300, |problem| sweep(&problem).1.into());
}

/// With no plan to beat, A* has nothing to cut its bound down to. It ends at the fewest moves only if its estimate is
/// never too high and its pruning loses nothing.
#[test]
fn the_bound_of_the_exact_search() {
    for (problem, fewest) in solvable_levels(1, 300) {
        let mut search = ExactSearch::new(problem.clone(), sweep(&problem).0.into());
        let plan = (0..1_000_000).find_map(|_| search.tick(narrow(LONGEST_PROOF), &mut 0)).unwrap();
        assert_eq!((search.bound().into(), plan.moves), (fewest, fewest), "{:?}", problem.opening.setup());
    }
}

#[test]
fn the_bound_of_the_search_for_an_order() {
    for (problem, fewest) in solvable_levels(2, 300) {
        let mut search = OrderSearch::new(problem.clone());
        let plan = (0..1_000_000).find_map(|_| search.tick(narrow(LONGEST_PROOF), &mut 0)).unwrap();
        assert_eq!((search.bound().into(), plan.moves), (fewest, fewest), "{:?}", problem.opening.setup());
    }
}
