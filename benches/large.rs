//! Queries on large boards, beside other solvers.
//!
//! `HUARONG_MAPS` adds Moving AI maps, and `HUARONG_SLOW=1` adds `fast_paths` at 512×512, and a board of
//! 4096×4096. The two-core figures need the `rayon` feature.

mod common;

use std::env;
use std::process::ExitCode;

use common::families::{Family, OPEN};
use common::flood::Grid;
use common::peers::{Exported, Hierarchy};
use common::scoreboard::{Scoreboard, Target, once};
use common::{Workload, maps, on_threads, prepared, unbuilt, unindexed};
use huarong::{Board, Pos, Solver};

fn main() -> ExitCode {
    let mut scores = Scoreboard::new();
    let scattered = Family::Random(20).board(1024, 1);
    against_dijkstra(&mut scores, "random20 1024", &scattered);
    for (name, map) in maps() {
        against_dijkstra(&mut scores, &name, &map);
    }
    for family in [Family::Rooms, Family::Braid, Family::Ring, Family::Necklace, Family::Aisles, OPEN] {
        against_dijkstra(&mut scores, &format!("{family} 1024"), &family.board(1024, 1));
    }
    by_budget(&mut scores, &scattered);
    against_hierarchy(&mut scores, 128);
    if env::var_os("HUARONG_SLOW").is_some() {
        against_hierarchy(&mut scores, 512);
        against_dijkstra(&mut scores, "random20 4096", &Family::Random(20).board(4096, 1));
    }
    against_flood(&mut scores);
    without_prepare(&mut scores);
    if cfg!(feature = "rayon") {
        on_two_cores(&mut scores, &scattered);
    }
    scores.finish();
    common::scoreboard::exit_status()
}

/// The setups are too many for their part of the index to stay in the cache.
fn against_dijkstra(scores: &mut Scoreboard, name: &str, board: &Board) {
    let (workload, mut exported) = (Workload::new(board, 1500), Exported::new(board));
    let (few, name) = (workload.first(8), |contender: &str| format!("{name}/{contender}"));
    let (solver, build) = once(|| on_threads(1, || prepared(&unbuilt(board))));
    scores.record(&name("graph and index"), build);
    scores.solver(&name("no index"), &few, &unindexed(board));
    let ours = scores.solver(&name("prepared"), &workload, &solver);
    scores.time(&name("hint"), workload.setups.len(), || {
        assert!(
            workload.setups.iter().all(|&setup| solver
                .solve(setup)
                .unwrap()
                .unwrap()
                .moves()
                .next()
                .is_some())
        );
    });
    scores.solver(&name("prepared, empty cell near"), &workload.with_empty_near(board), &solver);
    let theirs = scores.queries(&name("dijkstra"), &few, |setup| exported.dijkstra(setup));
    scores.ratio("dijkstra / prepared", theirs, ours, Target::AtLeast(30.0));
}

fn by_budget(scores: &mut Scoreboard, board: &Board) {
    let workload = Workload::new(board, 300);
    for mebibytes in [8, 16, 32, 64] {
        let solver = Solver::new(board).with_memory_budget(mebibytes << 20);
        solver.prepare();
        scores.solver(&format!("random20 1024/in {mebibytes} MiB"), &workload, &solver);
    }
}

fn against_hierarchy(scores: &mut Scoreboard, size: usize) {
    let board = Family::Random(20).board(size, 1);
    let (workload, exported) = (Workload::new(&board, 200), Exported::new(&board));
    let name = |contender: &str| format!("random20 {size}/{contender}");

    // Ours includes the graph, which `fast_paths` is given.
    let our_build = scores.time_with(
        &name("graph and index"),
        1,
        || unbuilt(&board),
        |board| on_threads(1, || prepared(board)),
    );
    let (mut hierarchy, their_build) = once(|| Hierarchy::new(exported));
    scores.record(&name("fast_paths build"), their_build);
    scores.ratio(
        "fast_paths build / graph and index",
        their_build,
        our_build,
        Target::AtLeast(if size < 512 { 10.0 } else { 50.0 }),
    );

    let ours = scores.solver(&name("prepared"), &workload, &prepared(&board));
    let theirs = scores.queries(&name("fast_paths"), &workload, |setup| hierarchy.distance(setup));
    scores.ratio("fast_paths / prepared", theirs, ours, Target::AtLeast(1.0));
    let seeds: Vec<_> = workload.setups.iter().map(|&setup| hierarchy.graph.first_moves(setup)).collect();
    let mut seeds = seeds.iter().cycle();
    let theirs = scores.queries(&name("fast_paths, approach given"), &workload, |setup| {
        hierarchy.search(seeds.next()?, setup.target)
    });
    scores.ratio("fast_paths, approach given / prepared", theirs, ours, Target::AtLeast(1.0));
}

fn against_flood(scores: &mut Scoreboard) {
    let board = OPEN.board(1024, 1);
    let mut grid = Grid::new(&board);
    let centre = grid.cell(Pos::new(512, 512));
    let mut workload = Workload::new(&board, 200);
    workload.answers = prepared(&board).distances(&workload.setups).into_iter().map(Result::unwrap).collect();
    let ours = scores.solver("open 1024/no index", &workload, &unindexed(&board));
    let flood = scores.time("open 1024/flood fill", 1, || assert_eq!(grid.fill(centre), 1024 * 1024));
    scores.ratio("flood fill / no index", flood, ours, Target::AtLeast(50.0));
}

fn without_prepare(scores: &mut Scoreboard) {
    for family in [Family::Random(20), Family::Rooms] {
        let board = family.board(512, 1);
        let workload = Workload::new(&board, 3000);
        let [plain, prepared] = [false, true].map(|is_prepared| {
            let name = format!("{family} 512/loop {} prepare", if is_prepared { "after" } else { "without" });
            let answer_all = |board: &Board| {
                let solver = Solver::new(board).with_threads(1);
                if is_prepared {
                    solver.prepare();
                }
                let answers = workload.setups.iter().map(|&setup| solver.distance(setup).unwrap());
                assert!(answers.eq(workload.answers.iter().copied()));
            };
            scores.time_with(&name, 1, || unbuilt(&board), answer_all)
        });
        scores.ratio("loop without prepare / after", plain, prepared, Target::AtMost(3.0));
    }
}

fn on_two_cores(scores: &mut Scoreboard, board: &Board) {
    let (workload, solver) = (Workload::new(board, 6000), prepared(board));
    let expected: Vec<_> = workload.answers.iter().copied().map(Ok).collect();
    let [one, two] = [1, 2].map(|threads| {
        let batch = || assert_eq!(on_threads(threads, || solver.distances(&workload.setups)), expected);
        scores.time(&format!("random20 1024/batch on {threads}"), expected.len(), batch)
    });
    scores.ratio("batch: one core / two", one, two, Target::AtLeast(1.7));
    let [one, two] = [1, 2].map(|threads| {
        let name = format!("random20 1024/prepare on {threads}");
        scores.time_with(&name, 1, || unbuilt(board), |board| on_threads(threads, || prepared(board)))
    });
    scores.ratio("prepare: one core / two", one, two, Target::AtLeast(1.5));
}
