//! A priority queue for keys that never fall below the last one popped.
//!
//! Keys within 64 of that one go in a ring of buckets, and the few beyond in a heap. A bucket is a
//! stack, so among equal keys A* follows the newest path, which is the one nearest its goal. The stacks
//! are linked lists in one array, so together they hold no more memory than the fullest queue needed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::replace;

const BUCKETS: u64 = u64::BITS as u64;

/// The end of a list.
const NIL: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct BucketQueue<T> {
    /// Each item, and the index of the one below it in its list.
    items: Vec<T>,
    below: Vec<u32>,
    /// The top of each bucket, and of the list of unused entries.
    tops: [u32; BUCKETS as usize],
    unused: u32,
    /// One bit for each bucket that holds an item.
    occupied: u64,
    /// The last key popped.
    floor: u64,
    /// Each is a key above the index of its item, since one number compares without a branch.
    far: BinaryHeap<Reverse<u128>>,
}

impl<T> Default for BucketQueue<T> {
    fn default() -> Self {
        let (tops, far) = ([NIL; BUCKETS as usize], BinaryHeap::new());
        Self { items: Vec::new(), below: Vec::new(), tops, unused: NIL, occupied: 0, floor: 0, far }
    }
}

impl<T: Copy> BucketQueue<T> {
    pub fn clear(&mut self) {
        self.items.clear();
        self.below.clear();
        self.far.clear();
        (self.tops, self.unused, self.occupied, self.floor) = ([NIL; BUCKETS as usize], NIL, 0, 0);
    }

    #[inline(always)]
    pub fn push(&mut self, key: u64, item: T) {
        let mut index = self.unused;
        if index == NIL {
            index = self.items.len() as u32;
            self.items.push(item);
            self.below.push(NIL);
        } else {
            (self.items[index as usize], self.unused) = (item, self.below[index as usize]);
        }
        if key - self.floor >= BUCKETS {
            return self.far.push(Reverse(u128::from(key) << 64 | u128::from(index)));
        }
        self.below[index as usize] = replace(&mut self.tops[(key % BUCKETS) as usize], index);
        self.occupied |= 1 << (key % BUCKETS);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let ahead = self.occupied.rotate_right((self.floor % BUCKETS) as u32).trailing_zeros();
        let near_key = self.floor + u64::from(ahead);
        let key_of = |entry: u128| (entry >> 64) as u64;
        let index = if self.occupied == 0 || self.far.peek().is_some_and(|far| key_of(far.0) < near_key) {
            let Reverse(entry) = self.far.pop()?;
            self.floor = key_of(entry);
            entry as u32
        } else {
            self.floor = near_key;
            let top = &mut self.tops[(near_key % BUCKETS) as usize];
            let index = replace(top, self.below[*top as usize]);
            self.occupied ^= u64::from(*top == NIL) << (near_key % BUCKETS);
            index
        };
        self.below[index as usize] = replace(&mut self.unused, index);
        Some(self.items[index as usize])
    }

    pub fn heap_bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>()
            + self.below.capacity() * size_of::<u32>()
            + self.far.capacity() * size_of::<u128>()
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
