//! A guess at the moves that remain, which ranks the states of a beam. It is no bound.
//!
//! It is a shortest path back from the targets, where entering a cell takes a slide, and the lesser of the
//! detour and a walk that grows with the cell's distance from the nearest empty cell.

use crate::board::Board;
use crate::graph::BucketQueue;
use crate::grid::{Cell, Direction, Flood};
use crate::multi::position::Position;
use crate::multi::search::tuning::{FETCH_BASE, FETCH_PER_MOVE, GUESS_WORK, PARTS, TICK_WORK};

/// No walk is guessed to take more parts than this, so that every guess fits 32 bits.
const LONGEST_WALK: u32 = 120;

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Guesses {
    /// By cell: the distance of the nearest empty cell.
    nearest_empty: Vec<u8>,
    /// By cell, and the side on which an empty cell is.
    parts: Vec<[u32; 4]>,
}

/// Makes the guesses, by Dijkstra's algorithm, a tick at a time.
#[derive(Clone)]
pub(super) struct Guesser {
    guesses: Guesses,
    /// Each guess with its cell, and the side that the tile came in by.
    queue: BucketQueue<(u32, Cell, Direction)>,
}

impl Guesser {
    pub fn new(board: &Board, position: &Position, work: &mut u64) -> Self {
        let (walls, shape, mut flood) = (board.walls(), board.shape(), Flood::default());
        flood.fill_from_all(walls, position.empties.iter());
        let nearest =
            |cell| flood.distance(cell).and_then(|moves| u8::try_from(moves).ok()).unwrap_or(u8::MAX);
        let mut guesses = Guesses {
            nearest_empty: shape.cells().map(nearest).collect(),
            parts: vec![[UNREACHED; 4]; shape.area()],
        };
        let mut queue = BucketQueue::default();
        for target in position.targets.iter() {
            guesses.parts[target.index()] = [0; 4];
            walls.exits(target).for_each(|behind| queue.push(0, (0, target, behind)));
        }
        *work += GUESS_WORK / 5 * shape.area() as u64;
        Self { guesses, queue }
    }

    /// Returns the guesses once they are done.
    pub fn tick(&mut self, board: &Board, work: &mut u64) -> Option<Guesses> {
        let (Self { guesses, queue }, enough) = (self, *work + TICK_WORK);
        while *work < enough {
            let Some((parts, door, behind)) = queue.pop() else { return Some(std::mem::take(guesses)) };
            if parts != guesses.parts[door.index()][behind.index()] {
                continue;
            }
            // A cell is settled once for each of its sides.
            *work += GUESS_WORK / 5;
            let tile = board.shape().beside(door, behind);
            let costs = guesses.costs(board, tile, behind.opposite());
            for side in board.walls().exits(tile) {
                let (before, least) =
                    (parts + costs[side.index()], &mut guesses.parts[tile.index()][side.index()]);
                if before < *least {
                    *least = before;
                    queue.push(before.into(), (before, tile, side));
                }
            }
        }
        None
    }
}

impl Guesses {
    /// By the side on which an empty cell is: the cost of sliding from `tile` by `exit`.
    #[inline]
    fn costs(&self, board: &Board, tile: Cell, exit: Direction) -> [u32; 4] {
        let door = board.shape().beside(tile, exit);
        let fetching =
            LONGEST_WALK.min(FETCH_BASE + FETCH_PER_MOVE * u32::from(self.nearest_empty[door.index()]));
        let detours = board.state_graph().detours(tile).leaving(exit);
        Direction::ALL.map(|side| {
            let walk = match detours[side.index()] {
                _ if side == exit => 0,
                0 => fetching,
                detour => fetching.min(PARTS as u32 * detour),
            };
            PARTS as u32 + walk
        })
    }

    /// The guess for `tile`, if an empty cell is on `side` of it.
    #[inline]
    pub fn with_empty_on(&self, tile: Cell, side: Direction) -> u64 {
        self.parts[tile.index()][side.index()].into()
    }

    /// The guess for `tile`, if an empty cell is on the best side of it.
    #[inline]
    pub fn least(&self, tile: Cell) -> u64 {
        self.parts[tile.index()].into_iter().fold(UNREACHED, u32::min).into()
    }

    #[inline]
    pub fn nearest_empty(&self, cell: Cell) -> u64 {
        self.nearest_empty[cell.index()].into()
    }
}
