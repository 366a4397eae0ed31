//! Move text: `u`, `d`, `l` or `r` for the way each tile slides.
//!
//! A letter is printed in upper case when the chosen tile moves, and read in either case. Blanks, and
//! comments from `;` to the end of the line, are ignored. [`Move`] and [`Solution`] display as this.
//!
//! A [`Plan`] has several empty cells, so each of its words begins with the row and column of the one that
//! it moves, from 0, as in `0,2:ul 0,1:R`.

use std::fmt::{self, Write};
use std::io::Read;

use super::error::{Cause, ParseError, ReadError};
use super::text::{self, Text};
use crate::grid::{Direction, Move};
use crate::multi::Plan;
use crate::solver::Solution;

const MAX_MOVES: usize = 1 << 26;

/// Reads moves, to pass to [`Puzzle::check`](crate::Puzzle::check).
///
/// ```
/// use huarong::{Puzzle, format::moves};
///
/// let puzzle: Puzzle = "_ST\n...".parse()?;
/// assert_eq!(puzzle.check(moves::read("ulldR".as_bytes())?)?, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed or holds more than 2²⁶ moves.
pub fn read(reader: impl Read) -> Result<Vec<Direction>, ReadError> {
    text::read(reader, |text| {
        let mut moves = Vec::new();
        while !text.ends_after_comments() {
            while let Some(direction) = parse_letter(text)? {
                if moves.len() == MAX_MOVES {
                    return Err(text.place().error(Cause::OverLimit { limit: MAX_MOVES, what: "moves" }));
                }
                moves.push(direction);
            }
        }
        Ok(moves)
    })
}

/// The next move of the current word.
#[inline]
pub(super) fn parse_letter(text: &mut Text<'_>) -> Result<Option<Direction>, ParseError> {
    let place = text.place();
    let Some(found) = text.next_if(|ch| !matches!(ch, ' ' | '\n' | ';')) else { return Ok(None) };
    text.mark_progress();
    let direction =
        Direction::ALL.into_iter().find(|&direction| letter(direction) == found.to_ascii_lowercase());
    direction
        .map(Some)
        .ok_or_else(|| place.error(Cause::UnknownCharacter { found, expected: "u, d, l or r" }))
}

const fn letter(direction: Direction) -> char {
    match direction {
        Direction::Up => 'u',
        Direction::Down => 'd',
        Direction::Left => 'l',
        Direction::Right => 'r',
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = letter(self.direction());
        f.write_char(if self.is_chosen() { letter.to_ascii_uppercase() } else { letter })
    }
}

impl fmt::Display for Solution {
    /// Streams: the text is never held in memory.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves().try_for_each(|slide| slide.fmt(f))
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut empty = None;
        self.moves().try_for_each(|slide| {
            if empty != Some(slide.destination()) {
                f.write_str(if empty.is_some() { " " } else { "" })?;
                write_empty_cell(f, slide)?;
            }
            empty = Some(slide.origin());
            slide.fmt(f)
        })
    }
}

/// Names the cell that `slide` fills.
pub(super) fn write_empty_cell(f: &mut fmt::Formatter<'_>, slide: Move) -> fmt::Result {
    write!(f, "{},{}:", slide.destination().row, slide.destination().col)
}
