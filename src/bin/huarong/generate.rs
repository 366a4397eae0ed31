//! `huarong generate`

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use huarong::format::Document;
use huarong::{Board, GenerateError, Generator, Rating};

use crate::failure::{Failure, warn};
use crate::input::Input;
use crate::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// The first level's seed; each further level takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Rows and columns
    #[arg(long, value_name = "ROWSxCOLS", default_value = "8x8", value_parser = parse_size)]
    size: Size,
    /// The share of cells that are walls, from 0 to 1
    #[arg(long, value_name = "SHARE", default_value = "0.2")]
    walls: f64,
    /// Keep the walls of this board, map, level or contest file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "walls"])]
    board: Option<PathBuf>,
    /// The fewest moves that solve the level, as 60, 60..70, 60.. or ..70; both ends are included
    #[arg(long, value_name = "RANGE", default_value = "1..", value_parser = parse_range)]
    par: RangeInclusive<u64>,
    /// The least that the obvious plan must cost over par
    #[arg(long, value_name = "MOVES", default_value_t = 0)]
    regret: u64,
    /// The number of levels
    #[arg(long, default_value_t = 1)]
    count: u64,
    /// The most candidates to try for each level [default: 2^24 / cells, at least 1000]
    #[arg(long, value_name = "CANDIDATES")]
    effort: Option<u64>,
}

#[derive(Clone, Copy)]
struct Size {
    rows: usize,
    cols: usize,
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let mut generator = Generator::new()
        .size(args.size.rows, args.size.cols)
        .wall_share(args.walls)
        .par(args.par.clone())
        .min_regret(args.regret);
    if let Some(effort) = args.effort {
        generator = generator.effort(effort);
    }
    if args.board.is_some() {
        generator = generator.board(read_walls(&Input { file: args.board.clone(), format: None })?);
    }
    let mut progress = Progress::new(Some(args.count), "levels");
    for seed in (0..args.count).map(|index| args.seed.wrapping_add(index)) {
        let level = match generator.clone().seed(seed).generate() {
            Ok(level) => level,
            Err(error @ GenerateError::NotFound { .. }) => {
                progress.suspend(|| warn(format_args!("seed {seed}: {error}")));
                return Ok(ExitCode::FAILURE);
            }
            Err(error) => return Err(Failure::about("cannot generate", error)),
        };
        let rating = Rating::of(&level).expect("generated levels are solvable");
        let text = format!("; seed {seed}, par {}, regret {}\n{level}", rating.par(), rating.regret());
        progress.suspend(|| io::stdout().write_all(text.as_bytes()))?;
        progress.advance(1);
    }
    Ok(ExitCode::SUCCESS)
}

fn read_walls(input: &Input) -> Result<Board, Failure> {
    Ok(match input.read()? {
        Document::Board(board) => board,
        Document::Contest(contest) => contest.board().clone(),
        other => input.one_puzzle(other)?.board().clone(),
    })
}

fn parse_size(text: &str) -> Result<Size, &'static str> {
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(rows, cols)| Some(Size { rows: rows.parse().ok()?, cols: cols.parse().ok()? }));
    size.ok_or("expected rows and columns, as in 7x9")
}

fn parse_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (least, most) = text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or((text, text));
    let bound = |text: &str, open: u64| if text.is_empty() { Some(open) } else { text.parse().ok() };
    match (bound(least, 0), bound(most, u64::MAX)) {
        (Some(least), Some(most)) if least <= most => Ok(least..=most),
        (Some(_), Some(_)) => Err("the range ends before it begins"),
        _ => Err("expected a number or a range, as in 60..70"),
    }
}
