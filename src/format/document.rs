//! Telling the formats apart by their content.

use std::io::Read;

use super::contest::{self, Contest};
use super::error::{ParseError, ReadError};
use super::pack::Pack;
use super::picture::{Content, Picture};
use super::text::{self, Text};
use super::title::{Alphabet, Title};
use super::{heading, moving_ai, rows, saved_game, symbols, table};
use crate::board::Board;
use crate::multi;
use crate::play::Game;
use crate::play::Puzzle;

/// However long a line of symbols is, it may be only a rule drawn above the numbers.
const MAX_SAY: usize = 4;

/// No heading has this many lines of numbers.
const TELLING_LINES: usize = 8;

/// What a file turned out to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Document {
    /// A [`contest`] file.
    Contest(Contest),
    /// One or more [levels](super::level).
    Levels(Vec<Puzzle>),
    /// A [`moving_ai`] map, rows of `#` and `.` alone, or a table of 0 for a wall and 1 for an open cell.
    Board(Board),
    /// A [`saved_game`].
    Game(Game),
    /// Levels with their titles. Only [`read_any`] gives this, in place of [`Self::Levels`].
    Pack(Pack<multi::Puzzle>),
    /// A [`saved_game`] with several empty cells.
    MultiGame(Box<multi::Game>),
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
    text::read(reader, |text| {
        parse(text, Content::OneOfEach, Picture::puzzle, |levels| {
            Document::Levels(levels.into_iter().map(|(_, level)| level).collect())
        })
    })
}

/// As [`read`], but levels keep their titles, and may have several empty cells and targets.
///
/// # Errors
///
/// If the reader fails, or the text is malformed in that format.
pub fn read_any(reader: impl Read) -> Result<Document, ReadError> {
    text::read(reader, |text| {
        parse(text, Content::Several, Picture::multi_puzzle, |levels| Document::Pack(Pack::from_iter(levels)))
    })
}

fn parse<P>(
    text: &mut Text<'_>,
    content: Content,
    level: fn(&Picture) -> Result<P, ParseError>,
    document: fn(Vec<(Option<String>, P)>) -> Document,
) -> Result<Document, ParseError> {
    text.skip_blanks();
    let start = telling_part(text.lookahead());
    if saved_game::begins(start, saved_game::HEADER) {
        saved_game::parse(text).map(Document::Game)
    } else if saved_game::begins(start, saved_game::MULTI_HEADER) {
        saved_game::parse_multi(text).map(Box::new).map(Document::MultiGame)
    } else if start.lines().any(|line| heading::begins_with(line, &moving_ai::KEYWORDS)) {
        moving_ai::parse(text).map(Document::Board)
    } else if has_pictures(start) {
        let mut bare = None;
        let levels = Picture::parse_all(text, content, |mut picture, is_alone| {
            if is_alone && picture.has_walls_only() {
                bare = Some(picture.board);
                return Ok(None);
            }
            Ok(Some((picture.title.take(), level(&picture)?)))
        })?;
        Ok(bare.map_or_else(|| document(levels.into_iter().flatten().collect()), Document::Board))
    } else if table::begins(text.lookahead()) {
        table::parse(text).map(Document::Board)
    } else {
        contest::parse(text).map(Document::Contest)
    }
}

/// All of `start` up to its first few lines of numbers. Looking further would be a tenth of a contest run.
fn telling_part(start: &str) -> &str {
    let (mut len, mut number_lines) = (0, 0);
    for line in start.split_inclusive('\n') {
        len += line.len();
        number_lines += usize::from(contest::is_numbers(line.trim()) && !contest::is_comment(line));
        if number_lines == TELLING_LINES {
            break;
        }
    }
    &start[..len]
}

/// Whether a text that begins with `start` is pictures rather than numbers. A line of either kind may
/// also be a title above the other, so all lines get their say.
fn has_pictures(start: &str) -> bool {
    let (mut symbols, mut digits) = (0, 0);
    for line in start.lines().map(str::trim) {
        if contest::is_numbers(line) && !contest::is_comment(line) {
            digits += line.len();
        } else if contest::is_comment(line) {
            symbols = symbols.max(1);
        } else if Title::of(line, Alphabet::Symbols).is_none() {
            let row = rows::without_comment(line);
            if row.contains(['S', 's']) && row.chars().all(symbols::is_symbol) {
                return true;
            }
            symbols += row.matches(symbols::is_symbol).count().min(MAX_SAY);
        }
    }
    symbols > digits
}
