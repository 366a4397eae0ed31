//! The children of a state of a beam.
//!
//! One of the nearest empty cells walks to a door, and the tile slides. A beam never sends one ahead.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::guess::Guesses;
use super::layers::{BeamState, Child, NextLayer};
use crate::board::Board;
use crate::grid::{Cell, CellSet, Direction, Flood};
use crate::multi::search::builder::Action;
use crate::multi::search::rings::Rings;
use crate::multi::search::sharded::scrambled;
use crate::multi::search::tuning::{
    BEAM_CELL_WORK, BEAM_CHILD_WORK, BEAM_STATE_WORK, EMPTY_RANGE, NEARBY_CELLS, NEAREST_EMPTIES, PARTS,
    REMEMBERED_RINGS,
};

/// Empty cells, each with its distance from a door, nearest first.
type Sources = SmallVec<[(Cell, u64); 4]>;

/// What a beam searches on.
pub(super) struct Ground<'a> {
    pub board: &'a Board,
    pub rings: &'a Rings,
    pub guesses: &'a Guesses,
    pub targets: &'a CellSet,
    /// As the beam began, but for the time that a state is being expanded.
    pub empties: &'a mut CellSet,
    pub flood: &'a mut Flood,
    pub work: &'a mut u64,
}

impl Ground<'_> {
    pub fn state_after(&mut self, child: &Child) -> BeamState {
        *self.work += BEAM_CHILD_WORK;
        let BeamState { tiles, changes, horizon, last_action, .. } = &*child.parent;
        let (tiles, changes) = (SmallVec::from_slice(tiles), SmallVec::from_slice(changes));
        let mut state =
            BeamState { tiles, changes, horizon: *horizon, moves: child.moves, last_action: *last_action };
        let Action { tile, from, to, .. } = child.action;
        state.flip(from);
        state.flip(tile);
        state.tiles.retain(|other| *other != tile);
        if self.targets.contains(to) {
            state.flip(to);
        } else {
            state.tiles.push(to);
        }
        state.horizon = state.horizon.min(self.highest_ring(&state) + REMEMBERED_RINGS);
        state.changes.retain(|cell| self.rings.of(*cell) <= state.horizon);
        state
    }

    /// A hash of the tiles and of the changes that are not behind them. Dropping states that differ only
    /// behind frees the width for real alternatives.
    pub fn key(&self, state: &BeamState) -> u64 {
        let last_ring = self.highest_ring(state) + 1;
        let changes = state.changes.iter().filter(|&&cell| self.rings.of(cell) <= last_ring);
        let numbers = changes
            .map(|cell| 2 * cell.index() + 1)
            .chain(state.tiles.iter().map(|tile| 2 * tile.index() + 2));
        numbers.fold(0, |key, number| key ^ scrambled(number as u64))
    }

    /// Offers the children of `state` to the `next` layer.
    pub fn expand(&mut self, state: &Arc<BeamState>, next: &mut NextLayer) {
        *self.work += BEAM_STATE_WORK * state.tiles.len().pow(2) as u64;
        self.empties.toggle(&state.changes);
        let most_cells = if state.moves == 0 { self.first_flood(state) } else { NEARBY_CELLS };
        for &tile in &state.tiles {
            for side in self.board.walls().exits(tile) {
                if !state.tiles.contains(&self.board.shape().beside(tile, side)) {
                    self.offer_slides(state, (tile, side), most_cells, next);
                }
            }
        }
        self.empties.toggle(&state.changes);
    }

    /// The cells to flood for the first empty cell, which may have to come from anywhere: some times as many as
    /// lie nearer than the nearest. A side that has none would otherwise be flooded whole, for each tile of an order.
    fn first_flood(&mut self, state: &BeamState) -> usize {
        self.flood.find(self.board.walls(), state.tiles[0], &[], |cell| self.empties.contains(cell));
        *self.work += BEAM_CELL_WORK * self.flood.len() as u64;
        NEARBY_CELLS + 4 * self.flood.len()
    }

    fn offer_slides(
        &mut self,
        state: &Arc<BeamState>,
        (tile, side): (Cell, Direction),
        most_cells: usize,
        next: &mut NextLayer,
    ) {
        let (door, rest) = (self.board.shape().beside(tile, side), self.guess(state, tile, side));
        let Some(longest) = (next.cutoff.saturating_sub(rest) / PARTS).checked_sub(state.moves + 1) else {
            return;
        };
        for (from, walk) in self.sources_for_door(state, (tile, side), most_cells, longest) {
            let (moves, action) = (state.moves + walk + 1, Action { tile, side, from, to: door });
            *self.work += BEAM_CHILD_WORK;
            next.offer(Child { rank: PARTS * moves + rest, moves, action, parent: state.clone() });
        }
    }

    /// A few empty cells that are at most `longest` from the door on `side` of `tile`, and among the `most_cells`
    /// round it.
    fn sources_for_door(
        &mut self,
        state: &BeamState,
        (tile, side): (Cell, Direction),
        most_cells: usize,
        mut longest: u64,
    ) -> Sources {
        let (shape, mut sources) = (self.board.shape(), Sources::new());
        let door = shape.beside(tile, side);
        let is_empty = |cell| self.empties.contains(cell) && self.rings.of(cell) <= state.horizon;
        if is_empty(door) {
            return smallvec![(door, 0)];
        }
        let mut flooded = 0;
        self.flood.spread(self.board.walls(), &[(0, door)], &state.tiles, |cell, walk| {
            flooded += 1;
            if is_empty(cell) && walk <= longest {
                sources.push((cell, walk));
                longest = longest.min(walk + EMPTY_RANGE);
            }
            walk > longest || sources.len() == NEAREST_EMPTIES || flooded == most_cells
        });
        *self.work += BEAM_CELL_WORK * flooded as u64;
        if sources.is_empty() && state.tiles.len() == 1 {
            // A long detour is beyond the flood, but the graph has it.
            for other in self.board.walls().exits(tile).without(side) {
                let (cell, detour) =
                    (shape.beside(tile, other), self.board.state_graph().detours(tile).between(other, side));
                if is_empty(cell) {
                    sources
                        .extend(detour.map(|walk| (cell, walk.into())).filter(|&(_, walk)| walk <= longest));
                }
            }
        }
        sources
    }

    /// The guess for `state` once its `tile` has slid by `side`.
    fn guess(&self, state: &BeamState, tile: Cell, side: Direction) -> u64 {
        let (shape, guesses) = (self.board.shape(), self.guesses);
        let door = shape.beside(tile, side);
        // Every tile counts as if it had an empty cell on its best side. The next to slide must get one.
        let mut sum = guesses.least(door);
        let is_leaving = self.targets.contains(door) && state.tiles.len() > 1;
        let mut first_walk =
            if is_leaving { u64::from(u32::MAX) } else { guesses.with_empty_on(door, side.opposite()) - sum };
        for &other in state.tiles.iter().filter(|&&other| other != tile) {
            sum += guesses.least(other);
            for side in self.board.walls().exits(other) {
                let beside = shape.beside(other, side);
                let walk = (shape.pos(beside).manhattan(shape.pos(tile)) as u64)
                    .min(guesses.nearest_empty(beside) + 2);
                first_walk =
                    first_walk.min(PARTS * walk + guesses.with_empty_on(other, side) - guesses.least(other));
            }
        }
        sum + first_walk
    }

    fn highest_ring(&self, state: &BeamState) -> u32 {
        state.tiles.iter().map(|&tile| self.rings.of(tile)).fold(0, u32::max)
    }
}
