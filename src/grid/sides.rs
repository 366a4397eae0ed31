use super::Direction;

/// A set of directions. It iterates in the order of [`Direction::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sides(u8);

impl Sides {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);

    /// The set in the low four bits of `bits`.
    #[inline]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 0b1111)
    }

    #[inline]
    pub const fn bit(side: Direction) -> u8 {
        1 << side.index()
    }

    #[inline(always)]
    pub fn from_fn(mut includes: impl FnMut(Direction) -> bool) -> Self {
        let add = |bits, side: Direction| bits | (u8::from(includes(side)) << side.index());
        Self(Direction::ALL.into_iter().fold(0, add))
    }

    #[inline]
    pub const fn contains(self, side: Direction) -> bool {
        self.0 & Self::bit(side) != 0
    }

    #[inline]
    pub const fn without(self, side: Direction) -> Self {
        Self(self.0 & !Self::bit(side))
    }

    /// Four members of a set that is not empty: all of them, and the first again for each one absent.
    #[inline]
    pub fn padded(self) -> [Direction; 4] {
        let first = Direction::ALL[self.0.trailing_zeros() as usize % 4];
        Direction::ALL.map(|side| if self.contains(side) { side } else { first })
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

#[expect(clippy::copy_iterator, reason = "a loop over a copy leaves the set as it was, as wanted")]
impl Iterator for Sides {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let side = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(side)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.0.count_ones() as usize;
        (len, Some(len))
    }
}

impl FromIterator<Direction> for Sides {
    fn from_iter<I: IntoIterator<Item = Direction>>(sides: I) -> Self {
        Self(sides.into_iter().fold(0, |bits, side| bits | Self::bit(side)))
    }
}

impl ExactSizeIterator for Sides {}
