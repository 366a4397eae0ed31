//! Nested dissection: the board halved again and again, along the lines that the fewest nodes cross.
//!
//! An arc joins two nodes of one cell, so every path out of a region passes a node of its border.
//! All that the rest of the board needs to know of a region is then a matrix over that border.
//!
//! A half has at most two thirds of the area, so work that recurses on halves goes at most 40 deep.

use std::ops::Index;

use super::region::{BorderSide, Rect};
use super::{Interval, NodeSlot, Numbering, Rank, Region, RegionId, Serial};
use crate::grid::{Direction, Pos, Walls};

/// By axis: the sides that face the lower and the higher numbers.
const SIDES: [[Direction; 2]; 2] = [[Direction::Up, Direction::Down], [Direction::Left, Direction::Right]];

#[derive(Debug)]
pub(crate) struct Dissection {
    /// The halves of higher tiers come first, so a shallower dissection is a prefix.
    regions: Vec<Region>,
    /// The nodes on all cuts.
    node_count: usize,
}

impl Dissection {
    /// Halves regions until none has over `leaf_area` cells.
    pub fn new(walls: &Walls, leaf_area: usize) -> Self {
        let (shape, counts) = (walls.shape(), CrossingCounts::new(walls));
        let rect = Rect { start: [0; 2], end: [shape.rows() as u32, shape.cols() as u32] };
        let first_rank = Rank::new(0);
        let border = Direction::ALL.map(|direction| BorderSide {
            owner: RegionId::ROOT,
            first_rank,
            len: 0,
            direction,
        });
        let mut regions = Vec::with_capacity(4 * shape.area() / leaf_area);
        regions.push(uncut(rect, border, first_rank));
        let mut waiting = vec![Vec::new(); regions[0].tier() + 1];
        waiting[regions[0].tier()].push(RegionId::ROOT);
        let mut node_count = 0;
        for tier in (0..waiting.len()).rev() {
            while let Some(id) = waiting[tier].pop() {
                regions[id].first_serial = Serial::new(node_count);
                if regions[id].rect.area() <= leaf_area {
                    regions[id].cut_len = counts.inside(&regions[id].rect);
                } else {
                    let (axis, line) = counts.sparsest_line(&regions[id].rect);
                    regions[id].cut_len = counts.across(&regions[id].rect, axis, line);
                    regions[id].first_half = RegionId::new(regions.len());
                    for end in 0..2 {
                        let half = counts.half(id, &regions[id], axis, line, end);
                        waiting[half.tier()].push(RegionId::new(regions.len()));
                        regions.push(half);
                    }
                }
                node_count += usize::from(regions[id].cut_len);
            }
        }
        Self { regions, node_count }
    }

    /// The number of regions that remain if only those from `tier` on are cut.
    pub fn len_from(&self, tier: usize) -> usize {
        1 + 2 * self.regions.iter().filter(|region| region.tier() >= tier.max(1)).count()
    }

    /// Forgets the cuts of the regions below `tier`.
    pub fn keep_from(&mut self, tier: usize) {
        self.regions.truncate(self.len_from(tier));
        for region in self.regions.iter_mut().filter(|region| region.tier() < tier) {
            (region.cut_len, region.first_half, region.first_serial) = (0, RegionId::ROOT, Serial::new(0));
        }
        self.node_count = self.regions.iter().map(|region| usize::from(region.cut_len)).sum();
        self.regions.shrink_to_fit();
    }

    /// Each region comes before its halves.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    pub const fn node_count(&self) -> usize {
        self.node_count
    }

    #[inline(always)]
    pub fn serial(&self, slot: NodeSlot) -> Serial {
        self[slot.owner].serial_of(slot.rank)
    }

    /// The serial numbers of the front of `region`, in order.
    #[inline(always)]
    pub fn front_serials(&self, region: &Region) -> impl Iterator<Item = Interval<Serial>> {
        let sides = region.border.iter().filter(|side| side.len > 0);
        let serials = |side: &BorderSide| {
            Interval::starting_at(self[side.owner].serial_of(side.first_rank), side.len.into())
        };
        sides.map(serials).chain([region.cut_serials()])
    }

    /// The half of `region` that holds `pos`.
    #[inline]
    pub fn half_at(&self, region: &Region, pos: Pos) -> Option<RegionId> {
        let [first, _] = region.halves()?;
        let end = self[first].rect.end;
        let is_second = (pos.row >= end[0] as usize) | (pos.col >= end[1] as usize);
        Some(RegionId::new(first.index() + usize::from(is_second)))
    }

    /// The regions that hold `pos`, from the whole board down.
    #[inline]
    pub fn chain(&self, pos: Pos) -> impl Iterator<Item = RegionId> {
        std::iter::successors(Some(RegionId::ROOT), move |&id| self.half_at(&self[id], pos))
    }

    /// The number of ranks that stand for the same nodes above both positions.
    #[inline(always)]
    pub fn shared_ranks(&self, one: Pos, other: Pos) -> usize {
        let mut region = &self[RegionId::ROOT];
        loop {
            match (self.half_at(region, one), self.half_at(region, other)) {
                (Some(half), Some(same)) if half == same => region = &self[half],
                _ => return region.rank_count(),
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.regions)
    }
}

impl Index<RegionId> for Dissection {
    type Output = Region;

    #[inline]
    fn index(&self, id: RegionId) -> &Region {
        &self.regions[id]
    }
}

fn uncut(rect: Rect, border: [BorderSide; 4], first_rank: Rank) -> Region {
    let border_len = border.iter().map(|side| side.len).sum();
    Region {
        rect,
        border,
        border_len,
        first_rank,
        cut_len: 0,
        first_serial: Serial::new(0),
        first_half: RegionId::ROOT,
    }
}

/// Running counts of the nodes that cross each line between cells, so that any stretch of a line is
/// one subtraction. Line `n` of an axis runs before row or column `n`.
struct CrossingCounts {
    stride: usize,
    /// By corner of a cell, then by axis. They wrap, so a stretch must have under 2¹⁶ nodes.
    counts: Vec<[u16; 2]>,
}

impl CrossingCounts {
    fn new(walls: &Walls) -> Self {
        let (shape, stride) = (walls.shape(), walls.shape().cols() + 1);
        let mut counts = vec![[0_u16; 2]; stride * (shape.rows() + 1)];
        for row in 0..shape.rows() {
            let (own, below) = counts[row * stride..].split_at_mut(stride);
            let mut along = 0_u16;
            for col in 0..shape.cols() {
                let exits = walls.exits(shape.cell_at(Pos::new(row, col)));
                along = along.wrapping_add(exits.contains(Direction::Up).into());
                own[col + 1][0] = along;
                below[col][1] = own[col][1].wrapping_add(exits.contains(Direction::Left).into());
            }
        }
        Self { stride, counts }
    }

    /// The nodes that cross `line` of `axis` within `rect`.
    #[inline]
    fn across(&self, rect: &Rect, axis: usize, line: usize) -> u16 {
        let strides = [self.stride, 1];
        let count = |along: u32| self.counts[line * strides[axis] + along as usize * strides[1 - axis]][axis];
        count(rect.end[1 - axis]).wrapping_sub(count(rect.start[1 - axis]))
    }

    fn inside(&self, rect: &Rect) -> u16 {
        let across_all =
            |axis| rect.extent(axis).skip(1).map(|line| self.across(rect, axis, line)).sum::<u16>();
        across_all(0) + across_all(1)
    }

    /// The axis and the line, within the middle third, that the fewest nodes cross.
    #[inline]
    fn sparsest_line(&self, rect: &Rect) -> (usize, usize) {
        let longer = usize::from(rect.extent(0).len() <= rect.extent(1).len());
        let middle = |axis| rect.extent(axis).start.midpoint(rect.extent(axis).end);
        let (mut fewest, mut best) = (self.across(rect, longer, middle(longer)), (longer, middle(longer)));
        for axis in [longer, 1 - longer] {
            let leeway = rect.extent(axis).len() / 6;
            if leeway == 0 || rect.extent(1 - axis).len() > u16::MAX.into() {
                continue;
            }
            for offset in 0..=leeway {
                for line in [middle(axis) - offset, middle(axis) + offset] {
                    let count = self.across(rect, axis, line);
                    (fewest, best) = if count < fewest { (count, (axis, line)) } else { (fewest, best) };
                }
            }
        }
        best
    }

    /// The first half of `whole` if `end` is 0, else the second.
    #[inline]
    fn half(&self, id: RegionId, whole: &Region, axis: usize, line: usize, end: usize) -> Region {
        let mut first = whole.rect;
        first.end[axis] = line as u32;
        let mut rect = if end == 0 { first } else { whole.rect };
        rect.start[axis] = if end == 0 { rect.start[axis] } else { line as u32 };

        let inward = SIDES[axis][1 - end];
        let mut border =
            [BorderSide { owner: id, first_rank: whole.first_rank, len: whole.cut_len, direction: inward };
                4];
        let inherited = whole.border.into_iter().filter(|side| side.direction != inward);
        for (entry, mut side) in border.iter_mut().zip(inherited) {
            if side.direction.is_vertical() != inward.is_vertical() {
                let rim = if side.direction == SIDES[1 - axis][0] { first.start } else { first.end };
                let in_first = self.across(&first, 1 - axis, rim[1 - axis] as usize);
                if end == 0 {
                    side.len = in_first;
                } else {
                    side.first_rank = Rank::new(side.first_rank.index() + usize::from(in_first));
                    side.len -= in_first;
                }
            }
            *entry = side;
        }
        uncut(rect, border, Rank::new(whole.rank_count()))
    }
}
