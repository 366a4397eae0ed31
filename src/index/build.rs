//! Building the table of one metric.
//!
//! Going up, each region eliminates its cut from the matrix of its front. The *row* of a node then
//! holds, by [place](crate::dissect::Place), its distances to the nodes before it in that front, by way of nodes eliminated
//! earlier. Any shortest path climbs by such rows to its node of least rank, and descends from there.
//!
//! Going down, the large regions turn rows into [labels](super::labels).

use std::sync::{Mutex, OnceLock, PoisonError};

use super::labels::labels_of_cut;
use super::shortcuts::Shortcuts;
use super::tiers::Tiers;
use crate::dissect::{Dissection, Numbering, RegionId, TriangularMatrix, Weight};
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
        let rows = swap(&self.rows[id], TriangularMatrix::default());
        self.labels[id].get_or_init(|| labels_of_cut(region, &rows, &border));
        drop(rows);
        if let Some([one, other]) = region.halves() {
            self.input.threads.join(region.is_worth_a_thread(), || self.descend(one), || self.descend(other));
        }
    }
}

fn swap<T>(slot: &Mutex<T>, new: T) -> T {
    std::mem::replace(&mut slot.lock().unwrap_or_else(PoisonError::into_inner), new)
}
