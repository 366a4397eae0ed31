//! Detours by dissection, at a cost that does not depend on how long they are.
//!
//! Going up, each region gets the distances across its border that stay *inside* it. Going down, it
//! gets those that stay *outside* it: through its sibling, or outside the two. The distances outside
//! a single cell are its detours.

use std::sync::{Mutex, PoisonError};

use super::Detours;
use super::leaf::{Found, Leaf};
use super::tuning::{LINKS_A_CELL, dissection_time};
use crate::dissect::minplus::Chunk;
use crate::dissect::{
    Dissection, Link, Numbering, Place, Places, Region, RegionId, TriangularMatrix, Weight,
};
use crate::grid::{Sides, Walls};
use crate::threads::ThreadBudget;

type Links = Box<[Link<u32>]>;

/// What the way up leaves for the way down.
struct Inside {
    links: Links,
    /// Left out if no detour below is wanted, or if they would take too much memory.
    halves: Option<Box<[Inside; 2]>>,
    /// The links held here and below.
    total: usize,
}

/// The most time that [`measure`] would take, in cells that a search expands.
pub(super) fn time(dissection: &Dissection) -> usize {
    usize::try_from(dissection.regions().iter().map(dissection_time).sum::<u64>()).unwrap_or(usize::MAX)
}

/// Fills in the detours from the `wanted` sides of each cell. The `dissection` is that of `walls`.
pub(super) fn measure(
    walls: &Walls,
    dissection: &Dissection,
    wanted: &[Sides],
    table: &mut [Detours],
    threads: &ThreadBudget,
) {
    let mut holds_wanted = vec![false; dissection.regions().len()];
    for (index, region) in dissection.regions().iter().enumerate().rev() {
        holds_wanted[index] = match region.halves() {
            Some([one, other]) => holds_wanted[one] || holds_wanted[other],
            None => region.rect.positions().any(|pos| !wanted[walls.shape().cell_at(pos).index()].is_empty()),
        };
    }
    let pass = OutsidePass { walls, dissection, wanted, holds_wanted, table: Mutex::new(table), threads };
    pass.descend(RegionId::ROOT, &[], None, &mut Scratch::default());
}

struct OutsidePass<'a> {
    walls: &'a Walls,
    dissection: &'a Dissection,
    /// By cell.
    wanted: &'a [Sides],
    /// By region.
    holds_wanted: Vec<bool>,
    table: Mutex<&'a mut [Detours]>,
    threads: &'a ThreadBudget,
}

/// Buffers that one thread reuses. Most regions are too small to be worth an allocation.
#[derive(Default)]
struct Scratch {
    matrix: TriangularMatrix<u32>,
    lengths: Vec<Chunk<u32>>,
    found: Vec<Found>,
}

impl OutsidePass<'_> {
    fn ascend(&self, id: RegionId, scratch: &mut Scratch) -> Inside {
        let region = &self.dissection[id];
        let Some(ids) = region.halves() else {
            let links = Leaf::new(self.walls, region).links(&mut scratch.lengths).into_boxed_slice();
            return Inside { total: links.len(), links, halves: None };
        };
        let halves = self.ascend_both(region, ids, scratch);
        scratch.matrix.clear(region.front_len());
        for (id, half) in ids.into_iter().zip(&halves) {
            enter(&mut scratch.matrix, &half.links, &region.places_of(&self.dissection[id]));
        }
        let links = reduce(&mut scratch.matrix, region.border_len());
        let below = halves[0].total + halves[1].total;
        let is_kept = self.holds_wanted[id] && below <= LINKS_A_CELL * self.walls.shape().area();
        let total = links.len() + if is_kept { below } else { 0 };
        Inside { links, halves: is_kept.then(|| Box::new(halves)), total }
    }

    fn ascend_both(
        &self,
        region: &Region,
        [one, other]: [RegionId; 2],
        scratch: &mut Scratch,
    ) -> [Inside; 2] {
        self.both(region, scratch, |scratch| self.ascend(one, scratch), |scratch| self.ascend(other, scratch))
    }

    fn descend(
        &self,
        id: RegionId,
        outside: &[Link<u32>],
        halves: Option<Box<[Inside; 2]>>,
        scratch: &mut Scratch,
    ) {
        let region = &self.dissection[id];
        let Some(ids) = region.halves() else {
            let Scratch { lengths, found, .. } = scratch;
            Leaf::new(self.walls, region).detours(outside, self.wanted, lengths, found);
            return self.record(found);
        };
        let [one, other] = halves.map_or_else(|| self.ascend_both(region, ids, scratch), |halves| *halves);
        let places = [region.places_of(&self.dissection[ids[0]]), region.places_of(&self.dissection[ids[1]])];
        let visit = |own: usize, sibling: &Links, halves, scratch: &mut Scratch| {
            if self.holds_wanted[ids[own]] {
                let order = to_the_fore(region, &places[own]);
                let mut across = Places::from_slice(&places[1 - own]);
                across.iter_mut().for_each(|place| *place = order[place.index()]);
                scratch.matrix.clear(order.len());
                enter(&mut scratch.matrix, outside, &order);
                enter(&mut scratch.matrix, sibling, &across);
                let outside = reduce(&mut scratch.matrix, places[own].len());
                self.descend(ids[own], &outside, halves, scratch);
            }
        };
        self.both(
            region,
            scratch,
            |scratch| visit(0, &other.links, one.halves, scratch),
            |scratch| visit(1, &one.links, other.halves, scratch),
        );
    }

    fn record(&self, found: &mut Vec<Found>) {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        for Found { pivot, from, cells } in found.drain(..) {
            for to in self.walls.exits(pivot).without(from).filter(|to| cells[to.index()] < u32::CAP) {
                table[pivot.index()].set(from, to, cells[to.index()] - 1);
            }
        }
    }

    /// Runs a task for each half of `region`.
    #[inline]
    fn both<T: Send>(
        &self,
        region: &Region,
        scratch: &mut Scratch,
        one: impl FnOnce(&mut Scratch) -> T + Send,
        other: impl FnOnce(&mut Scratch) -> T,
    ) -> [T; 2] {
        if !region.is_worth_a_thread() {
            return [one(scratch), other(scratch)];
        }
        // A large matrix is not worth keeping, either.
        *scratch = Scratch::default();
        self.threads.join(true, || one(&mut Scratch::default()), || other(scratch)).into()
    }
}

/// A new place for each node of the front of `region`, such that those at `first` come first.
fn to_the_fore(region: &Region, first: &[Place]) -> Places {
    let unplaced = Place::new(region.front_len());
    let mut order = Places::from_elem(unplaced, region.front_len());
    for (new, old) in first.iter().enumerate() {
        order[old.index()] = Place::new(new);
    }
    for (new, place) in (first.len()..).zip(order.iter_mut().filter(|place| **place == unplaced)) {
        *place = Place::new(new);
    }
    order
}

fn enter(matrix: &mut TriangularMatrix<u32>, links: &[Link<u32>], places: &[Place]) {
    for &Link { ends: [one, other], length } in links {
        matrix.join(places[one.index()], places[other.index()], length);
    }
}

/// The links between the first `keep` nodes, once all others are eliminated.
fn reduce(matrix: &mut TriangularMatrix<u32>, keep: usize) -> Links {
    matrix.eliminate(keep);
    matrix.truncate(keep);
    matrix.links(usize::MAX).unwrap_or_default().into()
}
