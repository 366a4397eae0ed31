//! The one place that asks "title or row?".
//!
//! A line without `;` is a title only if it is mostly text. Whether it might still be a row depends on the
//! width of the grid beside it, so a [`Title`] keeps what it takes to tell once that is known.

use std::collections::BTreeSet;

use super::error::{Cause, Location, ParseError};
use super::numbers::{self, cell_value};
use super::symbols::{Alphabet, UNDECODABLE, is_delimiter, is_symbol};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    /// A spreadsheet's empty row.
    Blank,
    Comment,
    Title(Title),
    /// Meant as a row, though it may be mistyped.
    Row,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Title {
    /// The most cells that stand together, with no word between them.
    pub run: usize,
    /// Its width as a row in some other notation, unless it is plainly words.
    width: Option<usize>,
    /// Whether it has several words, as a row in any notation has not.
    pub is_phrase: bool,
    stray: Option<Stray>,
}

/// The first word in a line whose fields are mostly cells, as in `.,.,exit,.,.`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stray {
    fields: usize,
    offset: usize,
    found: char,
    expected: &'static str,
}

pub(super) fn classify(line: &str, alphabet: Alphabet) -> LineKind {
    if alphabet == Alphabet::Numbers && numbers::is_numbers(line) {
        LineKind::Row
    } else if line.starts_with(';') {
        LineKind::Comment
    } else if line.chars().all(|ch| alphabet.is_separator(ch)) {
        LineKind::Blank
    } else {
        Title::of(line, alphabet).map_or(LineKind::Row, LineKind::Title)
    }
}

/// Whether `line` is a spreadsheet's empty row, as `,,,` is. `;;;` is a comment, unless the line above has just as
/// many `semicolons`.
pub(super) fn is_empty_row(line: &str, semicolons: usize) -> bool {
    let is_comment = line.starts_with(';') && (semicolons < 2 || line.matches(';').count() != semicolons);
    !line.is_empty() && !is_comment && line.chars().all(|ch| Alphabet::Symbols.is_separator(ch))
}

/// A row of symbols without the comment after it. A `;` that parts cells stays.
pub(super) fn without_comment(line: &str) -> &str {
    let Some((row, rest)) = line.split_once(';') else { return line };
    let has_words = rest.contains(|ch: char| ch.is_alphabetic() && !is_symbol(ch));
    // `...;top row`, but not `.;exit;.`
    let is_prose = has_words && (!rest.contains(';') || Stray::of(line, Alphabet::Symbols).is_none());
    // `... ; S`
    let is_set_apart = row.ends_with(' ') && !rest.contains(';');
    if is_prose || is_set_apart || !rest.contains(is_symbol) { row.trim_end() } else { line }
}

/// The same in either alphabet: a row of numbers has no comment.
pub(super) fn without_comment_in(line: &str, alphabet: Alphabet) -> &str {
    if alphabet == Alphabet::Symbols { without_comment(line) } else { line }
}

/// Whether a whole `field` is one cell.
pub(super) fn is_cell(field: &str, alphabet: Alphabet) -> bool {
    match alphabet {
        Alphabet::Symbols => field.len() == 1 && field.contains(is_symbol),
        Alphabet::Numbers => cell_value(field).is_some(),
    }
}

/// What a line is made of.
struct Makeup {
    /// The runs of characters between separators.
    pieces: usize,
    /// The characters that are no separators.
    visible: Vec<char>,
    tally: Tally,
    has_text: bool,
    /// The bytes that are not UTF-8.
    garbled: usize,
}

impl Makeup {
    /// `_ST x` is, and `Test` is not: cells within a word do not count.
    fn is_mostly_cells(&self) -> bool {
        self.tally.cells > 1 && 2 * self.tally.cell_chars > self.visible.len()
    }

    /// `Level one` is. `Level` and `a b c` are not, since a row is all packed or all apart.
    fn is_phrase(&self) -> bool {
        self.pieces != 1 && self.pieces != self.visible.len()
    }

    /// Whether it is text in another encoding, as `��1��` is. One bad byte is more likely a mistyped cell, and so
    /// are a few among cells, as in `.�.�`. A title has a digit or a dot for every few letters at most.
    fn is_garbled_text(&self) -> bool {
        const LETTERS_PER_CELL: usize = 4;
        self.garbled > 1 && (self.has_text || LETTERS_PER_CELL * self.tally.cells <= self.garbled)
    }

    /// The width of `��.` as a row, if each of a few bad bytes is an ellipsis, and so three tiles.
    fn width_as_ellipses(&self) -> Option<usize> {
        (self.garbled < 4 && !self.has_text).then_some(3 * self.garbled + self.tally.cells)
    }

    /// `#XYZ` is: one piece with a symbol that is no letter.
    fn is_drawn(&self) -> bool {
        self.pieces == 1 && self.visible.iter().any(|ch| matches!(ch, '#' | '.' | '_' | '*' | '+'))
    }

    /// `xxo` is: no word repeats so few letters.
    fn is_repetitive(&self) -> bool {
        BTreeSet::from_iter(&self.visible).len() < self.visible.len().min(3)
    }

    /// `2 3 x` does, and `2013 NOIP day 2` does not.
    fn begins_as_numbers(&self) -> bool {
        matches!(self.visible[0], '0'..='9' | '-' | '+')
            && self.tally.cells > 0
            && (self.is_mostly_cells() || !self.has_text)
    }

    /// The width of `a b c` or `abc` as a row in another notation.
    fn width_in_other_notation(&self) -> Option<usize> {
        let could_be_row = !self.is_phrase() && (self.pieces > 1 || !is_word(&self.visible));
        could_be_row.then_some(self.visible.len())
    }
}

impl Title {
    /// `None` if `line` is meant as a row.
    fn of(line: &str, alphabet: Alphabet) -> Option<Self> {
        let line = without_comment_in(line, alphabet);
        let (has_text, garbled) =
            (line.contains(|ch| alphabet.is_text(ch)), line.matches(UNDECODABLE).count());
        // Rows are checked by the million.
        if alphabet == Alphabet::Symbols && !has_text && garbled < 2 {
            return None;
        }
        let pieces = line.split([' ', ',', ';', '"']).filter(|piece| !piece.is_empty());
        let makeup = Makeup {
            pieces: pieces.clone().count(),
            visible: pieces.flat_map(str::chars).collect(),
            tally: Tally::of(line, alphabet),
            has_text,
            garbled,
        };
        let mut title = Self {
            run: makeup.tally.longest_run,
            width: makeup.width_in_other_notation(),
            is_phrase: makeup.is_phrase(),
            stray: Stray::of(line, alphabet),
        };
        let is_row = match alphabet {
            Alphabet::Symbols if makeup.is_garbled_text() => {
                title.width = makeup.width_as_ellipses();
                title.stray = Some(Stray { fields: 0, offset: 0, found: UNDECODABLE, expected: "a row" });
                makeup.is_mostly_cells()
            }
            Alphabet::Symbols => {
                !has_text || makeup.is_mostly_cells() || makeup.is_drawn() || makeup.is_repetitive()
            }
            Alphabet::Numbers => makeup.begins_as_numbers(),
        };
        (!is_row).then_some(title)
    }

    /// Refuses the title at `place` if it could be a row of `width` cells: if it holds one, or if it `adjoins` the
    /// grid and is as wide.
    pub fn check(self, place: Location, width: usize, adjoins: bool) -> Result<(), ParseError> {
        if self.holds_row(width) || adjoins && (self.width == Some(width) || self.has_stray_in_row(width)) {
            return Err(self.stray_error(place).unwrap_or_else(|| place.error(Cause::TitleOrRow)));
        }
        Ok(())
    }

    /// Whether it holds a row of `width` cells, or one that is a cell short, as `.. top row` does for 3. A single
    /// cell, as in `A + B`, counts only on a board of one column.
    fn holds_row(self, width: usize) -> bool {
        self.run >= if width <= 2 { width } else { width - 1 }
    }

    pub fn has_stray_in_row(self, width: usize) -> bool {
        self.stray.is_some_and(|stray| stray.fields == width)
    }

    /// The error at its first word, if it is mostly cells.
    pub fn stray_error(self, place: Location) -> Option<ParseError> {
        let Stray { offset, found, expected, .. } = self.stray?;
        Some(place.right(offset).error(Cause::NoSymbol { found, expected }))
    }
}

/// A row has few kinds of cell, and no reason to mix cases: `xxo` and `abc` may be rows, but not `One` or `第三关`.
fn is_word(letters: &[char]) -> bool {
    let is_one_case =
        letters.iter().all(|ch| ch.is_lowercase()) || letters.iter().all(|ch| ch.is_uppercase());
    let kinds = letters.iter().map(char::to_ascii_lowercase).collect::<BTreeSet<char>>().len();
    kinds + usize::from(!is_one_case) > 3
}

impl Stray {
    fn of(line: &str, alphabet: Alphabet) -> Option<Self> {
        let is_delimited = line.contains(is_delimiter);
        let (mut fields, mut cells, mut offset, mut first) = (0, 0, 0, None);
        for padded in line.split(|ch| if is_delimited { is_delimiter(ch) } else { ch == ' ' }) {
            let field = padded.trim_matches([' ', '"']);
            if let Some(found) = field.chars().find(|&ch| !alphabet.is_cell(ch)).or(field.chars().next()) {
                let is_cell = is_cell(field, alphabet);
                (fields, cells) = (fields + 1, cells + usize::from(is_cell));
                first = first.or((!is_cell)
                    .then(|| (offset + padded.chars().take_while(|&ch| ch != found).count(), found)));
            }
            offset += padded.chars().count() + 1;
        }
        let expected = if alphabet == Alphabet::Symbols { "one of # . _ S T * +" } else { "0 or 1" };
        // Half is enough in a spreadsheet's `.,exit`, but blanks part the words of `Level 1` too.
        let is_mostly_cells = if is_delimited { 2 * cells >= fields } else { 2 * cells > fields };
        let (offset, found) = first.filter(|_| is_mostly_cells)?;
        Some(Self { fields, offset, found, expected })
    }
}

/// The cells of a line that are not part of a word.
#[derive(Default)]
struct Tally {
    cells: usize,
    cell_chars: usize,
    longest_run: usize,
}

impl Tally {
    fn of(mut line: &str, alphabet: Alphabet) -> Self {
        let (mut tally, mut run) = (Self::default(), 0);
        while let Some(first) = line.chars().next() {
            let (after_first, after_letters) =
                (&line[first.len_utf8()..], line.trim_start_matches(char::is_alphabetic));
            let letters = &line[..line.len() - after_letters.len()];
            let is_ordinal = first == '#' && after_first.starts_with(|ch: char| ch.is_ascii_digit());
            if letters.len() > 1 && letters.contains(|ch| alphabet.is_text(ch)) {
                // What clings to the end of a word is part of it, as in `there...` and `NOIP2013`.
                line =
                    after_letters.trim_start_matches(|ch: char| alphabet.is_cell(ch) && !ch.is_alphabetic());
                run = 0;
            } else if alphabet.is_cell(first) && !is_ordinal {
                let after = after_first
                    .trim_start_matches(|ch: char| alphabet == Alphabet::Numbers && ch.is_ascii_digit());
                let cells = if first == '…' { 3 } else { 1 };
                run += cells;
                tally.cells += cells;
                tally.cell_chars += 1 + after_first.len() - after.len();
                tally.longest_run = tally.longest_run.max(run);
                line = after;
            } else {
                line = after_first;
            }
        }
        tally
    }
}
