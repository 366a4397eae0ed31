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

use super::classify::without_comment;
use super::error::{Cause, ParseError, ReadError};
use super::grid::Grid;
use super::heading;
use super::input::{self, Input};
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
    input::read(reader, parse)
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

pub(super) fn parse(input: &mut Input<'_>) -> Result<Board, ParseError> {
    heading::skip_to(input, &KEYWORDS, "the line \"type octile\"")?;
    input.skip_to_word();
    let size_place = input.place();
    let mut length = |keyword, expected| {
        input.expect(keyword, expected)?;
        input.number(|ch| ch == ' ').map(|length| length as usize)
    };
    let (height, width) = (length("height", "the word \"height\"")?, length("width", "the word \"width\"")?);
    Shape::new(height, width).map_err(|error| size_place.error(error))?;
    input.expect("map", "the word \"map\"")?;

    let mut grid = Grid::with_width(width);
    while input.skip_to_word() {
        let place = input.place();
        if grid.rows() == height {
            return Err(place.error(Cause::ExtraRow(height)));
        }
        grid.push_row(without_comment(input.row()?), place, |found, _| match found.to_ascii_uppercase() {
            '.' | 'G' | 'S' | 'E' => Ok(false),
            '@' | 'O' | 'T' | 'W' => Ok(true),
            _ => Err(Cause::UnknownCharacter { found, expected: "one of . G S E @ O T W" }),
        })?;
        input.next_line();
    }
    if grid.rows() < height {
        return Err(input.place().error(Cause::TruncatedGrid { expected: height, found: grid.rows() }));
    }
    grid.into_board(size_place)
}
