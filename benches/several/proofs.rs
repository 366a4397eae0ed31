//! Proving plans on small boards, at the default effort.
//!
//! `HUARONG_LEVELS` names a program that prints a set of levels, given `ROWS COLS WALL% EMPTIES COUNT`.
//! `HUARONG_PEER` may name another solver. It is run with `search 0 600000` and the levels on its standard
//! input, and prints a line for each: its moves, its bound, a count and its microseconds.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use huarong::format::level::Pack;
use huarong::{Solver, multi};

use crate::common::scoreboard::{Target, once};

/// Each set, and how many of its 20 levels we mean to prove. Where the peer proves them all too, we mean
/// to take a twentieth of its time.
const SETS: [(&str, u32); 11] = [
    ("8 8 20 3", 20),
    ("10 10 0 4", 20),
    ("20 20 0 2", 20),
    ("10 10 20 4", 20),
    ("30 30 20 2", 20),
    ("10 10 0 10", 20),
    ("20 20 0 5", 20),
    ("10 10 20 10", 19),
    ("20 20 20 3", 20),
    ("20 20 0 20", 18),
    ("100 100 10 500", 0),
];

struct Outcome {
    /// The moves of the plan, if one was found, and the lower bound, unless there is proven to be none.
    moves: Option<u64>,
    bound: Option<u64>,
    seconds: f64,
}

pub fn run() {
    let Some(maker) = env::var_os("HUARONG_LEVELS") else {
        return println!("set HUARONG_LEVELS to plan its levels");
    };
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("levels.txt");
    for (set, wanted) in SETS {
        fs::write(&path, Command::new(&maker).args(set.split(' ')).arg("20").output().unwrap().stdout)
            .unwrap();
        let pack = Pack::read_multi(File::open(&path).unwrap()).unwrap();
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
