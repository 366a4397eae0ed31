//! All that a query needs of a dissection: which leaf holds a cell, and how many cuts two cells share.
//!
//! The forks lie in preorder, so those that one search passes last are close together in memory.

use crate::dissect::{Rect, Region};
use crate::grid::Pos;
use crate::prefetch::prefetch;

#[derive(Clone, Copy, Debug, Default)]
struct Fork {
    /// The first row or column of the second half.
    line: u32,
    /// The number of leaves in the first half. It is 0 if this is a leaf itself.
    first_leaves: u32,
    /// The number of nodes on this cut and the cuts above it.
    ranks: u16,
    axis: u8,
}

impl Fork {
    fn new(second_half: &Rect, whole: &Region, first_leaves: usize) -> Self {
        let axis = usize::from(second_half.start[1] != whole.rect.start[1]);
        Self {
            line: second_half.start[axis],
            first_leaves: first_leaves as u32,
            ranks: whole.rank_count() as u16,
            axis: axis as u8,
        }
    }

    #[inline(always)]
    const fn is_in_second_half(self, pos: Pos) -> bool {
        (if self.axis == 0 { pos.row } else { pos.col }) >= self.line as usize
    }

    /// How far on the fork of one half lies.
    #[inline(always)]
    const fn offset_of_half(self, is_second: bool) -> usize {
        if is_second { 2 * self.first_leaves as usize } else { 1 }
    }
}

/// A k-d tree with a value at each leaf.
#[derive(Debug)]
pub(super) struct KdTree<L> {
    forks: Vec<Fork>,
    leaves: Vec<L>,
}

impl<L> KdTree<L> {
    /// The bytes that a tree takes for each leaf.
    pub const LEAF_BYTES: usize = size_of::<L>() + 2 * size_of::<Fork>();

    pub fn with_capacity(leaves: usize) -> Self {
        Self { forks: Vec::with_capacity(2 * leaves), leaves: Vec::with_capacity(leaves) }
    }

    /// Adds a leaf, within which any two cells share `ranks` ranks.
    pub fn push_leaf(&mut self, leaf: L, ranks: usize) {
        self.forks.push(Fork { ranks: ranks as u16, ..Fork::default() });
        self.leaves.push(leaf);
    }

    /// Adds the fork of `whole`, and its first half by `push_first`. The second half must follow.
    pub fn push_fork(&mut self, second_half: &Rect, whole: &Region, push_first: impl FnOnce(&mut Self)) {
        let (index, leaves_before) = (self.forks.len(), self.leaves.len());
        self.forks.push(Fork::default());
        push_first(self);
        self.forks[index] = Fork::new(second_half, whole, self.leaves.len() - leaves_before);
    }

    /// The tree of `whole`, from those of its halves.
    pub fn join(first: Self, second: Self, second_half: &Rect, whole: &Region) -> Self {
        let mut tree = Self::with_capacity(first.leaves.len() + second.leaves.len());
        tree.forks.push(Fork::new(second_half, whole, first.leaves.len()));
        for half in [first, second] {
            tree.forks.extend(half.forks);
            tree.leaves.extend(half.leaves);
        }
        tree
    }

    #[inline(always)]
    pub fn leaves(&self) -> &[L] {
        &self.leaves
    }

    pub fn prefetch(&self) {
        prefetch(&self.forks);
        prefetch(&self.leaves);
    }

    /// The number and the rectangle of the leaf that holds `pos`, if the tree covers `rect`.
    #[inline(always)]
    pub fn find(&self, mut rect: Rect, pos: Pos) -> (usize, Rect) {
        let (mut index, mut leaf) = (0, 0);
        loop {
            let fork = self.forks[index];
            if fork.first_leaves == 0 {
                return (leaf, rect);
            }
            // Either half is as likely, so the choices below must compile without a branch.
            let is_second = fork.is_in_second_half(pos);
            let corner = if is_second { &mut rect.start } else { &mut rect.end };
            corner[usize::from(fork.axis)] = fork.line;
            leaf += usize::from(is_second) * fork.first_leaves as usize;
            index += fork.offset_of_half(is_second);
        }
    }

    /// The number of ranks that stand for the same nodes above both positions.
    #[inline(always)]
    pub fn shared_ranks(&self, one: Pos, other: Pos) -> usize {
        let mut index = 0;
        loop {
            let fork = self.forks[index];
            let is_second = fork.is_in_second_half(one);
            if (fork.first_leaves == 0) | (is_second != fork.is_in_second_half(other)) {
                return fork.ranks.into();
            }
            index += fork.offset_of_half(is_second);
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.forks.capacity() * size_of::<Fork>() + self.leaves.capacity() * size_of::<L>()
    }
}
