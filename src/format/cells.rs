//! From fields to cells. Every field of a grid that is no label must be exactly one cell.

use super::alphabet::ELLIPSIS;
use super::error::{Cause, Excerpt, Refusal};
use super::fields::{DELIMITERS, Dialect, Record, Spacing};
use super::labels::Labelling;
use super::layout::LabelledGrid;
use crate::board::Board;
use crate::grid::{MAX_CELLS, Pos, Shape};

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
    expected: &'static str,
    mut is_wall: impl FnMut(WrittenCell<'a>) -> Result<bool, Cause>,
) -> Result<Board, Refusal> {
    let (rows, width) = (&labelled.grid.rows, labelled.width());
    let mut walls = Vec::new();
    for (row, record) in dialect.rows(rows).enumerate() {
        if walls.len() + width > MAX_CELLS {
            return Err(Refusal::at(record.body, Cause::OverLimit { limit: MAX_CELLS, what: "cells" }));
        }
        let may_be_title = row == 0 && labelled.labelling == Labelling::None;
        let fields = dialect.fields(&record).skip(usize::from(labelled.has_index()));
        for (col, field) in fields.take(width).enumerate() {
            let is_tile = record.spacing == Spacing::Packed && field.starts_with(ELLIPSIS);
            let Some(value) = dialect.alphabet.cell(if is_tile { "." } else { field }) else {
                return Err(Refusal::at(field, why_no_cell(dialect, field, expected, may_be_title)));
            };
            let cell = WrittenCell { value, pos: Pos::new(row, col), field, line: record.line.number };
            walls.push(is_wall(cell).map_err(|cause| Refusal::at(field, cause))?);
        }
        check_extent(dialect, labelled, &record)?;
    }
    board_of(&walls, width).map_err(|cause| Refusal::at(rows.text(), cause))
}

/// The board of whole rows of `walls`.
pub(super) fn board_of(walls: &[bool], width: usize) -> Result<Board, Cause> {
    let shape = Shape::new(walls.len() / width, width)?;
    Ok(Board::with_shape(shape, |pos| walls[pos.row * width + pos.col]))
}

fn why_no_cell(dialect: &Dialect, field: &str, expected: &'static str, may_be_title: bool) -> Cause {
    let parts_cells =
        field.split(DELIMITERS).all(|part| part.is_empty() || dialect.alphabet.is_cell(part.trim()));
    if field.is_empty() {
        Cause::EmptyCell
    } else if dialect.is_sheet() && parts_cells {
        Cause::MixedDelimiters
    } else {
        Cause::NoCell { found: Excerpt::new(field), expected, may_be_title }
    }
}

/// Checks that a row begins and ends where the others do.
fn check_extent(dialect: &Dialect, labelled: &LabelledGrid<'_>, record: &Record<'_>) -> Result<(), Refusal> {
    let (margin, len) = (labelled.extent.margin, labelled.extent.len);
    if (record.margin, record.len) == (margin, len) {
        return Ok(());
    }
    if record.spacing == Spacing::Delimiter {
        if let Some(field) =
            dialect.padded_fields(record).skip(margin).take(len).find(|field| field.is_empty())
        {
            return Err(Refusal::at(field, Cause::EmptyCell));
        }
    }
    if record.margin != margin {
        return Err(Refusal::at(record.line.text, Cause::Margin { expected: margin, found: record.margin }));
    }
    let found = record.len - usize::from(labelled.has_index());
    let cause = Cause::RaggedRow { expected: labelled.width(), found };
    match dialect.fields(record).nth(len) {
        Some(surplus) => Err(Refusal::at(surplus, cause)),
        None => Err(Refusal::after(record.body.trim_end(), cause)),
    }
}
