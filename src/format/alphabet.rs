//! What cells are made of, and what words and labels are made of.

use crate::grid::Role::{self, Empty, Start, Target};

pub(super) const WALL: char = '#';

/// Word processors make this of three tiles.
pub(super) const ELLIPSIS: char = '…';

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

/// What stands on the cell of `symbol`, in either case. `None` if it is no symbol.
#[inline]
pub(super) fn roles(symbol: char) -> Option<&'static [Role]> {
    SYMBOLS.into_iter().find(|&(known, _)| known == symbol.to_ascii_uppercase()).map(|(_, roles)| roles)
}

/// The symbol of an open cell that `has` some roles.
pub(super) fn symbol(has: impl Fn(Role) -> bool) -> char {
    let present = Role::ALL.into_iter().filter(|&role| has(role));
    let found = SYMBOLS.into_iter().find(|(_, roles)| present.clone().eq(roles.iter().copied()));
    found.map_or('?', |(symbol, _)| symbol)
}

/// The two ways of writing cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    /// Those of a level.
    Symbols,
    /// The 0 and 1 of a table or a contest file.
    Bits,
}

impl Alphabet {
    /// The cell that a whole `field` stands for: a symbol, `'0'` or `'1'`.
    #[inline]
    pub fn cell(self, field: &str) -> Option<char> {
        match field.as_bytes() {
            &[byte] => Some(char::from(byte)).filter(|&ch| self.packs(ch)),
            _ if self == Self::Bits => long_bit(field),
            _ => None,
        }
    }

    pub fn is_cell(self, field: &str) -> bool {
        self.cell(field).is_some()
    }

    /// Whether `ch` can stand in a packed row, such as `_S#` or `101`.
    #[inline]
    pub fn packs(self, ch: char) -> bool {
        match self {
            Self::Symbols => matches!(ch, '.' | WALL | '_' | 'S' | 's' | 'T' | 't' | '*' | '+' | ELLIPSIS),
            Self::Bits => matches!(ch, '0' | '1'),
        }
    }

    /// Whether `text` has a symbol that is no letter, as a name seldom has.
    pub fn has_mark(self, text: &str) -> bool {
        self == Self::Symbols && text.contains(['#', '.', '_', '*', '+'])
    }

    /// Whether `text` has a word: two letters together that are not cells, or one character of a script without
    /// case such as Chinese. Text in another encoding decodes to letters by chance, so there only ASCII counts.
    pub fn has_word(self, text: &str) -> bool {
        let is_garbled = text.contains(UNDECODABLE);
        let is_word = |letters: &str| {
            let has_no_case = letters.chars().any(|ch| !ch.is_lowercase() && !ch.is_uppercase());
            let are_cells = self.is_cell(letters) || letters.chars().all(|ch| self.packs(ch));
            has_no_case || letters.chars().nth(1).is_some() && !are_cells
        };
        text.split(|ch: char| !ch.is_alphabetic() || is_garbled && !ch.is_ascii()).any(is_word)
    }
}

/// A bit that is spelt `1.0`, `1,0`, `1.000e+00` or `true`.
fn long_bit(field: &str) -> Option<char> {
    if field.eq_ignore_ascii_case("true") {
        return Some('1');
    } else if field.eq_ignore_ascii_case("false") {
        return Some('0');
    }
    let bit = field.chars().next().filter(|first| matches!(first, '0' | '1'))?;
    let (mantissa, exponent) = field.split_once(['e', 'E']).unwrap_or((field, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, "0"));
    let is_zero = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte == b'0');
    (whole.len() == 1 && is_zero(fraction) && is_zero(exponent.trim_start_matches(['+', '-']))).then_some(bit)
}

/// Whether `fields` count upwards, as `0 1 2`, `V1 V2 V3` and `A B C` do. A lone `1` is no count.
pub(super) fn counts_upwards<'a>(fields: impl Iterator<Item = &'a str> + Clone) -> bool {
    let Some(first) = fields.clone().next() else { return false };
    if first.eq_ignore_ascii_case("a") {
        return fields
            .zip(b'a'..=b'z')
            .all(|(field, letter)| field.as_bytes().eq_ignore_ascii_case(&[letter]));
    }
    let stem = first.trim_end_matches(['0', '1']);
    let number = |field: &str| field.strip_prefix(stem)?.parse::<usize>().ok();
    let Some(start @ 0..=1) = number(first) else { return false };
    let is_lone_one = first == "1" && fields.clone().nth(1).is_none();
    (first.len() == 1 || stem.starts_with(char::is_alphabetic))
        && !is_lone_one
        && fields.zip(start..).all(|(field, expected)| number(field) == Some(expected))
}
