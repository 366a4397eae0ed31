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
use super::cursor::{Cursor, Keyword, ends_word};
use super::error::{Cause, ReadError, Refusal};
use super::splitter::unpack;
use super::text::{self, Lines};
use super::titles::skip_to_header;
use crate::board::Board;
use crate::grid::Shape;

const TYPE_LINE: &str = "the line \"type octile\"";
const HEIGHT: Keyword = Keyword { word: "height", name: "the word \"height\"" };
const WIDTH: Keyword = Keyword { word: "width", name: "the word \"width\"" };
const MAP: Keyword = Keyword { word: "map", name: "the word \"map\"" };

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

/// Whether the text has the header of a map.
pub(super) fn begins(lines: &Lines<'_>) -> bool {
    matches!(skip_to_header(lines.clone(), is_header), Ok(Some(_)))
}

/// Whether `text` begins with the header. A title may have the same words, as `Height 2` does with no width
/// below it.
fn is_header(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    let is_at_size = |cursor: &Cursor<'_>| cursor.is_at(HEIGHT.word) || cursor.is_at(WIDTH.word);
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
    Some(Refusal::at(line.text, Cause::MapWithoutHeader))
}

pub(super) fn parse(lines: Lines<'_>) -> Result<Board, Refusal> {
    let all = lines.text();
    let header =
        skip_to_header(lines, is_header)?.ok_or_else(|| Refusal::at(all, Cause::Lacks(TYPE_LINE)))?;
    let mut cursor = Cursor::new(header.text());
    let shape = parse_header(&mut cursor)?;
    let mut walls = Vec::new();
    for row in 0..shape.rows() {
        if !cursor.skip_to_word() {
            return Err(cursor.error(Cause::TruncatedGrid { expected: shape.rows(), found: row }));
        }
        let line = cursor.take_line();
        push_row(line, shape.cols(), &mut walls)?;
    }
    if cursor.skip_to_word() {
        return Err(cursor.error(Cause::ExtraRow(shape.rows())));
    }
    board_of(&walls, shape.cols()).map_err(|cause| Refusal::at(header.text(), cause))
}

fn parse_header(cursor: &mut Cursor<'_>) -> Result<Shape, Refusal> {
    if cursor.is_at("type") {
        cursor.word();
        cursor.word();
    }
    cursor.skip_to_word();
    let (place, is_width_first) = (cursor.rest, cursor.is_at(WIDTH.word));
    let mut length = |keyword| {
        cursor.expect(keyword)?;
        cursor.skip_to_word();
        cursor.number(ends_word).map(|length| length as usize)
    };
    let (height, width) = if is_width_first {
        let width = length(WIDTH)?;
        (length(HEIGHT)?, width)
    } else {
        (length(HEIGHT)?, length(WIDTH)?)
    };
    let shape = Shape::new(height, width).map_err(|error| Refusal::at(place, error))?;
    cursor.expect(MAP)?;
    Ok(shape)
}

/// The header gives the `width`, so no cell can be lost, whatever parts them.
fn push_row(line: &str, width: usize, walls: &mut Vec<bool>) -> Result<(), Refusal> {
    let (bare, _) = split_comment(line);
    let row = if unpack(bare).count() >= width { bare } else { line }.trim_end();
    let before = walls.len();
    for field in unpack(row).filter(|field| !matches!(*field, " " | "\t" | "," | ";" | "\"")) {
        let found = field.chars().next().unwrap_or_default();
        let unknown =
            || Refusal::at(field, Cause::UnknownCharacter { found, expected: "one of . G S E @ O T W" });
        walls.push(is_wall(found).ok_or_else(unknown)?);
    }
    match walls.len() - before {
        found if found == width => Ok(()),
        found => Err(Refusal::after(row, Cause::RaggedRow { expected: width, found })),
    }
}
