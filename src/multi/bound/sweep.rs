//! Working out the bound, a ring at a time from the targets up.

use std::ops::Range;
use std::sync::Arc;

use super::descent::{Descent, keep_best};
use super::neighbourhood::Neighbourhood;
use super::{LowerBound, OLD_WALK};
use crate::board::Board;
use crate::grid::{Cell, CellSet, Direction, Flood};
use crate::multi::rings::Rings;
use crate::multi::tuning::{BOUND_CELL_WORK, BOUND_FLOOD_WORK, DESCENT_WORK, MAX_SPREAD, RINGS_ABOVE_START};

#[derive(Clone)]
pub(crate) struct Sweep {
    board: Board,
    empties: CellSet,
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
    descents: Vec<Descent>,
}

#[derive(Clone)]
struct RingCell {
    /// By distance: the empty cells that the level began with.
    empties: [Neighbourhood; 3],
    descents: Range<usize>,
    /// The bound on entering it just after wandering in the ring above.
    soon_after_wandering: u32,
}

impl Sweep {
    pub fn new(board: &Board, empties: &CellSet, start: Cell, rings: Arc<Rings>) -> Self {
        let (area, start_ring) = (board.shape().area(), rings.of(start));
        let (mut below, mut numbers) =
            (Ring { cells: Vec::new(), descents: vec![Descent::of(0)] }, vec![0; area]);
        for (number, &target) in (0..).zip(rings.cells_in(0)) {
            let empties = Neighbourhood::by_distance(board.walls(), empties, target);
            below.cells.push(RingCell { empties, descents: 0..1, soon_after_wandering: 0 });
            numbers[target.index()] = number;
        }
        let bound = LowerBound { rings, by_entrance: vec![[0; 4]; area], top: 0, least_at_top: 0 };
        Self {
            board: board.clone(),
            empties: empties.clone(),
            start_ring,
            bound,
            below,
            numbers,
            flood: Flood::default(),
        }
    }

    /// The bound for the opening, from the rings that are done.
    pub fn bound_so_far(&self) -> u32 {
        if self.bound.top < self.start_ring { self.bound.rough(self.start_ring) } else { 0 }
    }

    pub fn is_done(&self) -> bool {
        self.bound.top == self.start_ring + RINGS_ABOVE_START
            || self.bound.rings.cells_in(self.bound.top + 1).is_empty()
    }

    pub fn finish(self) -> LowerBound {
        self.bound
    }

    /// Works out the next ring, and returns the work that it took.
    pub fn step(&mut self) -> u64 {
        let rings = self.bound.rings.clone();
        let (cells, cap) = (rings.cells_in(self.bound.top + 1), self.bound.least_at_top + MAX_SPREAD);
        let mut work = self.flood_wanderings(cells, cap);
        let (mut ring, mut candidates, mut least) = (Ring::default(), Vec::new(), u32::MAX);
        for (number, &cell) in (0..).zip(cells) {
            let wandering = self.flood.distance(cell).map_or(cap, |moves| cap.min(moves as u32));
            candidates.clear();
            candidates.push(Descent::of(wandering));
            for (side, next) in self.steps_down(cell) {
                self.extend_descents(side, next, wandering, &mut candidates);
            }
            work += BOUND_CELL_WORK + DESCENT_WORK * candidates.len() as u64;

            let first = ring.descents.len();
            keep_best(&mut candidates, &mut ring.descents);
            let kept = &ring.descents[first..];
            let least_from = |behind| {
                kept.iter().map(|&descent| self.moves_after(descent, cell, behind)).fold(u32::MAX, u32::min)
            };
            self.bound.by_entrance[cell.index()] = Direction::ALL.map(least_from);
            let soon_after_wandering =
                kept.iter().map(|descent| descent.fewest_moves()).fold(u32::MAX, u32::min);
            let empties = Neighbourhood::by_distance(self.board.walls(), &self.empties, cell);
            ring.cells.push(RingCell { empties, descents: first..ring.descents.len(), soon_after_wandering });
            self.numbers[cell.index()] = number;
            least = least.min(soon_after_wandering);
        }
        (self.below, self.bound.top, self.bound.least_at_top) = (ring, self.bound.top + 1, least);
        work
    }

    /// Adds the descents of under `limit` moves that begin with a slide by `side` to `next`.
    fn extend_descents(&self, side: Direction, next: Cell, limit: u32, descents: &mut Vec<Descent>) {
        let (entered, back) = (self.below(next), side.opposite());
        for &rest in &self.below.descents[entered.descents.clone()] {
            let after_walk = 1 + self.moves_after(rest, next, back);
            if after_walk + OLD_WALK <= limit {
                descents.push(Descent {
                    moves: OLD_WALK + after_walk,
                    used: rest.used.seen_from(back),
                    old_walk_to: Some(side),
                });
            }
            for (moves, empties) in (after_walk..limit).zip(entered.empties) {
                for empty in (empties - rest.used).members() {
                    descents.push(Descent {
                        moves,
                        used: (rest.used | empty).seen_from(back),
                        old_walk_to: None,
                    });
                }
            }
        }
    }

    /// The moves of a `descent` from `cell`, if the tile came in from `behind`.
    fn moves_after(&self, descent: Descent, cell: Cell, behind: Direction) -> u32 {
        let detours = self.board.state_graph().detours(cell);
        let detour =
            descent.old_walk_to.filter(|&side| side != behind).and_then(|side| detours.between(behind, side));
        descent.moves - detour.map_or(0, |detour| OLD_WALK.saturating_sub(detour))
    }

    /// Labels the `cells` of the next ring with the least that it costs to wander to another of them and go
    /// down from there, if that is below the `cap`. Returns the work that it took.
    fn flood_wanderings(&mut self, cells: &[Cell], cap: u32) -> u64 {
        let (walls, rings, top) = (self.board.walls(), &self.bound.rings, self.bound.top);
        // After wandering, an empty cell may be as near as 1 to any cell, but 0 only if it began there.
        let entering = |cell| 1 + u32::from(!self.empties.contains(cell));
        let mut sources = Vec::new();
        for &cell in cells {
            let down =
                self.steps_down(cell).map(|(_, next)| entering(next) + self.below(next).soon_after_wandering);
            let moves = entering(cell) + down.fold(cap, u32::min);
            for way_in in walls.exits(cell).map(|side| walls.shape().step(cell, side)) {
                if moves < cap && rings.of(way_in) > top {
                    sources.push((u64::from(moves), way_in));
                }
            }
        }
        sources.sort_unstable();
        let (mut unlabelled, mut flooded) = (cells.len(), 0);
        self.flood.spread(walls, &sources, rings.cells_in(top), |cell, moves| {
            unlabelled -= usize::from(rings.of(cell) == top + 1);
            flooded += 1;
            unlabelled == 0 || moves >= cap.into()
        });
        BOUND_FLOOD_WORK * flooded
    }

    fn steps_down(&self, cell: Cell) -> impl Iterator<Item = (Direction, Cell)> {
        let around =
            self.board.walls().exits(cell).map(move |side| (side, self.board.shape().step(cell, side)));
        around.filter(|&(_, next)| self.bound.rings.of(next) == self.bound.top)
    }

    fn below(&self, cell: Cell) -> &RingCell {
        &self.below.cells[self.numbers[cell.index()] as usize]
    }
}
