//! A grid that arrives a row at a time. Memory follows what has been read, not what a header claims.

use std::fmt::{self, Write};

use super::error::{Cause, ParseError, Place};
use crate::board::Board;
use crate::grid::{MAX_CELLS, Pos, Shape};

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
        place: Place,
        mut is_wall: impl FnMut(char, Pos) -> Result<bool, Cause>,
    ) -> Result<(), ParseError> {
        for (col, symbol) in line.chars().enumerate() {
            let is_wall =
                is_wall(symbol, Pos::new(self.count, col)).map_err(|cause| place.right(col).error(cause))?;
            self.push(is_wall);
        }
        self.end_row(place)
    }

    /// Ends a row of adjacent symbols that began at `place`.
    pub fn end_row(&mut self, place: Place) -> Result<(), ParseError> {
        let expected = *self.width.get_or_insert(self.is_wall.len());
        let found = self.is_wall.len() - self.count * expected;
        if found != expected {
            return Err(place.right(found.min(expected)).error(Cause::RaggedRow { expected, found }));
        }
        if self.is_wall.len() > MAX_CELLS {
            return Err(place.error(Cause::OverLimit { limit: MAX_CELLS, what: "cells" }));
        }
        self.count += 1;
        Ok(())
    }

    pub fn into_board(self, place: Place) -> Result<Board, ParseError> {
        let shape = Shape::new(self.count, self.width.unwrap_or(0)).map_err(|error| place.error(error))?;
        Ok(Board::with_shape(shape, |pos| self.is_wall[pos.row * shape.cols() + pos.col]))
    }
}

/// Writes one symbol for each cell of `board`, and a line end after each row.
pub(super) fn write(out: &mut impl Write, board: &Board, symbol: impl Fn(Pos) -> char) -> fmt::Result {
    board.shape().positions().try_for_each(|pos| {
        out.write_char(symbol(pos))?;
        if pos.col + 1 == board.cols() { out.write_char('\n') } else { Ok(()) }
    })
}
