//! Each bound by itself, against the plain search. A plan's bound is the best of them all, and planning stops as
//! soon as that meets the plan, so a bound that is too high could hide there as a proof.

use std::sync::Arc;

use super::bound::{LowerBound, Sweep};
use super::exact::ExactSearch;
use super::order::{self, OrderSearch};
use super::{LONGEST_PROOF, corridors, narrow};
use crate::board::Board;
use crate::grid::Pos;
use crate::multi::Setup;
use crate::multi::position::Position;
use crate::multi::search::problem::Problem;
use crate::random::Random;
use crate::reference;

/// Small levels with this many chosen tiles, each with its fewest moves.
fn solvable_levels(tiles: usize) -> Vec<(Arc<Problem>, u64)> {
    let (mut random, mut levels) = (Random::new(27), Vec::new());
    while levels.len() < 300 {
        let (rows, cols, wall_percent) =
            (1 + random.below(4), 4 + random.below(4 - tiles), 10 * random.below(5));
        let board = Board::from_fn(rows, cols, |_| random.below(100) < wall_percent).unwrap();
        let (mut open, empties): (Vec<Pos>, _) =
            (board.open_positions().collect(), 2 + random.below(4 - tiles));
        if open.len() <= tiles + empties {
            continue;
        }
        let mut take =
            |count| (0..count).map(|_| open.swap_remove(random.below(open.len()))).collect::<Vec<_>>();
        let (starts, empties, others) = (take(tiles), take(empties), take(1));
        let setup = Setup::order(starts, empties.clone(), [random.pick(&[others[0], empties[0]])]);
        if let Some(moves) =
            reference::multi_distance(&board, setup.starts(), &empties, setup.targets()).unwrap()
        {
            levels.push((Problem::new(&board, Position::opening(board.shape(), &setup)).into(), moves));
        }
    }
    levels
}

/// Checks that `bound` is never above the fewest moves. It must also meet them on some level, which shows that the
/// same check would fail with 1 added to it.
fn assert_sound_and_tight(tiles: usize, bound: impl Fn(Arc<Problem>) -> u64) {
    let mut is_tight = false;
    for (problem, fewest) in solvable_levels(tiles) {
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

#[test]
fn the_bound_of_the_opening() {
    for tiles in [1, 2] {
        assert_sound_and_tight(tiles, |problem| order::opening_bound(&problem));
    }
}

#[test]
fn the_bound_from_corridors() {
    for tiles in [1, 2] {
        assert_sound_and_tight(tiles, |problem| corridors::lower_bound(&problem));
    }
}

#[test]
fn a_plain_tile_leaves_a_corridor_by_its_nearer_end() {
    let level: crate::multi::Puzzle = "_#####_\nS.._..T\n_#####_".parse().unwrap();
    let problem = Problem::new(level.board(), Position::opening(level.board().shape(), level.setup()));
    assert_eq!(corridors::lower_bound(&problem), 6 + (2 + 3 + 3 + 2) + 1);
}

#[test]
fn the_bound_of_the_sweep() {
    assert_sound_and_tight(1, |problem| sweep(&problem).1.into());
}

/// With no plan to beat, A* has nothing to cut its bound down to. It ends at the fewest moves only if its estimate is
/// never too high and its pruning loses nothing.
#[test]
fn the_bound_of_the_exact_search() {
    for (problem, fewest) in solvable_levels(1) {
        let mut search = ExactSearch::new(problem.clone(), sweep(&problem).0.into());
        let plan = (0..1_000_000).find_map(|_| search.tick(narrow(LONGEST_PROOF), &mut 0)).unwrap();
        assert_eq!((search.bound().into(), plan.moves), (fewest, fewest), "{:?}", problem.opening.setup());
    }
}

#[test]
fn the_bound_of_the_search_for_an_order() {
    for (problem, fewest) in solvable_levels(2) {
        let mut search = OrderSearch::new(problem.clone());
        let plan = (0..1_000_000).find_map(|_| search.tick(narrow(LONGEST_PROOF), &mut 0)).unwrap();
        assert_eq!((search.bound().into(), plan.moves), (fewest, fewest), "{:?}", problem.opening.setup());
    }
}
