use crate::grid::{Cell, Direction, Shape};

/// A node of the state graph: the grid edge between two neighbouring cells.
///
/// Cell `c` owns the edge to its right, number `2c`, and the edge below it, `2c + 1`. Numbers that
/// touch a wall go unused, which saves a lookup on every arc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Node(u32);

impl Node {
    /// The edge on `side` of `cell`.
    #[inline]
    pub fn beside(shape: &Shape, cell: Cell, side: Direction) -> Self {
        let owner = shape.beside_if(matches!(side, Direction::Up | Direction::Left), cell, side);
        Self((owner.index() as u32) << 1 | u32::from(side.is_vertical()))
    }

    /// Every number in order, used or not.
    pub fn all(shape: &Shape) -> impl Iterator<Item = Self> + use<> {
        (0..Self::count(shape) as u32).map(Self)
    }

    /// The length of an array indexed by node.
    #[inline]
    pub const fn count(shape: &Shape) -> usize {
        2 * shape.area()
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
