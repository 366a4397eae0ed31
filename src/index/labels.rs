//! Turning the rows of a cut into labels.
//!
//! A node's *label* holds, by [`Rank`], the length of its shortest climb to each node above it. That is the
//! least, over its row, of an entry plus the label of that node.

use multiversion::multiversion;

use super::tuning::{PANEL_RANK, STRIP_CHUNKS};
use crate::dissect::minplus::{Chunk, LANES, PANEL, relax_row, relax_row_by_panel, weight_at};
use crate::dissect::{Interval, Numbering, Place, Rank, Region, TriangularMatrix, Weight};

/// The rank and label of each node on a region's border.
type Border<'a, W> = [(Rank, &'a [Chunk<W>])];

pub(super) fn labels_of_cut<W: Weight>(
    region: &Region,
    rows: &TriangularMatrix<W>,
    border: &Border<'_, W>,
) -> TriangularMatrix<W> {
    let mut labels = TriangularMatrix::new(&region.cut_ranks());
    for rank in region.cut_ranks() {
        labels.row_mut(rank).0.as_flattened_mut()[rank.index()] = W::default();
    }
    if region.cut_ranks().indices().start < PANEL_RANK {
        fill_one_by_one(&mut labels, region, rows, border);
    } else {
        fill_by_panels(&mut labels, region, rows, border);
    }
    labels
}

/// The last nodes of a row go first. One that is no nearer directly than by way of those adds nothing.
#[multiversion(targets("x86_64+avx2"))]
fn fill_one_by_one<W: Weight>(
    labels: &mut TriangularMatrix<W>,
    region: &Region,
    rows: &TriangularMatrix<W>,
    border: &Border<'_, W>,
) {
    for place in region.cut_places() {
        let (row, (label, earlier)) = (rows.row(place), labels.row_mut(region.rank_at(place)));
        for before in Interval::<Place>::new(region.border_len()..place.index()).rev() {
            let (length, rank) = (weight_at(row, before), region.rank_at(before));
            if length < weight_at(label, rank) {
                relax_row(label, earlier(rank), length);
            }
        }
        for (&length, &(rank, via)) in row.as_flattened().iter().zip(border).rev() {
            if length < weight_at(label, rank) {
                relax_row(label, via, length);
            }
        }
    }
}

/// A blocked matrix product: a strip of one panel of labels stays in the cache while it serves the whole cut.
#[multiversion(targets("x86_64+avx2"))]
fn fill_by_panels<W: Weight>(
    labels: &mut TriangularMatrix<W>,
    region: &Region,
    rows: &TriangularMatrix<W>,
    border: &Border<'_, W>,
) {
    for strip_start in (0..region.rank_count().div_ceil(LANES)).step_by(STRIP_CHUNKS) {
        let strip_of = |len: usize| strip_start.min(len)..len.min(strip_start + STRIP_CHUNKS);
        for first in (0..region.front_len()).step_by(PANEL) {
            if border.get(first + PANEL - 1).is_some_and(|(_, longest)| longest.len() <= strip_start) {
                continue;
            }
            for place in Interval::<Place>::new(region.border_len().max(first + 1)..region.front_len()) {
                let (row, (label, earlier)) = (rows.row(place), labels.row_mut(region.rank_at(place)));
                let mut vias = [(&[][..], W::CAP); PANEL];
                for (index, via) in vias.iter_mut().enumerate() {
                    // A short panel repeats its last node, which does no harm.
                    let before = Place::new((first + index).min(place.index() - 1));
                    let whole = match border.get(before.index()) {
                        Some(&(_, whole)) => whole,
                        None => earlier(region.rank_at(before)),
                    };
                    *via = (&whole[strip_of(whole.len())], weight_at(row, before));
                }
                let strip = strip_of(label.len());
                relax_by_ragged_panel(&mut label[strip], vias);
            }
        }
    }
}

/// The `vias` grow longer, and none is longer than `label`.
#[inline(always)]
fn relax_by_ragged_panel<W: Weight>(label: &mut [Chunk<W>], vias: [(&[Chunk<W>], W); PANEL]) {
    let common = vias[0].0.len();
    relax_row_by_panel(&mut label[..common], &vias);
    if vias[PANEL - 1].0.len() > common {
        for (via, length) in vias {
            relax_row(&mut label[common..], &via[common..], length);
        }
    }
}
