//! A floor plan as a spreadsheet, numpy or pandas saves it: a bare table of 0 and 1.
//!
//! Cells may be spelt `1.0`, `1,0`, `1.000e+00` or `TRUE`. A header and an index are left out.

use std::io::Read;

use super::alphabet::Alphabet;
use super::cells;
use super::error::{ReadError, Refusal};
use super::grids::BlankLines;
use super::labels::Labelling;
use super::layout::Layout;
use super::text::{self, Lines};
use crate::board::Board;

/// Cells of 0 and 1. The file does not say which is the wall, so [`Self::board`] asks.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// It has a wall for each 0.
    zeros: Board,
}

/// The value that stands for a wall in a [`Table`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wall {
    /// 0 is a wall and 1 is open, as in a [contest](super::contest) file.
    Zero,
    /// 1 is a wall and 0 is open, as in most floor plans.
    One,
}

impl Table {
    /// The board that has a wall wherever the table has that value.
    #[must_use]
    pub fn board(&self, wall: Wall) -> Board {
        match wall {
            Wall::Zero => self.zeros.clone(),
            Wall::One => Board::with_shape(*self.zeros.shape(), |pos| !self.zeros.is_wall(pos)),
        }
    }
}

/// Reads a table.
///
/// ```
/// use huarong::format::table::{self, Wall};
///
/// let table = table::read(",0,1,2\n0,1.0,1.0,1.0\n1,1.0,0.0,1.0\n".as_bytes())?;
/// assert_eq!(table.board(Wall::Zero).to_string(), "...\n.#.\n");
/// assert_eq!(table.board(Wall::One).to_string(), "###\n#.#\n");
/// # Ok::<(), huarong::format::ReadError>(())
/// ```
///
/// # Errors
///
/// If the reader fails, or the text is malformed or holds more than 2²⁴ cells.
pub fn read(reader: impl Read) -> Result<Table, ReadError> {
    text::read(reader, parse)
}

pub(super) fn parse(lines: Lines<'_>) -> Result<Table, Refusal> {
    table_of(&Layout::of(lines, Alphabet::Bits, BlankLines::MayPartLevels)?)
}

/// The table, if the text is one that has a header.
pub(super) fn parse_with_header(lines: Lines<'_>) -> Option<Table> {
    let layout = Layout::of(lines, Alphabet::Bits, BlankLines::MayPartLevels).ok()?;
    if layout.grids[0].labelling == Labelling::None { None } else { table_of(&layout).ok() }
}

fn table_of(layout: &Layout<'_>) -> Result<Table, Refusal> {
    let zeros = cells::read(&layout.dialect, layout.only_grid()?, "0 or 1", |cell| Ok(cell.value == '0'))?;
    Ok(Table { zeros })
}
