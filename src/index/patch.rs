//! One patch: its [patterns](super::patterns), and the labels of the nodes inside it.
//!
//! A node's *label* holds the length of its shortest climb to each node above it, as far as the patch's border. That
//! is the least, over its [row](super::ascent), of an entry plus the label of that node. A label has a *lane* for
//! each place of the border, and then for each rank inside the patch.

use std::ops::Range;

use multiversion::multiversion;
use smallvec::SmallVec;

use super::ascent::{BuildInput, Rows};
use super::kd_tree::KdTree;
use super::local_grid::LocalGrid;
use super::patterns::Patterns;
use crate::dissect::minplus::{
    Chunk, LANES, STRIP_CHUNKS, Strip, floor, for_each_chunk, least_sum, relax, relax_row,
    relax_strip_by_each,
};
use crate::dissect::{AlignedChunks, Dissection, Numbering, Rect, Region, TriangularMatrix, Weight};
use crate::graph::Node;
use crate::grid::{Cell, Direction, Pos, Sides, Walls};
use crate::prefetch::prefetch;

/// Where to find a node in a patch.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    /// The first chunk of its label.
    start: u32,
    /// The chunks of its label. A node of the border has none.
    len: u16,
    lane: u16,
}

impl Slot {
    #[inline(always)]
    const fn chunks(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }

    /// The slot of the next node along the same cut or border.
    #[inline(always)]
    const fn next(self) -> Self {
        Self { start: self.start + self.len as u32, len: self.len, lane: self.lane + 1 }
    }
}

/// The slots of a front, by place.
type Slots = SmallVec<[Slot; 64]>;

/// A smallest region of a patch. By direction: the slot of the first node on that side.
#[derive(Clone, Copy, Debug)]
pub(super) struct LeafSides([Slot; 4]);

impl LeafSides {
    /// Visits each node of the border, as a position in `rect` and the side that leads out.
    #[inline(always)]
    pub fn for_each_border_node(
        self,
        walls: &Walls,
        rect: Rect,
        mut visit: impl FnMut(Pos, Direction, Slot),
    ) {
        for (side, mut slot) in Direction::ALL.into_iter().zip(self.0) {
            let rim = rect.rim(side);
            for row in rim.extent(0) {
                for col in rim.extent(1) {
                    let pos = Pos::new(row, col);
                    if walls.exits(walls.shape().cell_at(pos)).contains(side) {
                        visit(pos, side, slot);
                        slot = slot.next();
                    }
                }
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct Patch<W> {
    pub patterns: Patterns<W>,
    pub leaves: KdTree<LeafSides>,
    /// By node of the patch's [`LocalGrid`]. Empty unless every node has a label.
    slots: Box<[Slot]>,
    labels: AlignedChunks<W>,
    /// The number of nodes on the cuts above the patch.
    ranks_above: u16,
    /// The mean number of nodes in a leaf that has to be searched.
    pub searched_nodes: u32,
}

/// The sizes of a patch's parts.
#[derive(Clone, Copy, Default)]
struct PatchSize {
    label_chunks: usize,
    leaves: usize,
    unlabelled_nodes: usize,
}

impl PatchSize {
    /// For a `patch` that has labels from tier `labelled` on.
    fn new(dissection: &Dissection, patch: &Region, labelled: usize) -> Self {
        let (mut size, mut waiting) = (Self::default(), SmallVec::<[&Region; 64]>::from_slice(&[patch]));
        while let Some(region) = waiting.pop() {
            let is_labelled = region.tier() >= labelled;
            if is_labelled {
                size.label_chunks += region.cut_len() * label_len(patch, region);
            } else {
                size.unlabelled_nodes += region.inner_nodes();
            }
            match dissection.halves(region) {
                Some(halves) if is_labelled => waiting.extend(halves),
                _ => size.leaves += 1,
            }
        }
        size
    }
}

/// The chunks in each label of the cut of `region`.
#[inline]
fn label_len(patch: &Region, region: &Region) -> usize {
    (patch.border_len() + region.rank_count() - patch.ranks_above()).div_ceil(LANES)
}

fn slot_count(walls: &Walls, patch: &Region, labelled: usize) -> usize {
    if labelled == 0 { LocalGrid::new(walls.shape(), patch.rect).node_count() } else { 0 }
}

impl<W: Weight> Patch<W> {
    /// What [`Self::label_bytes`] comes to if no region is labelled.
    pub const UNLABELLED_BYTES: usize = KdTree::<LeafSides>::LEAF_BYTES;

    /// The bytes, patterns aside, of the patch `region` if it has labels from tier `labelled` on.
    pub fn label_bytes(input: &BuildInput<'_>, region: &Region, labelled: usize) -> usize {
        let size = PatchSize::new(input.dissection, region, labelled);
        AlignedChunks::<W>::bytes_for(size.label_chunks)
            .saturating_add(size.leaves * KdTree::<LeafSides>::LEAF_BYTES)
            .saturating_add(slot_count(input.walls, region, labelled) * size_of::<Slot>())
    }

    pub fn new(
        input: &BuildInput<'_>,
        region: &Region,
        rows: Option<Box<Rows<W>>>,
        labelled: usize,
        patterns: Patterns<W>,
    ) -> Self {
        let size = PatchSize::new(input.dissection, region, labelled);
        let mut builder = Builder {
            input,
            patch: region,
            labelled,
            labels: AlignedChunks::new(size.label_chunks),
            filled: 0,
            buffer: AlignedChunks::default(),
            slots: vec![Slot::default(); slot_count(input.walls, region, labelled)].into(),
        };
        let mut leaves = KdTree::with_capacity(size.leaves);
        let border = (0..region.border_len() as u16).map(|lane| Slot { start: 0, len: 0, lane });
        builder.visit(&mut leaves, region, rows, &mut border.collect());
        Self {
            patterns,
            leaves,
            slots: builder.slots,
            labels: builder.labels,
            ranks_above: region.ranks_above() as u16,
            searched_nodes: (size.unlabelled_nodes / size.leaves) as u32,
        }
    }

    #[inline(always)]
    pub fn is_fully_labelled(&self) -> bool {
        !self.slots.is_empty()
    }

    /// The slot of a `node` of the patch's grid. The patch must be fully labelled.
    #[inline(always)]
    pub fn slot(&self, node: Node) -> Slot {
        self.slots[node.index()]
    }

    /// The number of lanes that stand for the same nodes above two positions in the patch.
    #[inline(always)]
    pub fn shared_lanes(&self, one: Pos, other: Pos) -> usize {
        self.patterns.border_len() + self.leaves.shared_ranks(one, other) - usize::from(self.ranks_above)
    }

    #[inline(always)]
    fn label(&self, slot: Slot) -> &[Chunk<W>] {
        &self.labels[slot.chunks()]
    }

    /// Asks for the memory of the labels round a `leaf`, as if it had no walls.
    pub fn prefetch_labels(&self, leaf: LeafSides, rect: &Rect) {
        for (side, first) in Direction::ALL.into_iter().zip(leaf.0) {
            let labels = &self.labels[first.start as usize..];
            prefetch(&labels[..labels.len().min(rect.rim(side).area() * usize::from(first.len))]);
        }
    }

    /// Lowers the distances of the `lanes` by the climbs from a node that is at `distance`.
    #[inline(always)]
    pub fn climb(&self, lanes: &mut [Chunk<W>], slot: Slot, distance: W) {
        match self.label(slot) {
            [] => {
                let own = &mut lanes.as_flattened_mut()[usize::from(slot.lane)];
                *own = distance.min(*own);
            }
            label => relax_row(lanes, label, distance),
        }
    }

    /// The distance of a node, by the descents from the first `len` of the `lanes`.
    #[inline(always)]
    pub fn descend(&self, lanes: &[Chunk<W>], len: usize, slot: Slot) -> W {
        match self.label(slot) {
            [] => lanes.as_flattened()[usize::from(slot.lane)],
            label => least_sum(lanes, label, len.min(label.len() * LANES)),
        }
    }

    /// By side of `cell`, which must be among `sides`: the distance of that node from those round `source`.
    /// The patch must be the whole board, fully labelled. It takes no buffers, and no branch on the walls.
    #[inline(always)]
    pub fn between_labels(&self, walls: &Walls, source: Cell, cell: Cell, sides: Sides) -> [W; 4] {
        let (shape, infinite) = (walls.shape(), [W::CAP; LANES]);
        let (exits, sides) = (walls.exits(source).padded(), sides.padded());
        let (mut from, mut to) = ([&[][..]; 4], [&[][..]; 4]);
        for end in 0..4 {
            from[end] = self.label(self.slot(Node::beside(shape, source, exits[end])));
            to[end] = self.label(self.slot(Node::beside(shape, cell, sides[end])));
        }
        let shared = self.leaves.shared_ranks(shape.pos(source), shape.pos(cell));
        let mut least = [infinite; 4];
        for index in 0..shared.div_ceil(LANES) {
            let (mut climb, floor) = (infinite, floor::<W>(shared - index * LANES));
            for label in from {
                relax(&mut climb, label.get(index).unwrap_or(&infinite), W::default());
            }
            Direction::for_each(
                #[inline(always)]
                |side| {
                    let (least, descent) =
                        (&mut least[side.index()], *to[side.index()].get(index).unwrap_or(&infinite));
                    for lane in 0..LANES {
                        least[lane] = least[lane].min(climb[lane].max(floor[lane]).plus(descent[lane]));
                    }
                },
            );
        }
        let mut distances = [W::CAP; 4];
        for (distance, least) in distances.iter_mut().zip(least) {
            *distance = least.into_iter().fold(W::CAP, Ord::min);
        }
        distances
    }

    pub fn heap_bytes(&self) -> usize {
        self.patterns.heap_bytes()
            + self.leaves.heap_bytes()
            + size_of_val(&*self.slots)
            + self.labels.heap_bytes()
    }
}

struct Builder<'a, W> {
    input: &'a BuildInput<'a>,
    patch: &'a Region,
    labelled: usize,
    labels: AlignedChunks<W>,
    /// The chunks of `labels` that are in use.
    filled: usize,
    slots: Box<[Slot]>,
    buffer: AlignedChunks<W>,
}

impl<W: Weight> Builder<'_, W> {
    /// Labels `region` and all below it. `front` comes with the slots of its border.
    fn visit(
        &mut self,
        leaves: &mut KdTree<LeafSides>,
        region: &Region,
        rows: Option<Box<Rows<W>>>,
        front: &mut Slots,
    ) {
        if region.tier() < self.labelled {
            return leaves.push_leaf(leaf(region, front), region.ranks_above());
        }
        let Rows { cut, halves: [rows_of_one, rows_of_other] } =
            Rows::recover(rows, self.input, region, self.labelled);
        let mut slot = Slot {
            start: self.filled as u32,
            len: label_len(self.patch, region) as u16,
            lane: (self.patch.border_len() + region.ranks_above() - self.patch.ranks_above()) as u16,
        };
        for _ in region.cut_places() {
            front.push(slot);
            slot = slot.next();
        }
        self.filled = slot.start as usize;
        label_cut(&mut self.labels, region, &cut, front, &mut self.buffer);

        let Some([one, other]) = self.input.dissection.halves(region) else {
            self.record_slots(region, front);
            return leaves.push_leaf(leaf(region, front), region.rank_count());
        };
        let border_of = |half| region.places_of(half).iter().map(|place| front[place.index()]).collect();
        leaves.push_fork(&other.rect, region, |leaves| {
            self.visit(leaves, one, rows_of_one, &mut border_of(one));
        });
        self.visit(leaves, other, rows_of_other, &mut border_of(other));
    }

    fn record_slots(&mut self, leaf: &Region, front: &[Slot]) {
        let (walls, shape) = (self.input.walls, self.input.walls.shape());
        let grid = LocalGrid::new(shape, self.patch.rect);
        leaf.for_each_cell(walls, |cell, places| {
            let pos = shape.pos(cell);
            for side in walls.exits(cell).padded() {
                self.slots[grid.node(pos, side).index()] = front[places[side.index()].index()];
            }
        });
    }
}

fn leaf(region: &Region, front: &[Slot]) -> LeafSides {
    LeafSides(region.side_offsets().map(|offset| front.get(offset).copied().unwrap_or_default()))
}

/// Works on one strip of lanes at a time. The `buffer` has that strip of each label of the front, side by side.
#[multiversion(targets("x86_64+avx2"))]
fn label_cut<W: Weight>(
    labels: &mut [Chunk<W>],
    region: &Region,
    rows: &TriangularMatrix<W>,
    front: &[Slot],
    buffer: &mut AlignedChunks<W>,
) {
    let len = front[region.border_len()..].first().map_or(0, |slot| usize::from(slot.len));
    for first in (0..len).step_by(STRIP_CHUNKS) {
        buffer.reset(front.len() * STRIP_CHUNKS);
        let strips: &mut [Strip<W>] = bytemuck::cast_slice_mut(buffer);
        for (strip, slot) in strips.iter_mut().zip(front) {
            if let Some(own) =
                strip.as_flattened_mut().get_mut(usize::from(slot.lane).wrapping_sub(first * LANES))
            {
                *own = W::default();
            }
        }
        for (strip, slot) in strips.iter_mut().zip(&front[..region.border_len()]) {
            copy_chunks(strip, labels[slot.chunks()].get(first..).unwrap_or(&[]));
        }
        for place in region.cut_places() {
            let mut lowered = strips[place.index()];
            relax_strip_by_each(
                &mut lowered,
                strips.iter(),
                &rows.row(place).as_flattened()[..place.index()],
            );
            strips[place.index()] = lowered;
            copy_chunks(&mut labels[front[place.index()].chunks()][first..], &strips[place.index()]);
        }
    }
}

/// Copies as many chunks as both have, up to a strip. That is too little to be worth a call to `memcpy`.
#[inline(always)]
fn copy_chunks<W: Weight>(to: &mut [Chunk<W>], from: &[Chunk<W>]) {
    for_each_chunk(|index| {
        if let (Some(to), Some(from)) = (to.get_mut(index), from.get(index)) {
            *to = *from;
        }
    });
}
