use std::cmp::Ordering::{Equal, Greater, Less};
use std::fmt;

use super::Direction;

/// A place on a board. Both coordinates start at 0, and row 0 is on top.
///
/// ```
/// use huarong::Pos;
///
/// assert_eq!(Pos::new(2, 5), Pos::from_xy(5, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Pos {
    /// The number of rows above.
    pub row: usize,
    /// The number of columns to the left.
    pub col: usize,
}

impl Pos {
    /// The position in `row` and `col`.
    #[must_use]
    #[inline]
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The position at screen coordinates: `x` is the column and `y` is the row.
    #[must_use]
    #[inline]
    pub const fn from_xy(x: usize, y: usize) -> Self {
        Self { row: y, col: x }
    }

    /// The next position in `direction`, or `None` above the top row or left of the first column. It
    /// may be off any given board.
    ///
    /// ```
    /// use huarong::{Direction, Pos};
    ///
    /// assert_eq!(Pos::new(0, 3).neighbor(Direction::Left), Some(Pos::new(0, 2)));
    /// assert_eq!(Pos::new(0, 3).neighbor(Direction::Up), None);
    /// ```
    #[must_use]
    pub const fn neighbor(self, direction: Direction) -> Option<Self> {
        let next = self.beside(direction);
        if self.manhattan(next) == 1 { Some(next) } else { None }
    }

    /// The neighbour on `side`. A step off the top or left lands far outside every board.
    #[inline]
    pub(crate) const fn beside(self, side: Direction) -> Self {
        // A table, since a `match` becomes a jump that searches cannot predict.
        const OFFSETS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];
        let (down, right) = OFFSETS[side.index()];
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }

    /// The way to `other`, if that is another position in the same row or column.
    pub(crate) fn direction_to(self, other: Self) -> Option<Direction> {
        match (other.row.cmp(&self.row), other.col.cmp(&self.col)) {
            (Less, Equal) => Some(Direction::Up),
            (Greater, Equal) => Some(Direction::Down),
            (Equal, Less) => Some(Direction::Left),
            (Equal, Greater) => Some(Direction::Right),
            _ => None,
        }
    }

    /// The number of steps to `other` if there were no walls.
    #[inline]
    pub(crate) const fn manhattan(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }
}

impl fmt::Display for Pos {
    /// As `row 2, column 5`, counting from 0.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("row {}, column {}", self.row, self.col))
    }
}
