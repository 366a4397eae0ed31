use super::{Cell, Shape};

/// A set of the cells of one board, in a bit each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CellSet(Vec<u64>);

impl CellSet {
    pub fn new(shape: &Shape, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self(vec![0; shape.area().div_ceil(64)]);
        for cell in cells {
            set.insert(cell);
        }
        set
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] & bit(cell) != 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0[cell.index() / 64] |= bit(cell);
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !bit(cell);
    }

    /// Adds those of `cells` that are absent, and removes the others.
    #[inline]
    pub fn toggle(&mut self, cells: &[Cell]) {
        for &cell in cells {
            self.0[cell.index() / 64] ^= bit(cell);
        }
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells that are in just one of the two sets.
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        let mut cells = Vec::new();
        for (index, (ours, theirs)) in self.0.iter().zip(&other.0).enumerate() {
            if ours != theirs {
                cells.extend(SetBits(ours ^ theirs).map(|bit| Cell::new(64 * index + bit)));
            }
        }
        cells
    }

    /// The cells in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        let words = self.0.iter().enumerate();
        words.flat_map(|(index, &word)| SetBits(word).map(move |bit| Cell::new(64 * index + bit)))
    }
}

#[inline]
const fn bit(cell: Cell) -> u64 {
    1 << (cell.index() % 64)
}

/// The numbers of the set bits, lowest first.
#[derive(Clone)]
pub(crate) struct SetBits(pub u64);

impl Iterator for SetBits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
