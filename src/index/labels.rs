//! Distance labels: a query is a few vector minima, with no search.
//!
//! Entry `i` of a node's label is its distance to its ancestor of rank `i`, over paths that use no
//! node of lower rank. The node of least rank on a shortest path is an ancestor of both ends, so the
//! distance is the least `a[i] + b[i]` over the ancestors that they share.
//!
//! A label starts out as the node's arcs to its ancestors. Eliminating nodes bottom-up adds the
//! shortcuts through descendants; a top-down pass then completes each label from its ancestors'.

use std::ops::Range;

use multiversion::multiversion;

use super::dissection::{Dissection, Ranked};
use super::lane::{Chunk, LANES, Lane, relax};
use crate::board::Board;
use crate::graph::{Node, PAIRS, Route};
use crate::grid::{Cells, Shape};

/// Where a node's label is.
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    first_chunk: u32,
    rank: u32,
}

impl Span {
    #[inline(always)]
    const fn chunks(self) -> Range<usize> {
        let start = self.first_chunk as usize;
        start..start + self.rank as usize / LANES + 1
    }
}

#[derive(Debug)]
pub(crate) struct Labels<L> {
    dissection: Dissection,
    /// By node.
    spans: Vec<Span>,
    /// The labels in preorder, each padded with `L::CAP`.
    chunks: Vec<Chunk<L>>,
}

impl<L: Lane> Labels<L> {
    /// `None` if they would exceed `budget` bytes, or if some answer might not fit in an `L`.
    pub fn new(board: &Board, budget: usize) -> Option<Self> {
        let (shape, graph) = (board.shape(), board.state_graph());
        // An answer is an approach, which is shorter than the area, and a path in the graph.
        if graph.total_cost() + shape.area() as u64 >= L::CAP.into() {
            return None;
        }
        let (dissection, order) = Dissection::new(board.walls());
        let mut labels =
            Self { dissection, spans: vec![Span::default(); Node::slots(shape)], chunks: Vec::new() };
        let mut chunk_count = 0;
        for ranked in &order {
            let span = Span { first_chunk: chunk_count as u32, rank: ranked.rank };
            labels.spans[ranked.node.index()] = span;
            chunk_count = span.chunks().end;
        }
        if chunk_count > budget.checked_sub(labels.heap_bytes())? / size_of::<Chunk<L>>() {
            return None;
        }
        labels.chunks = vec![[L::CAP; LANES]; chunk_count];
        labels.enter_arcs(board, &order);
        complete(&mut labels, &order);
        Some(labels)
    }

    fn enter_arcs(&mut self, board: &Board, order: &[Ranked]) {
        let (shape, graph) = (board.shape(), board.state_graph());
        let entries = self.chunks.as_flattened_mut();
        for pivot in shape.cells().filter(|&pivot| board.walls().exits(pivot).len() > 1) {
            // A missing exit repeats another and has no detours, so no branch depends on the walls.
            let sides = board.walls().exits(pivot).padded();
            let spans = sides.map(|side| self.spans[Node::beside(shape, pivot, side).index()]);
            for [one, other] in PAIRS {
                let cost = graph.detours(pivot).between(one, other).map_or(u32::MAX, |steps| steps + 1);
                let (one, other) = (spans[one.index()], spans[other.index()]);
                // An ancestor comes first in the order, and has the lower rank.
                let entry = one.first_chunk.max(other.first_chunk) as usize * LANES
                    + one.rank.min(other.rank) as usize;
                entries[entry] = entries[entry].min(L::capped(cost.into()));
            }
        }
        for Ranked { node, rank, .. } in order {
            entries[self.spans[node.index()].first_chunk as usize * LANES + *rank as usize] = L::default();
        }
    }

    /// The distance of a solvable setup, given the empty cell's `steps` to each side of the start.
    #[inline]
    pub fn distance(&self, shape: &Shape, cells: Cells, route: Route, steps: [u32; 4]) -> u64 {
        // Always four ends, with repeats if need be, so that no branch depends on the walls.
        let span = |cell, side| self.spans[Node::beside(shape, cell, side).index()];
        let (departures, arrivals) = (route.departures.padded(), route.arrivals.padded());
        let (mut from, mut to) = (Ends::default(), Ends::default());
        for end in 0..4 {
            let moves = u64::from(steps[departures[end].index()]) + 1;
            from[end] = (span(cells.start, departures[end]), L::capped(moves));
            to[end] = (span(cells.target, arrivals[end]), L::default());
        }

        let depth = self.dissection.shared_depth(shape.pos(cells.start), shape.pos(cells.target));
        join(&self.chunks, &from, &to, depth).into()
    }

    pub fn heap_bytes(&self) -> usize {
        self.dissection.heap_bytes() + size_of_val(&*self.spans) + size_of_val(&*self.chunks)
    }
}

/// The labels of one cell's edges, each with a cost to add.
type Ends<L> = [(Span, L); 4];

/// The least sum of an entry in `from` and one in `to`, at the same rank below `depth`.
#[multiversion(targets("x86_64+avx2"))]
fn join<L: Lane>(chunks: &[Chunk<L>], from: &Ends<L>, to: &Ends<L>, depth: usize) -> L {
    let mut best = [L::CAP; LANES];
    // A window on this makes the lanes from `depth` on infinite.
    let padding: [L; 2 * LANES] =
        std::array::from_fn(|lane| if lane < LANES { L::default() } else { L::CAP });
    for index in 0..depth.div_ceil(LANES) {
        let (out, back) = (nearest(chunks, from, index), nearest(chunks, to, index));
        let unshared = &padding[LANES - (depth - index * LANES).min(LANES)..][..LANES];
        for lane in 0..LANES {
            best[lane] = best[lane].min(out[lane].plus(back[lane]).plus(unshared[lane]));
        }
    }
    best.into_iter().fold(L::CAP, Ord::min)
}

/// The lane-wise least of chunk `index` of each label. One that has ended counts as infinite.
#[inline(always)]
fn nearest<L: Lane>(chunks: &[Chunk<L>], ends: &Ends<L>, index: usize) -> Chunk<L> {
    let mut least = [L::CAP; LANES];
    for &(span, cost) in ends {
        let Range { start, end } = span.chunks();
        let cost = if start + index < end { cost } else { L::CAP };
        relax(&mut least, &chunks[(start + index).min(end - 1)], cost);
    }
    least
}

/// Turns arcs into labels.
#[multiversion(targets("x86_64+avx2"))]
fn complete<L: Lane>(labels: &mut Labels<L>, order: &[Ranked]) {
    let Labels { spans, chunks, .. } = labels;
    let mut lineage = Lineage::new(order, spans);
    let mut arcs = Vec::new();
    for index in (0..order.len()).rev() {
        let span = lineage.visit(index);
        let (above, label) = chunks[..span.chunks().end].split_at_mut(span.chunks().start);
        // Descendants wrote whole chunks, and so spilled into the padding.
        label.as_flattened_mut()[span.rank as usize + 1..].fill(L::CAP);
        list_arcs(label, span.rank, &mut arcs);
        for &(rank, cost) in &arcs {
            for (chunk, via) in above[lineage.ancestor(rank).chunks()].iter_mut().zip(&*label) {
                relax(chunk, via, cost);
            }
        }
    }
    let mut lineage = Lineage::new(order, spans);
    for index in 0..order.len() {
        let span = lineage.visit(index);
        let (above, label) = chunks[..span.chunks().end].split_at_mut(span.chunks().start);
        list_arcs(label, span.rank, &mut arcs);
        for &(rank, cost) in arcs.iter().rev() {
            // If a path by a nearer ancestor is shorter, that one's label has covered this one's.
            if label.as_flattened()[rank] == cost {
                for (chunk, via) in label.iter_mut().zip(&above[lineage.ancestor(rank).chunks()]) {
                    relax(chunk, via, cost);
                }
            }
        }
    }
}

/// Lists the rank and cost of each ancestor that a label has an arc to, in ascending rank.
#[inline(always)]
fn list_arcs<L: Lane>(label: &[Chunk<L>], own_rank: u32, arcs: &mut Vec<(usize, L)>) {
    arcs.clear();
    for (index, chunk) in label.iter().enumerate() {
        let mut present = 0_u16;
        for (lane, &cost) in chunk.iter().enumerate() {
            present |= u16::from(cost != L::CAP) << lane;
        }
        while present != 0 {
            let lane = present.trailing_zeros() as usize;
            arcs.push((index * LANES + lane, chunk[lane]));
            present &= present - 1;
        }
    }
    let own = arcs.pop();
    debug_assert!(own.is_some_and(|(rank, _)| rank == own_rank as usize));
}

/// The ancestors of the current node, during one pass forwards or backwards through the preorder.
struct Lineage<'a> {
    order: &'a [Ranked],
    spans: &'a [Span],
    /// By rank: the ancestor's place in the order, and its label.
    ancestors: Vec<(usize, Span)>,
}

impl<'a> Lineage<'a> {
    fn new(order: &'a [Ranked], spans: &'a [Span]) -> Self {
        let depth = order.iter().map(|ranked| ranked.rank as usize + 1).max().unwrap_or(0);
        Self { order, spans, ancestors: vec![(usize::MAX, Span::default()); depth] }
    }

    /// Moves to the node at `index`, and returns its label.
    #[inline(always)]
    fn visit(&mut self, index: usize) -> Span {
        let mut current = index;
        loop {
            let Ranked { node, rank, parent } = self.order[current];
            let (replaced, _) =
                std::mem::replace(&mut self.ancestors[rank as usize], (current, self.spans[node.index()]));
            if rank == 0 || replaced == current {
                return self.spans[self.order[index].node.index()];
            }
            current = parent as usize;
        }
    }

    #[inline(always)]
    fn ancestor(&self, rank: usize) -> Span {
        self.ancestors[rank].1
    }
}
