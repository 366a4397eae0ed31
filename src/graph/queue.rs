//! A priority queue for keys that never fall below the last one popped.
//!
//! Keys within 64 of that one go in a ring of buckets, and the few beyond in a heap. A bucket is a
//! stack, so among equal keys A* follows the newest path, which is the one nearest its goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: u64 = u64::BITS as u64;

#[derive(Clone, Debug)]
pub(crate) struct BucketQueue<T> {
    near: [Vec<T>; BUCKETS as usize],
    /// One bit for each bucket that holds an item.
    occupied: u64,
    /// The last key popped.
    floor: u64,
    far: BinaryHeap<Reverse<(u64, T)>>,
}

impl<T: Ord> Default for BucketQueue<T> {
    fn default() -> Self {
        Self { near: [const { Vec::new() }; BUCKETS as usize], occupied: 0, floor: 0, far: BinaryHeap::new() }
    }
}

impl<T: Ord> BucketQueue<T> {
    pub fn clear(&mut self) {
        while self.occupied != 0 {
            self.near[self.occupied.trailing_zeros() as usize].clear();
            self.occupied &= self.occupied - 1;
        }
        self.far.clear();
        self.floor = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, item: T) {
        if key - self.floor < BUCKETS {
            self.near[(key % BUCKETS) as usize].push(item);
            self.occupied |= 1 << (key % BUCKETS);
        } else {
            self.far.push(Reverse((key, item)));
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let ahead = self.occupied.rotate_right((self.floor % BUCKETS) as u32).trailing_zeros();
        let near_key = self.floor + u64::from(ahead);
        if self.occupied == 0 || self.far.peek().is_some_and(|Reverse((key, _))| *key < near_key) {
            let Reverse((key, item)) = self.far.pop()?;
            self.floor = key;
            return Some(item);
        }
        self.floor = near_key;
        let bucket = &mut self.near[(near_key % BUCKETS) as usize];
        self.occupied ^= u64::from(bucket.len() == 1) << (near_key % BUCKETS);
        bucket.pop()
    }

    pub fn heap_bytes(&self) -> usize {
        let near: usize = self.near.iter().map(Vec::capacity).sum();
        near * size_of::<T>() + self.far.capacity() * size_of::<(u64, T)>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pops_in_the_order_of_a_heap() {
        let mut rng = crate::random::Random::new(2);
        let mut queue = BucketQueue::default();
        for _ in 0..20 {
            let (mut heap, mut floor) = (BinaryHeap::new(), 0);
            queue.clear();
            for _ in 0..500 {
                for _ in 0..rng.below(3) {
                    let key = floor + rng.below(130) as u64;
                    queue.push(key, key);
                    heap.push(Reverse(key));
                }
                let least = heap.pop().map(|Reverse(key)| key);
                assert_eq!(queue.pop(), least);
                floor = least.unwrap_or(floor);
            }
        }
    }
}
