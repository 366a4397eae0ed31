//! Guesses, which steer the searches for a first timetable. They are no bounds.

use crate::graph::BucketQueue;
use crate::grid::{Cell, Direction, Flood};
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{CELL_WORK, QUARTERS, TICK_WORK, price};

/// By cell: a guess at the walk that empties it, in [`QUARTERS`] of a move.
#[derive(Clone)]
pub(super) struct Prices(Vec<u8>);

impl Prices {
    pub fn new(problem: &Problem, work: &mut u64) -> Self {
        let (walls, opening) = (problem.board.walls(), &problem.opening);
        let (mut from_empties, mut from_junctions) = (Flood::default(), Flood::default());
        from_empties.fill_from_all(walls, opening.empties.iter());
        from_junctions.fill_from_all(walls, walls.open_cells().filter(|&cell| walls.exits(cell).len() > 2));
        let mut prices = vec![0; walls.shape().area()];
        for (cell, distance) in from_empties.reached() {
            let depth = if distance == 0 { 0 } else { from_junctions.distance(cell).unwrap_or(0) };
            prices[cell.index()] = price(distance, depth);
        }
        for tile in opening.tile_cells() {
            prices[tile.index()] = 0;
        }
        *work += CELL_WORK * problem.area();
        Self(prices)
    }

    #[inline]
    pub fn of(&self, cell: Cell) -> u32 {
        self.0[cell.index()].into()
    }
}

/// A guess at the moves that remain for a tile. It is a shortest path back from the targets, where entering a cell
/// takes a slide, and the lesser of the detour and the cell's price.
#[derive(Clone)]
pub(super) struct Guesses {
    /// In [`QUARTERS`] of a move: by the tile's cell, and the side on which an empty cell is.
    parts: Vec<[u32; 4]>,
    /// For Dijkstra's algorithm: each guess with its cell, and the side that the tile came in by.
    queue: BucketQueue<(u32, Cell, Direction)>,
}

impl Guesses {
    pub fn new(problem: &Problem, work: &mut u64) -> Self {
        let (mut guesses, mut queue) =
            (vec![[u32::MAX; 4]; problem.board.shape().area()], BucketQueue::default());
        for target in problem.opening.targets.iter() {
            guesses[target.index()] = [0; 4];
            for behind in problem.board.walls().exits(target) {
                queue.push(0, (0, target, behind));
            }
        }
        *work += problem.area();
        Self { parts: guesses, queue }
    }

    #[inline]
    pub fn with_empty_on(&self, tile: Cell, side: Direction) -> u64 {
        self.parts[tile.index()][side.index()].into()
    }

    /// Works some of them out, and tells whether there is more to do.
    pub fn tick(&mut self, problem: &Problem, prices: &Prices, work: &mut u64) -> bool {
        let (Self { parts: guesses, queue }, board, enough) = (self, &problem.board, *work + TICK_WORK);
        while *work < enough {
            let Some((parts, door, behind)) = queue.pop() else { return false };
            if parts != guesses[door.index()][behind.index()] {
                continue;
            }
            *work += CELL_WORK;
            let (tile, exit) = (board.shape().beside(door, behind), behind.opposite());
            let detours = board.state_graph().detours(tile).leaving(exit);
            for side in board.walls().exits(tile) {
                let walk = match detours[side.index()] {
                    _ if side == exit => 0,
                    0 => prices.of(door),
                    detour => prices.of(door).min(QUARTERS as u32 * detour),
                };
                let (before, least) =
                    (parts + QUARTERS as u32 + walk, &mut guesses[tile.index()][side.index()]);
                if before < *least {
                    *least = before;
                    queue.push(before.into(), (before, tile, side));
                }
            }
        }
        true
    }
}
