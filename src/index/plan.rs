//! How much of the index to keep.
//!
//! The largest regions keep labels, the middle ones rows, and the smallest nothing, so a plan is two
//! tiers. The dissection tells what each pair would weigh and how much a query would read, and the
//! plan is the quickest pair that fits the budget.

use super::layout::Home;
use super::passages::Passages;
use crate::graph::lane::LANES;
use crate::graph::{Dissection, Node, Region, Triangle, chunks_of};
use crate::grid::Shape;

// Time is counted in the bytes that a query could read meanwhile, about 16 a nanosecond. The three
// costs are from profiles of `random20` at 128 to 1024, and only their order of magnitude matters.

/// To begin on a row.
const ROW_TIME: u64 = 96;
/// To begin on a label, which is seldom in the cache.
const LABEL_TIME: u64 = 256;
/// To settle a node in a search.
pub(super) const NODE_TIME: u64 = 320;

/// A byte is worth building only if it saves a query the time to read one in this many. Without
/// that limit the warehouse map takes twice as long to prepare, for a microsecond a query.
const PAYBACK: u64 = 1000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// Regions below this tier keep nothing, and are searched.
    pub kept_tier: usize,
    /// Regions from this tier on keep labels. It is at least `kept_tier`.
    pub labelled_tier: usize,
    /// What it will hold, passages aside.
    pub bytes: u64,
    /// The mean time of a query.
    pub time: u64,
}

/// Sums over the regions of one tier. Times are weighted by area, as is a query's chance to meet them.
#[derive(Clone, Copy, Default)]
struct Tier {
    halves: u64,
    row_chunks: u64,
    label_chunks: u64,
    row_time: u64,
    /// For the regions at which a sweep would meet labels, if they began at this tier.
    label_time: u64,
    /// For the regions that would be searched, if rows began at this tier.
    search_time: u64,
}

impl Plan {
    /// The quickest plan within `budget` bytes, if there is one that keeps anything.
    pub fn best(plans: impl Iterator<Item = Self>, budget: usize) -> Option<Self> {
        plans.filter(|plan| plan.bytes <= budget as u64).min_by_key(|plan| plan.time + plan.bytes / PAYBACK)
    }

    /// Every plan for tables whose lanes have these `widths` in bytes.
    pub fn all(
        shape: &Shape,
        dissection: &Dissection,
        widths: &[usize],
    ) -> impl Iterator<Item = Self> + use<> {
        let (tables, chunk_bytes) = (widths.len() as u64, (LANES * widths.iter().sum::<usize>()) as u64);
        let tiers = sum_tiers(dissection, tables, chunk_bytes);
        let region_bytes =
            size_of::<Region>() + size_of::<Passages>() + widths.len() * size_of::<Triangle<u16>>();
        let (area, home_bytes) = (shape.area() as u64, (Node::slots(shape) * size_of::<Home>()) as u64);
        let top = tiers.len() - 1;
        let pairs = (0..top).flat_map(move |kept| (kept..=top).map(move |labelled| (kept, labelled)));
        pairs.map(move |(kept_tier, labelled_tier)| {
            let (rows, labels) = (&tiers[kept_tier..labelled_tier], &tiers[labelled_tier..]);
            let sum = |tiers: &[Tier], part: fn(&Tier) -> u64| tiers.iter().map(part).sum::<u64>();
            let chunks = sum(rows, |tier| tier.row_chunks) + sum(labels, |tier| tier.label_chunks);
            let regions = 1 + sum(&tiers[kept_tier..], |tier| tier.halves);
            let sweep = sum(rows, |tier| tier.row_time) + labels[0].label_time + tiers[kept_tier].search_time;
            Self {
                kept_tier,
                labelled_tier,
                bytes: chunks * chunk_bytes
                    + regions * region_bytes as u64
                    + if kept_tier == 0 { home_bytes } else { 0 },
                // Up from one end, and down to the other.
                time: 2 * sweep / area,
            }
        })
    }
}

/// One more than there are tiers: the last has no regions.
fn sum_tiers(dissection: &Dissection, tables: u64, chunk_bytes: u64) -> Vec<Tier> {
    let regions = dissection.regions();
    let mut tiers = vec![Tier::default(); regions[0].tier() + 2];
    let mut nodes_inside = vec![0; regions.len()];
    for (index, region) in regions.iter().enumerate().rev() {
        let (tier, area) = (region.tier(), region.rect.area() as u64);
        let (cut_len, row_chunks) = (region.cut_ranks().len() as u64, chunks_of(region.cut_places()) as u64);
        // Two ends share about half of a label.
        let label_time = tables * LABEL_TIME + chunk_bytes * (region.cut_ranks().end / LANES + 1) as u64 / 2;
        tiers[tier].row_chunks += row_chunks;
        tiers[tier].label_chunks += chunks_of(region.cut_ranks()) as u64;
        tiers[tier].row_time += area * (row_chunks * chunk_bytes + cut_len * tables * ROW_TIME);
        nodes_inside[index] = cut_len;
        let Some(halves) = region.halves() else {
            tiers[0].label_time += area * 3 * label_time;
            continue;
        };
        for id in halves {
            let (half, area) = (&dissection[id], dissection[id].rect.area() as u64);
            nodes_inside[index] += nodes_inside[id];
            tiers[tier].halves += 1;
            for between in &mut tiers[half.tier() + 1..=tier] {
                between.label_time += area * half.border_len() as u64 * label_time;
                between.search_time += area * nodes_inside[id] * tables * NODE_TIME;
            }
        }
    }
    tiers
}
