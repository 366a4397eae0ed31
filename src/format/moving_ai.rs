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

use super::alphabet::ELLIPSIS;
use super::cells::board_of;
use super::comments::split_comment;
use super::cursor::{Cursor, ends_word};
use super::error::{ErrorKind, ReadError, Refusal, end_of};
use super::splitter::unpack;
use super::text::{self, Lines};
use super::titles::skip_to_header;
use crate::board::Board;
use crate::grid::Shape;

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

/// The text from the header of a map on.
pub(super) fn header(lines: Lines<'_>) -> Result<Lines<'_>, Refusal> {
    skip_to_header(lines, "type octile", is_header)
}

/// Whether `text` begins with the header. A title may have the same words, as `Height 2` does with no width
/// below it.
fn is_header(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    let is_at_size = |cursor: &Cursor<'_>| cursor.is_at("height") || cursor.is_at("width");
    if is_at_size(&cursor) {
        cursor.word();
        return cursor.word().parse::<i64>().is_ok() && is_at_size(&cursor);
    }
    let has_type = cursor.word().eq_ignore_ascii_case("type") && cursor.word().eq_ignore_ascii_case("octile");
    has_type && (is_at_size(&cursor) || cursor.take_bare_line().is_empty())
}

/// Whether `terrain` is a wall, or `None` if no map has it.
const fn is_wall(terrain: char) -> Option<bool> {
    match terrain.to_ascii_uppercase() {
        '.' | ELLIPSIS | 'G' | 'S' | 'E' => Some(false),
        '@' | 'O' | 'T' | 'W' => Some(true),
        _ => None,
    }
}

/// The error for a text that is all rows of a map, if it is one.
pub(super) fn missing_header(lines: &Lines<'_>) -> Option<Refusal> {
    if !lines.text().chars().all(|ch| ch.is_whitespace() || is_wall(ch).is_some()) {
        return None;
    }
    let line = lines.clone().find(|line| line.text.contains('@'))?;
    let cause = "this looks like a row of a Moving AI map, but its header is missing; \
        put the lines \"height ROWS\", \"width COLUMNS\" and \"map\" above the rows";
    Some(Refusal::at(line.text, ErrorKind::Unexpected, cause))
}

pub(super) fn parse(lines: Lines<'_>) -> Result<Board, Refusal> {
    let mut cursor = Cursor::new(header(lines)?.text());
    let shape = parse_header(&mut cursor)?;
    let mut walls = Vec::new();
    for row in 0..shape.rows() {
        if !cursor.skip_to_word() {
            return Err(Refusal::truncated_grid(cursor.rest, shape.rows(), row));
        }
        push_row(cursor.take_line(), shape.cols(), &mut walls)?;
    }
    if cursor.skip_to_word() {
        return Err(Refusal::surplus(cursor.rest, "rows", shape.rows()));
    }
    Ok(board_of(shape, &walls))
}

fn parse_header(cursor: &mut Cursor<'_>) -> Result<Shape, Refusal> {
    if cursor.is_at("type") {
        cursor.word();
        cursor.word();
    }
    cursor.skip_to_word();
    let (place, is_width_first) = (cursor.rest, cursor.is_at("width"));
    let mut length = |keyword| {
        cursor.expect(keyword)?;
        cursor.skip_to_word();
        cursor.number(ends_word).map(|length| length as usize)
    };
    let (height, width) = if is_width_first {
        let width = length("width")?;
        (length("height")?, width)
    } else {
        (length("height")?, length("width")?)
    };
    let shape = Shape::new(height, width).map_err(|error| Refusal::no_board(place, error))?;
    cursor.expect("map")?;
    Ok(shape)
}

/// The header gives the `width`, so no cell can be lost, whatever parts them.
fn push_row(line: &str, width: usize, walls: &mut Vec<bool>) -> Result<(), Refusal> {
    let (bare, _) = split_comment(line);
    let row = if unpack(bare).count() >= width { bare } else { line }.trim_end();
    let before = walls.len();
    for field in unpack(row).filter(|field| !matches!(*field, " " | "\t" | "," | ";" | "\"")) {
        let is_wall = field.chars().next().and_then(is_wall);
        walls.push(is_wall.ok_or_else(|| Refusal::unknown(field, "one of . G S E @ O T W"))?);
    }
    match walls.len() - before {
        found if found == width => Ok(()),
        found => Err(Refusal::ragged_row(end_of(row), width, found)),
    }
}
