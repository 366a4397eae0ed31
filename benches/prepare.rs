//! How the time to build the graph grows with the board, on every family.

mod common;

use std::process::ExitCode;

use common::families::{Family, solvable_setups};
use common::flood::Grid;
use common::scoreboard::{Scoreboard, Target, Time};
use common::{on_threads, unbuilt};

const YARDSTICK: Family = Family::Random(20);

fn main() -> ExitCode {
    let mut scores = Scoreboard::new();
    let yardstick = growth(&mut scores, YARDSTICK);
    let board = YARDSTICK.board(1000, 1);
    let mut grid = Grid::new(&board);
    let from = grid.cell(solvable_setups(&board, 1, 1)[0].empty);
    let flood = scores.time("random20 1000/flood fill", 1, || assert!(grid.fill(from) > 750_000));
    scores.ratio("graph / flood fill", yardstick, flood, Target::AtMost(40.0));
    for family in Family::ALL.into_iter().filter(|&family| family != YARDSTICK) {
        let time = growth(&mut scores, family);
        scores.ratio(&format!("{family} / random20"), time, yardstick, Target::AtMost(5.0));
    }
    scores.finish();
    common::scoreboard::exit_status()
}

/// Returns the time on the larger board.
fn growth(scores: &mut Scoreboard, family: Family) -> Time {
    let [small, large] = [316, 1000].map(|size| {
        let board = family.board(size, 1);
        scores.time_with(
            &format!("{family} {size}/graph"),
            1,
            || unbuilt(&board),
            |board| on_threads(1, || board.state_graph().arc_count()),
        )
    });
    scores.ratio("1000 / 316", large, small, Target::AtMost(25.0));
    large
}
