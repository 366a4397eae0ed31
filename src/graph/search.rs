//! A* over the state graph, and Dijkstra's algorithm as A* with no estimate.
//!
//! Distances belong to undirected nodes, but the queue remembers which way the tile crossed. Only
//! the arcs ahead need trying: detours obey the triangle inequality, so a second arc round the cell
//! behind never beats the direct arc from the node before.

use super::queue::BucketQueue;
use super::{Node, StateGraph};
use crate::grid::{Cell, Direction, Distances, Pos};

/// The tile leaving `from` by `side`, as the last of `moves` moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Crossing {
    pub moves: u64,
    pub from: Cell,
    pub side: Direction,
}

impl Crossing {
    /// The crossings out of `cell` by each of `sides`, at no cost.
    pub fn out_of(cell: Cell, sides: impl Iterator<Item = Direction>) -> impl Iterator<Item = Self> {
        sides.map(move |side| Self { moves: 0, from: cell, side })
    }
}

#[derive(Debug, Default)]
pub(crate) struct Search {
    distances: Distances,
    queue: BucketQueue<Crossing>,
    settled: u64,
}

impl Search {
    /// Settles nodes outward from `seeds` until `is_done(moves, cell reached)`, and returns those
    /// moves. `estimate` gets a node as a position and one of its sides, and must be consistent.
    #[inline(always)]
    pub fn run(
        &mut self,
        graph: &StateGraph,
        seeds: impl Iterator<Item = Crossing>,
        estimate: impl Fn(Node, Pos, Direction) -> u64,
        is_done: impl Fn(u64, Cell) -> bool,
    ) -> Option<u64> {
        let Self { distances, queue, settled } = self;
        let shape = graph.shape();
        distances.reset(Node::slots(shape));
        queue.clear();
        *settled = 0;
        for seed in seeds {
            let node = Node::beside(shape, seed.from, seed.side);
            distances.improve(node.index(), seed.moves);
            queue.push(seed.moves + estimate(node, shape.pos(seed.from), seed.side), seed);
        }
        while let Some(Crossing { moves, from, side }) = queue.pop() {
            if distances.get(Node::beside(shape, from, side).index()) != Some(moves) {
                continue;
            }
            let tile = shape.step(from, side);
            if is_done(moves, tile) {
                return Some(moves);
            }
            *settled += 1;
            let (detours, pos) = (graph.detours(tile).from(side.opposite()), shape.pos(tile));
            Direction::for_each(
                #[inline(always)]
                |side| {
                    let Some(detour) = detours[side.index()] else { return };
                    let (node, moves) =
                        (Node::beside(shape, tile, side), moves + u64::from(detour.get()) + 1);
                    if distances.improve(node.index(), moves) {
                        queue.push(moves + estimate(node, pos, side), Crossing { moves, from: tile, side });
                    }
                },
            );
        }
        None
    }

    /// The distance from `seeds` of every node within `radius`. Nodes beyond it are left unreached
    /// or too far.
    pub fn explore(graph: &StateGraph, seeds: impl Iterator<Item = Crossing>, radius: u64) -> Distances {
        let mut search = Self::default();
        search.run(graph, seeds, |_, _, _| 0, |moves, _| moves > radius);
        search.distances
    }

    /// The number of nodes that the last search settled.
    pub const fn settled(&self) -> u64 {
        self.settled
    }

    pub fn heap_bytes(&self) -> usize {
        self.distances.heap_bytes() + self.queue.heap_bytes()
    }
}
