use std::{fmt, io};

use crate::game::{SlideError, Unsolvable};
use crate::grid::{BoardError, Role};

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
    place: Place,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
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
    #[error("unknown character {found:?}{}; expected {expected}", encoding_hint(*found))]
    UnknownCharacter { found: char, expected: &'static str },
    #[error("expected {expected}, found {found}")]
    Unexpected { found: Excerpt, expected: &'static str },
    #[error("the text ends before {0}")]
    EndsBefore(&'static str),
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
    #[error("a second '{}': {} is already on line {line} (a ';' line separates levels)",
        symbol(*role), role.name())]
    Second { role: Role, line: usize },
    #[error("this could be a title or a mistyped row; start a title with ';'")]
    TitleOrRow,
    #[error("a second grid begins here, but only one is expected")]
    SecondGrid,
    #[error("this saved game has version {0}, which this release cannot read")]
    Version(u32),
    #[error("the moves of one step must all go the same way")]
    BentStep,
    #[error("illegal move: {0}")]
    Slide(#[from] SlideError),
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
}

const fn encoding_hint(found: char) -> &'static str {
    if found == char::REPLACEMENT_CHARACTER { " (is the file UTF-8 or UTF-16?)" } else { "" }
}

const fn symbol(role: Role) -> char {
    match role {
        Role::Empty => '_',
        Role::Start => 'S',
        Role::Target => 'T',
    }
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
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.0.escape_debug())
    }
}
