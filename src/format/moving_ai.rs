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
//! so is water, `W`. Tiles never slide diagonally. The line `type octile` may be left out, and
//! `width` may come first.

use std::io::{self, Read, Write};

use super::classify::without_comment;
use super::error::{Cause, ParseError, ReadError};
use super::grid::Grid;
use super::heading;
use super::input::{self, Input};
use crate::board::Board;
use crate::grid::Shape;

const TYPE_LINE: [&str; 2] = ["type", "octile"];

/// A word, and what messages call it.
const HEIGHT: (&str, &str) = ("height", "the word \"height\"");
const WIDTH: (&str, &str) = ("width", "the word \"width\"");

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
    let has_size_at = |number: usize| {
        let words: Vec<&str> =
            lines[number..].iter().flat_map(|line| line.split_whitespace()).take(5).collect();
        begins_with_size(&words) && words.get(4).is_some_and(|word| word.eq_ignore_ascii_case("map"))
    };
    for (number, line) in lines.iter().enumerate() {
        let names_size = heading::begins_with(line, &["height"]) || heading::begins_with(line, &["width"]);
        if heading::begins_with(line, &TYPE_LINE) || names_size && has_size_at(number) {
            return true;
        }
    }
    false
}

/// Whether an upper-case `terrain` is a wall, or `None` if no map has it.
pub(super) const fn is_wall(terrain: char) -> Option<bool> {
    match terrain {
        '.' | 'G' | 'S' | 'E' => Some(false),
        '@' | 'O' | 'T' | 'W' => Some(true),
        _ => None,
    }
}

/// `height 2 width 3` does, and so does `width 3 height 2`.
fn begins_with_size(words: &[&str]) -> bool {
    let [first, _, second, ..] = words else { return false };
    let are = |one, other| first.eq_ignore_ascii_case(one) && second.eq_ignore_ascii_case(other);
    are("height", "width") || are("width", "height")
}

/// Whether the header begins at this line. A title may have the same words, as `Height 2` does with no width
/// below it.
fn is_at_header(input: &mut Input<'_>) -> bool {
    let line = input.rest();
    if heading::begins_with(line, &TYPE_LINE) {
        return heading::is_header(line, &TYPE_LINE)
            || matches!(line.split_whitespace().nth(2), Some("height" | "width"));
    }
    is_at_size(input)
        && begins_with_size(&input.lines_ahead(2).split_whitespace().take(3).collect::<Vec<_>>())
}

fn is_at_size(input: &Input<'_>) -> bool {
    input.is_at("height") || input.is_at("width")
}

pub(super) fn parse(input: &mut Input<'_>) -> Result<Board, ParseError> {
    const EXPECTED: &str = "the line \"type octile\"";
    heading::skip_to(input, &is_at_header, EXPECTED)?;
    if !is_at_size(input) {
        for word in TYPE_LINE {
            input.expect(word, EXPECTED)?;
        }
    }
    input.skip_to_word();
    let (size_place, is_width_first) = (input.place(), input.is_at("width"));
    let mut length = |(keyword, expected)| {
        input.expect(keyword, expected)?;
        input.number(|ch| ch == ' ').map(|length| length as usize)
    };
    let (height, width) = if is_width_first {
        let width = length(WIDTH)?;
        (length(HEIGHT)?, width)
    } else {
        (length(HEIGHT)?, length(WIDTH)?)
    };
    Shape::new(height, width).map_err(|error| size_place.error(error))?;
    input.expect("map", "the word \"map\"")?;

    let mut grid = Grid::with_width(width);
    while input.skip_to_word() {
        let place = input.place();
        if grid.rows() == height {
            return Err(place.error(Cause::ExtraRow(height)));
        }
        grid.push_row(without_comment(input.row()?), place, |found, _, _| {
            is_wall(found.to_ascii_uppercase())
                .ok_or(Cause::UnknownCharacter { found, expected: "one of . G S E @ O T W" })
        })?;
        input.next_line();
    }
    if grid.rows() < height {
        return Err(input.place().error(Cause::TruncatedGrid { expected: height, found: grid.rows() }));
    }
    grid.board(size_place)
}
