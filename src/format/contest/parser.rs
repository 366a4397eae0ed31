//! Reading a contest file.
//!
//! If the header has a line to itself, so must every row, and no query may span lines. That pins a
//! missing value to its line instead of shifting all that follows. Otherwise line ends mean nothing.

use super::Contest;
use super::queries::{Packer, Queries};
use crate::board::Board;
use crate::format::alphabet::Alphabet;
use crate::format::cells::board_of;
use crate::format::comments::{is_comment, is_comment_among_semicolons};
use crate::format::cursor::Cursor;
use crate::format::error::{ErrorKind, Refusal};
use crate::format::splitter::{ends_value, values};
use crate::format::text::{Line, Lines};
use crate::grid::Shape;

const MAX_QUERIES: usize = 1 << 24;

/// Whether `line` is meant as numbers, as `2 x 1` is and `2013 NOIP day 2` is not. `;2;3;1` is a spreadsheet's
/// line whose first cell is empty.
fn is_numbers(line: &str) -> bool {
    let line = line.trim_start().trim_start_matches('"');
    let first = values(line).next().unwrap_or_default().trim_start_matches(['-', '+']);
    let is_number = first.starts_with(|ch: char| ch.is_ascii_digit()) || Alphabet::Bits.is_cell(first);
    !is_comment_among_semicolons(line) && is_number && !Alphabet::Bits.has_word(line)
}

/// The lines that are meant as numbers. The first is the header.
pub(in crate::format) fn number_lines<'a>(lines: &Lines<'a>) -> impl Iterator<Item = Line<'a>> + use<'a> {
    lines.clone().filter(|line| is_numbers(line.text))
}

pub(in crate::format) fn parse(mut lines: Lines<'_>) -> Result<Contest, Refusal> {
    // The grid must match the header, so a title cannot hide a row. But it may be a mistyped header.
    let mut line = 1;
    for title in lines.split_off_until(|line| is_numbers(line.text)) {
        let text = title.text.trim_start();
        let numbers = values(text).take(2).filter(|value| value.parse::<u32>().is_ok());
        if !is_comment(text) && numbers.count() == 2 {
            return Err(Refusal::title_or_row(text));
        }
        line = title.number + 1;
    }
    let mut parser = Parser { cursor: Cursor::new(lines.text()), line, has_lines: false };
    let (shape, query_count) = parser.header()?;
    let board = parser.grid(shape)?;
    let queries = parser.queries(query_count)?;
    Ok(Contest { board, queries })
}

/// Whether `line` can only be meant as a query, on a board of this `width`.
fn is_query(line: &str, width: usize) -> bool {
    let has_large_number = line.bytes().fold(false, |found, byte| found | matches!(byte, b'2'..=b'9'));
    width != 6 && has_large_number && values(line).count() == 6
}

/// Whether `line` can only be meant as a row, on a board of this `width`.
fn is_row(line: &str, width: usize) -> bool {
    let is_binary = line.bytes().all(|byte| matches!(byte, b'0' | b'1') || ends_value(byte));
    is_binary && values(line).count() != 6 && line.matches(['0', '1']).count() == width
}

/// What separates one value from the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Separation {
    SameLine,
    NewLine,
    End,
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    /// The number of the cursor's line.
    line: usize,
    /// Whether line ends matter.
    has_lines: bool,
}

impl<'a> Parser<'a> {
    fn header(&mut self) -> Result<(Shape, usize), Refusal> {
        if self.skip_to_value()? == Separation::End {
            return Err(self.cursor.unexpected("the header (rows, columns, queries)"));
        }
        let begin = self.cursor.rest;
        let rows = self.number()?;
        self.has_lines = true;
        self.has_lines = self.skip_to_value()? != Separation::NewLine;
        let cols = self.number()?;
        let end = self.cursor.rest;
        if !self.continues_record()? {
            let cause = "the header needs 3 numbers (rows, columns, queries), found 2";
            return Err(Refusal::at(end, ErrorKind::Ragged, cause));
        }
        let count_place = self.cursor.rest;
        let query_count = self.number()?;
        let shape = Shape::new(rows, cols).map_err(|error| Refusal::no_board(begin, error))?;
        if query_count > MAX_QUERIES {
            return Err(Refusal::over_limit(count_place, MAX_QUERIES, "queries"));
        }
        self.has_lines &= self.skip_to_value()? != Separation::SameLine;
        Ok((shape, query_count))
    }

    fn grid(&mut self, shape: Shape) -> Result<Board, Refusal> {
        let width = shape.cols();
        // The walls grow as they are read, whatever size the header claims.
        let (mut walls, mut is_packed) = (Vec::new(), None);
        for row in 0..shape.rows() {
            let place = self.cursor.rest;
            let has_ended = place.is_empty() || self.has_lines && is_query(self.rest_of_line(), width);
            let found = if has_ended { 0 } else { self.row(&mut walls, width, &mut is_packed)? };
            if has_ended || found < width && self.cursor.rest.is_empty() {
                return Err(Refusal::truncated_grid(place, shape.rows(), row));
            } else if found != width {
                return Err(Refusal::ragged_row(place, width, found));
            }
        }
        if self.has_lines && is_row(self.rest_of_line(), width) {
            return Err(Refusal::surplus(self.cursor.rest, "rows", shape.rows()));
        }
        Ok(board_of(shape, &walls))
    }

    /// Reads what should be a row, and returns its cells. The first sets whether rows are packed, as in `0111`.
    fn row(
        &mut self,
        walls: &mut Vec<bool>,
        width: usize,
        is_packed: &mut Option<bool>,
    ) -> Result<usize, Refusal> {
        let mut found = 0;
        loop {
            let value = self.cursor.take_until(ends_value);
            let len = push_cells(value, walls)?;
            found += len;
            let has_more = self.continues_record()?;
            let is_packed = *is_packed.get_or_insert(len > 1);
            let is_mixed = if is_packed { has_more && self.has_lines } else { len > 1 };
            if is_mixed {
                let cause = "rows with and without spaces between their cells are mixed";
                return Err(Refusal::at(value, ErrorKind::Ragged, cause));
            }
            if is_packed || !has_more || !self.has_lines && found == width {
                return Ok(found);
            }
        }
    }

    fn queries(&mut self, expected: usize) -> Result<Queries, Refusal> {
        let mut packer = Packer::default();
        // Queries may share a line, so a surplus number first shows as a broken query after it.
        let (mut line, mut numbers_on_line) = (0, 0);
        for found in 0..expected {
            if self.cursor.rest.is_empty() {
                let cause = format!("fewer queries than declared: expected {expected}, found {found}");
                return Err(Refusal::at(self.cursor.rest, ErrorKind::CutOff, cause));
            }
            numbers_on_line = if self.has_lines && self.line == line { numbers_on_line + 6 } else { 0 };
            line = self.line;
            let coordinates = self.query(numbers_on_line)?;
            let cause = "there is not enough memory to read further";
            packer
                .push(line, coordinates)
                .map_err(|_| Refusal::at(self.cursor.rest, ErrorKind::OverLimit, cause))?;
        }
        let begin = self.cursor.rest;
        if begin.is_empty() {
            return Ok(packer.finish());
        }
        if !begin.starts_with(|ch: char| ch.is_ascii_digit()) {
            return Err(self.cursor.unexpected("nothing after the last query"));
        }
        if self.has_lines && self.line == line {
            self.query(numbers_on_line + 6)?;
        }
        Err(Refusal::surplus(begin, "queries", expected))
    }

    #[inline]
    fn query(&mut self, numbers_before: usize) -> Result<[u32; 6], Refusal> {
        let (begin, mut coordinates) = (self.cursor.rest, [0; 6]);
        for (index, coordinate) in coordinates.iter_mut().enumerate() {
            let place = self.cursor.rest;
            let from_one = self.cursor.number(ends_value)?;
            let cause = "a coordinate is 0, but rows and columns start at 1";
            *coordinate =
                from_one.checked_sub(1).ok_or_else(|| Refusal::at(place, ErrorKind::BadNumber, cause))?;
            if !self.continues_record()? && index < 5 {
                let cause = format!("a query needs 6 numbers, found {}", numbers_before + index + 1);
                return Err(Refusal::at(begin, ErrorKind::Ragged, cause));
            }
        }
        Ok(coordinates)
    }

    fn number(&mut self) -> Result<usize, Refusal> {
        self.cursor.number(ends_value).map(|number| number as usize)
    }

    fn rest_of_line(&self) -> &'a str {
        self.cursor.clone().take_line()
    }

    /// Skips to the next value, and tells whether it may belong to the same row or query.
    #[inline]
    fn continues_record(&mut self) -> Result<bool, Refusal> {
        let separation = self.skip_to_value()?;
        Ok(separation == Separation::SameLine || separation == Separation::NewLine && !self.has_lines)
    }

    /// A spreadsheet's empty cells may pad a line, but one between two values is a missing value.
    #[inline]
    fn skip_to_value(&mut self) -> Result<Separation, Refusal> {
        let (line_before, mut len, mut delimiters) = (self.line, 0, 0);
        for byte in self.cursor.rest.bytes().take_while(|&byte| ends_value(byte)) {
            len += 1;
            self.line += usize::from(byte == b'\n');
            delimiters += usize::from(matches!(byte, b',' | b';'));
        }
        self.cursor.rest = &self.cursor.rest[len..];
        if self.cursor.rest.is_empty() {
            Ok(Separation::End)
        } else if self.line > line_before {
            Ok(Separation::NewLine)
        } else if delimiters > 1 && self.has_lines {
            Err(Refusal::at(self.cursor.rest, ErrorKind::Ragged, "an empty field stands before this value"))
        } else {
            Ok(Separation::SameLine)
        }
    }
}

/// Adds the cells of `value` to the `walls`, and returns their number. It is one cell, or a packed row.
#[inline]
fn push_cells(value: &str, walls: &mut Vec<bool>) -> Result<usize, Refusal> {
    if let Some(bit) = Alphabet::Bits.cell(value) {
        walls.push(bit == '0');
        return Ok(1);
    }
    if !value.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        return Err(Refusal::unknown(value, "0 or 1"));
    }
    walls.extend(value.bytes().map(|byte| byte == b'0'));
    Ok(value.len())
}
