//! The first pass of a build, which goes up the dissection.
//!
//! Each region eliminates its cut from the matrix of its front. The *row* of a node then holds, by place, its
//! distances to the nodes before it in that front, by way of nodes eliminated earlier. Any shortest path climbs
//! by such rows to its node of least rank, and descends from there.

use super::shortcuts::ShortcutTree;
use crate::dissect::{Dissection, Region, TriangularMatrix, Weight};
use crate::graph::Metric;
use crate::grid::Walls;
use crate::threads::ThreadBudget;

/// What a build reads.
#[derive(Clone, Copy)]
pub(super) struct BuildInput<'a> {
    pub walls: &'a Walls,
    pub metric: Metric<'a>,
    pub dissection: &'a Dissection,
    pub threads: &'a ThreadBudget,
}

/// The rows of a region's cut, and of those below it that were kept.
pub(super) struct Rows<W> {
    pub cut: TriangularMatrix<W>,
    pub halves: [Option<Box<Rows<W>>>; 2],
}

impl<W: Weight> Rows<W> {
    /// The `rows` of `region` if they were kept. Otherwise they are worked out again, with those below from tier `kept` on.
    pub fn recover(rows: Option<Box<Self>>, input: &BuildInput<'_>, region: &Region, kept: usize) -> Self {
        *rows.or_else(|| ascend(input, region, kept).rows).expect("the region is not below that tier")
    }
}

/// What the ascent knows of one region.
pub(super) struct Ascent<W> {
    /// The distances across the border, inside the region.
    across: TriangularMatrix<W>,
    pub rows: Option<Box<Rows<W>>>,
    /// Only the metric of steps has any.
    pub shortcuts: Option<Box<ShortcutTree>>,
}

/// Works out `region`, and keeps the rows from tier `kept` on.
pub(super) fn ascend<W: Weight>(input: &BuildInput<'_>, region: &Region, kept: usize) -> Ascent<W> {
    let (mut matrix, rows_below, shortcuts_below) = match input.dissection.halves(region) {
        None => (input.metric.leaf_matrix(input.walls, region), [None, None], [None, None]),
        Some([one, other]) => {
            let (first, second): (Ascent<W>, Ascent<W>) = input.threads.join(
                region.is_worth_a_thread(),
                || ascend(input, one, kept),
                || ascend(input, other, kept),
            );
            let mut matrix = TriangularMatrix::whole(region.front_len());
            matrix.absorb(&first.across, &region.places_of(one));
            matrix.absorb(&second.across, &region.places_of(other));
            (matrix, [first.rows, second.rows], [first.shortcuts, second.shortcuts])
        }
    };
    matrix.eliminate(region.border_len());
    let rows = (region.tier() >= kept)
        .then(|| Box::new(Rows { cut: matrix.rows_from(region.border_len()), halves: rows_below }));
    matrix.truncate(region.border_len());
    let shortcuts = match input.metric {
        Metric::Steps(walls) => ShortcutTree::new(walls, region, &matrix, shortcuts_below),
        Metric::Moves(_) => None,
    };
    Ascent { across: matrix, rows, shortcuts }
}
