//! Level text: a [`Puzzle`] as a picture.
//!
//! | Symbol | Meaning |
//! |---|---|
//! | `#` | wall |
//! | `.` | tile |
//! | `_` | the empty cell |
//! | `S` | the chosen tile |
//! | `T` | the target, under another tile |
//! | `*` | the chosen tile, on the target |
//! | `+` | the empty cell, on the target |
//!
//! A line that starts with `;` is a title or comment, and ends the level before it. So does a blank line
//! between whole levels. [`Puzzle`] parses and displays one level, and [`Board`] the same with `#` and `.` only. A [`multi::Puzzle`] may have
//! several of each symbol. A [`Pack`] keeps the titles.

use std::fmt;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::str::FromStr;

use super::error::{ParseError, ReadError};
use super::heading::Heading;
use super::input::{self, Input};
pub use super::pack::Pack;
use super::picture::{Content, Picture};
use super::titles::Candidates;
use super::{grid, pictures};
use crate::board::Board;
use crate::multi;
use crate::play::Puzzle;

/// Reads one or more levels.
///
/// ```
/// let levels = huarong::format::level::read("; First\nS+\n; Second\n_ST\n...\n".as_bytes())?;
/// assert_eq!(levels.len(), 2);
/// # Ok::<(), huarong::format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed, holds no level, or holds more than 2¹⁷ levels or
/// 2²⁴ cells in all.
pub fn read(reader: impl Read) -> Result<Vec<Puzzle>, ReadError> {
    Ok(Pack::read(reader)?.into_iter().map(|(_, level)| level).collect())
}

/// Reads a stream of *requests*, each of which is the text up to the next `;` line or the end of the input.
///
/// As soon as a request ends, its levels are handed to `each` with their titles. A bad request is handed over
/// as exactly one error, which has its [title](ParseError::title), and reading goes on. Only a request of nothing but
/// comments and blank lines is not handed over at all. The limits of a file hold for each request alone.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let mut are_good = Vec::new();
/// huarong::format::level::read_each("S+\n;\nS?\n; Third\nS_+\n".as_bytes(), |level| {
///     are_good.push(level.is_ok());
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(are_good, [true, false, true]);
/// # Ok::<(), huarong::format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text between two `;` lines is over the limit for a file.
pub fn read_each(
    reader: impl Read,
    mut each: impl FnMut(Result<(Option<String>, multi::Puzzle), ParseError>) -> ControlFlow<()>,
) -> Result<(), ReadError> {
    input::read(reader, |input| {
        let mut candidates = Candidates::default();
        while !input.has_ended() {
            (input.request_line, input.source.file_bytes) = (Some(input.place().line), 0);
            let request = parse_request(input, &mut candidates);
            while !input.has_ended() {
                input.next_line();
            }
            input.request_line = None;
            if input.source.fault.is_some() {
                break;
            }
            let flow = match request {
                Ok(levels) => levels.into_iter().try_for_each(|level| each(Ok(level))),
                Err(error) => each(Err(error)),
            };
            if flow.is_break() {
                break;
            }
        }
        Ok(())
    })
}

/// Reads one request. The `candidates` for a title pass from each request to the next, as they do in a pack.
fn parse_request(
    input: &mut Input<'_>,
    candidates: &mut Candidates,
) -> Result<Pack<multi::Puzzle>, ParseError> {
    // A line of text may itself be what is wrong, so it names a bad request only if the fault is below it.
    let mut comment = candidates.clone();
    if input.rest().starts_with(';') {
        comment.add_comment(input);
    }
    let (mut first_row, mut title) = (usize::MAX, None);
    let levels = Heading::parse(input, None, candidates, &|_| false).and_then(|heading| {
        if input.has_ended() && !heading.has_text() {
            return Ok(Pack::default());
        }
        (first_row, title) = (input.place().line, candidates.title_below());
        let pictures = pictures::parse_below(input, heading, candidates, Content::Several)?;
        title.clone_from(&pictures[0].0);
        Pack::of_pictures(pictures, Picture::multi_puzzle)
    });
    levels.map_err(|error| {
        *candidates = Candidates::default();
        let title = if error.line() < first_row { comment.title_below() } else { title };
        error.with_title(title)
    })
}

/// Writes levels, each under a numbered title.
///
/// # Errors
///
/// If the writer fails.
pub fn write(mut writer: impl Write, levels: &[Puzzle]) -> io::Result<()> {
    (1..).zip(levels).try_for_each(|(number, level): (u64, _)| write!(writer, "; {number}\n{level}"))
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        input::parse(source, |input| pictures::parse_one(input, Content::OneOfEach)?.puzzle())
    }
}

impl FromStr for multi::Puzzle {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        input::parse(source, |input| pictures::parse_one(input, Content::Several)?.multi_puzzle())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", multi::Puzzle::from(self.clone()))
    }
}

impl fmt::Display for multi::Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        grid::write(f, self.board(), |pos, role| self.setup().has(pos, role))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(f, self, self.board(), &self.setup())
    }
}

impl fmt::Debug for multi::Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(f, self, self.board(), self.setup())
    }
}

/// Shows the picture of a level that is not huge, so that a failed test can be read.
fn debug(
    f: &mut fmt::Formatter<'_>,
    picture: &dyn fmt::Display,
    board: &Board,
    setup: &dyn fmt::Debug,
) -> fmt::Result {
    if board.shape().area() > 128 * 128 {
        return f.debug_struct("Puzzle").field("board", board).field("setup", setup).finish();
    }
    write!(f, "Puzzle(\n{picture})")
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        input::parse(source, |input| pictures::parse_one(input, Content::WallsOnly)?.board())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        grid::write(f, self, |_, _| false)
    }
}
