use super::Direction;

/// A place on a board. Both coordinates start at 0, and row 0 is on top.
///
/// ```
/// use huarong::Pos;
///
/// assert_eq!(Pos::new(2, 5), Pos::from_xy(5, 2));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// The neighbour on `side`. A step off the top or left lands far outside every board.
    #[inline]
    pub(crate) const fn step(self, side: Direction) -> Self {
        let Self { row, col } = self;
        match side {
            Direction::Up => Self::new(row.wrapping_sub(1), col),
            Direction::Down => Self::new(row.wrapping_add(1), col),
            Direction::Left => Self::new(row, col.wrapping_sub(1)),
            Direction::Right => Self::new(row, col.wrapping_add(1)),
        }
    }

    /// The number of steps to `other` if there were no walls.
    #[inline]
    pub(crate) const fn manhattan(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }
}
