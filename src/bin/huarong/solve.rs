//! `huarong solve`

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use huarong::format::Document;
use huarong::format::contest::Contest;
use huarong::{Pos, Puzzle, Setup, SetupError, Solver};

use crate::failure::{Failure, warn};
use crate::input::Input;
use crate::progress::Progress;

/// Queries are solved in chunks, which bounds memory and lets answers flow. A chunk has about this
/// many cells times queries, within limits; the least is enough to repay an index.
const CHUNK_WORK: usize = 1 << 28;
const MIN_CHUNK: usize = 512;
const MAX_CHUNK: usize = 1 << 16;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Add the moves after each answer: u, d, l or r for the way a tile slides, in upper case for the
    /// chosen tile
    #[arg(long)]
    moves: bool,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match args.input.read()? {
        Document::Contest(contest) => solve_contest(args, &contest, &mut out),
        other => solve_levels(args, args.input.puzzles(other)?, &mut out),
    }
}

fn solve_contest(args: &Args, contest: &Contest, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let (board, mut queries) = (contest.board(), contest.queries());
    let solver = Solver::new(board);
    let chunk_len = (CHUNK_WORK / (board.rows() * board.cols())).clamp(MIN_CHUNK, MAX_CHUNK);
    let mut progress = Progress::new(Some(queries.len() as u64), "queries");
    let mut status = ExitCode::SUCCESS;
    while queries.len() > 0 {
        let setups: Vec<Setup> = queries.clone().take(chunk_len).map(|query| query.setup).collect();
        let answers = solver.distances(&setups);
        progress.suspend(|| {
            for (answer, query) in answers.into_iter().zip(queries.by_ref()) {
                if let Err(error) = answer {
                    warn(format_args!("{}: line {}: {}", args.input, query.line, counting_from_one(error)));
                    status = ExitCode::FAILURE;
                }
                print_answer(args, &solver, query.setup, answer.ok().flatten(), out)?;
            }
            out.flush()
        })?;
        progress.advance(setups.len());
    }
    Ok(status)
}

fn solve_levels(args: &Args, levels: Vec<Puzzle>, out: &mut impl Write) -> Result<ExitCode, Failure> {
    let mut progress = Progress::new(Some(levels.len() as u64), "levels");
    // Taking each level by value frees its graph before the next is built.
    for level in levels {
        let solver = Solver::new(level.board());
        let answer = solver.distance(level.setup()).map_err(|error| Failure::about(&args.input, error))?;
        progress
            .suspend(|| print_answer(args, &solver, level.setup(), answer, out).and_then(|()| out.flush()))?;
        progress.advance(1);
    }
    Ok(ExitCode::SUCCESS)
}

fn print_answer(
    args: &Args,
    solver: &Solver,
    setup: Setup,
    answer: Option<u64>,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some(count) = answer else { return out.write_all(b"-1\n") };
    match (args.moves && count > 0).then(|| solver.solve(setup)) {
        Some(Ok(Some(solution))) => writeln!(out, "{count} {solution}"),
        _ => writeln!(out, "{count}"),
    }
}

/// The same error, with its position as the contest format writes it.
fn counting_from_one(mut error: SetupError) -> SetupError {
    if let SetupError::OffBoard { pos, .. }
    | SetupError::OnWall { pos, .. }
    | SetupError::EmptyIsStart { pos } = &mut error
    {
        *pos = Pos::new(pos.row + 1, pos.col + 1);
    }
    error
}
