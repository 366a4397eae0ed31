//! Working out the bound, a ring at a time from the targets up.
//!
//! Each cell keeps its cheapest [ways down](WayDown). One of them is a slide to the ring below, the walk that empties
//! that door, and then a way down from there. Here is a level, with the ring of each cell:
//!
//! ```text
//! T . . S        0 1 2 3
//! . _ . .        1 2 3 4
//! ```
//!
//! | Door in the top row | The `_` walks there | A cell that the tile left walks there |
//! |---|---|---|
//! | ring 0 | 2 moves | at least 3 |
//! | ring 1 | 1 move | at least 3 |
//! | ring 2 | 2 moves | at least 3 |
//!
//! From the top cell of ring 1, the way down with the `_` costs 2 + 1, and the one without it 3 + 1. Both are kept,
//! since the `_` serves only once. From ring 2, the cheapest spends the `_` on ring 1 and goes on without it:
//! 1 + 1 + 4 = 6. From `S`, that way is reached by an old walk: 3 + 1 + 6 = 10.
//!
//! A tile that turns a corner needs a detour of only 2, which [`Sweep::moves_after`] allows for, and it may wander
//! within its ring, which [`Sweep::flood_wanderings`] does. Both can only lower the bound.

use std::ops::Range;
use std::sync::Arc;

use super::neighbourhood::Neighbourhood;
use super::way_down::{WayDown, keep_best};
use super::{LowerBound, OLD_WALK};
use crate::grid::{Cell, Direction, Flood};
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{
    BOUND_CELL_WORK, BOUND_FLOOD_WORK, MAX_SPREAD, RINGS_ABOVE_START, WAY_DOWN_WORK,
};

#[derive(Clone)]
pub(in crate::multi::search::proof) struct Sweep {
    problem: Arc<Problem>,
    start_ring: u32,
    bound: LowerBound,
    /// The highest ring that is done.
    below: Ring,
    /// By cell: its number in its ring.
    numbers: Vec<u32>,
    flood: Flood,
}

/// What the ring above needs to know of a ring.
#[derive(Clone, Default)]
struct Ring {
    cells: Vec<RingCell>,
    ways: Vec<WayDown>,
}

#[derive(Clone)]
struct RingCell {
    /// By distance: the empty cells that the level began with.
    empties: [Neighbourhood; 3],
    ways: Range<usize>,
    /// The bound on entering it just after wandering in the ring above.
    soon_after_wandering: u32,
}

impl Sweep {
    pub fn new(problem: Arc<Problem>) -> Self {
        let (board, rings, empties) = (&problem.board, &problem.rings, &problem.opening.empties);
        let (area, start_ring) = (board.shape().area(), rings.of(problem.opening.first_cell()));
        let (mut below, mut numbers) =
            (Ring { cells: Vec::new(), ways: vec![WayDown::of(0)] }, vec![0; area]);
        for (number, &target) in (0..).zip(rings.cells_in(0)) {
            let empties = Neighbourhood::by_distance(board.walls(), empties, target);
            below.cells.push(RingCell { empties, ways: 0..1, soon_after_wandering: 0 });
            numbers[target.index()] = number;
        }
        let bound =
            LowerBound { problem: problem.clone(), by_entrance: vec![[0; 4]; area], top: 0, least_at_top: 0 };
        Self { problem, start_ring, bound, below, numbers, flood: Flood::default() }
    }

    /// The bound for the opening, from the rings that are done.
    pub fn bound_so_far(&self) -> u32 {
        if self.bound.top < self.start_ring { self.bound.rough(self.start_ring) } else { 0 }
    }

    pub fn is_done(&self) -> bool {
        self.bound.top == self.start_ring + RINGS_ABOVE_START
            || self.problem.rings.cells_in(self.bound.top + 1).is_empty()
    }

    pub fn take_bound(&mut self) -> LowerBound {
        let by_entrance = std::mem::take(&mut self.bound.by_entrance);
        LowerBound { by_entrance, ..self.bound.clone() }
    }

    /// Works out the next ring, and returns the work that it took.
    pub fn tick(&mut self) -> u64 {
        let problem = self.problem.clone();
        let (cells, cap) = (problem.rings.cells_in(self.bound.top + 1), self.bound.least_at_top + MAX_SPREAD);
        let mut work = self.flood_wanderings(cells, cap);
        let (mut ring, mut candidates, mut least) = (Ring::default(), Vec::new(), u32::MAX);
        for (number, &cell) in (0..).zip(cells) {
            let wandering = self.flood.distance(cell).map_or(cap, |moves| cap.min(moves as u32));
            candidates.clear();
            candidates.push(WayDown::of(wandering));
            for (side, next) in self.steps_down(cell) {
                self.extend_ways_down(side, next, wandering, &mut candidates);
            }
            work += BOUND_CELL_WORK + WAY_DOWN_WORK * candidates.len() as u64;

            let first = ring.ways.len();
            keep_best(&mut candidates, &mut ring.ways);
            let kept = &ring.ways[first..];
            let least_from =
                |behind| kept.iter().map(|&way| self.moves_after(way, cell, behind)).fold(u32::MAX, u32::min);
            self.bound.by_entrance[cell.index()] = Direction::ALL.map(least_from);
            let soon_after_wandering = kept.iter().map(|way| way.fewest_moves()).fold(u32::MAX, u32::min);
            let empties =
                Neighbourhood::by_distance(self.problem.board.walls(), &self.problem.opening.empties, cell);
            ring.cells.push(RingCell { empties, ways: first..ring.ways.len(), soon_after_wandering });
            self.numbers[cell.index()] = number;
            least = least.min(soon_after_wandering);
        }
        (self.below, self.bound.top, self.bound.least_at_top) = (ring, self.bound.top + 1, least);
        work
    }

    /// Adds the ways down of under `limit` moves that begin with a slide by `side` to `next`.
    fn extend_ways_down(&self, side: Direction, next: Cell, limit: u32, ways: &mut Vec<WayDown>) {
        let (entered, back) = (self.below(next), side.opposite());
        for &rest in &self.below.ways[entered.ways.clone()] {
            let after_walk = 1 + self.moves_after(rest, next, back);
            if after_walk + OLD_WALK <= limit {
                let used = rest.used.seen_from(back);
                ways.push(WayDown { moves: OLD_WALK + after_walk, used, old_walk_to: Some(side) });
            }
            for (moves, empties) in (after_walk..limit).zip(entered.empties) {
                for empty in empties.without(rest.used).members() {
                    let used = rest.used.union(empty).seen_from(back);
                    ways.push(WayDown { moves, used, old_walk_to: None });
                }
            }
        }
    }

    /// The moves of a `way` down from `cell`, if the tile came in from `behind`.
    fn moves_after(&self, way: WayDown, cell: Cell, behind: Direction) -> u32 {
        let detours = self.problem.board.state_graph().detours(cell);
        let detour =
            way.old_walk_to.filter(|&side| side != behind).and_then(|side| detours.between(behind, side));
        way.moves - detour.map_or(0, |detour| OLD_WALK.saturating_sub(detour))
    }

    /// Marks the `cells` of the next ring with the least that it costs to wander to another of them and go
    /// down from there, if that is below the `cap`. Returns the work that it took.
    fn flood_wanderings(&mut self, cells: &[Cell], cap: u32) -> u64 {
        let (walls, rings, top) = (self.problem.board.walls(), &self.problem.rings, self.bound.top);
        // After wandering, an empty cell may be as near as 1 to any cell, but 0 only if it began there.
        let entering = |cell| 1 + u32::from(!self.problem.opening.empties.contains(cell));
        let mut sources = Vec::new();
        for &cell in cells {
            let down =
                self.steps_down(cell).map(|(_, next)| entering(next) + self.below(next).soon_after_wandering);
            let moves = entering(cell) + down.fold(cap, u32::min);
            for way_in in walls.exits(cell).map(|side| walls.shape().beside(cell, side)) {
                if moves < cap && rings.of(way_in) > top {
                    sources.push((u64::from(moves), way_in));
                }
            }
        }
        sources.sort_unstable();
        let (mut unmarked, mut flooded) = (cells.len(), 0);
        self.flood.spread(walls, &sources, rings.cells_in(top), |cell, moves| {
            unmarked -= usize::from(rings.of(cell) == top + 1);
            flooded += 1;
            unmarked == 0 || moves >= cap.into()
        });
        BOUND_FLOOD_WORK * flooded
    }

    fn steps_down(&self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        let walls = self.problem.board.walls();
        let around = walls.exits(cell).map(move |side| (side, walls.shape().beside(cell, side)));
        around.filter(|&(_, next)| self.problem.rings.of(next) == self.bound.top)
    }

    fn below(&self, cell: Cell) -> &RingCell {
        &self.below.cells[self.numbers[cell.index()] as usize]
    }
}
