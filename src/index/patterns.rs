//! The distances from a patch's border to every node on the cuts above it, stored by how they change.
//!
//! The distances of one such node are its *anchor*, which is the least of them, plus a *pattern* over the border.
//! Shortest paths on a plane do not cross, so far nodes that are neighbours see a small patch alike. A *run* of ranks
//! shares one pattern, and the next pattern differs from it in a few steps:
//!
//! ```text
//! rank   to the border     anchor  pattern    stored
//!  0     12 13 14 16       12      0 1 2 4    the pattern
//!  1     13 14 15 17       13      0 1 2 4    nothing but the anchor
//!  2     14 15 14 16       14      0 1 0 2    one change: from the third lane on, add −2
//! ```
//!
//! Only the size rests on that. Changes wrap round, so they give back any matrix exactly, infinite entries too. A rank
//! that the border cannot reach has an infinite anchor, and joins any run.

use multiversion::multiversion;

use super::sheet::Sheet;
use super::tuning::PREFETCHED_CHANGES;
use crate::dissect::minplus::{
    Chunk, LANES, STRIP_CHUNKS, STRIP_LANES, Strip, chunk_at, for_each_chunk, least_lane, lower_masked,
    mask_from, relax_by_sum, relax_strip, vectorise_within_chunks,
};
use crate::dissect::{Numbering, Place, Weight};
use crate::prefetch::prefetch;

/// An amount to add to every lane of a pattern from one on.
#[derive(Clone, Copy, Debug, Default)]
struct PatternChange<W> {
    /// Twice that lane, plus 1 if this change completes a pattern.
    tagged_lane: u16,
    amount: W,
}

#[derive(Debug, Default)]
pub(super) struct Patterns<W> {
    /// By lane: the node of the border.
    places: Box<[Place]>,
    /// By rank.
    anchors: Box<[W]>,
    /// By run: the rank after its last.
    ends: Box<[u16]>,
    /// They begin from a pattern that is all infinite.
    changes: Box<[PatternChange<W>]>,
}

/// What a sweep over the changes writes.
#[derive(Debug, Default)]
pub(super) struct SweepBuffers<W> {
    /// By run: one strip of its pattern.
    strips: Vec<Strip<W>>,
    /// By run: a distance.
    by_run: Vec<W>,
    /// By rank: a distance.
    by_rank: Vec<W>,
}

impl<W> SweepBuffers<W> {
    pub fn heap_bytes(&self) -> usize {
        self.strips.capacity() * size_of::<Strip<W>>()
            + (self.by_run.capacity() + self.by_rank.capacity()) * size_of::<W>()
    }
}

impl<W: Weight> Patterns<W> {
    pub fn new(sheet: &Sheet<W>) -> Self {
        if sheet.columns == 0 {
            return Self { places: sheet.order.as_slice().into(), ..Self::default() };
        }
        let mut column_ends = vec![0; sheet.columns];
        for (rank, &column) in sheet.column_of.iter().enumerate() {
            column_ends[usize::from(column)] = rank as u16 + 1;
        }
        let amounts = amounts(sheet);
        let (mut changes, mut len) = (vec![PatternChange::default(); amounts.len() + 1], 0);
        let mut ends = Vec::with_capacity(sheet.columns);
        for (column, end) in column_ends.into_iter().enumerate() {
            let len_before = len;
            for lane in 0..sheet.order.len() {
                let amount = amounts[lane * sheet.columns + column];
                changes[len] = PatternChange { tagged_lane: 2 * lane as u16, amount };
                len += usize::from(amount != W::default());
            }
            if len == len_before {
                ends.pop();
            }
            changes[len - 1].tagged_lane |= 1;
            ends.push(end);
        }
        Self {
            places: sheet.order.as_slice().into(),
            anchors: sheet.anchors.as_slice().into(),
            ends: ends.as_slice().into(),
            changes: changes[..len].into(),
        }
    }

    /// The bytes of patterns with these numbers of parts.
    pub const fn bytes_for(lanes: usize, ranks: usize, runs: usize, changes: usize) -> usize {
        lanes * size_of::<Place>()
            + ranks * size_of::<W>()
            + runs * size_of::<u16>()
            + changes * size_of::<PatternChange<W>>()
    }

    /// The patterns of `sheet` take no more bytes than this. Their changes are not counted if so many bytes are `ample`
    /// even for a change in every entry.
    pub fn most_bytes(sheet: &Sheet<W>, ample: usize) -> usize {
        let bytes = |changes| Self::bytes_for(sheet.order.len(), sheet.anchors.len(), sheet.columns, changes);
        let worst = bytes(sheet.order.len() * sheet.columns);
        if worst <= ample { worst } else { bytes(count_changes(sheet)) }
    }

    pub fn heap_bytes(&self) -> usize {
        Self::bytes_for(self.places.len(), self.anchors.len(), self.ends.len(), self.changes.len())
    }

    #[inline]
    pub fn border_len(&self) -> usize {
        self.places.len()
    }

    /// Asks for the memory that a sweep over the first `len` ranks will read.
    pub fn prefetch(&self, len: usize) {
        // The later ranks are the nearer ones, and have the most changes.
        let ranks = self.anchors.len().max(1);
        let changes = (self.changes.len() as u64 * (len * len) as u64 / (ranks * ranks) as u64) as usize;
        prefetch(&self.places);
        prefetch(&self.ends);
        prefetch(&self.anchors[..len.min(self.anchors.len())]);
        prefetch(&self.changes[..changes.min(PREFETCHED_CHANGES).min(self.changes.len())]);
    }

    /// From the distances of the `border`, by place, finds those of the first `len` ranks.
    pub fn outward(&self, border: &[W], len: usize, ranks: &mut Vec<W>, buffers: &mut SweepBuffers<W>) {
        outward(self, border, len, ranks, buffers);
    }

    /// From the distances of the first `ranks`, finds those of the `border`, by place.
    pub fn inward(&self, ranks: &[W], border: &mut [W], buffers: &mut SweepBuffers<W>) {
        inward(self, ranks, border, buffers);
    }

    /// The ends of the runs that cover the first `len` ranks.
    #[inline(always)]
    fn runs_within(&self, len: usize) -> &[u16] {
        let whole = self.ends.partition_point(|&end| usize::from(end) < len);
        &self.ends[..self.ends.len().min(whole + 1)]
    }

    /// The strip from lane `first` on, of each of the first `runs` patterns.
    #[inline(always)]
    fn decode<'a>(&self, first: usize, runs: usize, strips: &'a mut Vec<Strip<W>>) -> &'a [Strip<W>] {
        let mut pattern = [[W::CAP; LANES]; STRIP_CHUNKS];
        strips.resize(strips.len().max(runs), pattern);
        let (strips, mut run) = (&mut strips[..runs], 0);
        // A pattern is stored after every change, since a branch on its end could not be predicted.
        for &PatternChange { tagged_lane, amount } in &self.changes {
            let Some(strip) = strips.get_mut(run) else { break };
            let mask = mask_from::<W>(usize::from(tagged_lane / 2).saturating_sub(first));
            for_each_chunk(
                #[inline(always)]
                |index| add_masked(&mut pattern[index], &mask[index], amount),
            );
            *strip = pattern;
            run += usize::from(tagged_lane % 2);
        }
        strips
    }
}

/// Calls `visit` for each lane in turn, with its change in each column: how much more it has risen since the column
/// before than the lane before it has. Most are zero.
#[inline(always)]
fn for_each_lane<W: Weight>(sheet: &Sheet<W>, mut visit: impl FnMut(&[W])) {
    let len = sheet.columns.next_multiple_of(LANES);
    let (mut rises, mut amounts) = (vec![W::default(); len + 1], vec![W::default(); len + 1]);
    for &place in &sheet.order {
        let (row, rises, amounts) = (&sheet.row(place)[..=len], &mut rises[..=len], &mut amounts[..=len]);
        let rise = row[0].wrapping_sub(W::CAP);
        (amounts[0], rises[0]) = (rise.wrapping_sub(rises[0]), rise);
        for before in 0..len {
            let rise = row[before + 1].wrapping_sub(row[before]);
            (amounts[before + 1], rises[before + 1]) = (rise.wrapping_sub(rises[before + 1]), rise);
        }
        visit(&amounts[..sheet.columns]);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn count_changes<W: Weight>(sheet: &Sheet<W>) -> usize {
    let mut total = 0;
    for_each_lane(
        sheet,
        #[inline(always)]
        |amounts| {
            total +=
                usize::from(amounts.iter().map(|&amount| u16::from(amount != W::default())).sum::<u16>());
        },
    );
    total
}

/// The amounts of the changes, by lane and then by column.
#[multiversion(targets("x86_64+avx2"))]
fn amounts<W: Weight>(sheet: &Sheet<W>) -> Vec<W> {
    let mut all = Vec::with_capacity(sheet.order.len() * sheet.columns);
    for_each_lane(sheet, |amounts| all.extend_from_slice(amounts));
    all
}

#[inline(always)]
fn add_masked<W: Weight>(chunk: &mut Chunk<W>, mask: &Chunk<W>, amount: W) {
    let (mut sum, mask) = (*chunk, *mask);
    for lane in 0..LANES {
        sum[lane] = sum[lane].wrapping_add(mask[lane] & amount);
    }
    *chunk = sum;
}

#[multiversion(targets("x86_64+avx2"))]
fn outward<W: Weight>(
    patterns: &Patterns<W>,
    border: &[W],
    len: usize,
    ranks: &mut Vec<W>,
    buffers: &mut SweepBuffers<W>,
) {
    let (ends, SweepBuffers { strips, by_run, .. }) = (patterns.runs_within(len), buffers);
    by_run.clear();
    by_run.resize(ends.len(), W::CAP);
    for (index, places) in patterns.places.chunks(STRIP_LANES).enumerate() {
        let mut lanes = [[W::CAP; LANES]; STRIP_CHUNKS];
        for (lane, place) in lanes.as_flattened_mut().iter_mut().zip(places) {
            *lane = border[place.index()];
        }
        for (nearest, pattern) in
            by_run.iter_mut().zip(patterns.decode(index * STRIP_LANES, ends.len(), strips))
        {
            *nearest = least_sum_of_strips(&lanes, pattern).min(*nearest);
        }
    }

    // Whole chunks are written, and each run overwrites what the last one spilled.
    ranks.clear();
    ranks.resize(len + LANES, W::CAP);
    let mut start = 0;
    for (&end, &nearest) in ends.iter().zip(&*by_run) {
        let end = len.min(end.into());
        while start < end {
            vectorise_within_chunks();
            ranks[start..][..LANES].fill(nearest);
            start += LANES;
        }
        start = end;
    }
    ranks.truncate(len);
    add_anchors(ranks, &patterns.anchors);
}

#[multiversion(targets("x86_64+avx2"))]
fn inward<W: Weight>(patterns: &Patterns<W>, ranks: &[W], border: &mut [W], buffers: &mut SweepBuffers<W>) {
    let (ends, SweepBuffers { strips, by_run, by_rank }) = (patterns.runs_within(ranks.len()), buffers);
    by_rank.clear();
    by_rank.extend_from_slice(ranks);
    add_anchors(by_rank, &patterns.anchors);
    by_rank.extend([W::CAP; LANES]);
    by_run.resize(ends.len(), W::CAP);
    let mut start = 0;
    for (&end, nearest) in ends.iter().zip(&mut *by_run) {
        let (end, mut least) = (ranks.len().min(end.into()), [W::CAP; LANES]);
        while start < end {
            vectorise_within_chunks();
            lower_masked(&mut least, &chunk_at(by_rank, start), end - start);
            start += LANES;
        }
        (*nearest, start) = (least_lane(least), end);
    }

    for (index, places) in patterns.places.chunks(STRIP_LANES).enumerate() {
        let mut lanes = [[W::CAP; LANES]; STRIP_CHUNKS];
        for (&nearest, pattern) in by_run.iter().zip(patterns.decode(index * STRIP_LANES, ends.len(), strips))
        {
            relax_strip(&mut lanes, pattern, nearest);
        }
        let lanes = std::hint::black_box(lanes);
        for (&lane, place) in lanes.as_flattened().iter().zip(places) {
            border[place.index()] = lane;
        }
    }
}

#[inline(always)]
fn add_anchors<W: Weight>(distances: &mut [W], anchors: &[W]) {
    for (distance, &anchor) in distances.iter_mut().zip(anchors) {
        *distance = distance.plus(anchor).min(W::CAP);
    }
}

/// The least sum of two lanes at the same place. It is at most the cap.
#[inline(always)]
fn least_sum_of_strips<W: Weight>(one: &Strip<W>, other: &Strip<W>) -> W {
    let mut least = [W::CAP; LANES];
    for_each_chunk(
        #[inline(always)]
        |index| relax_by_sum(&mut least, &one[index], &other[index]),
    );
    least_lane(least)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    /// By place and then by rank. A rank is often the last one shifted, or that with a step in it.
    fn matrix<W: Weight>(random: &mut Random, largest: u64) -> Vec<Vec<W>> {
        let (places, ranks, percent_infinite) =
            (1 + random.below(140), 1 + random.below(90), random.below(100));
        let mut matrix = vec![Vec::<W>::new(); places];
        for rank in 0..ranks {
            let (kind, step_at, shift) = (random.below(5), random.below(places), random.below(4) as u64);
            for (place, row) in matrix.iter_mut().enumerate() {
                let last = row.last().and_then(|last| last.finite());
                let distance = match kind {
                    0 => None,
                    1 | 2 if rank > 0 => last.map(|last| last + shift),
                    3 if rank > 0 => last.map(|last| last + shift * u64::from(place >= step_at)),
                    _ if random.below(100) < percent_infinite => None,
                    _ => Some(largest / 1000 * random.below(1001) as u64),
                };
                row.push(distance.map_or(W::CAP, W::capped));
            }
        }
        matrix
    }

    fn sweeps_are_min_plus_products<W: Weight>() {
        let (mut random, mut buffers, largest) = (Random::new(1), SweepBuffers::default(), W::CAP.into() - 1);
        let least_sum = |pairs: &mut dyn Iterator<Item = (W, W)>| {
            W::capped(pairs.map(|(one, other)| one.into() + other.into()).fold(u64::MAX, u64::min))
        };
        for round in 0..300 {
            let matrix = matrix::<W>(&mut random, if round % 2 == 0 { largest } else { 1000 });
            let mut order: Vec<Place> = (0..matrix.len()).map(Place::new).collect();
            order.rotate_left(random.below(matrix.len()));
            let sheet = Sheet::of_matrix(&matrix, order);
            let patterns = Patterns::new(&sheet);
            assert!(patterns.heap_bytes() <= Patterns::most_bytes(&sheet, round % 2 * usize::MAX));
            for percent_finite in [3, 30, 100] {
                let len = random.below(matrix[0].len() + 1);
                let mut distances = |len: usize| -> Vec<W> {
                    let draw = |_| {
                        let is_finite = random.below(100) < percent_finite;
                        if is_finite { W::capped(random.below(500) as u64) } else { W::CAP }
                    };
                    (0..len).map(draw).collect()
                };
                let (border, ranks, mut found) = (distances(matrix.len()), distances(len), Vec::new());

                patterns.outward(&border, len, &mut found, &mut buffers);
                let to_rank =
                    |rank| least_sum(&mut matrix.iter().zip(&border).map(|(row, &own)| (row[rank], own)));
                assert_eq!(found, (0..len).map(to_rank).collect::<Vec<W>>(), "round {round}");

                found.resize(matrix.len(), W::default());
                patterns.inward(&ranks, &mut found, &mut buffers);
                let to_place = |row: &Vec<W>| least_sum(&mut row.iter().copied().zip(ranks.iter().copied()));
                assert_eq!(found, matrix.iter().map(to_place).collect::<Vec<W>>(), "round {round}");
            }
        }
    }

    #[test]
    fn sweeps_give_back_any_matrix() {
        sweeps_are_min_plus_products::<u16>();
        sweeps_are_min_plus_products::<u32>();
        sweeps_are_min_plus_products::<u64>();
    }

    #[test]
    fn a_shifted_rank_takes_no_change_and_a_step_takes_one() {
        let matrix: [Vec<u16>; 4] = [vec![12, 13, 14], vec![13, 14, 15], vec![14, 15, 14], vec![16, 17, 16]];
        let patterns = Patterns::new(&Sheet::of_matrix(&matrix, (0..4).map(Place::new).collect()));
        assert_eq!((&*patterns.anchors, &*patterns.ends), (&[12, 13, 14][..], &[2, 3][..]));
        assert_eq!(patterns.changes.len(), 4 + 1);
    }
}
