//! Biconnected blocks, and solvability in constant time.
//!
//! The empty cell can get from one side of the tile to another exactly when both edges lie in one
//! block, so the tile never leaves the block of its first move. A setup is therefore solvable iff
//! the block on the empty cell's side of the start also holds the target.
//!
//! One depth-first search finds the blocks. Each has a *head*, its cell nearest the root, with one
//! child in the block; the subtree of that child is all that lies on the block's side of the head.

use crate::grid::{Cell, Cells, Direction, Sides, Walls};

/// A block, named by the child of its head.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Block(Cell);

#[derive(Clone, Copy, Debug, Default)]
struct Visit {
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
    visits: Vec<Visit>,
}

/// How a solvable setup begins and ends. Neither set is empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Route {
    /// The sides of the start that the empty cell can reach.
    pub departures: Sides,
    /// The sides of the target that the tile can reach.
    pub arrivals: Sides,
}

struct Frame {
    cell: Cell,
    untried: Sides,
    /// The least preorder number that the subtree has an edge to.
    low: u32,
}

impl Blocks {
    pub fn new(walls: &Walls) -> Self {
        let shape = walls.shape();
        let mut visits = vec![Visit::default(); shape.area()];
        let mut path = Vec::new();
        // Visited cells whose block is not yet complete.
        let mut unassigned = Vec::new();
        let mut next_order = 1;
        for root in walls.open_cells() {
            let mut entering = (visits[root.index()].order == 0).then_some(root);
            loop {
                if let Some(cell) = entering.take() {
                    visits[cell.index()] = Visit { order: next_order, end: 0, block: Block(cell), root };
                    path.push(Frame { cell, untried: walls.exits(cell), low: next_order });
                    unassigned.push(cell);
                    next_order += 1;
                }
                let Some(frame) = path.last_mut() else { break };
                if let Some(side) = frame.untried.next() {
                    let neighbour = shape.step(frame.cell, side);
                    match visits[neighbour.index()].order {
                        0 => entering = Some(neighbour),
                        order => frame.low = frame.low.min(order),
                    }
                    continue;
                }
                let (cell, low) = (frame.cell, frame.low);
                path.pop();
                visits[cell.index()].end = next_order;
                let begins_block = path.last_mut().is_none_or(|parent| {
                    parent.low = parent.low.min(low);
                    low >= visits[parent.cell.index()].order
                });
                if begins_block {
                    while let Some(member) = unassigned.pop().filter(|&member| member != cell) {
                        visits[member.index()].block = Block(cell);
                    }
                }
            }
        }
        Self { visits }
    }

    /// The one block that holds `cell` other than as its head.
    #[inline]
    pub fn of_cell(&self, cell: Cell) -> Block {
        self.visits[cell.index()].block
    }

    /// The block of the edge between two open neighbours.
    #[inline]
    pub fn of_edge(&self, one: Cell, other: Cell) -> Block {
        let (one, other) = (&self.visits[one.index()], &self.visits[other.index()]);
        if one.order > other.order { one.block } else { other.block }
    }

    /// The exits of `cell` whose edges lie in `block`.
    #[inline]
    pub fn exits_in(&self, walls: &Walls, cell: Cell, block: Block) -> Sides {
        let exits = walls.exits(cell);
        Sides::from_fn(|side| {
            let is_open = exits.contains(side);
            is_open & (self.of_edge(cell, walls.shape().step_if(is_open, cell, side)) == block)
        })
    }

    /// The exits of `cell` whose edges lie on a cycle: those that share their block with another.
    pub fn cycle_exits(&self, walls: &Walls, cell: Cell) -> Sides {
        let exits = walls.exits(cell);
        let blocks = Direction::ALL
            .map(|side| exits.contains(side).then(|| self.of_edge(cell, walls.shape().step(cell, side))));
        Sides::from_fn(|side| {
            let own = blocks[side.index()];
            own.is_some() & (blocks.iter().filter(|&&block| block == own).count() > 1)
        })
    }

    /// The route of a setup with `start != target`, or `None` if it is unsolvable.
    #[inline]
    pub fn route(&self, walls: &Walls, cells: Cells) -> Option<Route> {
        let block = self.facing(walls, cells.start, cells.empty)?;
        let arrivals = self.exits_in(walls, cells.target, block);
        (!arrivals.is_empty())
            .then(|| Route { departures: self.exits_in(walls, cells.start, block), arrivals })
    }

    /// The block through which `empty` can reach `tile`.
    #[inline]
    fn facing(&self, walls: &Walls, tile: Cell, empty: Cell) -> Option<Block> {
        let (at_tile, at_empty) = (&self.visits[tile.index()], &self.visits[empty.index()]);
        let mut facing = at_tile.block;
        for side in Direction::ALL {
            let child = walls.shape().step_if(walls.exits(tile).contains(side), tile, side);
            let below = &self.visits[child.index()];
            let tile_is_head = (below.block == Block(child)) & (below.order > at_tile.order);
            if tile_is_head && (below.order..below.end).contains(&at_empty.order) {
                facing = below.block;
            }
        }
        (at_tile.root == at_empty.root).then_some(facing)
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.visits)
    }
}
