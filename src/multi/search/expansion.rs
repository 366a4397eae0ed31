//! The children of a state of a beam.
//!
//! One of the nearest empty cells walks to a door, and the tile slides. Where the detours beyond the door
//! are long, a *convoy* of empty cells may be sent ahead first, one for each slide.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::beam::{Beam, BeamState, Child, scrambled};
use super::guess::{Guesses, PARTS};
use crate::board::Board;
use crate::grid::{Cell, CellSet, Direction, Flood};
use crate::multi::builder::Action;
use crate::multi::rings::Rings;
use crate::multi::tuning::{
    BEAM_CELL_WORK, BEAM_CHILD_WORK, BEAM_STATE_WORK, EMPTY_RANGE, LONG_DETOUR, LONGEST_CONVOY, NEARBY_CELLS,
    NEAREST_EMPTIES, REMEMBERED_RINGS,
};

/// Empty cells, each with its distance from a door, nearest first.
type Sources = SmallVec<[(Cell, u64); 4]>;

/// Slides of one tile: each cell that it leaves, and by which side.
type Route = SmallVec<[(Cell, Direction); 4]>;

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
        for &Action { tile, side, from, to } in &child.actions {
            state.flip(from);
            if to != self.board.shape().step(tile, side) {
                state.flip(to);
                continue;
            }
            state.flip(tile);
            state.tiles.retain(|other| *other != tile);
            if self.targets.contains(to) { state.flip(to) } else { state.tiles.push(to) }
        }
        // The first empty cell may have to come from anywhere.
        if state.moves > 0 {
            state.horizon = state.horizon.min(self.highest_ring(&state) + REMEMBERED_RINGS);
        }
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

    /// Offers the children of `state` to `beam`.
    pub fn expand(&mut self, state: &Arc<BeamState>, beam: &mut Beam) {
        *self.work += BEAM_STATE_WORK * state.tiles.len().pow(2) as u64;
        self.empties.toggle(&state.changes);
        for &tile in &state.tiles {
            for side in self.board.walls().exits(tile) {
                if !state.tiles.contains(&self.board.shape().step(tile, side)) {
                    self.offer_slides(state, tile, side, beam);
                    self.offer_convoys(state, tile, side, beam);
                }
            }
        }
        self.empties.toggle(&state.changes);
    }

    fn offer_slides(&mut self, state: &Arc<BeamState>, tile: Cell, side: Direction, beam: &mut Beam) {
        let door = self.board.shape().step(tile, side);
        let rest = self.guess(state, tile, (tile, side));
        let Some(longest) = (beam.layer(1).cutoff.saturating_sub(rest) / PARTS).checked_sub(state.moves + 1)
        else {
            return;
        };
        for (from, walk) in self.sources_for_door(state, tile, side, longest) {
            let (moves, actions) = (state.moves + walk + 1, smallvec![Action { tile, side, from, to: door }]);
            *self.work += BEAM_CHILD_WORK;
            beam.offer(1, Child { rank: PARTS * moves + rest, moves, actions, parent: state.clone() });
        }
    }

    /// A few empty cells that are at most `longest` from the door on `side` of `tile`.
    fn sources_for_door(
        &mut self,
        state: &BeamState,
        tile: Cell,
        side: Direction,
        mut longest: u64,
    ) -> Sources {
        let (shape, mut sources) = (self.board.shape(), Sources::new());
        let door = shape.step(tile, side);
        if self.empties.contains(door) && self.rings.of(door) <= state.horizon {
            return smallvec![(door, 0)];
        }
        let most_cells = if state.moves == 0 { usize::MAX } else { NEARBY_CELLS };
        self.visit_empties(state, door, most_cells, |empty, walk| {
            if empty.is_some() && walk <= longest {
                sources.extend(empty.map(|empty| (empty, walk)));
                longest = longest.min(walk + EMPTY_RANGE);
            }
            walk > longest || sources.len() == NEAREST_EMPTIES
        });
        if sources.is_empty() && state.tiles.len() == 1 {
            // A long detour is beyond the flood, but the graph has it.
            for other in self.board.walls().exits(tile).without(side) {
                let (cell, detour) =
                    (shape.step(tile, other), self.board.state_graph().detours(tile).between(other, side));
                if self.empties.contains(cell) && self.rings.of(cell) <= state.horizon {
                    sources
                        .extend(detour.map(|walk| (cell, walk.into())).filter(|&(_, walk)| walk <= longest));
                }
            }
        }
        sources
    }

    /// Offers to empty the first two or more cells of the route, and then to slide along them.
    fn offer_convoys(&mut self, state: &Arc<BeamState>, tile: Cell, side: Direction, beam: &mut Beam) {
        let route = self.route_of_long_detours(state, tile, side);
        if route.len() < 2 {
            return;
        }
        let doors: SmallVec<[Cell; 4]> =
            route.iter().map(|&(cell, side)| self.board.shape().step(cell, side)).collect();
        let is_full = |cell: Cell| !self.empties.contains(cell) || self.rings.of(cell) > state.horizon;
        let full: SmallVec<[bool; 16]> = doors.iter().map(|&door| is_full(door)).collect();
        let (needed, mut sources) = (full.iter().filter(|&&is_full| is_full).count(), Sources::new());
        self.visit_empties(state, doors[0], NEARBY_CELLS, |empty, walk| {
            sources.extend(empty.filter(|empty| !doors.contains(empty)).map(|empty| (empty, walk)));
            sources.len() >= needed
        });

        let (mut sources, mut sends, mut moves) = (sources.into_iter(), Vec::new(), state.moves);
        let mut first = Action { tile, side, from: doors[0], to: doors[0] };
        for (index, &door) in doors.iter().enumerate() {
            moves += 1;
            if full[index] {
                let Some((from, walk)) = sources.next() else { return };
                moves += walk + index as u64;
                if index == 0 { first.from = from } else { sends.push(Action { tile, side, from, to: door }) }
            }
            let rank = PARTS * moves + self.guess(state, tile, route[index]);
            if !sends.is_empty() && rank <= beam.layer(index + 1).cutoff {
                let later = route[1..=index].iter().zip(&doors[1..]).map(|(&(tile, side), &to)| Action {
                    tile,
                    side,
                    from: to,
                    to,
                });
                let actions = sends.iter().copied().chain([first]).chain(later).collect();
                *self.work += BEAM_CHILD_WORK * index as u64;
                beam.offer(index + 1, Child { rank, moves, actions, parent: state.clone() });
            }
        }
    }

    /// The best route that leaves `tile` by `side`, for as long as each further slide has a long detour.
    fn route_of_long_detours(&self, state: &BeamState, mut tile: Cell, mut side: Direction) -> Route {
        let (shape, mut route): (_, Route) = (self.board.shape(), smallvec![(tile, side)]);
        loop {
            let (left, behind) = (tile, side.opposite());
            tile = shape.step(tile, side);
            let detours = self.board.state_graph().detours(tile);
            let is_long = |exit| detours.between(behind, exit).is_none_or(|walk| walk > LONG_DETOUR);
            let leads_on =
                self.guesses.least(tile) < self.guesses.least(left) && !self.targets.contains(tile);
            if !leads_on
                || route.len() == LONGEST_CONVOY
                || !self.board.walls().exits(tile).without(behind).any(is_long)
            {
                return route;
            }
            match self.guesses.best_exit(self.board, tile, behind) {
                Some(exit) if is_long(exit) && is_fresh(state, &route, shape.step(tile, exit)) => {
                    side = exit;
                }
                _ => return route,
            }
            route.push((tile, side));
        }
    }

    /// Floods at most `most_cells` from `door`, round the tiles, until `is_done`. That gets each cell, if the
    /// state believes it empty, and its distance.
    #[inline]
    fn visit_empties(
        &mut self,
        state: &BeamState,
        door: Cell,
        most_cells: usize,
        mut is_done: impl FnMut(Option<Cell>, u64) -> bool,
    ) {
        let mut flooded = 0;
        self.flood.spread(self.board.walls(), &[(0, door)], &state.tiles, |cell, walk| {
            flooded += 1;
            let is_empty = self.empties.contains(cell) && self.rings.of(cell) <= state.horizon;
            is_done(is_empty.then_some(cell), walk) || flooded == most_cells
        });
        *self.work += BEAM_CELL_WORK * flooded as u64;
    }

    /// The guess for `state` once its tile at `moved` has made its way to `last`, and left that by `side`.
    fn guess(&self, state: &BeamState, moved: Cell, (last, side): (Cell, Direction)) -> u64 {
        let (shape, guesses) = (self.board.shape(), self.guesses);
        let door = shape.step(last, side);
        // Every tile counts as if it had an empty cell on its best side. The next to slide must get one.
        let mut sum = guesses.least(door);
        let is_leaving = self.targets.contains(door) && state.tiles.len() > 1;
        let mut first_walk =
            if is_leaving { u64::from(u32::MAX) } else { guesses.with_empty_on(door, side.opposite()) - sum };
        for &other in state.tiles.iter().filter(|&&other| other != moved) {
            sum += guesses.least(other);
            for side in self.board.walls().exits(other) {
                let beside = shape.step(other, side);
                let walk = (shape.pos(beside).manhattan(shape.pos(last)) as u64)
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

fn is_fresh(state: &BeamState, route: &Route, cell: Cell) -> bool {
    !state.tiles.contains(&cell) && route.iter().all(|&(left, _)| left != cell)
}

impl BeamState {
    fn flip(&mut self, cell: Cell) {
        match self.changes.iter().position(|&other| other == cell) {
            Some(index) => drop(self.changes.swap_remove(index)),
            None => self.changes.push(cell),
        }
    }
}
