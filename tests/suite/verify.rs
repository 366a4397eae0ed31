//! The module `verify` must find planted bugs, and the strategies must keep their word.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashSet, VecDeque};

use huarong::strategy::{self, Family};
use huarong::verify::{Checker, Fault, check_solver, judge_inputs, minimize};
use huarong::{Board, Direction, Pos, Puzzle, ReplayError, Setup, Solver, reference};
use proptest::prelude::*;
use proptest::strategy::{ValueTree, check_strategy_sanity};
use proptest::test_runner::{TestError, TestRunner};
use rayon::prelude::*;

use crate::common::{self, batch, level, oracle, seeded};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    NoCaseForStartOnTarget,
    EmptyPassesThroughTile,
    DetoursCappedAt8,
    OnlyShortestRoutes,
    VisitedPerCell,
    ColumnsBoundedByRows,
    WrapsAt16Bits,
    InfinityIs100000,
}

const SMALL_BUGS: [Bug; 6] = [
    Bug::NoCaseForStartOnTarget,
    Bug::EmptyPassesThroughTile,
    Bug::DetoursCappedAt8,
    Bug::OnlyShortestRoutes,
    Bug::VisitedPerCell,
    Bug::ColumnsBoundedByRows,
];

const LARGE_BUGS: [Bug; 2] = [Bug::WrapsAt16Bits, Bug::InfinityIs100000];

/// Dijkstra's algorithm over (tile, the cell that it just left), with a flood for each detour.
fn simple_solver(puzzle: &Puzzle, bug: Option<Bug>) -> Option<u64> {
    let (board, Setup { empty, start, target }) = (puzzle.board(), puzzle.setup());
    // These spoil only the answer, and need boards on which this search is too slow to shrink.
    let exact = || Solver::new(board).distance(puzzle.setup()).unwrap();
    match bug {
        Some(Bug::WrapsAt16Bits) => return exact().map(|moves| moves % (1 << 16)),
        Some(Bug::InfinityIs100000) => return exact().filter(|&moves| moves < 100_000),
        _ => {}
    }
    let has = |planted| bug == Some(planted);
    let neighbours = |pos| {
        let in_bounds = move |next: &Pos| {
            !(board.is_wall(*next) || has(Bug::ColumnsBoundedByRows) && next.col >= board.rows())
        };
        Direction::ALL.map(|direction| oracle::origin(pos, direction)).into_iter().filter(in_bounds)
    };
    let index = |pos: Pos| pos.row * board.cols() + pos.col;
    let flood = |from: Pos, blocked: Option<Pos>| {
        let (mut steps, mut queue) = (vec![None; board.rows() * board.cols()], VecDeque::new());
        if Some(from) != blocked {
            steps[index(from)] = Some(0_u64);
            queue.push_back((from, 0));
        }
        while let Some((pos, count)) = queue.pop_front() {
            for next in neighbours(pos) {
                if steps[index(next)].is_none() && Some(next) != blocked {
                    steps[index(next)] = Some(count + 1);
                    queue.push_back((next, count + 1));
                }
            }
        }
        steps
    };
    let to_target = flood(target, None);
    let (mut queue, mut visited) = (BTreeSet::from([(0, start, empty)]), HashSet::new());
    while let Some((moves, tile, empty)) = queue.pop_first() {
        if tile == target && (moves > 0 || !has(Bug::NoCaseForStartOnTarget)) {
            return Some(moves);
        }
        if !visited.insert((tile, if has(Bug::VisitedPerCell) { tile } else { empty })) {
            continue;
        }
        let walks = flood(empty, (!has(Bug::EmptyPassesThroughTile)).then_some(tile));
        for next in neighbours(tile)
            .filter(|&next| !has(Bug::OnlyShortestRoutes) || to_target[index(next)] < to_target[index(tile)])
        {
            let walk =
                walks[index(next)].filter(|&steps| !(has(Bug::DetoursCappedAt8) && moves > 0 && steps > 8));
            queue.extend(walk.map(|steps| (moves + steps + 1, next, tile)));
        }
    }
    None
}

fn area(puzzle: &Puzzle) -> usize {
    puzzle.board().rows() * puzzle.board().cols()
}

/// Runs `hunt` with 30 seeds, and returns the median `size` of what at least 29 of them must find.
fn median_size(
    bug: Bug,
    hunt: impl Fn(u64) -> Option<Puzzle> + Sync + Send,
    size: fn(&Puzzle) -> usize,
) -> usize {
    let found: Vec<Puzzle> = (0..30).into_par_iter().filter_map(hunt).collect();
    assert!(found.len() >= 29, "{bug:?} was caught {} times", found.len());
    for puzzle in &found {
        assert_ne!(Ok(simple_solver(puzzle, Some(bug))), reference::distance(puzzle.board(), puzzle.setup()));
    }
    let mut sizes: Vec<usize> = found.iter().map(size).collect();
    sizes.sort_unstable();
    sizes[sizes.len() / 2]
}

#[test]
fn the_simple_solver_passes_without_a_bug() {
    check_solver(|puzzle| simple_solver(puzzle, None)).unwrap();
}

#[test]
fn the_checker_catches_and_shrinks_every_planted_bug() {
    for bug in SMALL_BUGS.into_iter().chain(LARGE_BUGS) {
        let solve = |puzzle: &Puzzle| simple_solver(puzzle, Some(bug));
        let hunt = |seed| Some(Checker::new().seed(seed).check(solve).err()?.puzzle().clone());
        // A large bug needs a long level, on a board that cannot shrink much. The checker's longest
        // levels take over 100,000 moves, so it is the answer that must come down.
        let moves = |puzzle: &Puzzle| simple_solver(puzzle, None).unwrap() as usize;
        let (median, most) = match bug {
            Bug::WrapsAt16Bits => (median_size(bug, hunt, moves), 66_000),
            Bug::InfinityIs100000 => (median_size(bug, hunt, moves), 100_500),
            _ => (median_size(bug, hunt, area), 20),
        };
        assert!(median <= most, "{bug:?} shrank to {median}");
    }
}

/// The checker has traps for these bugs. The strategies have only their boards.
#[test]
fn the_strategies_alone_catch_and_shrink_the_small_bugs() {
    for bug in SMALL_BUGS {
        let hunt = |seed| {
            let config = ProptestConfig {
                rng_seed: prop::test_runner::RngSeed::Fixed(seed),
                max_shrink_iters: 10_000,
                ..seeded(4000)
            };
            let outcome = TestRunner::new(config).run(
                &strategy::solvable_puzzles(strategy::Boards::default()),
                |puzzle| {
                    prop_assert_eq!(
                        Ok(simple_solver(&puzzle, Some(bug))),
                        Solver::new(puzzle.board()).distance(puzzle.setup())
                    );
                    Ok(())
                },
            );
            if let Err(TestError::Fail(_, puzzle)) = outcome { Some(puzzle) } else { None }
        };
        let median = median_size(bug, hunt, area);
        assert!(median <= 20, "{bug:?} shrank to {median} cells");
    }
}

#[test]
fn a_counterexample_prints_a_picture_and_a_test() {
    let found = check_solver(|puzzle| simple_solver(puzzle, Some(Bug::EmptyPassesThroughTile))).unwrap_err();
    let expected = "the solver fails on this puzzle:\n\n    _ST\n\nexpected: no solution\nactual:   3 moves\n\
        as a test: assert_eq!(solve(&\"_ST\".parse::<huarong::Puzzle>().unwrap()), None);";
    assert_eq!((found.to_string().as_str(), format!("{found:?}").as_str()), (expected, expected));
}

#[test]
fn a_panic_is_a_counterexample() {
    let found = check_solver(|puzzle| {
        assert!(puzzle.board().rows() < 5, "too tall");
        simple_solver(puzzle, None)
    });
    let found = found.unwrap_err();
    assert_eq!(
        (area(found.puzzle()), found.actual()),
        (5, Err(&Fault::Failed("panicked: too tall".to_owned())))
    );
}

#[test]
fn batches_expose_stale_state_and_small_arrays() {
    let stale = Checker::new().check_batches(|board, setups| {
        let mut last = None;
        Ok(batch(board, setups).into_iter().map(|answer| *last.insert(answer.or(last.flatten()))).collect())
    });
    assert_eq!(stale.unwrap_err().setups().len(), 2);

    let overflow = Checker::new().check_batches(|board, setups| {
        Ok(batch(board, &setups[..setups.len().min(if board.cols() < 30 { 500 } else { 400 })]))
    });
    let overflow = overflow.unwrap_err();
    assert_eq!(overflow.puzzle().board().cols(), 30);
    assert_eq!(overflow.actual(), Err(&Fault::Failed("gave 400 answers instead of 401".to_owned())));
}

#[test]
fn a_time_out_comes_back_whole_and_blames_no_query() {
    let mut slow_runs = 0;
    let found = Checker::new().check_batches(|board, setups| {
        let is_slow = board.rows() == 30 && setups.len() > 100;
        slow_runs += usize::from(slow_runs > 0 || is_slow);
        if is_slow { Err(Fault::TimedOut) } else { Ok(batch(board, setups)) }
    });
    let found = found.unwrap_err();
    assert_eq!((found.actual(), found.setups().len(), slow_runs), (Err(&Fault::TimedOut), 500, 1));
    assert!(found.to_string().starts_with("the solver fails on a batch of 500 queries"), "{found}");
}

#[test]
fn shrinking_stops_after_counted_work_and_says_so() {
    // Only the last trap fails, and it can hardly shrink.
    let mut calls = 0;
    let found = check_solver(|puzzle| {
        let is_large = puzzle.board().rows() == 30;
        calls += usize::from(is_large);
        Solver::new(puzzle.board())
            .distance(puzzle.setup())
            .unwrap()
            .filter(|&moves| !is_large || moves < 20_000)
    });
    let found = found.unwrap_err();
    assert!((500..700).contains(&calls) && !found.is_minimal(), "{calls} calls: {found}");
    assert!(found.to_string().contains("shrinking stopped early"));
    assert!(check_solver(|_| None).unwrap_err().is_minimal());
}

#[test]
fn judge_inputs_keep_to_their_tiers_and_are_mostly_solvable() {
    for seed in 0..30 {
        let inputs: Vec<_> = judge_inputs(seed, 20).collect();
        for (tier, side, queries) in
            [(&inputs[..6], 10, 1), (&inputs[6..12], 30, 10), (&inputs[12..], 30, 500)]
        {
            for (board, setups) in tier {
                assert!(board.rows().max(board.cols()) <= side && setups.len() == queries);
                assert!(4 * batch(board, setups).iter().flatten().count() >= 3 * queries, "{board:?}");
            }
        }
        let answers: Vec<_> = inputs.iter().flat_map(|(board, setups)| batch(board, setups)).collect();
        assert!(answers.contains(&None) && answers.contains(&Some(0)) && answers.contains(&Some(160_745)));
    }
    assert!(judge_inputs(1, 5).eq(judge_inputs(1, 5)) && judge_inputs(1, 5).ne(judge_inputs(2, 5)));
    assert!((0..12).all(|count| judge_inputs(0, count).count() == count));
}

#[test]
fn every_planted_bug_fails_a_judge_input_of_every_seed() {
    (0..30).into_par_iter().for_each(|seed| {
        // The traps come first in their inputs, and the simple solver is too slow for all the rest.
        let puzzles = |(board, setups): (Board, Vec<Setup>)| {
            setups.into_iter().take(12).map(move |setup| Puzzle::new(board.clone(), setup).unwrap())
        };
        let is_right = |puzzle: &Puzzle, bug| {
            Ok(simple_solver(puzzle, bug)) == Solver::new(puzzle.board()).distance(puzzle.setup())
        };
        let last_tier: Vec<Puzzle> = judge_inputs(seed, 20).skip(12).flat_map(puzzles).collect();
        for bug in SMALL_BUGS.into_iter().chain(LARGE_BUGS) {
            let caught = last_tier.iter().find(|puzzle| !is_right(puzzle, Some(bug)));
            assert!(caught.is_some_and(|puzzle| is_right(puzzle, None)), "{bug:?} with seed {seed}");
        }
    });
}

#[test]
fn a_puzzle_debugs_as_its_picture() {
    assert_eq!(format!("{:#?}", level("_ST\n..#")), "Puzzle(\n_ST\n..#\n)");
}

#[test]
fn tricky_puzzles_need_a_detour_and_few_solvable_ones_are_won() {
    let (mut runner, mut won) = (TestRunner::new(seeded(1)), 0);
    for _ in 0..300 {
        let tricky =
            strategy::tricky_puzzles(strategy::boards(1..=8, 1..=8)).new_tree(&mut runner).unwrap().current();
        let par = reference::distance(tricky.board(), tricky.setup()).unwrap();
        assert!(par.is_some() && oracle::direct_distance(tricky.board(), tricky.setup()) > par, "{tricky}");
        let plain =
            strategy::solvable_puzzles(strategy::Boards::default()).new_tree(&mut runner).unwrap().current();
        won += usize::from(plain.setup().start == plain.setup().target);
    }
    assert!((1..20).contains(&won), "{won}");
}

#[test]
fn solvable_setups_stay_solvable_on_a_maze() {
    let (mut runner, board) = (TestRunner::new(seeded(1)), common::families::Family::Maze.board(11, 1));
    for _ in 0..100 {
        shrink_fully(&strategy::solvable_setups(&board), &mut runner, |&setup| {
            assert!(reference::distance(&board, setup).unwrap() > Some(0));
        });
    }
}

#[test]
fn the_strategies_keep_the_contract_of_proptest() {
    let boards = strategy::boards(1..=4, 1..=4);
    let checks: [&(dyn Fn() + Sync); 5] = [
        &|| check_strategy_sanity(boards.clone(), None),
        &|| check_strategy_sanity(strategy::puzzles(boards.clone()), None),
        &|| check_strategy_sanity(strategy::solvable_puzzles(boards.clone()), None),
        &|| check_strategy_sanity(strategy::unsolvable_puzzles(boards.clone()), None),
        &|| check_strategy_sanity(strategy::tricky_puzzles(boards.clone()), None),
    ];
    checks.into_par_iter().for_each(|check| check());
}

#[test]
fn shrinking_does_not_rerun_the_known_failure() {
    let (runs, repeats, last_failure) = (Cell::new(0), Cell::new(0), RefCell::new(None));
    let outcome =
        TestRunner::new(seeded(100)).run(&strategy::puzzles(strategy::boards(6..=9, 2..=9)), |puzzle| {
            runs.set(runs.get() + 1);
            repeats.set(repeats.get() + usize::from(last_failure.borrow().as_ref() == Some(&puzzle)));
            if simple_solver(&puzzle, None) > Some(40) {
                last_failure.replace(Some(puzzle));
                return Err(TestCaseError::fail("long"));
            }
            Ok(())
        });
    assert!(outcome.is_err() && runs.get() > 30 && repeats.get() <= 1, "{repeats:?} of {runs:?}");
}

#[test]
fn minimize_stands_alone() {
    let is_unsolvable = |puzzle: &Puzzle| simple_solver(puzzle, None).is_none();
    assert_eq!(
        minimize(&level("..#..\n.S.#.\n#._.#\n...#T"), is_unsolvable).to_string().replace('\n', "").len(),
        3
    );
    let untouchable = level("..#\n_ST");
    assert_eq!(minimize(&untouchable, |_| false), untouchable);
}

/// Follows a value down one shrinking path, checking every step, and returns where it ends.
fn shrink_fully<S: Strategy>(strategy: &S, runner: &mut TestRunner, check: impl Fn(&S::Value)) -> S::Value {
    let mut tree = strategy.new_tree(runner).unwrap();
    check(&tree.current());
    // Early on, every third value passes the imagined test, and after that none does.
    for step in 0.. {
        let has_moved = step < 20 && step % 3 == 2 && tree.complicate() || tree.simplify();
        if !has_moved {
            break;
        }
        check(&tree.current());
    }
    tree.current()
}

#[test]
fn every_step_of_shrinking_keeps_size_and_kind() {
    let mut runner = TestRunner::new(seeded(1));
    for family in
        [Family::Mixed, Family::Scattered, Family::Outlines, Family::Rings, Family::Mazes, Family::Rooms]
    {
        for (rows, cols) in [(1..=1, 1..=9), (1..=9, 1..=1), (1..=2, 1..=2), (3..=10, 4..=12)] {
            let boards = strategy::boards(rows.clone(), cols.clone()).family(family);
            let fits = |board: &Board| assert!(rows.contains(&board.rows()) && cols.contains(&board.cols()));
            for _ in 0..20 {
                let smallest = shrink_fully(&boards, &mut runner, fits);
                assert!(smallest.rows() <= rows.start() + 1 && smallest.cols() <= cols.start() + 1);
                for (puzzles, is_solvable) in [
                    (strategy::puzzles(boards.clone()), None),
                    (strategy::solvable_puzzles(boards.clone()), Some(true)),
                    (strategy::unsolvable_puzzles(boards.clone()), Some(false)),
                ] {
                    shrink_fully(&puzzles, &mut runner, |puzzle| {
                        fits(puzzle.board());
                        let distance = reference::distance(puzzle.board(), puzzle.setup()).unwrap();
                        assert!(is_solvable.is_none_or(|wanted| wanted == distance.is_some()), "{puzzle}");
                    });
                }
            }
        }
    }
}

#[test]
fn move_sequences_stay_legal() {
    let (mut runner, longest) = (TestRunner::new(seeded(1)), Cell::new(0));
    for _ in 0..100 {
        let puzzle = any::<Puzzle>().new_tree(&mut runner).unwrap().current();
        shrink_fully(&strategy::legal_moves(&puzzle, 30), &mut runner, |moves| {
            assert!(!matches!(puzzle.check(moves.iter().copied()), Err(ReplayError::IllegalMove { .. })));
            longest.set(longest.get().max(moves.len()));
        });
    }
    assert_eq!(longest.get(), 30);
}

#[test]
fn impossible_sizes_abort_with_a_reason() {
    let mut runner = TestRunner::new(seeded(1));
    assert!(
        strategy::unsolvable_puzzles(strategy::boards(1..=1, 1..=2))
            .new_tree(&mut runner)
            .unwrap_err()
            .message()
            .contains("3 or more cells")
    );
    assert!(strategy::boards(0..=0, 1..=2).new_tree(&mut runner).unwrap_err().message().contains("no cells"));
    assert!(
        any_with::<Board>(strategy::boards(1..=9000, 1..=9000))
            .new_tree(&mut runner)
            .unwrap_err()
            .message()
            .contains("limit")
    );
}
