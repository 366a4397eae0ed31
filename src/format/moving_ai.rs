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
//! so is water, `W`. Tiles never slide diagonally. The line `type octile` may be left out.

use std::io::{self, Read, Write};

use super::classify::without_comment;
use super::error::{Cause, ParseError, ReadError};
use super::grid::Grid;
use super::heading;
use super::input::{self, Input};
use crate::board::Board;
use crate::grid::Shape;

const TYPE_LINE: [&str; 2] = ["type", "octile"];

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

/// Whether a text with these first `lines` is a map.
pub(super) fn begins(lines: &[&str]) -> bool {
    let is_size = |index: usize| {
        let words: Vec<&str> =
            lines[index..].iter().flat_map(|line| line.split_whitespace()).take(5).collect();
        let keywords = words.iter().step_by(2).map(|word| word.to_ascii_lowercase());
        keywords.eq(["height", "width", "map"])
    };
    let begins_map = |(index, line): (usize, &&str)| {
        heading::begins_with(line, &TYPE_LINE) || heading::begins_with(line, &["height"]) && is_size(index)
    };
    lines.iter().enumerate().any(begins_map)
}

/// Whether the header begins at this line. A title may have the same words, as `Height 2` does with no width
/// below it.
fn is_at_header(input: &mut Input<'_>) -> bool {
    let line = input.rest();
    if heading::begins_with(line, &TYPE_LINE) {
        return heading::is_header(line, &TYPE_LINE) || line.split_whitespace().nth(2) == Some("height");
    }
    input.is_at("height") && {
        let text = format!("{} {}", input.rest().to_owned(), input.line_below(" "));
        text.split_whitespace().nth(2).is_some_and(|word| word.eq_ignore_ascii_case("width"))
    }
}

pub(super) fn parse(input: &mut Input<'_>) -> Result<Board, ParseError> {
    const EXPECTED: &str = "the line \"type octile\"";
    heading::skip_to(input, &is_at_header, EXPECTED)?;
    if !input.is_at("height") {
        for word in TYPE_LINE {
            input.expect(word, EXPECTED)?;
        }
    }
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
        grid.push_row(without_comment(input.row()?), place, |found, _, _| {
            match found.to_ascii_uppercase() {
                '.' | 'G' | 'S' | 'E' => Ok(false),
                '@' | 'O' | 'T' | 'W' => Ok(true),
                _ => Err(Cause::UnknownCharacter { found, expected: "one of . G S E @ O T W" }),
            }
        })?;
        input.next_line();
    }
    if grid.rows() < height {
        return Err(input.place().error(Cause::TruncatedGrid { expected: height, found: grid.rows() }));
    }
    grid.board(size_place)
}
