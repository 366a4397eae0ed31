//! Seeded choices that are the same on every platform and in every release.
//!
//! This is PCG-XSH-RR (O'Neill, 2014), with Lemire's method (2019) for ranges. Seeds are promised for
//! ever, so no other crate may decide what they draw.

const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
const INCREMENT: u64 = 1_442_695_040_888_963_407 << 1 | 1;

#[derive(Clone, Debug)]
pub(crate) struct Random {
    state: u64,
}

impl Random {
    pub fn new(seed: u64) -> Self {
        let mut random = Self { state: INCREMENT.wrapping_add(seed) };
        random.next_word();
        random
    }

    /// A number below `bound`, which is from 1 to `u32::MAX`.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        loop {
            let scaled = u64::from(self.next_word()) * u64::from(bound);
            // The few products with a smaller low half would make some numbers likelier than others.
            if scaled as u32 >= bound || scaled as u32 >= bound.wrapping_neg() % bound {
                return (scaled >> 32) as usize;
            }
        }
    }

    /// One of `items`, which is not empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn next_word(&mut self) -> u32 {
        let state = self.state;
        self.state = state.wrapping_mul(MULTIPLIER).wrapping_add(INCREMENT);
        (((state >> 18 ^ state) >> 27) as u32).rotate_right((state >> 59) as u32)
    }
}
