//! Reading a contest file.
//!
//! If the header has a line to itself, so must every row, and no query may span lines. That pins a
//! missing value to its line instead of shifting all that follows. Otherwise line ends mean nothing.

use super::Contest;
use super::queries::{Packer, Queries};
use crate::board::Board;
use crate::format::error::{Cause, Location, ParseError};
use crate::format::rows::Rows;
use crate::format::text::Text;
use crate::format::title::{Alphabet, Title};
use crate::grid::Shape;

const MAX_QUERIES: usize = 1 << 24;

/// How far past its end a row is followed, to say how long it is.
const EXCESS_TO_COUNT: usize = 1 << 16;

/// Some spreadsheets quote every field, which means no more than a space does. Bytes that are
/// not UTF-8 are most likely the non-breaking spaces of a Windows code page.
pub(in crate::format) const fn is_separator(ch: char) -> bool {
    matches!(ch, ' ' | '"' | ',' | ';' | char::REPLACEMENT_CHARACTER)
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|field| !field.is_empty())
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

/// Whether `line` holds numbers and nothing else.
pub(in crate::format) fn is_numbers(line: &str) -> bool {
    line.contains(|ch: char| ch.is_ascii_digit())
        && line.chars().all(|ch| ch.is_ascii_digit() || is_separator(ch) || ch == '-')
}

/// Whether `line` starts with `;`, and is not a spreadsheet's row whose first cell is empty.
pub(in crate::format) fn is_comment(line: &str) -> bool {
    line.starts_with(';') && !(is_numbers(line) && fields(line).count() > 1 && line.matches(';').count() > 1)
}

pub(in crate::format) fn parse(text: &mut Text<'_>) -> Result<Contest, ParseError> {
    let mut parser = Parser { text, has_lines: true };
    let (shape, query_count) = parser.header()?;
    let board = parser.grid(shape)?;
    if parser.has_lines && is_row(parser.text.peek_line(), shape.cols()) {
        return Err(parser.text.place().error(Cause::ExtraRow(shape.rows())));
    }
    let queries = parser.queries(query_count)?;
    Ok(Contest { board, queries })
}

/// What separates one value from the next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Gap {
    SameLine,
    NewLine,
    End,
}

struct Parser<'a, 'b> {
    text: &'a mut Text<'b>,
    /// Whether line ends matter.
    has_lines: bool,
}

impl Parser<'_, '_> {
    fn header(&mut self) -> Result<(Shape, usize), ParseError> {
        self.text.skip_blanks();
        while self.text.peek().is_some() {
            let (place, line) = (self.text.place(), self.text.peek_line());
            match Title::of(line, Alphabet::Numbers) {
                _ if is_comment(line) => {}
                Some(title) if title.holds_row(3) => return Err(place.error(Cause::TitleOrRow)),
                Some(_) => {}
                None => break,
            }
            self.text.skip_line();
            self.text.skip_blanks();
        }
        self.skip_to_record();
        if self.text.peek().is_none() {
            return Err(self.text.unexpected("the header (rows, columns, queries)"));
        }
        let begin = self.text.place();
        let rows = self.number()?;
        self.has_lines = self.gap()? != Gap::NewLine;
        let cols = self.number()?;
        let end = self.text.place();
        if !self.continues_record()? {
            return Err(end.error(Cause::ShortHeader));
        }
        let count_place = self.text.place();
        let query_count = self.number()?;
        let shape = Shape::new(rows, cols).map_err(|error| begin.error(error))?;
        if query_count > MAX_QUERIES {
            return Err(count_place.error(Cause::OverLimit { limit: MAX_QUERIES, what: "queries" }));
        }
        self.has_lines &= self.gap()? != Gap::SameLine;
        Ok((shape, query_count))
    }

    fn grid(&mut self, shape: Shape) -> Result<Board, ParseError> {
        let (begin, expected) = (self.text.place(), shape.cols());
        let mut rows = Rows::with_width(expected);
        let mut is_packed = None;
        while rows.count() < shape.rows() {
            let place = self.text.place();
            let has_ended =
                self.text.peek().is_none() || self.has_lines && is_query(self.text.peek_line(), expected);
            let found = if has_ended { 0 } else { self.row(&mut rows, expected, &mut is_packed)? };
            if has_ended || found < expected && self.text.peek().is_none() {
                return Err(place.error(Cause::TruncatedGrid { expected: shape.rows(), found: rows.count() }));
            }
            if found != expected {
                return Err(place.error(Cause::RaggedRow { expected, found }));
            }
            rows.end_row(place, |_| 0)?;
        }
        rows.into_board(begin)
    }

    /// Reads what should be a row of `width` cells, and returns how many it has. The first row sets
    /// whether rows are packed, as in `0111`.
    fn row(
        &mut self,
        rows: &mut Rows,
        width: usize,
        is_packed: &mut Option<bool>,
    ) -> Result<usize, ParseError> {
        let mut found = 0;
        loop {
            let place = self.text.place();
            let len = self.cells(rows, width.saturating_sub(found))?;
            let has_more = self.continues_record()?;
            let is_packed = *is_packed.get_or_insert(len > 1);
            let is_mixed = if is_packed { has_more && self.has_lines && len <= width } else { len > 1 };
            if is_mixed {
                return Err(place.error(Cause::MixedRows));
            }
            found += len;
            let limit = if self.has_lines { width + EXCESS_TO_COUNT } else { width };
            if is_packed || !has_more || found >= limit {
                return Ok(found);
            }
        }
    }

    /// Reads one word of zeros and ones, keeps at most `room` of them, and returns its length.
    #[inline]
    fn cells(&mut self, rows: &mut Rows, room: usize) -> Result<usize, ParseError> {
        let mut len = 0;
        while let Some(digit) = self.text.next_if(|ch| matches!(ch, '0' | '1')) {
            if len < room {
                rows.push(digit == '0');
            }
            len += 1;
            if len > room + EXCESS_TO_COUNT {
                return Ok(len);
            }
        }
        self.text.mark_progress();
        let Some(found) = self.text.peek().filter(|&ch| ch != '\n' && !is_separator(ch)) else {
            return Ok(len);
        };
        Err(self.text.place().error(Cause::UnknownCharacter { found, expected: "0 or 1 in the grid" }))
    }

    fn queries(&mut self, expected: usize) -> Result<Queries, ParseError> {
        let mut packer = Packer::default();
        // Queries may share a line, so a surplus number first shows as a broken query after it.
        let (mut line, mut numbers_on_line) = (0, 0);
        for found in 0..expected {
            let begin = self.text.place();
            if self.text.peek().is_none() {
                return Err(begin.error(Cause::FewerQueries { expected, found }));
            }
            numbers_on_line = if self.has_lines && begin.line == line { numbers_on_line + 6 } else { 0 };
            line = begin.line;
            let coordinates = self.query(begin, numbers_on_line)?;
            packer.push(line, coordinates).map_err(|_| begin.error(Cause::OutOfMemory))?;
        }
        match self.text.peek() {
            None => Ok(packer.finish()),
            Some('0'..='9') => {
                let begin = self.text.place();
                if self.has_lines && begin.line == line {
                    self.query(begin, numbers_on_line + 6)?;
                }
                Err(begin.error(Cause::MoreQueries(expected)))
            }
            Some(_) => Err(self.text.unexpected("nothing after the last query")),
        }
    }

    #[inline]
    fn query(&mut self, begin: Location, numbers_before: usize) -> Result<[u32; 6], ParseError> {
        let mut coordinates = [0; 6];
        for (index, coordinate) in coordinates.iter_mut().enumerate() {
            let place = self.text.place();
            let from_one = self.text.number(is_separator)?;
            *coordinate = from_one.checked_sub(1).ok_or_else(|| place.error(Cause::ZeroCoordinate))?;
            if !self.continues_record()? && index < 5 {
                return Err(begin.error(Cause::RaggedQuery(numbers_before + index + 1)));
            }
        }
        Ok(coordinates)
    }

    fn number(&mut self) -> Result<usize, ParseError> {
        self.text.number(is_separator).map(|number| number as usize)
    }

    /// Skips to the next value, and tells whether it may belong to the same row or query.
    #[inline(always)]
    fn continues_record(&mut self) -> Result<bool, ParseError> {
        // Nearly every gap is like this.
        if self.text.skip_space_before_digit() {
            return Ok(true);
        }
        Ok(match self.gap()? {
            Gap::SameLine => true,
            Gap::NewLine => !self.has_lines,
            Gap::End => false,
        })
    }

    /// Skips from the end of one value to the next. A spreadsheet's empty cells may pad a line, but
    /// one between two values is a missing value.
    #[inline]
    fn gap(&mut self) -> Result<Gap, ParseError> {
        let mut delimiters = 0;
        while let Some(separator) = self.text.next_if(is_separator) {
            delimiters += usize::from(matches!(separator, ',' | ';'));
        }
        match self.text.peek() {
            Some('\n') | None => {
                self.skip_to_record();
                Ok(if self.text.peek().is_some() { Gap::NewLine } else { Gap::End })
            }
            Some(_) if delimiters > 1 && self.has_lines => Err(self.text.place().error(Cause::EmptyField)),
            Some(_) => Ok(Gap::SameLine),
        }
    }

    #[inline]
    fn skip_to_record(&mut self) {
        self.text.skip_while(|ch| ch == '\n' || is_separator(ch));
    }
}
