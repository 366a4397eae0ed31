//! What both tables of an index share: the regions that are kept, and where each node belongs.

use super::tiers::Tiers;
use crate::dissect::{Dissection, NodeSlot, Numbering, Region, RegionId};
use crate::graph::Node;
use crate::grid::Walls;

#[derive(Debug)]
pub(super) struct Hierarchy {
    pub tiers: Tiers,
    pub dissection: Dissection,
    /// By node. Empty unless leaves are kept.
    pub slots: Vec<NodeSlot>,
}

impl Hierarchy {
    pub fn new(walls: &Walls, mut dissection: Dissection, tiers: Tiers) -> Self {
        dissection.keep_from(tiers.kept);
        let slots = if tiers.kept == 0 { slots(walls, &dissection) } else { Vec::new() };
        Self { tiers, dissection, slots }
    }

    #[inline]
    pub fn is_labelled(&self, region: &Region) -> bool {
        region.tier() >= self.tiers.labelled
    }

    #[inline]
    pub fn is_searched(&self, region: &Region) -> bool {
        region.tier() < self.tiers.kept
    }

    pub fn heap_bytes(&self) -> usize {
        self.dissection.heap_bytes() + size_of_val(&*self.slots)
    }
}

fn slots(walls: &Walls, dissection: &Dissection) -> Vec<NodeSlot> {
    let mut slots = vec![NodeSlot::default(); Node::count(walls.shape())];
    let mut front = Vec::new();
    for (index, leaf) in dissection.regions().iter().enumerate() {
        if leaf.halves().is_some() {
            continue;
        }
        front.clear();
        leaf.for_each_border_slot(|slot| front.push(slot));
        front.extend(leaf.cut_ranks().map(|rank| NodeSlot { owner: RegionId::new(index), rank }));
        // A cell owns the node to its right, and then the node below it.
        leaf.for_each_cell(walls, |cell, [_, down, _, right]| {
            slots[2 * cell.index()..][..2].copy_from_slice(&[front[right.index()], front[down.index()]]);
        });
    }
    slots
}
