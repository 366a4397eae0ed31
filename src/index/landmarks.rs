//! Landmarks: lower bounds for A* on boards too large for labels.
//!
//! By the triangle inequality, a node is at least as far from the target as their distances to any
//! landmark differ. Capping the distances only shrinks the differences, so the bound stays
//! consistent. Blocks share no nodes, so each has its own landmarks in the same table. They stand
//! evenly round the block's bounding box, which lets all be surveyed at once.

use std::sync::{Mutex, Once, PoisonError};

use super::lane::{Chunk, LANES, Lane};
use crate::board::Board;
use crate::graph::{Block, Crossing, Node, Search};
use crate::grid::{Cell, Pos, Shape, Sides};
use crate::threads;

/// The most bytes for one node: sixteen narrow distances or eight wide ones.
pub(super) const BYTES_PER_NODE: usize = 32;

/// A search within a block of fewer cells is short anyway.
const SMALLEST_BLOCK: usize = 16;

#[derive(Debug)]
pub(crate) struct Landmarks<L> {
    count: usize,
    /// `count` distances a node, then padding, so that any node's can be read as a whole chunk.
    table: Vec<L>,
}

impl<L: Lane> Landmarks<L> {
    /// A lower bound on the moves from any node of the block to one of `arrivals` of `target`.
    #[inline(always)]
    pub fn bound_to(&self, shape: &Shape, target: Cell, arrivals: Sides) -> impl Fn(Node) -> u64 {
        // The lanes past `count` belong to other nodes. Their full range makes them say nothing.
        let (mut nearest, mut farthest) = ([L::default(); LANES], [L::CAP; LANES]);
        for lane in 0..self.count {
            let distances = || arrivals.map(|side| self.chunk(Node::beside(shape, target, side))[lane]);
            nearest[lane] = distances().fold(L::CAP, Ord::min);
            farthest[lane] = distances().fold(L::default(), Ord::max);
        }
        #[inline(always)]
        move |node| {
            let own = self.chunk(node);
            let mut bound = L::default();
            for lane in 0..LANES {
                bound = bound.max(nearest[lane].minus(own[lane]).max(own[lane].minus(farthest[lane])));
            }
            bound.into()
        }
    }

    #[inline(always)]
    fn chunk(&self, node: Node) -> &Chunk<L> {
        self.table[node.index() * self.count..].first_chunk().expect("the table is padded")
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.table)
    }
}

/// Landmarks under construction.
///
/// Every thread that wants them works through the same list. Each is surveyed once and on one thread,
/// so nothing is computed twice and no thread waits for anything that itself waits.
#[derive(Debug)]
pub(super) struct Survey<L> {
    count: usize,
    surveyed: [Once; LANES],
    /// For each large block, its landmarks.
    sites: Vec<(Block, [Cell; LANES])>,
    table: Mutex<Vec<L>>,
}

impl<L: Lane> Survey<L> {
    /// `None` if not even one landmark fits in `budget` bytes, or none would help.
    pub fn new(board: &Board, budget: usize) -> Option<Self> {
        let slots = Node::slots(board.shape());
        let affordable = (budget / size_of::<L>()).saturating_sub(LANES) / slots;
        let count = affordable.min(BYTES_PER_NODE / size_of::<L>());
        let sites = Some(count).filter(|&count| count > 0).map(|count| choose_sites(board, count))?;
        (!sites.is_empty()).then(|| Self {
            count,
            surveyed: [const { Once::new() }; LANES],
            sites,
            table: Mutex::new(vec![L::default(); slots * count + LANES]),
        })
    }

    pub fn work(&self, board: &Board, on_all_cores: bool) {
        let landmarks: Vec<usize> = (0..self.count).collect();
        let job_len = if on_all_cores { 1 } else { self.count };
        threads::for_each_chunk(&landmarks, &mut vec![(); self.count], job_len, |landmarks, _| {
            for &landmark in landmarks {
                self.surveyed[landmark].call_once(|| self.survey(board, landmark));
            }
        });
    }

    fn survey(&self, board: &Board, landmark: usize) {
        let seeds = self.sites.iter().flat_map(|(block, cells)| {
            let cell = cells[landmark];
            Crossing::out_of(cell, board.blocks().exits_in(board.walls(), cell, *block))
        });
        let distances = Search::explore(board.state_graph(), seeds, u64::MAX);
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        for (node, row) in table.chunks_exact_mut(self.count).take(Node::slots(board.shape())).enumerate() {
            row[landmark] = distances.get(node).map_or(L::CAP, L::capped);
        }
    }

    /// Takes the table. Call it once, after [`Self::work`].
    pub fn finish(&self) -> Landmarks<L> {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        Landmarks { count: self.count, table: std::mem::take(&mut *table) }
    }
}

/// For each large block, the cells nearest to `count` points spread round its bounding box.
fn choose_sites(board: &Board, count: usize) -> Vec<(Block, [Cell; LANES])> {
    let shape = board.shape();
    let mut members: Vec<(Block, Cell)> =
        board.walls().open_cells().map(|cell| (board.blocks().of_cell(cell), cell)).collect();
    members.sort_unstable();
    let large_blocks =
        members.chunk_by(|one, other| one.0 == other.0).filter(|block| block.len() >= SMALLEST_BLOCK);
    large_blocks
        .map(|block| {
            let cells = || block.iter().map(|&(_, cell)| (cell, shape.pos(cell)));
            let (low, high) =
                cells().fold((Pos::new(usize::MAX, usize::MAX), Pos::new(0, 0)), |(low, high), (_, pos)| {
                    (
                        Pos::new(low.row.min(pos.row), low.col.min(pos.col)),
                        Pos::new(high.row.max(pos.row), high.col.max(pos.col)),
                    )
                });
            let anchors: [Pos; LANES] =
                std::array::from_fn(|index| on_outline(low, high, index % count, count));
            let mut nearest = [(usize::MAX, Cell::default()); LANES];
            for (cell, pos) in cells() {
                for (best, anchor) in nearest.iter_mut().zip(anchors) {
                    *best = (*best).min((pos.manhattan(anchor), cell));
                }
            }
            (block[0].0, nearest.map(|(_, cell)| cell))
        })
        .collect()
}

/// The point `index / count` of the way clockwise round a rectangle, each side counting a quarter.
fn on_outline(low: Pos, high: Pos, index: usize, count: usize) -> Pos {
    let along = 4 * index % count;
    let (down, right) = ((high.row - low.row) * along / count, (high.col - low.col) * along / count);
    match 4 * index / count {
        0 => Pos::new(low.row, low.col + right),
        1 => Pos::new(low.row + down, high.col),
        2 => Pos::new(high.row, high.col - right),
        _ => Pos::new(high.row - down, low.col),
    }
}
