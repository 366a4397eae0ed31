//! Saved games: a [`Game`] with its level and all that can be undone and redone.
//!
//! ```text
//! huarong game 1
//! _ST
//! ...
//! played u ll
//! undone d R
//! end
//! ```
//!
//! After the version comes the [level](super::level). Each word of [move text](super::moves) is one
//! undo step, and the undone steps are in the order in which redo repeats them. Reading replays them
//! all. [`Game`] parses and displays as this, and every later release will read it.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::error::{Cause, ParseError, Place, ReadError};
use super::heading::{self, Heading};
use super::moves;
use super::picture::{Content, Picture};
use super::text::{self, Text};
use crate::game::{Game, History, Step};
use crate::grid::{MAX_CELLS, Walls};
use crate::puzzle::Puzzle;

const VERSION: u32 = 1;

/// The first words of the format.
const KEYWORDS: [&str; 2] = ["huarong", "game"];

/// A word, and what messages call it.
type Keyword = (&'static str, &'static str);

const PLAYED: Keyword = ("played", "the word \"played\"");
const UNDONE: Keyword = ("undone", "the word \"undone\"");
const END: Keyword = ("end", "the word \"end\"");

/// Reads a saved game.
///
/// ```
/// let saved = "huarong game 1\n_ST\n...\nplayed u ll\nundone d R\nend\n";
/// let game = huarong::format::saved_game::read(saved.as_bytes())?;
/// assert_eq!((game.moves_made(), game.can_redo()), (3, true));
/// # Ok::<(), huarong::format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, the text is malformed or from a later version, a move is illegal, or the
/// level has no solution.
pub fn read(reader: impl Read) -> Result<Game, ReadError> {
    text::read(reader, parse)
}

/// Whether a text that begins with `start` is a saved game. A level may be called "Huarong game" too.
pub(super) fn begins(start: &str) -> bool {
    let has_version = |line: &str| {
        let mut rest = line.split_whitespace().skip(KEYWORDS.len());
        rest.next().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()))
            && rest.next().is_none()
    };
    let is_cut_header =
        !start.is_empty() && "huarong game ".starts_with(&start.trim_end().to_ascii_lowercase());
    is_cut_header || start.lines().any(|line| heading::begins_with(line, &KEYWORDS) && has_version(line))
}

pub(super) fn parse(text: &mut Text<'_>) -> Result<Game, ParseError> {
    const HEADER: &str = "the line \"huarong game 1\"";
    text.skip_comments();
    if text.ends_within("huarong game 1") {
        return Err(text.place().error(Cause::EndsBefore(HEADER)));
    }
    heading::skip_to(text, &KEYWORDS, HEADER)?;
    text.skip_while(|ch| ch == ' ');
    let version_place = text.place();
    let version = text.number(|ch| ch == ' ')?;
    if version != VERSION {
        return Err(version_place.error(Cause::Version(version)));
    }
    let (puzzle, level_place) = match parse_level(text) {
        Err(_) if text.peek().is_none() => return Err(text.unexpected(PLAYED.1)),
        level => level?,
    };

    let (walls, mut history) = (puzzle.board().walls(), History::new(puzzle.setup()));
    expect(text, PLAYED)?;
    replay_until(text, UNDONE, walls, &mut history)?;
    for _ in 0..replay_until(text, END, walls, &mut history)? {
        history.undo();
    }
    if !text.ends_after_comments() {
        return Err(text.unexpected("nothing after \"end\""));
    }
    Game::resume(puzzle, history).map_err(|error| level_place.error(error))
}

fn parse_level(text: &mut Text<'_>) -> Result<(Puzzle, Place), ParseError> {
    let is_end = |text: &mut Text<'_>| is_at(text, PLAYED);
    let heading = Heading::parse(text, None, is_end)?;
    let picture = Picture::parse(text, heading, Content::OneOfEach, is_end)?;
    text.skip_comments();
    if !text.is_at(PLAYED.0) {
        expect(text, PLAYED)?;
    }
    Ok((picture.puzzle()?, picture.place))
}

/// Whether `keyword` comes next, or as much of it as there is text.
fn is_at(text: &mut Text<'_>, (keyword, _): Keyword) -> bool {
    text.is_at(keyword) || text.ends_within(keyword)
}

fn expect(text: &mut Text<'_>, (keyword, name): Keyword) -> Result<(), ParseError> {
    if text.ends_within(keyword) {
        Err(text.place().error(Cause::EndsBefore(name)))
    } else {
        text.expect(keyword, name)
    }
}

/// Plays steps up to `keyword`, consumes that, and returns their number.
fn replay_until(
    text: &mut Text<'_>,
    keyword: Keyword,
    walls: &Walls,
    history: &mut History,
) -> Result<usize, ParseError> {
    let mut steps = 0;
    loop {
        text.skip_comments();
        if is_at(text, keyword) {
            return expect(text, keyword).map(|()| steps);
        }
        let place = text.place();
        let Some(direction) = moves::parse_letter(text)? else { return Err(text.unexpected(keyword.1)) };
        let mut step = Step { direction, tiles: 1 };
        // No line of tiles is longer than this, so `play` refuses the step that stops here.
        while step.tiles < MAX_CELLS {
            match moves::parse_letter(text)? {
                Some(next) if next == direction => step.tiles += 1,
                Some(_) => return Err(place.right(step.tiles).error(Cause::BentStep)),
                None => break,
            }
        }
        history.play(walls, step).map_err(|error| place.error(error))?;
        steps += 1;
    }
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        text::parse(source, parse)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "huarong game {VERSION}\n{}", self.puzzle())?;
        let mut replay = self.history().clone();
        while replay.undo().is_some() {}
        for (keyword, until) in [("played", self.history().moves_made()), ("undone", usize::MAX)] {
            f.write_str(keyword)?;
            while let Some(mut step) = (replay.moves_made() < until).then(|| replay.redo()).flatten() {
                f.write_str(" ")?;
                step.try_for_each(|slide| slide.fmt(f))?;
            }
            f.write_str("\n")?;
        }
        f.write_str("end\n")
    }
}
