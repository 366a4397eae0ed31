//! Level text: a [`Puzzle`] as a picture.
//!
//! | Symbol | Meaning |
//! |---|---|
//! | `#` | wall |
//! | `.` | tile |
//! | `_` | the empty cell |
//! | `S` | the chosen tile |
//! | `T` | the target, under another tile |
//! | `*` | the chosen tile, on the target |
//! | `+` | the empty cell, on the target |
//!
//! A line that starts with `;` is a title or comment, and ends the level before it. [`Puzzle`] parses
//! and displays one level, and [`Board`] the same with `#` and `.` only.

use std::fmt;
use std::io::{self, Read, Write};
use std::str::FromStr;

use super::error::{Cause, ParseError, Place, ReadError};
use super::rows::{self, Rows};
use super::text::{self, Text};
use crate::board::Board;
use crate::grid::{MAX_CELLS, Pos, Role, Setup};
use crate::puzzle::Puzzle;

const MAX_LEVELS: usize = 1 << 17;

/// Reads one or more levels.
///
/// ```
/// let levels = huarong::format::level::read("; First\nS+\n; Second\n_ST\n...\n".as_bytes())?;
/// assert_eq!(levels.len(), 2);
/// # Ok::<(), huarong::format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed, holds no level, or holds more than 2¹⁷ levels or
/// 2²⁴ cells in all.
pub fn read(reader: impl Read) -> Result<Vec<Puzzle>, ReadError> {
    text::read(reader, |text| Picture::parse(text, |_| false)?.into_levels(text))
}

/// Writes levels, each under a numbered title.
///
/// # Errors
///
/// If the writer fails.
pub fn write(mut writer: impl Write, levels: &[Puzzle]) -> io::Result<()> {
    (1..).zip(levels).try_for_each(|(number, level): (u64, _)| write!(writer, "; {number}\n{level}"))
}

/// A picture that has been read, and may yet prove to lack one of the three cells.
pub(super) struct Picture {
    board: Board,
    place: Place,
    /// By role: where it is, and on which line of the text.
    found: [Option<(Pos, usize)>; 3],
}

impl Picture {
    /// Reads up to a `;` line, the end of the text, or a line at which `is_end` says so.
    pub fn parse(text: &mut Text<'_>, is_end: impl Fn(&mut Text<'_>) -> bool) -> Result<Self, ParseError> {
        let mut found = [None; 3];
        let (board, place) = parse_grid(text, is_end, |symbol, pos, line| {
            let expected = "one of # . _ S T * +";
            for &role in roles(symbol).ok_or(Cause::UnknownCharacter { found: symbol, expected })? {
                if let Some((_, line)) = found[role as usize].replace((pos, line)) {
                    return Err(Cause::Second { role, line });
                }
            }
            Ok(symbol == '#')
        })?;
        Ok(Self { board, place, found })
    }

    /// The board, if the picture has nothing else.
    pub fn bare_board(&self) -> Option<&Board> {
        self.found.iter().all(Option::is_none).then_some(&self.board)
    }

    pub fn into_puzzle(self) -> Result<Puzzle, ParseError> {
        let pos = |role: Role| {
            self.found[role as usize]
                .map(|(pos, _)| pos)
                .ok_or_else(|| self.place.error(Cause::Missing(role)))
        };
        let setup = Setup { start: pos(Role::Start)?, target: pos(Role::Target)?, empty: pos(Role::Empty)? };
        Ok(Puzzle::new(self.board, setup).expect("no symbol stands for an invalid setup"))
    }

    /// This level and all that follow it.
    pub fn into_levels(mut self, text: &mut Text<'_>) -> Result<Vec<Puzzle>, ParseError> {
        let (mut levels, mut cells) = (Vec::new(), 0);
        loop {
            cells += self.board.shape().area();
            for (count, limit, what) in
                [(levels.len() + 1, MAX_LEVELS, "levels in a file"), (cells, MAX_CELLS, "cells in a file")]
            {
                if count > limit {
                    return Err(self.place.error(Cause::OverLimit { limit, what }));
                }
            }
            levels.push(self.into_puzzle()?);
            if text.ends_after_comments() {
                return Ok(levels);
            }
            self = Self::parse(text, |_| false)?;
        }
    }
}

/// What a symbol stands for besides a wall or a tile. `None` if it is not a symbol.
const fn roles(symbol: char) -> Option<&'static [Role]> {
    Some(match symbol {
        '#' | '.' => &[],
        '_' => &[Role::Empty],
        'S' | 's' => &[Role::Start],
        'T' | 't' => &[Role::Target],
        '*' => &[Role::Start, Role::Target],
        '+' => &[Role::Empty, Role::Target],
        _ => return None,
    })
}

/// Whether `line` is a row, perhaps a mistyped one.
pub(super) fn is_row(line: &str) -> bool {
    line.contains(|ch| roles(ch).is_some())
        && !line.starts_with(|ch: char| ch.is_ascii_digit())
        && !is_title(line)
}

/// Whether `line` is too unlike a row to be a mistyped one.
fn is_title(line: &str) -> bool {
    let count = |is_symbol| line.chars().filter(|&ch| ch != ' ' && roles(ch).is_some() == is_symbol).count();
    let has_word = line.chars().any(|ch| ch.is_alphabetic() || !ch.is_ascii());
    let is_drawn = line.contains(['#', '.', '_', '*', '+']) && !line.trim_end().contains(' ');
    has_word && !is_drawn && count(false) > count(true)
}

/// Returns the board and where it begins. `is_wall` gets each symbol, its position and its line.
fn parse_grid(
    text: &mut Text<'_>,
    is_end: impl Fn(&mut Text<'_>) -> bool,
    mut is_wall: impl FnMut(char, Pos, usize) -> Result<bool, Cause>,
) -> Result<(Board, Place), ParseError> {
    // A title just as wide as the rows below it might be a row in another notation.
    let mut suspect = None;
    text.skip_comments();
    while !is_end(text) && is_title(text.peek_line()) {
        let place = text.place();
        let title = text.peek_line().trim_end();
        suspect = (!title.contains(' ')).then(|| (place, title.chars().count()));
        text.skip_line();
        if text.skip_comments() {
            suspect = None;
        }
    }
    let (begin, mut rows, mut line) = (text.place(), Rows::default(), String::new());
    while text.peek().is_some_and(|ch| ch != ';') && !is_end(text) {
        let place = text.place();
        text.read_line(&mut line)?;
        rows.push_line(&line, place, |symbol, pos| is_wall(symbol, pos, place.line))?;
        text.mark_progress();
        text.skip_blanks();
    }
    if rows.count() == 0 {
        return Err(text.unexpected("the first row"));
    }
    match suspect {
        Some((place, width)) if width == line.len() => Err(place.error(Cause::TitleOrRow)),
        _ => Ok((rows.into_board(begin)?, begin)),
    }
}

/// Checks that only comments follow a grid.
fn alone<T>(grid: T, text: &mut Text<'_>) -> Result<T, ParseError> {
    if text.ends_after_comments() { Ok(grid) } else { Err(text.place().error(Cause::SecondGrid)) }
}

impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        text::parse(source, |text| alone(Picture::parse(text, |_| false)?.into_puzzle()?, text))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setup { empty, start, target } = self.setup();
        rows::write(f, self.board(), |pos| match (pos == empty, pos == start, pos == target) {
            (true, _, true) => '+',
            (_, true, true) => '*',
            (true, ..) => '_',
            (_, true, _) => 'S',
            (.., true) => 'T',
            _ => plain_symbol(self.board(), pos),
        })
    }
}

fn parse_board(text: &mut Text<'_>) -> Result<Board, ParseError> {
    let is_wall = |symbol, _, _| match symbol {
        '#' | '.' => Ok(symbol == '#'),
        found => Err(Cause::UnknownCharacter { found, expected: "# or ." }),
    };
    alone(parse_grid(text, |_| false, is_wall)?.0, text)
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(source: &str) -> Result<Self, ParseError> {
        text::parse(source, parse_board)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        rows::write(f, self, |pos| plain_symbol(self, pos))
    }
}

fn plain_symbol(board: &Board, pos: Pos) -> char {
    if board.is_wall(pos) { '#' } else { '.' }
}
