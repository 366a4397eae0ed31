//! The approach on boards of long corridors: Dijkstra's algorithm from junction to junction.
//!
//! A junction is an open cell that does not have exactly two exits; a plain ring gets one anyway.
//! The tile blocks every corridor that it stands in or at the end of. So the empty cell reaches a
//! side of the tile from the junction on that side, unless it starts in the stretch between them.

use super::Approach;
use crate::grid::{Cell, Direction, Walls};

/// One bit of a word each. With more, a flood is as fast.
const MAX_JUNCTIONS: usize = u64::BITS as usize;

/// Keeps the length of a corridor within 16 bits.
const MAX_AREA: usize = u16::MAX as usize;

/// The way from a cell to the next junction in one direction.
#[derive(Clone, Copy, Debug, Default)]
struct Hop {
    /// 0 where there is no exit.
    steps: u16,
    /// The junction at the end.
    junction: u8,
    /// The side from which the corridor enters it. The two name the corridor and its heading.
    entrance: u8,
}

impl Hop {
    /// Whether this hop is the last part of `longer`.
    #[inline]
    fn is_tail_of(self, longer: Self) -> bool {
        (self.junction, self.entrance) == (longer.junction, longer.entrance) && self.steps < longer.steps
    }
}

#[derive(Debug)]
pub(crate) struct Junctions {
    /// By cell and side.
    hops: Vec<[Hop; 4]>,
    junctions: Vec<Cell>,
}

impl Junctions {
    /// `None` if there are too many junctions, or the table would exceed `budget` bytes.
    pub fn new(walls: &Walls, budget: usize) -> Option<Self> {
        let shape = walls.shape();
        if shape.area() > MAX_AREA
            || shape.area() * size_of::<[Hop; 4]>() + size_of::<[Cell; MAX_JUNCTIONS]>() > budget
        {
            return None;
        }
        let mut table = Self {
            hops: vec![[Hop::default(); 4]; shape.area()],
            junctions: Vec::with_capacity(MAX_JUNCTIONS),
        };
        for cell in shape.cells().filter(|&cell| !matches!(walls.exits(cell).len(), 0 | 2)) {
            table.add_junction(walls, cell)?;
        }
        for cell in shape.cells() {
            if walls.exits(cell).any(|side| table.hops[cell.index()][side.index()].steps == 0) {
                table.add_junction(walls, cell)?;
            }
        }
        Some(table)
    }

    /// Records the hops that end at `junction`.
    fn add_junction(&mut self, walls: &Walls, junction: Cell) -> Option<()> {
        let number = Some(self.junctions.len()).filter(|&number| number < MAX_JUNCTIONS)?;
        self.junctions.push(junction);
        for entrance in walls.exits(junction) {
            let (mut cell, mut heading) = (junction, entrance);
            for steps in 1..=u16::MAX {
                cell = walls.shape().step(cell, heading);
                self.hops[cell.index()][heading.opposite().index()] =
                    Hop { steps, junction: number as u8, entrance: entrance as u8 };
                let mut onward = walls.exits(cell).without(heading.opposite());
                match (onward.next(), onward.next()) {
                    (Some(ahead), None) if cell != junction => heading = ahead,
                    _ => break,
                }
            }
        }
        Some(())
    }

    pub(in crate::solver) fn run(&self, approach: &mut Approach) {
        let (empty, tile) = (approach.cells.empty, approach.cells.start);
        let (from_empty, from_tile) = (&self.hops[empty.index()], &self.hops[tile.index()]);
        let mut search =
            Dijkstra { distances: [u32::MAX; MAX_JUNCTIONS], open: 0, blocked: [0; MAX_JUNCTIONS] };
        for hop in from_tile.iter().filter(|hop| hop.steps != 0) {
            search.blocked[usize::from(hop.junction)] |= 1 << hop.entrance;
        }
        if let Some(number) = self.junctions.iter().position(|&junction| junction == empty) {
            search.reach(number, 0);
        }
        for &hop in from_empty.iter().filter(|hop| hop.steps != 0) {
            for side in approach.sides.filter(|side| hop.is_tail_of(from_tile[side.index()])) {
                approach.arrive(side, u32::from(from_tile[side.index()].steps - hop.steps) - 1);
            }
            if self.junctions[usize::from(hop.junction)] != tile
                && !from_tile.iter().any(|ahead| ahead.steps != 0 && ahead.is_tail_of(hop))
            {
                search.reach(hop.junction.into(), hop.steps.into());
            }
        }
        let mut horizon = approach.horizon();
        while let Some((number, steps)) = search.settle().filter(|&(_, steps)| steps < horizon) {
            for (side, hop) in Direction::ALL.into_iter().zip(&self.hops[self.junctions[number].index()]) {
                if hop.steps != 0 && search.blocked[number] >> side.index() & 1 == 0 {
                    search.reach(hop.junction.into(), steps + u32::from(hop.steps));
                }
            }
            if search.blocked[number] != 0 {
                for side in
                    approach.sides.filter(|side| usize::from(from_tile[side.index()].junction) == number)
                {
                    approach.arrive(side, steps + u32::from(from_tile[side.index()].steps) - 1);
                }
                horizon = approach.horizon();
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.hops) + self.junctions.capacity() * size_of::<Cell>()
    }
}

/// So few junctions are open at once that scanning them beats a heap.
struct Dijkstra {
    distances: [u32; MAX_JUNCTIONS],
    /// One bit for each junction that is reached but not settled.
    open: u64,
    /// For each junction, one bit for each side whose corridor leads to the tile.
    blocked: [u8; MAX_JUNCTIONS],
}

impl Dijkstra {
    #[inline]
    fn reach(&mut self, junction: usize, steps: u32) {
        self.open |= u64::from(steps < self.distances[junction]) << junction;
        self.distances[junction] = steps.min(self.distances[junction]);
    }

    #[inline]
    fn settle(&mut self) -> Option<(usize, u32)> {
        let rests = std::iter::successors(Some(self.open), |rest| Some(rest & rest.wrapping_sub(1)));
        let open = rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize);
        let junction = open.min_by_key(|&junction| self.distances[junction])?;
        self.open ^= 1 << junction;
        Some((junction, self.distances[junction]))
    }
}
