//! The empty cell's walk to the tile, from the index of steps.
//!
//! The index knows the plain distance `d` from the empty cell, but the walk must go round the tile.
//! No shortest path to a cell with `d ≤ d(tile)` passes the tile, so there `d` is the truth. From the
//! tile's far sides, A* searches back to such a cell, with `d` as its estimate. That seldom takes more
//! than a step or two, and where it must follow long corridors it takes their [`Shortcuts`].

use multiversion::multiversion;

use super::shortcuts::Shortcuts;
use super::source_distances::SourceDistances;
use super::tuning::SHORT_APPROACH;
use super::view::TableView;
use crate::dissect::Weight;
use crate::graph::{BucketQueue, NO_WAY, Node, Onward};
use crate::grid::{Cell, Direction, Marks, Pos, Walls};

/// A cell that the search has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
}

impl ApproachBuffers {
    pub fn heap_bytes(&self) -> usize {
        self.visited.heap_bytes() + self.queue.heap_bytes()
    }
}

/// One question, and what answers it besides the table.
pub(super) struct ApproachQuery<'a> {
    pub empty: Cell,
    pub tile: Cell,
    pub onward: &'a Onward,
    /// The board without its bridges.
    pub cycles: &'a Walls,
    /// By region.
    pub shortcuts: &'a Vec<Option<Shortcuts>>,
}

/// The least, over the sides of the tile, of the walk there and the moves onward.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn shortest<W: Weight>(
    approach: &ApproachQuery<'_>,
    view: &TableView<'_, W>,
    distances: &mut SourceDistances<W>,
    buffers: &mut ApproachBuffers,
) -> u64 {
    let (&ApproachQuery { empty, tile, onward, .. }, ApproachBuffers { visited, queue }) =
        (approach, buffers);
    let shape = view.walls.shape();
    let (empty_pos, tile_pos) = (shape.pos(empty), shape.pos(tile));
    distances.set_source(view, empty);

    // A node is as far as the nearer of its cells. Those on the near sides are nearer than the tile.
    let mut nodes = [NO_WAY; 4];
    for side in Direction::ALL.into_iter().filter(|side| onward[side.index()] != NO_WAY) {
        nodes[side.index()] = distances.at(view, tile, tile_pos, side).into();
    }
    let to_tile = nodes.into_iter().fold(NO_WAY, u64::min) + 1;
    let by_near_side = |side: usize| if nodes[side] < to_tile { nodes[side] + onward[side] } else { NO_WAY };
    let mut best = (0..4).map(by_near_side).fold(NO_WAY, u64::min);
    let floor = to_tile + 1 + onward.iter().fold(NO_WAY, |least, &moves| least.min(moves));
    if floor >= best {
        return best;
    }

    queue.clear();
    visited.reset(shape.area());
    visited.visit(tile.index());
    for heading in Direction::ALL.into_iter().filter(|side| nodes[side.index()] == to_tile) {
        let (plain, cell) = (to_tile + 1, shape.beside(tile, heading));
        let estimate = plain + onward[heading.index()];
        if estimate < best {
            queue.push(estimate - floor, Arrival { estimate, plain, cell, heading });
        }
    }
    let mut expanded = 0;
    while let Some(here) = queue.pop().filter(|arrival| arrival.estimate < best) {
        if !visited.visit(here.cell.index()) {
            continue;
        }
        expanded += 1;
        let pos = shape.pos(here.cell);
        // Arrives at `cell` in `steps`, by a node at distance `node`. Parity tells which of the node's
        // cells is the nearer.
        let mut arrive = |cell, heading, steps: u64, node: u64| {
            let plain = node + (node + here.plain + steps) % 2;
            let estimate = here.estimate + steps + plain - here.plain;
            if plain <= to_tile {
                best = best.min(estimate);
            } else if estimate < best {
                queue.push(estimate - floor, Arrival { estimate, plain, cell, heading });
            }
            best == here.estimate
        };
        let behind = here.heading.opposite();
        let avoided = [pos.beside(behind), tile_pos, empty_pos];
        if let Some(shortcuts) =
            (expanded > SHORT_APPROACH).then(|| approach.shortcuts_at(view, pos, avoided)).flatten()
        {
            for shortcut in shortcuts.entered_by(Node::beside(shape, here.cell, behind)) {
                if !visited.is_visited(shortcut.end.index()) {
                    let node = distances.at(
                        view,
                        shortcut.end,
                        shape.pos(shortcut.end),
                        shortcut.heading.opposite(),
                    );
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
            let node = distances.at(view, here.cell, pos, side).into();
            // Beyond a bridge that leads away from the empty cell, there is no other way back.
            let is_dead_end = node == here.plain && !approach.cycles.exits(here.cell).contains(side);
            if !is_dead_end && arrive(next, side, 1, node) {
                return here.estimate;
            }
        }
    }
    best
}

impl ApproachQuery<'_> {
    /// The shortcuts of the largest region that has some, holds `pos`, and holds nothing `avoided`.
    fn shortcuts_at<W: Weight>(
        &self,
        view: &TableView<'_, W>,
        pos: Pos,
        avoided: [Pos; 3],
    ) -> Option<&Shortcuts> {
        let dissection = &view.hierarchy.dissection;
        let mut clear =
            dissection.chain(pos).filter(|&id| !avoided.iter().any(|&pos| dissection[id].rect.contains(pos)));
        clear.find_map(|id| self.shortcuts[id].as_ref())
    }
}
