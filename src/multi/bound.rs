//! A lower bound on the moves that remain.
//!
//! A cell's *ring* is its plain distance from the nearest target. The tile must enter each lower ring a
//! first time, and that takes a slide and the walk of an empty cell, which is one of three kinds:
//!
//! - the one that the tile has just left, which must make the detour round it;
//! - one that it left earlier, at least three rings up and so at least 3 away;
//! - one that it has never used, no nearer than the nearest that the level began with.
//!
//! No move belongs to two of these walks, so their sum along the cheapest way down is a bound. Between two
//! first entries the tile may also wander to another cell of its ring. That costs a move a step, and may
//! leave empty cells only 1 away from the next ring and 2 from the one after.

use super::setup::ValidSetup;
use crate::board::Board;
use crate::grid::{Cell, Direction, Flood};

/// The walk of an empty cell that the tile left before its last move.
const OLD_WALK: u32 = 3;

/// No bound is this far above the least of its ring, which keeps the floods along a ring short.
const MAX_SPREAD: u32 = 32;

/// Rings this far above the start are seldom visited, and get a rough bound that needs no flood.
const RINGS_ABOVE_START: u32 = 6;

/// The bytes that a cell takes here, as units of effort.
const CELL_WORK: u64 = 64;

pub(super) struct LowerBound {
    /// By cell.
    rings: Vec<u32>,
    /// By cell and the side that the tile came in by: the bound, if no other empty cell has been moved.
    bounds: Vec<[u32; 4]>,
}

impl LowerBound {
    /// `None` if that takes more than the `work` that is left.
    pub fn new(board: &Board, setup: &ValidSetup, work: &mut u64) -> Option<Self> {
        let (walls, shape, mut flood) = (board.walls(), board.shape(), Flood::default());
        let from = |cells: &[Cell]| cells.iter().map(|&cell| (0, cell)).collect::<Vec<_>>();
        *work = work.checked_sub(CELL_WORK * shape.area() as u64)?;
        flood.spread(walls, &from(&setup.empties), None, |_| false);
        let to_empty: Vec<u32> =
            shape.cells().map(|cell| flood.distance(cell).map_or(u32::MAX, |moves| moves as u32)).collect();
        let mut targets = setup.targets.clone();
        targets.retain(|&target| board.blocks().are_connected(target, setup.start));
        flood.spread(walls, &from(&targets), None, |_| false);
        let rings: Vec<u32> =
            shape.cells().map(|cell| flood.distance(cell).map_or(u32::MAX, |moves| moves as u32)).collect();
        let by_ring: Vec<(Cell, u64)> = flood.reached().collect();

        // `soon_after` is by cell: the bound on entering it just after wandering in the ring above.
        let (mut bounds, mut soon_after) = (vec![[0; 4]; shape.area()], vec![0; shape.area()]);
        let (mut least, mut sources) = (0, Vec::new());
        for cells in by_ring.chunk_by(|one, other| one.1 == other.1).skip(1) {
            let ring = cells[0].1 as u32;
            let around = |cell| walls.exits(cell).map(move |side| (side, shape.step(cell, side)));
            let below = |cell| around(cell).filter(|(_, next)| rings[next.index()] < ring);
            let entering = |next: Cell, old_walk: u32| 1 + old_walk.min(to_empty[next.index()]);
            sources.clear();
            for &(cell, _) in cells {
                let onward = below(cell).map(|(_, next)| entering(next, 1) + soon_after[next.index()]);
                let after_wandering = entering(cell, 1) + onward.fold(least + MAX_SPREAD, u32::min);
                let ways_in = around(cell).filter(|(_, other)| rings[other.index()] >= ring);
                sources.extend(ways_in.map(|(_, other)| (u64::from(after_wandering), other)));
            }
            sources.sort_unstable();
            let (mut unlabelled, is_near) =
                (cells.len(), ring <= rings[setup.start.index()] + RINGS_ABOVE_START);
            flood.spread(walls, &sources, None, |cell| {
                (unlabelled, *work) =
                    (unlabelled - usize::from(rings[cell.index()] == ring), work.saturating_sub(4));
                unlabelled == 0 || !is_near || *work == 0
            });
            let mut least_here = u32::MAX;
            for &(cell, _) in cells {
                let wandering = flood
                    .distance(cell)
                    .filter(|_| unlabelled == 0)
                    .or(sources.first().map(|source| source.0));
                let onward = |walk: &dyn Fn(Direction) -> u32| {
                    let direct = below(cell).map(|(side, next)| {
                        entering(next, walk(side)) + bounds[next.index()][side.opposite().index()]
                    });
                    direct.fold(
                        wandering.map_or(u32::MAX, |moves| moves as u32).min(least + MAX_SPREAD),
                        u32::min,
                    )
                };
                let detours = board.state_graph().detours(cell);
                let walk = |behind, side| {
                    if behind == side {
                        0
                    } else {
                        detours.between(behind, side).map_or(OLD_WALK, |walk| walk.min(OLD_WALK))
                    }
                };
                soon_after[cell.index()] = onward(&|_| 2);
                bounds[cell.index()] = Direction::ALL.map(|behind| onward(&|side| walk(behind, side)));
                least_here = least_here.min(soon_after[cell.index()]);
            }
            least = least_here;
        }
        (*work > 0).then_some(Self { rings, bounds })
    }

    #[inline]
    pub fn ring(&self, cell: Cell) -> u32 {
        self.rings[cell.index()]
    }

    /// The most that an empty cell that was moved to `cell` takes off the bound of `tile`.
    #[inline]
    pub fn saving(&self, tile: Cell, cell: Cell) -> u32 {
        (self.ring(tile) + 2).saturating_sub(self.ring(cell)).min(OLD_WALK)
    }

    /// The bound once the tile has slid to `tile` from `behind`, given the sum of the
    /// [savings](Self::saving) of all empty cells but the one that it has left.
    #[inline]
    pub fn moves(&self, tile: Cell, behind: Direction, savings: u32) -> u32 {
        self.bounds[tile.index()][behind.index()].saturating_sub(savings).max(self.ring(tile))
    }
}
