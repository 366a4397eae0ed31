//! A plan for any tile that [can reach a target](Feasibility), though seldom a short one.
//!
//! On cycles one empty cell does all the work. Before each leg, as many as the leg needs are sent ahead,
//! nearest first, and no more.

use std::ops::ControlFlow::{self, Break, Continue};

use rustc_hash::FxHashSet;

use crate::board::Board;
use crate::grid::{Cell, Direction};
use crate::multi::search::builder::PlanBuilder;
use crate::multi::search::feasibility::{Departure, Feasibility, Leg};

/// Breaks once the tile is on a target.
type Retrieved = ControlFlow<()>;

/// The cells that must be empty before the tile goes on.
struct Wanted {
    /// In order, and joined by bridges.
    corridor: Vec<Cell>,
    /// A neighbour of the corridor's last cell.
    spare: Option<Cell>,
}

struct Retrieval<'a> {
    board: &'a Board,
    feasibility: &'a Feasibility,
    plan: &'a mut PlanBuilder,
    tile: Cell,
    /// The side that the tile came in by, which is empty.
    behind: Option<Direction>,
}

/// Takes `tile` to a target, if there are several empty cells and that can be done before the plan is too large.
pub(super) fn retrieve(plan: &mut PlanBuilder, feasibility: &Feasibility, tile: Cell) -> Option<()> {
    let (departure, board) = (feasibility.departure(tile)?, plan.board.clone());
    let mut retrieval = Retrieval { board: &board, feasibility, plan, tile, behind: None };
    let mut retrieved = match departure {
        Departure::Free => Continue(()),
        Departure::By(leg) => {
            retrieval.gather(&retrieval.wanted_for(&leg), None).then_some(())?;
            leg.directions.into_iter().try_for_each(|side| retrieval.slide(side))
        }
    };
    while retrieved.is_continue() {
        retrieved = retrieval.go_on().filter(|_| !retrieval.plan.is_too_large())?;
    }
    Some(())
}

impl Retrieval<'_> {
    /// Takes a free tile one cell along a cycle, or along one leg.
    fn go_on(&mut self) -> Option<Retrieved> {
        let detours = self.board.state_graph().detours(self.tile);
        let detour = |side| {
            self.behind.filter(|&behind| behind != side).and_then(|behind| detours.between(behind, side))
        };
        let side =
            self.feasibility.ways_on(self.tile).min_by_key(|&side| detour(side).unwrap_or(u32::MAX))?;
        if let Some((behind, length)) = self.behind.zip(detour(side)) {
            self.plan.walk(self.beside(behind), self.beside(side), self.tile, length.into());
            return Some(self.slide(side));
        }
        let (wanted, directions) = match self.feasibility.leg(self.tile, side, usize::MAX) {
            Some(leg) => (self.wanted_for(&leg), leg.directions),
            None => (Wanted { corridor: vec![self.beside(side)], spare: None }, vec![side]),
        };
        if self.let_past(&wanted, side).is_break() {
            return Some(Break(()));
        }
        self.gather(&wanted, None).then(|| directions.into_iter().try_for_each(|side| self.slide(side)))
    }

    fn wanted_for(&self, leg: &Leg) -> Wanted {
        let onward = self.feasibility.ways_on(leg.end).next();
        let entrance = leg.directions.last().map(|side| side.opposite());
        // If the way goes on along a cycle, the spare takes the tile there. If not, it lets the tile step aside.
        let on_cycle = onward.filter(|&side| self.board.blocks().cycles().exits(leg.end).contains(side));
        let aside =
            self.board.walls().exits(leg.end).find(|&side| Some(side) != onward && Some(side) != entrance);
        let side = on_cycle.or(aside).filter(|_| !leg.ends_at_target);
        let spare = side.map(|side| self.board.shape().beside(leg.end, side));
        Wanted { corridor: leg.cells.clone(), spare }
    }

    /// At a junction: steps aside until the `wanted` cells, which are `ahead`, are empty. A side may hide
    /// empty cells while the tile stands in it, so this may take a turn in each.
    fn let_past(&mut self, wanted: &Wanted, ahead: Direction) -> Retrieved {
        let (junction, exits) = (self.tile, self.board.walls().exits(self.tile));
        let mut asides: Vec<Direction> = exits.without(ahead).filter(|_| exits.len() > 2).collect();
        asides.sort_by_key(|&side| (!self.plan.is_empty(self.beside(side)), Some(side) == self.behind));
        for aside in asides {
            if wanted.corridor.iter().chain(&wanted.spare).all(|&cell| self.plan.is_empty(cell)) {
                break;
            }
            let door = self.beside(aside);
            if !self.fetch(door, |_| true) {
                // No empty cell is on that side, so one must first be let past.
                let Some(other) = exits.without(aside).find(|&side| self.fetch(self.beside(side), |_| true))
                else {
                    continue;
                };
                self.slide(other)?;
                self.fetch(door, |cell| cell != junction);
                self.slide(other.opposite())?;
            }
            if self.plan.is_empty(door) {
                self.slide(aside)?;
                self.gather(wanted, Some(junction));
                self.slide(aside.opposite())?;
            }
        }
        Continue(())
    }

    /// Empties as many `wanted` cells as can be without filling `kept`, and tells whether that is all.
    fn gather(&mut self, wanted: &Wanted, kept: Option<Cell>) -> bool {
        let (walls, blocks, corridor) = (self.board.walls(), self.board.blocks(), &wanted.corridor);
        let reserved: FxHashSet<Cell> = corridor.iter().copied().chain(wanted.spare).chain(kept).collect();
        let missing: Vec<usize> =
            (0..corridor.len()).filter(|&index| !self.plan.is_empty(corridor[index])).collect();
        let found = self
            .plan
            .nearest_empties(corridor[0], self.tile, missing.len(), |cell| !reserved.contains(&cell));
        // Every walk passes an end of the corridor, so one flood measures them all.
        let inward = corridor.get(1).map(|&second| blocks.of_edge(corridor[0], second));
        for (&index, &(from, distance)) in missing.iter().zip(&found) {
            let is_beyond = inward.is_some() && blocks.facing(walls, corridor[0], from) == inward;
            let length = if is_beyond { distance - index as u64 } else { distance + index as u64 };
            self.plan.walk(from, corridor[index], self.tile, length);
            if self.plan.is_too_large() {
                return false;
            }
        }
        found.len() >= missing.len()
            && wanted.spare.is_none_or(|spare| self.fetch(spare, |cell| !reserved.contains(&cell)))
    }

    /// Empties `to` with the nearest empty cell that `is_free`, and tells whether it is empty now.
    fn fetch(&mut self, to: Cell, is_free: impl Fn(Cell) -> bool) -> bool {
        let nearest = self.plan.nearest_empties(to, self.tile, 1, |cell| cell == to || is_free(cell)).pop();
        nearest.inspect(|&(from, length)| self.plan.walk(from, to, self.tile, length)).is_some()
    }

    fn slide(&mut self, side: Direction) -> Retrieved {
        (self.tile, self.behind) = (self.plan.slide(self.tile, side), Some(side.opposite()));
        if self.plan.position.targets.contains(self.tile) { Break(()) } else { Continue(()) }
    }

    fn beside(&self, side: Direction) -> Cell {
        self.board.shape().beside(self.tile, side)
    }
}
