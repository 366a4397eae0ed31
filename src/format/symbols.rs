//! The symbols of level text.

use crate::grid::Role::{self, Empty, Start, Target};

pub(super) const WALL: char = '#';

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
pub(super) fn of(has: impl Fn(Role) -> bool) -> char {
    let present = [Empty, Start, Target].into_iter().filter(|&role| has(role));
    SYMBOLS
        .into_iter()
        .find(|(_, roles)| present.clone().eq(roles.iter().copied()))
        .map_or('?', |(symbol, _)| symbol)
}
