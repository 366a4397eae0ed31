//! Seeded choices that are the same on every platform: all are drawn as `u32`, never as `usize`.

#[derive(Clone, Debug)]
pub(crate) struct Random(oorandom::Rand32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(oorandom::Rand32::new(seed))
    }

    /// A number below `bound`, which is from 1 to `u32::MAX`.
    pub fn below(&mut self, bound: usize) -> usize {
        self.0.rand_range(0..bound as u32) as usize
    }

    /// One of `items`, which is not empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
