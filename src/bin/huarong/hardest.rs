//! `huarong hardest`

use std::process::ExitCode;

use huarong::format::level::Pack;
use huarong::{Puzzle, Solver};

use crate::failure::{Abort, print};
use crate::input::Input;
use crate::progress::Progress;

pub fn run(input: &Input) -> Result<ExitCode, Abort> {
    let boards = input.boards()?;
    let (count, mut pack) = (boards.len(), Pack::default());
    let mut progress = Progress::new(Some(count as u64), "boards");
    for (index, (title, board)) in boards.into_iter().enumerate() {
        let name = input.level_name(index, count);
        let (setup, moves) = Solver::new(&board)
            .hardest()
            .map_err(|error| Abort::about(&name, error))?
            .ok_or_else(|| Abort::about(&name, "a level needs at least two open cells"))?;
        let title =
            format!("{}hardest setup, par {moves}", title.map_or_else(String::new, |title| title + ": "));
        pack.push(Some(&title), Puzzle::new(board, setup).expect("the hardest setup is valid"));
        progress.advance(1);
    }
    drop(progress);
    print(pack.to_string()).map(|()| ExitCode::SUCCESS)
}
