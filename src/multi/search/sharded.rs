use rustc_hash::FxHashMap;

use crate::grid::Cell;

const SHARDS: usize = 64;

/// A hash map whose keys are already hashes. It is in shards, since a single table grows by moving all its
/// entries at once, and that would stall a frame.
#[derive(Clone)]
pub(super) struct ShardedMap<V>(Vec<FxHashMap<u64, V>>);

impl<V: Clone> ShardedMap<V> {
    pub fn new() -> Self {
        Self(vec![FxHashMap::default(); SHARDS])
    }

    #[inline]
    pub fn get(&self, hash: u64) -> Option<&V> {
        self.0[shard(hash)].get(&hash)
    }

    #[inline]
    pub fn insert(&mut self, hash: u64, value: V) {
        self.0[shard(hash)].insert(hash, value);
    }
}

/// Shards get uneven shares of the keys, so that they do not all grow at about the same time.
#[inline]
const fn shard(hash: u64) -> usize {
    let [.., low, high] = scrambled(hash).to_le_bytes();
    (low as usize * high as usize * SHARDS) >> 16
}

/// A hash of `cells` after `first`. It has 64 bits on every platform, so the same keys collide everywhere.
#[inline]
pub(super) fn hash_of(first: u64, cells: &[Cell]) -> u64 {
    let mut hash = first;
    for cell in cells {
        hash = (hash.rotate_left(26) ^ cell.index() as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }
    hash
}

/// A different number for each, with no pattern. It is the finaliser of `SplitMix64`.
#[inline]
pub(super) const fn scrambled(number: u64) -> u64 {
    let mixed = (number ^ number >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}
