use std::fmt::Display;
use std::io;

use super::alphabet::UNDECODABLE;
use crate::grid::{BoardError, Role};

/// The most characters of the input that a message quotes.
const QUOTED_CHARS: usize = 20;

/// What is wrong with a text, and where.
///
/// ```
/// let error = "_S\n.X".parse::<huarong::Puzzle>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 2));
/// assert!(error.to_string().starts_with("line 2, column 2: unknown character 'X'"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
pub struct ParseError {
    line: usize,
    column: usize,
    kind: ErrorKind,
    cause: Box<str>,
}

impl ParseError {
    /// The line, from 1.
    #[must_use]
    pub const fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    #[must_use]
    pub const fn column(&self) -> usize {
        self.column
    }

    /// The kind of cause, for a program to act on. The message says more.
    ///
    /// ```
    /// use huarong::{Puzzle, Role, format::ErrorKind};
    ///
    /// assert_eq!("_S.".parse::<Puzzle>().unwrap_err().kind(), ErrorKind::Missing(Role::Target));
    /// ```
    #[must_use]
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// The kinds of [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Some bytes are not text in the file's encoding.
    Encoding,
    /// A character means nothing where it stands.
    UnknownCharacter,
    /// A line could be a title or a mistyped row.
    TitleOrRow,
    /// A row, header or query has too few or too many values.
    Ragged,
    /// The text ends too soon.
    CutOff,
    /// Something else stands where a keyword or the end should be.
    Unexpected,
    /// A size or count is over one of the limits.
    OverLimit,
    /// A number is negative, too large, or 0 where it cannot be.
    BadNumber,
    /// A level lacks a symbol.
    Missing(Role),
    /// A level has a symbol twice.
    Repeated(Role),
    /// A saved game is from a later release.
    Version,
    /// A saved game has a move that cannot be made.
    IllegalMove,
    /// The level of a saved game has no solution.
    Unsolvable,
}

/// Why a file could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The content is malformed or over a limit.
    #[error(transparent)]
    Parse(#[from] ParseError),
}

/// An error whose place is a slice of the text. Only an error that is reported has its line and column counted.
pub(super) struct Refusal {
    /// Where the slice lies in memory.
    address: usize,
    kind: ErrorKind,
    cause: Box<str>,
}

impl Refusal {
    /// An error at the start of `place`. One that quotes bytes which are not text is really about the encoding.
    #[cold]
    pub fn at(place: &str, mut kind: ErrorKind, cause: impl Display) -> Self {
        let mut cause = cause.to_string();
        if cause.contains(UNDECODABLE) {
            kind = ErrorKind::Encoding;
            cause.push_str(" (is the file UTF-8? if not, save it as UTF-8)");
        }
        Self { address: place.as_ptr().addr(), kind, cause: cause.into() }
    }

    /// `text` is that of which the place is a slice.
    pub fn locate_in(self, text: &str) -> ParseError {
        let before = text.get(..self.address.wrapping_sub(text.as_ptr().addr()));
        debug_assert!(before.is_some(), "the place of \"{}\" is not in the text", self.cause);
        let before = before.unwrap_or(text);
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        ParseError {
            line: 1 + before.matches('\n').count(),
            column: 1 + before[line_start..].chars().count(),
            kind: self.kind,
            cause: self.cause,
        }
    }
}

/// The refusals that several formats share.
impl Refusal {
    pub fn cut_off(place: &str, missing: &str) -> Self {
        Self::at(place, ErrorKind::CutOff, format!("the text ends before {missing}; was it cut off?"))
    }

    pub fn over_limit(place: &str, limit: usize, what: &str) -> Self {
        Self::at(place, ErrorKind::OverLimit, format!("over the limit of {limit} {what}"))
    }

    pub fn no_board(place: &str, error: BoardError) -> Self {
        let is_too_large = matches!(error, BoardError::TooLarge { .. });
        Self::at(place, if is_too_large { ErrorKind::OverLimit } else { ErrorKind::BadNumber }, error)
    }

    /// The `field` is not one of the `expected` cells, digits or letters.
    pub fn unknown(field: &str, expected: &str) -> Self {
        let cause = match field.parse::<char>() {
            Ok(found) => format!("unknown character {found:?}; expected {expected}"),
            Err(_) => format!("{} is no cell; expected {expected}", quoted(field)),
        };
        Self::at(field, ErrorKind::UnknownCharacter, cause)
    }

    pub fn ragged_row(place: &str, expected: usize, found: usize) -> Self {
        Self::at(place, ErrorKind::Ragged, format!("ragged row: expected {expected} cells, found {found}"))
    }

    pub fn truncated_grid(place: &str, expected: usize, found: usize) -> Self {
        Self::at(place, ErrorKind::CutOff, format!("truncated grid: expected {expected} rows, found {found}"))
    }

    pub fn surplus(place: &str, what: &str, declared: usize) -> Self {
        Self::at(place, ErrorKind::Unexpected, format!("more {what} than the {declared} declared"))
    }

    pub fn title_or_row(text: &str) -> Self {
        if text.contains(UNDECODABLE) {
            let cause = "this line has bytes that are not text; save it as UTF-8, or start a title with ';'";
            return Self::at(text, ErrorKind::Encoding, cause);
        }
        let cause = "this could be a title or a mistyped row; start a title with ';'";
        Self::at(text, ErrorKind::TitleOrRow, cause)
    }
}

/// The place at the end of `text`.
pub(super) fn end_of(text: &str) -> &str {
    &text[text.len()..]
}

/// Input as a message shows it: short, and with its control characters escaped.
pub(super) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(QUOTED_CHARS).collect();
    format!("\"{}{}\"", start.escape_debug(), if start.len() < text.len() { "…" } else { "" })
}
