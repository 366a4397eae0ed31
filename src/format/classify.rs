//! The one place that asks "title or row?".
//!
//! A line without `;` is a title only if it is mostly text. Whether it might still be a row depends on the
//! width of the grid beside it, so a [`Title`] keeps what it takes to tell once that is known.

use std::collections::BTreeSet;

use super::error::{Cause, Location, ParseError};
use super::grid::{is_delimiter, is_symbol};
use super::numbers::{self, cell_value};

const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;

/// What a format's rows are made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    Symbols,
    Numbers,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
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

pub(super) fn classify(line: &str, alphabet: Alphabet) -> Kind {
    if alphabet == Alphabet::Numbers && numbers::is_numbers(line) {
        Kind::Row
    } else if line.starts_with(';') {
        Kind::Comment
    } else if line.chars().all(|ch| alphabet.is_separator(ch)) {
        Kind::Blank
    } else {
        Title::of(line, alphabet).map_or(Kind::Row, Kind::Title)
    }
}

/// A row of symbols without the comment after it. A `;` that parts cells stays.
pub(super) fn without_comment(line: &str) -> &str {
    let Some((row, rest)) = line.split_once(';') else { return line };
    let has_words = rest.contains(|ch: char| ch.is_alphabetic() && !is_symbol(ch));
    let is_prose = has_words && (!rest.contains(';') || Stray::of(line, Alphabet::Symbols).is_none());
    let is_set_apart = row.ends_with(' ') && !rest.contains(';');
    if is_prose || is_set_apart || !rest.contains(is_symbol) { row.trim_end() } else { line }
}

impl Alphabet {
    pub const fn is_separator(self, ch: char) -> bool {
        // Among numbers, bytes that are not UTF-8 are most likely the non-breaking spaces of a code page.
        matches!(ch, ' ' | '"' | ',' | ';') || matches!((self, ch), (Self::Numbers, UNDECODABLE))
    }

    fn is_cell(self, ch: char) -> bool {
        if self == Self::Symbols { is_symbol(ch) } else { ch.is_ascii_digit() }
    }

    fn is_text(self, ch: char) -> bool {
        !self.is_cell(ch) && (ch.is_alphabetic() || !ch.is_ascii() && ch != UNDECODABLE)
    }
}

impl Title {
    fn of(line: &str, alphabet: Alphabet) -> Option<Self> {
        let line = if alphabet == Alphabet::Symbols { without_comment(line) } else { line };
        let has_text = line.contains(|ch| alphabet.is_text(ch));
        let garbled = line.matches(UNDECODABLE).count();
        // Rows are checked by the million.
        if alphabet == Alphabet::Symbols && !has_text && garbled < 2 {
            return None;
        }
        let pieces: Vec<&str> = line.split([' ', ',', ';', '"']).filter(|piece| !piece.is_empty()).collect();
        let visible: Vec<char> = pieces.iter().flat_map(|piece| piece.chars()).collect();
        let (kinds, tally) = (BTreeSet::from_iter(&visible).len(), Tally::of(line, alphabet));
        let is_mostly_cells = tally.cells > 1 && 2 * tally.cell_chars > visible.len();
        let is_phrase = pieces.len() != 1 && pieces.len() != visible.len();
        let mut title =
            Self { run: tally.longest_run, width: None, is_phrase, stray: Stray::of(line, alphabet) };

        let is_row = match alphabet {
            // A title in another encoding. A byte or three may be ellipses, though, each for three tiles.
            Alphabet::Symbols
                if garbled > 1 && (has_text || tally.cells == 0 || 4 * tally.cells <= garbled) =>
            {
                title.width = (garbled < 4 && !has_text).then_some(3 * garbled + tally.cells);
                title.stray = Some(Stray { fields: 0, offset: 0, found: UNDECODABLE, expected: "a row" });
                return Some(title).filter(|_| !is_mostly_cells);
            }
            Alphabet::Symbols => {
                let is_drawn = pieces.len() == 1 && line.contains(['#', '.', '_', '*', '+']);
                !has_text || is_mostly_cells || is_drawn || kinds < visible.len().min(3)
            }
            Alphabet::Numbers => {
                matches!(visible[0], '0'..='9' | '-' | '+')
                    && tally.cells > 0
                    && (is_mostly_cells || !has_text)
            }
        };
        title.width = (!is_phrase && (pieces.len() > 1 || !is_word(&visible))).then_some(visible.len());
        (!is_row).then_some(title)
    }

    /// Refuses the title at `place` if it could be a row of `width` cells: if it holds such a row or one
    /// that is a cell short, or if it `adjoins` the grid and is as wide.
    pub fn check(self, place: Location, width: usize, adjoins: bool) -> Result<(), ParseError> {
        let holds_row = self.run >= width.saturating_sub(1).max(width.min(2));
        if holds_row || adjoins && (self.width == Some(width) || self.has_stray_in_row(width)) {
            return Err(self.stray_error(place).unwrap_or_else(|| place.error(Cause::TitleOrRow)));
        }
        Ok(())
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
                let is_cell = match alphabet {
                    Alphabet::Symbols => field.len() == 1 && is_symbol(found),
                    Alphabet::Numbers => cell_value(field).is_some(),
                };
                (fields, cells) = (fields + 1, cells + usize::from(is_cell));
                first = first.or((!is_cell)
                    .then(|| (offset + padded.chars().take_while(|&ch| ch != found).count(), found)));
            }
            offset += padded.chars().count() + 1;
        }
        let expected = if alphabet == Alphabet::Symbols { "one of # . _ S T * +" } else { "0 or 1" };
        let (offset, found) = first.filter(|_| 2 * cells + usize::from(is_delimited) > fields)?;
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
