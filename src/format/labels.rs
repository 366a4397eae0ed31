//! The header and the index that pandas, R and spreadsheets put round a table or a level.
//!
//! ```text
//! row,A,B,C    the header: a label for each column, perhaps after a corner
//! 0,1,1,1      the index: a label at the start of each row
//! 1,1,0,1
//! ```
//!
//! **Labels count upwards, or else are all different and none is a cell.** So a mistyped row is no header, and a
//! mistyped column is no index.

use std::collections::BTreeSet;

use super::classify::{LineKind, classify, is_cell, without_comment_in};
use super::error::{Cause, ParseError};
use super::input::Input;
use super::symbols::{Alphabet, is_symbol};

/// A header, a line that names its index, and three rows: enough for an index to show a label that is no cell.
const TELLING_LINES: usize = 5;

pub(super) struct Labels {
    /// The lines above the first row.
    header_lines: usize,
    pub index: Option<Index>,
}

impl Labels {
    /// The labels of a grid, if this line of the `input` is its header.
    pub fn at(input: &mut Input<'_>, alphabet: Alphabet) -> Result<Option<Self>, ParseError> {
        // Rows and comments come by the million, and need no look ahead.
        let line = input.rest();
        let is_row = line.chars().all(|ch| is_symbol(ch) || alphabet.is_separator(ch));
        if is_row || line.starts_with("; ") || line.chars().all(char::is_alphabetic) {
            return Ok(None);
        }
        let text = input.lines_ahead(TELLING_LINES);
        Self::of(&text.lines().collect::<Vec<_>>(), alphabet).map_err(|cause| input.place().error(cause))
    }

    /// The same, if the first of the `lines` is.
    pub fn of(lines: &[&str], alphabet: Alphabet) -> Result<Option<Self>, Cause> {
        let Some(corner) = Corner::of(lines, alphabet) else { return Ok(None) };
        let index = match corner.has_index()? {
            None => return Ok(None),
            Some(false) => None,
            Some(true) => Some(Index { layout: corner.layout, cells_as_labels: BTreeSet::new() }),
        };
        Ok(Some(Self { header_lines: corner.header_lines, index }))
    }

    /// Goes from the header to the first row.
    pub fn skip_header(&self, input: &mut Input<'_>) {
        for _ in 0..self.header_lines {
            input.next_line();
        }
    }
}

/// How the rows of a grid are written.
#[derive(Clone, Copy)]
struct Layout {
    alphabet: Alphabet,
    delimiter: char,
    /// The empty fields before each row, and those that follow them.
    margin: usize,
    width: usize,
}

impl Layout {
    /// The first field of `line`, if it is a row: as wide as one, and at least half cells. A header `0,1,2` is none.
    fn first_of_row(self, line: &str) -> Option<&str> {
        let fields = split(without_comment_in(line, self.alphabet), self.delimiter);
        let cells = fields.iter().filter(|field| is_cell(field, self.alphabet)).count();
        let is_row = fields.len() == self.margin + self.width && 2 * cells >= self.width.max(1);
        let is_header = fields.windows(3).any(|three| three == ["0", "1", "2"]);
        (is_row && !is_header).then(|| fields[self.margin])
    }
}

/// The top left of what may be a grid with labels.
struct Corner<'a> {
    layout: Layout,
    header_lines: usize,
    /// The fields of the header. Above an index, it may be one short.
    header: Vec<&'a str>,
    is_indented: bool,
    /// Whether only blanks part the fields, as they do the words of a title.
    is_prose: bool,
    /// The first field of the first few rows.
    column: Vec<&'a str>,
}

impl<'a> Corner<'a> {
    fn of(lines: &[&'a str], alphabet: Alphabet) -> Option<Self> {
        let (&top, below) = lines.split_first().filter(|(top, _)| !top.starts_with("; "))?;
        let delimiter = [';', '\t', ','].into_iter().find(|&mark| top.trim().contains(mark)).unwrap_or(' ');
        let indent = |line: &str| line.len() - line.trim_start().len();
        let is_indented = indent(top) > indent(below.first()?);
        // A repeat settles most rows, however long they are.
        let start: Vec<&str> = raw_fields(top, delimiter).filter(|field| !field.is_empty()).take(4).collect();
        if !is_indented && !are_different(&start) {
            return None;
        }

        // pandas prints the name of an index on a line of its own.
        let is_name =
            |line: &str| is_indented && line.chars().all(char::is_alphabetic) && !is_cell(line, alphabet);
        let gap =
            below.iter().position(|line| !split(line, delimiter).is_empty() && !is_name(line.trim()))?;
        if classify(below[gap].trim(), alphabet) == LineKind::Comment {
            return None;
        }
        let row = split(without_comment_in(below[gap], alphabet), delimiter);
        let margin = row.iter().take_while(|field| field.is_empty()).count();
        let layout = Layout { alphabet, delimiter, margin, width: row.len() - margin };
        let column: Vec<&str> = below[gap..].iter().map_while(|line| layout.first_of_row(line)).collect();

        let mut header = split(top, delimiter);
        if is_indented && delimiter == ' ' && header.len() >= row.len() && top.trim().contains("  ") {
            // It prints two blanks between names, which may hold one.
            header = top.split("  ").map(str::trim).filter(|name| !name.is_empty()).collect();
        }
        let is_as_wide =
            header.len() > margin && (header.len() == row.len() || header.len() + 1 == row.len());
        if column.is_empty() || !is_as_wide || !header.drain(..margin).all(str::is_empty) {
            return None;
        }
        let is_prose = delimiter == ' ' && !top.trim().starts_with('"');
        Some(Self { layout, header_lines: 1 + gap, header, is_indented, is_prose, column })
    }

    /// Whether the first column is an index, or `None` if the top line is no header.
    fn has_index(&self) -> Result<Option<bool>, Cause> {
        let alphabet = self.layout.alphabet;
        let is_cell = |field: &&str| is_cell(field, alphabet);
        let are_labels =
            |fields: &[&str]| counts_upwards(fields) || are_different(fields) && !fields.iter().any(is_cell);
        // `0,1` may be a row, but not above `True,False`, since a table spells all its cells one way.
        let surely_counts = |fields: &[&str]| {
            let is_spelt_out =
                fields.first() == Some(&"0") && self.column[0].len() > 1 && is_cell(&self.column[0]);
            counts_upwards(fields)
                && (fields.len() > 2 || fields.len() == 2 && !fields.iter().any(is_cell) || is_spelt_out)
        };
        let (corner, names) = self.header.split_at(self.header.len() + 1 - self.layout.width);

        if corner == [""] {
            let is_header = counts_upwards(names)
                || names.len() > 1 && are_different(names) && !names.iter().all(is_cell);
            return Ok(is_header.then_some(true));
        }
        if !corner.is_empty() && surely_counts(&self.header) {
            return Ok(Some(false));
        }
        if corner.iter().any(is_cell) || !are_labels(names) || !are_different(&self.header) {
            return Ok(None);
        }
        // The header tells of an index if its count leaves out the first column, or it is set in to do so.
        let is_told = surely_counts(names) || corner.is_empty() && self.is_indented;
        let has_symbols = alphabet == Alphabet::Symbols && self.column.iter().any(is_cell);
        if is_told && are_different(&self.column) && !has_symbols {
            return Ok(Some(true));
        }
        if are_labels(&self.column) {
            return if self.column.iter().all(is_cell) { Err(Cause::IndexOrCells) } else { Ok(Some(true)) };
        }
        let are_words = self.header.iter().all(|field| field.contains(char::is_alphabetic));
        Ok((!corner.is_empty() && are_words && !self.is_prose).then_some(false))
    }
}

/// The labels at the start of the rows.
#[derive(Clone)]
pub(super) struct Index {
    layout: Layout,
    /// A label such as `1` or `T` can come once. A column that repeats one is cells.
    cells_as_labels: BTreeSet<String>,
}

impl Index {
    /// Whether this line is a row, whose label may make it look like text.
    pub fn is_at_row(&self, input: &Input<'_>) -> bool {
        self.layout.first_of_row(&input.line_with_tabs()).is_some()
    }

    /// Skips the label at the start of a row.
    pub fn skip_label(&mut self, input: &mut Input<'_>) -> Result<(), ParseError> {
        let (Layout { alphabet, delimiter, margin, .. }, line) = (self.layout, input.line_with_tabs());
        let written = raw_fields(&line, delimiter).nth(margin).unwrap_or_default().trim();
        let label = written.trim_matches('"');
        if is_cell(label, alphabet) && !label.contains(char::is_alphanumeric) {
            return Err(input.unexpected("the row's label, since the header says that there is an index"));
        }
        if is_cell(label, alphabet) && !self.cells_as_labels.insert(label.to_owned()) {
            return Err(input.place().error(Cause::RepeatedLabel));
        }
        input.consume(input.rest().find(written).map_or(0, |start| start + written.len()));
        input.skip_while(|ch| ch == ' ');
        Ok(())
    }
}

/// The fields as they are written. A delimiter within quotes parts nothing.
fn raw_fields(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let fields = line.split(move |ch| {
        is_quoted ^= ch == '"';
        !is_quoted && (ch == delimiter || delimiter == ' ' && ch == '\t')
    });
    fields.filter(move |field| delimiter != ' ' || !field.is_empty())
}

/// The fields without their quotes, and without the empty ones that pad a line.
fn split(line: &str, delimiter: char) -> Vec<&str> {
    let mut fields: Vec<&str> =
        raw_fields(line, delimiter).map(|field| field.trim().trim_matches('"')).collect();
    while fields.last() == Some(&"") {
        fields.pop();
    }
    fields
}

/// As `0 1 2`, `V1 V2 V3` and `A B C` do.
fn counts_upwards(labels: &[&str]) -> bool {
    let Some(stem) = labels.first().map(|first| first.trim_end_matches(['0', '1'])) else { return false };
    let counts_from = |first: usize| {
        labels
            .iter()
            .zip(first..)
            .all(|(label, number)| label.strip_prefix(stem).is_some_and(|end| end.parse() == Ok(number)))
    };
    let is_alphabet = labels
        .iter()
        .zip(b'a'..=b'z')
        .all(|(label, letter)| label.as_bytes().eq_ignore_ascii_case(&[letter]));
    counts_from(0) || counts_from(1) || is_alphabet
}

fn are_different(labels: &[&str]) -> bool {
    let mut seen = BTreeSet::from([""]);
    labels.iter().all(|label| seen.insert(label))
}
