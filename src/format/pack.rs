use std::fmt;
use std::io::{self, Read, Write};
use std::str::FromStr;

use super::error::{ParseError, ReadError};
use super::input;
use super::picture::{Content, Picture};
use crate::multi;
use crate::play::Puzzle;

const MAX_TITLE_CHARS: usize = 1024;

/// Levels with their titles. `Pack<multi::Puzzle>` holds levels with several empty cells.
///
/// A level's title is the last comment or title above it. Failing that, it is a line `Title: …` just
/// below it, among any other fields such as `Author: …`.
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
        input::read(reader, |input| Picture::parse_all(input, Content::OneOfEach)?.try_map(Picture::puzzle))
    }
}

impl Pack<multi::Puzzle> {
    /// Reads one or more levels, each with any number of chosen tiles, empty cells and targets.
    ///
    /// # Errors
    ///
    /// As for [`level::read`](super::level::read).
    pub fn read_multi(reader: impl Read) -> Result<Self, ReadError> {
        input::read(reader, |input| {
            Picture::parse_all(input, Content::Several)?.try_map(Picture::multi_puzzle)
        })
    }
}

impl<P> Pack<P> {
    pub(super) fn try_map<Q>(self, convert: fn(P) -> Result<Q, ParseError>) -> Result<Pack<Q>, ParseError> {
        self.into_iter().map(|(title, level)| Ok((title, convert(level)?))).collect()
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

pub(super) fn tidy_title(title: &str) -> Option<String> {
    let line = title.replace(['\0', '\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'], " ");
    let is_blank = |ch: char| ch.is_whitespace() || matches!(ch, '\u{FEFF}' | '\u{200B}');
    let start: String = line.trim_start_matches(is_blank).chars().take(MAX_TITLE_CHARS).collect();
    Some(start.trim_end_matches(is_blank).to_owned()).filter(|title| !title.is_empty())
}

impl FromStr for Pack {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        input::parse(source, |input| Picture::parse_all(input, Content::OneOfEach)?.try_map(Picture::puzzle))
    }
}

impl FromStr for Pack<multi::Puzzle> {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        input::parse(source, |input| {
            Picture::parse_all(input, Content::Several)?.try_map(Picture::multi_puzzle)
        })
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
        levels.into_iter().for_each(|(title, level)| pack.push(title.as_deref(), level));
        pack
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
