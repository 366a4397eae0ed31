//! Detours: the steps the empty cell takes from one neighbour of a *pivot* cell to another while
//! the chosen tile stands on the pivot.
//!
//! Each is found by the first of these that applies:
//! 1. A way round the pivot's eight neighbours that is free of walls is a shortest detour.
//! 2. The cells of a corridor lie on the same cycles, so they share the shortest detour into it.
//! 3. On a board that fits a [`Bitboard`], one flood finds all the detours from one side.
//! 4. A costly detour is remembered for all cells between the same two wall islands.
//! 5. Otherwise a bidirectional search finds it.

use std::num::NonZeroU32;

use Direction::{Down, Left, Right, Up};

use super::Blocks;
use super::gates::{Detour, Gates};
use super::meet::Meet;
use crate::grid::{Bitboard, Cell, Direction, Shape, Sides, Walls};

/// A search that expands more cells than this is worth remembering.
const COSTLY_SEARCH: usize = 512;

/// The pairs of sides, in the order in which [`Detours`] stores them.
pub(crate) const PAIRS: [[Direction; 2]; 6] =
    [[Up, Down], [Up, Left], [Up, Right], [Down, Left], [Down, Right], [Left, Right]];

/// One pivot's detours. 0 stands for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Detours([u32; 6]);

impl Detours {
    /// The detour between two different sides, if there is one.
    #[inline]
    pub fn between(&self, one: Direction, other: Direction) -> Option<u32> {
        Some(self.0[Self::slot(one, other)]).filter(|&steps| steps != 0)
    }

    /// The detours from one side, by the side that they lead to. A search on a large board runs 4%
    /// faster on this than on four calls of [`Self::between`].
    #[inline(always)]
    pub fn from(&self, one: Direction) -> [Option<NonZeroU32>; 4] {
        Direction::ALL.map(|other| NonZeroU32::new(self.0[Self::slot(one, other)] * u32::from(one != other)))
    }

    /// The number of detours, and their total length.
    #[inline]
    pub fn tally(&self) -> (usize, u32) {
        (self.0.iter().map(|&steps| usize::from(steps != 0)).sum(), self.0.iter().sum())
    }

    #[inline]
    const fn slot(one: Direction, other: Direction) -> usize {
        const SLOTS: [[u8; 4]; 4] = [[0, 0, 1, 2], [0, 0, 3, 4], [1, 3, 0, 5], [2, 4, 5, 0]];
        SLOTS[one.index()][other.index()] as usize
    }

    /// The detours that stay within the eight neighbours of `pivot`.
    #[inline]
    fn nearby(shape: &Shape, exits: &[Sides], pivot: Cell) -> Self {
        let open = exits[pivot.index()];
        let corner = |vertical, horizontal| {
            let beyond = exits[shape.step_if(open.contains(vertical), pivot, vertical).index()];
            open.contains(vertical) & open.contains(horizontal) & beyond.contains(horizontal)
        };
        let [up_left, up_right] = [corner(Up, Left), corner(Up, Right)];
        let [down_left, down_right] = [corner(Down, Left), corner(Down, Right)];
        let straight = |is_free: bool| 4 * u32::from(is_free);
        let turn = |inside: bool, outside: bool| if inside { 2 } else { 6 * u32::from(outside) };
        Self([
            straight((up_left & down_left) | (up_right & down_right)),
            turn(up_left, up_right & down_right & down_left),
            turn(up_right, up_left & down_left & down_right),
            turn(down_left, down_right & up_right & up_left),
            turn(down_right, down_left & up_left & up_right),
            straight((up_left & up_right) | (down_left & down_right)),
        ])
    }
}

/// The detours of every cell.
pub(super) fn measure(walls: &Walls, blocks: &Blocks, bitboard: Option<&Bitboard>) -> Vec<Detours> {
    Surveyor::new(walls, blocks, bitboard, COSTLY_SEARCH).finish()
}

struct Surveyor<'a> {
    walls: &'a Walls,
    blocks: &'a Blocks,
    /// The exits that lie on cycles. No detour uses any other.
    exits: &'a [Sides],
    table: Vec<Detours>,
    bitboard: Option<&'a Bitboard>,
    meet: Meet,
    /// Made at the first costly search; many boards have none.
    gates: Option<Gates<'a>>,
    costly_search: usize,
}

impl<'a> Surveyor<'a> {
    fn new(
        walls: &'a Walls,
        blocks: &'a Blocks,
        bitboard: Option<&'a Bitboard>,
        costly_search: usize,
    ) -> Self {
        let shape = walls.shape();
        let exits = blocks.cycle_exits();
        let table = shape.cells().map(|cell| Detours::nearby(shape, exits, cell)).collect();
        Self { walls, blocks, exits, table, bitboard, meet: Meet::default(), gates: None, costly_search }
    }

    fn finish(mut self) -> Vec<Detours> {
        let shape = self.walls.shape();
        // Junctions go first, since they settle the corridors between them. That leaves plain rings.
        for is_junction in [true, false] {
            for pivot in shape.cells() {
                let exits = self.exits[pivot.index()].len();
                if exits >= 2 && (exits > 2) == is_junction {
                    self.complete(pivot);
                }
            }
        }
        self.table
    }

    #[inline]
    fn complete(&mut self, pivot: Cell) {
        let (exits, known) = (self.exits[pivot.index()], self.table[pivot.index()].0);
        let mut missing = 0_u32;
        for (slot, [one, other]) in PAIRS.into_iter().enumerate() {
            missing |= u32::from(exits.contains(one) & exits.contains(other) & (known[slot] == 0)) << slot;
        }
        if missing == 0 {
            return;
        }
        while missing != 0 {
            self.fill_in(pivot, PAIRS[missing.trailing_zeros() as usize]);
            missing &= missing - 1;
        }
        let detours = self.table[pivot.index()];
        for side in exits {
            if self.exits[self.walls.shape().step(pivot, side).index()].len() == 2 {
                let shortest = exits.without(side).filter_map(|other| detours.between(side, other)).min();
                self.spread_along_corridor(pivot, side, shortest.unwrap_or(0));
            }
        }
    }

    fn fill_in(&mut self, pivot: Cell, ends: [Direction; 2]) {
        let mut exits = self.exits[pivot.index()];
        // Two blocks with cycles can meet only where there are four exits.
        if exits.len() == 4 {
            let block = self.blocks.of_edge(pivot, self.walls.shape().step(pivot, ends[0]));
            exits = self.blocks.exits_in(self.walls, pivot, block);
        }
        if !exits.contains(ends[1]) || self.table[pivot.index()].between(ends[0], ends[1]).is_some() {
            return;
        }
        let detour = Detour { pivot, exits, ends };
        match self.bitboard {
            Some(bitboard) => self.flood(bitboard, detour),
            None => self.table[pivot.index()].0[Detours::slot(ends[0], ends[1])] = self.find(detour),
        }
    }

    /// Floods from the end that lacks more detours, and fills in all of those.
    fn flood(&mut self, bitboard: &Bitboard, Detour { pivot, exits, ends }: Detour) {
        let (detours, pos) = (&mut self.table[pivot.index()], self.walls.shape().pos(pivot));
        let [one, other] = ends.map(|from| {
            let lacks = |to| exits.without(from).contains(to) & detours.between(from, to).is_none();
            (from, Sides::from_fn(lacks))
        });
        let (from, lacking) = if one.1.len() >= other.1.len() { one } else { other };
        let steps = bitboard.walks(pos.step(from), pos, lacking);
        for to in lacking {
            detours.0[Detours::slot(from, to)] = steps[to.index()];
        }
    }

    fn find(&mut self, detour: Detour) -> u32 {
        if let Some(steps) = self.gates.as_mut().and_then(|gates| gates.recall(detour)) {
            return steps;
        }
        let found = self.meet.run(self.walls.shape(), self.exits, detour.pivot, detour.ends);
        if found.effort > self.costly_search {
            self.gates.get_or_insert_with(|| Gates::new(self.walls)).remember(detour, found);
        }
        found.steps
    }

    fn spread_along_corridor(&mut self, mut cell: Cell, mut heading: Direction, steps: u32) {
        loop {
            cell = self.walls.shape().step(cell, heading);
            let behind = heading.opposite();
            let mut onward = self.exits[cell.index()].without(behind);
            let (Some(ahead), None) = (onward.next(), onward.next()) else { return };
            let slot = &mut self.table[cell.index()].0[Detours::slot(behind, ahead)];
            if std::mem::replace(slot, steps) != 0 {
                return;
            }
            heading = ahead;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Flood;

    fn by_flooding(walls: &Walls) -> Vec<Detours> {
        let shape = walls.shape();
        let mut flood = Flood::default();
        let mut detour = |pivot, ends: [Direction; 2]| {
            let [from, to] = ends.map(|side| shape.step(pivot, side));
            let is_open = ends.iter().all(|&side| walls.exits(pivot).contains(side));
            is_open.then(|| flood.run(walls, &[(0, from)], Some(pivot), to)).flatten().unwrap_or(0) as u32
        };
        shape.cells().map(|pivot| Detours(PAIRS.map(|ends| detour(pivot, ends)))).collect()
    }

    #[test]
    fn every_shortcut_agrees_with_a_flood() {
        let mut rng = oorandom::Rand32::new(1);
        let mut long_detours = 0;
        for round in 0..600 {
            let shape = Shape::new(rng.rand_range(2..36) as usize, rng.rand_range(2..36) as usize).unwrap();
            // A hole in the middle makes a necklace of the cells around it.
            let margin = [2, 3, 4, 99][round % 4];
            let percent = rng.rand_range(5..42);
            let walls = Walls::from_fn(shape, |pos| {
                let depth =
                    pos.row.min(pos.col).min(shape.rows() - 1 - pos.row).min(shape.cols() - 1 - pos.col);
                depth >= margin || rng.rand_range(0..100) < percent / if margin < 99 { 2 } else { 1 }
            });
            let (blocks, expected) = (Blocks::new(&walls), by_flooding(&walls));
            let bitboard = Bitboard::new(&walls);
            for (bitboard, costly_search) in
                [(None, 0), (None, 20), (None, usize::MAX), (bitboard.as_ref(), 0)]
            {
                let found = Surveyor::new(&walls, &blocks, bitboard, costly_search).finish();
                assert!(found == expected, "round {round}");
            }
            long_detours += expected.iter().flat_map(|detours| detours.0).filter(|&steps| steps > 40).count();
        }
        assert!(long_detours > 2000, "only {long_detours} long detours");
    }
}
