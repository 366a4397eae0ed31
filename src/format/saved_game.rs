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

use super::error::{Cause, ParseError, ReadError};
use super::heading::{self, Heading};
use super::input::{self, Input};
use super::moves;
use super::picture::{Content, Picture};
use super::rows::Rows;
use super::titles::Candidates;
use crate::grid::{Direction, Move, Pos, Walls};
use crate::multi;
use crate::play::{Game, History, Pieces};

/// The first line of a kind of saved game.
pub(super) struct Header {
    /// Up to the version.
    words: &'static [&'static str],
    latest_version: u32,
    /// What messages call it.
    name: &'static str,
}

pub(super) const SINGLE: Header =
    Header { words: &["huarong", "game"], latest_version: 1, name: "the line \"huarong game 1\"" };
pub(super) const MULTI: Header = Header {
    words: &["huarong", "multi", "game"],
    latest_version: 2,
    name: "the line \"huarong multi game 1\"",
};

/// A word, and what messages call it.
type Keyword = (&'static str, &'static str);

const PLAYED: Keyword = ("played", "the word \"played\"");
const UNDONE: Keyword = ("undone", "the word \"undone\"");
const END: Keyword = ("end", "the word \"end\"");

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
    input::read(reader, parse)
}

/// Reads a saved game of either kind, as one that may have several empty cells.
///
/// # Errors
///
/// As for [`read`].
pub fn read_multi(reader: impl Read) -> Result<multi::Game, ReadError> {
    input::read(reader, parse_either)
}

fn parse_either(input: &mut Input<'_>) -> Result<multi::Game, ParseError> {
    let (window, _) = input.window();
    if SINGLE.begins(&window.lines().collect::<Vec<_>>()) {
        parse(input).map(Into::into)
    } else {
        parse_multi(input)
    }
}

impl Header {
    /// Whether a text with these first `lines` has this header. A level may be called "Huarong game" too.
    pub fn begins(&self, lines: &[&str]) -> bool {
        let has_version = |line: &str| {
            let mut rest = line.split_whitespace().skip(self.words.len());
            rest.next().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
                && rest.next().is_none()
        };
        let is_cut = matches!(lines, [line] if self.words.join(" ").starts_with(&line.to_ascii_lowercase()));
        is_cut || lines.iter().any(|line| heading::begins_with(line, self.words) && has_version(line))
    }

    /// Reads up to and including the word "played".
    fn parse_level(&self, input: &mut Input<'_>, content: Content) -> Result<Picture, ParseError> {
        input.skip_to_word();
        if input.ends_within(&(self.words.join(" ") + " ")) {
            return Err(input.place().error(Cause::EndsBefore(self.name)));
        }
        heading::skip_to(input, &|input| heading::is_header(input.rest(), self.words), self.name)?;
        for word in self.words {
            input.expect(word, self.name)?;
        }
        let (place, version) = (input.place(), input.number(|ch| ch == ' ')?);
        if !(1..=self.latest_version).contains(&version) {
            return Err(place.error(Cause::Version(version)));
        }
        input.next_line();
        let is_end = |input: &mut Input<'_>| is_at(input, PLAYED);
        // A saved game holds one level, so its blank lines can part nothing.
        let picture = Heading::parse(input, None, &mut Candidates::default(), &is_end)
            .and_then(|heading| Rows::parse(input, &heading, content, &is_end)?.join());
        // A level that is cut off is at fault for that alone.
        if picture.is_err() && input.source.has_only_blanks() {
            input.next_line();
        }
        if picture.is_ok() || input.has_ended() {
            input.expect(PLAYED.0, PLAYED.1)?;
        }
        picture
    }
}

pub(super) fn parse(input: &mut Input<'_>) -> Result<Game, ParseError> {
    let picture = SINGLE.parse_level(input, Content::OneOfEach)?;
    let (place, puzzle) = (picture.place, picture.puzzle()?);
    let history = replay(input, puzzle.board().walls(), Game::opening(&puzzle), Some(puzzle.setup().empty))?;
    Game::resume(puzzle, history).map_err(|error| place.error(error))
}

pub(super) fn parse_multi(input: &mut Input<'_>) -> Result<multi::Game, ParseError> {
    let picture = MULTI.parse_level(input, Content::Several)?;
    let (place, puzzle) = (picture.place, picture.multi_puzzle()?);
    let history = replay(input, puzzle.board().walls(), multi::Game::opening(&puzzle), None)?;
    multi::Game::resume(puzzle, history).map_err(|error| place.error(error))
}

/// Whether `keyword` comes next, or as much of it as there is text.
fn is_at(input: &mut Input<'_>, (keyword, _): Keyword) -> bool {
    input.is_at(keyword) || input.ends_within(keyword)
}

/// Reads the rest of the text. `empty` is the empty cell, if there is only one.
fn replay<P: Pieces>(
    input: &mut Input<'_>,
    walls: &Walls,
    mut history: History<P>,
    empty: Option<Pos>,
) -> Result<History<P>, ParseError> {
    let mut steps =
        StepReader { input, names_cells: empty.is_none(), empty: empty.unwrap_or_default(), line: None };
    steps.play_until(UNDONE, walls, &mut history)?;
    for _ in 0..steps.play_until(END, walls, &mut history)? {
        history.undo();
    }
    if input.skip_to_word() { Err(input.unexpected("nothing after \"end\"")) } else { Ok(history) }
}

struct StepReader<'t, 'a> {
    input: &'t mut Input<'a>,
    names_cells: bool,
    /// The cell that the next move fills.
    empty: Pos,
    /// The way of the straight line of moves that is being read.
    line: Option<Direction>,
}

impl StepReader<'_, '_> {
    /// Plays steps up to `keyword`, consumes that, and returns their number.
    fn play_until<P: Pieces>(
        &mut self,
        keyword: Keyword,
        walls: &Walls,
        history: &mut History<P>,
    ) -> Result<usize, ParseError> {
        let mut steps = 0;
        while self.input.skip_to_word() && !is_at(self.input, keyword) {
            let (place, mut misread) = (self.input.place(), None);
            self.line = None;
            let moves =
                std::iter::from_fn(|| self.next_move().map_err(|error| misread = Some(error)).ok()?);
            history.play(walls, moves).map_err(|error| place.error(error))?;
            misread.map_or(Ok(()), Err)?;
            steps += 1;
        }
        self.input.expect(keyword.0, keyword.1).map(|()| steps)
    }

    /// `None` at the end of the step.
    fn next_move(&mut self) -> Result<Option<(Pos, Direction)>, ParseError> {
        if self.line.is_some() && self.input.consume_mark('-') {
            self.line = None;
        }
        if self.line.is_none() && self.names_cells {
            self.empty = moves::parse_cell(self.input)?;
        }
        let place = self.input.place();
        let Some((origin, direction)) = moves::parse_slide(self.input, &mut self.empty)? else {
            return if self.line.is_some() { Ok(None) } else { Err(self.input.unexpected("a move")) };
        };
        if self.line.replace(direction).is_some_and(|line| line != direction) {
            return Err(place.error(Cause::BentStep));
        }
        Ok(Some((origin, direction)))
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        input::parse(source, parse)
    }
}

impl FromStr for multi::Game {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        input::parse(source, parse_either)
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
    for ((keyword, _), record) in [PLAYED, UNDONE].into_iter().zip(history.record()) {
        f.write_str(keyword)?;
        let mut last: Option<Move> = None;
        for (slide, begins_step) in record {
            let is_in_line =
                |last: Move| (last.origin(), last.direction()) == (slide.destination(), slide.direction());
            if begins_step || !last.is_some_and(is_in_line) {
                f.write_str(if begins_step { " " } else { "-" })?;
                if names_cells {
                    moves::write_empty_cell(f, slide)?;
                }
            }
            write!(f, "{slide}")?;
            last = Some(slide);
        }
        f.write_str("\n")?;
    }
    f.write_str("end\n")
}
