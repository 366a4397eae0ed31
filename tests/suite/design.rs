//! A level designer's questions, against plain searches.

use std::collections::{BTreeMap, BTreeSet};

use huarong::format::level::Pack;
use huarong::{Board, Obstacle, Pos, Puzzle, Rating, Setup, SetupError, Solver, multi, reference};
use oorandom::Rand32;
use rayon::prelude::*;

use crate::common::families::{Family, below, open_cells, random_setups, solvable_setups};
use crate::common::oracle::{self, NOWHERE, State};
use crate::common::{every_board, every_path, level};

/// The fewest moves that bring the tile to each cell that it can reach.
fn tile_costs(board: &Board, state: State) -> BTreeMap<Pos, u64> {
    let mut costs = BTreeMap::new();
    for ((_, tile), moves) in oracle::explore(board, vec![state], |_, _| true) {
        costs.entry(tile).and_modify(|least| *least = moves.min(*least)).or_insert(moves);
    }
    costs
}

/// The cells that a walk from `from` can reach without entering `blocked`.
fn side(board: &Board, from: Pos, blocked: Pos) -> BTreeSet<Pos> {
    oracle::explore(board, vec![(from, blocked)], |old, new| old.1 == new.1)
        .into_keys()
        .map(|(pos, _)| pos)
        .collect()
}

fn check_obstacle(solver: &Solver, setup: Setup, costs: &BTreeMap<Pos, u64>) {
    let (board, Setup { empty, start, target }) = (solver.board(), setup);
    let obstacle = solver.obstacle(setup).unwrap();
    assert_eq!(obstacle.is_none(), costs.contains_key(&target), "{setup:?} on {board:?}");
    let Some(obstacle) = obstacle else { return };
    let connected = side(board, start, NOWHERE);
    let is_true = match obstacle {
        Obstacle::TargetCutOff => !connected.contains(&target),
        Obstacle::EmptyCutOff => connected.contains(&target) && !connected.contains(&empty),
        Obstacle::Bottleneck { cell } => {
            let beyond = side(board, target, cell);
            connected.contains(&target)
                && connected.contains(&empty)
                && costs.contains_key(&cell)
                && beyond.iter().all(|pos| !costs.contains_key(pos))
        }
        _ => false,
    };
    assert!(is_true, "{obstacle:?} for {setup:?} on {board:?}");
}

/// Checks `reach` and `obstacle` for every setup, and `hardest` against the first of the worst.
fn check_board(board: &Board, with_reference: bool) {
    let (solver, open, mut worst) = (Solver::new(board), open_cells(board), None::<(Setup, u64)>);
    for &start in &open {
        for &empty in open.iter().filter(|&&empty| empty != start) {
            let (costs, reach) = (tile_costs(board, (empty, start)), solver.reach(empty, start).unwrap());
            assert!(reach.iter().eq(costs.clone()), "{empty:?} {start:?} on {board:?}");
            for &target in &open {
                let (setup, moves) = (Setup { empty, start, target }, reach.distance(target));
                assert!(!with_reference || reference::distance(board, setup) == Ok(moves));
                check_obstacle(&solver, setup, &costs);
                if moves > worst.map(|(_, moves)| moves) {
                    worst = moves.map(|moves| (setup, moves));
                }
            }
        }
    }
    assert_eq!(solver.hardest(), Ok(worst), "{board:?}");
}

#[test]
fn every_board_up_to_3_by_4_is_answered_exactly() {
    let boards: Vec<Board> =
        (1..=3).flat_map(|rows| (1..=4).flat_map(move |cols| every_board(rows, cols))).collect();
    boards.par_iter().for_each(|board| check_board(board, true));
}

#[test]
fn seeded_boards_are_answered_exactly() {
    Family::ALL
        .par_iter()
        .enumerate()
        .for_each(|(seed, family)| check_board(&family.board(6, seed as u64), false));
}

#[test]
fn plain_cycles_are_answered_exactly_beside_other_components() {
    for board in
        ["...#.....\n.#.#.###.\n...#.....", "....#...#..\n.##.#.#.#..\n....#.....#", "..#...\n..#.#.\n###..."]
    {
        check_board(&board.parse().unwrap(), false);
    }
}

#[test]
fn larger_boards_agree_with_single_queries() {
    Family::ALL.par_iter().for_each(|family| {
        let board = family.board(14, 3);
        let (solver, open) = (Solver::new(&board), open_cells(&board));
        for (path, solver) in every_path(&board) {
            for setup in random_setups(&board, 1).take(8) {
                let reach = solver.reach(setup.empty, setup.start).unwrap();
                let agrees =
                    |&target| solver.distance(Setup { target, ..setup }) == Ok(reach.distance(target));
                assert!(open.iter().all(agrees), "{family}, {path}: {setup:?}");
            }
        }
        for setup in random_setups(&board, 2).take(6) {
            check_obstacle(&solver, setup, &tile_costs(&board, (setup.empty, setup.start)));
        }
        let reaches = open.iter().flat_map(|&start| open.iter().map(move |&empty| (empty, start)));
        let most = reaches
            .filter_map(|(empty, start)| {
                solver.reach(empty, start).ok()?.iter().map(|(_, moves)| moves).max()
            })
            .max();
        let (setup, moves) = solver.hardest().unwrap().unwrap();
        assert_eq!((Some(moves), solver.distance(setup)), (most, Ok(most)), "{family}");
    });
}

#[test]
fn hardest_takes_128_by_128_and_refuses_more() {
    let board = Family::Random(20).board(128, 1);
    let (setup, moves) = Solver::new(&board).hardest().unwrap().unwrap();
    assert_eq!(oracle::state_graph_distance(&board, setup), Some(moves));
    let refusal = Solver::new(&Board::new(1, 128 * 128 + 1).unwrap()).hardest().unwrap_err();
    assert!(refusal.to_string().contains("16385"));
}

#[test]
fn invalid_questions_are_refused() {
    let (solver, open, wall) = (Solver::new(&"..#".parse().unwrap()), Pos::new(0, 0), Pos::new(0, 2));
    assert_eq!(solver.reach(open, open), Err(SetupError::EmptyIsStart { pos: open }));
    assert!(
        solver.reach(wall, open).is_err()
            && solver.obstacle(Setup { empty: open, start: wall, target: open }).is_err()
    );
    let reach = solver.reach(open, Pos::new(0, 1)).unwrap();
    assert_eq!([open, wall, NOWHERE].map(|pos| reach.distance(pos)), [Some(1), None, None]);
}

fn check_tile_moves(board: &Board, seed: u64, count: usize) {
    for setup in solvable_setups(board, seed, count) {
        let solution = Solver::new(board).solve(setup).unwrap().unwrap();
        let played = solution.moves().filter(|slide| slide.is_chosen()).count() as u64;
        let rating = Rating::of(&Puzzle::new(board.clone(), setup).unwrap()).unwrap();
        assert_eq!(rating.tile_moves(), played, "{setup:?} on {board:?}");
    }
}

#[test]
fn a_rating_counts_the_moves_of_the_chosen_tile() {
    for (seed, family) in (0..).zip(Family::ALL) {
        check_tile_moves(&family.board(12, seed), seed, 5);
    }
}

/// Past long detours the count is found without playing, even where optimal routes part.
#[test]
fn a_rating_counts_them_on_streets_round_large_blocks() {
    (0..400).into_par_iter().for_each(|seed| {
        let mut rng = Rand32::new(seed);
        let mut streets = || {
            let mut lines = [0; 5];
            for next in 1..lines.len() {
                lines[next] = lines[next - 1] + [1, 2, 3, 8, 9, 12, 16][below(&mut rng, 7)];
            }
            lines
        };
        let (rows, cols) = (streets(), streets());
        let is_wall = |pos: Pos| !rows.contains(&pos.row) && !cols.contains(&pos.col);
        check_tile_moves(&Board::from_fn(rows[4] + 1, cols[4] + 1, is_wall).unwrap(), seed, 40);
    });
}

#[test]
fn a_pack_keeps_its_titles_in_any_script() {
    let titles = [
        "第一关：横刀立马",
        "Ｌｅｖｅｌ　２…",
        "مرحلة ٣",
        "_ST",
        "; <b>&\"",
        "1 2 3",
        "huarong game 1",
        "👩‍👩‍👧",
        "type octile",
    ];
    let mut pack = Pack::default();
    for title in titles.map(Some).into_iter().chain([None]) {
        pack.push(title, level("_ST\n..."));
    }
    assert!(pack.iter().filter_map(|(title, _)| title).eq(titles));
    let text = pack.to_string();
    assert_eq!(Pack::read(text.as_bytes()).unwrap(), pack);
    assert_eq!(huarong::format::level::read(text.as_bytes()).unwrap().len(), titles.len() + 1);

    let typed = Pack::read_multi("Level: a\n\n+S\n\n第二关\n_S+\n;\n+S\nTitle: Three".as_bytes()).unwrap();
    assert!(typed.iter().map(|(title, _)| title.unwrap()).eq(["Level: a", "第二关", "Three"]), "{typed}");

    let mut sly = Pack::default();
    sly.push(Some("one\n+S\n; two"), multi::Puzzle::from(level("S+")));
    assert_eq!(sly.to_string(), "; one +S ; two\nS+\n");
}
