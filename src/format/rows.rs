//! A grid that arrives a row at a time. Memory follows what has been read, not what a header claims.

use std::fmt::{self, Write};
use std::iter::repeat_n;

use super::error::{Cause, Location, ParseError};
use super::symbols;
use crate::board::Board;
use crate::grid::{MAX_CELLS, Pos, Role, Shape};

#[derive(Default)]
pub(super) struct Rows {
    is_wall: Vec<bool>,
    count: usize,
    /// Unknown until the first row ends, unless a header gave it.
    width: Option<usize>,
}

impl Rows {
    pub fn with_width(width: usize) -> Self {
        Self { width: Some(width), ..Self::default() }
    }

    pub const fn count(&self) -> usize {
        self.count
    }

    #[inline]
    pub fn push(&mut self, is_wall: bool) {
        self.is_wall.push(is_wall);
    }

    /// Reads a whole row that begins at `place`. `is_wall` gets each symbol and its position.
    pub fn push_line(
        &mut self,
        line: &str,
        place: Location,
        mut is_wall: impl FnMut(char, Pos) -> Result<bool, Cause>,
    ) -> Result<(), ParseError> {
        // A spreadsheet puts the same separator after every cell. Anywhere else a blank could be a cell.
        let is_spaced =
            [' ', ','].into_iter().any(|separator| line.chars().skip(1).step_by(2).all(|ch| ch == separator));
        let cells = || {
            line.chars().enumerate().step_by(1 + usize::from(is_spaced)).flat_map(|(column, ch)| {
                if ch == '…' { repeat_n((column, '.'), 3) } else { repeat_n((column, ch), 1) }
            })
        };
        for (col, (column, symbol)) in cells().enumerate() {
            let is_wall = is_wall(symbol, Pos::new(self.count, col))
                .map_err(|cause| place.right(column).error(cause))?;
            self.push(is_wall);
        }
        self.end_row(place, |col| cells().nth(col).map_or(line.chars().count(), |(column, _)| column))
    }

    /// Ends a row that began at `place`. `column_of` tells how far from there a cell stands, or would.
    pub fn end_row(&mut self, place: Location, column_of: impl Fn(usize) -> usize) -> Result<(), ParseError> {
        let expected = *self.width.get_or_insert(self.is_wall.len());
        let found = self.is_wall.len() - self.count * expected;
        if found != expected {
            return Err(place
                .right(column_of(found.min(expected)))
                .error(Cause::RaggedRow { expected, found }));
        }
        if self.is_wall.len() > MAX_CELLS {
            return Err(place.error(Cause::OverLimit { limit: MAX_CELLS, what: "cells" }));
        }
        self.count += 1;
        Ok(())
    }

    pub fn into_board(self, place: Location) -> Result<Board, ParseError> {
        let shape = Shape::new(self.count, self.width.unwrap_or(0)).map_err(|error| place.error(error))?;
        Ok(Board::with_shape(shape, |pos| self.is_wall[pos.row * shape.cols() + pos.col]))
    }
}

/// A row without the comment after it. A `;` with only symbols after it might part cells, and stays.
pub(super) fn without_comment(line: &str) -> &str {
    match line.split_once(';') {
        Some((row, rest))
            if row.ends_with(' ') && !rest.contains(';')
                || !rest.contains(symbols::is_symbol)
                || rest.contains(|ch: char| ch.is_alphabetic() && !symbols::is_symbol(ch)) =>
        {
            row.trim_end()
        }
        _ => line,
    }
}

/// Writes the picture of `board`, where `has` tells what stands on each open cell.
pub(super) fn write(out: &mut impl Write, board: &Board, has: impl Fn(Pos, Role) -> bool) -> fmt::Result {
    board.shape().positions().try_for_each(|pos| {
        out.write_char(if board.is_wall(pos) { symbols::WALL } else { symbols::of(|role| has(pos, role)) })?;
        if pos.col + 1 == board.cols() { out.write_char('\n') } else { Ok(()) }
    })
}
