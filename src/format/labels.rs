//! The header and the index that pandas, R and spreadsheets put round a table or a level.
//!
//! ```text
//! ,0,1,2      the header: an empty corner, and a label for each column
//! 0,1,1,1     the index: a label at the start of each row
//! 1,1,0,1
//! ```

use super::classify::{LineKind, classify};
use super::error::{Cause, ParseError};
use super::input::Input;
use super::numbers::{self, cell_fields, cell_value, fields};
use super::symbols::{Alphabet, is_symbol};

/// What labels the cells of a grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Labels {
    Header,
    HeaderAndIndex,
}

impl Labels {
    /// What the grid has, if this line of the `input` is its header.
    pub fn at(input: &mut Input<'_>, alphabet: Alphabet) -> Option<Self> {
        // Only a likely header looks ahead, since a stream may not have sent its next line yet.
        let has_tab_corner = input.written().starts_with('\t');
        if !has_tab_corner && !counts_columns(input.rest()) && names_after_corner(input.rest()).is_none() {
            return None;
        }
        if has_tab_corner {
            // A tab is a blank everywhere else, but here it marks the empty corner.
            let (line, row) = (input.written().replace('\t', ";"), input.line_below(";"));
            if let Some(labels) = Self::of(&line, &row, alphabet) {
                return Some(labels);
            }
        }
        let row = input.line_below(" ");
        Self::of(input.rest(), &row, alphabet)
    }

    /// What the grid has, if `line` is a header above its first `row`.
    pub fn of(line: &str, row: &str, alphabet: Alphabet) -> Option<Self> {
        let (labels, cells) = (fields(line).count(), cell_fields(row));
        let is_count = counts_columns(line) && !could_be_cells(line, &cells, alphabet);
        let labelled =
            if has_corner(line, row, cells.len(), alphabet) || is_count && labels + 1 == cells.len() {
                Self::HeaderAndIndex
            } else if is_count && labels == cells.len() {
                Self::Header
            } else {
                return None;
            };
        let fits = match (alphabet, labelled) {
            (Alphabet::Numbers, _) => true,
            // `;1;2;3` above a level is a comment.
            (Alphabet::Symbols, Self::Header) => !line.starts_with(';') && is_mostly_symbols(&cells),
            (Alphabet::Symbols, Self::HeaderAndIndex) => {
                !cells[0].contains(is_symbol) && is_mostly_symbols(&cells[1..])
            }
        };
        (fits && classify(row, alphabet) == LineKind::Row).then_some(labelled)
    }
}

/// Whether the fields count from 0 or 1, as `0,1,2` does.
fn counts_columns(line: &str) -> bool {
    let counts_from =
        |first: u32| fields(line).zip(first..).all(|(label, number)| label.parse() == Ok(number));
    fields(line).next().is_some() && (counts_from(0) || counts_from(1))
}

/// Whether a `line` that counts is too short to tell from a row, as `0,1` is above `1,1`. Above `True,True` it
/// is a header, since a table spells all its cells one way.
fn could_be_cells(line: &str, cells: &[&str], alphabet: Alphabet) -> bool {
    let labels = fields(line).count();
    match alphabet {
        Alphabet::Symbols => labels < 2,
        Alphabet::Numbers => {
            let is_spelt_out = |cell: &&str| cell.len() > 1 && cell_value(cell).is_some();
            let is_above_words = labels == cells.len() && cells.iter().all(is_spelt_out);
            labels <= 2 && !(is_above_words && line.trim_start_matches('"').starts_with('0'))
        }
    }
}

/// The delimiter and the names of a line such as `,a,b`, whose first field is empty and no other.
fn names_after_corner(line: &str) -> Option<(char, Vec<&str>)> {
    let unquoted = line.trim_start_matches('"');
    let delimiter = unquoted.chars().next().filter(|ch| matches!(ch, ',' | ';'))?;
    let names: Vec<&str> = unquoted[1..].split(delimiter).collect();
    let is_header = names.len() > 1 && !names[0].starts_with(' ') && !names.contains(&"");
    is_header.then_some((delimiter, names))
}

/// Whether `line` names all but the first of the `cells` of `row`. `,1,1` is no header, but a row that lacks a
/// cell.
fn has_corner(line: &str, row: &str, cells: usize, alphabet: Alphabet) -> bool {
    let Some((delimiter, names)) = names_after_corner(line) else { return false };
    let is_cell = |name: &&str| match (alphabet, name.trim_matches([' ', '"'])) {
        (Alphabet::Numbers, name) => cell_value(name).is_some(),
        (Alphabet::Symbols, name) => name.chars().all(is_symbol),
    };
    names.len() + 1 == cells
        && row.split(delimiter).count() == cells
        && (counts_columns(line) || !names.iter().all(is_cell))
}

/// Whether most `cells` are one symbol each. The others are mistyped, and get an error of their own.
fn is_mostly_symbols(cells: &[&str]) -> bool {
    2 * cells.iter().filter(|cell| cell.len() == 1 && cell.contains(is_symbol)).count() > cells.len()
}

/// The labels of the rows so far. An index has 0 and 1 at most once each, so a column that repeats them is
/// cells.
#[derive(Default)]
pub(super) struct RowLabels {
    has_seen: [bool; 2],
}

impl RowLabels {
    /// Skips the label at the start of a row.
    pub fn skip(&mut self, input: &mut Input<'_>, alphabet: Alphabet) -> Result<(), ParseError> {
        let label = fields(input.rest()).next().unwrap_or_default();
        if alphabet == Alphabet::Symbols && label.len() == 1 && label.contains(is_symbol) {
            return Err(input.unexpected("the row's label, since the header has an empty corner"));
        }
        if let Some(value) = cell_value(label) {
            if std::mem::replace(&mut self.has_seen[usize::from(value)], true) {
                return Err(input.place().error(Cause::RepeatedLabel));
            }
        }
        input.skip_while(|ch| ch == '"');
        input.skip_while(|ch| !numbers::is_separator(ch));
        input.skip_while(|ch| ch == ' ');
        Ok(())
    }
}
