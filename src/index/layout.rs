//! What both tables of an index share: the regions that are kept, and where each node belongs.

use super::plan::Plan;
use crate::graph::{Dissection, Node, Region, RegionId};
use crate::grid::Walls;

/// The region whose cut holds a node, and the node's rank.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Home {
    pub owner: RegionId,
    pub rank: u16,
}

#[derive(Debug)]
pub(super) struct Layout {
    pub plan: Plan,
    pub dissection: Dissection,
    /// By node. Empty unless atoms are kept.
    pub homes: Vec<Home>,
}

impl Layout {
    pub fn new(walls: &Walls, mut dissection: Dissection, plan: Plan) -> Self {
        dissection.keep_from(plan.kept_tier);
        let homes = if plan.kept_tier == 0 { homes(walls, &dissection) } else { Vec::new() };
        Self { plan, dissection, homes }
    }

    #[inline]
    pub fn is_labelled(&self, region: &Region) -> bool {
        region.tier() >= self.plan.labelled_tier
    }

    #[inline]
    pub fn is_searched(&self, region: &Region) -> bool {
        region.tier() < self.plan.kept_tier
    }

    pub fn heap_bytes(&self) -> usize {
        self.dissection.heap_bytes() + size_of_val(&*self.homes)
    }
}

fn homes(walls: &Walls, dissection: &Dissection) -> Vec<Home> {
    let mut homes = vec![Home::default(); Node::slots(walls.shape())];
    let mut front = Vec::new();
    for (index, atom) in
        dissection.regions().iter().enumerate().filter(|(_, region)| region.halves().is_none())
    {
        front.clear();
        let border = atom.border.map(|run| (run.owner, run.ranks()));
        for (owner, ranks) in border.into_iter().chain([(RegionId::new(index), atom.cut_ranks())]) {
            front.extend(ranks.map(|rank| Home { owner, rank: rank as u16 }));
        }
        // Slot 0 of a cell is the node to its right, and slot 1 the node below it.
        atom.for_each_cell(walls, |cell, [_, down, _, right]| {
            homes[2 * cell.index()..][..2]
                .copy_from_slice(&[right, down].map(|place| front[usize::from(place)]));
        });
    }
    homes
}
