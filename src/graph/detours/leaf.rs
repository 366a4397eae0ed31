//! The empty cell's walks through one leaf: Bellman and Ford's method, with a different search in
//! each lane of a vector. A walk from node to node is as long as the cells that it passes.

use multiversion::multiversion;
use smallvec::SmallVec;

use crate::dissect::minplus::{Chunk, LANES, relax};
use crate::dissect::tuning::LARGEST_LEAF;
use crate::dissect::{Link, Numbering, Place, Region, Weight};
use crate::grid::{Cell, Direction, Sides, Walls};

/// The walks from one side of a pivot to the others.
pub(super) struct Found {
    pub pivot: Cell,
    pub from: Direction,
    /// By exit: the cells passed on the way there, or the cap.
    pub cells: [u32; 4],
}

#[derive(Clone, Copy, Default)]
struct Square {
    cell: Cell,
    /// By side: a place in the leaf's front. A side that is no exit repeats one that is.
    nodes: [u8; 4],
    /// A bit for each lane in which this is the pivot, and so cannot be passed.
    blocked_lanes: u32,
}

pub(super) struct Leaf<'a> {
    region: &'a Region,
    squares: [Square; LARGEST_LEAF],
    len: usize,
}

impl<'a> Leaf<'a> {
    #[inline]
    pub fn new(walls: &Walls, region: &'a Region) -> Self {
        let (mut squares, mut len) = ([Square::default(); LARGEST_LEAF], 0);
        region.for_each_cell(walls, |cell, places| {
            let (exits, any) = (walls.exits(cell), places.into_iter().fold(Place::new(0), Place::max));
            let nodes = Direction::ALL
                .map(|side| if exits.contains(side) { places[side.index()] } else { any }.index() as u8);
            squares[len] = Square { cell, nodes, blocked_lanes: 0 };
            len += 1;
        });
        Self { region, squares, len }
    }

    /// The walks across the border that stay inside.
    pub fn links(&self, lengths: &mut Vec<Chunk<u32>>) -> Vec<Link<u32>> {
        let (border_len, mut links) =
            (self.region.border_len(), Vec::with_capacity(self.region.border_len()));
        for first in (0..border_len.saturating_sub(1)).step_by(LANES) {
            let sources = first..border_len.min(first + LANES);
            self.spread(sources.clone(), &[], lengths);
            for (lane, source) in sources.enumerate() {
                let link =
                    |end: usize| Link { ends: [end, source].map(Place::new), length: lengths[end][lane] };
                links.extend((source + 1..border_len).map(link).filter(|link| link.length < u32::CAP));
            }
        }
        links
    }

    /// Adds to `found` the detours from the `wanted` sides of each cell, given the walks that stay
    /// `outside`.
    pub fn detours(
        &mut self,
        outside: &[Link<u32>],
        wanted: &[Sides],
        lengths: &mut Vec<Chunk<u32>>,
        found: &mut Vec<Found>,
    ) {
        // Each search is the index of its pivot, and the side that it starts from.
        let mut searches = SmallVec::<[(u8, Direction); 4 * LANES]>::new();
        for (index, square) in (0..).zip(&self.squares[..self.len]) {
            wanted[square.cell.index()].for_each(|from| searches.push((index, from)));
        }
        for searches in searches.chunks(LANES) {
            let searches = searches.iter().map(|&(index, from)| (usize::from(index), from));
            for (lane, (index, _)) in searches.clone().enumerate() {
                self.squares[index].blocked_lanes |= 1 << lane;
            }
            let sources =
                searches.clone().map(|(index, from)| self.squares[index].nodes[from.index()].into());
            self.spread(sources, outside, lengths);
            for (lane, (index, from)) in searches.enumerate() {
                let Square { cell: pivot, nodes, blocked_lanes } = &mut self.squares[index];
                let cells = nodes.map(|node| lengths[usize::from(node)][lane]);
                found.push(Found { pivot: *pivot, from, cells });
                *blocked_lanes = 0;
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
        lengths.resize(self.region.front_len(), [u32::CAP; LANES]);
        sources.enumerate().for_each(|(lane, source)| lengths[source][lane] = 0);
        spread(lengths, &self.squares[..self.len], outside);
    }
}

/// Sweeps the squares forwards and backwards in turn, until a sweep changes nothing.
#[multiversion(targets("x86_64+avx2"))]
fn spread(lengths: &mut [Chunk<u32>], squares: &[Square], outside: &[Link<u32>]) {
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
            for (lane, through) in through.iter_mut().enumerate() {
                let is_blocked = square.blocked_lanes & 1 << lane != 0;
                *through = through.plus(if is_blocked { u32::CAP } else { 1 });
            }
            for (node, mut length) in nodes.into_iter().zip(around) {
                relax(&mut length, &through, 0);
                lengths[node] = length;
            }
        }
        for &Link { ends, length } in outside {
            let [one, other] = ends.map(Place::index);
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
