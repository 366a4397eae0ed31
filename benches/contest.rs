//! Boards of the contest's size, 30×30, beside other solvers.

mod common;

use std::process::ExitCode;

use common::families::{Family, OPEN};
use common::peers::{Exported, Hierarchy, Textbook};
use common::scoreboard::{Scoreboard, Target};
use common::{Workload, prepared, unbuilt, unindexed};
use huarong::reference;

fn main() -> ExitCode {
    let mut scores = Scoreboard::new();
    for (family, over_textbook, over_hierarchy) in [
        (Family::Random(20), Target::AtLeast(110.0), Target::AtLeast(3.0)),
        (Family::Corridors, Target::AtLeast(25.0), Target::AtLeast(3.0)),
        (OPEN, Target::None, Target::None),
    ] {
        let board = family.board(30, 1);
        let workload = Workload::new(&board, 500);
        let name = |contender: &str| format!("{family} 30/{contender}");
        let (mut textbook, mut hierarchy) = (Textbook::new(&board), Hierarchy::new(Exported::new(&board)));

        scores.time_with(&name("graph"), 1, || unbuilt(&board), |board| board.state_graph().arc_count());
        scores.time(&name("index"), 1, || prepared(&board));
        scores.solver(&name("no index"), &workload, &unindexed(&board));
        let ours = scores.solver(&name("prepared"), &workload, &prepared(&board));
        let theirs = scores.queries(&name("textbook"), &workload, |setup| textbook.distance(setup));
        scores.ratio("textbook / prepared", theirs, ours, over_textbook);
        let theirs = scores.queries(&name("fast_paths"), &workload, |setup| hierarchy.distance(setup));
        scores.ratio("fast_paths / prepared", theirs, ours, over_hierarchy);
        scores.queries(&name("reference"), &workload.first(20), |setup| {
            reference::distance(&board, setup).unwrap()
        });
    }
    scores.finish();
    common::scoreboard::exit_status()
}
