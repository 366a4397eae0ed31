//! From fields to cells. Every field of a grid that is no label must be exactly one cell.

use super::alphabet::ELLIPSIS;
use super::error::{ErrorKind, Refusal, end_of};
use super::fields::{DELIMITERS, Dialect, Record, Spacing};
use super::labels::{LabelledGrid, Labelling};
use crate::board::Board;
use crate::grid::{MAX_CELLS, Pos, Shape};

const EMPTY_CELL: &str = "this cell is empty; give it a value";

/// A cell as it was read.
#[derive(Clone, Copy)]
pub(super) struct WrittenCell<'a> {
    /// A symbol, `'0'` or `'1'`.
    pub value: char,
    pub pos: Pos,
    pub field: &'a str,
    pub line: usize,
}

/// Reads the cells of a grid in reading order, and asks of each whether it `is_wall`. A message says that a cell
/// is `expected` to be so.
pub(super) fn read<'a>(
    dialect: &Dialect,
    labelled: &LabelledGrid<'a>,
    expected: &str,
    mut is_wall: impl FnMut(WrittenCell<'a>) -> Result<bool, Refusal>,
) -> Result<Board, Refusal> {
    let (rows, width) = (&labelled.grid.rows, labelled.width());
    let mut walls = Vec::new();
    for (row, record) in dialect.rows(rows).enumerate() {
        if walls.len() + width > MAX_CELLS {
            return Err(Refusal::over_limit(record.body, MAX_CELLS, "cells"));
        }
        let may_be_title = row == 0 && labelled.labelling == Labelling::None;
        let fields = dialect.fields(&record).skip(usize::from(labelled.has_index()));
        for (col, field) in fields.take(width).enumerate() {
            let is_tile = record.spacing == Spacing::Packed && field.starts_with(ELLIPSIS);
            let Some(value) = dialect.alphabet.cell(if is_tile { "." } else { field }) else {
                return Err(why_no_cell(dialect, field, expected, may_be_title));
            };
            let cell = WrittenCell { value, pos: Pos::new(row, col), field, line: record.line.number };
            walls.push(is_wall(cell)?);
        }
        check_extent(dialect, labelled, &record)?;
    }
    let shape =
        Shape::new(walls.len() / width, width).map_err(|error| Refusal::no_board(rows.text(), error))?;
    Ok(board_of(shape, &walls))
}

/// The board that has these `walls`, in reading order.
pub(super) fn board_of(shape: Shape, walls: &[bool]) -> Board {
    Board::with_shape(shape, |pos| walls[shape.cell_at(pos).index()])
}

fn why_no_cell(dialect: &Dialect, field: &str, expected: &str, may_be_title: bool) -> Refusal {
    let parts_cells =
        field.split(DELIMITERS).all(|part| part.is_empty() || dialect.alphabet.is_cell(part.trim()));
    if field.is_empty() {
        Refusal::at(field, ErrorKind::Ragged, EMPTY_CELL)
    } else if dialect.is_sheet() && parts_cells {
        let cause = "these cells are parted by another delimiter than the others; use one for the whole file";
        Refusal::at(field, ErrorKind::UnknownCharacter, cause)
    } else if may_be_title {
        Refusal::unknown(field, &format!("{expected}, or ';' before a title or comment"))
    } else {
        Refusal::unknown(field, expected)
    }
}

/// Checks that a row begins and ends where the others do.
fn check_extent(dialect: &Dialect, labelled: &LabelledGrid<'_>, record: &Record<'_>) -> Result<(), Refusal> {
    let (margin, len) = (labelled.extent.margin, labelled.extent.len);
    if (record.margin, record.len) == (margin, len) {
        return Ok(());
    }
    let empty_cell = dialect.padded_fields(record).skip(margin).take(len).find(|field| field.is_empty());
    if let (Spacing::Delimiter, Some(field)) = (record.spacing, empty_cell) {
        return Err(Refusal::at(field, ErrorKind::Ragged, EMPTY_CELL));
    }
    if record.margin != margin {
        let cause =
            format!("this row has {} empty fields on its left, but the others have {margin}", record.margin);
        return Err(Refusal::at(record.line.text, ErrorKind::Ragged, cause));
    }
    let place = dialect.fields(record).nth(len).unwrap_or(end_of(record.body.trim_end()));
    Err(Refusal::ragged_row(place, labelled.width(), record.len - usize::from(labelled.has_index())))
}
