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
//! the empty cell that the first one fills, as in `0,2:u-1,2:ll`.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::error::{Cause, ParseError, ReadError};
use super::heading::{self, Heading};
use super::moves;
use super::picture::{Content, Picture};
use super::text::{self, Text};
use crate::grid::{Direction, Move, Pos, Walls};
use crate::multi;
use crate::play::{Game, History, Pieces};

const VERSION: u32 = 1;

/// A word, and what messages call it.
type Keyword = (&'static str, &'static str);

pub(super) const HEADER: Keyword = ("huarong game 1", "the line \"huarong game 1\"");
pub(super) const MULTI_HEADER: Keyword = ("huarong multi game 1", "the line \"huarong multi game 1\"");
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
    text::read(reader, parse)
}

/// The words of a `header`, up to its version.
fn words((header, _): Keyword) -> Vec<&'static str> {
    header.split(' ').filter(|word| word.parse() != Ok(VERSION)).collect()
}

/// Whether a text that begins with `start` has this `header`. A level may be called "Huarong game" too.
pub(super) fn begins(start: &str, header: Keyword) -> bool {
    let words = words(header);
    let has_version = |line: &str| {
        let mut rest = line.split_whitespace().skip(words.len());
        rest.next().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
            && rest.next().is_none()
    };
    let is_cut = !start.is_empty() && header.0.starts_with(&start.trim_end().to_ascii_lowercase());
    is_cut || start.lines().any(|line| heading::begins_with(line, &words) && has_version(line))
}

pub(super) fn parse(text: &mut Text<'_>) -> Result<Game, ParseError> {
    let picture = parse_level(text, HEADER, Content::OneOfEach)?;
    let puzzle = picture.puzzle()?;
    let history = replay(text, picture.board.walls(), Game::opening(&puzzle), Some(puzzle.setup().empty))?;
    Game::resume(puzzle, history).map_err(|error| picture.place.error(error))
}

pub(super) fn parse_multi(text: &mut Text<'_>) -> Result<multi::Game, ParseError> {
    let picture = parse_level(text, MULTI_HEADER, Content::Several)?;
    let puzzle = picture.multi_puzzle()?;
    let history = replay(text, picture.board.walls(), multi::Game::opening(&puzzle), None)?;
    multi::Game::resume(puzzle, history).map_err(|error| picture.place.error(error))
}

/// Reads up to and including the word "played".
fn parse_level(text: &mut Text<'_>, header: Keyword, content: Content) -> Result<Picture, ParseError> {
    text.skip_comments();
    if text.ends_within(header.0) {
        return Err(text.place().error(Cause::EndsBefore(header.1)));
    }
    heading::skip_to(text, &words(header), header.1)?;
    text.skip_while(|ch| ch == ' ');
    let version_place = text.place();
    let version = text.number(|ch| ch == ' ')?;
    if version != VERSION {
        return Err(version_place.error(Cause::Version(version)));
    }
    let is_end = |text: &mut Text<'_>| is_at(text, PLAYED);
    let picture =
        Heading::parse(text, None, is_end).and_then(|heading| Picture::parse(text, heading, content, is_end));
    // A level that is cut off is at fault for that alone.
    if picture.is_ok() || text.peek().is_none() {
        text.skip_comments();
        expect(text, PLAYED)?;
    }
    picture
}

/// Whether `keyword` comes next, or as much of it as there is text.
fn is_at(text: &mut Text<'_>, (keyword, _): Keyword) -> bool {
    text.is_at(keyword) || text.ends_within(keyword)
}

fn expect(text: &mut Text<'_>, (keyword, name): Keyword) -> Result<(), ParseError> {
    if text.ends_within(keyword) {
        Err(text.place().error(Cause::EndsBefore(name)))
    } else {
        text.expect(keyword, name)
    }
}

/// Reads the rest of the text. `empty` is the empty cell, if there is only one.
fn replay<P: Pieces>(
    text: &mut Text<'_>,
    walls: &Walls,
    mut history: History<P>,
    empty: Option<Pos>,
) -> Result<History<P>, ParseError> {
    let mut steps =
        StepReader { text, names_cells: empty.is_none(), empty: empty.unwrap_or_default(), line: None };
    steps.play_until(UNDONE, walls, &mut history)?;
    for _ in 0..steps.play_until(END, walls, &mut history)? {
        history.undo();
    }
    if text.ends_after_comments() { Ok(history) } else { Err(text.unexpected("nothing after \"end\"")) }
}

struct StepReader<'t, 'a> {
    text: &'t mut Text<'a>,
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
        loop {
            self.text.skip_comments();
            if is_at(self.text, keyword) {
                return expect(self.text, keyword).map(|()| steps);
            }
            let (place, mut misread) = (self.text.place(), None);
            self.line = None;
            let moves =
                std::iter::from_fn(|| self.next_move().map_err(|error| misread = Some(error)).ok()?);
            history.play(walls, moves).map_err(|error| place.error(error))?;
            misread.map_or(Ok(()), Err)?;
            steps += 1;
        }
    }

    /// `None` at the end of the step.
    fn next_move(&mut self) -> Result<Option<(Pos, Direction)>, ParseError> {
        if self.line.is_some() && self.text.next_if(|ch| ch == '-').is_some() {
            self.line = None;
        }
        if self.line.is_none() && self.names_cells {
            self.empty = Pos::new(self.number_before(',')?, self.number_before(':')?);
        }
        let place = self.text.place();
        let Some(direction) = moves::parse_letter(self.text)? else {
            return if self.line.is_some() { Ok(None) } else { Err(self.text.unexpected("a move")) };
        };
        if self.line.replace(direction).is_some_and(|line| line != direction) {
            return Err(place.error(Cause::BentStep));
        }
        self.empty = self.empty.step(direction.opposite());
        Ok(Some((self.empty, direction)))
    }

    fn number_before(&mut self, mark: char) -> Result<usize, ParseError> {
        let number = self.text.number(|ch| ch == mark)?;
        self.text.next_if(|ch| ch == mark).ok_or_else(|| self.text.unexpected("a cell, as in 0,2:"))?;
        Ok(number as usize)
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
        text::parse(source, parse_multi)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", HEADER.0, self.puzzle())?;
        write_history(f, self.history(), false)
    }
}

impl fmt::Display for multi::Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", MULTI_HEADER.0, self.puzzle())?;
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
