//! `huarong solve`

use std::io::{self, BufReader, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use huarong::format::Document;
use huarong::format::contest::{Contest, Query};
use huarong::format::level::Pack;
use huarong::{Obstacle, Pos, Setup, SetupError, Solver, multi};

use crate::answer::{Answer, Form, taken_off_at_start};
use crate::effort::Effort;
use crate::failure::{Abort, warn};
use crate::input::Input;
use crate::progress::Progress;
use crate::request::{PlanRequest, Request};
use crate::signals::SignalDelay;

/// Queries are solved in chunks of this many, which bounds memory and lets answers flow.
const CHUNK_LEN: usize = 1 << 14;

pub const HELP: &str = "\
Answers:
  43                 The fewest moves. With one empty cell and one chosen tile, it is always this.
  43 (at least 40)   A plan of 43 moves was found, and none can have fewer than 40.
  -1                 There is no solution.

With --moves, the moves follow:
  5 ulldR            With one empty cell, a letter is the way that a tile slides: up, down, left or right.
                     A capital is a move of the chosen tile.
  3 0,2:ul 0,1:R     With several, each word begins with the row and column, from 0, of the empty cell
                     that its letters move.

With --stream, each line is a request, and gets one line of JSON in reply:
  {\"title\": \"order 1\", \"level\": \"_ST\\n...\", \"time_limit\": 0.2}
  {\"tiles\": [{\"row\": 0, \"col\": 1}], \"empties\": [...], \"targets\": [...]}   This form needs --board.

Ctrl-C or `kill` prints the best plan so far, and then ends the command. A second one does not wait for that.

Exit status: 1 if a query had an invalid setup, an order was too large or a request was bad, 2 if the file is malformed.";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    form: Form,
    #[command(flatten)]
    effort: Effort,
    /// Read one request of JSON a line, and reply to each at once with one line of JSON
    #[arg(long, conflicts_with = "format")]
    stream: bool,
    /// The walls for requests that give only positions: a level, a table of 0 and 1, a Moving AI map or a contest file
    #[arg(long, value_name = "FILE", requires = "stream")]
    board: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode, Abort> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    if args.stream {
        return solve_stream(args, &mut out);
    }
    let outcome = match args.input.read()? {
        Document::Contest(contest) => solve_contest(args, &contest, &mut out),
        other => solve_levels(args, args.input.levels(other)?, &mut out),
    };
    outcome.map_err(Abort::Output)
}

fn solve_contest(args: &Args, contest: &Contest, out: &mut impl Write) -> io::Result<ExitCode> {
    let (board, form, mut queries) = (contest.board(), args.form, contest.queries());
    let solver = Solver::new(board);
    let mut progress = Progress::new(Some(queries.len() as u64), "queries");
    let mut status = ExitCode::SUCCESS;
    while queries.len() > 0 {
        let setups: Vec<Setup> = queries.clone().take(CHUNK_LEN).map(|query| query.setup).collect();
        // A solution finds its own distance.
        let mut distances = solver.distances(if form.moves { &[] } else { &setups }).into_iter();
        progress.suspend(|| {
            for Query { setup, line, .. } in queries.by_ref().take(CHUNK_LEN) {
                let answer = answer(form, &solver, setup, distances.next());
                if let Answer::Invalid(error) = answer {
                    warn(format_args!("{}: line {line}: {error}", args.input));
                    status = ExitCode::FAILURE;
                }
                form.write(out, None, &answer)?;
            }
            out.flush()
        })?;
        progress.advance(setups.len());
    }
    Ok(status)
}

fn solve_levels(args: &Args, levels: Pack<multi::Puzzle>, out: &mut impl Write) -> io::Result<ExitCode> {
    let mut progress = Progress::new(Some(levels.len() as u64), "levels");
    let mut status = ExitCode::SUCCESS;
    // Taking each level by value frees its graph before the next is built.
    for (title, level) in levels {
        let job = PlanRequest { solver: Solver::new(level.board()), level, effort: args.effort };
        if !solve_level(args.form, title.as_deref(), &job, &mut progress, out)? {
            status = ExitCode::FAILURE;
        }
        progress.advance(1);
    }
    Ok(status)
}

fn solve_stream(args: &Args, out: &mut impl Write) -> Result<ExitCode, Abort> {
    let shared = shared_solver(args)?;
    let mut form = args.form;
    form.json = true;
    let mut stream = BufReader::new(args.input.open()?);
    let mut status = ExitCode::SUCCESS;
    while let Some(Request { title, job }) =
        Request::read(&mut stream, shared.as_ref()).map_err(|error| Abort::about(&args.input, error))?
    {
        let written = match job {
            Ok(mut job) => {
                job.effort = job.effort.or(args.effort);
                solve_level(form, title.as_deref(), &job, &mut Progress::new(Some(1), "levels"), out)
            }
            Err(cause) => reply(form, out, title.as_deref(), &Answer::Refused(cause)),
        };
        if !written.map_err(Abort::Output)? {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

/// The solver that serves every request on the board of `--board`.
fn shared_solver(args: &Args) -> Result<Option<Solver>, Abort> {
    let board = Input { file: args.board.clone(), format: None, wall_is: args.input.wall_is };
    if board.file.is_none() && board.wall_is.is_some() {
        Err(Abort::about("--wall-is", "in a stream it is for the table of --board FILE"))
    } else if board.file.is_none() {
        Ok(None)
    } else if board.path().is_none() && args.input.path().is_none() {
        Err(Abort::about("--board", "standard input holds the requests, so name a file"))
    } else {
        Ok(Some(Solver::new(&board.board()?)))
    }
}

/// Tells whether the reply is an answer, rather than a refusal.
fn reply(form: Form, out: &mut impl Write, title: Option<&str>, answer: &Answer) -> io::Result<bool> {
    form.write(out, title, answer)?;
    out.flush()?;
    Ok(!matches!(answer, Answer::Refused(_)))
}

/// Tells whether the level was answered, rather than refused. Once there is a plan, a signal ends the command only
/// after the best so far has been printed.
fn solve_level(
    form: Form,
    title: Option<&str>,
    PlanRequest { solver, level, effort }: &PlanRequest,
    progress: &mut Progress,
    out: &mut impl Write,
) -> io::Result<bool> {
    let mut delay = SignalDelay::default();
    let answer = match level.setup().single() {
        Some(setup) => answer(form, solver, setup, None),
        None => match effort.start(solver, level) {
            Ok(Some(planning)) => {
                Answer::Plan(planning.finish(&mut delay, progress).into(), taken_off_at_start(level.setup()))
            }
            Ok(None) => why_unsolvable(solver, level.setup()),
            Err(error) => Answer::Refused(error.to_string()),
        },
    };
    progress.suspend(|| reply(form, out, title, &answer))
}

/// `distance` is that of the setup, if a batch has found it.
fn answer(
    form: Form,
    solver: &Solver,
    setup: Setup,
    distance: Option<Result<Option<u64>, SetupError>>,
) -> Answer {
    let found = if form.moves {
        solver.solve(setup).map(|solution| solution.map(|solution| Answer::Solution(solution, setup)))
    } else {
        distance.unwrap_or_else(|| solver.distance(setup)).map(|count| count.map(Answer::Count))
    };
    match found {
        Ok(Some(answer)) => answer,
        Ok(None) if form.shows_obstacles() => {
            Answer::Unsolvable(setup.start, solver.obstacle(setup).ok().flatten())
        }
        Ok(None) => Answer::Unsolvable(setup.start, None),
        Err(error) => Answer::Invalid(counting_from_one(error)),
    }
}

fn why_unsolvable(solver: &Solver, setup: &multi::Setup) -> Answer {
    let &[start] = setup.starts() else {
        return Answer::Stuck(multi::Planner::new(solver).stuck(setup).expect("a level is valid"));
    };
    let obstacle = |empty, target| solver.obstacle(Setup { empty, start, target }).ok().flatten();
    let (empties, targets) = (setup.empties(), setup.targets());
    let Some(&target) =
        targets.iter().find(|&&target| obstacle(empties[0], target) != Some(Obstacle::TargetCutOff))
    else {
        return Answer::Unsolvable(start, Some(Obstacle::TargetCutOff));
    };
    // Where several empty cells can reach the tile, no one cell is the bottleneck.
    let is_cut_off = |&empty: &Pos| obstacle(empty, target) == Some(Obstacle::EmptyCutOff);
    let is_known = empties.len() == 1 || empties.iter().all(is_cut_off);
    Answer::Unsolvable(start, obstacle(empties[0], target).filter(|_| is_known))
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
