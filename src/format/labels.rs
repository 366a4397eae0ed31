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
//! a mistyped column is no index. Each [`HeaderShape`] has its own rule.

use std::collections::BTreeSet;

use super::alphabet::{Alphabet, counts_upwards};
use super::error::{ErrorKind, Refusal};
use super::fields::{Dialect, LineKind, Record, Spacing};
use super::grids::Grid;
use super::text::Lines;

const HEADER_OR_ROW: &str = "this line could be a header or a row, which is ambiguous; \
    remove it if it is a header, and otherwise put a header of letters, such as A,B, above it";
const INDEX_OR_CELLS: &str = "the first column below this line could be an index or cells, which is ambiguous; \
    for an index leave the first field of this line empty, and otherwise start it with '; '";

/// A grid without its header.
pub(super) struct LabelledGrid<'a> {
    pub grid: Grid<'a>,
    pub labelling: Labelling,
    /// It takes in the index.
    pub extent: Extent,
}

impl<'a> LabelledGrid<'a> {
    pub fn new(dialect: &Dialect, mut grid: Grid<'a>) -> Result<Self, Refusal> {
        let labelling = remove_header(dialect, &mut grid)?;
        let extent = Extent::of(dialect, &grid.rows).expect("a header has rows below it");
        Ok(Self { grid, labelling, extent })
    }

    pub fn has_index(&self) -> bool {
        self.labelling == Labelling::HeaderAndIndex
    }

    /// The cells in a row.
    pub fn width(&self) -> usize {
        self.extent.len - usize::from(self.has_index())
    }
}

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
    fn of(dialect: &Dialect, rows: &Lines<'_>) -> Option<Self> {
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
fn remove_header(dialect: &Dialect, grid: &mut Grid<'_>) -> Result<Labelling, Refusal> {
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

/// How a line that may be a header lies above the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum HeaderShape {
    /// `A,B,C`, with a field for each column. It is a header, unless it could be a row, as `0,1` could.
    Counting,
    /// `row,x,y`, with a field for each column. It is a header if it has an index below it, or holds no cell.
    Names,
    /// `x,y` above three columns, as R writes it. It is a header only above an index.
    NoCorner,
    /// The same, typed and indented, as pandas prints it. But a title may be indented too.
    Indented,
    /// `,x,y`. That settles that the first column is an index, even where its labels are valid cells.
    EmptyCorner,
}

/// The shape of `top` and its fields. `None` if it cannot be a header.
fn shape_of<'a>(
    dialect: &Dialect,
    top: &Record<'a>,
    rows: &Lines<'_>,
) -> Option<(HeaderShape, Vec<&'a str>)> {
    let (extent, first_row) = (Extent::of(dialect, rows)?, dialect.rows(rows).next()?);
    let is_indented = top.spacing == Spacing::Blanks && indent(top) > indent(&first_row);
    // A repeat settles most rows, however long they are.
    let begins_different = is_indented || are_different(dialect.fields(top).skip(1).take(8));
    if top.spacing == Spacing::Packed || extent.spacing == Spacing::Packed || !begins_different {
        return None;
    }
    let mut fields: Vec<&str> = dialect.fields(top).take(extent.len + 1).collect();
    if is_indented && fields.len() >= extent.len && top.body.contains("  ") {
        // pandas prints two blanks between names, which may hold one.
        fields =
            top.body.split("  ").map(str::trim).filter(|name| !name.is_empty()).take(extent.len).collect();
    }
    let counts = counts_upwards(fields.iter().copied());
    let shape = match (top.margin.checked_sub(extent.margin)?, extent.len.checked_sub(fields.len())?) {
        (0, 0) if counts => HeaderShape::Counting,
        (0, 0) if fields.len() > 1 && fields[0].is_empty() => {
            return Some((HeaderShape::EmptyCorner, fields.split_off(1)));
        }
        (0, 0) => HeaderShape::Names,
        (0, 1) if is_indented && counts => HeaderShape::EmptyCorner,
        (0, 1) if is_indented => HeaderShape::Indented,
        (0, 1) => HeaderShape::NoCorner,
        (1, 1) => HeaderShape::EmptyCorner,
        _ => return None,
    };
    (!fields.is_empty()).then_some((shape, fields))
}

/// What `top` is to the `rows` below it.
fn labelling(dialect: &Dialect, top: &Record<'_>, rows: &Lines<'_>) -> Result<Labelling, Refusal> {
    let Some((shape, header)) = shape_of(dialect, top, rows) else { return Ok(Labelling::None) };
    let alphabet = dialect.alphabet;
    let column = dialect.rows(rows).filter_map(|row| dialect.fields(&row).next());
    // A sheet's line of text is more likely a title, and a typed line with no word a mistyped row.
    let is_likely = top.kind == if dialect.is_sheet() { LineKind::Row } else { LineKind::Text };

    if shape == HeaderShape::Counting {
        if are_cells(header.iter().copied(), alphabet) {
            return Err(Refusal::at(header[0], ErrorKind::TitleOrRow, HEADER_OR_ROW));
        }
        return Ok(Labelling::Header);
    }
    if has_index(shape, &header, is_likely, column.clone(), alphabet) {
        if shape != HeaderShape::EmptyCorner && are_cells(column, alphabet) {
            return Err(Refusal::at(header[0], ErrorKind::TitleOrRow, INDEX_OR_CELLS));
        }
        return Ok(Labelling::HeaderAndIndex);
    }
    // Between blanks, names alone are left to pass for a title.
    let is_delimited = top.spacing == Spacing::Delimiter && is_likely;
    if shape == HeaderShape::Names && is_delimited && are_labels(header.into_iter(), alphabet) {
        return Ok(Labelling::Header);
    }
    Ok(Labelling::None)
}

/// Whether the first `column` could be an index. A `header` that `is_likely` one need not count upwards.
fn has_index<'a>(
    shape: HeaderShape,
    header: &[&'a str],
    is_likely: bool,
    column: impl Iterator<Item = &'a str> + Clone,
    alphabet: Alphabet,
) -> bool {
    let names = header.iter().copied().skip(usize::from(shape == HeaderShape::Names));
    let (has_names, counts) = (are_labels(names.clone(), alphabet), counts_upwards(names.clone()));
    let is_index = are_labels(column.clone(), alphabet);
    // In a table whose header plainly leaves the first column out, its numbers may come in any order.
    let is_shuffled =
        alphabet == Alphabet::Bits && !are_cells(names.clone(), alphabet) && are_different(column.clone());
    match shape {
        HeaderShape::Counting => false,
        HeaderShape::Names => {
            let has_corner =
                header.len() > 1 && !alphabet.is_cell(header[0]) && are_different(header.iter().copied());
            // A column `1`, `0` is no index here, but it must be refused as ambiguous.
            let is_doubtful = counts && is_shuffled && are_cells(column, alphabet);
            has_corner && has_names && (is_likely || counts) && (is_index || is_doubtful)
        }
        HeaderShape::NoCorner if counts => is_index || is_shuffled,
        HeaderShape::NoCorner => is_likely && has_names && is_index,
        HeaderShape::EmptyCorner if is_index && !are_cells(column, alphabet) => are_different(names),
        HeaderShape::EmptyCorner | HeaderShape::Indented => has_names && (is_index || is_shuffled),
    }
}

fn are_cells<'a>(mut fields: impl Iterator<Item = &'a str>, alphabet: Alphabet) -> bool {
    fields.all(|field| alphabet.is_cell(field))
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
