//! Move text: `u`, `d`, `l` or `r` for the way each tile slides.
//!
//! A letter is printed in upper case when the chosen tile moves, and read in either case. Blanks, and
//! comments from `;` to the end of the line, are ignored, and so is the `-` that a saved game writes at a turn.
//! [`Move`] and [`Solution`] display as this.
//!
//! A [`Plan`] has several empty cells, so each of its words begins with the row and column of the one that
//! it moves, from 0, as in `0,2:ul 0,1:R`.

use std::fmt::{self, Write};
use std::io::{self, Read};

use super::cursor::{Cursor, ends_word};
use super::error::{ReadError, Refusal};
use super::text;
use crate::grid::{Direction, Move, Pos};
use crate::multi::Plan;
use crate::solver::Solution;

const MAX_MOVES: usize = 1 << 26;

/// These take far more memory, each with its position.
const MAX_MULTI_MOVES: usize = 1 << 24;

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
    read_words(reader, MAX_MOVES, parse_letter)
}

/// Reads a [`Plan`] as it displays, to pass to [`multi::Puzzle::check`](crate::multi::Puzzle::check). Each
/// move is the position of a tile, with the way that it slides.
///
/// ```
/// use huarong::{format::moves, multi::Puzzle};
///
/// let puzzle: Puzzle = "S_+".parse()?;
/// assert_eq!(puzzle.check(moves::read_multi("0,1:R 0,2:R".as_bytes())?)?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed or holds more than 2²⁴ moves.
pub fn read_multi(reader: impl Read) -> Result<Vec<(Pos, Direction)>, ReadError> {
    let mut empty = None;
    read_words(reader, MAX_MULTI_MOVES, |cursor| {
        if empty.is_none() || cursor.rest.starts_with(|ch: char| ch.is_ascii_digit()) {
            empty = Some(parse_cell(cursor)?);
        }
        empty.as_mut().map_or(Ok(None), |empty| parse_slide(cursor, empty))
    })
}

/// Writes moves as [`read_multi`] reads them, and as a [`Plan`] displays. It makes many small writes, so pass a
/// buffered writer.
///
/// ```
/// use huarong::{Pos, format::moves, multi::Game};
///
/// let mut game = Game::new("S_+".parse()?)?;
/// game.click(Pos::new(0, 0))?;
/// let mut text = Vec::new();
/// moves::write_multi(&mut text, game.moves())?;
/// assert_eq!(text, b"0,1:R");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the writer fails.
pub fn write_multi(mut writer: impl io::Write, moves: impl IntoIterator<Item = Move>) -> io::Result<()> {
    write_words(moves, |text| writer.write_fmt(text))
}

/// A word goes on for as long as each move fills the cell that the last one left.
fn write_words<E>(
    moves: impl IntoIterator<Item = Move>,
    mut write: impl FnMut(fmt::Arguments<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let mut last_left = None;
    for slide in moves {
        let (filled, gap) = (slide.destination(), if last_left.is_some() { " " } else { "" });
        if last_left.replace(slide.origin()) != Some(filled) {
            write(format_args!("{gap}{},{}:", filled.row, filled.col))?;
        }
        write(format_args!("{slide}"))?;
    }
    Ok(())
}

/// `next` reads a move, or finds the end of a word.
fn read_words<T>(
    reader: impl Read,
    limit: usize,
    mut next: impl FnMut(&mut Cursor<'_>) -> Result<Option<T>, Refusal>,
) -> Result<Vec<T>, ReadError> {
    text::read(reader, |lines| {
        let cursor = &mut Cursor::new(lines.text());
        let mut moves = Vec::new();
        while cursor.skip_to_word() {
            while let Some(slide) = next(cursor)? {
                if moves.len() == limit {
                    return Err(Refusal::over_limit(cursor.rest, limit, "moves"));
                }
                moves.push(slide);
                cursor.consume('-');
            }
        }
        Ok(moves)
    })
}

/// The name of an empty cell, as in `0,2:`.
pub(super) fn parse_cell(cursor: &mut Cursor<'_>) -> Result<Pos, Refusal> {
    let mut number_before = |mark| {
        let is_number = cursor.rest.starts_with(|ch: char| ch.is_ascii_digit());
        let number =
            if is_number { cursor.number(|byte| char::from(byte) == mark || ends_word(byte))? } else { 0 };
        if is_number && cursor.consume(mark) {
            Ok(number as usize)
        } else {
            Err(cursor.unexpected("a cell, as in 0,2:"))
        }
    };
    Ok(Pos::new(number_before(',')?, number_before(':')?))
}

/// The next move of the current word, which fills `empty` and so moves it on.
pub(super) fn parse_slide(
    cursor: &mut Cursor<'_>,
    empty: &mut Pos,
) -> Result<Option<(Pos, Direction)>, Refusal> {
    let Some(direction) = parse_letter(cursor)? else { return Ok(None) };
    *empty = empty.beside(direction.opposite());
    Ok(Some((*empty, direction)))
}

#[inline]
fn parse_letter(cursor: &mut Cursor<'_>) -> Result<Option<Direction>, Refusal> {
    let Some(found) = cursor.rest.chars().next().filter(|&ch| !u8::try_from(ch).is_ok_and(ends_word)) else {
        return Ok(None);
    };
    let Some(direction) = Direction::ALL.into_iter().find(|&way| letter(way) == found.to_ascii_lowercase())
    else {
        return Err(Refusal::unknown(&cursor.rest[..found.len_utf8()], "u, d, l or r"));
    };
    cursor.consume(found);
    Ok(Some(direction))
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
        write_words(self, |text| f.write_fmt(text))
    }
}
