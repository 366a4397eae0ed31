//! The exact search for several chosen tiles: plain A*, a single move at a time.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::board::Board;
use crate::graph::BucketQueue;
use crate::grid::{Cell, Direction};
use crate::multi::Position;
use crate::multi::builder::PlanBuilder;
use crate::multi::rings::Rings;
use crate::multi::tuning::{ORDER_MOVE_WORK, ORDER_STATE_WORK};

/// No plan for these chosen `tiles` and `empties` has fewer moves. `is_held` is a buffer.
///
/// Each move of a chosen tile lowers the sum of the rings by at most one. Plain tiles must move too: before
/// any chosen one can, and to make room in each ring that some chosen tile must cross.
pub(super) fn lower_bound(
    board: &Board,
    rings: &Rings,
    tiles: &[Cell],
    empties: &[Cell],
    is_held: &mut Vec<bool>,
) -> u64 {
    let Some(highest) = tiles.iter().map(|&tile| rings.of(tile)).max() else { return 0 };
    is_held.clear();
    is_held.resize(highest as usize, false);
    for &cell in tiles.iter().chain(empties) {
        if let Some(is_held) = is_held.get_mut(rings.of(cell) as usize) {
            *is_held = true;
        }
    }
    let full_rings = is_held.iter().filter(|&&is_held| !is_held).count();

    let (shape, mut first_walk) = (board.shape(), usize::MAX);
    for &tile in tiles {
        for &empty in empties {
            first_walk = first_walk.min(shape.pos(tile).manhattan(shape.pos(empty)) - 1);
        }
        if first_walk <= full_rings {
            break;
        }
    }
    rings.sum(tiles) + full_rings.max(first_walk) as u64
}

/// The chosen tiles that have not left, and then the empty cells, each in order.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Arrangement {
    cells: SmallVec<[Cell; 6]>,
    tile_count: u8,
}

/// The cheapest way found to an arrangement.
#[derive(Clone, Copy)]
struct Arrival {
    moves: u32,
    /// The number of the arrangement that was expanded to get here, and the slide.
    parent: u32,
    from: Cell,
    side: Direction,
}

#[derive(Clone)]
pub(super) struct OrderSearch {
    board: Board,
    opening: Position,
    rings: Arc<Rings>,
    bound: u32,
    /// Each with its bound, and the number of its arrival.
    queue: BucketQueue<(u32, u32)>,
    arrivals: Vec<(Arrangement, Arrival)>,
    least_moves: FxHashMap<Arrangement, u32>,
    is_held: Vec<bool>,
}

impl OrderSearch {
    pub fn new(board: &Board, opening: &Position, rings: Arc<Rings>) -> Self {
        let tiles = opening.tile_cells();
        let first = Arrangement {
            cells: tiles.iter().copied().chain(opening.empties.iter()).collect(),
            tile_count: tiles.len() as u8,
        };
        let mut queue = BucketQueue::default();
        queue.push(0, (0, 0));
        Self {
            board: board.clone(),
            opening: opening.clone(),
            rings,
            bound: 0,
            queue,
            least_moves: FxHashMap::from_iter([(first.clone(), 0)]),
            arrivals: vec![(first, Arrival { moves: 0, parent: 0, from: tiles[0], side: Direction::Up })],
            is_held: Vec::new(),
        }
    }

    pub const fn bound(&self) -> u32 {
        self.bound
    }

    /// Expands one arrangement. That may find the shortest plan, if it has under `limit` moves.
    pub fn step(&mut self, limit: u32, work: &mut u64) -> Option<PlanBuilder> {
        *work += ORDER_MOVE_WORK;
        let Some((bound, number)) = self.queue.pop().filter(|&(bound, _)| bound < limit) else {
            self.bound = limit;
            return None;
        };
        self.bound = bound;
        let (arrangement, Arrival { moves, .. }) = self.arrivals[number as usize].clone();
        if arrangement.tile_count == 0 {
            return Some(self.plan_to(number));
        }
        if self.least_moves[&arrangement] < moves {
            return None;
        }
        let empties = arrangement.parts().1;
        for &empty in empties {
            for side in self.board.walls().exits(empty) {
                let from = self.board.shape().step(empty, side);
                if !empties.contains(&from) {
                    let next = arrangement.after(from, empty, self.opening.targets.contains(empty));
                    self.offer(
                        next,
                        Arrival { moves: moves + 1, parent: number, from, side: side.opposite() },
                        limit,
                        work,
                    );
                }
            }
        }
        None
    }

    fn offer(&mut self, arrangement: Arrangement, arrival: Arrival, limit: u32, work: &mut u64) {
        let (tiles, empties) = arrangement.parts();
        let rest = lower_bound(&self.board, &self.rings, tiles, empties, &mut self.is_held);
        *work += ORDER_MOVE_WORK + (tiles.len() * empties.len() + self.is_held.len()) as u64 / 4;
        if u64::from(arrival.moves) + rest >= limit.into() {
            return;
        }
        match self.least_moves.entry(arrangement.clone()) {
            Entry::Occupied(least) if *least.get() <= arrival.moves => return,
            entry => entry.insert_entry(arrival.moves),
        };
        *work += ORDER_STATE_WORK + 8 * arrangement.cells.len() as u64;
        let bound = self.bound.max(arrival.moves + rest as u32);
        self.queue.push(bound.into(), (bound, self.arrivals.len() as u32));
        self.arrivals.push((arrangement, arrival));
    }

    fn plan_to(&self, mut number: u32) -> PlanBuilder {
        let mut way_back = Vec::new();
        while number != 0 {
            let (_, arrival) = self.arrivals[number as usize];
            way_back.push(arrival);
            number = arrival.parent;
        }
        let mut plan = PlanBuilder::new(&self.board, &self.opening);
        for arrival in way_back.into_iter().rev() {
            plan.slide(arrival.from, arrival.side);
        }
        plan
    }
}

impl Arrangement {
    fn parts(&self) -> (&[Cell], &[Cell]) {
        self.cells.split_at(self.tile_count.into())
    }

    /// After the tile at `from` has slid into `empty`.
    fn after(&self, from: Cell, empty: Cell, is_target: bool) -> Self {
        let mut next = Self { cells: SmallVec::from_slice(&self.cells), tile_count: self.tile_count };
        for cell in &mut next.cells {
            if *cell == from {
                *cell = empty;
            } else if *cell == empty {
                *cell = from;
            }
        }
        if let Some(index) = next.parts().0.iter().position(|&tile| is_target && tile == empty) {
            next.tile_count -= 1;
            next.cells.swap(index, next.tile_count.into());
        }
        let (tiles, empties) = next.cells.split_at_mut(next.tile_count.into());
        tiles.sort_unstable();
        empties.sort_unstable();
        next
    }
}
