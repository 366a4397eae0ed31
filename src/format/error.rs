use std::{fmt, io};

use super::symbols::{self, UNDECODABLE};
use crate::grid::{BoardError, Role};
use crate::play::{SlideError, Unsolvable};

/// What is wrong with a text, and where.
///
/// ```
/// let error = "_S\n.X".parse::<huarong::Puzzle>().unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 2));
/// assert!(error.to_string().starts_with("line 2, column 2: unknown character 'X'"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {}, column {}: {cause}", place.line, place.column)]
pub struct ParseError {
    place: Location,
    cause: Box<Cause>,
}

impl ParseError {
    /// The line, from 1.
    #[must_use]
    pub const fn line(&self) -> usize {
        self.place.line
    }

    /// The column in characters, from 1.
    #[must_use]
    pub const fn column(&self) -> usize {
        self.place.column
    }

    /// The kind of cause, for a program to act on. The message says more.
    ///
    /// ```
    /// use huarong::{Puzzle, Role, format::ErrorKind};
    ///
    /// assert_eq!("_S.".parse::<Puzzle>().unwrap_err().kind(), ErrorKind::Missing(Role::Target));
    /// ```
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        match *self.cause {
            Cause::UnknownCharacter { found, .. } | Cause::NoSymbol { found, .. } if found == UNDECODABLE => {
                ErrorKind::Encoding
            }
            Cause::Unexpected { ref found, .. } | Cause::NoRows(ref found) if found.is_undecodable() => {
                ErrorKind::Encoding
            }
            Cause::UnknownCharacter { .. } | Cause::NoSymbol { .. } | Cause::IndexWithoutCorner => {
                ErrorKind::UnknownCharacter
            }
            Cause::NotText(_) => ErrorKind::Encoding,
            Cause::TitleOrRow | Cause::RepeatedLabel | Cause::IndexOrCells => ErrorKind::TitleOrRow,
            Cause::RaggedRow { .. }
            | Cause::MixedRows
            | Cause::EmptyField
            | Cause::EmptyCell
            | Cause::ShortHeader
            | Cause::RaggedQuery(_) => ErrorKind::Ragged,
            Cause::NoText
            | Cause::EndsBefore(_)
            | Cause::TruncatedGrid { .. }
            | Cause::FewerQueries { .. } => ErrorKind::CutOff,
            Cause::Unexpected { .. }
            | Cause::NoRows(_)
            | Cause::Lacks(_)
            | Cause::MapWithoutHeader
            | Cause::ExtraRow(_)
            | Cause::MoreQueries(_)
            | Cause::SecondGrid
            | Cause::SecondLevel => ErrorKind::Unexpected,
            Cause::OverLimit { .. } | Cause::OutOfMemory | Cause::Board(BoardError::TooLarge { .. }) => {
                ErrorKind::OverLimit
            }
            Cause::BadCell(_)
            | Cause::Negative(_)
            | Cause::Overflow(_)
            | Cause::ZeroCoordinate
            | Cause::Board(_) => ErrorKind::BadNumber,
            Cause::Missing(role) => ErrorKind::Missing(role),
            Cause::Second { role, .. } => ErrorKind::Repeated(role),
            Cause::AmbiguousBlank => ErrorKind::Repeated(Role::Start),
            Cause::Version(_) => ErrorKind::Version,
            Cause::BentStep | Cause::Slide(_) => ErrorKind::IllegalMove,
            Cause::Unsolvable(_) => ErrorKind::Unsolvable,
        }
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Location {
    pub line: usize,
    pub column: usize,
}

impl Location {
    pub const START: Self = Self { line: 1, column: 1 };

    #[cold]
    pub fn error(self, cause: impl Into<Cause>) -> ParseError {
        ParseError { place: self, cause: Box::new(cause.into()) }
    }

    pub const fn right(self, columns: usize) -> Self {
        Self { column: self.column + columns, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("unknown character {found:?}{}; expected {expected}", encoding_hint(*found == UNDECODABLE))]
    UnknownCharacter { found: char, expected: &'static str },
    #[error("unknown character {found:?}{}; expected {expected}, or ';' before a title or comment", encoding_hint(*found == UNDECODABLE))]
    NoSymbol { found: char, expected: &'static str },
    #[error("expected {expected}, found {found}{}", encoding_hint(found.is_undecodable()))]
    Unexpected { found: Excerpt, expected: &'static str },
    #[error("the text ends before {0}; was it cut off?")]
    EndsBefore(&'static str),
    #[error("the text is empty")]
    NoText,
    #[error("found {0}, but no row of a level (# . _ S T) or of numbers{hint}", hint = encoding_hint(.0.is_undecodable()))]
    NoRows(Excerpt),
    #[error("expected {0}, but the text does not have it")]
    Lacks(&'static str),
    #[error("the cell {0} must be 0 or 1")]
    BadCell(Excerpt),
    #[error("negative number {0}")]
    Negative(Excerpt),
    #[error("the number {0} is too large; the limit is {max}", max = u32::MAX)]
    Overflow(Excerpt),
    #[error("over the limit of {limit} {what}")]
    OverLimit { limit: usize, what: &'static str },
    #[error("there is not enough memory to read further")]
    OutOfMemory,
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("ragged row: expected {expected} cells, found {found}")]
    RaggedRow { expected: usize, found: usize },
    #[error("truncated grid: expected {expected} rows, found {found}")]
    TruncatedGrid { expected: usize, found: usize },
    #[error("more rows than the {0} declared")]
    ExtraRow(usize),
    #[error("rows with and without spaces between their cells are mixed")]
    MixedRows,
    #[error("an empty field stands before this value")]
    EmptyField,
    #[error("this cell is empty, but the row below has a value here")]
    EmptyCell,
    #[error(
        "unknown character '2'; expected 0 or 1 for a cell. The first column looks like an index: remove it, \
        or put a header with an empty first cell above it"
    )]
    IndexWithoutCorner,
    #[error("this is not text, but {0}; save it as CSV")]
    NotText(&'static str),
    #[error(
        "this looks like a row of a Moving AI map, but its header is missing; \
        put the lines \"height ROWS\", \"width COLUMNS\" and \"map\" above the rows"
    )]
    MapWithoutHeader,
    #[error(
        "the first column below this line could be an index or cells; \
        for an index leave the first field of this line empty, and otherwise start it with ';'"
    )]
    IndexOrCells,
    #[error("the header needs 3 numbers (rows, columns, queries), found 2")]
    ShortHeader,
    #[error("a query needs 6 numbers, found {0}")]
    RaggedQuery(usize),
    #[error("fewer queries than declared: expected {expected}, found {found}")]
    FewerQueries { expected: usize, found: usize },
    #[error("more queries than the {0} declared")]
    MoreQueries(usize),
    #[error("a coordinate is 0, but rows and columns start at 1")]
    ZeroCoordinate,
    #[error("the level is missing '{}', {}", symbol(*.0), .0.name())]
    Missing(Role),
    #[error("a second '{}': {} is already on line {line} (a ';' line separates levels, and `multi` takes several)",
        symbol(*role), role.name())]
    Second { role: Role, line: usize },
    #[error("this could be a title or a mistyped row; start a title with ';'")]
    TitleOrRow,
    #[error("the header makes the first column an index, but this label is repeated; remove the header")]
    RepeatedLabel,
    #[error("a second grid begins here, but only one is expected")]
    SecondGrid,
    #[error("this blank line parts two levels, but only one is expected; remove it if they are one order")]
    SecondLevel,
    #[error(
        "this blank line has an 'S' on both sides, so it may part two levels or lie within one order; \
        for two levels give each a 'T' and a '_' and put a ';' line between them, and for one order remove it"
    )]
    AmbiguousBlank,
    #[error("this saved game has version {0}, which this release cannot read")]
    Version(u32),
    #[error("the moves of one step must all go the same way, unless '-' marks the turn")]
    BentStep,
    #[error("illegal move: {0}")]
    Slide(#[from] SlideError),
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
}

const fn encoding_hint(is_undecodable: bool) -> &'static str {
    if is_undecodable { " (is the file UTF-8? if not, save it as UTF-8)" } else { "" }
}

fn symbol(role: Role) -> char {
    symbols::symbol(|other| other == role)
}

/// Input quoted in a message: short, and with its control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Excerpt(String);

impl Excerpt {
    const MAX_CHARS: usize = 20;

    pub fn new(text: &str) -> Self {
        let mut chars = text.chars();
        let mut excerpt: String = chars.by_ref().take(Self::MAX_CHARS).collect();
        excerpt.extend(chars.next().map(|_| '…'));
        Self(excerpt)
    }

    fn is_undecodable(&self) -> bool {
        self.0.contains(UNDECODABLE)
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0.escape_debug())
    }
}
