//! A* over the nodes, and Dijkstra's algorithm as A* with no estimate.
//!
//! Distances belong to undirected nodes, but the queue remembers which way the tile crossed. Only
//! the arcs ahead need trying: detours obey the triangle inequality, so a second arc round the cell
//! behind never beats the direct arc from the node before.

use super::queue::BucketQueue;
use super::{Metric, Node};
use crate::grid::{Cell, Direction, Distances, Pos, Shape, Sides};

/// By side of the chosen tile: the moves to the target, if the first slides it that way.
pub(crate) type Onward = [u64; 4];

/// Stands for a side that the tile cannot leave by. It is safe to add any distance to it.
pub(crate) const NO_WAY: u64 = 1 << 62;

/// The tile leaving `from` by `side`, as the last of `moves` moves.
#[derive(Clone, Copy, Debug)]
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

    /// The crossings of the node on `side` of `cell`, one each way, at no cost.
    pub fn both_ways(shape: &Shape, cell: Cell, side: Direction) -> impl Iterator<Item = Self> + use<> {
        let back = Self { moves: 0, from: shape.beside(cell, side), side: side.opposite() };
        [Self { moves: 0, from: cell, side }, back].into_iter()
    }
}

#[derive(Debug, Default)]
pub(crate) struct Search {
    distances: Distances,
    queue: BucketQueue<Crossing>,
}

impl Search {
    /// Forgets every distance.
    pub fn reset(&mut self, shape: &Shape) {
        self.distances.reset(Node::count(shape));
    }

    /// Settles nodes outward from `seeds` until `is_done(moves, cell reached)`, and returns those
    /// moves. Distances from earlier runs stand unless they are beaten.
    ///
    /// `costs` is as [`Metric::costs`], with the cell's position too. `estimate` gets a node as a
    /// position and one of its sides, and must be consistent.
    #[inline(always)]
    pub fn run(
        &mut self,
        shape: &Shape,
        seeds: impl Iterator<Item = Crossing>,
        mut costs: impl FnMut(Cell, Pos, Direction) -> [u32; 4],
        estimate: impl Fn(Pos, Direction) -> u64,
        mut is_done: impl FnMut(u64, Cell) -> bool,
    ) -> Option<u64> {
        let Self { distances, queue } = self;
        queue.clear();
        seeds.for_each(|seed| {
            distances.improve(Node::beside(shape, seed.from, seed.side).index(), seed.moves);
            queue.push(seed.moves + estimate(shape.pos(seed.from), seed.side), seed);
        });
        while let Some(Crossing { moves, from, side }) = queue.pop() {
            if distances.get(Node::beside(shape, from, side).index()) != Some(moves) {
                continue;
            }
            let cell = shape.beside(from, side);
            if is_done(moves, cell) {
                return Some(moves);
            }
            let pos = shape.pos(cell);
            let costs = costs(cell, pos, side.opposite());
            Direction::for_each(
                #[inline(always)]
                |side| {
                    let (cost, node) = (costs[side.index()], Node::beside(shape, cell, side));
                    let moves = moves + u64::from(cost);
                    if cost != 0 && distances.improve(node.index(), moves) {
                        queue.push(moves + estimate(pos, side), Crossing { moves, from: cell, side });
                    }
                },
            );
        }
        None
    }

    /// Dijkstra's algorithm from `seeds`. It offers each node that it settles to `is_done`, as [`Self::run`] does.
    #[inline]
    pub fn explore(
        &mut self,
        shape: &Shape,
        metric: Metric<'_>,
        seeds: impl Iterator<Item = Crossing>,
        is_done: impl FnMut(u64, Cell) -> bool,
    ) {
        self.run(shape, seeds, |cell, _, behind| metric.costs(cell, behind), |_, _| 0, is_done);
    }

    #[inline]
    pub fn distance(&self, node: Node) -> Option<u64> {
        self.distances.get(node.index())
    }

    /// After a search from the target: the moves there from `tile`, by each of `sides`.
    pub fn onward(&self, shape: &Shape, tile: Cell, sides: Sides) -> Onward {
        let mut onward = [NO_WAY; 4];
        for side in sides {
            onward[side.index()] =
                self.distance(Node::beside(shape, tile, side)).map_or(NO_WAY, |moves| moves + 1);
        }
        onward
    }

    pub fn heap_bytes(&self) -> usize {
        self.distances.heap_bytes() + self.queue.heap_bytes()
    }
}
