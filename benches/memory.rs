//! Peak memory of a process that builds a million-cell board and answers queries on one core.
//!
//! Each figure comes from a fresh copy of this program. It reads `/proc`, so it needs Linux.

mod common;

use std::process::Command;
use std::{env, fs};

use common::families::{Family, random_setups};
use common::scoreboard::Target;
use huarong::Solver;

const SIZE: u32 = 1024;

fn main() {
    if let Ok(family) = env::var("HUARONG_MEASURE") {
        return common::on_threads(1, || measure(Family::ALL[family.parse::<usize>().unwrap()]));
    }
    if !cfg!(target_os = "linux") {
        return println!("peak memory is measured on Linux only");
    }
    println!("Peak resident bytes a cell at {SIZE}x{SIZE}:");
    for index in 0..Family::ALL.len() {
        let status =
            Command::new(env::current_exe().unwrap()).env("HUARONG_MEASURE", index.to_string()).status();
        assert!(status.unwrap().success());
    }
}

fn measure(family: Family) {
    let board = family.board(SIZE as usize, 1);
    let (solver, setups) = (Solver::new(&board), random_setups(&board, 1).take(40).collect::<Vec<_>>());
    let answer_all = || setups.iter().map(|&setup| solver.distance(setup)).collect::<Vec<_>>();
    let report = |stage: &str, limit| {
        let peak = peak_kibibytes() * 1024.0 / f64::from(SIZE * SIZE);
        println!("{family:<10} {stage:<10} {peak:>5.0}{}", Target::AtMost(limit).verdict(peak));
    };
    let _ = board.state_graph();
    let answers = answer_all();
    assert!(!solver.is_prepared());
    report("unprepared", 96.0);
    solver.prepare();
    assert_eq!(answer_all(), answers);
    report("prepared", 192.0);
}

fn peak_kibibytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse().unwrap()
}
