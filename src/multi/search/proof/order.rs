//! The exact search for several chosen tiles: plain A*, a single move at a time.
//!
//! An *arrangement* is the cells of the chosen tiles that have not left, and then the empty cells, each in order. A
//! tile that leaves becomes an empty cell, so all arrangements are as long, and they lie end to end.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::graph::BucketQueue;
use crate::grid::{Cell, Direction, Shape};
use crate::multi::search::builder::PlanBuilder;
use crate::multi::search::problem::Problem;
use crate::multi::search::rings::Rings;
use crate::multi::search::sharded::{ShardedMap, hash_of};
use crate::multi::search::tuning::{MAX_ORDER_PIECES, ORDER_MOVE_WORK, ORDER_STATE_WORK, PIECE_WORK};

type Arrangement = SmallVec<[Cell; MAX_ORDER_PIECES]>;

/// Arrangements are kept in pages of so many, since one vector grows by moving them all, and that would stall a frame.
const PAGE: usize = 4096;

/// No plan for these chosen `tiles` and `empties` has fewer moves. `is_held` is a buffer.
///
/// Each move of a chosen tile lowers the sum of the rings by at most one. Plain tiles must move too: `first_walk`
/// times before any chosen one can, and to make room in each ring that some chosen tile must cross.
fn lower_bound(
    rings: &Rings,
    tiles: &[Cell],
    empties: &[Cell],
    first_walk: u64,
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
    rings.sum(tiles) + first_walk.max(full_rings as u64)
}

/// The fewest moves that bring one of the `empties` beside one of the `tiles`, if there were no walls.
fn first_walk(shape: &Shape, tiles: &[Cell], empties: &[Cell]) -> u64 {
    let mut least = usize::MAX;
    for &tile in tiles {
        for &empty in empties {
            least = least.min(shape.pos(tile).manhattan(shape.pos(empty)) - 1);
        }
        if least == 0 {
            break;
        }
    }
    least as u64
}

/// A way to an arrangement.
#[derive(Clone, Copy)]
struct Visit {
    moves: u32,
    /// The number of the visit that was expanded to get here, and the slide.
    parent: u32,
    from: Cell,
    side: Direction,
    tile_count: u8,
    /// Whether a cheaper way has been found since.
    is_dominated: bool,
}

#[derive(Clone)]
pub(super) struct OrderSearch {
    problem: Arc<Problem>,
    bound: u32,
    /// The numbers of visits, each after its bound.
    queue: BucketQueue<(u32, u32)>,
    visits: Vec<Visit>,
    /// By visit, so many `pieces` each.
    pages: Vec<Vec<Cell>>,
    pieces: usize,
    /// By the hash of an arrangement: its cheapest visit. If two share a hash, one is only searched again.
    cheapest: ShardedMap<u32>,
    is_held: Vec<bool>,
}

impl OrderSearch {
    pub fn new(problem: Arc<Problem>) -> Self {
        let (opening, mut queue) = (&problem.opening, BucketQueue::default());
        let arrangement: Vec<Cell> =
            opening.tile_cells().iter().copied().chain(opening.empties.iter()).collect();
        let first = Visit {
            moves: 0,
            parent: 0,
            from: opening.first_cell(),
            side: Direction::Up,
            tile_count: opening.tile_cells().len() as u8,
            is_dominated: false,
        };
        queue.push(0, (0, 0));
        Self {
            bound: 0,
            queue,
            visits: vec![first],
            pieces: arrangement.len(),
            pages: vec![arrangement],
            cheapest: ShardedMap::new(),
            is_held: Vec::new(),
            problem,
        }
    }

    pub const fn bound(&self) -> u32 {
        self.bound
    }

    /// Expands one arrangement. That may find the shortest plan, if it has under `limit` moves.
    pub fn tick(&mut self, limit: u32, work: &mut u64) -> Option<PlanBuilder> {
        *work += ORDER_MOVE_WORK;
        let Some((bound, number)) = self.queue.pop().filter(|&(bound, _)| bound < limit) else {
            self.bound = limit;
            return None;
        };
        self.bound = bound;
        let visit = self.visits[number as usize];
        if visit.tile_count == 0 {
            return Some(self.plan_to(number));
        }
        if visit.is_dominated {
            return None;
        }
        let arrangement = Arrangement::from_slice(self.arrangement(number));
        let empties = &arrangement[visit.tile_count.into()..];
        for &empty in empties {
            for side in self.problem.board.walls().exits(empty) {
                let from = self.problem.board.shape().beside(empty, side);
                if !empties.contains(&from) {
                    let is_target = self.problem.opening.targets.contains(empty);
                    let (next, tile_count) =
                        after_slide(&arrangement, visit.tile_count, from, empty, is_target);
                    let (moves, side) = (visit.moves + 1, side.opposite());
                    let way = Visit { moves, parent: number, from, side, tile_count, ..visit };
                    self.offer(&next, way, limit, work);
                }
            }
        }
        None
    }

    fn arrangement(&self, number: u32) -> &[Cell] {
        &self.pages[number as usize / PAGE][number as usize % PAGE * self.pieces..][..self.pieces]
    }

    fn offer(&mut self, arrangement: &[Cell], visit: Visit, limit: u32, work: &mut u64) {
        let (tiles, empties) = arrangement.split_at(visit.tile_count.into());
        let first_walk = first_walk(self.problem.board.shape(), tiles, empties);
        let rest = lower_bound(&self.problem.rings, tiles, empties, first_walk, &mut self.is_held);
        *work += ORDER_MOVE_WORK + (tiles.len() * empties.len() + self.is_held.len()) as u64 / 4;
        if u64::from(visit.moves) + rest >= limit.into() {
            return;
        }
        let (hash, number) = (hash_of(visit.tile_count.into(), arrangement), self.visits.len() as u32);
        let is_same = |&other: &u32| {
            self.visits[other as usize].tile_count == visit.tile_count
                && self.arrangement(other) == arrangement
        };
        if let Some(earlier) = self.cheapest.get(hash).copied().filter(is_same) {
            let earlier = &mut self.visits[earlier as usize];
            if earlier.moves <= visit.moves {
                return;
            }
            earlier.is_dominated = true;
        }
        *work += ORDER_STATE_WORK + PIECE_WORK * self.pieces as u64;
        let bound = self.bound.max(visit.moves + rest as u32);
        self.queue.push(bound.into(), (bound, number));
        self.cheapest.insert(hash, number);
        self.visits.push(visit);
        self.pages.resize_with(number as usize / PAGE + 1, || Vec::with_capacity(PAGE * arrangement.len()));
        self.pages[number as usize / PAGE].extend_from_slice(arrangement);
    }

    fn plan_to(&self, mut number: u32) -> PlanBuilder {
        let mut way_back = Vec::new();
        while number != 0 {
            way_back.push(self.visits[number as usize]);
            number = self.visits[number as usize].parent;
        }
        let mut plan = self.problem.blank_plan();
        for visit in way_back.into_iter().rev() {
            plan.slide(visit.from, visit.side);
        }
        plan
    }
}

/// The arrangement and its chosen tiles, after the tile at `from` has slid into `empty`.
fn after_slide(
    before: &[Cell],
    mut tile_count: u8,
    from: Cell,
    empty: Cell,
    is_target: bool,
) -> (Arrangement, u8) {
    let mut cells = Arrangement::from_slice(before);
    for cell in &mut cells {
        if *cell == from {
            *cell = empty;
        } else if *cell == empty {
            *cell = from;
        }
    }
    if let Some(index) = cells[..tile_count.into()].iter().position(|&tile| is_target && tile == empty) {
        tile_count -= 1;
        cells.swap(index, tile_count.into());
    }
    let (tiles, empties) = cells.split_at_mut(tile_count.into());
    tiles.sort_unstable();
    empties.sort_unstable();
    (cells, tile_count)
}
