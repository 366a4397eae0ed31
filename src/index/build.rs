//! Building the table of one metric.
//!
//! Going up, each region eliminates its cut from the matrix of its front. The *row* of a node then
//! holds its distances to the nodes before it in that front, by way of nodes eliminated earlier.
//! Any shortest path climbs by such rows to its node of least rank, and descends from there.
//!
//! Going down, the large regions turn rows into *labels*: entry `i` of a node's label is the length
//! of its shortest climb to the node of rank `i` above it.

use std::sync::{Mutex, OnceLock, PoisonError};

use multiversion::multiversion;

use super::passages::Passages;
use super::plan::Plan;
use crate::graph::lane::{Chunk, relax_row, relax_row_by_all};
use crate::graph::{Dissection, Lane, Metric, Region, RegionId, Triangle};
use crate::grid::Walls;
use crate::threads::Crew;

/// From this rank on, the labels above a cut outgrow the second-level cache, and are read in tiles.
/// That halves the time to label the Berlin map. Below it, tiles only weaken the pruning.
const TILED_RANK: usize = 512;

/// A tile is this many labels to build, by this many to read.
const TILE: (usize, usize) = (32, 8);

/// What a build reads.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub walls: &'a Walls,
    /// Down to the atoms, whatever the plan keeps.
    pub dissection: &'a Dissection,
    pub plan: Plan,
    pub crew: &'a Crew,
}

/// By kept region: its labels or rows, and its passages if the metric is that of steps.
pub(super) fn build<L: Lane>(
    site: Site<'_>,
    metric: Metric<'_>,
) -> (Vec<Triangle<L>>, Vec<Option<Passages>>) {
    fn slots<T: Default>(len: usize) -> Vec<T> {
        std::iter::repeat_with(T::default).take(len).collect()
    }
    let len = site.dissection.len_from(site.plan.kept_tier);
    let passages = slots(if matches!(metric, Metric::Steps(_)) { len } else { 0 });
    let builder = Builder { site, metric, rows: slots(len), labels: slots(len), passages };
    builder.ascend(RegionId::ROOT);
    builder.descend(RegionId::ROOT);
    let Builder { rows, labels, passages, .. } = builder;
    let mut table = Vec::with_capacity(len);
    for (labels, rows) in labels.into_iter().zip(&rows) {
        table.push(labels.into_inner().unwrap_or_else(|| swap(rows, Triangle::default())));
    }
    (table, passages.into_iter().map(OnceLock::into_inner).collect())
}

/// Each region's slots are written by whichever thread has that region.
struct Builder<'a, L> {
    site: Site<'a>,
    metric: Metric<'a>,
    /// Freed as they turn into labels, since the plan has no room for both.
    rows: Vec<Mutex<Triangle<L>>>,
    labels: Vec<OnceLock<Triangle<L>>>,
    passages: Vec<OnceLock<Passages>>,
}

impl<L: Lane> Builder<'_, L> {
    /// Returns the distances across the region's border.
    fn ascend(&self, id: RegionId) -> Triangle<L> {
        let Site { walls, dissection, plan, crew } = self.site;
        let region = &dissection[id];
        let mut matrix = match region.halves() {
            None => self.metric.atom_matrix(walls, region),
            Some([one, other]) => {
                let halves =
                    crew.join(region.is_worth_a_thread(), || self.ascend(one), || self.ascend(other));
                let mut matrix = Triangle::new(0..region.cut_places().end);
                matrix.absorb(&halves.0, &region.places_of(&dissection[one]));
                matrix.absorb(&halves.1, &region.places_of(&dissection[other]));
                matrix
            }
        };
        matrix.eliminate(region.border_len());
        if region.tier() >= plan.kept_tier {
            swap(&self.rows[id], matrix.rows_from(region.border_len()));
        }
        matrix.truncate(region.border_len());
        if let Some(slot) = self.passages.get(id.index()) {
            Passages::new(walls, region, &matrix).map(|passages| slot.get_or_init(|| passages));
        }
        matrix
    }

    fn descend(&self, id: RegionId) {
        let region = &self.site.dissection[id];
        if region.tier() < self.site.plan.labelled_tier {
            return;
        }
        let mut border = Vec::with_capacity(region.border_len());
        for run in region.border {
            let labels = || self.labels[run.owner].get().expect("a region is labelled before its halves");
            border.extend(run.ranks().map(|rank| (rank, labels().row(rank))));
        }
        self.labels[id].get_or_init(|| label(region, &swap(&self.rows[id], Triangle::default()), &border));
        if let Some([one, other]) = region.halves() {
            self.site.crew.join(region.is_worth_a_thread(), || self.descend(one), || self.descend(other));
        }
    }
}

fn swap<T>(slot: &Mutex<T>, new: T) -> T {
    std::mem::replace(&mut slot.lock().unwrap_or_else(PoisonError::into_inner), new)
}

/// The labels of a cut, from its `rows` and the rank and label of each node on the `border`.
#[multiversion(targets("x86_64+avx2"))]
fn label<L: Lane>(region: &Region, rows: &Triangle<L>, border: &[(usize, &[Chunk<L>])]) -> Triangle<L> {
    let (places, first_rank) = (region.cut_places(), region.cut_ranks().start);
    let rank_at = |place: usize| first_rank + place - places.start;
    let mut labels = Triangle::new(region.cut_ranks());
    let group_len = if first_rank < TILED_RANK { 1 } else { TILE.0 };
    for first in places.clone().step_by(group_len) {
        let group = first..places.end.min(first + group_len);
        // The last nodes go first. One that is no nearer directly than by way of those is covered.
        let tiled = if group_len == 1 { 0 } else { first };
        for tile in (0..tiled).step_by(TILE.1).rev() {
            for place in group.clone() {
                let (label, earlier) = labels.row_mut(rank_at(place));
                let (mut vias, mut count) = ([(&[][..], L::CAP); TILE.1], 0);
                for before in (tile..tiled.min(tile + TILE.1)).rev() {
                    let (rank, via) = border
                        .get(before)
                        .copied()
                        .unwrap_or_else(|| (rank_at(before), earlier(rank_at(before))));
                    vias[count] = (via, rows.row(place).as_flattened()[before]);
                    count += usize::from(vias[count].1 < label.as_flattened()[rank]);
                }
                let common = vias[..count].last().map_or(0, |(shortest, _)| shortest.len());
                relax_row_by_all(&mut label[..common], &vias[..count].iter().copied());
                for &(via, length) in &vias[..count] {
                    relax_row(&mut label[common..], &via[common..], length);
                }
            }
        }
        for place in group {
            let (label, earlier) = labels.row_mut(rank_at(place));
            label.as_flattened_mut()[rank_at(place)] = L::default();
            let lengths = &rows.row(place).as_flattened()[..place];
            for before in (tiled.max(places.start)..place).rev() {
                if lengths[before] < label.as_flattened()[rank_at(before)] {
                    relax_row(label, earlier(rank_at(before)), lengths[before]);
                }
            }
            for (&length, &(rank, via)) in lengths.iter().zip(border).skip(tiled).rev() {
                if length < label.as_flattened()[rank] {
                    relax_row(label, via, length);
                }
            }
        }
    }
    labels
}
