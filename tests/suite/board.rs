//! Boards, their graphs, and invalid setups.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use huarong::{Board, BoardError, Pos, Puzzle, Role, Setup, SetupError, Solver, reference};

use crate::common::families::{Family, below, random_setups};
use crate::common::setup;

#[test]
fn sizes_are_checked() {
    assert_eq!(Board::new(0, 5), Err(BoardError::NoCells { rows: 0, cols: 5 }));
    for (rows, cols) in [(4096, 4097), (1, Board::MAX_CELLS + 1), (usize::MAX, 2), (1 << 31, 1 << 31)] {
        assert_eq!(Board::new(rows, cols), Err(BoardError::TooLarge { rows, cols }));
    }
    assert_eq!(Board::new(Board::MAX_CELLS, 1).unwrap().rows(), Board::MAX_CELLS);
}

#[test]
fn off_the_board_is_wall_and_cannot_be_edited() {
    let mut board = Board::new(2, 3).unwrap();
    for pos in [Pos::new(2, 0), Pos::new(0, 3), Pos::new(usize::MAX, usize::MAX)] {
        assert!(board.is_wall(pos));
        assert_eq!(board.set_wall(pos, false), Err(BoardError::OffBoard { pos }));
    }
    assert_eq!(format!("{board:?}"), "Board(2x3 ... ...)");
}

#[test]
fn an_edited_board_equals_a_fresh_one() {
    let (mut rng, hasher) = (oorandom::Rand32::new(4), RandomState::new());
    let (mut board, mut walls) = (Board::new(7, 9).unwrap(), HashSet::new());
    for round in 0..300 {
        let (pos, is_wall) = (Pos::new(below(&mut rng, 7), below(&mut rng, 9)), below(&mut rng, 4) == 0);
        board.set_wall(pos, is_wall).unwrap();
        let _ = if is_wall { walls.insert(pos) } else { walls.remove(&pos) };
        let fresh = Board::from_fn(7, 9, |pos| walls.contains(&pos)).unwrap();
        assert_eq!(board, fresh);
        assert_eq!(hasher.hash_one(&board), hasher.hash_one(&fresh));
        assert!(board.state_graph().arcs().eq(fresh.state_graph().arcs()));
        let setups: Vec<Setup> = random_setups(&board, round).take(8).collect();
        assert_eq!(Solver::new(&board).distances(&setups), Solver::new(&fresh).distances(&setups));
    }
    assert_ne!(Board::new(2, 3), Board::new(3, 2));
}

#[test]
fn clones_and_solvers_keep_the_board_as_it_was() {
    let mut board = Board::new(2, 3).unwrap();
    let (clone, solver) = (board.clone(), Solver::new(&board));
    assert!(std::ptr::eq(board.state_graph(), clone.state_graph()));
    board.set_wall(Pos::new(1, 1), true).unwrap();
    let round_the_tile = setup([(0, 0), (0, 1), (0, 2)]);
    assert_eq!((board.state_graph().arc_count(), clone.state_graph().arc_count()), (0, 20));
    assert_eq!(solver.distance(round_the_tile), Ok(Some(5)));
    assert_eq!(Solver::new(&board).distance(round_the_tile), Ok(None));
}

#[test]
fn each_arc_costs_what_the_tile_needs_to_cross_its_second_node() {
    let board = Family::Random(25).board(7, 2);
    let graph = board.state_graph();
    let arcs: HashSet<_> = graph.arcs().map(|arc| (arc.from, arc.to, arc.cost)).collect();
    assert!(arcs.len() > 50);
    assert_eq!(arcs.len(), graph.arc_count());
    let mut rest = graph.arcs();
    assert!(rest.nth(2).is_some());
    assert_eq!(rest.len(), graph.arc_count() - 3);
    for &(from, to, cost) in &arcs {
        assert!(arcs.contains(&(to, from, cost)));
        let start = *from.iter().find(|pos| to.contains(pos)).unwrap();
        let [empty, target] = [from, to].map(|node| node[usize::from(node[0] == start)]);
        assert_eq!(reference::distance(&board, Setup { empty, start, target }), Ok(Some(cost)));
    }
    assert_eq!(Board::new(3, 4).unwrap().state_graph().node_count(), 17);
}

#[test]
fn invalid_setups_name_the_cell_and_the_cause() {
    let board: Board = "..#\n...".parse().unwrap();
    let solver = Solver::new(&board);
    let (wall, outside, open) = (Pos::new(0, 2), Pos::new(0, usize::MAX), Pos::new(1, 1));
    let valid = setup([(0, 0), (1, 1), (0, 0)]);
    for (setup, error) in [
        (Setup { empty: wall, ..valid }, SetupError::OnWall { role: Role::Empty, pos: wall }),
        (Setup { start: outside, ..valid }, SetupError::OffBoard { role: Role::Start, pos: outside }),
        (Setup { target: wall, ..valid }, SetupError::OnWall { role: Role::Target, pos: wall }),
        (Setup { empty: open, start: open, target: open }, SetupError::EmptyIsStart { pos: open }),
    ] {
        assert_eq!(solver.query(setup.empty, setup.start, setup.target), None);
        assert_eq!(solver.distances(&[valid, setup]), [Ok(Some(5)), Err(error)]);
        assert_eq!(solver.is_solvable(setup), Err(error));
        assert_eq!(solver.solve(setup).unwrap_err(), error);
        assert_eq!(Puzzle::new(board.clone(), setup), Err(error));
        assert_eq!(reference::distance(&board, setup), Err(reference::Error::Setup(error)));
    }
    let error = solver.to_target(wall).unwrap_err();
    assert_eq!(error.to_string(), "the target at row 0, column 2 is on a wall");
}

#[test]
fn the_reference_refuses_a_large_board() {
    let one_move = setup([(0, 0), (0, 1), (0, 0)]);
    assert_eq!(reference::distance(&Board::new(64, 64).unwrap(), one_move), Ok(Some(1)));
    assert_eq!(
        reference::distance(&Board::new(1, 4097).unwrap(), one_move),
        Err(reference::Error::TooLarge { cells: 4097 })
    );
}
