//! Symmetric matrices of distances, and the elimination of nodes from them.
//!
//! Eliminating a node joins each two of its neighbours by the path through it, so the distances
//! between the nodes that remain are unchanged.

use std::ops::Range;

use multiversion::multiversion;

use super::aligned::AlignedChunks;
use super::minplus::{
    Chunk, LANES, PANEL, Weight, lower_masked, relax_row, relax_row_by_panel, vectorise_within_chunks,
    weight_at,
};
use super::{Numbering, Place};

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

impl<W: Weight> TriangularMatrix<W> {
    /// A whole matrix of `len` nodes, with every distance infinite.
    #[inline]
    pub fn whole(len: usize) -> Self {
        Self { skipped: 0, end: len as u16, chunks: AlignedChunks::new(chunks_before(len)) }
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
    pub fn row(&self, row: Place) -> &[Chunk<W>] {
        &self.chunks[self.chunk_range(row.index())]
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
        for row in Place::range(1..self.end.into()) {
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
        let chunks = AlignedChunks::copy_of(&self.chunks[skipped..]);
        Self { skipped: skipped as u32, end: self.end, chunks }
    }

    /// Drops the rows from `row` on.
    pub fn truncate(&mut self, row: usize) {
        self.chunks.truncate(chunks_before(row));
        self.end = row as u16;
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn absorb<W: Weight>(matrix: &mut TriangularMatrix<W>, other: &TriangularMatrix<W>, places: &[Place]) {
    let (own, other) = (matrix.chunks.as_flattened_mut(), other.chunks.as_flattened());
    // The places are a few runs, one for each side of a region. A run is taken a chunk of columns at a time.
    let runs = places.chunk_by(|one, next| one.index() + 1 == next.index());
    let mut column = 0;
    for part in runs.flat_map(|run| run.chunks(LANES)) {
        for (row, place) in places.iter().enumerate().skip(column + 1) {
            let entries = &mut own[chunks_before(place.index()) * LANES + part[0].index()..];
            lower_first(entries, &other[chunks_before(row) * LANES + column..], part.len().min(row - column));
        }
        column += part.len();
    }
}

/// Lowers the first `len` of the `entries` to the `lengths`. That is at most a chunk.
#[inline(always)]
fn lower_first<W: Weight>(entries: &mut [W], lengths: &[W], len: usize) {
    vectorise_within_chunks();
    if let (Some(chunk), Some(lengths)) = (entries.first_chunk_mut(), lengths.first_chunk()) {
        lower_masked(chunk, lengths, len);
    } else {
        for (entry, &length) in entries.iter_mut().zip(&lengths[..len]) {
            *entry = length.min(*entry);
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
