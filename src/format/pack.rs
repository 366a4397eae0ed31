use std::fmt;
use std::io::{self, Read, Write};
use std::str::FromStr;

use super::drawing::{Content, Drawing};
use super::error::{ParseError, ReadError, Refusal};
use super::text::{self, Lines};
use super::titles::tidy_title;
use crate::multi;
use crate::play::Puzzle;

/// Levels with their titles. `Pack<multi::Puzzle>` holds levels with several empty cells.
///
/// A level's title is a line `Title: …` above or below it, which may be among other fields such as
/// `Author: …`. Failing that, it is the last comment or line of text above it.
///
/// ```
/// use huarong::format::level::Pack;
///
/// let mut pack = Pack::read("; 第一关\nS+\n".as_bytes())?;
/// pack.push(None, "_ST\n...".parse()?);
/// assert_eq!(pack.iter().map(|(title, _)| title).collect::<Vec<_>>(), [Some("第一关"), None]);
/// assert_eq!(pack.to_string(), "; 第一关\nS+\n;\n_ST\n...\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pack<P = Puzzle> {
    levels: Vec<(Option<String>, P)>,
}

impl Pack {
    /// Reads one or more levels.
    ///
    /// # Errors
    ///
    /// As for [`level::read`](super::level::read).
    pub fn read(reader: impl Read) -> Result<Self, ReadError> {
        text::read(reader, Self::parse)
    }

    fn parse(lines: Lines<'_>) -> Result<Self, Refusal> {
        Self::of_drawings(Drawing::parse_all(lines, Content::OneOfEach)?, Drawing::puzzle)
    }
}

impl Pack<multi::Puzzle> {
    /// Reads one or more levels, each with any number of chosen tiles, empty cells and targets.
    ///
    /// # Errors
    ///
    /// As for [`level::read`](super::level::read).
    pub fn read_multi(reader: impl Read) -> Result<Self, ReadError> {
        text::read(reader, Self::parse)
    }

    fn parse(lines: Lines<'_>) -> Result<Self, Refusal> {
        Self::of_drawings(Drawing::parse_all(lines, Content::Several)?, Drawing::multi_puzzle)
    }
}

impl<P> Pack<P> {
    /// Turns each of the `drawings` into a `level`.
    pub(super) fn of_drawings<'a>(
        drawings: Vec<Drawing<'a>>,
        level: fn(Drawing<'a>) -> Result<P, Refusal>,
    ) -> Result<Self, Refusal> {
        let mut levels = Vec::new();
        for mut drawing in drawings {
            levels.push((drawing.title.take(), level(drawing)?));
        }
        Ok(Self { levels })
    }

    /// The number of levels.
    #[must_use]
    pub fn len(&self) -> usize {
        self.levels.len()
    }

    /// Whether there are no levels.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.levels.is_empty()
    }

    /// Adds a level. Its title is kept as it will be read back: on one line, trimmed, at most 1,024
    /// characters long, and absent if that leaves nothing.
    pub fn push(&mut self, title: Option<&str>, level: P) {
        self.levels.push((title.and_then(tidy_title), level));
    }

    /// Each level after its title, in order.
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Option<&str>, &P)> + Clone {
        self.levels.iter().map(|(title, level)| (title.as_deref(), level))
    }

    /// Writes the pack as it displays: each level under a `;` line with its title.
    ///
    /// # Errors
    ///
    /// If the writer fails.
    pub fn write(&self, mut writer: impl Write) -> io::Result<()>
    where
        P: fmt::Display,
    {
        write!(writer, "{self}")
    }
}

impl FromStr for Pack {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        text::parse(source, Self::parse)
    }
}

impl FromStr for Pack<multi::Puzzle> {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        text::parse(source, Self::parse)
    }
}

impl<P> Default for Pack<P> {
    fn default() -> Self {
        Self { levels: Vec::new() }
    }
}

impl<P> IntoIterator for Pack<P> {
    type Item = (Option<String>, P);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.levels.into_iter()
    }
}

impl<P> FromIterator<(Option<String>, P)> for Pack<P> {
    fn from_iter<I: IntoIterator<Item = (Option<String>, P)>>(levels: I) -> Self {
        let mut pack = Self::default();
        pack.extend(levels);
        pack
    }
}

impl<P> Extend<(Option<String>, P)> for Pack<P> {
    fn extend<I: IntoIterator<Item = (Option<String>, P)>>(&mut self, levels: I) {
        for (title, level) in levels {
            self.push(title.as_deref(), level);
        }
    }
}

impl<P: fmt::Display> fmt::Display for Pack<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|(title, level)| match title {
            Some(title) => write!(f, "; {title}\n{level}"),
            None => write!(f, ";\n{level}"),
        })
    }
}
