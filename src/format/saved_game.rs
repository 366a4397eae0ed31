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

use super::error::{Cause, ParseError, ReadError};
use super::level::Picture;
use super::moves;
use super::text::{self, Text};
use crate::game::{Game, History, Step};
use crate::grid::{MAX_CELLS, Walls};

const VERSION: u32 = 1;

/// The first words of the format.
pub(super) const KEYWORDS: [&str; 2] = ["huarong", "game"];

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

pub(super) fn parse(text: &mut Text<'_>) -> Result<Game, ParseError> {
    text.expect_header(KEYWORDS, "the line \"huarong game 1\"")?;
    text.skip_while(|ch| ch == ' ');
    let version_place = text.place();
    match text.number(|ch| ch == ' ')? {
        VERSION => text.skip_comments(),
        other => return Err(version_place.error(Cause::Version(other))),
    };
    let level_place = text.place();
    let puzzle = Picture::parse(text, |text| text.is_at("played"))?.into_puzzle()?;

    let (walls, mut history) = (puzzle.board().walls(), History::new(puzzle.setup()));
    text.skip_comments();
    text.expect("played", "the word \"played\"")?;
    replay_until(text, "undone", walls, &mut history)?;
    text.expect("undone", "the word \"undone\"")?;
    for _ in 0..replay_until(text, "end", walls, &mut history)? {
        history.undo();
    }
    text.expect("end", "the word \"end\"")?;
    if !text.ends_after_comments() {
        return Err(text.unexpected("nothing after \"end\""));
    }
    Game::resume(puzzle, history).map_err(|error| level_place.error(error))
}

/// Plays steps up to `keyword`, and returns their number.
fn replay_until(
    text: &mut Text<'_>,
    keyword: &str,
    walls: &Walls,
    history: &mut History,
) -> Result<usize, ParseError> {
    let mut steps = 0;
    loop {
        text.skip_comments();
        let place = text.place();
        let first = if text.is_at(keyword) { None } else { moves::parse_letter(text)? };
        let Some(direction) = first else { return Ok(steps) };
        let mut step = Step { direction, tiles: 1 };
        // No line of tiles is longer than this, so `play` refuses the step that stops here.
        while let Some(next) = moves::parse_letter(text)?.filter(|_| step.tiles < MAX_CELLS) {
            if next != direction {
                return Err(place.right(step.tiles).error(Cause::BentStep));
            }
            step.tiles += 1;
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
