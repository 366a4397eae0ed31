//! The three numberings of a dissection. Here cut `a` halves the board, and cuts `b` and `c` its halves:
//!
//! ```text
//! ┌──── 1 ────┬──── 2 ────┐    node                          a₀ a₁   b₀ b₁   c₀ c₁
//! │           a₀          │    RegionId whose cut holds it   0  0    1  1    2  2
//! ├─ b₀ ─ b₁ ─┼─ c₀ ─ c₁ ─┤    Rank                          0  1    2  3    2  3
//! │           a₁    4     │    Place in the front of 4          0            1  2
//! └───────────┴───────────┘
//! ```

use std::marker::PhantomData;
use std::ops::{Index, IndexMut, Range};

/// A number that cannot be mistaken for one of another kind.
pub(crate) trait Numbering: Copy {
    fn new(index: usize) -> Self;

    fn index(self) -> usize;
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

/// Consecutive numbers of one kind.
#[derive(Clone, Debug)]
pub(crate) struct Interval<N>(Range<usize>, PhantomData<N>);

impl<N: Numbering> Interval<N> {
    #[inline(always)]
    pub const fn new(indices: Range<usize>) -> Self {
        Self(indices, PhantomData)
    }

    #[inline(always)]
    pub fn starting_at(first: N, len: usize) -> Self {
        Self::new(first.index()..first.index() + len)
    }
}

impl<N: Numbering> Iterator for Interval<N> {
    type Item = N;

    #[inline(always)]
    fn next(&mut self) -> Option<N> {
        self.0.next().map(N::new)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<N: Numbering> DoubleEndedIterator for Interval<N> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<N> {
        self.0.next_back().map(N::new)
    }
}

impl<N: Numbering> ExactSizeIterator for Interval<N> {}
