//! `huarong generate`

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::ValueEnum;
use huarong::{GenerateError, Generator, Miss, Puzzle, Rating, Solver, Style, Symmetry, multi};

use crate::effort::parse_count;
use crate::failure::{Abort, print, warn};
use crate::input::{Input, WallValue};
use crate::progress::Progress;

/// The seeds in a row that may repeat a level before `--distinct` gives up.
const MAX_REPEATS: u32 = 100;

#[derive(clap::Args)]
pub struct Args {
    /// The first level's seed; each further level takes the next
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Rows and columns
    #[arg(long, value_name = "ROWSxCOLS", default_value = "8x8", value_parser = parse_size)]
    size: BoardSize,
    /// The share of cells that are walls in the scattered style, from 0 to 1 [default: 0.2]
    #[arg(long, value_name = "SHARE")]
    walls: Option<f64>,
    /// How the walls are laid out
    #[arg(long, default_value = "scattered", ignore_case = true)]
    style: StyleName,
    /// A symmetry of the walls
    #[arg(long, default_value = "none", ignore_case = true)]
    symmetry: SymmetryName,
    /// Keep the walls of this file: a level, a table of 0 and 1, a Moving AI map or a contest file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "walls", "style", "symmetry"])]
    board: Option<PathBuf>,
    /// The --board is a table of 0 and 1, and this value is a wall
    #[arg(long, value_name = "VALUE", requires = "board")]
    wall_is: Option<WallValue>,
    /// The par, which is the fewest moves that solve the level: 60, 60..70, 60.. or ..70; both ends are included
    #[arg(long, value_name = "RANGE", default_value = "1..", value_parser = parse_range)]
    par: RangeInclusive<u64>,
    /// The regret, which is how many moves over par a player needs who takes the chosen tile by its shortest route:
    /// a range, or one number for the least
    #[arg(long, value_name = "RANGE", default_value = "0", value_parser = parse_least_or_range)]
    regret: RangeInclusive<u64>,
    /// The number of empty cells; the more there are, the smaller the board must be
    #[arg(long, default_value_t = 1, value_name = "N")]
    empties: usize,
    /// The number of targets, of which any one will do
    #[arg(long, default_value_t = 1, value_name = "N")]
    targets: usize,
    /// Allow empty cells that the level could do without
    #[arg(long)]
    idle_empties: bool,
    /// Skip the seeds that give a level again
    #[arg(long)]
    distinct: bool,
    /// The number of levels
    #[arg(long, default_value_t = 1)]
    count: u64,
    /// The most candidate levels to try for each one that is printed [default: as many as take a second or two; with several empty
    /// cells or targets, up to ten seconds]
    #[arg(long, value_name = "CANDIDATES", value_parser = parse_count)]
    effort: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum StyleName {
    Scattered,
    Rooms,
    Outlines,
    Rings,
    Mazes,
}

#[derive(Clone, Copy, ValueEnum)]
enum SymmetryName {
    None,
    /// The right half mirrors the left
    Mirror,
    /// The same after a half turn
    Rotation,
    /// Mirrored from left to right and from top to bottom
    Both,
}

#[derive(Clone, Copy)]
struct BoardSize {
    rows: usize,
    cols: usize,
}

impl Args {
    fn generator(&self) -> Result<Generator, Abort> {
        let mut generator = Generator::new()
            .size(self.size.rows, self.size.cols)
            .empties(self.empties)
            .targets(self.targets)
            .allow_idle_empties(self.idle_empties)
            .par(self.par.clone())
            .regret(self.regret.clone())
            .style(match self.style {
                StyleName::Scattered => Style::Scattered,
                StyleName::Rooms => Style::Rooms,
                StyleName::Outlines => Style::Outlines,
                StyleName::Rings => Style::Rings,
                StyleName::Mazes => Style::Mazes,
            })
            .symmetry(match self.symmetry {
                SymmetryName::None => Symmetry::None,
                SymmetryName::Mirror => Symmetry::Mirror,
                SymmetryName::Rotation => Symmetry::Rotation,
                SymmetryName::Both => Symmetry::Both,
            });
        if let Some(share) = self.walls {
            if self.style != StyleName::Scattered {
                return Err(Abort::about("--walls", "only the scattered style has a share of walls"));
            }
            generator = generator.wall_share(share);
        }
        if let Some(effort) = self.effort {
            generator = generator.effort(effort);
        }
        if self.board.is_some() {
            let input = Input { file: self.board.clone(), format: None, wall_is: self.wall_is };
            generator = generator.board(input.board()?);
        }
        Ok(generator)
    }

    /// The search moves scattered walls towards a regret. Those of a maze stay as they were drawn.
    fn advise(&self, miss: Miss) -> String {
        if self.style != StyleName::Mazes || !(miss.regret || *self.regret.start() > 0) {
            return GenerateError::NotFound { effort: miss.candidates }.to_string();
        }
        format!(
            "none of {} candidates met the request; in a maze, regret comes only with long loops and a high par, \
             so try --style scattered, a larger --size, or a wider --par or --regret",
            miss.candidates
        )
    }

    /// Blames the walls where the size alone would have had room.
    fn explain(&self, error: GenerateError) -> Abort {
        let cells = self.size.rows.saturating_mul(self.size.cols);
        if error != GenerateError::NoRoom || self.board.is_some() || cells <= self.empties.max(self.targets) {
            return Abort::about("cannot generate", error);
        }
        let walls =
            if self.walls.is_some() { "these walls" } else { "the default walls, a fifth of the board," };
        let cause = format!("{error}; {walls} leave too few cells, so lower --walls");
        Abort::about("cannot generate", cause)
    }
}

pub fn run(args: &Args) -> Result<ExitCode, Abort> {
    let generator = args.generator()?;
    let mut progress = Progress::new(Some(args.count), "levels");
    let (mut printed, mut repeats, mut seen) = (0, 0, HashSet::new());
    for seed in (0..).map(|index| args.seed.wrapping_add(index)) {
        if printed == args.count {
            break;
        }
        let level = match generator.clone().seed(seed).nearest() {
            Ok((level, None)) => level,
            Ok((nearest, Some(miss))) => {
                let (failure, nearest) = (args.advise(miss), describe(&nearest));
                progress.suspend(|| warn(format_args!("seed {seed}: {failure} (the nearest had {nearest})")));
                return Ok(ExitCode::FAILURE);
            }
            Err(error @ GenerateError::NotFound { .. }) => {
                progress.suspend(|| warn(format_args!("seed {seed}: {error}")));
                return Ok(ExitCode::FAILURE);
            }
            Err(error) => return Err(args.explain(error)),
        };
        repeats = if args.distinct && !seen.insert(level.to_string()) { repeats + 1 } else { 0 };
        if repeats == MAX_REPEATS {
            progress.suspend(|| {
                warn(format_args!("after {printed} levels, {repeats} seeds in a row gave no new one"));
            });
            return Ok(ExitCode::FAILURE);
        }
        if repeats == 0 {
            progress.suspend(|| print(format!("; seed {seed}, {}\n{level}", describe(&level))))?;
            progress.advance(1);
            printed += 1;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn describe(level: &multi::Puzzle) -> String {
    if let Ok(puzzle) = Puzzle::try_from(level.clone()) {
        let rating = Rating::of(&puzzle).expect("generated levels are solvable");
        return format!("par {}, regret {}", rating.par(), rating.regret());
    }
    // The generator's sizes are those that can be proven, though perhaps not at the default effort.
    let planner = multi::Planner::new(&Solver::new(level.board())).effort(u64::MAX);
    let rating = multi::Rating::with_planner(level, &planner).expect("generated levels are solvable");
    let flaw = if rating.needs_every_empty() { "" } else { ", with an idle empty cell" };
    format!("par {}{flaw}", rating.par())
}

fn parse_size(text: &str) -> Result<BoardSize, &'static str> {
    match text.split_once(['x', 'X', '×']).map(|(rows, cols)| (rows.parse(), cols.parse())) {
        Some((Ok(rows), Ok(cols))) => Ok(BoardSize { rows, cols }),
        _ => Err("expected rows and columns, as in 7x9"),
    }
}

fn parse_least_or_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    text.parse().map_or_else(|_| parse_range(text), |least| Ok(least..=u64::MAX))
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
