//! The second pass of a build, which hands a [`Sheet`] down the dissection and ends in patches.
//!
//! It also hands down the budget. A region is given at least the bytes that it would take as a patch with no
//! labels, and it is halved only if the same can be done for both halves. So the budget holds, however badly
//! a board's patterns compress.

use super::ascent::{BuildInput, Rows};
use super::kd_tree::KdTree;
use super::patch::Patch;
use super::patterns::Patterns;
use super::sheet::Sheet;
use super::tiers::{Tiers, room_for_patterns};
use crate::dissect::{Region, Weight};

/// A region that is yet to be made into patches.
pub(super) struct Unfinished<'a, W> {
    pub region: &'a Region,
    pub sheet: Sheet<W>,
    pub rows: Option<Box<Rows<W>>>,
}

impl<W: Weight> Unfinished<'_, W> {
    /// The bytes that it is sure to fit in, as one patch. The figure may be rough if it is far below the `budget`.
    pub fn least_bytes(&self, budget: usize) -> usize {
        KdTree::<Patch<W>>::LEAF_BYTES
            + Patch::<W>::UNLABELLED_BYTES
            + Patterns::most_bytes(&self.sheet, room_for_patterns(budget) / 3)
    }

    /// Its claim on the budget.
    fn size(&self) -> u128 {
        (self.region.rect.area() + self.region.inner_nodes()) as u128
    }
}

/// The patches of `part`, in at most `budget` bytes.
pub(super) fn descend<W: Weight>(
    input: &BuildInput<'_>,
    tiers: Tiers,
    mut part: Unfinished<'_, W>,
    budget: usize,
) -> KdTree<Patch<W>> {
    let region = part.region;
    let Some(halves) = input.dissection.halves(region).filter(|_| region.tier() >= tiers.halved) else {
        return one_patch(input, tiers, part, budget);
    };
    let rows = Rows::recover(part.rows.take(), input, region, tiers.labelled);
    part.sheet.extend(region, &rows.cut);
    let [mut one, mut other] =
        halves.map(|half| Unfinished { region: half, sheet: part.sheet.restrict(region, half), rows: None });
    let least = [one.least_bytes(budget), other.least_bytes(budget)];
    if least[0] + least[1] > room_for_patterns(budget) {
        return one_patch(input, tiers, Unfinished { rows: Some(rows.into()), ..part }, budget);
    }
    [one.rows, other.rows] = rows.halves;
    drop((rows.cut, part));

    let fair_share = (budget as u128 * one.size() / (one.size() + other.size())) as usize;
    let share = fair_share.clamp(least[0], budget - least[1]);
    let (first, second) = input.threads.join(
        region.is_worth_a_thread(),
        || descend(input, tiers, one, share),
        || descend(input, tiers, other, budget - share),
    );
    KdTree::join(first, second, &halves[1].rect, region)
}

fn one_patch<W: Weight>(
    input: &BuildInput<'_>,
    tiers: Tiers,
    part: Unfinished<'_, W>,
    budget: usize,
) -> KdTree<Patch<W>> {
    let patterns = Patterns::new(&part.sheet);
    let room = budget - KdTree::<Patch<W>>::LEAF_BYTES - patterns.heap_bytes();
    let mut labelled = tiers.labelled;
    while Patch::<W>::label_bytes(input, part.region, labelled) > room {
        labelled += 1;
    }
    let patch = Patch::new(input, part.region, part.rows, labelled, patterns);
    let mut tree = KdTree::with_capacity(1);
    tree.push_leaf(patch, part.region.ranks_above());
    tree
}
