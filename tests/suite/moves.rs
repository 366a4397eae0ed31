//! Solutions, target maps, replay and ratings against the plain search.

use std::cell::Cell;

use huarong::Direction::{Down, Left, Right, Up};
use huarong::{
    Board, Direction, Generator, Move, Pos, Puzzle, Rating, ReplayError, Setup, SetupError, Solver,
};
use proptest::prelude::*;

use crate::common::families::{Family, open_cells, random_setups};
use crate::common::oracle::{self, Distances};
use crate::common::{every_board, every_path, level, seeded};

/// Checks the map at every position, and the solutions from one position in `stride`.
/// Returns the number of moves checked.
fn check_target(board: &Board, target: Pos, stride: usize) -> u64 {
    let (oracle, solvers, open) = (Distances::new(board, target), every_path(board), open_cells(board));
    let maps = solvers.each_ref().map(|(_, solver)| solver.to_target(target).unwrap());
    let states = open.iter().flat_map(|&empty| open.iter().map(move |&tile| (empty, tile)));
    let mut moves = 0;
    for (index, (empty, tile)) in states.filter(|(empty, tile)| empty != tile).enumerate() {
        let distance = oracle.by_state.get(&(empty, tile)).copied();
        for map in &maps {
            assert_eq!((map.target(), map.distance(empty, tile)), (target, Ok(distance)));
            let best = map.best_moves(empty, tile).unwrap();
            assert_eq!(best.len(), best.clone().count());
            assert_eq!(best.map(Move::direction).collect::<Vec<_>>(), oracle.best_moves((empty, tile)));
        }
        if index % stride == 0 {
            let puzzle = Puzzle::new(board.clone(), Setup { empty, start: tile, target }).unwrap();
            let solution = solvers[index / stride % 3].1.solve(puzzle.setup()).unwrap();
            assert_eq!(solution.as_ref().map(huarong::Solution::move_count), distance);
            if let Some(solution) = solution {
                assert_eq!(puzzle.check(&solution).ok(), distance);
                assert_eq!(solution.moves().size_hint().1.map(|len| len as u64), distance);
                moves += solution.move_count();
                assert_eq!(
                    solution.into_iter().map(Direction::from).collect::<Vec<_>>(),
                    oracle.canonical((empty, tile)),
                    "{puzzle}"
                );
            }
        }
    }
    moves
}

#[test]
fn every_3x3_board_gives_the_canonical_moves() {
    let moves: u64 = every_board(3, 3)
        .flat_map(|board| open_cells(&board).into_iter().map(move |target| check_target(&board, target, 1)))
        .sum();
    assert!(moves > 30_000);
}

#[test]
fn larger_boards_give_the_canonical_moves() {
    let moves = Cell::new(0);
    let families = prop::sample::select(Family::ALL.to_vec());
    proptest!(seeded(80), |(family in families, size in 6..11_usize, seed: u64)| {
        // Every other board is padded with walls until it is too wide for a bitboard.
        let small = family.board(size, seed);
        let board = Board::from_fn(size, size + 32 * (size % 2), |pos| small.is_wall(pos)).unwrap();
        let target = random_setups(&board, seed).next().unwrap().target;
        moves.set(moves.get() + check_target(&board, target, 41));
    });
    assert!(moves.get() > 50_000);
}

#[test]
fn moves_say_what_slid_where() {
    let puzzle = level("_ST\n...");
    let solution = Solver::new(puzzle.board()).solve(puzzle.setup()).unwrap().unwrap();
    let mut state = (puzzle.setup().empty, puzzle.setup().start);
    for slide in &solution {
        let next = oracle::slide(puzzle.board(), state, slide.direction()).unwrap();
        assert_eq!(
            (slide.destination(), slide.origin(), slide.is_chosen()),
            (state.0, next.0, next.1 != state.1)
        );
        state = next;
    }
    assert_eq!(solution.to_string(), "ulldR");
}

#[test]
fn a_map_refuses_invalid_positions() {
    let map = Solver::new(&Board::new(2, 2).unwrap()).to_target(Pos::new(0, 0)).unwrap();
    let pos = Pos::new(1, 1);
    assert_eq!(map.distance(pos, pos), Err(SetupError::EmptyIsStart { pos }));
    assert!(matches!(map.best_moves(pos, Pos::new(2, 0)), Err(SetupError::OffBoard { .. })));
}

#[test]
fn replay_says_what_went_wrong() {
    let puzzle = level("_ST\n..#");
    let illegal = puzzle.check([Up, Left, Left]).unwrap_err();
    assert_eq!(illegal, ReplayError::IllegalMove { index: 2, direction: Left });
    assert_eq!(illegal.to_string(), "move 3 is illegal: no tile can slide Left");
    assert_eq!(puzzle.check([Left]), Err(ReplayError::OffTarget { tile: Pos::new(0, 0) }));
    assert_eq!(level("*_\n..").check([Up, Down]), Ok(2));
    assert_eq!(level("*_").check([Right]), Err(ReplayError::OffTarget { tile: Pos::new(0, 1) }));
}

#[test]
fn regret_is_the_best_direct_cost_over_par() {
    let mut with_regret = 0;
    for seed in 0..150 {
        // Regret is rare, so take boards that are known to allow it.
        let tricky = Generator::new().seed(seed).size(6, 7).min_regret(4).generate().unwrap();
        // Two in three have an index, which on a wide board also finds the shortest routes.
        let board =
            &Board::from_fn(6, 7 + 32 * (seed as usize % 2), |pos| tricky.board().is_wall(pos)).unwrap();
        let solver = Solver::new(board);
        if seed % 3 > 0 {
            solver.prepare();
        }
        for setup in random_setups(board, seed).take(12).chain([tricky.setup()]) {
            let par = huarong::reference::distance(board, setup).unwrap();
            let expected = par.map(|par| (par, oracle::direct_distance(board, setup).unwrap() - par));
            let rating = Rating::of(&Puzzle::new(board.clone(), setup).unwrap());
            assert_eq!(
                rating.map(|rating| (rating.par(), rating.regret())),
                expected,
                "{setup:?} on {board:?}"
            );
            with_regret += usize::from(rating.is_some_and(|rating| rating.regret() > 0));
        }
    }
    assert!(with_regret > 150, "only {with_regret} had regret");
}
