//! What a solver builds and when, what it and the readers allocate, and how threads share it. These tests have a
//! binary of their own, since counting allocations slows every test beside them.

mod common;

use std::io::{self, Read};
use std::sync::{Barrier, LazyLock, mpsc};
use std::time::Duration;

use common::families::{Family, OPEN, random_setups, solvable_setups};
use common::{every_path, setup};
use huarong::format::{self, contest, moves};
use huarong::{Board, Game, Pos, Puzzle, Rating, Setup, Solver, multi};
use rayon::prelude::*;

#[test]
fn a_repeated_query_on_a_prepared_solver_allocates_nothing() {
    for (family, size) in
        [(Family::Random(20), 30), (Family::Corridors, 30), (Family::Random(20), 90), (Family::Rooms, 270)]
    {
        let board = family.board(size, 1);
        for (path, solver) in every_path(&board) {
            for Setup { empty, start, target } in solvable_setups(&board, 1, 5) {
                let first = solver.query(empty, start, target);
                let counts =
                    allocation_counter::measure(|| assert_eq!(solver.query(empty, start, target), first));
                assert_eq!(counts.count_total, 0, "{path} on {family} {size}");
            }
        }
    }
}

/// The number of `setups` that a new solver takes to build its index, if `ask` is called on each.
fn questions_until_prepared(board: &Board, setups: &[Setup], ask: impl Fn(&Solver, Setup)) -> Option<usize> {
    let solver = Solver::new(board);
    setups.iter().position(|&setup| {
        ask(&solver, setup);
        solver.is_prepared()
    })
}

#[test]
fn every_kind_of_question_builds_the_index_once_it_pays() {
    let thin = Board::from_fn(6, 3000, |pos| pos.row == 2 && pos.col % 7 == 0).unwrap();
    for board in
        [Family::Random(20).board(30, 1), Family::Random(20).board(150, 1), Family::Rooms.board(200, 1), thin]
    {
        let setups = solvable_setups(&board, 1, 600);
        let several_targets =
            |Setup { empty, start, target }| multi::Setup::new(start, [empty], [target, empty]);
        let counts = [
            questions_until_prepared(&board, &setups, |solver, setup| _ = solver.distance(setup)),
            questions_until_prepared(&board, &setups, |solver, setup| _ = solver.solve(setup)),
            questions_until_prepared(&board, &setups, |solver, setup| _ = solver.distances(&[setup])),
            questions_until_prepared(&board, &setups, |solver, setup| {
                _ = solver.to_target(setup.target).unwrap().distance(setup.empty, setup.start);
            }),
            questions_until_prepared(&board, &setups, |solver, setup| {
                _ = multi::Planner::new(solver).plan(&several_targets(setup));
            }),
        ];
        assert!(counts.iter().all(|count| count.is_some_and(|count| count >= 5)), "{counts:?} on {board:?}");
    }
}

#[test]
fn a_batch_looks_ahead_and_a_short_one_builds_nothing() {
    let board = Family::Random(20).board(150, 1);
    let (solver, setups) = (Solver::new(&board), solvable_setups(&board, 1, 500));
    let expected = Solver::new(&board).with_memory_budget(0).distances(&setups);
    assert_eq!(solver.distances(&setups[..20]), expected[..20]);
    assert!(!solver.is_prepared());
    assert_eq!(solver.clone().distances(&setups), expected);
    assert!(solver.is_prepared());
}

#[test]
fn questions_that_an_index_would_not_speed_up_never_build_one() {
    let solver = Solver::new(&OPEN.board(140, 0));
    for _ in 0..100_000 {
        assert_eq!(solver.distance(setup([(5, 5), (6, 6), (5, 5)])), Ok(Some(5)));
    }
    assert!(!solver.is_prepared());
}

#[test]
fn hints_never_start_a_build() {
    let board = Family::Random(20).board(40, 1);
    let (solver, puzzle) =
        (Solver::new(&board), Puzzle::new(board.clone(), solvable_setups(&board, 1, 1)[0]).unwrap());
    let game = Game::with_solver(puzzle.clone(), &solver).unwrap();
    let mut several = multi::Game::with_planner(puzzle.into(), multi::Planner::new(&solver)).unwrap();
    let counts = allocation_counter::measure(|| {
        for _ in 0..2000 {
            assert!(game.hint().is_some() && several.hint().is_some());
            several.restart();
        }
    });
    assert!(!solver.is_prepared());
    solver.prepare();
    assert!(counts.bytes_max < solver.memory_usage() as u64 / 4, "{}", counts.bytes_max);
}

#[test]
fn searches_of_a_thin_board_hold_under_96_bytes_a_cell() {
    let board = Board::new(3, 10_000).unwrap();
    let solver = Solver::new(&board).with_memory_budget(0).with_threads(1);
    assert!(solver.distances(&solvable_setups(&board, 1, 300)).iter().all(Result::is_ok));
    assert!(solver.memory_usage() < 96 * 30_000, "{}", solver.memory_usage());
}

#[test]
fn solvability_builds_no_graph() {
    let board = OPEN.board(100, 0);
    let solver = Solver::new(&board);
    assert_eq!(solver.memory_usage(), 10_000);
    assert_eq!(solver.is_solvable(setup([(0, 0), (5, 5), (99, 99)])), Ok(true));
    let with_blocks = solver.memory_usage();
    assert_eq!(board.state_graph().node_count(), 19_800);
    assert!(solver.memory_usage() > 2 * with_blocks);
}

#[test]
fn the_index_keeps_to_its_budget() {
    let families = [
        (Family::Random(20), 30),
        (Family::Corridors, 30),
        (Family::Braid, 120),
        (Family::Aisles, 120),
        (Family::Random(35), 120),
        (Family::Random(40), 120),
        (OPEN, 200),
    ];
    // The teeth of two combs interleave, so their patterns take turns and hardly compress.
    let is_between_combs = |Pos { row, col }| match col {
        0 | 1 | 118 | 119 => false,
        2 => row % 6 > 1,
        117 => !matches!(row % 6, 3 | 4),
        _ => row % 3 == 2,
    };
    let combs = Board::from_fn(120, 120, is_between_combs).unwrap();
    for board in families.map(|(family, size)| family.board(size, 1)).into_iter().chain([combs]) {
        let usage = |budget| {
            let solver = Solver::new(&board).with_memory_budget(budget);
            solver.prepare();
            assert!(solver.is_prepared());
            solver.memory_usage()
        };
        let bare = usage(0);
        for budget in (0..32).map(|step| 5 << (step / 2 + 6) >> (step % 2)).chain([30_720, 30_719]) {
            assert!(usage(budget) - bare <= budget, "{board:?} in {budget} bytes");
        }
        assert!(usage(usize::MAX) > bare + 16 * board.rows() * board.cols());
    }
}

#[test]
fn the_default_index_of_a_million_cells_takes_between_64_and_256_mib() {
    let board = Family::Random(20).board(1024, 1);
    let [bare, _, full] = every_path(&board).map(|(_, solver)| solver.memory_usage());
    assert!((64 << 20..256 << 20).contains(&(full - bare)), "{}", full - bare);
}

/// A search of the board would take 16 bytes a cell, and a flood 8.
#[test]
fn hints_games_and_ratings_use_the_index_of_their_board() {
    let board = Family::Rooms.board(300, 1);
    let puzzle = Puzzle::new(board.clone(), solvable_setups(&board, 1, 1)[0]).unwrap();
    let unindexed = (Game::new(puzzle.clone()).unwrap().hint(), Rating::of(&puzzle));
    let solver = Solver::new(&board);
    solver.prepare();
    assert_eq!(Rating::of(&puzzle), unindexed.1);
    let counts = allocation_counter::measure(|| {
        assert_eq!(solver.solve(puzzle.setup()).unwrap().unwrap().moves().next(), unindexed.0);
        assert_eq!(Game::new(puzzle.clone()).unwrap().hint(), unindexed.0);
    });
    assert!(counts.bytes_total < 300 * 300, "{}", counts.bytes_total);
}

#[test]
fn any_live_index_serves_a_game() {
    let board = Family::Rooms.board(300, 1);
    let puzzle = Puzzle::new(board.clone(), solvable_setups(&board, 1, 1)[0]).unwrap();
    let searches = |start: &dyn Fn() -> Game| {
        start();
        allocation_counter::measure(|| assert!(start().hint().is_some())).bytes_total > 300 * 300
    };
    let (kept, dropped) = (Solver::new(&board), Solver::new(&board));
    kept.prepare();
    dropped.prepare();
    drop(dropped);
    assert!(!searches(&|| Game::new(puzzle.clone()).unwrap()));

    // An equal board that is no clone knows of no index, so the user must name it.
    let twin = Puzzle::new(Family::Rooms.board(300, 1), puzzle.setup()).unwrap();
    assert!(searches(&|| Game::new(twin.clone()).unwrap()));
    assert!(!searches(&|| Game::with_solver(twin.clone(), &kept).unwrap()));
    assert_eq!(Rating::with_solver(&twin, &kept), Rating::of(&puzzle));
}

#[test]
fn a_game_takes_up_an_index_that_is_built_after_it() {
    let board = Family::Rooms.board(300, 1);
    let game = Game::new(Puzzle::new(board.clone(), solvable_setups(&board, 1, 1)[0]).unwrap()).unwrap();
    let hint = game.hint();
    let solver = Solver::new(&board).with_threads(1);
    solver.prepare();
    let index_bytes = i64::try_from(solver.memory_usage()).unwrap() - 50 * 300 * 300;
    assert_eq!(game.hint(), hint);
    // The game now holds the index, so that outlives the solver.
    assert!(-allocation_counter::measure(|| drop(solver)).bytes_current < index_bytes / 10);
    assert!(-allocation_counter::measure(|| drop(game)).bytes_current > index_bytes);
}

#[test]
fn a_loaded_game_searches_only_if_it_is_asked_before_it_has_a_solver() {
    let board = Family::Rooms.board(300, 1);
    let game = Game::new(Puzzle::new(board.clone(), solvable_setups(&board, 1, 1)[0]).unwrap()).unwrap();
    let (saved, solver, mut loaded) = (game.to_string(), Solver::new(&board), Vec::new());
    solver.prepare();
    // The graph alone would take 24 bytes a cell, on top of the walls and the blocks.
    let counts = allocation_counter::measure(|| loaded.push(saved.parse::<Game>().unwrap()));
    assert!(counts.bytes_current < 24 * 300 * 300, "{}", counts.bytes_current);

    let (mut served, mut misled) = (loaded[0].clone(), loaded[0].clone());
    served.set_solver(&solver);
    misled.set_solver(&Solver::new(&OPEN.board(300, 0)));
    let expected = (game.par(), game.hint());
    let counts = allocation_counter::measure(|| assert_eq!((served.par(), served.hint()), expected));
    assert!(counts.bytes_total < 8 * 300 * 300, "{}", counts.bytes_total);
    assert_eq!((misled.par(), misled.hint()), expected);
}

#[test]
fn a_solver_for_other_walls_is_passed_over() {
    let (puzzle, other) =
        ("..._\n..#S\nT...".parse::<Puzzle>().unwrap(), Solver::new(&Board::new(3, 4).unwrap()));
    assert_eq!(Rating::with_solver(&puzzle, &other).unwrap().par(), 28);
    assert_eq!(Game::with_solver(puzzle, &other).unwrap().par(), 28);
}

/// The counter sees only this thread, so memory that another thread allocated goes missing from it.
#[test]
fn a_solver_with_one_thread_starts_no_other() {
    let setups = solvable_setups(&Family::Random(20).board(260, 1), 1, 50).repeat(20);
    let mut kept = None;
    let counts = allocation_counter::measure(|| {
        let solver =
            Solver::new(&Family::Random(20).board(260, 1)).with_threads(1).with_memory_budget(8 << 20);
        assert!(kept.insert(solver).distances(&setups).iter().all(Result::is_ok));
    });
    let (solver, allocated) = (kept.unwrap(), usize::try_from(counts.bytes_current).unwrap());
    assert!(solver.is_prepared());
    assert!((solver.memory_usage()..solver.memory_usage() + 2000).contains(&allocated), "{allocated}");
}

#[test]
fn a_lazy_solver_can_be_prepared_from_rayon_jobs() {
    let (finished, watchdog) = mpsc::channel();
    std::thread::spawn(move || {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
        for seed in 0..8 {
            let setups = solvable_setups(&Family::Random(20).board(200, seed), seed, 64);
            let lazy = LazyLock::new(|| {
                let solver = Solver::new(&Family::Random(20).board(200, seed));
                solver.prepare();
                assert_eq!(solver.distances(&setups.repeat(100)).len(), 6400);
                solver
            });
            let all_solved = || setups.par_iter().all(|&setup| lazy.distance(setup).unwrap().is_some());
            assert!(if seed % 2 == 0 { pool.install(all_solved) } else { all_solved() });
        }
        finished.send(()).unwrap();
    });
    watchdog.recv_timeout(Duration::from_secs(300)).expect("it hung or failed");
}

#[test]
fn reported_memory_is_what_was_allocated() {
    // Small enough that no other thread takes part, which the counter would not see.
    for (family, budget) in
        [(Family::Random(20), usize::MAX), (Family::Random(20), 40_000), (Family::Corridors, usize::MAX)]
    {
        let setups = solvable_setups(&family.board(44, 1), 1, 5);
        let mut kept = None;
        let counts = allocation_counter::measure(|| {
            let solver = kept.insert(Solver::new(&family.board(44, 1)).with_memory_budget(budget));
            solver.prepare();
            assert!(solver.distances(&setups).iter().all(Result::is_ok));
        });
        let (reported, allocated) =
            (kept.unwrap().memory_usage(), usize::try_from(counts.bytes_current).unwrap());
        assert!(reported <= allocated && allocated < reported + 2000, "{reported} against {allocated}");
    }
}

#[test]
fn threads_racing_on_the_first_query_agree() {
    for seed in 0..20 {
        let fresh_board = || Family::Random(20).board(30, seed);
        let setups: Vec<Setup> = random_setups(&fresh_board(), seed).take(100).collect();
        let expected = Solver::new(&fresh_board()).distances(&setups);
        let (solver, barrier) = (Solver::new(&fresh_board()), Barrier::new(8));
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    barrier.wait();
                    assert!(setups.iter().map(|&setup| solver.distance(setup)).eq(expected.iter().copied()));
                });
            }
        });
    }
}

#[test]
fn prepare_and_distances_work_inside_a_parallel_iterator() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(8).build().unwrap();
    for (seed, size) in (0..).zip([100, 260, 260, 260]) {
        let fresh_board = || Family::Random(20).board(size, seed);
        let setups = solvable_setups(&fresh_board(), seed, 100);
        let plain = Solver::new(&fresh_board()).with_memory_budget(0);
        let expected: Vec<_> = setups.iter().map(|&setup| plain.distance(setup)).collect();
        let solver = Solver::new(&fresh_board());
        pool.install(|| {
            (0..24).into_par_iter().for_each(|task| {
                if task % 3 > 0 {
                    solver.prepare();
                    assert!(solver.is_prepared());
                }
                assert_eq!(solver.distances(&setups), expected);
            });
        });
    }
}

#[test]
fn billions_of_moves_stream_in_the_memory_of_the_board() {
    let board = Family::Ring.board(400, 0);
    let solution = Solver::new(&board).solve(setup([(0, 1), (0, 0), (200, 200)])).unwrap().unwrap();
    assert!(solution.move_count() > 3_000_000_000);
    // The search from the target takes 16 bytes a cell, and the floods 12.
    let counts =
        allocation_counter::measure(|| assert_eq!(solution.moves().take(2_000_000).count(), 2_000_000));
    assert!(counts.bytes_max < 32 * 400 * 400);
}

#[test]
fn public_types_fit_in_a_game_struct() {
    macro_rules! assert_portable {
        ($($public:ty),*) => {$({
            fn check<T: Clone + Send + Sync + std::fmt::Debug + 'static>() {}
            check::<$public>();
        })*};
    }
    assert_portable!(
        Board,
        Solver,
        huarong::StateGraph,
        huarong::StateArcs,
        huarong::Puzzle,
        huarong::Solution,
        huarong::Moves
    );
    assert_portable!(
        huarong::TargetMap,
        huarong::BestMoves,
        huarong::Game,
        huarong::Slides,
        huarong::Generator,
        huarong::Rating
    );
    assert_portable!(
        huarong::multi::Planning,
        huarong::multi::Plan,
        huarong::multi::Game,
        huarong::multi::Rating
    );
    assert_portable!(format::Document, format::ParseError, contest::Contest, contest::Queries);
    #[cfg(feature = "proptest")]
    assert_portable!(
        huarong::verify::Checker,
        huarong::verify::Counterexample,
        huarong::strategy::Puzzles,
        huarong::strategy::Shrinking<Board>
    );
}

#[test]
fn huge_claims_are_refused_without_allocating_them() {
    for (text, cause) in [
        ("100000 100000 1\n", "over the limit of 16777216 cells"),
        ("2 2 1000000000000000000\n", "too large"),
        ("2 2 16777217\n", "over the limit of 16777216 queries"),
        ("4096 4096 16777216\n", "truncated grid"),
        ("1 1 16777216\n1\n", "fewer queries"),
        ("type octile\nheight 4096\nwidth 4096\nmap\n", "truncated grid"),
        ("type octile\nheight 4294967295\nwidth 4294967295\nmap\n", "over the limit"),
    ] {
        let counts = allocation_counter::measure(|| {
            assert!(format::read(text.as_bytes()).unwrap_err().to_string().contains(cause), "{text}");
        });
        assert!(counts.bytes_max < 1 << 16);
    }
}

#[test]
fn endless_input_is_refused_in_bounded_memory() {
    let counts = allocation_counter::measure(|| {
        assert!(format::read(io::repeat(b'.')).unwrap_err().to_string().contains("256 MiB in a file"));
    });
    assert!(counts.bytes_max < 1 << 30);
}

#[test]
fn each_limit_below_that_of_a_file_is_named() {
    let cases = [
        ("7", 100, "too large"),
        (".", (1 << 24) + 1, "16777216 cells"),
        ("................\n", (1 << 20) + 1, "16777216 cells"),
        ("; a\nS+\n", (1 << 17) + 1, "levels in a file"),
        ("S+\n\n", (1 << 17) + 1, "levels in a file"),
    ];
    cases.into_par_iter().with_max_len(1).for_each(|(repeated, count, cause)| {
        let error = format::read(repeated.repeat(count).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{repeated:?}: {error}");
    });
    let long_game = format!("huarong game 1\nS+\nplayed {}r", "r l ".repeat(1 << 23));
    assert!(long_game.parse::<Game>().unwrap_err().to_string().contains("at most 16777216 moves"));
    assert!(
        moves::read(io::repeat(b'u').take((1 << 26) + 1)).unwrap_err().to_string().contains("67108864 moves")
    );
}

#[test]
fn short_lines_take_no_memory_of_their_own() {
    for line in ["\n", ";\n", ",,\n", "A title\n"] {
        let text = format!("{}S+", line.repeat(200_000));
        let counts = allocation_counter::measure(|| assert!(text.parse::<Puzzle>().is_ok(), "{line:?}"));
        assert!(counts.bytes_max < 1 << 12, "{line:?}");
    }
}

#[test]
fn queries_are_stored_compactly() {
    let (text, mut kept) = (format!("1 2 500000\n1 1\n{}", "1 1 1 2 1 1\n".repeat(500_000)), None);
    let counts = allocation_counter::measure(|| kept = contest::read(text.as_bytes()).ok());
    assert_eq!(kept.unwrap().queries().len(), 500_000);
    assert!(counts.bytes_current < 8 * 500_000);
}

#[test]
fn a_first_plan_on_a_thin_floor_takes_memory_for_its_cells_and_not_its_moves() {
    let (row, wall) = (".".repeat(1997), "#".repeat(1998));
    for level in [format!("T{row}..\n.{wall}.\n{row}__S"), format!("S{0}{1}T{1}{0}_", "_".repeat(2000), &row)]
    {
        let level: multi::Puzzle = level.parse().unwrap();
        let planner = multi::Planner::new(&Solver::new(level.board())).effort(0);
        let counts = allocation_counter::measure(|| {
            assert!(planner.plan(level.setup()).unwrap().unwrap().move_count() > 7_000_000);
        });
        assert!(counts.bytes_max < 12 << 20, "{}", counts.bytes_max);
    }
}

#[test]
fn an_order_of_too_many_slides_is_refused_at_once() {
    let level: multi::Puzzle = format!("+{}", "S".repeat(9999)).parse().unwrap();
    let counts = allocation_counter::measure(|| {
        let error = multi::Planner::new(&Solver::new(level.board())).plan(level.setup()).unwrap_err();
        assert!(matches!(error, multi::SetupError::TooManySlides { slides: 49_995_000, .. }));
        assert!(error.to_string().contains("the limits are 8388608 slides"));
    });
    assert!(counts.bytes_max < 1 << 20, "{}", counts.bytes_max);
    let counts = allocation_counter::measure(|| assert!(multi::Game::new(level).unwrap_err().is_too_large()));
    assert!(counts.bytes_max < 2 << 20, "{}", counts.bytes_max);
    assert!(!multi::Game::new("S#S+".parse().unwrap()).unwrap_err().is_too_large());
}

/// Its tiles are only 60,000 slides from the target, but each of those takes a walk round the ring.
#[test]
#[ignore = "long"]
fn an_order_whose_first_plan_is_too_long_is_refused() {
    let (row, wall) = (".".repeat(29_997), "#".repeat(29_998));
    let level: multi::Puzzle = format!("T{row}.S\n.{wall}.\n{row}__S").parse().unwrap();
    assert!(multi::Game::new(level).unwrap_err().is_too_large());
}

#[test]
fn a_large_file_that_is_not_text_is_refused_before_it_is_decoded() {
    for (mark, byte) in [(&b""[..], 0xFF), (b"\xEF\xBB\xBF", 0x80), (b"\xFF\xFE", 0xD8)] {
        let counts = allocation_counter::measure(|| {
            let error = format::read(mark.chain(io::repeat(byte).take(24 << 20))).unwrap_err();
            assert!(error.to_string().contains("save it as UTF-8"), "{error}");
        });
        assert!(counts.bytes_max < 64 << 20, "{}", counts.bytes_max);
    }
}
