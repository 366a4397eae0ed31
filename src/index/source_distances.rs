//! The distances from one cell to every node, worked out as they are asked for.
//!
//! A path climbs by labels from the source's leaf to the border of its patch. Patterns take it from there to the cuts
//! that the two patches share, and on to the border of the other. Then it descends by labels to a leaf. Each patch and
//! each leaf is worked out once, and only if something in it is asked for.

use multiversion::multiversion;
use rustc_hash::FxHashMap;

use super::kd_tree::KdTree;
use super::local_grid::LocalGrid;
use super::patch::{Patch, Slot};
use super::patterns::SweepBuffers;
use crate::dissect::minplus::{Chunk, LANES};
use crate::dissect::{Rect, Weight};
use crate::graph::{Crossing, Metric, Search};
use crate::grid::{Direction, Pos, Walls};

/// One table of an index, with all that it takes to read it.
#[derive(Clone, Copy)]
pub(super) struct TableView<'a, W> {
    pub walls: &'a Walls,
    pub metric: Metric<'a>,
    pub patches: &'a KdTree<Patch<W>>,
}

impl<W: Weight> TableView<'_, W> {
    /// Asks for the memory that a path between two cells will be read from. A query is mostly spent in waiting
    /// for memory, and this way the waits overlap.
    pub fn prefetch(&self, ends: [Pos; 2]) {
        let shared = self.patches.shared_ranks(ends[0], ends[1]);
        let patches = ends.map(|pos| {
            let (number, rect) = self.patches.find(Rect::of(self.walls.shape()), pos);
            let patch = &self.patches.leaves()[number];
            patch.leaves.prefetch();
            (patch, rect, pos)
        });
        for (patch, _, _) in patches {
            patch.patterns.prefetch(shared);
        }
        for (patch, rect, pos) in patches {
            let (leaf, rect) = patch.leaves.find(rect, pos);
            self.metric.prefetch(self.walls, &rect);
            patch.prefetch_labels(patch.leaves.leaves()[leaf], &rect);
        }
    }
}

/// Where the distances of the leaf last asked about are found.
#[derive(Clone, Copy, Debug)]
enum LatestLeaf {
    /// By the labels of its patch, from the first `shared` of the lanes.
    Labelled { leaf: Rect, patch: usize, patch_grid: LocalGrid, shared: usize },
    /// In the store from `offset` on, by node of the grid.
    Searched { grid: LocalGrid, offset: usize },
}

/// The distance of a node is counted from the nodes round the source, which are at 0.
#[derive(Debug, Default)]
pub(super) struct SourceDistances<W> {
    source: Option<Pos>,
    source_patch: usize,
    /// The first labelled nodes on the ways out from the source, and how far they are.
    exits: Vec<(Slot, W)>,
    /// By lane of the source's patch: the shortest climb from the source. It is only as long as questions need.
    climbs: Vec<Chunk<W>>,
    /// By rank: the distances of the nodes above the source's patch, each inside the region of its cut.
    /// It too is only as long as needed.
    ranks: Vec<W>,
    /// By lane of the patch last asked about: the distances that its labels descend from.
    lanes: Vec<Chunk<W>>,
    latest: Option<LatestLeaf>,
    /// The distances of the borders and the searched leaves that are worked out, one after another.
    store: Vec<W>,
    /// By number of a patch, and by first corner of a leaf: where it begins in the store.
    known_borders: FxHashMap<usize, usize>,
    known_leaves: FxHashMap<[u32; 2], usize>,
    seeds: Vec<Crossing>,
    search: Search,
    sweep: SweepBuffers<W>,
}

impl<W: Weight> SourceDistances<W> {
    /// Makes `source` the source, unless it is already.
    #[inline]
    pub fn set_source(&mut self, view: &TableView<'_, W>, source: Pos) {
        if self.source.replace(source) != Some(source) {
            self.latest = None;
            self.climbs.clear();
            self.ranks.clear();
            self.store.clear();
            self.known_borders.clear();
            self.known_leaves.clear();
            self.find_exits(view, source);
        }
    }

    /// The distance of the node on `side` of `pos`, which is an exit. The cap stands for none.
    #[inline(always)]
    pub fn at(&mut self, view: &TableView<'_, W>, pos: Pos, side: Direction) -> W {
        loop {
            match &self.latest {
                Some(LatestLeaf::Labelled { leaf, patch, patch_grid, shared }) if leaf.contains(pos) => {
                    let patch = &view.patches.leaves()[*patch];
                    return patch.descend(&self.lanes, *shared, patch.slot(patch_grid.node(pos, side)));
                }
                Some(LatestLeaf::Searched { grid, offset }) if grid.rect.contains(pos) => {
                    return self.store[offset + grid.node(pos, side).index()];
                }
                _ => self.latest = Some(visit(self, view, pos)),
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        // A hash table has a byte of its own for each entry.
        let known = self.known_borders.capacity() + self.known_leaves.capacity();
        self.exits.capacity() * size_of::<(Slot, W)>()
            + (self.climbs.capacity() + self.lanes.capacity()) * size_of::<Chunk<W>>()
            + (self.ranks.capacity() + self.store.capacity()) * size_of::<W>()
            + known * (2 * size_of::<usize>() + 1)
            + self.seeds.capacity() * size_of::<Crossing>()
            + self.search.heap_bytes()
            + self.sweep.heap_bytes()
    }

    fn find_exits(&mut self, view: &TableView<'_, W>, source: Pos) {
        let (walls, shape) = (view.walls, view.walls.shape());
        let (number, rect) = view.patches.find(Rect::of(shape), source);
        let (patch, sides) = (&view.patches.leaves()[number], walls.exits(shape.cell_at(source)));
        self.source_patch = number;
        self.exits.clear();
        if patch.is_fully_labelled() {
            let grid = LocalGrid::new(shape, rect);
            return self.exits.extend(sides.map(|side| (patch.slot(grid.node(source, side)), W::default())));
        }
        let (leaf, rect) = patch.leaves.find(rect, source);
        let (leaf, grid) = (patch.leaves.leaves()[leaf], LocalGrid::new(shape, rect));
        self.seeds.clear();
        self.seeds.extend(Crossing::out_of(grid.cell(source), sides));
        grid.search(&mut self.search, shape, view.metric, &self.seeds);
        leaf.for_each_border_node(walls, rect, |pos, side, slot| {
            if let Some(distance) = self.search.distance(grid.node(pos, side)) {
                self.exits.push((slot, W::capped(distance)));
            }
        });
    }

    /// Works out the first `len` of the climbs.
    #[inline(always)]
    fn climb(&mut self, patch: &Patch<W>, len: usize) {
        if self.climbs.len() * LANES < len.max(1) {
            self.climbs.resize(len.div_ceil(LANES).max(1), [W::CAP; LANES]);
            for &(slot, distance) in &self.exits {
                patch.climb(&mut self.climbs, slot, distance);
            }
        }
    }

    /// Where the store has the true distances of the border of the patch `number`, which holds `pos`.
    #[inline(always)]
    fn border(&mut self, view: &TableView<'_, W>, source: Pos, number: usize, pos: Pos) -> usize {
        if let Some(&offset) = self.known_borders.get(&number) {
            return offset;
        }
        let (from, to) = (&view.patches.leaves()[self.source_patch], &view.patches.leaves()[number]);
        let shared = view.patches.shared_ranks(source, pos);
        if self.ranks.len() < shared {
            self.climb(from, from.patterns.border_len());
            from.patterns.outward(self.climbs.as_flattened(), shared, &mut self.ranks, &mut self.sweep);
        }
        let offset = self.store.len();
        self.store.resize(offset + to.patterns.border_len(), W::CAP);
        to.patterns.inward(&self.ranks[..shared], &mut self.store[offset..], &mut self.sweep);
        self.known_borders.insert(number, offset);
        offset
    }

    /// Sets the lanes for the leaf at `pos`, in the patch `number`. Returns how many of them count.
    #[inline(always)]
    fn set_lanes(&mut self, view: &TableView<'_, W>, source: Pos, number: usize, pos: Pos) -> usize {
        let patch = &view.patches.leaves()[number];
        let border_len = patch.patterns.border_len();
        let mut shared = border_len;
        self.lanes.clear();
        if number == self.source_patch {
            shared = patch.shared_lanes(source, pos);
            self.climb(patch, shared);
            self.lanes.extend_from_slice(&self.climbs);
        } else {
            self.lanes.resize(border_len / LANES + 1, [W::CAP; LANES]);
        }
        if border_len > 0 {
            let offset = self.border(view, source, number, pos);
            self.lanes.as_flattened_mut()[..border_len].copy_from_slice(&self.store[offset..][..border_len]);
        }
        shared
    }
}

/// Works out the leaf that holds `pos`.
#[multiversion(targets("x86_64+avx2"))]
fn visit<W: Weight>(distances: &mut SourceDistances<W>, view: &TableView<'_, W>, pos: Pos) -> LatestLeaf {
    let (walls, shape) = (view.walls, view.walls.shape());
    let source = distances.source.expect("the source is set before any question");
    let (number, patch_rect) = view.patches.find(Rect::of(shape), pos);
    let patch = &view.patches.leaves()[number];
    let (leaf, rect) = patch.leaves.find(patch_rect, pos);
    if patch.is_fully_labelled() {
        let shared = distances.set_lanes(view, source, number, pos);
        return LatestLeaf::Labelled {
            leaf: rect,
            patch: number,
            patch_grid: LocalGrid::new(shape, patch_rect),
            shared,
        };
    }
    let (leaf, grid) = (patch.leaves.leaves()[leaf], LocalGrid::new(shape, rect));
    if let Some(&offset) = distances.known_leaves.get(&rect.start) {
        return LatestLeaf::Searched { grid, offset };
    }

    let shared = distances.set_lanes(view, source, number, pos);
    let SourceDistances { lanes, seeds, search, store, known_leaves, .. } = distances;
    seeds.clear();
    if rect.contains(source) {
        seeds.extend(Crossing::out_of(grid.cell(source), walls.exits(shape.cell_at(source))));
    }
    leaf.for_each_border_node(
        walls,
        rect,
        #[inline(always)]
        |pos, side, slot| {
            if let Some(distance) = patch.descend(lanes, shared, slot).finite() {
                seeds.push(grid.entrance(pos, side, distance));
            }
        },
    );
    // The search's queue is quickest with small keys.
    let nearest = seeds.iter().map(|seed| seed.moves).min().unwrap_or(0);
    for seed in seeds.iter_mut() {
        seed.moves -= nearest;
    }
    grid.search(search, shape, view.metric, seeds);
    let offset = store.len();
    store.extend(
        grid.nodes().map(|node| search.distance(node).map_or(W::CAP, |more| W::capped(nearest + more))),
    );
    known_leaves.insert(rect.start, offset);
    LatestLeaf::Searched { grid, offset }
}
