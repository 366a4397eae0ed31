//! Telling the formats apart by their content.

use std::io::Read;

use super::classify::{LineKind, classify, without_comment};
use super::contest::{self, Contest};
use super::error::{Cause, ErrorKind, ParseError, ReadError};
use super::input::{self, Input};
use super::labels::Labels;
use super::numbers::{cell_fields, cell_value, is_numbers};
use super::pack::Pack;
use super::picture::{Content, Picture};
use super::symbols::{Alphabet, is_symbol};
use super::table::{self, Table};
use super::{moving_ai, pictures, saved_game};
use crate::board::Board;
use crate::multi;
use crate::play::Game;

/// The most votes of one line of symbols. However long, it may be only a rule such as `########` above numbers.
const MAX_VOTES: usize = 4;

/// No heading has this many lines of numbers. Looking further would be a tenth of a contest run.
const TELLING_LINES: usize = 8;

/// What a file turned out to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Document {
    /// A [`contest`] file.
    Contest(Contest),
    /// One or more [levels](super::level), with their titles. [`Puzzle`](crate::Puzzle) converts from a level
    /// that has one of each symbol.
    Pack(Pack<multi::Puzzle>),
    /// A [`moving_ai`] map, or rows of `#` and `.` alone.
    Board(Board),
    /// A [`table`] of 0 and 1, of which either may be the wall.
    Table(Table),
    /// A [`saved_game`].
    Game(Game),
    /// A [`saved_game`] with several empty cells.
    MultiGame(Box<multi::Game>),
}

/// Reads a file in whichever format its first lines suggest.
///
/// ```
/// use huarong::format::{self, Document};
///
/// assert!(matches!(format::read("; A level\nS+\n".as_bytes())?, Document::Pack(_)));
/// assert!(matches!(format::read("1 2 0\n1 1\n".as_bytes())?, Document::Contest(_)));
/// # Ok::<(), format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed in that format.
pub fn read(reader: impl Read) -> Result<Document, ReadError> {
    input::read(reader, parse)
}

fn parse(input: &mut Input<'_>) -> Result<Document, ParseError> {
    if input.has_ended() {
        return Err(input.place().error(Cause::NoText));
    }
    let (window, is_all) = input.window();
    let lines = telling_lines(&window);
    if saved_game::SINGLE.begins(&lines) {
        return saved_game::parse(input).map(Document::Game);
    } else if saved_game::MULTI.begins(&lines) {
        return saved_game::parse_multi(input).map(Box::new).map(Document::MultiGame);
    } else if moving_ai::begins(&lines) {
        return moving_ai::parse(input).map(Document::Board);
    }
    // A header may be wider than the window.
    let first_lines = input.lines_ahead(TELLING_LINES);
    if has_header(&first_lines, Alphabet::Symbols) {
        parse_pictures(input)
    } else if has_header(&first_lines, Alphabet::Numbers)
        && (!is_contest(&window, is_all) || input::parse(&window, table::parse).is_ok())
    {
        table::parse(input).map(Document::Table)
    } else if has_pictures(&lines) || is_all && !lines.iter().any(|line| is_numbers(line)) {
        parse_pictures(input)
    } else if is_table(&lines, &window, is_all) {
        table::parse(input).map(Document::Table)
    } else {
        contest::parse(input).map(Document::Contest)
    }
}

fn parse_pictures(input: &mut Input<'_>) -> Result<Document, ParseError> {
    let pictures = pictures::parse_all(input, Content::Several)?;
    match &pictures[..] {
        [(_, only)] if only.has_walls_only() => only.board().map(Document::Board),
        _ => Pack::of_pictures(pictures, Picture::multi_puzzle).map(Document::Pack),
    }
}

/// The lines of `window` that are not blank, up to its first few of numbers.
fn telling_lines(window: &str) -> Vec<&str> {
    let (mut lines, mut number_lines) = (Vec::new(), 0);
    for line in window.lines().map(str::trim).filter(|line| !line.is_empty()) {
        lines.push(line);
        number_lines += usize::from(is_numbers(line));
        if number_lines == TELLING_LINES {
            break;
        }
    }
    lines
}

/// Whether the `lines` are pictures rather than numbers. A line of either kind may also be a title above
/// the other, so each has votes by its length.
fn has_pictures(lines: &[&str]) -> bool {
    let (mut symbols, mut digits) = (0, 0);
    for line in lines {
        match classify(line, Alphabet::Symbols) {
            // This is how a pack with the title `1;2;3` begins.
            LineKind::Comment if is_numbers(line) && line.starts_with("; ") => {}
            _ if is_numbers(line) => digits += line.len(),
            LineKind::Comment => symbols = symbols.max(1),
            LineKind::Row if is_surely_a_level(without_comment(line)) => return true,
            LineKind::Row => symbols += without_comment(line).matches(is_symbol).count().min(MAX_VOTES),
            LineKind::Blank | LineKind::Title(_) => {}
        }
    }
    symbols > digits
}

/// Whether `row` is all symbols and has the chosen tile, as `_S.` has. Nobody draws a rule with that.
fn is_surely_a_level(row: &str) -> bool {
    row.contains(['S', 's']) && row.chars().all(is_symbol)
}

/// Whether a line of `text` is a header, as `,0,1` is above `0,1,1`, and no row comes before it.
fn has_header(text: &str, alphabet: Alphabet) -> bool {
    let lines: Vec<&str> = text.lines().collect();
    for (number, line) in lines.iter().enumerate() {
        if matches!(Labels::of(&lines[number..], alphabet), Ok(Some(_))) {
            return true;
        }
        if is_numbers(line) || is_surely_a_level(line) {
            break;
        }
    }
    false
}

/// Whether the `lines` of numbers begin as a table does, and the `window` is not a valid contest file.
fn is_table(lines: &[&str], window: &str, is_all: bool) -> bool {
    let rows = lines.iter().filter(|line| classify(line, Alphabet::Numbers) == LineKind::Row);
    let rows: Vec<Vec<&str>> = rows.map(|line| cell_fields(line)).collect();
    (begins_with_cells(&rows) || is_mistyped_table(&rows)) && !is_contest(window, is_all)
}

/// Whether the first of the `rows` is all cells: apart as in `1,0,1`, or packed as in `101`.
fn begins_with_cells(rows: &[Vec<&str>]) -> bool {
    let Some(first) = rows.first().filter(|first| !first.is_empty()) else { return false };
    match (&first[..], rows.get(1).map(Vec::as_slice)) {
        _ if count_cells(first) == first.len() => true,
        // `10` may also be a contest's number of rows, on a line of its own.
        (&[packed], Some(&[below])) => is_binary(packed) && packed.len() == below.len(),
        (&[packed], _) => is_binary(packed) && packed.parse::<u32>().is_err(),
        _ => false,
    }
}

/// Whether the `rows` are all as wide, and the first is no header of a contest, as `1,1,2` and `0,9,9` are not.
/// Then the error should name its first bad cell.
fn is_mistyped_table(rows: &[Vec<&str>]) -> bool {
    let [first, _, ..] = rows else { return false };
    if first.len() < 2 || rows.iter().any(|row| row.len() != first.len()) {
        return false;
    }
    let is_mostly_cells = 2 * count_cells(first) > first.len();
    let gives_own_width = first[1].parse() == Ok(first.len());
    let could_be_header = first.len() <= 3 && first[..2].iter().all(|size| size.parse() != Ok(0_u32));
    !could_be_header || is_mostly_cells && !gives_own_width
}

/// Whether the `window` is a valid contest file, or the start of one if it is not all of the text.
fn is_contest(window: &str, is_all: bool) -> bool {
    match input::parse(window, contest::parse) {
        Ok(_) => true,
        Err(error) => !is_all && error.kind() == ErrorKind::CutOff,
    }
}

fn count_cells(row: &[&str]) -> usize {
    row.iter().filter(|field| cell_value(field).is_some()).count()
}

fn is_binary(field: &str) -> bool {
    field.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}
