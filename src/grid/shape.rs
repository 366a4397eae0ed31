use super::{Direction, Pos};

pub(crate) const MAX_CELLS: usize = 1 << 24;

/// Why a board could not be made or edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The board would have no rows or no columns.
    #[error("a {rows}x{cols} board has no cells")]
    NoCells {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// The board would exceed [`Board::MAX_CELLS`](crate::Board::MAX_CELLS).
    #[error("a {rows}x{cols} board is over the limit of {MAX_CELLS} cells")]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// The cell to edit lies outside the board.
    #[error("{pos} is off the board")]
    OffBoard {
        /// The position given.
        pos: Pos,
    },
}

/// A cell's number in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(u32);

impl Cell {
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A board's size, and the arithmetic on cell numbers that follows from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    rows: u32,
    cols: u32,
    /// What a step in each direction adds to a cell number, modulo 2³².
    strides: [u32; 4],
}

impl Shape {
    pub fn new(rows: usize, cols: usize) -> Result<Self, BoardError> {
        match rows.checked_mul(cols) {
            Some(0) => Err(BoardError::NoCells { rows, cols }),
            Some(1..=MAX_CELLS) => {
                let (rows, cols) = (rows as u32, cols as u32);
                Ok(Self { rows, cols, strides: [cols.wrapping_neg(), cols, u32::MAX, 1] })
            }
            _ => Err(BoardError::TooLarge { rows, cols }),
        }
    }

    #[inline]
    pub const fn rows(&self) -> usize {
        self.rows as usize
    }

    #[inline]
    pub const fn cols(&self) -> usize {
        self.cols as usize
    }

    #[inline]
    pub const fn area(&self) -> usize {
        self.rows() * self.cols()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.area()).map(Cell::new)
    }

    /// Every position, in the order of [`Self::cells`].
    pub fn positions(&self) -> impl Iterator<Item = Pos> + Clone + use<> {
        let cols = self.cols();
        (0..self.rows()).flat_map(move |row| (0..cols).map(move |col| Pos::new(row, col)))
    }

    #[inline]
    pub fn cell(&self, pos: Pos) -> Option<Cell> {
        (pos.row < self.rows() && pos.col < self.cols()).then(|| self.cell_at(pos))
    }

    /// The cell at a position that is known to be on the board.
    #[inline]
    pub const fn cell_at(&self, pos: Pos) -> Cell {
        Cell::new(pos.row * self.cols() + pos.col)
    }

    #[inline]
    pub const fn pos(&self, cell: Cell) -> Pos {
        Pos::new((cell.0 / self.cols) as usize, (cell.0 % self.cols) as usize)
    }

    /// The neighbour on `side`. Meaningless if that is off the board.
    #[inline]
    pub const fn beside(&self, cell: Cell, side: Direction) -> Cell {
        Cell(cell.0.wrapping_add(self.strides[side.index()]))
    }

    /// The neighbour on `side` if `open`, else `cell` itself: always safe to look up, so that hot
    /// loops need no branch on walls.
    #[inline]
    pub const fn beside_if(&self, open: bool, cell: Cell, side: Direction) -> Cell {
        Cell(cell.0.wrapping_add(self.strides[side.index()] * open as u32))
    }
}
