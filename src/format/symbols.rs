//! The characters that rows are made of.

use crate::grid::Role::{self, Empty, Start, Target};

pub(super) const WALL: char = '#';

/// What the decoder puts in place of bytes that are not text.
pub(super) const UNDECODABLE: char = char::REPLACEMENT_CHARACTER;

/// Every symbol, with what stands on its cell. A wall has nothing on it, like a plain tile.
const SYMBOLS: [(char, &[Role]); 7] = [
    ('.', &[]),
    (WALL, &[]),
    ('_', &[Empty]),
    ('S', &[Start]),
    ('T', &[Target]),
    ('*', &[Start, Target]),
    ('+', &[Empty, Target]),
];

/// `None` if `symbol` is none, in either case.
#[inline]
pub(super) fn roles(symbol: char) -> Option<&'static [Role]> {
    SYMBOLS.into_iter().find(|&(known, _)| known == symbol.to_ascii_uppercase()).map(|(_, roles)| roles)
}

/// Whether `ch` can stand in a row. Word processors turn three tiles into an ellipsis.
#[inline]
pub(super) fn is_symbol(ch: char) -> bool {
    ch == '…' || roles(ch).is_some()
}

/// The symbol of an open cell that `has` some roles.
pub(super) fn symbol(has: impl Fn(Role) -> bool) -> char {
    let present = [Empty, Start, Target].into_iter().filter(|&role| has(role));
    let found = SYMBOLS.into_iter().find(|(_, roles)| present.clone().eq(roles.iter().copied()));
    found.map_or('?', |(symbol, _)| symbol)
}

/// Whether `ch` ends a spreadsheet's cell, even an empty one.
pub(super) const fn is_delimiter(ch: char) -> bool {
    matches!(ch, ',' | ';')
}

/// What a format's rows are made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    Symbols,
    Numbers,
}

impl Alphabet {
    pub const fn is_separator(self, ch: char) -> bool {
        // Among numbers, bytes that are not UTF-8 are most likely the non-breaking spaces of a code page.
        matches!(ch, ' ' | '"' | ',' | ';') || matches!((self, ch), (Self::Numbers, UNDECODABLE))
    }

    pub fn is_cell(self, ch: char) -> bool {
        if self == Self::Symbols { is_symbol(ch) } else { ch.is_ascii_digit() }
    }

    /// Whether `ch` is a letter of some script, and no cell.
    pub fn is_text(self, ch: char) -> bool {
        !self.is_cell(ch) && (ch.is_alphabetic() || !ch.is_ascii() && ch != UNDECODABLE)
    }
}
