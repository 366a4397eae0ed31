//! Plans for one chosen tile.

use huarong::multi::{Game, Planner, Puzzle, Setup, SetupError};
use huarong::{Board, Direction, Pos, ReplayError, Role, Solver};
use oorandom::Rand32;
use rayon::prelude::*;

use super::levels::{
    assert_exact, check_seeded, check_stored, fewest_moves, level, plan, random_level, scattered,
};
use crate::common::families::{Family, below, solvable_setups};
use crate::common::stores::{Floor, Job, store};
use crate::common::{self, every_board};

#[test]
fn every_setup_on_every_3x3_board() {
    every_board(3, 3).par_bridge().for_each(|board| {
        let open: Vec<Pos> = board.open_positions().collect();
        for subset in 1..1_u32 << open.len() {
            let (empties, tiles): (Vec<_>, Vec<_>) =
                (0..).zip(&open).partition(|(index, _)| subset >> index & 1 == 1);
            for (&start, &target) in
                tiles.iter().flat_map(|&(_, start)| open.iter().map(move |target| (start, target)))
            {
                let setup = Setup::new(start, empties.iter().map(|(_, pos)| **pos), [target]);
                let puzzle = Puzzle::new(board.clone(), setup).unwrap();
                assert_exact(&puzzle, fewest_moves(&puzzle));
            }
        }
    });
}

#[test]
fn seeded_boards_to_5x5() {
    check_seeded(1500, |rng| {
        let board = scattered(3 + below(rng, 3), 3 + below(rng, 3), 10 * below(rng, 5), rng);
        random_level(board, 1 + below(rng, 6), 1 + below(rng, 3), rng)
    });
}

/// Long routes and long detours test the lower bound, and the comparison of states.
#[test]
fn seeded_long_boards_with_few_empty_cells() {
    check_seeded(400, |rng| {
        let board = match below(rng, 3) {
            0 => scattered(3, 16, 10, rng),
            1 => scattered(7, 8, 25, rng),
            _ => [Family::Braid, Family::Corridors, Family::Nested][below(rng, 3)]
                .board(8, rng.rand_u32().into()),
        };
        random_level(board, 2 + below(rng, 2), 1 + below(rng, 4) / 3, rng)
    });
}

/// No one empty cell is enough on a tree, and the tile may have to back into a side passage.
#[test]
fn seeded_mazes_with_many_empty_cells() {
    check_seeded(400, |rng| {
        random_level(Family::Maze.board(6, rng.rand_u32().into()), 3 + below(rng, 12), 1, rng)
    });
}

#[test]
fn the_stored_answers() {
    for (puzzle, answer) in ["several/mixed", "several/send-ahead"].into_iter().flat_map(check_stored) {
        assert_eq!(fewest_moves(&puzzle), answer);
    }
}

/// Each needs a sidestep, an empty cell that sets out early, or tiles that take turns.
#[test]
fn small_levels_that_a_cleared_route_gets_wrong() {
    let maze = "T#._.._#/__.###__/.#...#_#/_###_#.#/_..#.#.#/##_#_#../_..#_#_#/_#####_#/_..#...#/##.#_###/.__#_..#/\
                .##.##_#/__..._S#";
    for (rows, most_at_first, most) in [
        ("_##_#/S___T/.#.##", 6, 6),
        ("_##.##/S.__.+/_#.#_#", 10, 10),
        ("......S./..#..#../..#..#../..#.S#._/..#..#../T..._..T", 60, 49),
        ("_......./...S..../S.S....T/......../......../......../.S....../.ST.....", 60, 50),
        (maze, 200, 179),
    ] {
        let puzzle = level(&rows.replace('/', "\n"));
        let mut planning = Planner::new(&Solver::new(puzzle.board())).start(puzzle.setup()).unwrap().unwrap();
        assert!(planning.best().move_count() <= most_at_first, "{rows}");
        while planning.best().move_count() > most && planning.advance(1_000_000) {}
        assert!(puzzle.check(planning.best().moves()).unwrap() <= most, "{rows}");
    }
}

#[test]
fn more_effort_is_never_worse_and_none_matches_one_empty_cell() {
    let mut unproven = 0;
    for seed in 0..12 {
        let rng = &mut Rand32::new(seed);
        let puzzle = random_level(scattered(20, 20, 15, rng), 8, 2, rng).unwrap();
        let (solver, setup) = (Solver::new(puzzle.board()), puzzle.setup());
        let pairs = setup
            .empties()
            .iter()
            .flat_map(|&empty| setup.targets().iter().map(move |&target| (empty, target)));
        let alone = pairs.filter_map(|(empty, target)| solver.query(empty, setup.starts()[0], target)).min();
        let mut known = 0..=alone.map_or(u64::MAX, u64::from);
        for effort in (0..24).map(|power| (1 << power) - 1) {
            let Some(plan) = plan(&puzzle, Some(effort)) else { continue };
            assert!(
                known.contains(&plan.lower_bound()) && known.contains(&plan.move_count()),
                "{effort}: {puzzle:?}"
            );
            known = plan.lower_bound()..=plan.move_count();
            unproven += u32::from(!plan.is_optimal());
        }
    }
    assert!(unproven > 100);
}

#[test]
fn more_effort_is_never_worse_for_an_order() {
    let order = store(30, Floor::Scattered(0), 7, Job::Order(60), 1);
    let plans = [0, 3_000_000, 20_000_000].map(|effort| plan(&order, Some(effort)).unwrap());
    assert!(
        plans.is_sorted_by_key(|plan| std::cmp::Reverse(plan.move_count())) && plans[0].lower_bound() > 1000
    );
    assert!(
        plans.is_sorted_by_key(huarong::multi::Plan::lower_bound)
            && plans[2].move_count() < plans[0].move_count()
    );
}

#[test]
fn one_empty_cell_gives_the_canonical_solution_to_the_nearest_target() {
    let board = Family::Random(20).board(20, 1);
    for (_, solver) in common::every_path(&board).into_iter().chain([("new", Solver::new(&board))]) {
        for pair in solvable_setups(&board, 1, 40).chunks(2) {
            let (planner, other) =
                (Planner::new(&solver).effort(0), huarong::Setup { target: pair[1].target, ..pair[0] });
            let plan = planner.plan(&pair[0].into()).unwrap().unwrap();
            assert!(plan.is_optimal() && plan.moves().eq(solver.solve(pair[0]).unwrap().unwrap()));
            let either =
                planner.plan(&Setup::new(other.start, [other.empty], [other.target, pair[0].target]));
            let least = solver.distance(other).unwrap().unwrap_or(u64::MAX).min(plan.move_count());
            assert_eq!(either.unwrap().unwrap().move_count(), least);
        }
    }
}

#[test]
fn a_plan_of_billions_of_moves_is_made_at_once() {
    let board = Family::Ring.board(600, 0);
    let setup = Setup::new(Pos::new(0, 0), [Pos::new(0, 1), Pos::new(0, 2)], [Pos::new(300, 300)]);
    let plan = Planner::new(&Solver::new(&board)).effort(1_000_000).plan(&setup).unwrap().unwrap();
    assert!(plan.move_count() > 1 << 32 && !plan.is_optimal());
    assert!(matches!(
        Puzzle::new(board, setup).unwrap().check(plan.moves().take(200_000)),
        Err(ReplayError::OffTarget { .. })
    ));
}

#[test]
fn invalid_setups_and_moves_say_why() {
    let (board, [a, b, wall]) = ("..#".parse::<Board>().unwrap(), [0, 1, 2].map(|col| Pos::new(0, col)));
    for (setup, error) in [
        (Setup::new(a, [], [b]), SetupError::NoEmptyCell),
        (Setup::new(a, [b], []), SetupError::NoTarget),
        (Setup::order([], [b], [a]), SetupError::NoChosenTile),
        (Setup::new(a, [b, a], [b]), huarong::SetupError::EmptyIsStart { pos: a }.into()),
        (Setup::new(a, [b], [b, wall]), huarong::SetupError::OnWall { role: Role::Target, pos: wall }.into()),
    ] {
        assert_eq!(Planner::new(&Solver::new(&board)).plan(&setup).unwrap_err(), error);
        assert_eq!(Puzzle::new(board.clone(), setup), Err(error));
    }
    assert_eq!(Setup::new(a, [wall, b, b], [b]), Setup::new(a, [b, wall], [b, b]));
    for origin in [b, wall, Pos::new(usize::MAX, usize::MAX)] {
        let direction = Direction::Left;
        assert_eq!(
            level("S+#_").check([(origin, direction)]),
            Err(ReplayError::IllegalMove { index: 0, direction })
        );
    }
    assert!("S_+".parse::<huarong::Puzzle>().unwrap_err().to_string().contains("`multi`"));
    assert!(Game::new(level("__ST")).is_err());
}
