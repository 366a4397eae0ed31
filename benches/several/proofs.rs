//! Proving plans on small boards, at the default effort.
//!
//! `HUARONG_PEER` may name another solver. It is run with `search 0 600000` and the levels on its standard
//! input, and prints a line for each: its moves, its bound, a count and its microseconds.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use huarong::format::level::Pack;
use huarong::{Board, Direction, Pos, Solver, multi};
use oorandom::Rand32;
use pathfinding::directed::bfs::bfs_reach;

use crate::common::families::below;
use crate::common::scoreboard::{Target, once};

/// The side of a board, its percentage of walls, its empty cells, and how many of the 20 levels we mean to prove.
const SETS: [(usize, usize, usize, u32); 11] = [
    (8, 20, 3, 20),
    (10, 0, 4, 20),
    (20, 0, 2, 20),
    (10, 20, 4, 20),
    (30, 20, 2, 20),
    (10, 0, 10, 20),
    (20, 0, 5, 20),
    (10, 20, 10, 19),
    (20, 20, 3, 20),
    (20, 0, 20, 18),
    (100, 10, 500, 0),
];

struct Outcome {
    /// The moves of the plan, if one was found, and the lower bound, unless there is proven to be none.
    moves: Option<u64>,
    bound: Option<u64>,
    seconds: f64,
}

pub fn run() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("levels.txt");
    for (size, walls, empties, wanted) in SETS {
        let (set, rng) = (format!("{size} {walls}% {empties}"), &mut Rand32::new(1));
        let pack: Pack<multi::Puzzle> = (0..20).map(|_| (None, level(size, walls, empties, rng))).collect();
        fs::write(&path, pack.to_string()).unwrap();
        let mut ours = Vec::new();
        let memory = allocation_counter::measure(|| ours.extend(pack.iter().map(|(_, level)| plan(level))));
        let (proved, seconds, slowest) = summarise(&format!("{set:<15} huarong"), &ours);
        let mebibytes = f64::from((memory.bytes_max >> 20) as u32);
        println!("    proved{}", Target::AtLeast(wanted.into()).verdict(proved.into()));
        println!("    {mebibytes} MiB{}", Target::AtMost(256.0).verdict(mebibytes));

        let Some(peer) = env::var_os("HUARONG_PEER").filter(|_| wanted > 0) else { continue };
        let theirs = ask(&peer, &path);
        for (ours, theirs) in ours.iter().zip(&theirs) {
            assert!(theirs.moves.is_none() || ours.bound <= theirs.moves);
            assert!(ours.moves.is_none() || theirs.bound.is_some() && theirs.bound <= ours.moves);
        }
        let (peer_proved, peer_seconds, peer_slowest) = summarise(&format!("{:<15} peer   ", ""), &theirs);
        let speed = if peer_proved == 20 { Target::AtLeast(20.0) } else { Target::None };
        for (name, ratio, target) in [
            ("total", peer_seconds / seconds, speed),
            ("slowest", peer_slowest / slowest, Target::AtLeast(1.0)),
        ] {
            println!("    peer / huarong, {name} {ratio:.1}x{}", target.verdict(ratio));
        }
    }
}

/// A level whose chosen tile, target and empty cells are anywhere in a region that covers most of the board.
fn level(size: usize, walls: usize, empties: usize, rng: &mut Rand32) -> multi::Puzzle {
    loop {
        let board = Board::from_fn(size, size, |_| below(rng, 100) < walls).unwrap();
        let start = Pos::new(below(rng, size), below(rng, size));
        let around =
            |&pos: &Pos| Direction::ALL.map(|side| pos.neighbor(side).filter(|&next| !board.is_wall(next)));
        let mut region: Vec<Pos> =
            bfs_reach(start, |pos| around(pos).into_iter().flatten()).skip(1).collect();
        if !board.is_wall(start) && 2 * region.len() > size * size {
            let target = region[below(rng, region.len())];
            let empties: Vec<Pos> =
                (0..empties).map(|_| region.swap_remove(below(rng, region.len()))).collect();
            return multi::Puzzle::new(board, multi::Setup::new(start, empties, [target])).unwrap();
        }
    }
}

fn plan(level: &multi::Puzzle) -> Outcome {
    let (plan, time) = once(|| multi::Planner::new(&Solver::new(level.board())).plan(level.setup()).unwrap());
    let moves = plan.as_ref().map(|plan| level.check(plan.moves()).unwrap());
    assert_eq!(moves, plan.as_ref().map(multi::Plan::move_count));
    Outcome { moves, bound: plan.map(|plan| plan.lower_bound()), seconds: time.0.unwrap() }
}

fn ask(peer: &OsStr, levels: &Path) -> Vec<Outcome> {
    let output = Command::new(peer)
        .args(["search", "0", "600000"])
        .stdin(File::open(levels).unwrap())
        .output()
        .unwrap();
    let outcome = |line: &str| {
        let words: Vec<&str> = line.split(' ').collect();
        Outcome {
            moves: words[0].parse().ok(),
            bound: words[1].parse().ok(),
            seconds: words[3].parse::<f64>().unwrap() / 1e6,
        }
    };
    String::from_utf8(output.stdout).unwrap().lines().map(outcome).collect()
}

/// Prints and returns the levels proved, the total time and the longest.
fn summarise(name: &str, outcomes: &[Outcome]) -> (u32, f64, f64) {
    let proved = outcomes.iter().map(|outcome| u32::from(outcome.moves == outcome.bound)).sum();
    let planned = outcomes.iter().filter_map(|outcome| outcome.moves.zip(outcome.bound));
    let (count, moves, bounds) =
        planned.fold((0, 0, 0), |sums, (moves, bound)| (sums.0 + 1, sums.1 + moves, sums.2 + bound));
    let times = outcomes.iter().map(|outcome| outcome.seconds);
    let (total, slowest) = (times.clone().sum(), times.fold(0.0, f64::max));
    println!(
        "{name} proved {proved}, planned {count} in {moves} moves (at least {bounds}), {total:.3} s, slowest {slowest:.3} s"
    );
    (proved, total, slowest)
}
