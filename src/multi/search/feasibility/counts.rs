use std::ops::Range;

/// A Fenwick tree: how many of a changing set of numbers, from 1, lie within a range.
#[derive(Clone)]
pub(super) struct Counts(Vec<i32>);

impl Counts {
    /// For `numbers` up to `highest`.
    pub fn new(highest: usize, numbers: impl Iterator<Item = u32>) -> Self {
        let mut counts = Self(vec![0; highest + 1]);
        for number in numbers {
            counts.add(number, 1);
        }
        counts
    }

    pub fn add(&mut self, number: u32, change: i32) {
        let mut index = number as usize;
        while let Some(count) = self.0.get_mut(index) {
            *count += change;
            index += 1 << index.trailing_zeros();
        }
    }

    pub fn within(&self, numbers: Range<u32>) -> usize {
        (self.below(numbers.end) - self.below(numbers.start)).unsigned_abs() as usize
    }

    fn below(&self, number: u32) -> i32 {
        let (mut index, mut count) = (number as usize - 1, 0);
        while index > 0 {
            count += self.0[index];
            index &= index - 1;
        }
        count
    }
}
