//! Recursive halving of the board, which orders the nodes for labelling.
//!
//! Each cut splits a rectangle in two, down to single cells, so every node crosses exactly one cut.
//! A node's *ancestors* are the nodes of the cuts above its own and those before it on its own; its
//! *rank* is their number. Two nodes with an arc between them share a cell, so one is an ancestor
//! of the other.

use std::ops::Range;

use crate::graph::Node;
use crate::grid::{Direction, Pos, Walls};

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
    halves: [u32; 2],
}

#[derive(Debug)]
pub(super) struct Dissection {
    cuts: Vec<Cut>,
}

struct Region {
    /// Rows, then columns.
    extent: [Range<usize>; 2],
    cut: usize,
    rank: u32,
    parent: u32,
}

impl Dissection {
    /// Also returns the nodes in preorder, each after its ancestors.
    pub fn new(walls: &Walls) -> (Self, Vec<Ranked>) {
        let shape = walls.shape();
        let mut order = Vec::with_capacity(Node::slots(shape));
        let mut cuts = Vec::with_capacity(shape.area());
        cuts.push(Cut::default());
        let mut regions =
            vec![Region { extent: [0..shape.rows(), 0..shape.cols()], cut: 0, rank: 0, parent: 0 }];
        while let Some(Region { extent, cut, mut rank, mut parent }) = regions.pop() {
            let splits_rows = extent[0].len() > extent[1].len();
            let (axis, side) = if splits_rows { (0, Direction::Up) } else { (1, Direction::Left) };
            let Range { start, end } = extent[axis];
            let crossings = |at: usize| {
                let line = extent[1 - axis]
                    .clone()
                    .map(move |along| if splits_rows { Pos::new(at, along) } else { Pos::new(along, at) });
                line.filter_map(|pos| shape.cell(pos)).filter(move |&cell| walls.exits(cell).contains(side))
            };
            // Every node on a cut lengthens all the labels below, so balance yields a little.
            let (middle, leeway) = (start.midpoint(end), (end - start) / 6);
            let at = match leeway {
                0 => middle,
                _ => (middle - leeway..=middle + leeway)
                    .min_by_key(|&at| (crossings(at).count(), at.abs_diff(middle)))
                    .unwrap_or(middle),
            };
            for cell in crossings(at) {
                order.push(Ranked { node: Node::beside(shape, cell, side), rank, parent });
                (rank, parent) = (rank + 1, order.len() as u32 - 1);
            }
            let halves = [start..at, at..end].map(|half| {
                let mut extent = extent.clone();
                extent[axis] = half;
                if extent[0].len() * extent[1].len() <= 1 {
                    // Two different cells are parted before they get here.
                    return u32::MAX;
                }
                regions.push(Region { extent, cut: cuts.len(), rank, parent });
                cuts.push(Cut::default());
                cuts.len() as u32 - 1
            });
            cuts[cut] = Cut { splits_rows, at: at as u32, depth: rank, halves };
        }
        (Self { cuts }, order)
    }

    /// The number of nodes on the cuts down to the one that parts two different cells.
    #[inline]
    pub fn shared_depth(&self, one: Pos, other: Pos) -> usize {
        let mut cut = &self.cuts[0];
        loop {
            let half =
                |pos: Pos| usize::from(if cut.splits_rows { pos.row } else { pos.col } >= cut.at as usize);
            if half(one) != half(other) {
                return cut.depth as usize;
            }
            cut = &self.cuts[cut.halves[half(one)] as usize];
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.cuts.capacity() * size_of::<Cut>()
    }
}
