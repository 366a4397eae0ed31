//! The empty cell's walk to the tile, from the table of steps.
//!
//! The table knows the plain distance `d` from the empty cell, but the walk must go round the tile. No shortest
//! path to a cell passes the tile if `d` is less than `d(tile)` plus the Manhattan distance between the two, so there
//! `d` is the truth. From the tile's far sides, A* searches for such a cell, with `d` as its estimate. That seldom takes
//! more than a step or two, and where it must follow long corridors it takes their [shortcuts](super::shortcuts).
//!
//! The estimate is poor if the empty cell is close to a tile that blocks a corridor. So the search takes turns with floods of
//! growing size, which look for a [bottleneck](super::bottleneck).

use multiversion::multiversion;

use super::bottleneck::Blockage;
use super::shortcuts::ShortcutTree;
use super::source_distances::{SourceDistances, TableView};
use super::tuning::{FLOOD_CELLS_A_STEP, SHORT_APPROACH};
use crate::dissect::Weight;
use crate::graph::{BucketQueue, NO_WAY, Node, Onward, StateGraph};
use crate::grid::{Cell, Direction, Flood, Marks, Walls};

/// A cell that the search has come to.
#[derive(Clone, Copy, Debug)]
struct Arrival {
    /// The moves from here on, plus `plain`.
    estimate: u64,
    /// The plain distance from the empty cell.
    plain: u64,
    cell: Cell,
    heading: Direction,
}

#[derive(Debug, Default)]
pub(super) struct ApproachBuffers {
    visited: Marks,
    queue: BucketQueue<Arrival>,
    flood: Flood,
}

impl ApproachBuffers {
    pub fn heap_bytes(&self) -> usize {
        self.visited.heap_bytes() + self.queue.heap_bytes() + self.flood.heap_bytes()
    }
}

/// One question, and what answers it besides the table.
pub(super) struct ApproachQuery<'a> {
    pub empty: Cell,
    pub tile: Cell,
    /// By side of the tile: the plain distance of that node, which is that of the nearer of its cells.
    pub nodes: [u64; 4],
    pub onward: &'a Onward,
    pub graph: &'a StateGraph,
    /// The board without its bridges.
    pub cycles: &'a Walls,
    pub shortcuts: Option<&'a ShortcutTree>,
}

impl ApproachQuery<'_> {
    /// The plain distance of the tile. The nodes on its near sides are nearer, and those on its far sides as far.
    #[inline]
    fn to_tile(&self) -> u64 {
        self.nodes.into_iter().fold(NO_WAY, u64::min) + 1
    }

    /// The fewest moves by a near side, and a number that those by a far side cannot be below.
    #[inline]
    pub fn bounds(&self) -> (u64, u64) {
        let (to_tile, mut by_near_side, mut by_far_side) = (self.to_tile(), NO_WAY, NO_WAY);
        for (node, &onward) in self.nodes.into_iter().zip(self.onward) {
            by_near_side = by_near_side.min(if node < to_tile { node + onward } else { NO_WAY });
            by_far_side = by_far_side.min(to_tile + 1 + onward);
        }
        (by_near_side, by_far_side)
    }
}

/// The least, over the sides of the tile, of the walk there and the moves onward.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn shortest<W: Weight>(
    query: &ApproachQuery<'_>,
    view: &TableView<'_, W>,
    from_empty: &mut SourceDistances<W>,
    buffers: &mut ApproachBuffers,
) -> u64 {
    let (ApproachBuffers { visited, queue, flood }, shape) = (buffers, view.walls.shape());
    let (empty, tile) = (shape.pos(query.empty), shape.pos(query.tile));
    let (to_tile, (mut best, floor)) = (query.to_tile(), query.bounds());
    from_empty.set_source(view, empty);
    queue.clear();
    visited.reset(shape.area());
    visited.visit(query.tile.index());
    for heading in Direction::ALL.into_iter().filter(|side| query.nodes[side.index()] == to_tile) {
        let (plain, cell) = (to_tile + 1, shape.beside(query.tile, heading));
        let estimate = plain + query.onward[heading.index()];
        if estimate < best {
            queue.push(estimate - floor, Arrival { estimate, plain, cell, heading });
        }
    }

    let blockage =
        Blockage { empty: query.empty, tile: query.tile, to_tile, detours: query.graph.detours(query.tile) };
    let (mut expanded, mut next_flood) = (0, 1);
    while let Some(here) = queue.pop().filter(|arrival| arrival.estimate < best) {
        if !visited.visit(here.cell.index()) {
            continue;
        }
        expanded += 1;
        if expanded == next_flood {
            if let Some(walks) = blockage.walks(view.walls, flood, FLOOD_CELLS_A_STEP * expanded) {
                return (0..4).map(|side| walks[side] + query.onward[side]).fold(NO_WAY, u64::min);
            }
            next_flood *= 4;
        }
        // Arrives at `cell` in `steps`, by a node at distance `node`. Tells whether nothing can be better.
        let mut arrive = |cell, heading, steps: u64, node: u64| {
            let pos = shape.pos(cell);
            // Parity tells whether this is the nearer of the node's cells.
            let plain = node + (node + empty.manhattan(pos) as u64) % 2;
            let estimate = here.estimate + steps + plain - here.plain;
            if plain < to_tile + tile.manhattan(pos) as u64 {
                best = best.min(estimate);
            } else if estimate < best {
                queue.push(estimate - floor, Arrival { estimate, plain, cell, heading });
            }
            best == here.estimate
        };
        let (pos, behind) = (shape.pos(here.cell), here.heading.opposite());
        let tree = query.shortcuts.filter(|_| expanded > SHORT_APPROACH);
        if let Some(shortcuts) = tree.and_then(|tree| tree.find(pos, [pos.beside(behind), tile, empty])) {
            for shortcut in shortcuts.entered_by(Node::beside(shape, here.cell, behind)) {
                if !visited.is_visited(shortcut.end.index()) {
                    let node = from_empty.at(view, shape.pos(shortcut.end), shortcut.heading.opposite());
                    arrive(shortcut.end, shortcut.heading, shortcut.steps.into(), node.into());
                }
            }
            continue;
        }
        for side in view.walls.exits(here.cell).without(behind) {
            let next = shape.beside(here.cell, side);
            if visited.is_visited(next.index()) {
                continue;
            }
            let node = from_empty.at(view, pos, side).into();
            // Beyond a bridge that leads away from the empty cell, there is no other way back.
            let is_dead_end = node == here.plain && !query.cycles.exits(here.cell).contains(side);
            if !is_dead_end && arrive(next, side, 1, node) {
                return here.estimate;
            }
        }
    }
    best
}
