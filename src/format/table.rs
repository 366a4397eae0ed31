//! A floor plan as a spreadsheet, numpy or pandas saves it: a bare table of 0 and 1.
//!
//! Cells may be spelt `1.0`, `1,0`, `1.000e+00` or `TRUE`. A header and an index are left out.

use std::collections::BTreeMap;
use std::io::Read;

use super::classify::{LineKind, classify};
use super::error::{Cause, ParseError, ReadError};
use super::grid::Grid;
use super::input::{self, Input};
use super::labels::{Index, Labels};
use super::numbers::{self, cell_fields, decimal_fields, fields};
use super::symbols::{Alphabet, is_delimiter};
use crate::board::Board;

/// Cells of 0 and 1. The file does not say which is the wall, so [`Self::board`] asks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// It has a wall for each 0.
    zeros: Board,
}

/// The value that stands for a wall in a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wall {
    /// 0 is a wall and 1 is open, as in a [contest](super::contest) file.
    Zero,
    /// 1 is a wall and 0 is open, as in most floor plans.
    One,
}

impl Table {
    /// The board that has a wall wherever the table has that value.
    #[must_use]
    pub fn board(&self, wall: Wall) -> Board {
        match wall {
            Wall::Zero => self.zeros.clone(),
            Wall::One => Board::with_shape(*self.zeros.shape(), |pos| !self.zeros.is_wall(pos)),
        }
    }
}

/// Reads a table.
///
/// ```
/// use huarong::format::table::{self, Wall};
///
/// let table = table::read(",0,1,2\n0,1.0,1.0,1.0\n1,1.0,0.0,1.0\n".as_bytes())?;
/// assert_eq!(table.board(Wall::Zero).to_string(), "...\n.#.\n");
/// assert_eq!(table.board(Wall::One).to_string(), "###\n#.#\n");
/// # Ok::<(), huarong::format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed or holds more than 2²⁴ cells.
pub fn read(reader: impl Read) -> Result<Table, ReadError> {
    input::read(reader, parse)
}

pub(super) fn parse(input: &mut Input<'_>) -> Result<Table, ParseError> {
    let (mut titles, mut last_title, mut index) = (BTreeMap::new(), None, None);
    while !input.has_ended() {
        if let Some(labels) = Labels::at(input, Alphabet::Numbers)? {
            labels.skip_header(input);
            (index, last_title) = (labels.index, None);
            break;
        }
        match classify(input.rest(), Alphabet::Numbers) {
            LineKind::Row if lacks_first_cell(input) => return Err(input.place().error(Cause::EmptyCell)),
            LineKind::Row => break,
            LineKind::Title(title) => {
                titles.entry(title).or_insert(input.place());
                last_title = Some((title, input.place()));
            }
            LineKind::Blank | LineKind::Comment => {}
        }
        input.next_line();
    }
    if input.has_ended() {
        return Err(input.unexpected("the first row of 0 and 1"));
    }

    let begin = input.place();
    let board = read_rows(input, index)?.board(begin)?;
    titles.retain(|title, _| title.has_stray_in_row(board.cols()));
    for (title, place) in titles.into_iter().chain(last_title) {
        title.check(place, board.cols(), true)?;
    }
    Ok(Table { zeros: board })
}

/// Whether this row begins with an empty field where the row below has a cell, as `,1,1` does above `1,0,1`.
fn lacks_first_cell(input: &mut Input<'_>) -> bool {
    let text = input.lines_ahead(2).replace('\t', " ");
    let (row, below) = text.split_once('\n').unwrap_or((&text, ""));
    let margin = |line: &str| {
        line.chars().take_while(|&ch| numbers::is_separator(ch)).filter(|&ch| is_delimiter(ch)).count()
    };
    margin(row) > margin(below)
        && margin(row) + cell_fields(row).len() == margin(below) + cell_fields(below).len()
}

fn read_rows(input: &mut Input<'_>, mut index: Option<Index>) -> Result<Grid, ParseError> {
    let mut grid = Grid::default();
    // The number in the first column, for as long as that counts the rows.
    let mut row_number = None;
    while !input.has_ended() {
        if !matches!(classify(input.rest(), Alphabet::Numbers), LineKind::Blank | LineKind::Comment) {
            if let Some(index) = &mut index {
                index.skip_label(input)?;
            } else {
                let first = fields(input.rest()).next().and_then(|field| field.parse::<usize>().ok());
                row_number = first.filter(|&number| match row_number {
                    None => grid.rows() == 0 && number < 2,
                    Some(above) => number == above + 1,
                });
            }
            if row_number == Some(2) {
                return Err(input.place().error(Cause::IndexWithoutCorner));
            }
            read_row(input, &mut grid)?;
        }
        input.next_line();
    }
    Ok(grid)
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
