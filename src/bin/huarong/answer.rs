//! What `solve` prints for one query or level, as text or as JSON.

use std::fmt;
use std::io::{self, Write};

use huarong::{Direction, Move, Obstacle, Pos, Setup, SetupError, Solution, multi};
use serde::{Deserialize, Serialize, Serializer};

/// With several empty cells, no one cell need be at fault.
const NO_PLAN: &str = "No way of moving the empty cells brings the chosen tile to a target.";

pub enum Answer {
    /// The fewest moves, where the moves themselves are not wanted.
    Count(u64),
    Solution(Solution, Setup),
    /// With the chosen tiles that leave before its first move.
    Plan(Box<multi::Plan>, Vec<Pos>),
    /// One chosen tile that can reach no target, and the cause if there is a single one.
    Unsolvable(Pos, Option<Obstacle>),
    /// The chosen tiles of an order that can never reach a target.
    Stuck(Vec<Pos>),
    /// A contest query, whose position counts from 1.
    Invalid(SetupError),
    /// A level or a request that was refused, and why.
    Refused(String),
}

/// The chosen tiles that begin on a target. If all do, the first is the one that stays.
pub fn taken_off_at_start(setup: &multi::Setup) -> Vec<Pos> {
    let mut tiles = setup.starts().to_vec();
    tiles.retain(|tile| setup.targets().binary_search(tile).is_ok());
    if tiles.len() == setup.starts().len() {
        tiles.remove(0);
    }
    tiles
}

#[derive(Clone, Copy, clap::Args)]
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
    pub json: bool,
}

impl Form {
    pub const fn shows_obstacles(self) -> bool {
        self.explain || self.json
    }

    pub fn write(self, out: &mut impl Write, title: Option<&str>, answer: &Answer) -> io::Result<()> {
        if self.json {
            serde_json::to_writer(&mut *out, &AnswerRecord::new(title, answer, self.moves))?;
            return writeln!(out);
        }
        match answer {
            Answer::Count(count) => writeln!(out, "{count}"),
            Answer::Solution(solution, _) if solution.move_count() == 0 => writeln!(out, "0"),
            Answer::Solution(solution, _) => writeln!(out, "{} {solution}", solution.move_count()),
            Answer::Plan(plan, _) => {
                write!(out, "{}", plan.move_count())?;
                if !plan.is_optimal() {
                    write!(out, " (at least {})", plan.lower_bound())?;
                }
                if self.moves && plan.move_count() > 0 {
                    write!(out, " {plan}")?;
                }
                writeln!(out)
            }
            Answer::Refused(cause) => writeln!(out, "error: {cause}"),
            _ if !self.explain => out.write_all(b"-1\n"),
            Answer::Unsolvable(_, Some(obstacle)) => writeln!(out, "-1 {obstacle}"),
            Answer::Unsolvable(_, None) => writeln!(out, "-1 {NO_PLAN}"),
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
pub struct MoveCount(pub Option<u64>);

impl fmt::Display for MoveCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(moves) => moves.fmt(f),
            None => f.write_str("-1"),
        }
    }
}

#[derive(Default, Serialize)]
struct AnswerRecord<'a> {
    title: Option<&'a str>,
    moves: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    taken_off_at_start: Vec<CellRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slides: Option<SlideList<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end: Option<End<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    obstacle: Option<ObstacleRecord>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stuck: Vec<CellRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl<'a> AnswerRecord<'a> {
    fn new(title: Option<&'a str>, answer: &'a Answer, has_slides: bool) -> Self {
        let mut record = Self { title, ..Self::default() };
        match answer {
            Answer::Count(count) => (record.moves, record.at_least) = (Some(*count), Some(*count)),
            Answer::Solution(solution, setup) => {
                (record.moves, record.at_least) = (Some(solution.move_count()), Some(solution.move_count()));
                record.slides = Some(SlideList::Solution(solution, *setup));
            }
            Answer::Plan(plan, taken_off) => {
                (record.moves, record.at_least) = (Some(plan.move_count()), Some(plan.lower_bound()));
                record.taken_off_at_start = cells(taken_off);
                record.slides = has_slides.then_some(SlideList::Plan(plan));
            }
            Answer::Unsolvable(start, obstacle) => {
                record.obstacle = obstacle.map(Into::into);
                record.stuck = cells(&[*start]);
            }
            Answer::Stuck(tiles) => record.stuck = cells(tiles),
            Answer::Invalid(error) => record.error = Some(format!("{error} (counting from 1)")),
            Answer::Refused(cause) => record.error = Some(cause.clone()),
        }
        Self { end: record.slides.map(End), ..record }
    }
}

/// Written as they are worked out, since there can be billions.
#[derive(Clone, Copy)]
enum SlideList<'a> {
    Solution(&'a Solution, Setup),
    Plan(&'a multi::Plan),
}

impl Serialize for SlideList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Solution(solution, _) => serializer.collect_seq(solution.moves().map(SlideRecord::from)),
            Self::Plan(plan) => serializer.collect_seq(plan.moves().map(SlideRecord::from)),
        }
    }
}

/// A position, as replies and requests spell it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a position such as {"row": 0, "col": 2}"#)]
pub struct CellRecord {
    row: usize,
    col: usize,
}

impl CellRecord {
    pub const fn pos(&self) -> Pos {
        Pos::new(self.row, self.col)
    }
}

fn cells(positions: &[Pos]) -> Vec<CellRecord> {
    positions.iter().map(|&Pos { row, col }| CellRecord { row, col }).collect()
}

/// Where the slides lead. That takes making them all, so it waits until they have been written.
struct End<'a>(SlideList<'a>);

impl Serialize for End<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let end = match self.0 {
            SlideList::Solution(solution, setup) => {
                let empty = solution.moves().last().map_or(setup.empty, Move::origin);
                Setup { empty, start: setup.target, ..setup }.into()
            }
            SlideList::Plan(plan) => plan.final_setup(),
        };
        EndRecord { empties: cells(end.empties()), tiles: cells(end.starts()) }.serialize(serializer)
    }
}

#[derive(Serialize)]
struct EndRecord {
    empties: Vec<CellRecord>,
    tiles: Vec<CellRecord>,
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
            Obstacle::Bottleneck { cell: Pos { row, col } } => {
                // The obstacle's own sentence counts from 1, and these fields from 0.
                let message = format!(
                    "The chosen tile gets stuck in row {row}, column {col} (counting from 0), \
                     where the empty cell has no way round it."
                );
                return Self { kind: ObstacleKind::Bottleneck { row, col }, message };
            }
            _ => ObstacleKind::Other,
        };
        Self { kind, message: obstacle.to_string() }
    }
}
