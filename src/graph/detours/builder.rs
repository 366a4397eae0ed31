//! Measuring every detour of a board. Each is found by the first of these that applies:
//!
//! 1. A way round the pivot's eight neighbours that is free of walls is a shortest detour.
//! 2. The cells of a corridor lie on the same cycles, so they share the shortest detour into it.
//! 3. A search finds it, for as long as searches look set to cost less than the next method.
//! 4. [Dissection](super::outside) finds all that remain at once.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::bidirectional::BidirectionalBfs;
use super::tuning::{FREE_RATE, advance_cells};
use super::{Detours, PAIRS, outside};
use crate::dissect::Dissection;
use crate::dissect::tuning::LARGEST_LEAF;
use crate::graph::Blocks;
use crate::grid::{Bitboard, Cell, Direction, Sides, Walls};
use crate::threads::{ThreadBudget, ThreadLimit};

/// The detours of every cell.
pub(crate) fn measure(blocks: &Blocks, bitboard: Option<&Bitboard>, limit: ThreadLimit) -> Vec<Detours> {
    let mut builder = DetourBuilder::new(blocks, bitboard, limit);
    if !builder.search(FREE_RATE) {
        let dissection = Dissection::new(blocks.cycles(), LARGEST_LEAF);
        let rate = outside::time(&dissection) / builder.table.len();
        if rate <= 2 * FREE_RATE || !builder.search(rate) {
            builder.dissect(&dissection);
        }
    }
    builder.finish()
}

struct DetourBuilder<'a> {
    pivots: Pivots<'a>,
    table: Vec<Detours>,
    threads: ThreadBudget,
}

impl<'a> DetourBuilder<'a> {
    fn new(blocks: &'a Blocks, bitboard: Option<&'a Bitboard>, limit: ThreadLimit) -> Self {
        let (walls, shape) = (blocks.cycles(), blocks.cycles().shape());
        let table = shape.cells().map(|cell| Detours::nearby(walls, cell)).collect();
        let threads = ThreadBudget::for_cells(shape.area(), limit);
        Self { pivots: Pivots { walls, blocks, bitboard }, table, threads }
    }

    /// Searches for the detours of junctions, expanding up to `rate` cells for each cell passed.
    /// Tells whether that was enough.
    fn search(&mut self, rate: usize) -> bool {
        let (pivots, gave_up) = (&self.pivots, AtomicBool::new(false));
        // Several bands a thread even out their loads.
        let band_len = self.table.len().div_ceil(4 * self.threads.size() - 3);
        let advance = rate.saturating_mul(advance_cells(self.table.len()));
        self.threads.for_each_chunk(&mut self.table, band_len, |first, band| {
            let (mut bfs, mut allowance) = (BidirectionalBfs::default(), advance);
            for (index, detours) in (first..).zip(band) {
                allowance = allowance.saturating_add(rate);
                let pivot = Cell::new(index);
                if pivots.lacks_detours(pivot, detours)
                    && (gave_up.load(Relaxed)
                        || pivots.complete(pivot, detours, &mut bfs, &mut allowance).is_none())
                {
                    return gave_up.store(true, Relaxed);
                }
            }
        });
        !gave_up.into_inner()
    }

    fn dissect(&mut self, dissection: &Dissection) {
        let (pivots, walls) = (&self.pivots, self.pivots.walls);
        let cells = walls.shape().cells().zip(&self.table);
        let wanted: Vec<Sides> =
            cells.map(|(pivot, detours)| pivots.sides_to_search(pivot, detours)).collect();
        outside::measure(walls, dissection, &wanted, &mut self.table, &self.threads);
    }

    /// Settles the corridors, once the junctions are done.
    fn finish(mut self) -> Vec<Detours> {
        let walls = self.pivots.walls;
        for cell in walls.shape().cells() {
            let Some([back, _]) = two_exits(walls, cell) else { continue };
            if self.table[cell.index()] != Detours::default() {
                continue;
            }
            let (length, (end, heading)) =
                (1..).zip(walls.corridor(cell, back)).last().expect("it is an exit");
            let steps = if end == cell {
                // A plain ring: all the way round, but for the pivot's two edges.
                length - 2
            } else {
                let into_corridor = self.table[end.index()].leaving(heading.opposite());
                into_corridor.into_iter().filter(|&steps| steps != 0).min().unwrap_or(0)
            };
            for (inner, _) in walls.corridor(end, heading.opposite()) {
                if let Some([one, other]) = two_exits(walls, inner) {
                    self.table[inner.index()].set(one, other, steps);
                }
            }
        }
        self.table
    }
}

/// The exits of `cell`, if it is part of a corridor.
#[inline]
fn two_exits(walls: &Walls, cell: Cell) -> Option<[Direction; 2]> {
    let mut exits = walls.exits(cell);
    Some([exits.next()?, exits.next()?]).filter(|_| exits.is_empty())
}

/// What it takes to search round one pivot.
struct Pivots<'a> {
    /// Without the bridges, which no detour uses.
    walls: &'a Walls,
    blocks: &'a Blocks,
    bitboard: Option<&'a Bitboard>,
}

impl Pivots<'_> {
    /// Whether `pivot` is a junction with two exits that no detour joins yet.
    #[inline]
    fn lacks_detours(&self, pivot: Cell, detours: &Detours) -> bool {
        let exits = self.walls.exits(pivot).len();
        exits > 2 && detours.tally().0 < exits * (exits - 1) / 2
    }

    /// A few sides of `pivot`, such that every missing detour starts from one. Mostly one is enough.
    #[inline]
    fn sides_to_search(&self, pivot: Cell, detours: &Detours) -> Sides {
        if !self.lacks_detours(pivot, detours) {
            return Sides::NONE;
        }
        let all = self.walls.exits(pivot);
        let mut rest = all;
        for ends @ [one, other] in PAIRS {
            if rest.contains(one) & rest.contains(other) & detours.between(one, other).is_none() {
                rest = rest.without(needier_end(ends, rest, detours).0);
            }
        }
        all.filter(|&side| !rest.contains(side)).collect()
    }

    /// Finds the missing detours of `pivot`, or returns `None` when the `allowance` runs out.
    fn complete(
        &self,
        pivot: Cell,
        detours: &mut Detours,
        bfs: &mut BidirectionalBfs,
        allowance: &mut usize,
    ) -> Option<()> {
        let (walls, all_exits) = (self.walls, self.walls.exits(pivot));
        for ends @ [one, other] in PAIRS {
            if !(all_exits.contains(one) & all_exits.contains(other) & detours.between(one, other).is_none())
            {
                continue;
            }
            // Two blocks with cycles can meet only where there are four exits.
            let block = || self.blocks.of_edge(pivot, walls.shape().beside(pivot, one));
            let exits =
                if all_exits.len() == 4 { self.blocks.exits_in(walls, pivot, block()) } else { all_exits };
            match self.bitboard {
                _ if !exits.contains(other) => {}
                Some(bitboard) => self.flood(bitboard, pivot, exits, ends, detours),
                None => detours.set(one, other, bfs.run(walls, pivot, ends, allowance)?),
            }
        }
        Some(())
    }

    /// Floods from the end that lacks more detours to `exits`, and fills in all of those.
    fn flood(
        &self,
        bitboard: &Bitboard,
        pivot: Cell,
        exits: Sides,
        ends: [Direction; 2],
        detours: &mut Detours,
    ) {
        let pos = self.walls.shape().pos(pivot);
        let (from, lacking) = needier_end(ends, exits, detours);
        let steps = bitboard.walks(pos.beside(from), pos, lacking);
        for to in lacking {
            detours.set(from, to, steps[to.index()]);
        }
    }
}

/// Of two `ends`, the one that lacks more detours to `exits`, and the exits that it lacks.
#[inline]
fn needier_end(ends: [Direction; 2], exits: Sides, detours: &Detours) -> (Direction, Sides) {
    let [one, other] = ends.map(|from| {
        let lacks = |to| exits.without(from).contains(to) & detours.between(from, to).is_none();
        (from, Sides::from_fn(lacks))
    });
    if one.1.len() >= other.1.len() { one } else { other }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Flood, Shape};
    use crate::random::Random;

    fn by_flooding(walls: &Walls) -> Vec<Detours> {
        let shape = walls.shape();
        let mut flood = Flood::default();
        let mut detour = |pivot, ends: [Direction; 2]| {
            let [from, to] = ends.map(|side| shape.beside(pivot, side));
            let is_open = ends.iter().all(|&side| walls.exits(pivot).contains(side));
            is_open.then(|| flood.run(walls, &[(0, from)], &[pivot], to)).flatten().unwrap_or(0) as u32
        };
        shape.cells().map(|pivot| Detours(PAIRS.map(|ends| detour(pivot, ends)))).collect()
    }

    #[test]
    fn every_method_agrees_with_a_flood() {
        let mut rng = Random::new(1);
        let mut long_detours = 0;
        for round in 0..600 {
            let shape = Shape::new(2 + rng.below(34), 2 + rng.below(34)).unwrap();
            // A hole in the middle makes a necklace of the cells around it.
            let margin = [2, 3, 4, 99][round % 4];
            let percent = 5 + rng.below(37);
            let walls = Walls::from_fn(shape, |pos| {
                let depth =
                    pos.row.min(pos.col).min(shape.rows() - 1 - pos.row).min(shape.cols() - 1 - pos.col);
                depth >= margin || rng.below(100) < percent / if margin < 99 { 2 } else { 1 }
            });
            let (blocks, expected) = (Blocks::new(&walls), by_flooding(&walls));
            let bitboard = Bitboard::new(&walls);
            // Searches alone, dissection alone, a change from one to the other, and floods.
            for (bitboard, rate) in [(None, 1 << 20), (None, 0), (None, 3), (bitboard.as_ref(), 0)] {
                let mut builder = DetourBuilder::new(&blocks, bitboard, ThreadLimit::default());
                if !builder.search(rate) {
                    builder.dissect(&Dissection::new(blocks.cycles(), LARGEST_LEAF));
                }
                assert!(builder.finish() == expected, "round {round}");
            }
            long_detours += expected
                .iter()
                .flat_map(|detours| PAIRS.map(|[one, other]| detours.between(one, other)))
                .filter(|&steps| steps > Some(40))
                .count();
        }
        assert!(long_detours > 2000, "only {long_detours} long detours");
    }
}
