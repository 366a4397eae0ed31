//! The header and the index that pandas, R and spreadsheets put round a grid.
//!
//! ```text
//! row,A,B,C    the header: a label for each column, perhaps after a corner
//! 0,1,1,1      the index: a label at the start of each row
//! 1,1,0,1
//! 2,1,1,1
//! ```
//!
//! **Labels are all different, and either count upwards or hold no cell.** So a mistyped row is no header, and
//! a mistyped column is no index. Labels that are all valid cells, such as `0,1`, count only if the corner is
//! empty. Otherwise the file could mean two things, and is refused.

use std::collections::BTreeSet;

use super::alphabet::{Alphabet, counts_upwards};
use super::error::{Cause, Refusal};
use super::fields::{Dialect, LineKind, Record, Spacing};
use super::grids::Grid;
use super::text::Lines;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Labelling {
    None,
    Header,
    HeaderAndIndex,
}

/// Where the rows of a grid begin and end, in fields.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub margin: usize,
    pub len: usize,
    pub spacing: Spacing,
}

impl Extent {
    /// That of the first row, unless the next two agree on another, so that a damaged first row is itself
    /// blamed. `None` if there are no rows.
    pub fn of(dialect: &Dialect, rows: &Lines<'_>) -> Option<Self> {
        let mut rows = dialect.rows(rows);
        let first = rows.next()?;
        let model = match (rows.next(), rows.next()) {
            (Some(second), Some(third)) if (second.margin, second.len) == (third.margin, third.len) => second,
            (Some(second), None) if second.margin < first.margin => second,
            _ => first,
        };
        Some(Self { margin: model.margin, len: model.len, spacing: model.spacing })
    }
}

/// Takes the header out of `grid`, if it has one. An index stays in its rows.
pub(super) fn remove_header(dialect: &Dialect, grid: &mut Grid<'_>) -> Result<Labelling, Refusal> {
    let mut below = grid.rows.clone();
    let top = dialect.record(below.next().expect("a grid has a row"));
    let by_first_row = labelling(dialect, &top, &below);
    if matches!(by_first_row, Ok(Labelling::Header | Labelling::HeaderAndIndex)) {
        grid.rows = below;
        return by_first_row;
    }
    // Between blanks, a header looks like a title.
    if let Some((header, above_header)) = last_text(dialect, &grid.above) {
        let by_text = labelling(dialect, &header, &grid.rows)?;
        if by_text != Labelling::None {
            grid.above = above_header;
            return Ok(by_text);
        }
    }
    by_first_row
}

/// The last of the `lines` that is not blank, if it is text, and the lines above it. pandas prints the name of
/// an index below an indented header, and that name is passed over.
fn last_text<'a>(dialect: &Dialect, lines: &Lines<'a>) -> Option<(Record<'a>, Lines<'a>)> {
    let (mut rest, mut last) = (lines.clone(), None::<(Record<'a>, Lines<'a>)>);
    loop {
        let above = lines.above(&rest);
        let Some(record) = rest.next().map(|line| dialect.record(line)) else { return last };
        let is_below_indented = last.as_ref().is_some_and(|(header, _)| indent(header) > indent(&record));
        match record.kind {
            LineKind::Text if record.len == 1 && is_below_indented && !dialect.is_sheet() => {}
            LineKind::Text => last = Some((record, above)),
            LineKind::Comment => last = None,
            _ => {}
        }
    }
}

fn indent(record: &Record<'_>) -> usize {
    record.line.text.len() - record.line.text.trim_start().len()
}

/// What `top` is to the `rows` below it.
fn labelling(dialect: &Dialect, top: &Record<'_>, rows: &Lines<'_>) -> Result<Labelling, Refusal> {
    let alphabet = dialect.alphabet;
    let is_cell = |field: &str| alphabet.is_cell(field);
    let (Some(extent), Some(first_row)) = (Extent::of(dialect, rows), dialect.rows(rows).next()) else {
        return Ok(Labelling::None);
    };
    // A repeat settles most rows, however long they are.
    let is_indented = top.spacing == Spacing::Blanks && indent(top) > indent(&first_row);
    let begins_different = is_indented || are_different(dialect.fields(top).skip(1).take(8));
    if top.spacing == Spacing::Packed || extent.spacing == Spacing::Packed || !begins_different {
        return Ok(Labelling::None);
    }
    let mut header: Vec<&str> = dialect.fields(top).take(2 * extent.len).collect();
    if is_indented && header.len() >= extent.len && top.body.contains("  ") {
        // pandas prints two blanks between names, which may hold one.
        header =
            top.body.split("  ").map(str::trim).filter(|name| !name.is_empty()).take(extent.len).collect();
    }
    let is_full = top.margin == extent.margin && header.len() == extent.len;
    let is_short = top.margin == extent.margin && header.len() + 1 == extent.len;
    let has_empty_corner = is_short && is_indented
        || is_full && header[0].is_empty()
        || top.margin == extent.margin + 1 && header.len() + 1 == extent.len;

    if is_full && counts_upwards(header.iter().copied()) {
        if header.iter().copied().all(is_cell) {
            return Err(Refusal::at(header[0], Cause::HeaderOrRow));
        }
        return Ok(Labelling::Header);
    }
    let has_named_corner = is_full && !is_cell(header[0]) && are_different(header.iter().copied());
    let names = header.iter().copied().skip(usize::from(is_full));
    // A sheet's line of text is more likely a title, and a typed line with no word a mistyped row.
    let is_unlikely = top.kind == if dialect.is_sheet() { LineKind::Text } else { LineKind::Row };
    let may_have_index =
        has_empty_corner || (has_named_corner || is_short) && (!is_unlikely || counts_upwards(names.clone()));
    if may_have_index && extent.len > 1 && are_labels(names.clone(), alphabet) {
        let column = dialect.rows(rows).filter_map(|row| dialect.fields(&row).next());
        // Where the header plainly leaves the first column out, its numbers may come in any order.
        let is_left_out = (has_empty_corner || counts_upwards(names.clone())) && !names.clone().all(is_cell);
        let is_shuffled = is_left_out && alphabet == Alphabet::Bits && are_different(column.clone());
        let is_index = are_labels(column.clone(), alphabet);
        if (is_index || is_shuffled) && !has_empty_corner && column.clone().all(is_cell) {
            return Err(Refusal::at(header[0], Cause::IndexOrCells));
        }
        if is_index || is_shuffled && !is_full {
            return Ok(Labelling::HeaderAndIndex);
        }
    }
    let is_header = is_full
        && top.spacing == Spacing::Delimiter
        && top.kind == LineKind::Row
        && are_labels(header.iter().copied(), alphabet);
    Ok(if is_header { Labelling::Header } else { Labelling::None })
}

fn are_labels<'a>(fields: impl Iterator<Item = &'a str> + Clone, alphabet: Alphabet) -> bool {
    counts_upwards(fields.clone())
        || !fields.clone().any(|field| alphabet.is_cell(field)) && are_different(fields)
}

/// Whether no field is empty, and none comes twice.
pub(super) fn are_different<'a>(mut fields: impl Iterator<Item = &'a str>) -> bool {
    let mut seen = BTreeSet::from([""]);
    fields.all(|field| seen.insert(field))
}
