//! Reuse of costly detours, which keeps rings and necklaces from taking quadratic time.
//!
//! A detour closes a cycle through its pivot, and that cycle separates a wall island on its left
//! from one on its right. Call a cell that touches both islands a *gate*. Every cycle between the
//! two passes through every gate, so all gates share one shortest cycle, and one search serves them
//! all. A detour that leaves its pivot by a worse exit than that cycle's is longer by a *surplus*,
//! which is settled by the next gate.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::islands::{Island, Islands};
use super::meet::Meeting;
use crate::grid::{Cell, Direction, Marks, Pos, Sides, Walls};

/// The share of a full search's effort that may go into looking for the next gate.
const PATIENCE_DIVISOR: usize = 16;

/// A detour to be found.
#[derive(Clone, Copy)]
pub(super) struct Detour {
    pub pivot: Cell,
    /// The pivot's exits in the block of the detour.
    pub exits: Sides,
    pub ends: [Direction; 2],
}

/// Two islands that a detour's cycle separates.
#[derive(Clone, Copy)]
struct Strait {
    /// In ascending order.
    shores: [Island; 2],
    /// For each end of the detour, the pivot's exits that lead the same way through the strait.
    ways: [Sides; 2],
}

pub(super) struct Gates<'a> {
    walls: &'a Walls,
    islands: Islands,
    /// The shortest detour through each known strait, and what it took to find.
    shortest: BTreeMap<[Island; 2], Meeting>,
    /// Whether an island is part of any key of `shortest`. It spares most lookups.
    is_shore: Vec<bool>,
    marks: Marks,
    queue: Vec<(Cell, u32)>,
}

impl<'a> Gates<'a> {
    pub fn new(walls: &'a Walls) -> Self {
        let islands = Islands::new(walls);
        let is_shore = vec![false; islands.count()];
        Self {
            walls,
            islands,
            is_shore,
            shortest: BTreeMap::new(),
            marks: Marks::default(),
            queue: Vec::new(),
        }
    }

    /// The length of `detour`, if it follows cheaply from a remembered one.
    pub fn recall(&mut self, detour: Detour) -> Option<u32> {
        let straits = self.straits(detour, |island| self.is_shore[island.index()]);
        straits.into_iter().find_map(|strait| {
            let known = *self.shortest.get(&strait.shores)?;
            Some(known.steps + self.surplus(detour, strait, known.effort)?)
        })
    }

    pub fn remember(&mut self, detour: Detour, found: Meeting) {
        for strait in self.straits(detour, |_| true) {
            if !self.shortest.contains_key(&strait.shores) {
                let Some(surplus) = self.surplus(detour, strait, found.effort) else { continue };
                self.shortest.insert(strait.shores, Meeting { steps: found.steps - surplus, ..found });
                for shore in strait.shores {
                    self.is_shore[shore.index()] = true;
                }
            }
        }
    }

    fn straits(&self, detour: Detour, wanted: impl Fn(Island) -> bool) -> SmallVec<[Strait; 4]> {
        let pos = self.walls.shape().pos(detour.pivot);
        let [first, second] = detour.ends;
        // The islands met when turning clockwise from one end to the other, each with the exit
        // just before it.
        let shores = |from, to| {
            let exits = turn(from, to).filter(|&side| detour.exits.contains(side));
            exits.filter_map(|side| {
                Some((side, self.islands.flanking(pos, side).filter(|&island| wanted(island))?))
            })
        };
        let mut straits = SmallVec::new();
        for (before_one, one) in shores(first, second) {
            for (before_other, other) in shores(second, first) {
                let way = |after: Direction, through: Direction| {
                    let within = |side| turn(after.clockwise(), through.clockwise()).any(|met| met == side);
                    Sides::from_fn(|side| detour.exits.contains(side) && within(side))
                };
                straits.push(Strait {
                    shores: [one.min(other), one.max(other)],
                    ways: [way(before_other, before_one), way(before_one, before_other)],
                });
            }
        }
        straits
    }

    /// How much longer `detour` is than the shortest one through `strait`.
    fn surplus(&mut self, detour: Detour, strait: Strait, full_effort: usize) -> Option<u32> {
        let mut surplus = 0;
        for (end, way) in detour.ends.into_iter().zip(strait.ways) {
            if way.len() > 1 {
                let mut steps_by =
                    |side| self.steps_to_gate(detour.pivot, side, strait, full_effort / PATIENCE_DIVISOR);
                let own = steps_by(end)?;
                surplus +=
                    own - way.without(end).try_fold(own, |best, side| Some(best.min(steps_by(side)?)))?;
            }
        }
        Some(surplus)
    }

    /// The steps from the neighbour on `side` of `pivot` to the nearest other gate. Gives up after
    /// `patience` cells.
    fn steps_to_gate(
        &mut self,
        pivot: Cell,
        side: Direction,
        strait: Strait,
        patience: usize,
    ) -> Option<u32> {
        let Self { walls, islands, marks, queue, .. } = self;
        let shape = walls.shape();
        let is_gate = |pos: Pos| strait.shores.iter().all(|&shore| islands.touches(pos, shore));
        let first = shape.step(pivot, side);
        marks.reset(shape.area());
        marks.visit(pivot);
        marks.visit(first);
        queue.clear();
        queue.push((first, 0));
        for index in 0..patience {
            let (cell, steps) = *queue.get(index)?;
            if is_gate(shape.pos(cell)) {
                return Some(steps);
            }
            let neighbours = walls.exits(cell).map(|side| shape.step(cell, side));
            queue.extend(neighbours.filter(|&next| marks.visit(next)).map(|next| (next, steps + 1)));
        }
        None
    }
}

/// The directions clockwise from `from` up to, but without, `to`.
fn turn(from: Direction, to: Direction) -> impl Iterator<Item = Direction> {
    std::iter::successors(Some(from), |side| Some(side.clockwise())).take_while(move |&side| side != to)
}
