//! One rectangle of a [`Dissection`](super::Dissection), and the order of the nodes that it touches.
//!
//! A region's *border* is the nodes that cross its outline, and its *cut* the nodes that part its
//! halves. An *atom* has no halves, and every node inside it counts as its cut. The *front* is the
//! border followed by the cut, and its order is that of the region's matrix.
//!
//! A node's *rank* counts the nodes on the cuts above its own, and those before it on its own. Each
//! side of a region lies along one earlier cut, so the whole border is four runs of ranks.

use std::ops::{Index, IndexMut, Range};

use smallvec::SmallVec;

use crate::grid::{Cell, Direction, Pos, Walls};
use crate::threads::CELLS_FOR_A_THREAD;

/// The most cells in a region of tier 0, and in an atom of the index. Its builds are within a tenth of
/// their fastest from 16 to 32.
pub(crate) const ATOM_AREA: usize = 24;

/// The most cells in an atom of the survey of detours, which is a third faster on `rooms` than with
/// [`ATOM_AREA`]. Its front has under 256 nodes.
pub(super) const LARGEST_ATOM: usize = 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RegionId(u32);

impl RegionId {
    pub const ROOT: Self = Self(0);

    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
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

/// A rectangle of cells. An *axis* indexes its corners: 0 for rows and 1 for columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rect {
    pub start: [u32; 2],
    pub end: [u32; 2],
}

impl Rect {
    #[inline]
    pub const fn span(&self, axis: usize) -> Range<usize> {
        self.start[axis] as usize..self.end[axis] as usize
    }

    #[inline]
    pub fn area(&self) -> usize {
        self.span(0).len() * self.span(1).len()
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.span(0).contains(&pos.row) & self.span(1).contains(&pos.col)
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.span(1);
        self.span(0).flat_map(move |row| cols.clone().map(move |col| Pos::new(row, col)))
    }

    /// The row or column of cells along `side`.
    const fn rim(mut self, side: Direction) -> Self {
        match side {
            Direction::Up => self.end[0] = self.start[0] + 1,
            Direction::Down => self.start[0] = self.end[0] - 1,
            Direction::Left => self.end[1] = self.start[1] + 1,
            Direction::Right => self.start[1] = self.end[1] - 1,
        }
        self
    }
}

/// The nodes that cross one side of a region.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    /// The region whose cut they are on.
    pub owner: RegionId,
    pub first_rank: u16,
    pub len: u16,
    pub side: Direction,
}

impl Run {
    #[inline]
    pub fn ranks(self) -> Range<usize> {
        self.first_rank.into()..usize::from(self.first_rank + self.len)
    }
}

/// Places in a front. Few regions have more.
pub(crate) type Places = SmallVec<[u16; 64]>;

#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub rect: Rect,
    /// In ascending order of rank.
    pub border: [Run; 4],
    pub(super) border_len: u16,
    /// A cut has at most √area nodes and takes a third off the area, so ranks stay below 2¹⁵.
    pub(super) first_rank: u16,
    pub(super) cut_len: u16,
    /// The nodes on the cuts of all earlier regions.
    pub(super) nodes_before: u32,
    /// The first of two halves, which stand side by side. The root stands for none.
    pub(super) first_half: RegionId,
}

impl Region {
    #[inline]
    pub fn halves(&self) -> Option<[RegionId; 2]> {
        (self.first_half != RegionId::ROOT).then_some([self.first_half, RegionId(self.first_half.0 + 1)])
    }

    /// 0 up to [`ATOM_AREA`], and one more for each doubling of the area. No half is above its whole.
    #[inline]
    pub fn tier(&self) -> usize {
        (usize::BITS - ((self.rect.area() - 1) / ATOM_AREA).leading_zeros()) as usize
    }

    #[inline]
    pub fn is_worth_a_thread(&self) -> bool {
        self.rect.area() >= CELLS_FOR_A_THREAD
    }

    #[inline]
    pub fn border_len(&self) -> usize {
        self.border_len.into()
    }

    /// Where the cut is in the front.
    #[inline]
    pub fn cut_places(&self) -> Range<usize> {
        self.border_len()..usize::from(self.border_len + self.cut_len)
    }

    #[inline]
    pub fn cut_ranks(&self) -> Range<usize> {
        self.first_rank.into()..usize::from(self.first_rank + self.cut_len)
    }

    /// For nodes of the cut: numbers that no other node of the dissection has.
    #[inline]
    pub fn serials(&self, ranks: Range<usize>) -> Range<usize> {
        let start = self.nodes_before as usize + ranks.start - usize::from(self.first_rank);
        start..start + ranks.len()
    }

    /// By side: the place of the first node that crosses it.
    #[inline]
    fn side_places(&self) -> [u16; 4] {
        let (mut places, mut place) = ([0; 4], 0);
        for run in self.border {
            places[run.side.index()] = place;
            place += run.len;
        }
        places
    }

    /// The places in this front of the border of one of its halves. They ascend.
    pub fn places_of(&self, half: &Self) -> Places {
        let (mut places, side_places) = (Places::from_elem(0, half.border_len()), self.side_places());
        let mut slots = places.iter_mut();
        for run in half.border {
            // A half lacks one side of its whole, and has the cut there, which ranks last.
            let first = match self.border.iter().find(|own| own.side == run.side) {
                Some(own) if run.first_rank < self.first_rank => {
                    side_places[run.side.index()] + run.first_rank - own.first_rank
                }
                _ => self.border_len,
            };
            (first..first + run.len).zip(&mut slots).for_each(|(place, slot)| *slot = place);
        }
        places
    }

    /// The nodes of the border in order, each as a cell inside and the side that leads out.
    pub fn doors<'a>(&self, walls: &'a Walls) -> impl Iterator<Item = (Cell, Direction)> + use<'a> {
        let rect = self.rect;
        self.border.into_iter().filter(|run| run.len > 0).flat_map(move |Run { side, .. }| {
            let cells = rect.rim(side).positions().map(|pos| walls.shape().cell_at(pos));
            cells.filter(move |&cell| walls.exits(cell).contains(side)).map(move |cell| (cell, side))
        })
    }

    /// Visits each cell of an atom that has an exit, with the place of the node on each side. A side
    /// that is no exit has place 0.
    #[inline(always)]
    pub fn for_each_cell(&self, walls: &Walls, mut visit: impl FnMut(Cell, [u16; 4])) {
        const INSIDE: usize = 4;
        let [up, down, left, right] = self.side_places();
        let mut next = [up, down, left, right, self.border_len];
        let (rows, cols) = (self.rect.span(0), self.rect.span(1));
        let (mut above, mut before) = ([0; LARGEST_ATOM], 0);
        for row in rows.clone() {
            for (col, above) in cols.clone().zip(&mut above) {
                let cell = walls.shape().cell_at(Pos::new(row, col));
                let exits = walls.exits(cell);
                let mut take = |side: Direction, is_on_rim: bool| {
                    let next = &mut next[if is_on_rim { side.index() } else { INSIDE }];
                    let is_exit = u16::from(exits.contains(side));
                    *next += is_exit;
                    (*next - is_exit) * is_exit
                };
                let up = if row == rows.start { take(Direction::Up, true) } else { *above };
                let left = if col == cols.start { take(Direction::Left, true) } else { before };
                before = take(Direction::Right, col + 1 == cols.end);
                *above = take(Direction::Down, row + 1 == rows.end);
                if !exits.is_empty() {
                    visit(cell, [up, *above, left, before]);
                }
            }
        }
    }
}
