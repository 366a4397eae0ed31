//! The one rule for titles: a line without `;` is skipped only if it is text that cannot be a row.

use std::collections::BTreeSet;

use super::{rows, symbols};

/// What a format's rows are made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    Symbols,
    Numbers,
}

/// A line that is mostly text. Whether it might still be a row depends on how wide the rows are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Title {
    /// The most cells that stand together, with no word between them.
    run: usize,
    /// Its width as a row in some other notation, unless it is plainly words.
    width: Option<usize>,
    is_phrase: bool,
}

impl Title {
    /// `None` if `line` is mostly cells, or has too little variety to be text.
    pub fn of(line: &str, alphabet: Alphabet) -> Option<Self> {
        let line = if alphabet == Alphabet::Symbols { rows::without_comment(line) } else { line };
        let is_cell = |ch: char| match alphabet {
            Alphabet::Symbols => symbols::is_symbol(ch),
            Alphabet::Numbers => ch.is_ascii_digit(),
        };
        let is_text = |ch: char| {
            !is_cell(ch) && (ch.is_alphabetic() || !ch.is_ascii() && ch != char::REPLACEMENT_CHARACTER)
        };
        // Rows are checked by the million, and a ruled line of `=` or `-` cannot be numbers.
        if !line.contains(is_text) && (alphabet == Alphabet::Symbols || line.contains(is_cell)) {
            return None;
        }
        let chars: Vec<char> = line.chars().collect();
        let (mut run, mut longest_run, mut cells, mut cell_chars, mut at) = (0, 0, 0, 0, 0);
        while at < chars.len() {
            let span = |from: usize, is_part: &dyn Fn(char) -> bool| {
                chars[from..].iter().take_while(|&&ch| is_part(ch)).count()
            };
            let letters = &chars[at..at + span(at, &char::is_alphabetic)];
            if letters.iter().any(|&ch| is_text(ch)) && (letters.len() > 1 || !letters[0].is_ascii()) {
                // What clings to the end of a word is part of it, as in `there...` and `NOIP2013`.
                at += letters.len();
                at += span(at, &|ch| is_cell(ch) && !ch.is_alphabetic());
                run = 0;
            } else if is_cell(chars[at]) && !(chars[at] == '#' && span(at + 1, &|ch| ch.is_ascii_digit()) > 0)
            {
                let len = if alphabet == Alphabet::Numbers { span(at, &is_cell) } else { 1 };
                let count = if chars[at] == '…' { 3 } else { 1 };
                (run, cells, cell_chars, at) = (run + count, cells + count, cell_chars + len, at + len);
                longest_run = longest_run.max(run);
            } else {
                at += 1;
            }
        }

        let pieces: Vec<&str> = line.split([' ', ',', ';', '"']).filter(|piece| !piece.is_empty()).collect();
        let mut visible: Vec<char> = pieces.concat().chars().collect();
        let len = visible.len();
        visible.sort_unstable();
        visible.dedup();
        let is_drawing = visible.len() < len.min(3)
            || pieces.len() == 1 && line.contains(|ch: char| is_cell(ch) && ch.is_ascii_punctuation());
        let is_mostly_cells = cells > 1 && 2 * cell_chars > len;
        let is_phrase = pieces.len() != 1 && pieces.len() != len;
        // A row has few kinds of cell, and no reason to mix cases: `xxo` and `abc`, but not `One` or `第三关`.
        let is_one_case =
            visible.iter().all(|ch| ch.is_lowercase()) || visible.iter().all(|ch| ch.is_uppercase());
        visible.iter_mut().for_each(char::make_ascii_lowercase);
        let kinds = BTreeSet::from_iter(&visible).len();
        let is_word = pieces.len() == 1 && kinds + usize::from(!is_one_case) > 3;
        let width = (!is_phrase && !is_word).then_some(len);
        (!(is_mostly_cells || is_drawing && alphabet == Alphabet::Symbols)).then_some(Self {
            run: longest_run,
            width,
            is_phrase,
        })
    }

    /// Whether it holds a row of `width` cells, or one that is a cell short.
    pub fn holds_row(self, width: usize) -> bool {
        self.run >= width.saturating_sub(1).max(width.min(2))
    }

    /// Whether it could be a row of `width` cells in another notation.
    pub fn is_as_wide_as(self, width: usize) -> bool {
        self.width == Some(width)
    }

    /// Whether it has several words, as a row in any notation has not.
    pub const fn is_phrase(self) -> bool {
        self.is_phrase
    }
}
