//! From lines to fields.
//!
//! A file has one delimiter: the first of `;`, tab and `,` that stands between two cells on some line. Such a
//! file is a *sheet*, and any line of it with two fields is part of a grid, whatever they hold. A file with no
//! delimiter is *typed*, and its fields are words. Only a line of one word is ever unpacked into characters.

use super::alphabet::{Alphabet, counts_upwards};
use super::comments::{is_comment, is_comment_among_semicolons, split_comment};
use super::error::{ErrorKind, Refusal};
use super::splitter::{Fields, Splitter, unpack, unquoted};
use super::text::{Line, Lines};

pub(super) const DELIMITERS: [char; 3] = [';', '\t', ','];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    Blank,
    /// Delimiters alone, as in `,,,`. It is a blank line, or a row of missing values.
    EmptyFields,
    Comment,
    /// A title, or a header between blanks, or a badly mistyped row.
    Text,
    /// Part of a grid, though it may be mistyped or a header.
    Row,
}

/// What parts the fields of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    Delimiter,
    Blanks,
    /// Nothing, so each character is a field.
    Packed,
}

/// A line whose fields have been counted. [`Dialect::fields`] gives them.
#[derive(Clone, Copy)]
pub(super) struct Record<'a> {
    pub line: Line<'a>,
    pub kind: LineKind,
    pub spacing: Spacing,
    /// The empty fields on the left.
    pub margin: usize,
    /// The fields from the first that holds something to the last that does.
    pub len: usize,
    /// The part of the line that is cut into fields.
    pub body: &'a str,
}

impl Record<'_> {
    pub fn is_blank(&self) -> bool {
        matches!(self.kind, LineKind::Blank | LineKind::EmptyFields)
    }
}

/// How one file writes its cells.
pub(super) struct Dialect {
    pub alphabet: Alphabet,
    sheet: Option<Splitter>,
    blanks: Splitter,
}

impl Dialect {
    pub fn of(lines: &Lines<'_>, alphabet: Alphabet) -> Self {
        let mut dialect = Self { alphabet, sheet: None, blanks: Splitter::new(' ') };
        for delimiter in DELIMITERS.into_iter().filter(|&delimiter| lines.text().contains(delimiter)) {
            dialect.sheet = Some(Splitter::new(delimiter));
            let mut candidates = lines.clone().map(|line| line.text).filter(|text| text.contains(delimiter));
            if candidates.any(|text| !dialect.begins_as_comment(text) && dialect.parts_cells(text)) {
                return dialect;
            }
        }
        Self { sheet: None, ..dialect }
    }

    pub const fn is_sheet(&self) -> bool {
        self.sheet.is_some()
    }

    fn has_semicolons(&self) -> bool {
        self.sheet.as_ref().is_some_and(|sheet| sheet.delimiter == ';')
    }

    /// Whether the delimiter stands between two cells of `text`, or between the number of a row and a cell.
    fn parts_cells(&self, text: &str) -> bool {
        let Some(sheet) = &self.sheet else { return false };
        let mut fields = sheet.split(self.before_comment(text)).filter(|field| !field.is_empty());
        let mut follows_cell =
            fields.next().is_some_and(|first| self.alphabet.is_cell(first) || first.parse::<u32>().is_ok());
        for field in fields {
            let is_cell = self.alphabet.is_cell(field);
            if is_cell && follows_cell {
                return true;
            }
            follows_cell = is_cell;
        }
        false
    }

    fn begins_as_comment(&self, text: &str) -> bool {
        let text = text.trim();
        // This is how numpy writes a header or a footer.
        let is_from_numpy = self.alphabet == Alphabet::Bits && (text == "#" || text.starts_with("# "));
        is_from_numpy
            || if self.has_semicolons() { is_comment_among_semicolons(text) } else { is_comment(text) }
    }

    /// `text` without a comment at its end. Cells straight after a `;`, as in `_S;T`, are no comment.
    fn before_comment<'a>(&self, text: &'a str) -> &'a str {
        let (row, comment) = split_comment(text);
        let has_cells = comment.contains(|ch| self.alphabet.packs(ch)) && !self.alphabet.has_word(comment);
        let is_whole = self.has_semicolons() || has_open_quote(row) || has_cells && !row.ends_with(' ');
        if is_whole { text } else { row }
    }

    /// Refuses a quoted field with a line break in it, whose halves would be taken for two lines.
    pub fn check_quotes(&self, lines: &Lines<'_>) -> Result<(), Refusal> {
        if !lines.text().contains('"') {
            return Ok(());
        }
        let halves = lines.clone().filter(|line| has_open_quote(line.text)).map(|line| self.record(line));
        let mut opening = None;
        for half in halves.filter(|half| half.kind != LineKind::Comment) {
            if let Some(field) = opening {
                let cause = "this quoted field has a line break in it; put it on one line";
                return Err(Refusal::at(field, ErrorKind::Ragged, cause));
            }
            opening = self.padded_fields(&half).find(|field| field.starts_with('"'));
        }
        Ok(())
    }

    pub fn record<'a>(&self, line: Line<'a>) -> Record<'a> {
        let (kind, spacing) = (LineKind::Blank, Spacing::Delimiter);
        let mut record = Record { line, kind, spacing, margin: 0, len: 0, body: line.text };
        if line.text.is_empty() {
            return record;
        }
        // Among semicolons, `;.` is a row whose first field is empty.
        let has_cell = || self.padded_fields(&record).any(|field| self.alphabet.is_cell(field));
        if self.begins_as_comment(line.text) && !(self.has_semicolons() && has_cell()) {
            return Record { kind: LineKind::Comment, ..record };
        }
        record.body = self.before_comment(line.text);
        let only_field = match &self.sheet {
            Some(sheet) => count_fields(sheet, &mut record),
            None => strip_padding(&mut record),
        };
        match only_field {
            None if record.len > 1 => Record { kind: LineKind::Row, ..record },
            None if !self.is_sheet() && line.text.trim().is_empty() => record,
            None if line.text.trim_matches(' ').is_empty() => record,
            None => Record { kind: LineKind::EmptyFields, ..record },
            Some(field) => self.record_of_words(record, field),
        }
    }

    /// Judges a line by the words of its only `field`.
    fn record_of_words<'a>(&self, record: Record<'a>, mut field: &'a str) -> Record<'a> {
        let alphabet = self.alphabet;
        if field.starts_with('"') && self.blanks.split(field).count() == 1 {
            field = unquoted(field);
        }
        if field.is_empty() {
            return Record { kind: LineKind::EmptyFields, ..record };
        } else if is_comment(field) {
            return Record { kind: LineKind::Comment, ..record };
        }
        // Between delimiters, `100` is one bad cell.
        let is_number = alphabet == Alphabet::Bits && self.is_sheet() && record.body.contains(DELIMITERS);
        let packed = || {
            let len = unpack(field).count();
            Record { kind: LineKind::Row, spacing: Spacing::Packed, len, body: field, ..record }
        };
        if field.len() > 1 && !is_number && field.chars().all(|ch| alphabet.packs(ch)) {
            return packed();
        }

        let words = self.blanks.split(field);
        let len = words.clone().count();
        let cells = words.clone().filter(|word| alphabet.is_cell(word)).count();
        let is_drawn = field.contains(|ch| alphabet.packs(ch)) && !alphabet.has_word(field)
            || len == 1 && alphabet.has_mark(field);
        let is_row = cells == len || (2 * cells > len || is_drawn) && !counts_upwards(words);
        let kind = if is_row { LineKind::Row } else { LineKind::Text };
        if is_row && len == 1 && cells == 0 && !is_number {
            packed()
        } else if self.is_sheet() && (len == 1 || !is_row) {
            Record { kind, ..record }
        } else {
            Record { kind, spacing: Spacing::Blanks, len, body: field, ..record }
        }
    }

    pub fn records<'a>(&self, lines: &Lines<'a>) -> impl Iterator<Item = Record<'a>> + Clone {
        lines.clone().map(|line| self.record(line))
    }

    pub fn rows<'a>(&self, lines: &Lines<'a>) -> impl Iterator<Item = Record<'a>> + Clone {
        self.records(lines).filter(|record| record.kind == LineKind::Row)
    }

    /// Every field of a sheet's line, with the empty ones round it. Any other line has none of those.
    pub fn padded_fields<'a>(&self, record: &Record<'a>) -> Fields<'a, '_> {
        match (record.spacing, &self.sheet) {
            (Spacing::Packed, _) => Fields::Packed(unpack(record.body)),
            (Spacing::Delimiter, Some(sheet)) => sheet.split(record.body),
            _ => self.blanks.split(record.body),
        }
    }

    /// The fields from the first that holds something to the last that does.
    pub fn fields<'a>(&self, record: &Record<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a, '_> {
        let margin = if record.spacing == Spacing::Delimiter { record.margin } else { 0 };
        self.padded_fields(record).skip(margin).take(record.len)
    }
}

fn has_open_quote(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

/// Sets the margin and the length of a sheet's line, and returns its field if it has just one.
fn count_fields<'a>(sheet: &Splitter, record: &mut Record<'a>) -> Option<&'a str> {
    let mut first = None;
    for (number, field) in sheet.split(record.body).enumerate().filter(|(_, field)| !field.is_empty()) {
        if first.is_none() {
            (first, record.margin) = (Some(field), number);
        }
        record.len = number + 1 - record.margin;
    }
    first.filter(|_| record.len == 1)
}

/// The same for a typed line. A spreadsheet with a packed row in each cell pads those with commas.
fn strip_padding<'a>(record: &mut Record<'a>) -> Option<&'a str> {
    const PADDING: [char; 3] = [' ', '\t', ','];
    let field = record.body.trim_start_matches(PADDING);
    record.margin = record.body[..record.body.len() - field.len()].matches(',').count();
    Some(field.trim_end_matches(PADDING)).filter(|field| !field.is_empty())
}
