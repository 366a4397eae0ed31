//! What `solve` prints for one query or level, as text or as JSON.

use std::fmt;
use std::io::{self, Write};

use huarong::format::ParseError;
use huarong::{Direction, Move, Obstacle, Pos, SetupError, Solution, multi};
use serde::{Serialize, Serializer};

/// With several empty cells, no one cell need be at fault.
const NO_PLAN: &str = "No way of moving the empty cells brings the chosen tile to a target.";

pub enum Answer {
    /// The fewest moves, where the moves themselves are not wanted.
    Count(u64),
    Solution(Solution),
    Plan(Box<multi::Plan>),
    Unsolvable(Option<Obstacle>),
    /// The chosen tiles of an order that can never reach a target.
    Stuck(Vec<Pos>),
    Invalid(SetupError),
    /// A level of a stream that could not be read.
    Malformed(ParseError),
}

#[derive(clap::Args)]
pub struct Form {
    /// Add the moves after each answer: u, d, l or r for the way a tile slides, in upper case for the
    /// chosen tile
    #[arg(long)]
    pub moves: bool,
    /// Add the reason after each -1
    #[arg(long)]
    explain: bool,
    /// Print one JSON object a line, with the title, the answer and why there is none
    #[arg(long)]
    json: bool,
}

impl Form {
    pub const fn shows_obstacles(&self) -> bool {
        self.explain || self.json
    }

    pub fn write(&self, out: &mut impl Write, title: Option<&str>, answer: &Answer) -> io::Result<()> {
        if self.json {
            serde_json::to_writer(&mut *out, &Record::new(title, answer, self.moves))?;
            return writeln!(out);
        }
        match answer {
            Answer::Count(count) => writeln!(out, "{count}"),
            Answer::Solution(solution) if solution.move_count() == 0 => writeln!(out, "0"),
            Answer::Solution(solution) => writeln!(out, "{} {solution}", solution.move_count()),
            Answer::Plan(plan) => {
                write!(out, "{}", plan.move_count())?;
                if !plan.is_optimal() {
                    write!(out, " (at least {})", plan.lower_bound())?;
                }
                if self.moves && plan.move_count() > 0 {
                    write!(out, " {plan}")?;
                }
                writeln!(out)
            }
            Answer::Malformed(error) => writeln!(out, "error: {error}"),
            _ if !self.explain => out.write_all(b"-1\n"),
            Answer::Unsolvable(Some(obstacle)) => writeln!(out, "-1 {obstacle}"),
            Answer::Unsolvable(None) => writeln!(out, "-1 {NO_PLAN}"),
            Answer::Stuck(tiles) => {
                let place = |tile: &Pos| Pos::new(tile.row + 1, tile.col + 1).to_string();
                let places: Vec<String> = tiles.iter().map(place).collect();
                writeln!(
                    out,
                    "-1 Chosen tiles that can reach no target (counting from 1): {}.",
                    places.join("; ")
                )
            }
            Answer::Invalid(error) => writeln!(out, "-1 The query is invalid: {error}."),
        }
    }
}

/// An answer as the contest writes it.
pub struct Moves(pub Option<u64>);

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(moves) => moves.fmt(f),
            None => f.write_str("-1"),
        }
    }
}

#[derive(Default, Serialize)]
struct Record<'a> {
    title: Option<&'a str>,
    moves: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slides: Option<Slides<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    obstacle: Option<ObstacleRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stuck: Vec<CellRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl<'a> Record<'a> {
    fn new(title: Option<&'a str>, answer: &'a Answer, has_slides: bool) -> Self {
        let blank = Self { title, ..Self::default() };
        let (moves, at_least, slides) = match answer {
            Answer::Count(count) => (*count, *count, None),
            Answer::Solution(solution) => {
                (solution.move_count(), solution.move_count(), Some(Slides::Solution(solution)))
            }
            Answer::Plan(plan) => {
                (plan.move_count(), plan.lower_bound(), has_slides.then_some(Slides::Plan(plan)))
            }
            Answer::Unsolvable(obstacle) => return Self { obstacle: obstacle.map(Into::into), ..blank },
            Answer::Stuck(tiles) => {
                let stuck = tiles.iter().map(|&Pos { row, col }| CellRecord { row, col }).collect();
                return Self { stuck, ..blank };
            }
            Answer::Malformed(error) => return Self { error: Some(error.to_string()), ..blank },
            Answer::Invalid(error) => return Self { error: Some(error.to_string()), ..blank },
        };
        Self { moves: Some(moves), at_least: Some(at_least), slides, ..blank }
    }
}

/// Written as they are worked out, since there can be billions.
enum Slides<'a> {
    Solution(&'a Solution),
    Plan(&'a multi::Plan),
}

impl Serialize for Slides<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Solution(solution) => serializer.collect_seq(solution.moves().map(SlideRecord::from)),
            Self::Plan(plan) => serializer.collect_seq(plan.moves().map(SlideRecord::from)),
        }
    }
}

#[derive(Serialize)]
struct CellRecord {
    row: usize,
    col: usize,
}

#[derive(Serialize)]
struct SlideRecord {
    row: usize,
    col: usize,
    #[serde(serialize_with = "as_text")]
    direction: Direction,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    takes_tile_off: bool,
}

impl From<Move> for SlideRecord {
    fn from(slide: Move) -> Self {
        let Pos { row, col } = slide.origin();
        Self { row, col, direction: slide.direction(), takes_tile_off: slide.takes_tile_off() }
    }
}

fn as_text<S: Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

#[derive(Serialize)]
struct ObstacleRecord {
    #[serde(flatten)]
    kind: ObstacleKind,
    message: String,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum ObstacleKind {
    TargetCutOff,
    EmptyCutOff,
    Bottleneck { row: usize, col: usize },
    Other,
}

impl From<Obstacle> for ObstacleRecord {
    fn from(obstacle: Obstacle) -> Self {
        let kind = match obstacle {
            Obstacle::TargetCutOff => ObstacleKind::TargetCutOff,
            Obstacle::EmptyCutOff => ObstacleKind::EmptyCutOff,
            Obstacle::Bottleneck { cell: Pos { row, col } } => ObstacleKind::Bottleneck { row, col },
            _ => ObstacleKind::Other,
        };
        Self { kind, message: obstacle.to_string() }
    }
}
