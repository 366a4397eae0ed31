use std::{fmt, io};

use super::alphabet::{self, UNDECODABLE};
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
#[error("line {line}, column {column}: {cause}")]
pub struct ParseError {
    line: usize,
    column: usize,
    cause: Box<Cause>,
}

impl ParseError {
    pub(super) fn at_start(cause: Cause) -> Self {
        Self { line: 1, column: 1, cause: Box::new(cause) }
    }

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
    pub fn kind(&self) -> ErrorKind {
        match *self.cause {
            Cause::NotText
            | Cause::OtherEncoding
            | Cause::Undecodable
            | Cause::UnknownCharacter { found: UNDECODABLE, .. } => ErrorKind::Encoding,
            Cause::Unexpected { ref found, .. }
            | Cause::NoCell { ref found, .. }
            | Cause::NoRows(ref found)
                if found.is_undecodable() =>
            {
                ErrorKind::Encoding
            }
            Cause::UnknownCharacter { .. } | Cause::NoCell { .. } | Cause::MixedDelimiters => {
                ErrorKind::UnknownCharacter
            }
            Cause::TitleOrRow | Cause::HeaderOrRow | Cause::IndexOrCells => ErrorKind::TitleOrRow,
            Cause::RaggedRow { .. }
            | Cause::Margin { .. }
            | Cause::MixedRows
            | Cause::QuotedLineBreak
            | Cause::EmptyField
            | Cause::EmptyCell
            | Cause::AmbiguousEmptyRow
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
            Cause::Negative(_) | Cause::Overflow(_) | Cause::ZeroCoordinate | Cause::Board(_) => {
                ErrorKind::BadNumber
            }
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

/// An error whose place is a slice of the text. Only an error that is reported has its line and column counted.
pub(super) struct Refusal {
    /// Where the slice lies in memory.
    address: usize,
    cause: Box<Cause>,
}

impl Refusal {
    /// An error at the start of `place`.
    #[cold]
    pub fn at(place: &str, cause: impl Into<Cause>) -> Self {
        Self { address: place.as_ptr().addr(), cause: Box::new(cause.into()) }
    }

    /// An error at the end of `place`.
    pub fn after(place: &str, cause: Cause) -> Self {
        Self::at(&place[place.len()..], cause)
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
            cause: self.cause,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("unknown character {found:?}{}; expected {expected}", encoding_hint(*found == UNDECODABLE))]
    UnknownCharacter { found: char, expected: &'static str },
    #[error("{}{}; expected {expected}{}", found.as_no_cell(), encoding_hint(found.is_undecodable()),
        if *may_be_title { ", or ';' before a title or comment" } else { "" })]
    NoCell { found: Excerpt, expected: &'static str, may_be_title: bool },
    #[error("expected {expected}, found {found}{}", encoding_hint(found.is_undecodable()))]
    Unexpected { found: Excerpt, expected: &'static str },
    #[error("the text ends before {0}; was it cut off?")]
    EndsBefore(&'static str),
    #[error("the text is empty")]
    NoText,
    #[error("found {0}, but no row of a level (# . _ S T) or of 0 and 1{hint}", hint = encoding_hint(.0.is_undecodable()))]
    NoRows(Excerpt),
    #[error("expected {0}, but the text does not have it")]
    Lacks(&'static str),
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
    #[error("this quoted field has a line break in it; put it on one line")]
    QuotedLineBreak,
    #[error("an empty field stands before this value")]
    EmptyField,
    #[error("this cell is empty; give it a value")]
    EmptyCell,
    #[error("this row has {found} empty fields on its left, but the others have {expected}")]
    Margin { expected: usize, found: usize },
    #[error("these cells are parted by another delimiter than the others; use one for the whole file")]
    MixedDelimiters,
    #[error("a NUL is not text; save it as UTF-8, or a workbook or a numpy array as CSV")]
    NotText,
    #[error("this file has millions of bytes that are not text; save it as UTF-8")]
    OtherEncoding,
    #[error("this line has bytes that are not text; save it as UTF-8, or start a title with ';'")]
    Undecodable,
    #[error(
        "this looks like a row of a Moving AI map, but its header is missing; \
        put the lines \"height ROWS\", \"width COLUMNS\" and \"map\" above the rows"
    )]
    MapWithoutHeader,
    #[error(
        "the first column below this line could be an index or cells, which is ambiguous; \
        for an index leave the first field of this line empty, and otherwise start it with '; '"
    )]
    IndexOrCells,
    #[error(
        "this line could be a header or a row, which is ambiguous; \
        remove it if it is a header, and otherwise put a header of letters, such as A,B, above it"
    )]
    HeaderOrRow,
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
    #[error("a second grid begins here, but only one is expected")]
    SecondGrid,
    #[error("this blank line parts two levels, but only one is expected; remove it if they are one order")]
    SecondLevel,
    #[error(
        "this blank line may part two levels or lie within one, which is ambiguous; \
        for two levels give each an 'S', a 'T' and a '_', and for one level or one order remove it"
    )]
    AmbiguousBlank,
    #[error(
        "this line could be blank or a row of missing values, which is ambiguous; remove it, or fill in its cells"
    )]
    AmbiguousEmptyRow,
    #[error("this saved game has version {0}, which this release cannot read")]
    Version(u32),
    #[error("the moves of one step must all go the same way, unless '-' marks the turn")]
    BentStep,
    #[error("illegal move: {0}")]
    Slide(#[from] SlideError),
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
}

impl Cause {
    /// The cause for refusing `text`, which could be a title or a mistyped row.
    pub fn title_or_row(text: &str) -> Self {
        if text.contains(UNDECODABLE) { Self::Undecodable } else { Self::TitleOrRow }
    }
}

const fn encoding_hint(is_undecodable: bool) -> &'static str {
    if is_undecodable { " (is the file UTF-8? if not, save it as UTF-8)" } else { "" }
}

fn symbol(role: Role) -> char {
    alphabet::symbol(|other| other == role)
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

    fn as_no_cell(&self) -> String {
        match self.0.parse::<char>() {
            Ok(found) => format!("unknown character {found:?}"),
            Err(_) => format!("{self} is no cell"),
        }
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
