//! Several empty cells, against a plain search. Every plan is replayed.

mod common;

use std::fs::File;

use common::families::{Family, below, solvable_setups};
use common::{data, every_board, read_answers};
use huarong::format::level::Pack;
use huarong::multi::{Game, Plan, Planner, Puzzle, Setup, SetupError};
use huarong::{Board, Direction, Pos, ReplayError, Role, SlideError, Solver, reference};
use oorandom::Rand32;
use rayon::prelude::*;

fn level(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn plan(puzzle: &Puzzle, effort: Option<u64>) -> Option<Plan> {
    let planner = effort.into_iter().fold(Planner::new(&Solver::new(puzzle.board())), Planner::effort);
    planner.plan(puzzle.setup()).unwrap().inspect(|plan| {
        assert_eq!(puzzle.check(plan.moves()), Ok(plan.move_count()), "{puzzle:?}");
        assert!(plan.lower_bound() <= plan.move_count(), "{puzzle:?}");
    })
}

fn fewest_moves(puzzle: &Puzzle) -> Option<u64> {
    let setup = puzzle.setup();
    reference::multi_distance(puzzle.board(), setup.start(), setup.empties(), setup.targets()).unwrap()
}

fn assert_exact(puzzle: &Puzzle, expected: Option<u64>) {
    let found = plan(puzzle, None).map(|plan| (plan.move_count(), plan.is_optimal()));
    assert_eq!(found, expected.map(|moves| (moves, true)), "{puzzle:?}");
    assert_eq!(plan(puzzle, Some(0)).is_some(), expected.is_some(), "{puzzle:?}");
}

/// A level with up to that many empty cells and targets, if the board has room for one.
fn random_level(board: Board, empties: usize, targets: usize, rng: &mut Rand32) -> Option<Puzzle> {
    let mut open: Vec<Pos> = board.open_positions().collect();
    let start = (open.len() > 1).then(|| open.swap_remove(below(rng, open.len())))?;
    let mut cells = |count| (0..count).map(|_| open[below(rng, open.len())]).collect::<Vec<_>>();
    Some(Puzzle::new(board, Setup::new(start, cells(empties), cells(targets))).unwrap())
}

/// Checks seeded levels, of which a fair share must be solvable.
fn check_seeded(count: u64, make: impl Fn(&mut Rand32) -> Option<Puzzle> + Sync) {
    let levels = (0..count).into_par_iter().filter_map(|seed| make(&mut Rand32::new(seed)));
    let solvable = levels.filter_map(|puzzle| {
        let expected = fewest_moves(&puzzle);
        assert_exact(&puzzle, expected);
        expected
    });
    assert!(solvable.count() as u64 > count / 4);
}

fn scattered(rows: usize, cols: usize, percent: usize, rng: &mut Rand32) -> Board {
    Board::from_fn(rows, cols, |_| below(rng, 100) < percent).unwrap()
}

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
    check_seeded(600, |rng| {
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
    check_seeded(600, |rng| {
        random_level(Family::Maze.board(6, rng.rand_u32().into()), 3 + below(rng, 12), 1, rng)
    });
}

#[test]
fn the_stored_answers() {
    for name in ["mixed", "send-ahead"] {
        let pack = Pack::read_multi(File::open(data(&format!("several/{name}.txt"))).unwrap()).unwrap();
        let answers = read_answers(&data(&format!("several/{name}.ans")));
        assert_eq!(pack.iter().len(), answers.len());
        for ((_, puzzle), answer) in pack.iter().zip(answers) {
            assert_exact(puzzle, answer);
            assert_eq!(fewest_moves(puzzle), answer);
        }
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
        let alone = pairs.filter_map(|(empty, target)| solver.query(empty, setup.start(), target)).min();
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
    assert!("S+S".parse::<Puzzle>().unwrap_err().to_string().contains("a second 'S'"));
    assert!(Game::new(level("__ST")).is_err());
}

#[test]
fn a_game_clicks_undoes_and_saves() {
    let mut game = Game::new(level("_.S..\n.#...\n....T\n_####")).unwrap();
    assert_eq!(game.click(Pos::new(1, 3)), Err(SlideError::NotInLine { pos: Pos::new(1, 3) }));
    assert_eq!(game.click(Pos::new(0, 0)), Err(SlideError::NoTile { pos: Pos::new(0, 0) }));
    assert_eq!(game.click(Pos::new(0, 2)).unwrap().len(), 2);
    assert_eq!(game.walk_to(Pos::new(2, 3)).unwrap().len(), 3);
    let before = game.clone();
    assert!(game.slide_all([(Pos::new(2, 0), Direction::Down), (Pos::new(2, 2), Direction::Up)]).is_err());
    assert_eq!(game, before);
    game.slide_all([(Pos::new(2, 0), Direction::Down), (Pos::new(2, 4), Direction::Left)]).unwrap();
    assert_eq!(game.undo().unwrap().len(), 2);

    let saved = "huarong multi game 1\n_.S..\n.#...\n....T\n_####\nplayed 0,0:lL 0,2:uu-2,2:l\nundone 3,0:d-2,3:l\nend\n";
    assert_eq!(game.to_string(), saved);
    assert_eq!(game.to_string().parse::<Game>().as_ref(), Ok(&game));
    for len in 1..saved.len() - 1 {
        assert!(game.to_string()[..len].parse::<Game>().is_err(), "{len}");
    }
    game.restart();
    assert!(!game.can_undo() && !game.can_redo() && game.setup() == *game.puzzle().setup());
}

#[test]
fn hints_win_from_anywhere_at_any_effort() {
    let mut games = 0;
    for seed in 0..60 {
        let rng = &mut Rand32::new(seed);
        let Ok(game) = Game::new(random_level(scattered(8, 8, 25, rng), 5, 1, rng).unwrap()) else {
            continue;
        };
        let mut game = game.effort([0, 3000, 100_000][seed as usize % 3]);
        assert_eq!(game.moves_remaining(), game.par());
        for _ in 0..20 {
            let _ = game.click(Pos::new(below(rng, 8), below(rng, 8)));
            assert_eq!(game.hint().is_none(), game.is_won());
        }
        for remaining in (1..=game.moves_remaining()).rev() {
            assert_eq!(game.moves_remaining(), remaining);
            let hint = game.hint().unwrap();
            assert_eq!(game.slide(hint.origin(), hint.direction()), Ok(hint));
        }
        assert!(game.is_won() && game.hint().is_none());
        games += 1;
    }
    assert!(games > 30);
}

/// Never edit these fixtures: they stand for what users have stored.
#[test]
fn text_of_version_1_opens_whole_and_is_what_gets_written() {
    let stored = |name: &str| std::fs::read_to_string(data(&format!("multi-v1/{name}.txt"))).unwrap();
    let game = common::stored_multi_game();
    assert_eq!(stored("game").parse::<Game>().as_ref(), Ok(&game));
    assert_eq!(game.to_string(), stored("game"));
    assert_eq!(&level(&stored("puzzle")), game.puzzle());
    assert_eq!(game.puzzle().to_string(), stored("puzzle"));

    let mut pack = Pack::default();
    pack.push(Some("第一关: two docks"), game.puzzle().clone());
    pack.push(None, level("S_+"));
    pack.push(Some("Won; already"), level("*_\n_T"));
    assert_eq!(Pack::read_multi(stored("pack").as_bytes()).unwrap(), pack);
    assert_eq!(pack.to_string(), stored("pack"));
}
