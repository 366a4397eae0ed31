//! How much of the index to keep.
//!
//! The largest regions keep labels, the middle ones rows, and the smallest nothing, so the choice is two
//! tiers. The dissection tells what each pair would weigh and how much a query would read, and the index
//! takes the quickest pair that fits the budget.

use super::shortcuts::Shortcuts;
use super::tuning::{LABEL_TIME, NODE_TIME, PAYBACK, ROW_TIME};
use crate::dissect::minplus::LANES;
use crate::dissect::{Dissection, NodeSlot, Region, TriangularMatrix, chunks_of, with_padding};
use crate::graph::Node;
use crate::grid::Shape;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tiers {
    /// Regions below this tier keep nothing, and are searched.
    pub kept: usize,
    /// Regions from this tier on keep labels. It is at least `kept`.
    pub labelled: usize,
    /// What it will hold, shortcuts aside.
    pub bytes: u64,
    /// The mean time of a query.
    pub time: u64,
}

/// Sums over the regions of one tier. Times are weighted by area, as is a query's chance to meet them.
#[derive(Clone, Copy, Default)]
struct TierSums {
    halves: u64,
    row_chunks: u64,
    label_chunks: u64,
    row_time: u64,
    /// For the regions at which a sweep would meet labels, if they began at this tier.
    label_time: u64,
    /// For the regions that would be searched, if rows began at this tier.
    search_time: u64,
}

impl Tiers {
    /// The quickest choice within `budget` bytes, if there is one that keeps anything.
    pub fn best(choices: impl Iterator<Item = Self>, budget: usize) -> Option<Self> {
        choices
            .filter(|choice| choice.bytes <= budget as u64)
            .min_by_key(|choice| choice.time + choice.bytes / PAYBACK)
    }

    /// Every choice for tables whose weights have these `widths` in bytes.
    pub fn all(
        shape: &Shape,
        dissection: &Dissection,
        widths: &[usize],
    ) -> impl Iterator<Item = Self> + use<> {
        let (tables, chunk_bytes) = (widths.len() as u64, (LANES * widths.iter().sum::<usize>()) as u64);
        let sums = sum_tiers(dissection, tables, chunk_bytes);
        let region_bytes =
            size_of::<Region>() + size_of::<Shortcuts>() + widths.len() * size_of::<TriangularMatrix<u16>>();
        let (area, slot_bytes) = (shape.area() as u64, (Node::count(shape) * size_of::<NodeSlot>()) as u64);
        let top = sums.len() - 1;
        let pairs = (0..top).flat_map(move |kept| (kept..=top).map(move |labelled| (kept, labelled)));
        pairs.map(move |(kept, labelled)| {
            let (rows, labels) = (&sums[kept..labelled], &sums[labelled..]);
            let sum = |sums: &[TierSums], part: fn(&TierSums) -> u64| sums.iter().map(part).sum::<u64>();
            let chunks = sum(rows, |tier| tier.row_chunks) + sum(labels, |tier| tier.label_chunks);
            let regions = 1 + sum(&sums[kept..], |tier| tier.halves);
            let sweep = sum(rows, |tier| tier.row_time) + labels[0].label_time + sums[kept].search_time;
            Self {
                kept,
                labelled,
                bytes: chunks * chunk_bytes
                    + regions * region_bytes as u64
                    + if kept == 0 { slot_bytes } else { 0 },
                // Up from one end, and down to the other.
                time: 2 * sweep / area,
            }
        })
    }
}

/// One more than there are tiers: the last has no regions.
fn sum_tiers(dissection: &Dissection, tables: u64, chunk_bytes: u64) -> Vec<TierSums> {
    let regions = dissection.regions();
    let mut sums = vec![TierSums::default(); regions[0].tier() + 2];
    let mut nodes_inside = vec![0; regions.len()];
    for (index, region) in regions.iter().enumerate().rev() {
        let (tier, area) = (region.tier(), region.rect.area() as u64);
        let cut_len = region.cut_ranks().len() as u64;
        let row_chunks = with_padding(chunks_of(&region.cut_places())) as u64;
        // Two ends share about half of a label.
        let label_time = tables * LABEL_TIME + chunk_bytes * (region.rank_count() / LANES + 1) as u64 / 2;
        sums[tier].row_chunks += row_chunks;
        sums[tier].label_chunks += with_padding(chunks_of(&region.cut_ranks())) as u64;
        sums[tier].row_time += area * (row_chunks * chunk_bytes + cut_len * tables * ROW_TIME);
        nodes_inside[index] = cut_len;
        let Some(halves) = region.halves() else {
            sums[0].label_time += area * 3 * label_time;
            continue;
        };
        for id in halves {
            let (half, area) = (&dissection[id], dissection[id].rect.area() as u64);
            nodes_inside[index] += nodes_inside[id];
            sums[tier].halves += 1;
            for between in &mut sums[half.tier() + 1..=tier] {
                between.label_time += area * half.border_len() as u64 * label_time;
                between.search_time += area * nodes_inside[id] * tables * NODE_TIME;
            }
        }
    }
    sums
}
