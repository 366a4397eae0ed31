//! `huarong cases`

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use huarong::Solver;
use huarong::verify::judge_inputs;

use crate::answer::MoveCount;
use crate::check::{contest_text, parse_stem};
use crate::failure::{Abort, print};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// The directory to write to; it is made if it is missing
    dir: PathBuf,
    /// Picks the boards and queries
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The number of inputs
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u16).range(1..))]
    count: u16,
    /// The files are NAME1.in and NAME1.ans onward; with --name "" they are 1.in onward
    #[arg(long, default_value = "puzzle", value_parser = parse_name)]
    name: String,
    /// The extension of the files of answers
    #[arg(long, default_value = "ans", value_parser = ["ans", "out"])]
    answers: String,
    /// Overwrite files of those names
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Abort> {
    let paths =
        |number| ["in", &args.answers].map(|kind| args.dir.join(format!("{}{number}.{kind}", args.name)));
    let taken = (1..=args.count).flat_map(paths).find(|path| path.symlink_metadata().is_ok());
    if let (Some(path), false) = (taken, args.force) {
        return Err(Abort::about(path.display(), "it exists, so nothing was written; --force overwrites"));
    }
    fs::create_dir_all(&args.dir).map_err(|error| Abort::about(args.dir.display(), error))?;
    let mut progress = Progress::new(Some(args.count.into()), "inputs");
    for (number, (board, setups)) in (1..=args.count).zip(judge_inputs(args.seed, args.count.into())) {
        let mut answers = String::new();
        for answer in Solver::new(&board).distances(&setups) {
            let _ = writeln!(answers, "{}", MoveCount(answer.expect("judge inputs are valid")));
        }
        for (path, text) in paths(number).iter().zip([contest_text(&board, &setups), answers.into()]) {
            fs::write(path, text).map_err(|error| Abort::about(path.display(), error))?;
        }
        progress.advance(1);
    }
    drop(progress);
    print(format!("wrote {} to {}\n", paths(1)[0].display(), paths(args.count)[1].display()))?;
    Ok(ExitCode::SUCCESS)
}

fn parse_name(text: &str) -> Result<String, &'static str> {
    if text.is_empty() { Ok(String::new()) } else { parse_stem(text) }
}
