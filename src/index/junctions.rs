//! The approach on contest-sized boards of long corridors: a table of the walks between junctions.
//!
//! The largest judge boards are of this kind. Their walks are so long that a bitboard is slow to flood them.
//!
//! A junction is an open cell that does not have exactly two exits; a plain ring gets one anyway.
//! The empty cell reaches a side of the tile from the next junction on that side, unless it starts
//! in the stretch between them. On the way there, all that matters of the tile is which corridor or
//! junction it blocks, so the table has a row of walks for each.

use crate::grid::{Cell, Direction, SetBits, Sides, Walls};

/// Longer than any walk on a board that fits a bitboard.
const UNREACHED: u16 = u16::MAX;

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
    /// Whether both hops end by the same corridor, with the same heading.
    #[inline]
    fn ends_like(self, other: Self) -> bool {
        (self.junction, self.entrance) == (other.junction, other.entrance)
    }

    /// Whether this hop is the last part of `longer`.
    #[inline]
    fn is_tail_of(self, longer: Self) -> bool {
        self.ends_like(longer) & (self.steps < longer.steps)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Waypoint {
    /// By side.
    hops: [Hop; 4],
    /// The cell's number as a junction, if it is one.
    junction: Option<u8>,
}

#[derive(Debug)]
pub(super) struct Junctions {
    /// By cell.
    waypoints: Vec<Waypoint>,
    /// By junction.
    cells: Vec<Cell>,
    /// The rows of [`Self::walks_to`].
    walks: Vec<u16>,
}

impl Junctions {
    /// `None` if there are too many junctions, or the table might exceed `budget` bytes.
    pub fn new(walls: &Walls, budget: usize) -> Option<Self> {
        let area = walls.shape().area();
        // The table has the square of this in entries, so it stays in proportion to the board.
        let limit = area.isqrt();
        let bytes = area * size_of::<Waypoint>() + limit * (size_of::<Cell>() + 8 * limit * size_of::<u16>());
        (bytes <= budget).then(|| Self::with_limit(walls, limit))?
    }

    fn with_limit(walls: &Walls, limit: usize) -> Option<Self> {
        let shape = walls.shape();
        let forks_and_ends = || shape.cells().filter(|&cell| !matches!(walls.exits(cell).len(), 0 | 2));
        if forks_and_ends().nth(limit).is_some() {
            return None;
        }
        let waypoints = vec![Waypoint::default(); shape.area()];
        let mut table = Self { waypoints, cells: Vec::with_capacity(limit), walks: Vec::new() };
        forks_and_ends().for_each(|cell| table.add_junction(walls, cell));
        for cell in shape.cells() {
            if walls.exits(cell).any(|side| table.waypoints[cell.index()].hops[side.index()].steps == 0) {
                if table.cells.len() == limit {
                    return None;
                }
                table.add_junction(walls, cell);
            }
        }
        table.walks = table.measure_walks();
        Some(table)
    }

    /// Records the hops that end at `junction`.
    fn add_junction(&mut self, walls: &Walls, junction: Cell) {
        let number = self.cells.len() as u8;
        self.cells.push(junction);
        self.waypoints[junction.index()].junction = Some(number);
        for entrance in walls.exits(junction) {
            for (steps, (cell, heading)) in (1..).zip(walls.corridor(junction, entrance)) {
                self.waypoints[cell.index()].hops[heading.opposite().index()] =
                    Hop { steps, junction: number, entrance: entrance as u8 };
            }
        }
    }

    fn measure_walks(&self) -> Vec<u16> {
        let count = self.cells.len();
        let mut walks = vec![UNREACHED; 8 * count * count];
        for (index, row) in walks.chunks_exact_mut(count.max(1)).enumerate() {
            let (goal, entrance, tile_is_on_junction) = (index / 8, index / 2 % 4, index % 2 == 1);
            let to_tile = self.hops_from(goal)[entrance];
            if to_tile.steps == 0 {
                continue;
            }
            if !tile_is_on_junction {
                self.spread(goal, row, |hop| hop.ends_like(to_tile));
            } else if usize::from(to_tile.junction) != goal {
                self.spread(goal, row, |hop| hop.junction == to_tile.junction);
            }
        }
        walks
    }

    /// Dijkstra's algorithm. So few junctions are open at once that scanning them beats a heap.
    fn spread(&self, source: usize, walks: &mut [u16], is_blocked: impl Fn(Hop) -> bool) {
        walks[source] = 0;
        let mut open = 1_u64 << source;
        loop {
            let Some(nearest) = SetBits(open).min_by_key(|&junction| walks[junction]) else { return };
            open ^= 1 << nearest;
            for hop in self.hops_from(nearest).into_iter().filter(|&hop| hop.steps != 0 && !is_blocked(hop)) {
                let (next, steps) = (usize::from(hop.junction), walks[nearest].saturating_add(hop.steps));
                open |= u64::from(steps < walks[next]) << next;
                walks[next] = walks[next].min(steps);
            }
        }
    }

    fn hops_from(&self, junction: usize) -> [Hop; 4] {
        self.waypoints[self.cells[junction].index()].hops
    }

    /// The steps from each junction to the end of a hop that starts at the tile.
    #[inline]
    fn walks_to(&self, hop: Hop, tile_is_on_junction: bool) -> &[u16] {
        let row = 8 * usize::from(hop.junction) + 2 * usize::from(hop.entrance);
        &self.walks[(row + usize::from(tile_is_on_junction)) * self.cells.len()..]
    }

    /// By side: the steps from `empty` to that neighbour of `tile`. Only `sides` are measured, and all
    /// of them must be within reach.
    pub fn walks(&self, walls: &Walls, empty: Cell, tile: Cell, sides: Sides) -> [u32; 4] {
        let mut exits = walls.exits(empty);
        let [empty, tile] = [empty, tile].map(|cell| &self.waypoints[cell.index()]);
        // From a junction, the way out is a hop of no steps along no corridor.
        let ways_out = [(); 2].map(|()| match empty.junction {
            Some(junction) => Hop { steps: 0, junction, entrance: Direction::ALL.len() as u8 },
            None => exits.next().map_or_else(Hop::default, |side| empty.hops[side.index()]),
        });
        let passes_tile = ways_out.map(|way| {
            tile.hops.iter().fold(false, |passes, hop| passes | (hop.steps != 0) & hop.is_tail_of(way))
        });
        let mut steps = [u32::MAX; 4];
        for side in sides {
            let hop = tile.hops[side.index()];
            let row = self.walks_to(hop, tile.junction.is_some());
            let steps_by = |way: Hop, passes_tile: bool| {
                let [way_steps, walk, hop_steps] =
                    [way.steps, row[usize::from(way.junction)], hop.steps].map(u32::from);
                let by_junctions = if passes_tile { u32::MAX } else { way_steps + walk + hop_steps };
                if way.is_tail_of(hop) { hop_steps - way_steps } else { by_junctions }
            };
            let to_tile = steps_by(ways_out[0], passes_tile[0]).min(steps_by(ways_out[1], passes_tile[1]));
            steps[side.index()] = to_tile - 1;
        }
        steps
    }

    pub fn heap_bytes(&self) -> usize {
        size_of_val(&*self.waypoints) + self.cells.capacity() * size_of::<Cell>() + size_of_val(&*self.walks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::grid::Flood;

    /// Small boards are seldom given a table, so the limit is lifted here.
    #[test]
    fn every_walk_agrees_with_a_flood() {
        let (mut rng, mut flood, mut checked) = (crate::random::Random::new(1), Flood::default(), 0);
        for _ in 0..400 {
            let [rows, cols, percent] = [1 + rng.below(8), 2 + rng.below(7), 20 + rng.below(25)];
            let board =
                Board::from_fn(rows, cols, |pos| pos.row & pos.col & 1 == 1 || rng.below(200) < percent);
            let board = board.unwrap();
            let walls = board.walls();
            let table = Junctions::with_limit(walls, u64::BITS as usize).unwrap();
            for start in walls.open_cells() {
                for empty in walls.open_cells().filter(|&empty| empty != start) {
                    let expected = Direction::ALL.map(|side| {
                        let goal =
                            walls.exits(start).contains(side).then(|| walls.shape().beside(start, side))?;
                        flood.run(walls, &[(0, empty)], &[start], goal)
                    });
                    let sides = Sides::from_fn(|side| expected[side.index()].is_some());
                    if !sides.is_empty() {
                        let steps = table
                            .walks(walls, empty, start, sides)
                            .map(|steps| (steps != u32::MAX).then_some(steps.into()));
                        assert_eq!(steps, expected, "{empty:?} to {start:?} on {board:?}");
                        checked += 1;
                    }
                }
            }
        }
        assert!(checked > 20_000, "only {checked} walks");
    }
}
