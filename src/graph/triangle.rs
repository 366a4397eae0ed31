//! Symmetric matrices of distances, and the elimination of nodes from them.
//!
//! Eliminating a node joins each two of its neighbours by the path through it, so the distances
//! between the nodes that remain are unchanged.

use std::ops::Range;

use multiversion::multiversion;

use super::lane::{Chunk, LANES, Lane, relax_row_by_all};

/// The nodes eliminated in one pass over a matrix. Their rows stay in the first-level cache.
const PIVOTS_A_PASS: usize = 16;

/// Some consecutive rows of a lower triangle. Row `i` has columns `0..=i`, padded to whole chunks.
#[derive(Debug, Default)]
pub(crate) struct Triangle<L> {
    /// The chunks that the rows before the first would take.
    skipped: u32,
    end: u16,
    chunks: Vec<Chunk<L>>,
}

/// A finite entry of a matrix. No matrix has 2¹⁶ rows, since no cut has over 2¹² nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link<L> {
    pub ends: [u16; 2],
    pub length: L,
}

/// The chunks of the rows before `row`.
#[inline(always)]
const fn chunks_before(row: usize) -> usize {
    let (whole, rest) = (row / LANES, row % LANES);
    (whole + 1) * (whole * LANES / 2 + rest)
}

/// The chunks of `rows`.
pub(crate) const fn chunks_of(rows: Range<usize>) -> usize {
    chunks_before(rows.end) - chunks_before(rows.start)
}

impl<L: Lane> Triangle<L> {
    /// `rows` with every distance infinite.
    #[inline]
    pub fn new(rows: Range<usize>) -> Self {
        let (skipped, end) = (chunks_before(rows.start) as u32, rows.end as u16);
        Self { skipped, end, chunks: vec![[L::CAP; LANES]; chunks_of(rows)] }
    }

    /// Makes this a whole matrix of `len` nodes, with every distance infinite.
    #[inline]
    pub fn clear(&mut self, len: usize) {
        (self.skipped, self.end) = (0, len as u16);
        self.chunks.clear();
        self.chunks.resize(chunks_before(len), [L::CAP; LANES]);
    }

    #[inline(always)]
    const fn span(&self, row: usize) -> Range<usize> {
        let start = chunks_before(row) - self.skipped as usize;
        start..start + row / LANES + 1
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[Chunk<L>] {
        &self.chunks[self.span(row)]
    }

    /// One row to change, and a way to read those before it.
    #[inline(always)]
    pub fn row_mut<'a>(&'a mut self, row: usize) -> (&'a mut [Chunk<L>], impl Fn(usize) -> &'a [Chunk<L>]) {
        let (span, skipped) = (self.span(row), self.skipped as usize);
        let (before, own) = self.chunks[..span.end].split_at_mut(span.start);
        let before = &*before;
        (own, move |row| &before[chunks_before(row) - skipped..][..=row / LANES])
    }

    /// Lowers the distance between two nodes to `length`.
    #[inline(always)]
    pub fn join(&mut self, one: usize, other: usize, length: L) {
        let start = self.span(one.max(other)).start;
        let entry = &mut self.chunks.as_flattened_mut()[start * LANES + one.min(other)];
        *entry = length.min(*entry);
    }

    /// Joins what `other` joins. Its node `i` is our node `places[i]`, and `places` ascends.
    pub fn absorb(&mut self, other: &Self, places: &[u16]) {
        for (row, &place) in places.iter().enumerate() {
            let own = self.row_mut(place.into()).0.as_flattened_mut();
            for (&length, &place) in other.row(row).as_flattened().iter().zip(&places[..row]) {
                let entry = &mut own[usize::from(place)];
                *entry = length.min(*entry);
            }
        }
    }

    /// The pairs of different nodes that are joined, unless there are more than `most`.
    pub fn links(&self, most: usize) -> Option<Vec<Link<L>>> {
        let mut links = Vec::with_capacity(self.end.into());
        for row in 1..self.end {
            for (column, &length) in (0..row).zip(self.row(row.into()).as_flattened()) {
                if length < L::CAP {
                    links.push(Link { ends: [row, column], length });
                }
            }
            if links.len() > most {
                return None;
            }
        }
        Some(links)
    }

    /// Eliminates the nodes from `keep` on, last first. Each one's row is left as it was at its turn.
    /// The padding of a row may gain distances to later nodes, which are those of real paths.
    #[inline]
    pub fn eliminate(&mut self, keep: usize) {
        eliminate(&mut self.chunks, keep..self.end.into());
    }

    /// A copy of the rows from `row` on.
    pub fn rows_from(&self, row: usize) -> Self {
        let skipped = chunks_before(row);
        Self { skipped: skipped as u32, end: self.end, chunks: self.chunks[skipped..].to_vec() }
    }

    /// Drops the rows from `row` on.
    pub fn truncate(&mut self, row: usize) {
        self.chunks.truncate(chunks_before(row));
        self.end = row as u16;
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.chunks)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn eliminate<L: Lane>(chunks: &mut [Chunk<L>], mut nodes: Range<usize>) {
    while !nodes.is_empty() {
        let pivots = nodes.start.max(nodes.end.saturating_sub(PIVOTS_A_PASS))..nodes.end;
        let starts: [usize; PIVOTS_A_PASS] = std::array::from_fn(|pivot| chunks_before(pivots.start + pivot));
        for row in (0..pivots.end - 1).rev() {
            let end = chunks_before(row + 1);
            let (before, after) = chunks.split_at_mut(end);
            let after = &*after;
            let via = |pivot: usize| {
                let via = &after[starts[pivot % PIVOTS_A_PASS] - end..];
                (via, via[row / LANES][row % LANES])
            };
            // A mask of the pivots joined to this row spares an unpredictable branch for each.
            let later = (row + 1).saturating_sub(pivots.start)..pivots.len();
            let joined = later.fold(0_u32, |mask, pivot| mask | u32::from(via(pivot).1 < L::CAP) << pivot);
            if joined != 0 {
                relax_row_by_all(&mut before[chunks_before(row)..], &Bits(joined).map(via));
            }
        }
        nodes.end = pivots.start;
    }
}

/// The places of the set bits.
#[derive(Clone)]
struct Bits(u32);

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
