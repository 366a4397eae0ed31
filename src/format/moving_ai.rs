//! The `.map` files of the Moving AI grid benchmarks.
//!
//! ```text
//! type octile
//! height 2
//! width 3
//! map
//! .@.
//! ...
//! ```
//!
//! `.`, `G`, `S` and a warehouse's stations `E` are open; `@`, `O` and `T` are walls, and by our choice
//! so is water, `W`. Tiles never slide diagonally.

use std::io::{self, Read, Write};

use super::error::{Cause, ParseError, ReadError};
use super::heading;
use super::rows::{self, Rows};
use super::text::{self, Text};
use crate::board::Board;
use crate::grid::Shape;

/// The first words of the format.
pub(super) const KEYWORDS: [&str; 2] = ["type", "octile"];

/// Reads a map.
///
/// ```
/// let map = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
/// assert_eq!(huarong::format::moving_ai::read(map.as_bytes())?.to_string(), ".#.\n...\n");
/// # Ok::<(), huarong::format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed or declares too large a board.
pub fn read(reader: impl Read) -> Result<Board, ReadError> {
    text::read(reader, parse)
}

/// Writes a map, with `@` for every wall.
///
/// # Errors
///
/// If the writer fails.
pub fn write(mut writer: impl Write, board: &Board) -> io::Result<()> {
    let rows = board.to_string().replace('#', "@");
    write!(writer, "type octile\nheight {}\nwidth {}\nmap\n{rows}", board.rows(), board.cols())
}

pub(super) fn parse(text: &mut Text<'_>) -> Result<Board, ParseError> {
    heading::skip_to(text, &KEYWORDS, "the line \"type octile\"")?;
    text.skip_blanks();
    let size_place = text.place();
    let mut length = |keyword, expected| {
        text.expect(keyword, expected)?;
        text.skip_while(|ch| ch == ' ');
        text.number(|ch| ch == ' ').map(|length| length as usize)
    };
    let (height, width) = (length("height", "the word \"height\"")?, length("width", "the word \"width\"")?);
    Shape::new(height, width).map_err(|error| size_place.error(error))?;
    text.expect("map", "the word \"map\"")?;

    let (mut rows, mut line) = (Rows::with_width(width), String::new());
    loop {
        text.skip_comments();
        let place = text.place();
        match (text.peek(), rows.count() == height) {
            (None, true) => return rows.into_board(size_place),
            (None, false) => {
                return Err(place.error(Cause::TruncatedGrid { expected: height, found: rows.count() }));
            }
            (Some(_), true) => return Err(place.error(Cause::ExtraRow(height))),
            (Some(_), false) => text.read_line(&mut line)?,
        }
        rows.push_line(rows::without_comment(&line), place, |found, _| match found.to_ascii_uppercase() {
            '.' | 'G' | 'S' | 'E' => Ok(false),
            '@' | 'O' | 'T' | 'W' => Ok(true),
            _ => Err(Cause::UnknownCharacter { found, expected: "one of . G S E @ O T W" }),
        })?;
        text.mark_progress();
    }
}
