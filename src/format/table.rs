//! A floor plan as a spreadsheet, numpy or pandas saves it: a bare table with 0 for a wall and 1 for an open
//! cell.
//!
//! Cells may be spelt `1.0`, `1,0`, `1.000e+00` or `TRUE`. A header and an index are left out.

use std::collections::BTreeMap;
use std::io::Read;

use super::classify::{Alphabet, Kind, classify};
use super::error::{Cause, ParseError, ReadError};
use super::grid::Grid;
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
        let has_corner = [',', ';'].into_iter().any(|delimiter| {
            let Some(names) = unquoted.strip_prefix(delimiter).filter(|names| !names.starts_with(' ')) else {
                return false;
            };
            names.split(delimiter).all(|name| !name.is_empty())
                && names.split(delimiter).count() + 1 == cells
                && cells > 2
                && next.split(delimiter).count() == cells
        });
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

    let (mut grid, begin, mut seen) = (Grid::default(), input.place(), [false; 2]);
    while !input.has_ended() {
        if !matches!(classify(input.rest(), Alphabet::Numbers), Kind::Blank | Kind::Comment) {
            if labels == Some(Labels::HeaderAndIndex) {
                skip_label(input, &mut seen)?;
            }
            read_row(input, &mut grid)?;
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

/// An index has 0 and 1 at most once each, and `seen` keeps track. A column that repeats them is cells.
fn skip_label(input: &mut Input<'_>, seen: &mut [bool; 2]) -> Result<(), ParseError> {
    let value = fields(input.rest()).next().and_then(cell_value);
    if value.is_some_and(|value| std::mem::replace(&mut seen[usize::from(value)], true)) {
        return Err(input.place().error(Cause::RepeatedLabel));
    }
    input.skip_while(|ch| ch == '"');
    input.skip_while(|ch| !numbers::is_separator(ch));
    Ok(())
}

fn read_row(input: &mut Input<'_>, grid: &mut Grid) -> Result<(), ParseError> {
    let (has_decimal_comma, mut surplus) = (decimal_fields(input.rest()).is_some(), None);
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
