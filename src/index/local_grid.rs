//! Numbers for the nodes of one rectangle, so that arrays over it are small and stay in the cache.

use crate::dissect::Rect;
use crate::graph::{Crossing, Metric, Node, Search};
use crate::grid::{Cell, Direction, Pos, Shape};

/// A rectangle and the cells round it, as a board of its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct LocalGrid {
    pub rect: Rect,
    /// The first cell.
    origin: Pos,
    shape: Shape,
}

impl LocalGrid {
    #[inline]
    pub fn new(board: &Shape, rect: Rect) -> Self {
        let (rows, cols) = (rect.extent(0), rect.extent(1));
        let origin = Pos::new(rows.start.saturating_sub(1), cols.start.saturating_sub(1));
        let end = Pos::new(board.rows().min(rows.end + 1), board.cols().min(cols.end + 1));
        let shape = Shape::new(end.row - origin.row, end.col - origin.col).expect("it is part of a board");
        Self { rect, origin, shape }
    }

    /// The length of an array indexed by its nodes.
    #[inline]
    pub const fn node_count(&self) -> usize {
        Node::count(&self.shape)
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        Node::all(&self.shape)
    }

    #[inline(always)]
    pub const fn cell(&self, pos: Pos) -> Cell {
        self.shape.cell_at(Pos::new(pos.row - self.origin.row, pos.col - self.origin.col))
    }

    #[inline(always)]
    pub fn node(&self, pos: Pos, side: Direction) -> Node {
        Node::beside(&self.shape, self.cell(pos), side)
    }

    /// The crossing into the rectangle by the node on `side` of `pos`, which is on its border.
    #[inline(always)]
    pub fn entrance(&self, pos: Pos, side: Direction, moves: u64) -> Crossing {
        Crossing { moves, from: self.shape.beside(self.cell(pos), side), side: side.opposite() }
    }

    /// Settles the nodes of the rectangle from `seeds`, without leaving it.
    pub fn search(&self, search: &mut Search, board: &Shape, metric: Metric<'_>, seeds: &[Crossing]) {
        let costs = |_, within: Pos, behind| {
            let pos = Pos::new(within.row + self.origin.row, within.col + self.origin.col);
            if self.rect.contains(pos) { metric.costs(board.cell_at(pos), behind) } else { [0; 4] }
        };
        search.reset(&self.shape);
        search.run(&self.shape, seeds.iter().copied(), costs, |_, _| 0, |_, _| false);
    }
}
