//! Telling the formats apart by their content.

use std::io::Read;

use super::contest::{self, Contest};
use super::error::{ParseError, ReadError};
use super::text::{self, Text};
use super::{level, moving_ai, saved_game};
use crate::board::Board;
use crate::game::Game;
use crate::puzzle::Puzzle;

/// What a file turned out to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Document {
    /// A [`contest`] file.
    Contest(Contest),
    /// One or more [levels](level).
    Levels(Vec<Puzzle>),
    /// A [`moving_ai`] map, or rows of `#` and `.` alone.
    Board(Board),
    /// A [`saved_game`].
    Game(Game),
}

/// Reads a file in whichever format its first lines suggest.
///
/// ```
/// use huarong::format::{self, Document};
///
/// assert!(matches!(format::read("; A level\nS+\n".as_bytes())?, Document::Levels(_)));
/// assert!(matches!(format::read("1 2 0\n1 1\n".as_bytes())?, Document::Contest(_)));
/// # Ok::<(), format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed in that format.
pub fn read(reader: impl Read) -> Result<Document, ReadError> {
    text::read(reader, parse)
}

fn parse(text: &mut Text<'_>) -> Result<Document, ParseError> {
    text.skip_blanks();
    let mut looks_like_levels = false;
    for line in text.lookahead().lines().map(str::trim) {
        if text::begins_with(line, saved_game::KEYWORDS) {
            return saved_game::parse(text).map(Document::Game);
        } else if text::begins_with(line, moving_ai::KEYWORDS) {
            return moving_ai::parse(text).map(Document::Board);
        } else if contest::is_numbers(line) && !line.starts_with(';') {
            return contest::parse(text).map(Document::Contest);
        }
        // Either could also be a title, so the lines below still get their say.
        looks_like_levels |= level::is_row(line) || line.starts_with(';') && line.matches(';').count() < 3;
    }
    if !looks_like_levels {
        return contest::parse(text).map(Document::Contest);
    }
    let first = level::Picture::parse(text, |_| false)?;
    match first.bare_board() {
        Some(board) if text.ends_after_comments() => Ok(Document::Board(board.clone())),
        _ => first.into_levels(text).map(Document::Levels),
    }
}
