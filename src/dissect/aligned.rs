//! Chunks in memory that begins on a vector's boundary. An allocator promises less, and then every other load
//! would straddle two cache lines.

use std::ops::{Deref, DerefMut};

use super::minplus::{Chunk, LANES, Weight};
use super::tuning::LEAST_ALIGNED;

const VECTOR_BYTES: usize = 32;

/// The chunks that it takes to hold `len` of them. A few are not worth aligning.
const fn with_padding(len: usize) -> usize {
    if len < LEAST_ALIGNED { len } else { len + 1 }
}

#[derive(Debug, Default)]
pub(crate) struct AlignedChunks<W> {
    /// The chunks, after some padding that is shorter than one.
    weights: Vec<W>,
}

impl<W: Weight> AlignedChunks<W> {
    /// `len` chunks of infinite distances.
    #[inline]
    pub fn new(len: usize) -> Self {
        let mut chunks = Self::default();
        chunks.reset(len);
        chunks
    }

    /// The bytes that [`Self::new`] allocates.
    pub const fn bytes_for(len: usize) -> usize {
        with_padding(len) * size_of::<Chunk<W>>()
    }

    /// Drops the contents, and makes room for `len` chunks.
    #[inline]
    fn clear_for(&mut self, len: usize) {
        self.weights.clear();
        self.weights.reserve(with_padding(len) * LANES);
        if with_padding(len) > len {
            let padding = self.weights.as_ptr().align_offset(VECTOR_BYTES) % LANES;
            self.weights.resize(padding, W::CAP);
        }
    }

    /// Makes this `len` chunks of infinite distances.
    #[inline]
    pub fn reset(&mut self, len: usize) {
        self.clear_for(len);
        self.weights.resize(self.padding() + len * LANES, W::CAP);
    }

    pub fn copy_of(chunks: &[Chunk<W>]) -> Self {
        let mut copy = Self::default();
        copy.clear_for(chunks.len());
        copy.weights.extend_from_slice(chunks.as_flattened());
        copy
    }

    pub fn truncate(&mut self, len: usize) {
        self.weights.truncate(self.padding() + len * LANES);
    }

    pub fn heap_bytes(&self) -> usize {
        self.weights.capacity() * size_of::<W>()
    }

    #[inline(always)]
    fn padding(&self) -> usize {
        self.weights.len() % LANES
    }
}

impl<W: Weight> Deref for AlignedChunks<W> {
    type Target = [Chunk<W>];

    #[inline(always)]
    fn deref(&self) -> &[Chunk<W>] {
        bytemuck::cast_slice(&self.weights[self.padding()..])
    }
}

impl<W: Weight> DerefMut for AlignedChunks<W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Chunk<W>] {
        let padding = self.padding();
        bytemuck::cast_slice_mut(&mut self.weights[padding..])
    }
}
