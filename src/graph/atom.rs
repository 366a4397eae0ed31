//! The empty cell's walks through one atom: Bellman and Ford's method, with a different search in
//! each lane of a vector. A walk from node to node is as long as the cells that it passes.

use multiversion::multiversion;

use super::detours::{Detours, PAIRS};
use super::lane::{Chunk, LANES, Lane, relax};
use super::region::ATOM_AREA;
use super::{Link, Region};
use crate::grid::{Cell, Direction, Walls};

/// The lanes of one pivot: a pair of sides begins with one of the first three.
const PIVOT_LANES: usize = 3;

#[derive(Clone, Copy, Default)]
struct Square {
    cell: Cell,
    /// By side: a place in the atom's front. A side that is no exit repeats one that is.
    nodes: [u8; 4],
    /// The first of the lanes in which this is the pivot, and so cannot be passed.
    blocked_lane: Option<u8>,
}

pub(super) struct Atom<'a> {
    walls: &'a Walls,
    region: &'a Region,
    squares: [Square; ATOM_AREA],
    len: usize,
}

impl<'a> Atom<'a> {
    #[inline]
    pub fn new(walls: &'a Walls, region: &'a Region) -> Self {
        let (mut squares, mut len) = ([Square::default(); ATOM_AREA], 0);
        region.for_each_cell(walls, |cell, places| {
            let (exits, any) = (walls.exits(cell), places.into_iter().fold(0, u16::max));
            let nodes = Direction::ALL
                .map(|side| if exits.contains(side) { places[side.index()] } else { any } as u8);
            squares[len] = Square { cell, nodes, blocked_lane: None };
            len += 1;
        });
        Self { walls, region, squares, len }
    }

    /// The walks across the border that stay inside.
    pub fn links(&self, lengths: &mut Vec<Chunk<u32>>) -> Vec<Link<u32>> {
        let (doors, mut links) = (self.region.border_len(), Vec::with_capacity(self.region.border_len()));
        for first in (0..doors.saturating_sub(1)).step_by(LANES) {
            let sources = first..doors.min(first + LANES);
            self.spread(sources.clone(), &[], lengths);
            for (lane, source) in sources.enumerate() {
                let link =
                    |door: usize| Link { ends: [door as u16, source as u16], length: lengths[door][lane] };
                links.extend((source + 1..doors).map(link).filter(|link| link.length < u32::CAP));
            }
        }
        links
    }

    /// Reports the detours of each cell that `is_wanted`, given the walks that stay `outside`.
    pub fn detours(
        &mut self,
        outside: &[Link<u32>],
        is_wanted: &[bool],
        lengths: &mut Vec<Chunk<u32>>,
        mut report: impl FnMut(Cell, Detours),
    ) {
        let mut next = 0;
        while next < self.len {
            let (first, mut lanes) = (next, 0);
            while next < self.len && lanes + PIVOT_LANES <= LANES {
                if is_wanted[self.squares[next].cell.index()] {
                    self.squares[next].blocked_lane = Some(lanes as u8);
                    lanes += PIVOT_LANES;
                }
                next += 1;
            }
            if lanes == 0 {
                return;
            }
            let pivots = self.squares[first..next].iter().filter(|square| square.blocked_lane.is_some());
            let sources = pivots.flat_map(|pivot| pivot.nodes[..PIVOT_LANES].iter().map(|&node| node.into()));
            self.spread(sources, outside, lengths);
            for Square { cell, nodes, blocked_lane } in &mut self.squares[first..next] {
                let Some(lane) = blocked_lane.take() else { continue };
                let exits = self.walls.exits(*cell);
                let steps = PAIRS.map(|[one, other]| {
                    let cells = lengths[usize::from(nodes[other.index()])][usize::from(lane) + one.index()];
                    if exits.contains(one) & exits.contains(other) & (cells < u32::CAP) {
                        cells - 1
                    } else {
                        0
                    }
                });
                report(*cell, Detours::from_pairs(steps));
            }
        }
    }

    /// Sets `lengths`, by node and then by lane, to the walk from that lane's source.
    #[inline]
    fn spread(
        &self,
        sources: impl Iterator<Item = usize>,
        outside: &[Link<u32>],
        lengths: &mut Vec<Chunk<u32>>,
    ) {
        lengths.clear();
        lengths.resize(self.region.cut_places().end, [u32::CAP; LANES]);
        sources.enumerate().for_each(|(lane, source)| lengths[source][lane] = 0);
        spread(lengths, &self.squares[..self.len], outside);
    }
}

/// Sweeps the squares forwards and backwards in turn, until a sweep changes nothing.
#[multiversion(targets("x86_64+avx2"))]
fn spread(lengths: &mut [Chunk<u32>], squares: &[Square], outside: &[Link<u32>]) {
    // A window on this is the cost of passing a square in each lane.
    const COSTS: [u32; 2 * LANES + PIVOT_LANES] = {
        let mut costs = [1; 2 * LANES + PIVOT_LANES];
        (costs[LANES], costs[LANES + 1], costs[LANES + 2]) = (u32::CAP, u32::CAP, u32::CAP);
        costs
    };
    // Lengths only fall, so their sum tells whether any did.
    let mut sum_before = u64::MAX;
    for is_forwards in [true, false].into_iter().cycle() {
        for index in 0..squares.len() {
            let square = &squares[if is_forwards { index } else { squares.len() - 1 - index }];
            let (nodes, mut through) = (square.nodes.map(usize::from), [u32::CAP; LANES]);
            let around = nodes.map(|node| lengths[node]);
            for length in &around {
                relax(&mut through, length, 0);
            }
            let costs = &COSTS[LANES - square.blocked_lane.map_or(LANES, usize::from)..][..LANES];
            for lane in 0..LANES {
                through[lane] = through[lane].plus(costs[lane]);
            }
            for (node, mut length) in nodes.into_iter().zip(around) {
                relax(&mut length, &through, 0);
                lengths[node] = length;
            }
        }
        for &Link { ends, length } in outside {
            let [one, other] = ends.map(usize::from);
            let (from_one, from_other) = (lengths[one], lengths[other]);
            relax(&mut lengths[one], &from_other, length);
            relax(&mut lengths[other], &from_one, length);
        }
        let sum = lengths.as_flattened().iter().map(|&length| u64::from(length)).sum();
        if std::mem::replace(&mut sum_before, sum) == sum {
            return;
        }
    }
}
