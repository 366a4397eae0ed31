//! A grid that arrives a row at a time. Memory follows what has been read, not what a header claims.

use std::fmt::{self, Write};

use super::error::{Cause, Location, ParseError};
use super::symbols::{Alphabet, WALL, is_delimiter, symbol};
use crate::board::Board;
use crate::grid::{MAX_CELLS, Pos, Role, Shape};

#[derive(Default)]
pub(super) struct Grid {
    is_wall: Vec<bool>,
    rows: usize,
    /// Unknown until the first row ends, unless a header gave it.
    width: Option<usize>,
    /// The empty fields before the first row.
    margin: Option<usize>,
    /// Whether a header counts the columns, so that blanks cannot hide a cell.
    pub has_header: bool,
}

impl Grid {
    pub fn with_width(width: usize) -> Self {
        Self { width: Some(width), ..Self::default() }
    }

    pub const fn rows(&self) -> usize {
        self.rows
    }

    pub fn width(&self) -> usize {
        self.width.unwrap_or(0)
    }

    /// The cells so far.
    pub fn len(&self) -> usize {
        self.is_wall.len()
    }

    /// The cells so far of the row that is being read.
    pub fn row_len(&self) -> usize {
        self.is_wall.len() - self.rows * self.width()
    }

    pub fn is_row_full(&self) -> bool {
        self.width.is_some_and(|width| self.row_len() >= width)
    }

    pub fn is_over_limit(&self) -> bool {
        self.is_wall.len() > MAX_CELLS
    }

    #[inline]
    pub fn push(&mut self, is_wall: bool) {
        self.is_wall.push(is_wall);
    }

    /// Empty fields may pad the grid, but one within it would shift the rest of its row. The cell at `place`
    /// comes after so many `delimiters`.
    #[inline]
    pub fn check_gap(&mut self, place: Location, delimiters: usize) -> Result<(), ParseError> {
        let is_right = if self.row_len() == 0 {
            *self.margin.get_or_insert(delimiters) == delimiters
        } else {
            delimiters < 2
        };
        if is_right { Ok(()) } else { Err(place.error(Cause::EmptyField)) }
    }

    /// Reads a row of one character a cell, which begins at `start`. `is_wall` gets each, with its position on
    /// the board and in the text.
    pub fn push_row(
        &mut self,
        row: &str,
        start: Location,
        mut is_wall: impl FnMut(char, Pos, Location) -> Result<bool, Cause>,
    ) -> Result<(), ParseError> {
        // Cells are packed, or all apart. Among packed ones, and beside another blank, a blank could be a cell.
        let is_separator = |ch| Alphabet::Symbols.is_separator(ch);
        let row = row.trim_end_matches(is_separator);
        let is_apart = row.split(is_separator).all(|field| field.chars().nth(1).is_none());
        let (mut delimiters, mut blanks, mut surplus) = (0, 0, None);
        for (column, ch) in row.chars().enumerate() {
            let place = start.right(column);
            if is_separator(ch) && (is_apart || self.row_len() == 0) {
                (delimiters, blanks) =
                    (delimiters + usize::from(is_delimiter(ch)), blanks + usize::from(ch == ' '));
                continue;
            }
            if blanks > 1 && delimiters == 0 && !self.has_header {
                return Err(start.right(column - 1).error(Cause::EmptyField));
            }
            self.check_gap(place, std::mem::take(&mut delimiters))?;
            blanks = 0;
            let (symbol, count) = if ch == '…' { ('.', 3) } else { (ch, 1) };
            for _ in 0..count {
                surplus = surplus.or(self.is_row_full().then_some(place));
                let is_wall = is_wall(symbol, Pos::new(self.rows, self.row_len()), place);
                self.push(is_wall.map_err(|cause| place.error(cause))?);
            }
        }
        self.end_row(surplus.unwrap_or_else(|| start.right(row.chars().count())))
    }

    /// Ends a row. If it is ragged, the error is at `place`.
    pub fn end_row(&mut self, place: Location) -> Result<(), ParseError> {
        let found = self.row_len();
        let expected = *self.width.get_or_insert(found);
        if found != expected {
            return Err(place.error(Cause::RaggedRow { expected, found }));
        }
        if self.is_over_limit() {
            return Err(place.error(Cause::OverLimit { limit: MAX_CELLS, what: "cells" }));
        }
        self.rows += 1;
        Ok(())
    }

    /// Adds the rows of the grid `below`, which begins at `place`.
    pub fn append(&mut self, below: Self, place: Location) -> Result<(), ParseError> {
        if below.margin != self.margin {
            return Err(place.error(Cause::EmptyField));
        }
        if below.width != self.width {
            return Err(place.error(Cause::RaggedRow { expected: self.width(), found: below.width() }));
        }
        self.is_wall.extend(below.is_wall);
        self.rows += below.rows;
        Ok(())
    }

    pub fn board(&self, place: Location) -> Result<Board, ParseError> {
        let shape = Shape::new(self.rows, self.width()).map_err(|error| place.error(error))?;
        Ok(Board::with_shape(shape, |pos| self.is_wall[pos.row * shape.cols() + pos.col]))
    }
}

/// Writes the picture of `board`, where `has` tells what stands on each open cell.
pub(super) fn write(out: &mut impl Write, board: &Board, has: impl Fn(Pos, Role) -> bool) -> fmt::Result {
    for pos in board.shape().positions() {
        out.write_char(if board.is_wall(pos) { WALL } else { symbol(|role| has(pos, role)) })?;
        if pos.col + 1 == board.cols() {
            out.write_char('\n')?;
        }
    }
    Ok(())
}
