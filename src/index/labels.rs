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
use smallvec::SmallVec;

use super::dissection::{Dissection, Ranked};
use super::lane::{Chunk, LANES, Lane, relax};
use crate::board::Board;
use crate::graph::{Crossing, Node};
use crate::grid::{Cell, Pos, Shape, Sides};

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
        labels.enter_arcs(board);
        complete(&mut labels, &order);
        Some(labels)
    }

    fn enter_arcs(&mut self, board: &Board) {
        let (shape, graph) = (board.shape(), board.state_graph());
        for pivot in shape.cells() {
            let span = |side| self.spans[Node::beside(shape, pivot, side).index()];
            let exits = board.walls().exits(pivot);
            for side in exits {
                let own = span(side);
                let label = self.chunks[own.chunks()].as_flattened_mut();
                label[own.rank as usize] = L::default();
                for other in exits.filter(|&other| span(other).rank < own.rank) {
                    if let Some(detour) = graph.detours(pivot).between(side, other) {
                        label[span(other).rank as usize] = L::capped(u64::from(detour) + 1);
                    }
                }
            }
        }
    }

    /// The fewest moves from any of `seeds`, which all leave `start`, to an edge of `target`.
    #[inline]
    pub fn distance(
        &self,
        shape: &Shape,
        start: Pos,
        seeds: impl Iterator<Item = Crossing>,
        target: Cell,
        arrivals: Sides,
    ) -> u64 {
        let label = |cell, side| &self.chunks[self.spans[Node::beside(shape, cell, side).index()].chunks()];
        let (mut from, mut to) = (Ends::new(), Ends::new());
        seeds.for_each(|seed| from.push((label(seed.from, seed.side), L::capped(seed.moves))));
        arrivals.for_each(|side| to.push((label(target, side), L::default())));
        join(&from, &to, self.dissection.shared_depth(start, shape.pos(target))).into()
    }

    pub fn heap_bytes(&self) -> usize {
        self.dissection.heap_bytes() + size_of_val(&*self.spans) + size_of_val(&*self.chunks)
    }
}

/// The labels of one cell's edges, each with a cost to add.
type Ends<'a, L> = SmallVec<[(&'a [Chunk<L>], L); 4]>;

/// The least sum of an entry in `from` and one in `to`, at the same rank below `depth`.
#[multiversion(targets("x86_64+avx2"))]
fn join<L: Lane>(from: &[(&[Chunk<L>], L)], to: &[(&[Chunk<L>], L)], depth: usize) -> L {
    let mut best = [L::CAP; LANES];
    for index in 0..depth.div_ceil(LANES) {
        let (mut out, mut back) = ([L::CAP; LANES], [L::CAP; LANES]);
        for (nearest, ends) in [(&mut out, from), (&mut back, to)] {
            for (label, offset) in ends {
                if let Some(chunk) = label.get(index) {
                    relax(nearest, chunk, *offset);
                }
            }
        }
        let shared = L::capped((depth - index * LANES) as u64);
        for lane in 0..LANES {
            let total = if L::capped(lane as u64) < shared { out[lane].plus(back[lane]) } else { L::CAP };
            best[lane] = best[lane].min(total);
        }
    }
    best.into_iter().fold(L::CAP, Ord::min)
}

/// Turns arcs into labels.
#[multiversion(targets("x86_64+avx2"))]
fn complete<L: Lane>(labels: &mut Labels<L>, order: &[Ranked]) {
    let Labels { spans, chunks, .. } = labels;
    let mut lineage = Lineage::new(order, spans);
    let mut arcs = Vec::new();
    let mut row = Vec::new();
    for index in (0..order.len()).rev() {
        let span = lineage.visit(index);
        list_arcs(&chunks[span.chunks()], span.rank, &mut arcs);
        row.clear();
        row.extend_from_slice(&chunks[span.chunks()]);
        for &(rank, cost) in arcs.iter().rev() {
            // Only ranks below the ancestor's own may reach its label.
            let mut last = row[rank / LANES];
            for (lane, entry) in last.iter_mut().enumerate() {
                *entry = if lane < rank % LANES { *entry } else { L::CAP };
            }
            let label = &mut chunks[lineage.ancestor(rank).chunks()];
            for (chunk, via) in label.iter_mut().zip(&row[..rank / LANES]) {
                relax(chunk, via, cost);
            }
            relax(&mut label[rank / LANES], &last, cost);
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
    ancestors: Vec<Option<(usize, Span)>>,
}

impl<'a> Lineage<'a> {
    fn new(order: &'a [Ranked], spans: &'a [Span]) -> Self {
        let depth = order.iter().map(|ranked| ranked.rank as usize + 1).max().unwrap_or(0);
        Self { order, spans, ancestors: vec![None; depth] }
    }

    /// Moves to the node at `index`, and returns its label.
    #[inline(always)]
    fn visit(&mut self, index: usize) -> Span {
        let mut current = index;
        loop {
            let Ranked { node, rank, parent } = self.order[current];
            let replaced = self.ancestors[rank as usize].replace((current, self.spans[node.index()]));
            if rank == 0 || replaced.is_some_and(|(place, _)| place == current) {
                return self.spans[self.order[index].node.index()];
            }
            current = parent as usize;
        }
    }

    #[inline(always)]
    fn ancestor(&self, rank: usize) -> Span {
        self.ancestors[rank].unwrap_or_default().1
    }
}
