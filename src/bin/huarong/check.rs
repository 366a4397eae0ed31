//! `huarong check`

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt::Write;
use std::io;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use huarong::format::contest;
use huarong::verify::{Checker, Counterexample, Fault, judge_inputs};
use huarong::{Board, Setup};

use crate::answer::MoveCount;
use crate::effort::parse_seconds;
use crate::failure::{Abort, print, warn};
use crate::program::{Limits, MIB, Program, Run, RunError};
use crate::progress::Progress;

/// What NOIP 2013 allowed for one input.
const CONTEST_TIME: Duration = Duration::from_secs(1);

const FILES_ADVICE: &str = "if it opens puzzle.in and puzzle.out itself, add --files puzzle\n";

const SCREEN_LINES: usize = 24;
const LINE_CHARS: usize = 200;

#[derive(clap::Args)]
pub struct Args {
    /// Picks the random inputs
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The time that the program has for one input
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = parse_timeout)]
    timeout: Duration,
    /// The most resident memory that the program may use at its peak. It is measured on Unix only
    #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u64).range(1..))]
    memory: Option<u64>,
    /// The program opens NAME.in and NAME.out itself, so run it in a scratch directory
    #[arg(long, value_name = "NAME", value_parser = parse_stem)]
    files: Option<String>,
    /// The program and its arguments. No shell is involved
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// What the runs so far have shown.
#[derive(Default)]
struct Tally {
    inputs: usize,
    queries: usize,
    /// The longest time, and the input that took it.
    slowest: (Duration, String),
    peak_bytes: Option<u64>,
    has_printed: bool,
    /// Whether a run ended well, but with no answers.
    was_silent: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Abort> {
    let name = Path::new(&args.command[0]);
    let cannot_run = |cause: String| Abort::about(format_args!("cannot run {}", name.display()), cause);
    if args.memory.is_some() && !cfg!(unix) {
        return Err(Abort::about("--memory", "memory is measured on Unix only"));
    }
    let limits = Limits { time: args.timeout, mebibytes: args.memory };
    let program = Program::new(&args.command, args.files.as_deref(), limits)
        .map_err(|error| cannot_run(error.to_string()))?;
    let (mut tally, mut progress, mut obstruction) = (Tally::default(), Progress::new(None, "inputs"), None);
    let outcome = Checker::new().seed(args.seed).check_batches(|board, setups| {
        (tally.inputs, tally.queries) = (tally.inputs + 1, tally.queries + setups.len());
        progress.advance(1);
        let Run { output, time, peak_bytes } =
            program.run(contest_text(board, setups)).map_err(|error| match error {
                RunError::TimedOut => Fault::TimedOut,
                RunError::Crashed { ref errors, .. } => {
                    Fault::Failed(format!("{error}{}", last_screenful(errors)))
                }
                RunError::Start(cause) => {
                    Fault::Failed(obstruction.insert(start_advice(name, &cause)).clone())
                }
                RunError::Scratch(_) => Fault::Failed(obstruction.insert(error.to_string()).clone()),
                _ => Fault::Failed(error.to_string()),
            })?;
        if time > tally.slowest.0 {
            tally.slowest = (time, format!("input {}, {}", tally.inputs, describe(board, setups)));
        }
        tally.peak_bytes = tally.peak_bytes.max(peak_bytes);
        tally.has_printed |= !output.trim_ascii().is_empty();
        tally.was_silent |= output.trim_ascii().is_empty();
        parse_answers(&String::from_utf8_lossy(&output))
    });
    drop(progress);
    if let Some(cause) = obstruction {
        return Err(cannot_run(cause));
    }
    let Err(counterexample) = outcome else { return print(pass_report(&tally)).map(|()| ExitCode::SUCCESS) };
    let has_crashed = !tally.has_printed && matches!(counterexample.actual(), Err(Fault::Failed(_)));
    if let Some(crash) = has_crashed.then(|| crash_on_every_input(&program, args.seed)).flatten() {
        warn(format_args!("the program does not run at all: whatever the input, it {crash}\n"));
        if args.files.is_none() && crash.contains(".in") {
            warn(FILES_ADVICE);
        }
        return Ok(ExitCode::FAILURE);
    }
    warn(verdict(&counterexample, args.timeout));
    if !counterexample.is_minimal() && counterexample.actual() != Err(&Fault::TimedOut) {
        warn("shrinking stopped early, so a smaller input may fail too\n");
    }
    if args.files.is_none() && tally.was_silent && !tally.has_printed {
        warn(format_args!("the program gave no answers; {FILES_ADVICE}"));
    }
    // The input alone goes to standard output, ready to be saved. The verdict matters more than a closed pipe.
    if let Err(failure) = print(contest_text(counterexample.puzzle().board(), counterexample.setups())) {
        failure.report();
    }
    Ok(ExitCode::FAILURE)
}

/// How the program crashes, if it does so in just the same way on inputs of every size, and prints no answer.
fn crash_on_every_input(program: &Program, seed: u64) -> Option<String> {
    let mut crashes = BTreeSet::new();
    for (board, setups) in judge_inputs(seed, 3) {
        let error = program.run(contest_text(&board, &setups)).err()?;
        let RunError::Crashed { errors, has_printed: false, .. } = &error else { return None };
        crashes.insert(format!("{error}{}", last_screenful(errors)));
    }
    crashes.pop_first().filter(|_| crashes.is_empty())
}

fn pass_report(Tally { inputs, queries, slowest: (time, input), peak_bytes, .. }: &Tally) -> String {
    let memory =
        peak_bytes.map(|bytes| format!("peak memory: {} MiB\n", bytes.div_ceil(MIB))).unwrap_or_default();
    let warning = if *time > CONTEST_TIME {
        "that is over the contest's 1 s; --timeout 1 prints such an input\n"
    } else {
        ""
    };
    format!(
        "passed: {queries} queries in {inputs} inputs\nslowest: {:.3} s on {input}\n{warning}{memory}",
        time.as_secs_f64()
    )
}

fn verdict(counterexample: &Counterexample, timeout: Duration) -> String {
    let (puzzle, setups) = (counterexample.puzzle(), counterexample.setups());
    let input = describe(puzzle.board(), setups);
    let actual = match counterexample.actual() {
        Err(Fault::TimedOut) => {
            let seconds = timeout.as_secs_f64();
            return format!("the program timed out after {seconds} s on the input below, {input}\n");
        }
        Err(fault) if setups.len() > 1 => {
            return format!("the program fails on the input below, {input}\n\nactual:   {fault}\n");
        }
        Err(fault) => fault.to_string(),
        Ok(answer) => MoveCount(answer).to_string(),
    };
    let number = 1 + setups.iter().rposition(|&setup| setup == puzzle.setup()).unwrap_or(0);
    let expected = MoveCount(counterexample.expected());
    format!(
        "the program fails on query {number} of the input below\n\n{puzzle}\nexpected: {expected}\nactual:   {actual}\n"
    )
}

fn describe(board: &Board, setups: &[Setup]) -> String {
    let noun = if setups.len() == 1 { "query" } else { "queries" };
    format!("{}x{} with {} {noun}", board.rows(), board.cols(), setups.len())
}

/// The end of a crashed program's standard error, made safe for a terminal.
fn last_screenful(errors: &str) -> String {
    let lines: Vec<&str> = errors.lines().filter(|line| !line.trim().is_empty()).collect();
    let mut text = String::from(if lines.is_empty() { "" } else { ", saying:" });
    for line in &lines[lines.len().saturating_sub(SCREEN_LINES)..] {
        text.push_str("\n    ");
        for ch in line.chars().take(LINE_CHARS) {
            let _ = if ch.is_control() && ch != '\t' {
                write!(text, "{}", ch.escape_debug())
            } else {
                text.write_char(ch)
            };
        }
    }
    text
}

/// Why `program` did not start, with the likely cure if its file is there.
fn start_advice(program: &Path, error: &io::Error) -> String {
    let (name, extension) = (program.display(), program.extension().unwrap_or_default().to_ascii_lowercase());
    match extension.to_str().unwrap_or_default() {
        _ if !program.is_file() => error.to_string(),
        "c" | "cc" | "cpp" | "cxx" | "pas" | "java" | "rs" | "go" | "kt" | "cs" => {
            "it is source code; compile it, and check the program that results".to_owned()
        }
        "py" => format!("name its interpreter too, as in `-- python3 {name}`"),
        "js" => format!("name its interpreter too, as in `-- node {name}`"),
        _ if program.components().count() == 1 => {
            format!("it is not on the PATH; for the file here, write ./{name}")
        }
        _ => error.to_string(),
    }
}

pub fn contest_text(board: &Board, setups: &[Setup]) -> Vec<u8> {
    let mut text = Vec::new();
    contest::write(&mut text, board, setups).expect("writing to memory cannot fail");
    text
}

fn parse_answers(output: &str) -> Result<Vec<Option<u64>>, Fault> {
    let answer = |word: &str| match word {
        "-1" => Ok(None),
        _ => word.parse().map(Some).map_err(|_| {
            let start: String = word.chars().take(80).collect();
            Fault::Failed(format!("printed {start:?}, which is not an answer"))
        }),
    };
    output.trim_start_matches('\u{FEFF}').split_whitespace().map(answer).collect()
}

/// The name that an input and an output file share.
pub fn parse_stem(text: &str) -> Result<String, &'static str> {
    match text.strip_suffix(".in").unwrap_or(text) {
        stem if stem.is_empty() || stem.contains(std::path::is_separator) => {
            Err("expected a name without a directory, as in puzzle")
        }
        stem => Ok(stem.to_owned()),
    }
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let timeout = parse_seconds(text).ok().filter(|&timeout| timeout >= Duration::from_millis(1));
    timeout.ok_or("expected a number of seconds from 0.001 to 86400")
}
