//! Reading a contest file.
//!
//! If the header has a line to itself, so must every row, and no query may span lines. That pins a
//! missing value to its line instead of shifting all that follows. Otherwise line ends mean nothing.

use super::Contest;
use super::queries::{Packer, Queries};
use crate::board::Board;
use crate::format::classify::{LineKind, classify};
use crate::format::error::{Cause, Location, ParseError};
use crate::format::grid::Grid;
use crate::format::input::Input;
use crate::format::numbers::{self, fields, is_separator};
use crate::format::symbols::Alphabet;
use crate::grid::Shape;

const MAX_QUERIES: usize = 1 << 24;

pub(in crate::format) fn parse(input: &mut Input<'_>) -> Result<Contest, ParseError> {
    // The grid must match the header, so a title cannot hide one. It is blamed only if they fail.
    let mut suspect = None;
    while !input.has_ended() {
        match classify(input.rest(), Alphabet::Numbers) {
            LineKind::Row => break,
            LineKind::Title(_) if begins_with_two_numbers(input.rest()) => {
                return Err(input.place().error(Cause::TitleOrRow));
            }
            LineKind::Title(title) if title.run > 1 => {
                suspect = Some((title.run, input.place().error(Cause::TitleOrRow)));
            }
            _ => {}
        }
        input.next_line();
    }
    let blame = |numbers: usize, error| {
        suspect.clone().filter(|&(run, _)| run >= numbers).map_or(error, |(_, error)| error)
    };
    let mut parser = Parser { input, has_lines: true };
    let (shape, query_count) = parser.header().map_err(|error| blame(2, error))?;
    let board = parser.grid(shape).map_err(|error| blame(3, error))?;
    let queries = parser.queries(query_count)?;
    Ok(Contest { board, queries })
}

fn begins_with_two_numbers(line: &str) -> bool {
    fields(line).take(2).filter(|field| field.parse::<u32>().is_ok()).count() == 2
}

/// Whether `line` can only be meant as a query, on a board of this `width`.
fn is_query(line: &str, width: usize) -> bool {
    let has_large_number = line.bytes().fold(false, |found, byte| found | matches!(byte, b'2'..=b'9'));
    width != 6 && has_large_number && fields(line).count() == 6
}

/// Whether `line` can only be meant as a row, on a board of this `width`.
fn is_row(line: &str, width: usize) -> bool {
    let is_binary = line.chars().all(|ch| matches!(ch, '0' | '1') || is_separator(ch));
    is_binary && fields(line).count() != 6 && line.matches(['0', '1']).count() == width
}

/// A line of six short numbers from 1, with single spaces between them, as nearly every query is.
#[inline]
fn plain_query(line: &str) -> Option<[u32; 6]> {
    let (mut numbers, mut index) = ([0; 6], 0);
    for byte in line.bytes() {
        match byte {
            b'0'..=b'9' if numbers[index] < 1 << 24 => {
                numbers[index] = 10 * numbers[index] + u32::from(byte - b'0');
            }
            b' ' if index < 5 => index += 1,
            _ => return None,
        }
    }
    (line.len() < 64 && !numbers.contains(&0)).then(|| numbers.map(|number| number - 1))
}

/// What separates one value from the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    SameLine,
    NewLine,
    End,
}

struct Parser<'a, 'b> {
    input: &'a mut Input<'b>,
    /// Whether line ends matter.
    has_lines: bool,
}

impl Parser<'_, '_> {
    fn header(&mut self) -> Result<(Shape, usize), ParseError> {
        if self.input.has_ended() {
            return Err(self.input.unexpected("the header (rows, columns, queries)"));
        }
        numbers::skip_gap(self.input);
        let begin = self.input.place();
        let rows = self.number()?;
        self.has_lines = self.gap()? != Gap::NewLine;
        let cols = self.number()?;
        let end = self.input.place();
        if !self.continues_record()? {
            return Err(end.error(Cause::ShortHeader));
        }
        let count_place = self.input.place();
        let query_count = self.number()?;
        let shape = Shape::new(rows, cols).map_err(|error| begin.error(error))?;
        if query_count > MAX_QUERIES {
            return Err(count_place.error(Cause::OverLimit { limit: MAX_QUERIES, what: "queries" }));
        }
        self.has_lines &= self.gap()? != Gap::SameLine;
        Ok((shape, query_count))
    }

    fn grid(&mut self, shape: Shape) -> Result<Board, ParseError> {
        let (begin, width) = (self.input.place(), shape.cols());
        let (mut grid, mut is_packed) = (Grid::with_width(width), None);
        while grid.rows() < shape.rows() {
            let place = self.input.place();
            let has_ended = self.input.has_ended() || self.has_lines && is_query(self.input.rest(), width);
            if !has_ended {
                self.row(&mut grid, &mut is_packed)?;
            }
            if has_ended || !grid.is_row_full() && self.input.has_ended() {
                return Err(place.error(Cause::TruncatedGrid { expected: shape.rows(), found: grid.rows() }));
            }
            grid.end_row(place)?;
        }
        if self.has_lines && is_row(self.input.rest(), width) {
            return Err(self.input.place().error(Cause::ExtraRow(shape.rows())));
        }
        grid.board(begin)
    }

    /// Reads what should be a row. The first sets whether rows are packed, as in `0111`.
    fn row(&mut self, grid: &mut Grid, is_packed: &mut Option<bool>) -> Result<(), ParseError> {
        loop {
            let place = self.input.place();
            let len = numbers::read_cells(self.input, grid, false)?;
            if grid.is_over_limit() {
                return Ok(());
            }
            let has_more = self.continues_record()?;
            let is_packed = *is_packed.get_or_insert(len > 1);
            let is_mixed = if is_packed { has_more && self.has_lines } else { len > 1 };
            if is_mixed {
                return Err(place.error(Cause::MixedRows));
            }
            if is_packed || !has_more || !self.has_lines && grid.is_row_full() {
                return Ok(());
            }
        }
    }

    fn queries(&mut self, expected: usize) -> Result<Queries, ParseError> {
        let mut packer = Packer::default();
        // Queries may share a line, so a surplus number first shows as a broken query after it.
        let (mut line, mut numbers_on_line) = (0, 0);
        for found in 0..expected {
            let begin = self.input.place();
            if self.input.has_ended() {
                return Err(begin.error(Cause::FewerQueries { expected, found }));
            }
            numbers_on_line = if self.has_lines && begin.line == line { numbers_on_line + 6 } else { 0 };
            line = begin.line;
            let coordinates = self.query(begin, numbers_on_line)?;
            packer.push(line, coordinates).map_err(|_| begin.error(Cause::OutOfMemory))?;
        }
        let begin = self.input.place();
        if self.input.has_ended() {
            return Ok(packer.finish());
        }
        if !self.input.rest().starts_with(|ch: char| ch.is_ascii_digit()) {
            return Err(self.input.unexpected("nothing after the last query"));
        }
        if self.has_lines && begin.line == line {
            self.query(begin, numbers_on_line + 6)?;
        }
        Err(begin.error(Cause::MoreQueries(expected)))
    }

    #[inline]
    fn query(&mut self, begin: Location, numbers_before: usize) -> Result<[u32; 6], ParseError> {
        if let Some(coordinates) = plain_query(self.input.rest()) {
            self.input.mark_progress();
            self.next_record();
            return Ok(coordinates);
        }
        let mut coordinates = [0; 6];
        for (index, coordinate) in coordinates.iter_mut().enumerate() {
            let place = self.input.place();
            let from_one = self.input.number(is_separator)?;
            *coordinate = from_one.checked_sub(1).ok_or_else(|| place.error(Cause::ZeroCoordinate))?;
            if !self.continues_record()? && index < 5 {
                return Err(begin.error(Cause::RaggedQuery(numbers_before + index + 1)));
            }
        }
        Ok(coordinates)
    }

    fn number(&mut self) -> Result<usize, ParseError> {
        self.input.number(is_separator).map(|number| number as usize)
    }

    /// Skips to the next value, and tells whether it may belong to the same row or query.
    fn continues_record(&mut self) -> Result<bool, ParseError> {
        let gap = self.gap()?;
        Ok(gap == Gap::SameLine || gap == Gap::NewLine && !self.has_lines)
    }

    /// Skips from the end of one value to the next. A spreadsheet's empty cells may pad a line, but
    /// one between two values is a missing value.
    #[inline]
    fn gap(&mut self) -> Result<Gap, ParseError> {
        let delimiters = numbers::skip_gap(self.input);
        if self.input.rest().is_empty() {
            self.next_record();
            Ok(if self.input.has_ended() { Gap::End } else { Gap::NewLine })
        } else if delimiters > 1 && self.has_lines {
            Err(self.input.place().error(Cause::EmptyField))
        } else {
            Ok(Gap::SameLine)
        }
    }

    /// Goes to the first value on a later line.
    fn next_record(&mut self) {
        loop {
            self.input.next_line();
            numbers::skip_gap(self.input);
            if self.input.has_ended() || !self.input.rest().is_empty() {
                return;
            }
        }
    }
}
