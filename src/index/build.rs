//! Building the table of one metric.
//!
//! Going up, each region eliminates its cut from the matrix of its front. The *row* of a node then
//! holds, by [`Place`], its distances to the nodes before it in that front, by way of nodes eliminated
//! earlier. Any shortest path climbs by such rows to its node of least rank, and descends from there.
//!
//! Going down, the large regions turn rows into *labels*: a node's label holds, by [`Rank`], the length
//! of its shortest climb to each node above it.

use std::sync::{Mutex, OnceLock, PoisonError};

use multiversion::multiversion;

use super::shortcuts::Shortcuts;
use super::tiers::Tiers;
use super::tuning::{PANEL_HEIGHT, PANEL_RANK, PANEL_WIDTH};
use crate::dissect::minplus::{Chunk, relax_row, relax_row_by_all, weight_at};
use crate::dissect::{Dissection, Numbering, Place, Rank, Region, RegionId, Span, TriangularMatrix, Weight};
use crate::graph::Metric;
use crate::grid::Walls;
use crate::threads::ThreadBudget;

/// What a build reads.
#[derive(Clone, Copy)]
pub(super) struct BuildInput<'a> {
    pub walls: &'a Walls,
    /// Down to the leaves, whatever the tiers keep.
    pub dissection: &'a Dissection,
    pub tiers: Tiers,
    pub threads: &'a ThreadBudget,
}

/// By kept region: its labels or rows, and its shortcuts if the metric is that of steps.
pub(super) fn build<W: Weight>(
    input: BuildInput<'_>,
    metric: Metric<'_>,
) -> (Vec<TriangularMatrix<W>>, Vec<Option<Shortcuts>>) {
    fn slots<T: Default>(len: usize) -> Vec<T> {
        std::iter::repeat_with(T::default).take(len).collect()
    }
    let len = input.dissection.len_from(input.tiers.kept);
    let shortcuts = slots(if matches!(metric, Metric::Steps(_)) { len } else { 0 });
    let builder = Builder { input, metric, rows: slots(len), labels: slots(len), shortcuts };
    builder.ascend(RegionId::ROOT);
    builder.descend(RegionId::ROOT);
    let Builder { rows, labels, shortcuts, .. } = builder;
    let mut table = Vec::with_capacity(len);
    for (labels, rows) in labels.into_iter().zip(&rows) {
        table.push(labels.into_inner().unwrap_or_else(|| swap(rows, TriangularMatrix::default())));
    }
    (table, shortcuts.into_iter().map(OnceLock::into_inner).collect())
}

/// Each region's slots are written by whichever thread has that region.
struct Builder<'a, W> {
    input: BuildInput<'a>,
    metric: Metric<'a>,
    /// Freed as they turn into labels, since the budget has no room for both.
    rows: Vec<Mutex<TriangularMatrix<W>>>,
    labels: Vec<OnceLock<TriangularMatrix<W>>>,
    shortcuts: Vec<OnceLock<Shortcuts>>,
}

impl<W: Weight> Builder<'_, W> {
    /// Returns the distances across the region's border.
    fn ascend(&self, id: RegionId) -> TriangularMatrix<W> {
        let BuildInput { walls, dissection, tiers, threads } = self.input;
        let region = &dissection[id];
        let mut matrix = match region.halves() {
            None => self.metric.leaf_matrix(walls, region),
            Some([one, other]) => {
                let halves =
                    threads.join(region.is_worth_a_thread(), || self.ascend(one), || self.ascend(other));
                let mut matrix = TriangularMatrix::whole(region.front_len());
                matrix.absorb(&halves.0, &region.places_of(&dissection[one]));
                matrix.absorb(&halves.1, &region.places_of(&dissection[other]));
                matrix
            }
        };
        matrix.eliminate(region.border_len());
        if region.tier() >= tiers.kept {
            swap(&self.rows[id], matrix.rows_from(region.border_len()));
        }
        matrix.truncate(region.border_len());
        if let Some(slot) = self.shortcuts.get(id.index()) {
            Shortcuts::new(walls, region, &matrix).map(|shortcuts| slot.get_or_init(|| shortcuts));
        }
        matrix
    }

    fn descend(&self, id: RegionId) {
        let region = &self.input.dissection[id];
        if region.tier() < self.input.tiers.labelled {
            return;
        }
        let mut border = Vec::with_capacity(region.border_len());
        for side in region.border {
            let labels = || self.labels[side.owner].get().expect("a region is labelled before its halves");
            border.extend(side.ranks().map(|rank| (rank, labels().row(rank))));
        }
        self.labels[id]
            .get_or_init(|| label(region, &swap(&self.rows[id], TriangularMatrix::default()), &border));
        if let Some([one, other]) = region.halves() {
            self.input.threads.join(region.is_worth_a_thread(), || self.descend(one), || self.descend(other));
        }
    }
}

fn swap<T>(slot: &Mutex<T>, new: T) -> T {
    std::mem::replace(&mut slot.lock().unwrap_or_else(PoisonError::into_inner), new)
}

/// The labels of a cut, from its `rows` and the rank and label of each node on the `border`.
///
/// The last nodes of a row go first. One that is no nearer directly than by way of those adds nothing.
#[multiversion(targets("x86_64+avx2"))]
fn label<W: Weight>(
    region: &Region,
    rows: &TriangularMatrix<W>,
    border: &[(Rank, &[Chunk<W>])],
) -> TriangularMatrix<W> {
    let mut labels = TriangularMatrix::new(&region.cut_ranks());
    let has_panels = region.cut_ranks().indices().start >= PANEL_RANK;
    let height = if has_panels { PANEL_HEIGHT } else { 1 };
    for first in region.cut_places().indices().step_by(height) {
        let group = Span::<Place>::new(first..region.front_len().min(first + height));
        // The places before this are read a panel at a time, for the whole group.
        let panelled = if has_panels { first } else { 0 };
        for start in (0..panelled).step_by(PANEL_WIDTH).rev() {
            let panel = Span::<Place>::new(start..panelled.min(start + PANEL_WIDTH));
            for place in group.clone() {
                let (label, earlier) = labels.row_mut(region.rank_at(place));
                let (mut vias, mut count) = ([(&[][..], W::CAP); PANEL_WIDTH], 0);
                for before in panel.clone().rev() {
                    let (rank, via) = match border.get(before.index()) {
                        Some(&node) => node,
                        None => (region.rank_at(before), earlier(region.rank_at(before))),
                    };
                    vias[count] = (via, weight_at(rows.row(place), before));
                    count += usize::from(vias[count].1 < weight_at(label, rank));
                }
                let common = vias[..count].last().map_or(0, |(shortest, _)| shortest.len());
                relax_row_by_all(&mut label[..common], &vias[..count].iter().copied());
                for &(via, length) in &vias[..count] {
                    relax_row(&mut label[common..], &via[common..], length);
                }
            }
        }
        for place in group {
            let (row, (label, earlier)) = (rows.row(place), labels.row_mut(region.rank_at(place)));
            label.as_flattened_mut()[region.rank_at(place).index()] = W::default();
            for before in Span::<Place>::new(panelled.max(region.border_len())..place.index()).rev() {
                let (length, rank) = (weight_at(row, before), region.rank_at(before));
                if length < weight_at(label, rank) {
                    relax_row(label, earlier(rank), length);
                }
            }
            for (&length, &(rank, via)) in row.as_flattened().iter().zip(border).skip(panelled).rev() {
                if length < weight_at(label, rank) {
                    relax_row(label, via, length);
                }
            }
        }
    }
    labels
}
