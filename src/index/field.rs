//! The distances from one cell to every node, worked out as they are asked for.
//!
//! *Aiming* climbs from the source's smallest region by rows, until it meets labels. Asking then
//! descends: a node's distance is the least, over its row, of an entry plus the distance of that
//! node above it. Each region is worked out once, and only if something in it is asked for.

use multiversion::multiversion;
use smallvec::SmallVec;

use super::layout::{Home, Layout};
use crate::graph::lane::{Chunk, LANES, floor, least_sum, relax, relax_row};
use crate::graph::{Crossing, Lane, Metric, Node, Region, RegionId, Search, Triangle};
use crate::grid::{Cell, Direction, Marks, Pos, Sides, Walls};

/// One table of an index, with all that it takes to read it.
#[derive(Clone, Copy)]
pub(super) struct View<'a, L> {
    pub walls: &'a Walls,
    pub metric: Metric<'a>,
    pub layout: &'a Layout,
    /// By region: labels, rows or nothing, as the layout says.
    pub table: &'a Vec<Triangle<L>>,
}

impl<L: Lane> View<'_, L> {
    #[inline(always)]
    fn home(&self, cell: Cell, side: Direction) -> Home {
        self.layout.homes[Node::beside(self.walls.shape(), cell, side).index()]
    }

    #[inline(always)]
    fn label(&self, home: Home) -> &[Chunk<L>] {
        self.table[home.owner].row(home.rank.into())
    }

    #[inline(always)]
    fn serial(&self, Home { owner, rank }: Home) -> usize {
        self.layout.dissection[owner].serials(rank.into()..rank.into()).start
    }

    /// By side of `cell`, which must be among `sides`: the distance of that node from those round
    /// `source`. Every region must be labelled; it then takes no buffers, and no branch on the walls.
    #[inline(always)]
    pub fn between_labels(&self, source: Cell, cell: Cell, sides: Sides) -> [L; 4] {
        let (shape, infinite) = (self.walls.shape(), [L::CAP; LANES]);
        let (exits, sides) = (self.walls.exits(source).padded(), sides.padded());
        let (mut from, mut to) = ([&[][..]; 4], [&[][..]; 4]);
        for end in 0..4 {
            from[end] = self.label(self.home(source, exits[end]));
            to[end] = self.label(self.home(cell, sides[end]));
        }
        let shared = self.layout.dissection.shared_ranks(shape.pos(source), shape.pos(cell));
        let mut least = [infinite; 4];
        for index in 0..shared.div_ceil(LANES) {
            let (mut climb, floor) = (infinite, floor::<L>(shared - index * LANES));
            for label in from {
                relax(&mut climb, label.get(index).unwrap_or(&infinite), L::default());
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
        let mut distances = [L::CAP; 4];
        for (distance, least) in distances.iter_mut().zip(least) {
            *distance = least.into_iter().fold(L::CAP, Ord::min);
        }
        distances
    }

    /// Each node of the border of `region`, with its serial number.
    #[inline(always)]
    fn for_each_door(&self, region: &Region, mut visit: impl FnMut(Home, usize)) {
        for run in region.border.iter().filter(|run| run.len > 0) {
            for (rank, serial) in run.ranks().zip(self.layout.dissection[run.owner].serials(run.ranks())) {
                visit(Home { owner: run.owner, rank: rank as u16 }, serial);
            }
        }
    }

    /// The serial numbers of the front of `region`, as runs.
    #[inline(always)]
    fn front(&self, region: &Region) -> impl Iterator<Item = std::ops::Range<usize>> {
        let border = region.border.iter().filter(|run| run.len > 0);
        border
            .map(|run| self.layout.dissection[run.owner].serials(run.ranks()))
            .chain([region.serials(region.cut_ranks())])
    }
}

/// The distance of a node is counted from the nodes round the source, which are at 0.
#[derive(Debug, Default)]
pub(super) struct Field<L> {
    source: Option<Cell>,
    source_pos: Pos,
    /// The labelled nodes that the climb reached, and how far they are.
    summits: Vec<(Home, L)>,
    /// By rank: the shortest climb from the source. It is extended only as far as questions need.
    climbs: Vec<Chunk<L>>,
    /// By serial number. In a region that is not yet worked out, only the climb's values count.
    values: Vec<L>,
    /// The regions that are worked out.
    done: Marks,
    /// The smallest region round the cell last asked about.
    latest: Option<RegionId>,
    /// The values of one front.
    front: Vec<Chunk<L>>,
    /// The distances inside searched regions.
    search: Search,
}

impl<L: Lane> Field<L> {
    /// Makes `source` the source, unless it is already.
    #[inline]
    pub fn aim(&mut self, view: &View<'_, L>, source: Cell) {
        if self.source.replace(source) != Some(source) {
            aim(self, view, source);
        }
    }

    /// The distance of the node on `side` of `cell`, which is an exit. The cap stands for none.
    #[inline(always)]
    pub fn at(&mut self, view: &View<'_, L>, cell: Cell, pos: Pos, side: Direction) -> L {
        let Layout { plan, dissection, .. } = view.layout;
        if plan.labelled_tier == 0 {
            return self.by_label(view, view.home(cell, side), dissection.shared_ranks(self.source_pos, pos));
        }
        if !self.latest.is_some_and(|id| dissection[id].rect.contains(pos)) {
            descend(self, view, pos);
        }
        if plan.kept_tier == 0 {
            self.values[view.serial(view.home(cell, side))]
        } else {
            self.searched(view, cell, side)
        }
    }

    /// The search buffers, for other work. The field must then be aimed again.
    pub const fn lend_search(&mut self) -> &mut Search {
        self.source = None;
        &mut self.search
    }

    pub fn heap_bytes(&self) -> usize {
        self.summits.capacity() * size_of::<(Home, L)>()
            + (self.climbs.capacity() + self.front.capacity()) * size_of::<Chunk<L>>()
            + size_of_val(&*self.values)
            + self.done.heap_bytes()
            + self.search.heap_bytes()
    }

    /// The distance of a labelled node, whose ranks below `shared` are also the source's.
    #[inline(always)]
    fn by_label(&mut self, view: &View<'_, L>, home: Home, shared: usize) -> L {
        let len = shared.min(usize::from(home.rank) + 1);
        if self.climbs.len() * LANES < len.max(1) {
            let known = self.climbs.len();
            self.climbs.resize(shared.div_ceil(LANES).max(1), [L::CAP; LANES]);
            for &(summit, distance) in &self.summits {
                relax_row(
                    &mut self.climbs[known..],
                    view.label(summit).get(known..).unwrap_or(&[]),
                    distance,
                );
            }
        }
        least_sum(&self.climbs, view.label(home), len)
    }

    #[inline(always)]
    fn searched(&self, view: &View<'_, L>, cell: Cell, side: Direction) -> L {
        self.search.distance(Node::beside(view.walls.shape(), cell, side)).map_or(L::CAP, L::capped)
    }

    /// Settles the nodes of `region` from `seeds`, without leaving it.
    fn search_within(&mut self, view: &View<'_, L>, region: &Region, seeds: impl Iterator<Item = Crossing>) {
        let onward = |cell, pos, behind| {
            if region.rect.contains(pos) { view.metric.onward(cell, behind) } else { [0; 4] }
        };
        self.search.run(view.walls.shape(), seeds, onward, |_, _| 0, |_, _| false);
    }

    /// Copies the values of the front of `region` side by side, as its rows have them.
    #[inline(always)]
    fn gather(&mut self, view: &View<'_, L>, region: &Region) {
        self.front.clear();
        self.front.resize(region.cut_places().end / LANES + 1, [L::CAP; LANES]);
        let mut place = 0;
        for serials in view.front(region) {
            self.front.as_flattened_mut()[place..][..serials.len()]
                .copy_from_slice(&self.values[serials.clone()]);
            place += serials.len();
        }
    }

    #[inline(always)]
    fn climb_through(&mut self, view: &View<'_, L>, id: RegionId) {
        let region = &view.layout.dissection[id];
        self.gather(view, region);
        for place in region.cut_places().rev() {
            let distance = self.front.as_flattened()[place];
            if distance < L::CAP {
                relax_row(&mut self.front, view.table[id].row(place), distance);
            }
        }
        let mut place = 0;
        for serials in view.front(region) {
            let len = serials.len();
            self.values[serials].copy_from_slice(&self.front.as_flattened()[place..][..len]);
            place += len;
        }
    }

    #[inline(always)]
    fn descend_through(&mut self, view: &View<'_, L>, id: RegionId) {
        let region = &view.layout.dissection[id];
        let cut = region.serials(region.cut_ranks());
        if !region.rect.contains(self.source_pos) {
            self.values[cut.clone()].fill(L::CAP);
        }
        self.gather(view, region);
        for (place, serial) in region.cut_places().zip(cut) {
            let distance = least_sum(&self.front, view.table[id].row(place), place).min(self.values[serial]);
            (self.front.as_flattened_mut()[place], self.values[serial]) = (distance, distance);
        }
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn aim<L: Lane>(field: &mut Field<L>, view: &View<'_, L>, source: Cell) {
    let (layout, shape, exits) = (view.layout, view.walls.shape(), view.walls.exits(source));
    (field.source_pos, field.latest) = (shape.pos(source), None);
    field.summits.clear();
    field.climbs.clear();
    if layout.plan.labelled_tier == 0 {
        return field.summits.extend(exits.map(|side| (view.home(source, side), L::default())));
    }
    let dissection = &layout.dissection;
    if field.values.len() != dissection.node_count() {
        field.values = vec![L::default(); dissection.node_count()];
    }
    field.done.reset(dissection.regions().len());
    let mut chain: SmallVec<[RegionId; 64]> =
        dissection.chain(field.source_pos).filter(|&id| !layout.is_labelled(&dissection[id])).collect();
    let (top, leaf) = (&dissection[chain[0]], &dissection[chain[chain.len() - 1]]);
    view.for_each_door(top, |_, serial| field.values[serial] = L::CAP);
    for region in chain.iter().map(|&id| &dissection[id]) {
        field.values[region.serials(region.cut_ranks())].fill(L::CAP);
    }
    if layout.is_searched(leaf) {
        chain.pop();
        field.search.reset(shape);
        field.search_within(view, leaf, Crossing::out_of(source, exits));
        for ((cell, side), serial) in leaf.doors(view.walls).zip(view.front(leaf).flatten()) {
            field.values[serial] = field.searched(view, cell, side);
        }
    } else {
        exits.for_each(|side| field.values[view.serial(view.home(source, side))] = L::default());
    }
    for &id in chain.iter().rev() {
        field.climb_through(view, id);
    }
    view.for_each_door(top, |home, serial| {
        field.summits.extend((field.values[serial] < L::CAP).then_some((home, field.values[serial])));
    });
}

/// Works out every unlabelled region that holds `pos`.
#[multiversion(targets("x86_64+avx2"))]
fn descend<L: Lane>(field: &mut Field<L>, view: &View<'_, L>, pos: Pos) {
    let (layout, shape) = (view.layout, view.walls.shape());
    let (mut shared, mut is_below_labels) = (0, true);
    for id in layout.dissection.chain(pos) {
        let region = &layout.dissection[id];
        if layout.is_labelled(region) {
            shared = if region.rect.contains(field.source_pos) { region.cut_ranks().end } else { shared };
            continue;
        }
        field.latest = Some(id);
        let is_top = std::mem::replace(&mut is_below_labels, false);
        if !field.done.visit(id.index()) {
            continue;
        }
        if is_top {
            view.for_each_door(
                region,
                #[inline(always)]
                |home, serial| field.values[serial] = field.by_label(view, home, shared),
            );
        }
        if layout.is_searched(region) {
            let values = std::mem::take(&mut field.values);
            let doors = region.doors(view.walls).zip(view.front(region).flatten());
            let entering = doors.filter_map(|((cell, side), serial)| {
                Some(Crossing {
                    moves: values[serial].finite()?,
                    from: shape.step(cell, side),
                    side: side.opposite(),
                })
            });
            field.search_within(view, region, entering);
            field.values = values;
        } else {
            field.descend_through(view, id);
        }
    }
}
