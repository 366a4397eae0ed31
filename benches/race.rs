//! Whole runs of `huarong solve` beside another program that reads the contest format.
//!
//! `HUARONG_PEER` names the program, and `HUARONG_JUDGE` lists judge files, like `PATH`. The figure is
//! the CPU time of the child, from `/proc`, so it needs Linux.

#[allow(dead_code, reason = "the other benchmarks and the tests use the rest")]
#[path = "../tests/common/families.rs"]
mod families;

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use families::{Family, random_setups};
use huarong::format::contest;

/// `/proc` counts hundredths of a second, so a program is run until it has used this many.
const TICKS: u32 = 50;
const ROUNDS: usize = 5;

fn main() {
    let Some(peer) = env::var_os("HUARONG_PEER") else {
        return println!("set HUARONG_PEER to race a program");
    };
    if let Some(paths) = env::var_os("HUARONG_JUDGE") {
        race("judge files", &env::split_paths(&paths).collect::<Vec<_>>(), &peer);
    }
    let scattered = [0, 10, 20, 30].map(|percent| {
        let board = Family::Random(percent).board(30, 1);
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("random{percent}.in"));
        contest::write(
            File::create(&path).unwrap(),
            &board,
            &random_setups(&board, 1).take(500).collect::<Vec<_>>(),
        )
        .unwrap();
        path
    });
    race("scattered walls", &scattered, &peer);
}

fn race(name: &str, inputs: &[PathBuf], peer: &OsStr) {
    let (mut ours, mut theirs) = (Command::new(env!("CARGO_BIN_EXE_huarong")), Command::new(peer));
    ours.arg("solve");
    assert_eq!(answers(&mut ours, inputs), answers(&mut theirs, inputs));
    let mut rounds =
        [(); ROUNDS].map(|()| [&mut ours, &mut theirs].map(|program| seconds_a_run(program, inputs)));
    rounds.sort_by(|one, other| (one[1] / one[0]).total_cmp(&(other[1] / other[0])));
    let [ours, theirs] = rounds[ROUNDS / 2].map(|seconds| 1e3 * seconds);
    println!("{name}: huarong {ours:.1} ms, peer {theirs:.1} ms, peer / huarong {:.1}x", theirs / ours);
}

fn answers(program: &mut Command, inputs: &[PathBuf]) -> Vec<String> {
    let mut answers = Vec::new();
    for input in inputs {
        let output = program.stdin(File::open(input).unwrap()).output().unwrap();
        assert!(output.status.success());
        answers.extend(String::from_utf8(output.stdout).unwrap().split_whitespace().map(str::to_owned));
    }
    answers
}

fn seconds_a_run(program: &mut Command, inputs: &[PathBuf]) -> f64 {
    let (before, mut runs) = (child_ticks(), 0);
    while child_ticks() < before + TICKS {
        answers(program, inputs);
        runs += inputs.len() as u32;
    }
    f64::from(child_ticks() - before) / 100.0 / f64::from(runs)
}

/// The user and system time of all children so far.
fn child_ticks() -> u32 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let after_name = stat.rsplit_once(')').unwrap().1;
    after_name.split_whitespace().skip(13).take(2).map(|ticks| ticks.parse::<u32>().unwrap()).sum()
}
