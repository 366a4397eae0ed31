//! Symmetric matrices of distances, and the elimination of nodes from them.
//!
//! Eliminating a node joins each two of its neighbours by the path through it, so the distances
//! between the nodes that remain are unchanged.

use std::ops::Range;

use multiversion::multiversion;

use super::minplus::{Chunk, LANES, Weight, relax_row_by_all};
use super::tuning::PIVOTS_A_PASS;
use super::{Numbering, Place, Span};
use crate::grid::SetBits;

/// Some consecutive rows of a lower triangle. Row `i` has columns `0..=i`, padded to whole chunks.
#[derive(Debug, Default)]
pub(crate) struct TriangularMatrix<W> {
    /// The chunks that the rows before the first would take.
    skipped: u32,
    end: u16,
    chunks: Vec<Chunk<W>>,
}

/// A finite entry of a matrix. No matrix has 2¹⁶ rows, since no cut has over 2¹² nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link<W> {
    pub ends: [Place; 2],
    pub length: W,
}

/// The chunks of the rows before `row`.
#[inline(always)]
const fn chunks_before(row: usize) -> usize {
    let (whole, rest) = (row / LANES, row % LANES);
    (whole + 1) * (whole * LANES / 2 + rest)
}

/// The chunks of `rows`.
pub(crate) fn chunks_of(rows: &Span<impl Numbering>) -> usize {
    chunks_before(rows.indices().end) - chunks_before(rows.indices().start)
}

impl<W: Weight> TriangularMatrix<W> {
    /// `rows` with every distance infinite.
    #[inline]
    pub fn new(rows: &Span<impl Numbering>) -> Self {
        let (skipped, end) = (chunks_before(rows.indices().start) as u32, rows.indices().end as u16);
        Self { skipped, end, chunks: vec![[W::CAP; LANES]; chunks_of(rows)] }
    }

    /// A whole matrix of `len` nodes, with every distance infinite.
    #[inline]
    pub fn whole(len: usize) -> Self {
        Self::new(&Span::<Place>::new(0..len))
    }

    /// Makes this a whole matrix of `len` nodes, with every distance infinite.
    #[inline]
    pub fn clear(&mut self, len: usize) {
        (self.skipped, self.end) = (0, len as u16);
        self.chunks.clear();
        self.chunks.resize(chunks_before(len), [W::CAP; LANES]);
    }

    #[inline(always)]
    const fn chunk_range(&self, row: usize) -> Range<usize> {
        let start = chunks_before(row) - self.skipped as usize;
        start..start + row / LANES + 1
    }

    #[inline(always)]
    pub fn row(&self, row: impl Numbering) -> &[Chunk<W>] {
        &self.chunks[self.chunk_range(row.index())]
    }

    /// One row to change, and a way to read those before it.
    #[inline(always)]
    pub fn row_mut<'a, N: Numbering>(
        &'a mut self,
        row: N,
    ) -> (&'a mut [Chunk<W>], impl Fn(N) -> &'a [Chunk<W>]) {
        let (range, skipped) = (self.chunk_range(row.index()), self.skipped as usize);
        let (before, own) = self.chunks[..range.end].split_at_mut(range.start);
        let before = &*before;
        (own, move |row: N| &before[chunks_before(row.index()) - skipped..][..=row.index() / LANES])
    }

    /// Lowers the distance between two nodes to `length`.
    #[inline(always)]
    pub fn join(&mut self, one: Place, other: Place, length: W) {
        let (row, column) = (one.index().max(other.index()), one.index().min(other.index()));
        let start = self.chunk_range(row).start;
        let entry = &mut self.chunks.as_flattened_mut()[start * LANES + column];
        *entry = length.min(*entry);
    }

    /// Joins what `other` joins. Its node `i` is our node `places[i]`, and `places` ascends.
    pub fn absorb(&mut self, other: &Self, places: &[Place]) {
        for (row, &place) in places.iter().enumerate() {
            let own = self.row_mut(place).0.as_flattened_mut();
            for (&length, &column) in other.row(Place::new(row)).as_flattened().iter().zip(&places[..row]) {
                let entry = &mut own[column.index()];
                *entry = length.min(*entry);
            }
        }
    }

    /// The pairs of different nodes that are joined, unless there are more than `most`.
    pub fn links(&self, most: usize) -> Option<Vec<Link<W>>> {
        let mut links = Vec::with_capacity(self.end.into());
        for row in Span::<Place>::new(1..self.end.into()) {
            for (column, &length) in self.row(row).as_flattened()[..row.index()].iter().enumerate() {
                if length < W::CAP {
                    links.push(Link { ends: [row, Place::new(column)], length });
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
fn eliminate<W: Weight>(chunks: &mut [Chunk<W>], mut nodes: Range<usize>) {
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
            let joined = later.fold(0_u32, |mask, pivot| mask | u32::from(via(pivot).1 < W::CAP) << pivot);
            if joined != 0 {
                relax_row_by_all(&mut before[chunks_before(row)..], &SetBits(joined.into()).map(via));
            }
        }
        nodes.end = pivots.start;
    }
}
