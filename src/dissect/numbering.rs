//! The three numberings of a dissection. Here cut `a` halves the board, and cuts `b` and `c` its halves:
//!
//! ```text
//! ┌──── 1 ────┬──── 2 ────┐    node                          a₀ a₁   b₀ b₁   c₀ c₁
//! │           a₀          │    RegionId whose cut holds it   0  0    1  1    2  2
//! ├─ b₀ ─ b₁ ─┼─ c₀ ─ c₁ ─┤    Rank                          0  1    2  3    2  3
//! │           a₁    4     │    Place in the front of 4          0            1  2
//! └───────────┴───────────┘
//! ```

use std::ops::{Index, IndexMut, Range};

/// A number that cannot be mistaken for one of another kind.
pub(crate) trait Numbering: Copy {
    fn new(index: usize) -> Self;

    fn index(self) -> usize;

    #[inline(always)]
    fn range(indices: Range<usize>) -> impl DoubleEndedIterator<Item = Self> {
        indices.map(Self::new)
    }
}

macro_rules! numbering {
    ($(#[$doc:meta])* $name:ident($int:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) struct $name($int);

        impl Numbering for $name {
            #[inline(always)]
            fn new(index: usize) -> Self {
                Self(index as $int)
            }

            #[inline(always)]
            fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

numbering! {
    /// A region. Each comes before its halves.
    RegionId(u32)
}
numbering! {
    /// A node among those on its own cut and the cuts above. A cut has at most √area nodes and takes a
    /// third off the area, so ranks stay below 2¹⁵.
    Rank(u16)
}
numbering! {
    /// A node among the front of one region: its border, then its cut. It indexes that region's matrix.
    Place(u16)
}

impl RegionId {
    pub const ROOT: Self = Self(0);
}

impl<T> Index<RegionId> for Vec<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: RegionId) -> &T {
        &self[id.index()]
    }
}

impl<T> IndexMut<RegionId> for Vec<T> {
    #[inline]
    fn index_mut(&mut self, id: RegionId) -> &mut T {
        &mut self[id.index()]
    }
}
