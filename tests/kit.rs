//! The verification kit: it must find planted bugs, and its strategies must keep their word.

mod common;

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::sync::Mutex;

use common::{batch, level, oracle, seeded};
use huarong::strategy::{self, Family};
use huarong::verify::{Checker, Fault, check_solver, minimize};
use huarong::{Board, Direction, Pos, Puzzle, ReplayError, Setup, Solver, reference};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{TestError, TestRunner};
use rayon::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    NoCaseForStartOnTarget,
    EmptyPassesThroughTile,
    DetoursCappedAt8,
    OnlyShortestRoutes,
    VisitedPerCell,
    ColumnsBoundedByRows,
    WrapsAt16Bits,
}

const SMALL_BUGS: [Bug; 6] = [
    Bug::NoCaseForStartOnTarget,
    Bug::EmptyPassesThroughTile,
    Bug::DetoursCappedAt8,
    Bug::OnlyShortestRoutes,
    Bug::VisitedPerCell,
    Bug::ColumnsBoundedByRows,
];

/// Dijkstra's algorithm over (tile, the cell that it just left), with a flood for each detour.
fn simple_solver(puzzle: &Puzzle, bug: Option<Bug>) -> Option<u64> {
    let (board, Setup { empty, start, target }) = (puzzle.board(), puzzle.setup());
    let has = |planted| bug == Some(planted);
    let neighbours = |pos| {
        let in_bounds = move |next: &Pos| {
            !(board.is_wall(*next) || has(Bug::ColumnsBoundedByRows) && next.col >= board.rows())
        };
        Direction::ALL.map(|direction| oracle::origin(pos, direction)).into_iter().filter(in_bounds)
    };
    let index = |pos: Pos| pos.row * board.cols() + pos.col;
    let flood = |from: Pos, blocked: Option<Pos>| {
        let (mut steps, mut queue) =
            (vec![None; board.rows() * board.cols()], VecDeque::from([(from, 0_u64)]));
        while let Some((pos, count)) = queue.pop_front() {
            if steps[index(pos)].is_none() && Some(pos) != blocked {
                steps[index(pos)] = Some(count);
                queue.extend(neighbours(pos).map(|next| (next, count + 1)));
            }
        }
        steps
    };
    let to_target = flood(target, None);
    let (mut queue, mut visited) = (BTreeSet::from([(0, start, empty)]), HashSet::new());
    while let Some((moves, tile, empty)) = queue.pop_first() {
        if tile == target && (moves > 0 || !has(Bug::NoCaseForStartOnTarget)) {
            return Some(if has(Bug::WrapsAt16Bits) { moves % (1 << 16) } else { moves });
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

/// Runs `hunt` with 30 seeds, and returns the median area of what at least 29 of them must find.
fn median_area(bug: Bug, hunt: impl Fn(u64) -> Option<Puzzle> + Sync + Send) -> usize {
    let found: Vec<Puzzle> = (0..30).into_par_iter().filter_map(hunt).collect();
    assert!(found.len() >= 29, "{bug:?} was caught {} times", found.len());
    for puzzle in &found {
        assert_ne!(Ok(simple_solver(puzzle, Some(bug))), reference::distance(puzzle.board(), puzzle.setup()));
    }
    let mut areas: Vec<usize> = found.iter().map(area).collect();
    areas.sort_unstable();
    areas[areas.len() / 2]
}

#[test]
fn the_simple_solver_passes_without_a_bug() {
    check_solver(|puzzle| simple_solver(puzzle, None)).unwrap();
}

#[test]
fn the_checker_catches_and_shrinks_every_planted_bug() {
    for bug in SMALL_BUGS.into_iter().chain([Bug::WrapsAt16Bits]) {
        // The seeds end up shrinking the same large trap, so they share those slow answers.
        let known = Mutex::new(HashMap::new());
        let solve = |puzzle: &Puzzle| match area(puzzle) {
            ..=144 => simple_solver(puzzle, Some(bug)),
            _ => *known
                .lock()
                .unwrap()
                .entry(puzzle.to_string())
                .or_insert_with(|| simple_solver(puzzle, Some(bug))),
        };
        let hunt = |seed| Some(Checker::new().seed(seed).check(solve).err()?.puzzle().clone());
        let median = median_area(bug, hunt);
        assert!(
            median <= if bug == Bug::WrapsAt16Bits { 900 } else { 20 },
            "{bug:?} shrank to {median} cells"
        );
    }
}

/// The checker has traps for these bugs. The strategies have only their boards.
#[test]
fn the_strategies_alone_catch_and_shrink_the_small_bugs() {
    for bug in SMALL_BUGS {
        let median = median_area(bug, |seed| {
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
        });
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
fn a_time_out_is_shrunk_in_few_runs() {
    let mut slow_runs = 0;
    let found = Checker::new().check_batches(|board, setups| {
        slow_runs += usize::from(slow_runs > 0 || board.rows() == 30);
        if board.rows() == 30 { Err(Fault::TimedOut) } else { Ok(batch(board, setups)) }
    });
    assert_eq!((found.unwrap_err().actual(), slow_runs), (Err(&Fault::TimedOut), 11));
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
    for step in 0.. {
        if !tree.simplify() {
            break;
        }
        check(&tree.current());
        if step < 20 && step % 3 == 1 {
            assert!(tree.complicate());
        }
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
    let (mut runner, longest) = (TestRunner::new(seeded(1)), std::cell::Cell::new(0));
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
