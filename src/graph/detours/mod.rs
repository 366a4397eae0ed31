//! Detours: the steps the empty cell takes from one neighbour of a *pivot* cell to another while
//! the chosen tile stands on the pivot.

mod bidirectional;
mod builder;
mod leaf;
mod outside;
mod tuning;

use Direction::{Down, Left, Right, Up};
pub(super) use builder::measure;

use crate::grid::{Cell, Direction, Walls};

/// The pairs of sides, in the order in which [`Detours`] stores them.
pub(crate) const PAIRS: [[Direction; 2]; 6] =
    [[Up, Down], [Up, Left], [Up, Right], [Down, Left], [Down, Right], [Left, Right]];

/// One pivot's detours. 0 stands for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Detours([u32; 6]);

impl Detours {
    /// The detour between two different sides, if there is one.
    #[inline]
    pub fn between(&self, one: Direction, other: Direction) -> Option<u32> {
        Some(self.0[Self::slot(one, other)]).filter(|&steps| steps != 0)
    }

    /// By side: the detour there from `one`, or 0. Unlike [`Self::between`], it needs no branch.
    #[inline(always)]
    pub fn leaving(&self, one: Direction) -> [u32; 4] {
        Direction::ALL.map(|other| self.0[Self::slot(one, other)] * u32::from(one != other))
    }

    #[inline]
    const fn set(&mut self, one: Direction, other: Direction, steps: u32) {
        self.0[Self::slot(one, other)] = steps;
    }

    #[inline]
    pub fn longest(&self) -> u32 {
        self.0.into_iter().fold(0, u32::max)
    }

    /// The number of detours, and their total length.
    #[inline]
    pub fn tally(&self) -> (usize, u32) {
        (self.0.iter().map(|&steps| usize::from(steps != 0)).sum(), self.0.iter().sum())
    }

    #[inline]
    const fn slot(one: Direction, other: Direction) -> usize {
        const SLOTS: [[u8; 4]; 4] = [[0, 0, 1, 2], [0, 0, 3, 4], [1, 3, 0, 5], [2, 4, 5, 0]];
        SLOTS[one.index()][other.index()] as usize
    }

    /// The detours that stay within the eight neighbours of `pivot`.
    #[inline]
    fn nearby(walls: &Walls, pivot: Cell) -> Self {
        let open = walls.exits(pivot);
        let corner = |vertical, horizontal| {
            let beyond = walls.exits(walls.shape().beside_if(open.contains(vertical), pivot, vertical));
            open.contains(vertical) & open.contains(horizontal) & beyond.contains(horizontal)
        };
        let [up_left, up_right] = [corner(Up, Left), corner(Up, Right)];
        let [down_left, down_right] = [corner(Down, Left), corner(Down, Right)];
        let straight = |is_free: bool| 4 * u32::from(is_free);
        let turn = |inside: bool, outside: bool| if inside { 2 } else { 6 * u32::from(outside) };
        Self([
            straight((up_left & down_left) | (up_right & down_right)),
            turn(up_left, up_right & down_right & down_left),
            turn(up_right, up_left & down_left & down_right),
            turn(down_left, down_right & up_right & up_left),
            turn(down_right, down_left & up_left & up_right),
            straight((up_left & up_right) | (down_left & down_right)),
        ])
    }
}
