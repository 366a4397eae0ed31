//! How fine an index is to be.
//!
//! The largest regions are halved into patches, the middle ones are labelled, and the smallest are searched. The
//! size of the patterns is known only once they are found, so the tiers here come from a hopeful estimate. They
//! say how far the [descent](super::descent) may go, and it stops sooner wherever the budget would be passed.

use super::ascent::BuildInput;
use super::patch::Patch;
use super::patterns::Patterns;
use super::tuning::{
    CACHED_BYTES, CHANGES_A_LANE, LABELLED_TIER, ONE_PATCH_BYTES, PATCH_TIER, ROW_BYTES_A_CELL,
    SMALL_PATCH_TIER, USEFUL_TIERS,
};
use crate::dissect::minplus::Chunk;
use crate::dissect::{Dissection, Region, Weight};
use crate::graph::Metric;

#[derive(Clone, Copy, Debug)]
pub(super) struct Tiers {
    /// Regions from this tier on are halved. The largest below it are the patches.
    pub halved: usize,
    /// Regions from this tier on have labels. It is at most `halved`.
    pub labelled: usize,
    /// The ascent keeps the rows from this tier on, and the descent works out the others again. It is at least `labelled`.
    pub kept: usize,
}

/// The part of a `budget` that patterns may take. Patches of half the width take about twice the bytes in patterns,
/// and half the bytes in labels. So the leaves can be smallest if the two share the budget evenly.
pub(super) const fn room_for_patterns(budget: usize) -> usize {
    budget / 2
}

impl Tiers {
    /// The finest tiers that pay, and that may fit in `budget` bytes. `None` if a search would be as quick.
    pub fn choose<W: Weight>(input: &BuildInput<'_>, budget: usize) -> Option<Self> {
        let (dissection, root) = (input.dissection, input.dissection.root());
        let pattern_bytes = |halved| {
            sum(dissection, root, halved, &|patch| {
                let lanes = patch.border_len();
                Patterns::<W>::bytes_for(lanes, patch.ranks_above(), 0, CHANGES_A_LANE * lanes)
            })
        };
        let label_bytes = |halved, labelled| {
            sum(dissection, root, halved, &|patch| Patch::<W>::label_bytes(input, patch, labelled))
        };

        let one_patch = root.tier() + 1;
        let small_boards = [
            (Self { halved: one_patch, labelled: 0, kept: 0 }, ONE_PATCH_BYTES),
            (Self { halved: SMALL_PATCH_TIER, labelled: 0, kept: 0 }, CACHED_BYTES),
            (Self { halved: PATCH_TIER, labelled: 1, kept: 1 }, CACHED_BYTES),
        ];
        for (tiers, most_bytes) in small_boards {
            // The first test spares a large board the sums.
            if root.inner_nodes() < most_bytes / size_of::<Chunk<W>>()
                && 2 * pattern_bytes(tiers.halved) + label_bytes(tiers.halved, tiers.labelled)
                    < budget.min(most_bytes)
            {
                return Some(tiers);
            }
        }

        let mut halved = one_patch;
        while halved > PATCH_TIER && pattern_bytes(halved - 1) <= room_for_patterns(budget) {
            halved -= 1;
        }
        let (mut labelled, left) = (halved, budget.saturating_sub(pattern_bytes(halved)));
        // A hint searches several leaves of the table of steps, so there they are smaller if they hold many nodes.
        let is_finer = matches!(input.metric, Metric::Steps(_)) && root.inner_nodes() > root.rect.area();
        let finest = LABELLED_TIER - usize::from(is_finer);
        // The last tier may fit in some patches, though not in all.
        while labelled > finest && label_bytes(halved, labelled) < left {
            labelled -= 1;
        }
        let kept = labelled.max(least_tier_of_rows::<W>(dissection, budget));
        (labelled + USEFUL_TIERS <= root.tier()).then_some(Self { halved, labelled, kept })
    }
}

/// The least tier from which on all the rows may be held at once. Patches take their place one by one, so they can have
/// the table's `budget`.
fn least_tier_of_rows<W>(dissection: &Dissection, budget: usize) -> usize {
    let mut bytes_by_tier = vec![0; dissection.root().tier() + 1];
    for region in dissection.regions() {
        bytes_by_tier[region.tier()] +=
            region.cut_len() as u64 * (region.front_len() * size_of::<W>()) as u64;
    }
    let mut room = (budget as u64).max(ROW_BYTES_A_CELL * dissection.root().rect.area() as u64);
    let mut tier = bytes_by_tier.len();
    while tier > 0 && bytes_by_tier[tier - 1] <= room {
        tier -= 1;
        room -= bytes_by_tier[tier];
    }
    tier
}

/// The sum of `bytes` over the largest regions in `region` that are below `tier`.
fn sum(dissection: &Dissection, region: &Region, tier: usize, bytes: &dyn Fn(&Region) -> usize) -> usize {
    match dissection.halves(region) {
        Some([one, other]) if region.tier() >= tier => {
            sum(dissection, one, tier, bytes).saturating_add(sum(dissection, other, tier, bytes))
        }
        _ => bytes(region),
    }
}
