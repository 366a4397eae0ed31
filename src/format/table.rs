//! A floor plan as a spreadsheet, numpy or pandas saves it: a bare table with 0 for a wall and 1 for an open
//! cell.
//!
//! Cells may be spelt `1.0`, `1,0`, `1.000e+00` or `TRUE`. A header and an index are left out.

use std::collections::BTreeMap;
use std::io::Read;

use super::classify::{Alphabet, Kind, classify};
use super::error::{ParseError, ReadError};
use super::grid::{Grid, is_delimiter};
use super::input::{self, Input};
use super::numbers::{self, cell_value, fields};
use crate::board::Board;

/// Reads a table.
///
/// ```
/// let board = huarong::format::table::read(",0,1,2\n0,1.0,1.0,1.0\n1,1.0,0.0,1.0\n".as_bytes())?;
/// assert_eq!(board.to_string(), "...\n.#.\n");
/// # Ok::<(), huarong::format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed or holds more than 2²⁴ cells.
pub fn read(reader: impl Read) -> Result<Board, ReadError> {
    input::read(reader, parse)
}

/// What labels the cells of a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Labels {
    Header,
    HeaderAndIndex,
}

impl Labels {
    /// What `line` shows the table to have, if it is a header above the row `next`.
    pub fn of(line: &str, next: &str) -> Option<Self> {
        let (labels, cells) = (fields(line).count(), cell_fields(next).len());
        let counts_from =
            |first: u32| fields(line).zip(first..).all(|(label, number)| label.parse() == Ok(number));
        let is_count = labels > 2 && (counts_from(0) || counts_from(1));
        // The index has no label, so the header begins with an empty field and has no other.
        let unquoted = line.trim_start_matches('"');
        let has_corner = unquoted.starts_with(is_delimiter)
            && !unquoted[1..].starts_with(' ')
            && line.split(is_delimiter).skip(1).all(|label| !label.is_empty())
            && line.matches(is_delimiter).count() + 1 == cells
            && next.contains(is_delimiter)
            && !next.starts_with(is_delimiter);
        if classify(next, Alphabet::Numbers) != Kind::Row {
            None
        } else if has_corner || is_count && labels + 1 == cells {
            Some(Self::HeaderAndIndex)
        } else {
            (is_count && labels == cells).then_some(Self::Header)
        }
    }
}

/// The fields of `row`, if its commas are decimal, as in `1,0;0,0`.
fn decimal_fields(row: &str) -> Option<Vec<&str>> {
    let fields: Vec<&str> = row.split([' ', '"', ';']).filter(|field| !matches!(*field, "" | ",")).collect();
    // The first may be an index.
    let cells = &fields[usize::from(!fields.first()?.contains(','))..];
    let is_decimal =
        cells.len() > 1 && cells.iter().all(|cell| cell.contains(',') && cell_value(cell).is_some());
    is_decimal.then_some(fields)
}

pub(super) fn cell_fields(row: &str) -> Vec<&str> {
    decimal_fields(row).unwrap_or_else(|| fields(row).collect())
}

pub(super) fn parse(input: &mut Input<'_>) -> Result<Board, ParseError> {
    let (mut titles, mut last_title, mut labels) = (BTreeMap::new(), None, None);
    while !input.has_ended() && labels.is_none() {
        let line = input.rest().to_owned();
        labels = Labels::of(&line, &input.line_below());
        match classify(&line, Alphabet::Numbers) {
            _ if labels.is_some() => last_title = None,
            Kind::Row => break,
            Kind::Title(title) => {
                titles.entry(title).or_insert(input.place());
                last_title = Some((title, input.place()));
            }
            Kind::Blank | Kind::Comment => {}
        }
        input.next_line();
    }
    if input.has_ended() {
        return Err(input.unexpected("the first row of 0 and 1"));
    }

    let (mut grid, begin) = (Grid::default(), input.place());
    while !input.has_ended() {
        if !matches!(classify(input.rest(), Alphabet::Numbers), Kind::Blank | Kind::Comment) {
            read_row(input, &mut grid, labels == Some(Labels::HeaderAndIndex))?;
        }
        input.next_line();
    }
    let board = grid.into_board(begin)?;
    titles.retain(|title, _| title.has_stray_in_row(board.cols()));
    for (title, place) in titles.into_iter().chain(last_title) {
        title.check(place, board.cols(), true)?;
    }
    Ok(board)
}

fn read_row(input: &mut Input<'_>, grid: &mut Grid, has_index: bool) -> Result<(), ParseError> {
    let (has_decimal_comma, mut surplus) = (decimal_fields(input.rest()).is_some(), None);
    if has_index {
        input.skip_while(|ch| ch == '"');
        input.skip_while(|ch| !numbers::is_separator(ch));
    }
    loop {
        let end = input.place();
        let delimiters = numbers::skip_gap(input);
        if input.rest().is_empty() || grid.is_over_limit() {
            return grid.end_row(surplus.unwrap_or(end));
        }
        grid.check_gap(input.place(), delimiters)?;
        surplus = surplus.or(grid.is_row_full().then_some(input.place()));
        numbers::read_cells(input, grid, has_decimal_comma)?;
    }
}
