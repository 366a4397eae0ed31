//! `huarong check`

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use huarong::format::contest;
use huarong::verify::{Checker, Counterexample, Fault};
use huarong::{Board, Setup};

use crate::failure::{Failure, warn};
use crate::program::{self, RunError};
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// Picks the random inputs
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The time that the program has for one input
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_seconds)]
    timeout: Duration,
    /// The program and its arguments. No shell is involved
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let mut progress = Progress::new(None, "inputs");
    let (mut inputs, mut queries) = (0, 0);
    let mut start_error = None;
    let outcome = Checker::new().seed(args.seed).check_batches(|board, setups| {
        (inputs, queries) = (inputs + 1, queries + setups.len());
        progress.advance(1);
        match program::run(&args.command, contest_text(board, setups), args.timeout) {
            Ok(output) => parse_answers(&output),
            Err(RunError::TimedOut) => Err(Fault::TimedOut),
            Err(RunError::Start(error)) => Err(Fault::Failed(start_error.insert(error).to_string())),
            Err(error) => Err(Fault::Failed(error.to_string())),
        }
    });
    drop(progress);
    if let Some(error) = start_error {
        return Err(Failure::about(format_args!("cannot run {}", args.command[0].to_string_lossy()), error));
    }
    match outcome {
        Ok(()) => {
            writeln!(io::stdout(), "passed: {queries} queries in {inputs} inputs")?;
            Ok(ExitCode::SUCCESS)
        }
        Err(counterexample) => {
            // The verdict matters more than a closed pipe.
            if let Err(error) = report(&counterexample) {
                Failure::from(error).report();
            }
            Ok(ExitCode::FAILURE)
        }
    }
}

/// The input alone goes to standard output, ready to be saved and fed to the program.
fn report(counterexample: &Counterexample) -> io::Result<()> {
    let (puzzle, setups) = (counterexample.puzzle(), counterexample.setups());
    let number = 1 + setups.iter().rposition(|&setup| setup == puzzle.setup()).unwrap_or(0);
    let answer = |answer: Option<u64>| answer.map_or_else(|| "-1".to_owned(), |moves| moves.to_string());
    let (expected, actual) =
        (answer(counterexample.expected()), counterexample.actual().map_or_else(Fault::to_string, answer));
    warn(format_args!(
        "the program fails on query {number} of the input below\n\n{puzzle}\n\
         expected: {expected}\nactual:   {actual}\n"
    ));
    io::stdout().write_all(&contest_text(puzzle.board(), setups))
}

fn contest_text(board: &Board, setups: &[Setup]) -> Vec<u8> {
    let mut text = Vec::new();
    contest::write(&mut text, board, setups).expect("writing to memory cannot fail");
    text
}

fn parse_answers(output: &str) -> Result<Vec<Option<u64>>, Fault> {
    let answer = |word: &str| match word {
        "-1" => Ok(None),
        _ => word.parse().map(Some).map_err(|_| {
            Fault::Failed(format!("printed {}, which is not an answer", program::excerpt(word)))
        }),
    };
    output.trim_start_matches('\u{FEFF}').split_whitespace().map(answer).collect()
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds from 0.001 to 86400")
}
