//! The distances from one cell to every node, worked out as they are asked for.
//!
//! Setting the source climbs from its smallest region by rows, until it meets labels. Asking then
//! descends: a node's distance is the least, over its row, of an entry plus the distance of that
//! node above it. Each region is worked out once, and only if something in it is asked for.

use multiversion::multiversion;
use smallvec::SmallVec;

use super::view::TableView;
use crate::dissect::minplus::{Chunk, LANES, least_sum, relax_row, weight_at};
use crate::dissect::{NodeSlot, Numbering, Region, RegionId, Weight};
use crate::graph::{Crossing, Node, Search};
use crate::grid::{Cell, Direction, Marks, Pos};

/// The distance of a node is counted from the nodes round the source, which are at 0.
#[derive(Debug, Default)]
pub(super) struct SourceDistances<W> {
    source: Option<Cell>,
    source_pos: Pos,
    /// The labelled nodes that the climb reached, and how far they are.
    summits: Vec<(NodeSlot, W)>,
    /// By rank: the shortest climb from the source. It is extended only as far as questions need.
    climbs: Vec<Chunk<W>>,
    /// By serial number. In a region that is not yet worked out, only the climb's values count.
    values: Vec<W>,
    /// The regions that are worked out.
    done: Marks,
    /// The smallest region round the cell last asked about.
    latest: Option<RegionId>,
    /// The values of one front.
    front: Vec<Chunk<W>>,
    /// The distances inside searched regions.
    search: Search,
}

impl<W: Weight> SourceDistances<W> {
    /// Makes `source` the source, unless it is already.
    #[inline]
    pub fn set_source(&mut self, view: &TableView<'_, W>, source: Cell) {
        if self.source.replace(source) != Some(source) {
            set_source(self, view, source);
        }
    }

    /// The distance of the node on `side` of `cell`, which is an exit. The cap stands for none.
    #[inline(always)]
    pub fn at(&mut self, view: &TableView<'_, W>, cell: Cell, pos: Pos, side: Direction) -> W {
        let (tiers, dissection) = (view.hierarchy.tiers, &view.hierarchy.dissection);
        if tiers.labelled == 0 {
            return self.by_label(view, view.slot(cell, side), dissection.shared_ranks(self.source_pos, pos));
        }
        if !self.latest.is_some_and(|id| dissection[id].rect.contains(pos)) {
            descend(self, view, pos);
        }
        if tiers.kept == 0 {
            self.values[view.serial_index(view.slot(cell, side))]
        } else {
            self.searched(view, cell, side)
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.summits.capacity() * size_of::<(NodeSlot, W)>()
            + (self.climbs.capacity() + self.front.capacity()) * size_of::<Chunk<W>>()
            + size_of_val(&*self.values)
            + self.done.heap_bytes()
            + self.search.heap_bytes()
    }

    /// The distance of a labelled node, whose ranks below `shared` are also the source's.
    #[inline(always)]
    fn by_label(&mut self, view: &TableView<'_, W>, slot: NodeSlot, shared: usize) -> W {
        let len = shared.min(slot.rank.index() + 1);
        if self.climbs.len() * LANES < len.max(1) {
            let known = self.climbs.len();
            self.climbs.resize(shared.div_ceil(LANES).max(1), [W::CAP; LANES]);
            for &(summit, distance) in &self.summits {
                relax_row(
                    &mut self.climbs[known..],
                    view.label(summit).get(known..).unwrap_or(&[]),
                    distance,
                );
            }
        }
        least_sum(&self.climbs, view.label(slot), len)
    }

    #[inline(always)]
    fn searched(&self, view: &TableView<'_, W>, cell: Cell, side: Direction) -> W {
        self.search.distance(Node::beside(view.walls.shape(), cell, side)).map_or(W::CAP, W::capped)
    }

    /// Settles the nodes of `region` from `seeds`, without leaving it.
    fn search_within(
        &mut self,
        view: &TableView<'_, W>,
        region: &Region,
        seeds: impl Iterator<Item = Crossing>,
    ) {
        let costs = |cell, pos, behind| {
            if region.rect.contains(pos) { view.metric.costs(cell, behind) } else { [0; 4] }
        };
        self.search.run(view.walls.shape(), seeds, costs, |_, _| 0, |_, _| false);
    }

    /// Copies the values of the front of `region` side by side, as its rows have them.
    #[inline(always)]
    fn gather(&mut self, view: &TableView<'_, W>, region: &Region) {
        self.front.clear();
        self.front.resize(region.front_len() / LANES + 1, [W::CAP; LANES]);
        let mut filled = 0;
        for serials in view.hierarchy.dissection.front_serials(region) {
            self.front.as_flattened_mut()[filled..][..serials.len()]
                .copy_from_slice(&self.values[serials.indices()]);
            filled += serials.len();
        }
    }

    #[inline(always)]
    fn climb_through(&mut self, view: &TableView<'_, W>, id: RegionId) {
        let region = &view.hierarchy.dissection[id];
        self.gather(view, region);
        for place in region.cut_places().rev() {
            let distance = weight_at(&self.front, place);
            if distance < W::CAP {
                relax_row(&mut self.front, view.table[id].row(place), distance);
            }
        }
        let mut filled = 0;
        for serials in view.hierarchy.dissection.front_serials(region) {
            self.values[serials.indices()]
                .copy_from_slice(&self.front.as_flattened()[filled..][..serials.len()]);
            filled += serials.len();
        }
    }

    #[inline(always)]
    fn descend_through(&mut self, view: &TableView<'_, W>, id: RegionId) {
        let region = &view.hierarchy.dissection[id];
        if !region.rect.contains(self.source_pos) {
            self.values[region.cut_serials().indices()].fill(W::CAP);
        }
        self.gather(view, region);
        for (place, serial) in region.cut_places().zip(region.cut_serials()) {
            let distance = least_sum(&self.front, view.table[id].row(place), place.index());
            let value = &mut self.values[serial.index()];
            *value = distance.min(*value);
            self.front.as_flattened_mut()[place.index()] = *value;
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn set_source<W: Weight>(distances: &mut SourceDistances<W>, view: &TableView<'_, W>, source: Cell) {
    let (hierarchy, shape, exits) = (view.hierarchy, view.walls.shape(), view.walls.exits(source));
    (distances.source_pos, distances.latest) = (shape.pos(source), None);
    distances.summits.clear();
    distances.climbs.clear();
    if hierarchy.tiers.labelled == 0 {
        return distances.summits.extend(exits.map(|side| (view.slot(source, side), W::default())));
    }
    let dissection = &hierarchy.dissection;
    if distances.values.len() != dissection.node_count() {
        distances.values = vec![W::default(); dissection.node_count()];
    }
    distances.done.reset(dissection.regions().len());
    let mut chain: SmallVec<[RegionId; 64]> = dissection
        .chain(distances.source_pos)
        .filter(|&id| !hierarchy.is_labelled(&dissection[id]))
        .collect();
    let (top, leaf) = (&dissection[chain[0]], &dissection[chain[chain.len() - 1]]);
    top.for_each_border_slot(|slot| distances.values[view.serial_index(slot)] = W::CAP);
    for region in chain.iter().map(|&id| &dissection[id]) {
        distances.values[region.cut_serials().indices()].fill(W::CAP);
    }
    if hierarchy.is_searched(leaf) {
        chain.pop();
        distances.search.reset(shape);
        distances.search_within(view, leaf, Crossing::out_of(source, exits));
        for ((cell, side), serial) in
            leaf.border_nodes(view.walls).zip(dissection.front_serials(leaf).flatten())
        {
            distances.values[serial.index()] = distances.searched(view, cell, side);
        }
    } else {
        exits.for_each(|side| distances.values[view.serial_index(view.slot(source, side))] = W::default());
    }
    for &id in chain.iter().rev() {
        distances.climb_through(view, id);
    }
    top.for_each_border_slot(|slot| {
        let climb = distances.values[view.serial_index(slot)];
        if climb < W::CAP {
            distances.summits.push((slot, climb));
        }
    });
}

/// Works out every unlabelled region that holds `pos`.
#[multiversion(targets("x86_64+avx2"))]
fn descend<W: Weight>(distances: &mut SourceDistances<W>, view: &TableView<'_, W>, pos: Pos) {
    let (hierarchy, shape) = (view.hierarchy, view.walls.shape());
    let (mut shared, mut is_below_labels) = (0, true);
    for id in hierarchy.dissection.chain(pos) {
        let region = &hierarchy.dissection[id];
        if hierarchy.is_labelled(region) {
            shared = if region.rect.contains(distances.source_pos) { region.rank_count() } else { shared };
            continue;
        }
        distances.latest = Some(id);
        let is_top = std::mem::replace(&mut is_below_labels, false);
        if !distances.done.visit(id.index()) {
            continue;
        }
        if is_top {
            region.for_each_border_slot(
                #[inline(always)]
                |slot| distances.values[view.serial_index(slot)] = distances.by_label(view, slot, shared),
            );
        }
        if hierarchy.is_searched(region) {
            let values = std::mem::take(&mut distances.values);
            let border =
                region.border_nodes(view.walls).zip(hierarchy.dissection.front_serials(region).flatten());
            let entering = border.filter_map(|((cell, side), serial)| {
                Some(Crossing {
                    moves: values[serial.index()].finite()?,
                    from: shape.beside(cell, side),
                    side: side.opposite(),
                })
            });
            distances.search_within(view, region, entering);
            distances.values = values;
        } else {
            distances.descend_through(view, id);
        }
    }
}
