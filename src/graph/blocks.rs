//! Biconnected blocks, and solvability in constant time.
//!
//! The empty cell can get from one side of the tile to another exactly when both edges lie in one
//! block, so the tile never leaves the block of its first move. A setup is therefore solvable iff
//! the block on the empty cell's side of the start also holds the target.
//!
//! One depth-first search finds the blocks. Each has a *head*, its cell nearest the root, with one
//! child in the block; the subtree of that child is all that lies on the block's side of the head.

use std::ops::Range;

use crate::grid::{Cell, Direction, Sides, ValidSetup, Walls};

/// A block, named by the child of its head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Block(Cell);

#[derive(Clone, Copy, Debug, Default)]
struct TreeEntry {
    /// The preorder number, from 1. Walls have 0.
    order: u32,
    /// One past the last preorder number in the subtree.
    end: u32,
    /// The block of the edge to the parent. A root has a block with no edges.
    block: Block,
    root: Cell,
}

#[derive(Debug)]
pub(crate) struct Blocks {
    tree: Vec<TreeEntry>,
    cycles: Walls,
}

impl Blocks {
    pub fn new(walls: &Walls) -> Self {
        let shape = walls.shape();
        let mut blocks = Self { tree: vec![TreeEntry::default(); shape.area()], cycles: walls.clone() };
        let mut search = DepthFirst { next_order: 1, path: Vec::new(), unassigned: Vec::new() };
        for root in walls.open_cells() {
            if blocks.tree[root.index()].order == 0 {
                search.explore(&mut blocks, walls, root);
            }
        }
        blocks
    }

    /// The block of the edge between two open neighbours.
    #[inline]
    pub fn of_edge(&self, one: Cell, other: Cell) -> Block {
        let (one, other) = (&self.tree[one.index()], &self.tree[other.index()]);
        if one.order > other.order { one.block } else { other.block }
    }

    /// The exits of `cell` whose edges lie in `block`.
    #[inline]
    pub fn exits_in(&self, walls: &Walls, cell: Cell, block: Block) -> Sides {
        let exits = walls.exits(cell);
        Sides::from_fn(|side| {
            let is_open = exits.contains(side);
            is_open & (self.of_edge(cell, walls.shape().beside_if(is_open, cell, side)) == block)
        })
    }

    /// The board with only the exits whose edges lie on a cycle: all but the bridges.
    pub const fn cycles(&self) -> &Walls {
        &self.cycles
    }

    /// For a setup with `start != target`: the sides of the start that the empty cell can reach, or
    /// `None` if it is unsolvable.
    #[inline]
    pub fn departures(&self, walls: &Walls, setup: ValidSetup) -> Option<Sides> {
        let block = self.facing(walls, setup.start, setup.empty)?;
        let holds_target = !self.exits_in(walls, setup.target, block).is_empty();
        holds_target.then(|| self.exits_in(walls, setup.start, block))
    }

    /// The block through which `empty` can reach `tile`.
    #[inline]
    pub fn facing(&self, walls: &Walls, tile: Cell, empty: Cell) -> Option<Block> {
        let (at_tile, at_empty) = (&self.tree[tile.index()], &self.tree[empty.index()]);
        let mut facing = at_tile.block;
        for side in Direction::ALL {
            let child = walls.shape().beside_if(walls.exits(tile).contains(side), tile, side);
            let below = &self.tree[child.index()];
            let tile_is_head = (below.block == Block(child)) & (below.order > at_tile.order);
            let holds_empty = (below.order <= at_empty.order) & (at_empty.order < below.end);
            facing = if tile_is_head & holds_empty { below.block } else { facing };
        }
        (at_tile.root == at_empty.root).then_some(facing)
    }

    /// A cell that stands for all those connected to `cell`.
    pub fn component(&self, cell: Cell) -> Cell {
        self.tree[cell.index()].root
    }

    /// The number of `cell` in the order of the depth-first search, from 1.
    pub fn preorder(&self, cell: Cell) -> u32 {
        self.tree[cell.index()].order
    }

    /// The preorder numbers of the cells that are connected to `cell`.
    pub fn component_range(&self, cell: Cell) -> Range<u32> {
        self.subtree(self.component(cell))
    }

    /// By side: how many things are on the cells that can reach that neighbour of `tile` without passing it. `count`
    /// gives their number for a range of preorder numbers, and none is on `tile` itself.
    pub fn count_by_side(
        &self,
        walls: &Walls,
        tile: Cell,
        count: impl Fn(Range<u32>) -> usize,
    ) -> [usize; 4] {
        let block_on = |side| self.of_edge(tile, walls.shape().beside(tile, side));
        // Each block that `tile` is the head of has a subtree beyond it. The rest is on the side of its parent.
        let is_below = |side| block_on(side) != self.tree[tile.index()].block;
        let (mut counts, mut rest) = ([0; 4], count(self.component_range(tile)));
        for side in walls.exits(tile).filter(|&side| is_below(side)) {
            let Block(child) = block_on(side);
            counts[side.index()] = count(self.subtree(child));
            if child == walls.shape().beside(tile, side) {
                rest -= counts[side.index()];
            }
        }
        for side in walls.exits(tile).filter(|&side| !is_below(side)) {
            counts[side.index()] = rest;
        }
        counts
    }

    /// The cell at which every path from `block` to `goal`, which is connected to it, leaves the block.
    pub fn way_out(&self, walls: &Walls, block: Block, mut goal: Cell) -> Cell {
        if !self.subtree(block.0).contains(&self.tree[goal.index()].order) {
            return self.head(walls, block);
        }
        while self.tree[goal.index()].block != block {
            goal = self.head(walls, self.tree[goal.index()].block);
        }
        goal
    }

    /// The parent of the block's name: of its neighbours, the last that was visited before it.
    fn head(&self, walls: &Walls, Block(child): Block) -> Cell {
        let order = |cell: &Cell| self.tree[cell.index()].order;
        let neighbours = walls.exits(child).map(|side| walls.shape().beside(child, side));
        neighbours.filter(|next| order(next) < order(&child)).max_by_key(order).unwrap_or(child)
    }

    /// The preorder numbers of `cell` and all below it.
    fn subtree(&self, cell: Cell) -> Range<u32> {
        self.tree[cell.index()].order..self.tree[cell.index()].end
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.tree) + self.cycles.heap_bytes()
    }
}

#[derive(Clone, Copy)]
struct Frame {
    cell: Cell,
    /// The least preorder number that the subtree has an edge to.
    low: u32,
    untried: Sides,
    /// The side on which the child being explored lies.
    descent: Direction,
}

struct DepthFirst {
    next_order: u32,
    /// The ancestors of the current cell.
    path: Vec<Frame>,
    /// Visited cells whose block is not yet complete.
    unassigned: Vec<Cell>,
}

impl DepthFirst {
    fn explore(&mut self, blocks: &mut Blocks, walls: &Walls, root: Cell) {
        let Blocks { tree, cycles } = blocks;
        let mut frame = self.enter(tree, walls, root, root);
        loop {
            // Look at all untried sides at once. Subtracting 1 turns "unvisited" into the largest number.
            let orders = Direction::ALL.map(|side| {
                tree[walls.shape().beside_if(frame.untried.contains(side), frame.cell, side).index()].order
            });
            frame.low =
                orders.into_iter().map(|order| order.wrapping_sub(1)).fold(frame.low - 1, u32::min) + 1;
            frame.untried = Sides::from_fn(|side| orders[side.index()] == 0);
            if let Some(descent) = frame.untried.next() {
                self.path.push(Frame { descent, ..frame });
                frame = self.enter(tree, walls, walls.shape().beside(frame.cell, descent), root);
                continue;
            }
            let Frame { cell, low, .. } = frame;
            tree[cell.index()].end = self.next_order;
            let Some(parent) = self.path.pop() else { return self.unassigned.clear() };
            if low >= tree[parent.cell.index()].order {
                if self.unassigned.last() == Some(&cell) {
                    cycles.close_edge(parent.cell, parent.descent);
                }
                while let Some(member) = self.unassigned.pop().filter(|&member| member != cell) {
                    tree[member.index()].block = Block(cell);
                }
            }
            frame = Frame { low: parent.low.min(low), ..parent };
        }
    }

    #[inline]
    fn enter(&mut self, tree: &mut [TreeEntry], walls: &Walls, cell: Cell, root: Cell) -> Frame {
        let order = self.next_order;
        self.next_order += 1;
        tree[cell.index()] = TreeEntry { order, end: 0, block: Block(cell), root };
        self.unassigned.push(cell);
        Frame { cell, low: order, untried: walls.exits(cell), descent: Direction::Up }
    }
}
