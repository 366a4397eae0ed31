//! A level designer's questions.

mod common;

use std::process::ExitCode;

use common::families::{Family, random_setups};
use common::flood::Grid;
use common::prepared;
use common::scoreboard::{Scoreboard, Target, Time, once};
use huarong::{Generator, Solver};

fn main() -> ExitCode {
    let mut scores = Scoreboard::new();
    reach(&mut scores);
    hardest(&mut scores);
    for side in [4, 8, 30, 100, 300, 1000] {
        let (outcome, time) = once(|| Generator::new().size(side, side).par(u64::MAX..).generate());
        assert!(outcome.is_err());
        scores.record(&format!("{side}x{side}/refusing an impossible par"), time);
    }
    scores.finish();
    common::scoreboard::exit_status()
}

fn reach(scores: &mut Scoreboard) {
    let board = Family::Random(20).board(1024, 1);
    let (solver, mut grid) = (Solver::new(&board), Grid::new(&board));
    let work = common::Workload::new(&board, 1);
    let (setup, from) = (work.setups[0], grid.cell(work.setups[0].start));
    let ours = scores.time("random20 1024/reach", 1, || {
        assert_eq!(solver.reach(setup.empty, setup.start).unwrap().distance(setup.target), work.answers[0]);
    });
    let flood = scores.time("random20 1024/flood fill", 1, || assert!(grid.fill(from) > 800_000));
    scores.ratio("reach / flood fill", ours, flood, Target::AtMost(15.0));
}

fn hardest(scores: &mut Scoreboard) {
    const SAMPLE: usize = 100_000;
    for family in [Family::Random(0), Family::Random(20), Family::Rooms, Family::Braid, Family::Ring] {
        let board = family.board(30, 1);
        let (solver, sample) = (prepared(&board), random_setups(&board, 1).take(SAMPLE).collect::<Vec<_>>());
        let (setup, most) = solver.hardest().unwrap().unwrap();
        assert_eq!(solver.distance(setup), Ok(Some(most)));
        let ours = scores.time_with(
            &format!("{family} 30/hardest"),
            1,
            || common::unbuilt(&board),
            |board| {
                assert_eq!(Solver::new(board).hardest(), Ok(Some((setup, most))));
            },
        );
        let one = scores.time(&format!("{family} 30/prepared query"), SAMPLE, || {
            assert!(sample.iter().all(|&setup| solver.distance(setup).unwrap() <= Some(most)));
        });
        let open = f64::from(board.open_positions().count() as u32);
        let all = Time(one.0.map(|seconds| seconds * open * (open - 1.0) * open));
        scores.ratio("asking for every setup / hardest", all, ours, Target::AtLeast(300.0));
        let large = family.board(128, 1);
        scores.record(
            &format!("{family} 128/hardest"),
            once(|| Solver::new(&large).hardest().unwrap().unwrap()).1,
        );
    }
}
