//! The distances from a region's border to every node on the cuts above it, while an index is built.
//!
//! A sheet has a row for each place of the front, and a column for each [pattern](super::patterns). A path from
//! outside enters by the border, so ranks that share a pattern on the border share one on the cut too. All the
//! work is therefore done on columns, which are far fewer than ranks.
//!
//! The distances to a cut are those inside its own region. So its columns are infinite on that region's border.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use multiversion::multiversion;

use super::tuning::BLOCK_ROWS;
use crate::dissect::minplus::{
    LANES, STRIP_CHUNKS, STRIP_LANES, Strip, chunk_at, relax_strip, relax_strip_by_each,
    vectorise_within_chunks,
};
use crate::dissect::{AlignedChunks, Numbering, Place, Region, TriangularMatrix, Weight};

/// Rank `r` is `anchors[r] + row(place)[column_of[r]]` from the node at `place`.
#[derive(Default)]
pub(super) struct Sheet<W> {
    /// By rank.
    pub anchors: Vec<W>,
    /// By rank. It never falls.
    pub column_of: Vec<u16>,
    /// The number of patterns. [`Self::extend`] adds a column after these for each node of the cut.
    pub columns: usize,
    /// The places of the border, in an order in which neighbours tend to be alike.
    pub order: Vec<Place>,
    /// The strips in a row.
    stride: usize,
    entries: AlignedChunks<W>,
}

impl<W: Weight> Sheet<W> {
    /// The sheet of the whole board, which has no border.
    pub fn of_board(cut_len: usize) -> Self {
        Self::blank(0, cut_len, 0)
    }

    /// Every entry is infinite, and there is room to extend it.
    fn blank(border_len: usize, cut_len: usize, columns: usize) -> Self {
        // A row has a chunk to spare, for loops that run over its end. An odd stride spreads rows over the cache.
        let stride = ((columns + cut_len).next_multiple_of(LANES) / STRIP_LANES + 1) | 1;
        let entries = AlignedChunks::new((border_len + cut_len) * stride * STRIP_CHUNKS);
        Self { columns, stride, entries, ..Self::default() }
    }

    #[inline(always)]
    pub fn row(&self, place: Place) -> &[W] {
        let len = self.stride * STRIP_LANES;
        &self.entries.as_flattened()[place.index() * len..][..len]
    }

    #[inline(always)]
    fn row_mut(&mut self, place: Place) -> &mut [W] {
        let len = self.stride * STRIP_LANES;
        &mut self.entries.as_flattened_mut()[place.index() * len..][..len]
    }

    #[inline(always)]
    fn strip(&self, place: Place, strip: usize) -> &Strip<W> {
        &cast_slice(&self.entries)[place.index() * self.stride + strip]
    }

    /// Lowers one `strip` of the row of a `place` on the cut, by way of some `earlier` places.
    #[inline(always)]
    fn relax(&mut self, place: Place, strip: usize, rows: &TriangularMatrix<W>, earlier: Range<usize>) {
        let strips: &mut [Strip<W>] = cast_slice_mut(&mut self.entries);
        let mut lowered = strips[place.index() * self.stride + strip];
        let vias = strips[earlier.start * self.stride + strip..].chunks(self.stride);
        relax_strip_by_each(&mut lowered, vias.map(|row| &row[0]), &rows.row(place).as_flattened()[earlier]);
        strips[place.index() * self.stride + strip] = lowered;
    }

    /// Fills in the rows and the columns of the cut of `region`, whose [rows](super::ascent) are `rows`.
    pub fn extend(&mut self, region: &Region, rows: &TriangularMatrix<W>) {
        extend(self, region, rows);
    }

    /// The sheet of a `half` of `region`, from the extended sheet of that.
    pub fn restrict(&self, region: &Region, half: &Region) -> Self {
        let mut sheet = restrict(self, region.cut_len(), &region.places_of(half), half.cut_len());
        sheet.set_order(half.clockwise_border());
        sheet
    }

    /// Takes the border in the order of `places`, but one component after another.
    fn set_order(&mut self, mut places: Vec<Place>) {
        places.sort_by_cached_key(|&place| self.row(place).iter().position(|&entry| entry < W::CAP));
        self.order = places;
    }

    /// The sheet of any distances, by place and then by rank.
    #[cfg(test)]
    pub fn of_matrix(matrix: &[Vec<W>], order: Vec<Place>) -> Self {
        let ranks = matrix[0].len();
        let mut whole = Self::blank(matrix.len(), ranks, 0);
        let places: Vec<Place> = (0..matrix.len()).map(Place::new).collect();
        for (&place, row) in places.iter().zip(matrix) {
            whole.row_mut(place)[..ranks].copy_from_slice(row);
        }
        let mut sheet = restrict(&whole, ranks, &places, 0);
        sheet.set_order(order);
        sheet
    }
}

/// One strip of some rows of the border.
struct RowBlock<W> {
    places: Range<usize>,
    /// By lane: the least entry of those rows.
    least: Strip<W>,
    /// The least of all.
    nearest: W,
}

impl<W: Weight> RowBlock<W> {
    #[inline(always)]
    fn new(sheet: &Sheet<W>, places: Range<usize>, strip: usize) -> Self {
        let mut least = [[W::CAP; LANES]; STRIP_CHUNKS];
        for place in Place::range(places.clone()) {
            relax_strip(&mut least, sheet.strip(place, strip), W::default());
        }
        Self { places, least, nearest: least.as_flattened().iter().copied().fold(W::CAP, Ord::min) }
    }

    /// Whether a way through these places could beat one of the `distances` of a node that has this `row`.
    #[inline(always)]
    fn may_lower(&self, distances: &Strip<W>, row: &[W]) -> bool {
        let (mut lowered, least_offset) =
            (*distances, row[self.places.clone()].iter().copied().fold(W::CAP, Ord::min));
        relax_strip(&mut lowered, &self.least, least_offset);
        lowered != *distances
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn extend<W: Weight>(sheet: &mut Sheet<W>, region: &Region, rows: &TriangularMatrix<W>) {
    let columns = sheet.columns;

    // Each pattern goes on to the cut. One strip of a block of rows stays in the cache while it serves the whole cut.
    // The nearest blocks of the border go first, and then most of those that face away can be passed over.
    let mut blocks = Vec::new();
    for strip in 0..columns.div_ceil(STRIP_LANES) {
        for first in (0..region.border_len()).step_by(BLOCK_ROWS) {
            blocks.push(RowBlock::new(sheet, first..region.border_len().min(first + BLOCK_ROWS), strip));
        }
        blocks.sort_unstable_by_key(|block| block.nearest);
        for block in blocks.drain(..) {
            for place in region.cut_places() {
                if block.may_lower(sheet.strip(place, strip), rows.row(place).as_flattened()) {
                    sheet.relax(place, strip, rows, block.places.clone());
                }
            }
        }
        for first in (region.border_len()..region.front_len()).step_by(BLOCK_ROWS) {
            for place in Place::range(first + 1..region.front_len()) {
                sheet.relax(place, strip, rows, first..place.index().min(first + BLOCK_ROWS));
            }
        }
    }

    // A node of the cut reaches each earlier one by way of its row, and distances are symmetric.
    for (node, place) in region.cut_places().enumerate() {
        for strip in columns / STRIP_LANES..(columns + node).div_ceil(STRIP_LANES) {
            sheet.relax(place, strip, rows, region.border_len()..place.index());
        }
        sheet.row_mut(place)[columns + node] = W::default();
        for (earlier_node, earlier_place) in region.cut_places().take(node).enumerate() {
            sheet.row_mut(earlier_place)[columns + node] = sheet.row(place)[columns + earlier_node];
        }
    }
}

/// The rows at `places` of a sheet that was extended by `cut_len` columns, with room for a cut of `room` nodes.
/// Neighbouring patterns that have become equal are merged.
#[multiversion(targets("x86_64+avx2"))]
fn restrict<W: Weight>(whole: &Sheet<W>, cut_len: usize, places: &[Place], room: usize) -> Sheet<W> {
    let columns = whole.columns + cut_len;
    let lanes = columns.next_multiple_of(LANES);
    let mut least = vec![W::CAP; lanes + LANES];
    for &place in places {
        for (least, &entry) in least[..lanes].iter_mut().zip(whole.row(place)) {
            *least = entry.min(*least);
        }
    }

    // By column: not zero if its pattern differs from the one before.
    let mut differences = vec![W::default(); lanes + 1];
    differences[0] = W::CAP;
    for &place in places {
        let row = &whole.row(place)[..=lanes];
        let (before, after) = (row.iter().zip(&least), row[1..].iter().zip(&least[1..]));
        for (difference, (before, after)) in differences[1..].iter_mut().zip(before.zip(after)) {
            *difference = *difference | (excess(*before.0, *before.1) ^ excess(*after.0, *after.1));
        }
    }

    // The columns that are kept are copied a chunk at a time. Each copy overwrites what the last one spilled.
    let (mut copies, mut copy_count) = (vec![(0, 0); columns], 0);
    let (mut merged_into, mut kept, mut in_a_row) = (vec![0; columns + 1], 0, 0);
    for column in 0..columns {
        let is_kept = (differences[column] != W::default()) & (least[column] < W::CAP);
        copies[copy_count] = (column, kept);
        copy_count += usize::from(is_kept & (in_a_row % LANES == 0));
        in_a_row = (in_a_row + 1) * usize::from(is_kept);
        kept += usize::from(is_kept);
        merged_into[column] = kept.saturating_sub(1) as u16;
    }
    let mut half = Sheet::blank(places.len(), room, kept);
    for (index, &place) in places.iter().enumerate() {
        let (own, row) = (half.row_mut(Place::new(index)), whole.row(place));
        for &(from, to) in &copies[..copy_count] {
            vectorise_within_chunks();
            let (mut chunk, least) = (chunk_at(row, from), chunk_at(&least, from));
            for lane in 0..LANES {
                chunk[lane] = excess(chunk[lane], least[lane]);
            }
            own[to..][..LANES].copy_from_slice(&chunk);
        }
        own[kept..][..LANES].fill(W::CAP);
    }

    half.anchors = [&whole.anchors[..], &vec![W::default(); cut_len]].concat();
    half.column_of = whole.column_of.iter().copied().chain(whole.columns as u16..columns as u16).collect();
    for (anchor, column) in half.anchors.iter_mut().zip(&mut half.column_of) {
        *anchor = anchor.plus(least[usize::from(*column)]).min(W::CAP);
        *column = merged_into[usize::from(*column)];
    }
    half
}

/// How much `distance` is over `least`. An infinite one stays so.
#[inline(always)]
fn excess<W: Weight>(distance: W, least: W) -> W {
    distance.wrapping_sub(if distance == W::CAP { W::default() } else { least })
}
