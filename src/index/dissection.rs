//! Recursive halving of the board, which orders the nodes for labelling.
//!
//! Each cut splits a rectangle in two, or a tiny one into cells, so every node crosses exactly one.
//! A node's *ancestors* are the nodes of the cuts above its own and those before it on its own; its
//! *rank* is their number. Two nodes with an arc between them share a cell, so one is an ancestor
//! of the other.

use std::ops::Range;

use crate::graph::Node;
use crate::grid::{Cell, Direction, Pos, Walls};

/// A node with its place in the hierarchy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    pub node: Node,
    pub rank: u32,
    /// Where the last ancestor stands in the order. Meaningless at rank 0.
    pub parent: u32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Cut {
    splits_rows: bool,
    /// The first row or column of the second half.
    at: u32,
    /// The number of nodes on this cut and those above it.
    depth: u32,
    /// Where the cuts of the two halves stand, side by side. 0 if this one is the last.
    halves: u32,
}

#[derive(Debug)]
pub(super) struct Dissection {
    cuts: Vec<Cut>,
}

/// A rectangle: its rows, then its columns. An *axis* is an index into that.
type Extent = [Range<usize>; 2];

/// By axis: the side of a cell that faces the lower numbers.
const BACKWARDS: [Direction; 2] = [Direction::Up, Direction::Left];

/// A rectangle of up to this many cells gets one last cut, along every line at once.
const LAST_AREA: usize = 6;

struct Region {
    extent: Extent,
    cut: usize,
    rank: u32,
    parent: u32,
}

impl Dissection {
    /// Also returns the nodes in preorder, each after its ancestors.
    pub fn new(walls: &Walls) -> (Self, Vec<Ranked>) {
        let shape = walls.shape();
        let mut order = Vec::with_capacity(Node::slots(shape));
        let mut cuts = vec![Cut::default()];
        let mut regions =
            vec![Region { extent: [0..shape.rows(), 0..shape.cols()], cut: 0, rank: 0, parent: 0 }];
        while let Some(Region { extent, cut, mut rank, mut parent }) = regions.pop() {
            let mut enlist = |axis: usize, at: usize| {
                for cell in crossings(walls, &extent, axis, at) {
                    order.push(Ranked { node: Node::beside(shape, cell, BACKWARDS[axis]), rank, parent });
                    (rank, parent) = (rank + 1, order.len() as u32 - 1);
                }
            };
            if extent[0].len() * extent[1].len() <= LAST_AREA {
                for (axis, lines) in extent.iter().enumerate() {
                    lines.clone().skip(1).for_each(|at| enlist(axis, at));
                }
                cuts[cut] = Cut { depth: rank, ..Cut::default() };
                continue;
            }
            let (axis, at) = sparsest_line(walls, &extent);
            enlist(axis, at);
            let halves = cuts.len();
            for half in [extent[axis].start..at, at..extent[axis].end] {
                let mut extent = extent.clone();
                extent[axis] = half;
                regions.push(Region { extent, cut: cuts.len(), rank, parent });
                cuts.push(Cut::default());
            }
            cuts[cut] = Cut { splits_rows: axis == 0, at: at as u32, depth: rank, halves: halves as u32 };
        }
        cuts.shrink_to_fit();
        (Self { cuts }, order)
    }

    /// The number of nodes on the cuts down to the one that parts two different cells.
    #[inline]
    pub fn shared_depth(&self, one: Pos, other: Pos) -> usize {
        let mut cut = &self.cuts[0];
        loop {
            let half =
                |pos: Pos| usize::from(if cut.splits_rows { pos.row } else { pos.col } >= cut.at as usize);
            if (half(one) != half(other)) | (cut.halves == 0) {
                return cut.depth as usize;
            }
            cut = &self.cuts[cut.halves as usize + half(one)];
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.cuts)
    }
}

/// The axis and the place of a line that roughly halves `extent`.
///
/// Every node on a cut lengthens all the labels below, so balance yields a little to sparseness.
#[inline]
fn sparsest_line(walls: &Walls, extent: &Extent) -> (usize, usize) {
    let middle = |axis: usize| extent[axis].start.midpoint(extent[axis].end);
    let longer = usize::from(extent[0].len() <= extent[1].len());
    let mut best = (usize::MAX, (longer, middle(longer)));
    for axis in [longer, 1 - longer].into_iter().filter(|&axis| extent[axis].len() >= 6) {
        let (middle, leeway) = (middle(axis), extent[axis].len() / 6);
        for at in (0..=leeway).flat_map(|offset| [middle - offset, middle + offset]).skip(1) {
            let count = crossings(walls, extent, axis, at).count();
            if count < best.0 {
                best = (count, (axis, at));
            }
        }
    }
    best.1
}

/// The cells in row or column `at` of `extent` that have an edge to the one before.
#[inline]
fn crossings(walls: &Walls, extent: &Extent, axis: usize, at: usize) -> impl Iterator<Item = Cell> {
    let strides = [walls.shape().cols(), 1];
    let (offset, stride) = (at * strides[axis], strides[1 - axis]);
    let line = extent[1 - axis].clone().map(move |along| Cell::new(offset + along * stride));
    line.filter(move |&cell| walls.exits(cell).contains(BACKWARDS[axis]))
}
