//! The format of NOIP 2013 "puzzle" (Luogu P1979): one board and many queries.
//!
//! ```text
//! 2 3 1
//! 1 1 1
//! 1 1 0
//! 1 1 1 2 2 1
//! ```
//!
//! The header gives the rows, the columns and the number of queries. In the grid 0 is a wall and 1 is
//! open. A query is the empty cell, the start and the target, each as row and column **from 1**.

mod parser;
mod queries;

use std::io::{self, Read, Write};

pub(super) use parser::{number_lines, parse};
pub use queries::{Queries, Query};

use super::error::ReadError;
use super::text;
use crate::board::Board;
use crate::grid::{Pos, Setup};

/// A board and its queries, which take about a dozen bytes each.
#[derive(Clone, Debug)]
pub struct Contest {
    board: Board,
    queries: Queries,
}

impl Contest {
    /// The board.
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The queries, in order. Their setups need not be valid on the board.
    pub fn queries(&self) -> Queries {
        self.queries.clone()
    }
}

/// Reads a contest file.
///
/// ```
/// use huarong::{Solver, format::contest};
///
/// let input = contest::read("2 3 1\n1 1 1\n1 1 0\n1 1 1 2 2 1\n".as_bytes())?;
/// let setups: Vec<_> = input.queries().map(|query| query.setup).collect();
/// assert_eq!(Solver::new(input.board()).distances(&setups), [Ok(Some(4))]);
/// # Ok::<(), huarong::format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed or declares more than 2²⁴ cells or 2²⁴ queries.
pub fn read(reader: impl Read) -> Result<Contest, ReadError> {
    text::read(reader, parse)
}

/// Writes a contest file, in many small writes: pass a buffered writer.
///
/// # Errors
///
/// If the writer fails.
pub fn write(mut writer: impl Write, board: &Board, setups: &[Setup]) -> io::Result<()> {
    writeln!(writer, "{} {} {}", board.rows(), board.cols(), setups.len())?;
    for pos in board.shape().positions() {
        let end = if pos.col + 1 == board.cols() { b'\n' } else { b' ' };
        writer.write_all(&[if board.is_wall(pos) { b'0' } else { b'1' }, end])?;
    }
    for setup in setups {
        for (Pos { row, col }, end) in [(setup.empty, ' '), (setup.start, ' '), (setup.target, '\n')] {
            write!(writer, "{} {}{end}", row as u128 + 1, col as u128 + 1)?;
        }
    }
    Ok(())
}
