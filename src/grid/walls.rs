//! The wall bitmap. Each cell also records which neighbours are open, so searches need neither
//! bounds checks on coordinates nor a padded border, which would triple a one-row board.

use std::ops::Range;

use super::{Cell, Direction, Pos, Shape, Sides};
use crate::prefetch::prefetch;

const OPEN: u8 = 1 << 4;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Walls {
    shape: Shape,
    /// 0 for a wall, else `OPEN` and the cell's exits.
    cells: Vec<u8>,
}

impl Walls {
    /// Calls `is_wall` once for each position, in reading order.
    pub fn from_fn(shape: Shape, mut is_wall: impl FnMut(Pos) -> bool) -> Self {
        let mut cells = Vec::with_capacity(shape.area());
        shape.positions().for_each(|pos| cells.push(if is_wall(pos) { 0 } else { OPEN }));
        let mut walls = Self { shape, cells };
        shape.positions().for_each(|pos| walls.update_exits(pos));
        walls
    }

    #[inline]
    pub const fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.cells[cell.index()] != 0
    }

    #[inline]
    pub fn is_wall(&self, pos: Pos) -> bool {
        !self.shape.cell(pos).is_some_and(|cell| self.is_open(cell))
    }

    /// The sides on which an open cell has an open neighbour. A wall has none.
    #[inline]
    pub fn exits(&self, cell: Cell) -> Sides {
        Sides::from_bits(self.cells[cell.index()])
    }

    /// The side of `cell` on which `other` is, if they are open neighbours.
    #[inline]
    pub fn side_towards(&self, cell: Cell, other: Cell) -> Option<Direction> {
        self.exits(cell).find(|&side| self.shape.beside(cell, side) == other)
    }

    /// The cells that a walk enters from `first` by `heading`, each with the way that it was going. It ends at a
    /// junction, at a dead end, or back at `first`.
    #[inline]
    pub fn corridor(&self, first: Cell, heading: Direction) -> impl Iterator<Item = (Cell, Direction)> {
        let step = |cell, heading| (self.shape.beside(cell, heading), heading);
        std::iter::successors(Some(step(first, heading)), move |&(cell, heading)| {
            let mut onward = self.exits(cell).without(heading.opposite());
            let (Some(ahead), None) = (onward.next(), onward.next()) else { return None };
            (cell != first).then(|| step(cell, ahead))
        })
    }

    #[inline]
    pub fn prefetch(&self, cells: Range<usize>) {
        prefetch(&self.cells[cells]);
    }

    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| self.is_open(cell))
    }

    pub fn set(&mut self, cell: Cell, is_wall: bool) {
        self.cells[cell.index()] = if is_wall { 0 } else { OPEN };
        let pos = self.shape.pos(cell);
        self.update_exits(pos);
        for side in Direction::ALL {
            self.update_exits(pos.beside(side));
        }
    }

    /// Parts two open neighbours, as a thin wall between them would.
    #[inline]
    pub fn close_edge(&mut self, cell: Cell, side: Direction) {
        self.cells[cell.index()] &= !Sides::bit(side);
        self.cells[self.shape.beside(cell, side).index()] &= !Sides::bit(side.opposite());
    }

    pub fn heap_bytes(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    fn update_exits(&mut self, pos: Pos) {
        if let Some(cell) = self.shape.cell(pos).filter(|&cell| self.is_open(cell)) {
            let exit = |side| Sides::bit(side) * u8::from(!self.is_wall(pos.beside(side)));
            self.cells[cell.index()] = OPEN + Direction::ALL.into_iter().map(exit).sum::<u8>();
        }
    }
}
