//! Inputs with known answers. All but the traps live outside the repository: set `HUARONG_CORPUS` to
//! the folder that holds `data` and `tools`, and run with `--ignored`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use huarong::format::moving_ai;
use huarong::{Board, Setup, Solver};

use crate::common::{self, answer_files, assert_answers, check_folder, read_answers, read_contest};

fn corpus() -> PathBuf {
    std::env::var_os("HUARONG_CORPUS").expect("HUARONG_CORPUS is not set").into()
}

/// Checks the 40 queries that the corpus's generator makes for a board.
fn check_generated(source: &Path, size: &str, answers: &Path) -> (Board, Vec<Setup>) {
    let output = Command::new("python3")
        .arg(corpus().join("tools/make-input"))
        .arg(source)
        .args([size, "40"])
        .output()
        .unwrap();
    let (board, setups) = read_contest(output.stdout.as_slice());
    assert_answers(&board, &setups, &read_answers(answers));
    (board, setups)
}

#[test]
fn traps() {
    assert_eq!(check_folder(&common::data("traps")), 14);
}

#[test]
#[ignore = "needs HUARONG_CORPUS"]
fn judge_data() {
    assert_eq!(check_folder(&corpus().join("data/noip2013")), 16);
}

#[test]
#[ignore = "needs HUARONG_CORPUS"]
fn large_boards() {
    let files = answer_files(&corpus().join("data/large"));
    assert!(files.len() >= 8);
    for answers in files {
        let (family, size) = answers.file_stem().unwrap().to_str().unwrap().split_once('-').unwrap();
        let (board, setups) = check_generated(Path::new(family), size, &answers);
        let solver = Solver::new(&board);
        for (setup, exact) in setups.into_iter().zip(read_answers(&answers)) {
            if exact <= Some(u32::MAX.into()) {
                assert_eq!(solver.query(setup.empty, setup.start, setup.target).map(u64::from), exact);
            }
        }
    }
}

#[test]
#[ignore = "needs HUARONG_CORPUS"]
fn moving_ai_maps() {
    let files = answer_files(&corpus().join("data/maps"));
    assert!(files.len() >= 7);
    for answers in files {
        let map = answers.with_extension("map");
        let (board, _) = check_generated(&map, "-", &answers);
        assert_eq!(moving_ai::read(File::open(map).unwrap()).unwrap(), board);
    }
}
