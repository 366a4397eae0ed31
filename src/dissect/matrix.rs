//! Symmetric matrices of distances, and the elimination of nodes from them.
//!
//! Eliminating a node joins each two of its neighbours by the path through it, so the distances
//! between the nodes that remain are unchanged.

use std::ops::Range;

use multiversion::multiversion;
use smallvec::SmallVec;

use super::aligned::AlignedChunks;
use super::minplus::{Chunk, LANES, PANEL, Weight, relax_row, relax_row_by_panel, weight_at};
use super::{Interval, Numbering, Place};

/// Some consecutive rows of a lower triangle. Row `i` has columns `0..=i`, padded to whole chunks.
#[derive(Debug, Default)]
pub(crate) struct TriangularMatrix<W> {
    /// The chunks that the rows before the first would take.
    skipped: u32,
    end: u16,
    chunks: AlignedChunks<W>,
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
pub(crate) fn chunks_of(rows: &Interval<impl Numbering>) -> usize {
    chunks_before(rows.indices().end) - chunks_before(rows.indices().start)
}

impl<W: Weight> TriangularMatrix<W> {
    /// `rows` with every distance infinite.
    #[inline]
    pub fn new(rows: &Interval<impl Numbering>) -> Self {
        let (skipped, end) = (chunks_before(rows.indices().start) as u32, rows.indices().end as u16);
        let mut chunks = AlignedChunks::default();
        chunks.reset(chunks_of(rows));
        Self { skipped, end, chunks }
    }

    /// A whole matrix of `len` nodes, with every distance infinite.
    #[inline]
    pub fn whole(len: usize) -> Self {
        Self::new(&Interval::<Place>::new(0..len))
    }

    /// Makes this a whole matrix of `len` nodes, with every distance infinite.
    #[inline]
    pub fn clear(&mut self, len: usize) {
        (self.skipped, self.end) = (0, len as u16);
        self.chunks.reset(chunks_before(len));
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
        absorb(self, other, places);
    }

    /// The pairs of different nodes that are joined, unless there are more than `most`.
    pub fn links(&self, most: usize) -> Option<Vec<Link<W>>> {
        let mut links = Vec::with_capacity(self.end.into());
        for row in Interval::<Place>::new(1..self.end.into()) {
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
        Self {
            skipped: skipped as u32,
            end: self.end,
            chunks: AlignedChunks::copy_of(&self.chunks[skipped..]),
        }
    }

    /// Drops the rows from `row` on.
    pub fn truncate(&mut self, row: usize) {
        self.chunks.truncate(chunks_before(row));
        self.end = row as u16;
    }

    pub fn heap_bytes(&self) -> usize {
        self.chunks.heap_bytes()
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn absorb<W: Weight>(matrix: &mut TriangularMatrix<W>, other: &TriangularMatrix<W>, places: &[Place]) {
    // The places are a few runs, one for each side of a region.
    let runs: SmallVec<[&[Place]; 4]> =
        places.chunk_by(|one, next| one.index() + 1 == next.index()).collect();
    for (row, &place) in places.iter().enumerate() {
        let own = matrix.row_mut(place).0.as_flattened_mut();
        let mut lengths = &other.row(Place::new(row)).as_flattened()[..row];
        for run in &runs {
            if lengths.is_empty() {
                break;
            }
            let part;
            (part, lengths) = lengths.split_at(run.len().min(lengths.len()));
            for (entry, &length) in own[run[0].index()..].iter_mut().zip(part) {
                *entry = length.min(*entry);
            }
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn eliminate<W: Weight>(chunks: &mut [Chunk<W>], mut nodes: Range<usize>) {
    while !nodes.is_empty() {
        let pivots = nodes.start.max(nodes.end.saturating_sub(PANEL))..nodes.end;
        for pivot in pivots.clone().rev() {
            let (before, via) = chunks.split_at_mut(chunks_before(pivot));
            for row in pivots.start..pivot {
                let offset = weight_at(via, Place::new(row));
                relax_row(&mut before[chunks_before(row)..][..=row / LANES], via, offset);
            }
        }
        let (mut unrelaxed, pivot_rows) = chunks.split_at_mut(chunks_before(pivots.start));
        // A short panel repeats its last pivot, which does no harm.
        let mut vias = [(&*pivot_rows, W::CAP); PANEL];
        for (index, (via, _)) in vias.iter_mut().enumerate() {
            let pivot = (pivots.start + index).min(pivots.end - 1);
            *via = &pivot_rows[chunks_before(pivot) - chunks_before(pivots.start)..];
        }
        for row in 0..pivots.start {
            let own;
            (own, unrelaxed) = unrelaxed.split_at_mut(row / LANES + 1);
            for (via, offset) in &mut vias {
                *offset = weight_at(via, Place::new(row));
            }
            relax_row_by_panel(own, &vias);
        }
        nodes.end = pivots.start;
    }
}
