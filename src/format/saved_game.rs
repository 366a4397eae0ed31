//! Saved games: a [`Game`] with its level and all that can be undone and redone.
//!
//! ```text
//! huarong game 1
//! _ST
//! ...
//! played u ll
//! undone d R
//! end
//! ```
//!
//! After the version comes the [level](super::level). Each word of [move text](super::moves) is one
//! undo step, and the undone steps are in the order in which redo repeats them. Reading replays them
//! all. A `-` stands wherever a step turns, as in `u-ll-d`. [`Game`] parses and displays as this, and
//! every later release will read it.
//!
//! A [`multi::Game`] begins with `huarong multi game 1`, and before each straight line of moves it names
//! the empty cell that the first one fills, as in `0,2:u-1,2:ll`. An order has version 2.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::cursor::{Cursor, ends_word};
use super::drawing::{Content, Drawing};
use super::error::{ErrorKind, ParseError, ReadError, Refusal};
use super::grids::BlankLines;
use super::moves;
use super::text::{self, Lines};
use super::titles::skip_to_header;
use crate::grid::{Direction, Move, Pos, Walls};
use crate::multi;
use crate::play::{Game, History, Pieces};
use crate::solver::Solver;

/// The first line of a kind of saved game.
pub(super) struct Header {
    /// Up to the version.
    words: &'static str,
    latest_version: u32,
}

pub(super) const SINGLE: Header = Header { words: "huarong game", latest_version: 1 };
pub(super) const MULTI: Header = Header { words: "huarong multi game", latest_version: 2 };

const PLAYED: &str = "played";
const UNDONE: &str = "undone";
const END: &str = "end";

/// Reads a saved game.
///
/// ```
/// let saved = "huarong game 1\n_ST\n...\nplayed u ll\nundone d R\nend\n";
/// let game = huarong::format::saved_game::read(saved.as_bytes())?;
/// assert_eq!((game.moves_made(), game.can_redo()), (3, true));
/// # Ok::<(), huarong::format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, the text is malformed or from a later version, a move is illegal, or the
/// level has no solution.
pub fn read(reader: impl Read) -> Result<Game, ReadError> {
    text::read(reader, parse)
}

/// Reads a saved game of either kind, as one that may have several empty cells.
///
/// # Errors
///
/// As for [`read`].
pub fn read_multi(reader: impl Read) -> Result<multi::Game, ReadError> {
    text::read(reader, parse_either)
}

fn parse_either(lines: Lines<'_>) -> Result<multi::Game, Refusal> {
    if SINGLE.find(lines.clone()).is_ok() { parse(lines).map(Into::into) } else { parse_multi(lines) }
}

impl Header {
    /// The text from this header on.
    pub fn find<'a>(&self, lines: Lines<'a>) -> Result<Lines<'a>, Refusal> {
        skip_to_header(lines, &format!("{} 1", self.words), |text| self.is_at(text))
    }

    /// Whether `text` begins with the header, or ends within it. Without a version, "Huarong game" is a title.
    fn is_at(&self, text: &str) -> bool {
        let mut cursor = Cursor::new(text);
        for keyword in self.words.split(' ') {
            cursor.skip_to_word();
            if !cursor.is_at(keyword) {
                return cursor.ends_within(keyword);
            }
            cursor.word();
        }
        let version = cursor.take_bare_line();
        version.bytes().all(|byte| byte.is_ascii_digit()) && (!version.is_empty() || !cursor.skip_to_word())
    }

    /// Reads the header and the level, and returns that with the text after the word "played".
    fn parse_level<'a>(
        &self,
        lines: Lines<'a>,
        content: Content,
    ) -> Result<(Drawing<'a>, Cursor<'a>), Refusal> {
        let mut lines = self.find(lines)?;
        let mut cursor = Cursor::new(lines.text());
        for word in self.words.split(' ') {
            cursor.expect(word)?;
        }
        cursor.skip_to_word();
        let (place, version) = (cursor.rest, cursor.number(ends_word)?);
        if !(1..=self.latest_version).contains(&version) {
            let cause = format!("this saved game has version {version}, which this release cannot read");
            return Err(Refusal::at(place, ErrorKind::Version, cause));
        }
        lines.next();
        let level = lines.split_off_until(|line| Cursor::new(line.text).is_at(PLAYED));
        if lines.text().is_empty() && level.clone().any(|line| Cursor::new(line.text).is_at(END)) {
            let cause = "expected the word \"played\", but the text does not have it";
            return Err(Refusal::at(level.text(), ErrorKind::Unexpected, cause));
        }
        let mut cursor = Cursor::new(lines.text());
        cursor.expect(PLAYED)?;
        Ok((Drawing::parse_one(level, content, BlankLines::PartNothing)?, cursor))
    }
}

pub(super) fn parse(lines: Lines<'_>) -> Result<Game, Refusal> {
    let (drawing, cursor) = SINGLE.parse_level(lines, Content::OneOfEach)?;
    let (place, puzzle) = (drawing.place, drawing.puzzle()?);
    let history = replay(cursor, puzzle.board().walls(), Game::opening(&puzzle), Some(puzzle.setup().empty))?;
    let solver = Solver::borrowing(puzzle.board());
    Game::resume(puzzle, history, &solver).map_err(|error| Refusal::at(place, ErrorKind::Unsolvable, error))
}

pub(super) fn parse_multi(lines: Lines<'_>) -> Result<multi::Game, Refusal> {
    let (drawing, cursor) = MULTI.parse_level(lines, Content::Several)?;
    let (place, puzzle) = (drawing.place, drawing.multi_puzzle()?);
    let history = replay(cursor, puzzle.board().walls(), multi::Game::opening(&puzzle), None)?;
    let planner = multi::Planner::new(&Solver::borrowing(puzzle.board()));
    multi::Game::resume(puzzle, history, planner)
        .map_err(|error| Refusal::at(place, ErrorKind::Unsolvable, error))
}

/// Reads the rest of the text. `empty` is the empty cell, if there is only one.
fn replay<P: Pieces>(
    cursor: Cursor<'_>,
    walls: &Walls,
    mut history: History<P>,
    empty: Option<Pos>,
) -> Result<History<P>, Refusal> {
    let mut steps =
        StepReader { cursor, names_cells: empty.is_none(), empty: empty.unwrap_or_default(), line: None };
    steps.play_until(UNDONE, walls, &mut history)?;
    for _ in 0..steps.play_until(END, walls, &mut history)? {
        history.undo();
    }
    if steps.cursor.skip_to_word() {
        Err(steps.cursor.unexpected("nothing after \"end\""))
    } else {
        Ok(history)
    }
}

struct StepReader<'a> {
    cursor: Cursor<'a>,
    names_cells: bool,
    /// The cell that the next move fills.
    empty: Pos,
    /// The way of the straight line of moves that is being read.
    line: Option<Direction>,
}

impl StepReader<'_> {
    /// Plays steps up to `keyword`, consumes that, and returns their number.
    fn play_until<P: Pieces>(
        &mut self,
        keyword: &str,
        walls: &Walls,
        history: &mut History<P>,
    ) -> Result<usize, Refusal> {
        let mut steps = 0;
        while self.cursor.skip_to_word()
            && !self.cursor.is_at(keyword)
            && !self.cursor.is_at(END)
            && !self.cursor.ends_within(keyword)
        {
            let (place, mut misread) = (self.cursor.rest, None);
            self.line = None;
            let moves =
                std::iter::from_fn(|| self.next_move().map_err(|error| misread = Some(error)).ok()?);
            let illegal =
                |error| Refusal::at(place, ErrorKind::IllegalMove, format!("illegal move: {error}"));
            history.play(walls, moves).map_err(illegal)?;
            misread.map_or(Ok(()), Err)?;
            steps += 1;
        }
        self.cursor.expect(keyword).map(|()| steps)
    }

    /// `None` at the end of the step.
    fn next_move(&mut self) -> Result<Option<(Pos, Direction)>, Refusal> {
        if self.line.is_some() && self.cursor.consume('-') {
            self.line = None;
        }
        if self.line.is_none() && self.names_cells {
            self.empty = moves::parse_cell(&mut self.cursor)?;
        }
        let place = self.cursor.rest;
        let Some((origin, direction)) = moves::parse_slide(&mut self.cursor, &mut self.empty)? else {
            return if self.line.is_some() { Ok(None) } else { Err(self.cursor.unexpected("a move")) };
        };
        if self.line.replace(direction).is_some_and(|line| line != direction) {
            let cause = "the moves of one step must all go the same way, unless '-' marks the turn";
            return Err(Refusal::at(place, ErrorKind::IllegalMove, cause));
        }
        Ok(Some((origin, direction)))
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        text::parse(source, parse)
    }
}

impl FromStr for multi::Game {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        text::parse(source, parse_either)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "huarong game 1\n{}", self.puzzle())?;
        write_history(f, self.history(), false)
    }
}

impl fmt::Display for multi::Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let version = if self.puzzle().setup().starts().len() == 1 { 1 } else { 2 };
        write!(f, "huarong multi game {version}\n{}", self.puzzle())?;
        write_history(f, self.history(), true)
    }
}

fn write_history<P>(f: &mut fmt::Formatter<'_>, history: &History<P>, names_cells: bool) -> fmt::Result {
    for (keyword, record) in [PLAYED, UNDONE].into_iter().zip(history.record()) {
        f.write_str(keyword)?;
        let mut last: Option<Move> = None;
        for (slide, begins_step) in record {
            let is_in_line =
                |last: Move| (last.origin(), last.direction()) == (slide.destination(), slide.direction());
            if begins_step || !last.is_some_and(is_in_line) {
                f.write_str(if begins_step { " " } else { "-" })?;
                if names_cells {
                    write!(f, "{},{}:", slide.destination().row, slide.destination().col)?;
                }
            }
            write!(f, "{slide}")?;
            last = Some(slide);
        }
        f.write_str("\n")?;
    }
    f.write_str("end\n")
}
