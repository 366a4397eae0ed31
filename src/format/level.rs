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
//! A line that starts with `;` is a title or comment, and ends the level before it. [`Puzzle`] parses
//! and displays one level, and [`Board`] the same with `#` and `.` only. A [`multi::Puzzle`] may have
//! several of each symbol. A [`Pack`] keeps the titles.

use std::fmt;
use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::str::FromStr;

use super::error::{ParseError, ReadError};
pub use super::pack::Pack;
use super::picture::{Content, Picture};
use super::{grid, heading, input};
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

/// Hands `each` level over, with its title, as soon as a `;` line or the input ends it. A bad level is handed
/// over as its error, and reading goes on at the next `;` line. So the limits hold for each level alone.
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
        let mut comment = None;
        while !input.has_ended() {
            if input.rest().starts_with(';') {
                comment = heading::comment(input).or(comment);
                input.next_line();
                continue;
            }
            (input.ends_at_comment, input.source.file_bytes) = (true, 0);
            let pictures = Picture::parse_all(input, Content::Several);
            while !input.has_ended() {
                input.next_line();
            }
            input.ends_at_comment = false;
            let mut above = comment.take();
            let titled = |(title, picture): (Option<String>, Picture)| {
                Ok((above.take().or(title), picture.multi_puzzle()?))
            };
            let levels: Vec<_> =
                pictures.map_or_else(|error| vec![Err(error)], |pack| pack.into_iter().map(titled).collect());
            if input.source.fault.is_some() || levels.into_iter().try_for_each(&mut each).is_break() {
                break;
            }
        }
        Ok(())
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
        input::parse(source, |input| Picture::parse_alone(input, Content::OneOfEach)?.puzzle())
    }
}

impl FromStr for multi::Puzzle {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        input::parse(source, |input| Picture::parse_alone(input, Content::Several)?.multi_puzzle())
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
        input::parse(source, |input| Ok(Picture::parse_alone(input, Content::WallsOnly)?.board))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        grid::write(f, self, |_, _| false)
    }
}
