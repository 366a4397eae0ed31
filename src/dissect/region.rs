//! One rectangle of a [`Dissection`](super::Dissection), and the order of the nodes that it touches.
//!
//! A region's *border* is the nodes that cross its outline, and its *cut* the nodes that part its
//! halves. A *leaf* has no halves, and every node inside it counts as its cut. The *front* is the
//! border followed by the cut.
//!
//! Each side of a region lies along one earlier cut, so the whole border is four spans of ranks.

use std::ops::Range;

use smallvec::SmallVec;

use super::tuning::{LARGEST_LEAF, LEAF_AREA};
use super::{Numbering, Place, Rank, RegionId};
use crate::grid::{Cell, Direction, Pos, Shape, Walls};
use crate::threads::CELLS_FOR_A_THREAD;

/// A rectangle of cells. An *axis* indexes its corners: 0 for rows and 1 for columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rect {
    pub start: [u32; 2],
    pub end: [u32; 2],
}

impl Rect {
    /// The whole of a board.
    #[inline]
    pub const fn of(shape: &Shape) -> Self {
        Self { start: [0; 2], end: [shape.rows() as u32, shape.cols() as u32] }
    }

    #[inline]
    pub const fn extent(&self, axis: usize) -> Range<usize> {
        self.start[axis] as usize..self.end[axis] as usize
    }

    #[inline]
    pub fn area(&self) -> usize {
        self.extent(0).len() * self.extent(1).len()
    }

    #[inline]
    pub fn contains(&self, pos: Pos) -> bool {
        self.extent(0).contains(&pos.row) & self.extent(1).contains(&pos.col)
    }

    pub fn positions(&self) -> impl Iterator<Item = Pos> + use<> {
        let cols = self.extent(1);
        self.extent(0).flat_map(move |row| cols.clone().map(move |col| Pos::new(row, col)))
    }

    /// The row or column of cells along `side`.
    #[inline]
    pub const fn rim(mut self, side: Direction) -> Self {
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
pub(crate) struct BorderSide {
    pub first_rank: Rank,
    pub len: u16,
    pub direction: Direction,
}

/// Places in a front. Few regions have more.
pub(crate) type Places = SmallVec<[Place; 64]>;

#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub rect: Rect,
    /// In ascending order of rank.
    pub border: [BorderSide; 4],
    pub(super) border_len: u16,
    pub(super) cut_len: u16,
    /// Of the first node of the cut.
    pub(super) first_rank: Rank,
    pub(super) inner_nodes: u32,
    /// The first of two halves, which stand side by side. The root stands for none.
    pub(super) first_half: RegionId,
}

impl Region {
    #[inline]
    pub fn halves(&self) -> Option<[RegionId; 2]> {
        (self.first_half != RegionId::ROOT)
            .then_some([self.first_half, RegionId::new(self.first_half.index() + 1)])
    }

    /// 0 up to [`LEAF_AREA`], and one more for each doubling of the area. No half is above its whole.
    #[inline]
    pub fn tier(&self) -> usize {
        (usize::BITS - ((self.rect.area() - 1) / LEAF_AREA).leading_zeros()) as usize
    }

    #[inline]
    pub fn is_worth_a_thread(&self) -> bool {
        self.rect.area() >= CELLS_FOR_A_THREAD
    }

    #[inline]
    pub fn border_len(&self) -> usize {
        self.border_len.into()
    }

    #[inline]
    pub fn front_len(&self) -> usize {
        usize::from(self.border_len + self.cut_len)
    }

    #[inline]
    pub fn cut_places(&self) -> impl Iterator<Item = Place> + use<> {
        Place::range(self.border_len()..self.front_len())
    }

    #[inline]
    pub fn cut_len(&self) -> usize {
        self.cut_len.into()
    }

    /// The number of nodes on this cut and the cuts below it.
    #[inline]
    pub const fn inner_nodes(&self) -> usize {
        self.inner_nodes as usize
    }

    /// The number of nodes on the cuts above this one.
    #[inline]
    pub fn ranks_above(&self) -> usize {
        self.first_rank.index()
    }

    /// The number of nodes on this cut and the cuts above it.
    #[inline]
    pub fn rank_count(&self) -> usize {
        self.first_rank.index() + usize::from(self.cut_len)
    }

    /// By direction: the number of nodes in the front before those that cross that side.
    #[inline]
    pub fn side_offsets(&self) -> [usize; 4] {
        let (mut offsets, mut offset) = ([0; 4], 0);
        for side in self.border {
            offsets[side.direction.index()] = offset;
            offset += usize::from(side.len);
        }
        offsets
    }

    /// The places in this front of the border of one of its halves. They ascend.
    pub fn places_of(&self, half: &Self) -> Places {
        let (mut places, offsets) =
            (Places::from_elem(Place::default(), half.border_len()), self.side_offsets());
        let mut unfilled = places.iter_mut();
        for side in half.border {
            // A half lacks one side of its whole, and has the cut there, which ranks last.
            let first = match self.border.iter().find(|own| own.direction == side.direction) {
                Some(own) if side.first_rank < self.first_rank => {
                    offsets[side.direction.index()] + side.first_rank.index() - own.first_rank.index()
                }
                _ => self.border_len(),
            };
            for (place, entry) in Place::range(first..first + usize::from(side.len)).zip(&mut unfilled) {
                *entry = place;
            }
        }
        places
    }

    /// The places of the border in clockwise order.
    pub fn clockwise_border(&self) -> Vec<Place> {
        let mut sides = self.border;
        let clockwise = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
        sides.sort_by_key(|side| clockwise.iter().position(|&direction| direction == side.direction));
        let (mut places, offsets) = (Vec::with_capacity(self.border_len()), self.side_offsets());
        for side in sides {
            let first = offsets[side.direction.index()];
            let along = Place::range(first..first + usize::from(side.len));
            match side.direction {
                Direction::Up | Direction::Right => places.extend(along),
                Direction::Down | Direction::Left => places.extend(along.rev()),
            }
        }
        places
    }

    /// The nodes of the border in order, each as a cell inside and the side that leads out.
    pub fn border_nodes<'a>(&self, walls: &'a Walls) -> impl Iterator<Item = (Cell, Direction)> + use<'a> {
        let rect = self.rect;
        self.border.into_iter().filter(|side| side.len > 0).flat_map(
            move |BorderSide { direction: side, .. }| {
                let cells = rect.rim(side).positions().map(|pos| walls.shape().cell_at(pos));
                cells.filter(move |&cell| walls.exits(cell).contains(side)).map(move |cell| (cell, side))
            },
        )
    }

    /// Visits each cell of a leaf that has an exit, with the place of the node on each side. A side
    /// that is no exit has place 0.
    #[inline(always)]
    pub fn for_each_cell(&self, walls: &Walls, mut visit: impl FnMut(Cell, [Place; 4])) {
        const INSIDE: usize = 4;
        let [up, down, left, right] = self.side_offsets();
        let mut next = [up, down, left, right, self.border_len()];
        let (rows, cols) = (self.rect.extent(0), self.rect.extent(1));
        let (mut above, mut before) = ([Place::default(); LARGEST_LEAF], Place::default());
        for row in rows.clone() {
            for (col, above) in cols.clone().zip(&mut above) {
                let cell = walls.shape().cell_at(Pos::new(row, col));
                let exits = walls.exits(cell);
                let mut take = |side: Direction, is_on_rim: bool| {
                    let next = &mut next[if is_on_rim { side.index() } else { INSIDE }];
                    let is_exit = usize::from(exits.contains(side));
                    *next += is_exit;
                    Place::new((*next - is_exit) * is_exit)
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
