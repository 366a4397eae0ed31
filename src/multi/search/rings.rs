use crate::grid::{Cell, Flood, Walls};
use crate::multi::position::Position;

/// A cell's *ring* is its plain distance from the nearest target.
pub(super) struct Rings {
    /// By cell. `u32::MAX` if walls cut it off.
    rings: Vec<u32>,
    /// The cells that have a ring, lowest first.
    cells: Vec<Cell>,
}

impl Rings {
    pub fn new(walls: &Walls, position: &Position) -> Self {
        let mut flood = Flood::default();
        flood.fill_from_all(walls, position.targets.iter());
        let (mut rings, mut cells) = (vec![u32::MAX; walls.shape().area()], Vec::new());
        for (cell, ring) in flood.reached() {
            rings[cell.index()] = ring as u32;
            cells.push(cell);
        }
        Self { rings, cells }
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> u32 {
        self.rings[cell.index()]
    }

    /// The fewest slides that these chosen tiles must make themselves.
    #[inline]
    pub fn sum<'a>(&self, tiles: impl IntoIterator<Item = &'a Cell>) -> u64 {
        tiles.into_iter().map(|&tile| u64::from(self.of(tile))).sum()
    }

    pub fn cells_in(&self, ring: u32) -> &[Cell] {
        let count_below = |ring| self.cells.partition_point(|&cell| self.of(cell) < ring);
        &self.cells[count_below(ring)..count_below(ring + 1)]
    }
}
