//! Nested dissection: the board halved again and again, along the lines that the fewest nodes cross.
//!
//! An arc joins two nodes of one cell, so every path out of a region passes a node of its border.
//! All that the rest of the board needs to know of a region is then a matrix over that border.
//!
//! A half has at most two thirds of the area, so work that recurses on halves goes at most 40 deep.

use std::ops::Index;

use super::region::{BorderSide, Rect};
use super::{Numbering, Rank, Region, RegionId};
use crate::grid::{Direction, Pos, Walls};

/// By axis: the sides that face the lower and the higher numbers.
const SIDES: [[Direction; 2]; 2] = [[Direction::Up, Direction::Down], [Direction::Left, Direction::Right]];

#[derive(Debug)]
pub(crate) struct Dissection {
    regions: Vec<Region>,
}

impl Dissection {
    /// Halves regions until none has over `leaf_area` cells.
    pub fn new(walls: &Walls, leaf_area: usize) -> Self {
        let (shape, counts) = (walls.shape(), CrossingCounts::new(walls));
        let first_rank = Rank::new(0);
        let border = Direction::ALL.map(|direction| BorderSide { first_rank, len: 0, direction });
        let mut regions = Vec::with_capacity(4 * shape.area() / leaf_area);
        regions.push(uncut(Rect::of(shape), border, first_rank));
        let mut waiting = vec![RegionId::ROOT];
        while let Some(id) = waiting.pop() {
            if regions[id].rect.area() <= leaf_area {
                regions[id].cut_len = counts.inside(&regions[id].rect);
                continue;
            }
            let (axis, line) = counts.sparsest_line(&regions[id].rect);
            regions[id].cut_len = counts.across(&regions[id].rect, axis, line);
            regions[id].first_half = RegionId::new(regions.len());
            for end in 0..2 {
                let half = counts.half(&regions[id], axis, line, end);
                waiting.push(RegionId::new(regions.len()));
                regions.push(half);
            }
        }
        for index in (0..regions.len()).rev() {
            let in_halves = match regions[index].halves() {
                Some([one, other]) => regions[one].inner_nodes + regions[other].inner_nodes,
                None => 0,
            };
            regions[index].inner_nodes = in_halves + u32::from(regions[index].cut_len);
        }
        Self { regions }
    }

    /// Each region comes before its halves.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    pub fn root(&self) -> &Region {
        &self[RegionId::ROOT]
    }

    #[inline]
    pub fn halves(&self, region: &Region) -> Option<[&Region; 2]> {
        let [one, other] = region.halves()?;
        Some([&self[one], &self[other]])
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
    Region { rect, border, border_len, first_rank, cut_len: 0, inner_nodes: 0, first_half: RegionId::ROOT }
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
    fn half(&self, whole: &Region, axis: usize, line: usize, end: usize) -> Region {
        let mut first = whole.rect;
        first.end[axis] = line as u32;
        let mut rect = if end == 0 { first } else { whole.rect };
        rect.start[axis] = if end == 0 { rect.start[axis] } else { line as u32 };

        let inward = SIDES[axis][1 - end];
        let mut border =
            [BorderSide { first_rank: whole.first_rank, len: whole.cut_len, direction: inward }; 4];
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
