//! Peak memory of a process that builds a large board and answers solvable queries on one core.
//!
//! Each figure comes from a fresh copy of this program. It reads `/proc`, so it needs Linux.
//! `HUARONG_SLOW=1` adds boards of 2²⁴ cells.

mod common;

use std::process::{Command, ExitCode};
use std::{env, fs};

use common::families::{Family, OPEN, random_setups};
use common::scoreboard::Target;
use huarong::{Board, Pos, Setup, Solver};

/// What may be held beyond the budget of the index, in bytes a cell.
const ALLOWANCE: f64 = 96.0;

fn main() -> ExitCode {
    if let Ok(job) = env::var("HUARONG_MEASURE") {
        let (size, name) = job.split_once(' ').unwrap();
        let family = Family::ALL.into_iter().find(|family| family.to_string() == name).unwrap();
        common::on_threads(1, || measure(family, size.parse().unwrap()));
        return common::scoreboard::exit_status();
    }
    if !cfg!(target_os = "linux") {
        println!("peak memory is measured on Linux only");
        return ExitCode::SUCCESS;
    }
    println!("Peak resident bytes a cell:");
    let largest = [Family::Random(20), Family::Rooms, Family::Necklace, OPEN].map(|family| (4096, family));
    let largest = largest.into_iter().filter(|_| env::var_os("HUARONG_SLOW").is_some());
    let mut status = ExitCode::SUCCESS;
    for (size, family) in Family::ALL.map(|family| (1024, family)).into_iter().chain(largest) {
        let job = format!("{size} {family}");
        if !Command::new(env::current_exe().unwrap()).env("HUARONG_MEASURE", job).status().unwrap().success()
        {
            status = ExitCode::FAILURE;
        }
    }
    status
}

/// Setups that take moves. In a maze a tile can move only once, so there the target is beside it.
fn setups(board: &Board) -> Vec<Setup> {
    let solver = Solver::new(board);
    let solvable = |setup: Setup| {
        let Pos { row, col } = setup.start;
        let choices = [setup.target, Pos::new(row + 1, col), Pos::new(row, col + 1)]
            .map(|target| Setup { target, ..setup });
        choices
            .into_iter()
            .find(|&setup| setup.start != setup.target && solver.is_solvable(setup) == Ok(true))
    };
    random_setups(board, 1).filter_map(solvable).take(40).collect()
}

fn measure(family: Family, size: u32) {
    let (board, cells) = (family.board(size as usize, 1), f64::from(size * size));
    let setups = setups(&board);
    let answer_all = |solver: &Solver| -> Vec<u64> {
        setups.iter().map(|&setup| solver.distance(setup).unwrap().unwrap()).collect()
    };
    let report = |stage: &str, limit| {
        let peak = peak_kibibytes() * 1024.0 / cells;
        println!("{family:<10} {size} {stage:<10} {peak:>5.0}{}", Target::AtMost(limit).verdict(peak));
    };
    let answers = answer_all(&Solver::new(&board).with_memory_budget(0));
    report("unprepared", ALLOWANCE);
    let solver = Solver::new(&board);
    solver.prepare();
    assert_eq!(answer_all(&solver), answers);
    report("prepared", (f64::from(256 << 20) / cells).max(64.0) + ALLOWANCE);
}

fn peak_kibibytes() -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse().unwrap()
}
