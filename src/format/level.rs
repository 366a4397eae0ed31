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
use std::str::FromStr;

use super::drawing::{self, Content, Drawing};
use super::error::{ParseError, ReadError, Refusal};
use super::grids::BlankLines;
pub use super::pack::Pack;
use super::text::{self, Lines};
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

/// Writes levels, each under a numbered title.
///
/// # Errors
///
/// If the writer fails.
pub fn write(mut writer: impl Write, levels: &[Puzzle]) -> io::Result<()> {
    (1..).zip(levels).try_for_each(|(number, level): (u64, _)| write!(writer, "; {number}\n{level}"))
}

fn parse_one(lines: Lines<'_>, content: Content) -> Result<Drawing<'_>, Refusal> {
    Drawing::parse_one(lines, content, BlankLines::MayPartLevels)
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        text::parse(source, |lines| parse_one(lines, Content::OneOfEach)?.puzzle())
    }
}

impl FromStr for multi::Puzzle {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        text::parse(source, |lines| parse_one(lines, Content::Several)?.multi_puzzle())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", multi::Puzzle::from(self.clone()))
    }
}

impl fmt::Display for multi::Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        drawing::write(f, self.board(), |pos, role| self.setup().cells(role).binary_search(&pos).is_ok())
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&multi::Puzzle::from(self.clone()), f)
    }
}

impl fmt::Debug for multi::Puzzle {
    /// Shows the picture of a level that is not huge, so that a failed test can be read.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, setup) = (self.board(), self.setup());
        if board.shape().area() > 128 * 128 {
            return f.debug_struct("Puzzle").field("board", board).field("setup", setup).finish();
        }
        write!(f, "Puzzle(\n{self})")
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        text::parse(source, |lines| Ok(parse_one(lines, Content::WallsOnly)?.board))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        drawing::write(f, self, |_, _| false)
    }
}
