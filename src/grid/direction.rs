use std::fmt;

/// The way a tile slides. The empty cell goes the opposite way.
///
/// The order Up, Down, Left, Right breaks ties between optimal moves.
///
/// ```
/// use huarong::Direction;
///
/// assert_eq!(Direction::Up.opposite(), Direction::Down);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// Up, Down, Left, Right.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The direction that undoes this one.
    #[must_use]
    #[inline]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// A loop over [`Self::ALL`] that is sure to be unrolled, so that each turn has a constant.
    #[inline(always)]
    pub(crate) fn for_each(mut work: impl FnMut(Self)) {
        work(Self::Up);
        work(Self::Down);
        work(Self::Left);
        work(Self::Right);
    }

    #[inline]
    pub(crate) const fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Direction {
    /// As `up`, `down`, `left` or `right`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["up", "down", "left", "right"][self.index()])
    }
}
