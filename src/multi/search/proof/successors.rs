//! What can be done from a state of the exact search, and whether one state is as good as another.
//!
//! **The invariant:** of the shortest plans from a state, some one begins with an action that is offered. Each rule
//! below leaves an action out only if it cannot beat the limit, or if another that is offered does as well.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::bound::LowerBound;
use super::state::State;
use super::walks::{Goal, Paused, TableId, Walks};
use crate::grid::{Cell, CellSet, Direction, Marks};
use crate::multi::search::builder::Action;
use crate::multi::search::problem::Problem;
use crate::multi::search::tuning::{LOOK_WORK, MAX_DIFFERENCES, SOURCE_WORK, STEP_WORK};

/// Cells, each after its distance.
type Nearby = SmallVec<[(u32, Cell); 8]>;

/// An action, its moves, and a bound on the moves after it.
#[derive(Clone)]
pub(super) struct Offer {
    pub action: Action,
    pub moves: u32,
    pub then: u32,
}

/// The neighbour on `side` of the `tile`, whose actions are being listed.
struct Door {
    tile: Cell,
    side: Direction,
    cell: Cell,
    is_empty: bool,
    /// No longer walk to it can lead to a plan within the limit.
    longest_walk: u32,
    /// By its exit, once asked for: the walks to there round the door, and the landings that way.
    beyond: [Option<(TableId, Nearby)>; 4],
}

/// The walk of an empty cell to a door, and what the other empty cells that have moved take off the bound.
#[derive(Clone, Copy)]
struct DoorWalk {
    from: Cell,
    moves: u32,
    savings: u32,
}

#[derive(Clone)]
pub(super) struct Successors {
    problem: Arc<Problem>,
    bound: Arc<LowerBound>,
    walks: Walks,
    /// In the state that is being looked at.
    empties: CellSet,
    empty_count: usize,
    marks: Marks,
    work: u64,
}

impl Successors {
    pub fn new(problem: Arc<Problem>, bound: Arc<LowerBound>) -> Self {
        let empties = &problem.opening.empties;
        Self {
            bound,
            walks: Walks::new(&problem.board, empties),
            empties: empties.clone(),
            empty_count: empties.len(),
            marks: Marks::default(),
            work: 0,
            problem,
        }
    }

    pub const fn charge(&mut self, work: u64) {
        self.work += work;
    }

    /// Ends a tick of the search, and returns its work.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work) + self.walks.take_work()
    }

    /// Runs `look` with the board as in `state`. The methods below need that.
    pub fn in_state<T>(&mut self, state: &State, look: impl FnOnce(&mut Self) -> T) -> T {
        self.empties.toggle(&state.changes);
        let seen = look(self);
        self.empties.toggle(&state.changes);
        seen
    }

    /// Whether `rival`, whose tile is in the same place, can be turned into `state` within `spare` moves.
    pub fn can_become(&mut self, rival: &State, state: &State, mut spare: u32) -> Result<bool, Paused> {
        self.charge(LOOK_WORK * (4 + state.changes.len() as u64));
        let [mut wanted, mut unused] = <[SmallVec<[Cell; MAX_DIFFERENCES]>; 2]>::default();
        for (count, cell) in state.differences(rival).enumerate() {
            if count == MAX_DIFFERENCES.min(2 * spare as usize) {
                return Ok(false);
            }
            if self.empties.contains(cell) { wanted.push(cell) } else { unused.push(cell) }
        }
        for cell in wanted {
            let mut nearest = None;
            for (index, &empty) in unused.iter().enumerate() {
                let most = nearest.map_or(spare, |(moves, _)| moves - 1);
                nearest =
                    self.walk_within(cell, empty, state.tile, most)?.map(|moves| (moves, index)).or(nearest);
            }
            let Some((moves, index)) = nearest else { return Ok(false) };
            spare -= moves;
            unused.swap_remove(index);
        }
        Ok(true)
    }

    /// The length of some walk between two cells round `tile`, if one of at most `most` moves is known.
    fn walk_within(&mut self, one: Cell, other: Cell, tile: Cell, most: u32) -> Result<Option<u32>, Paused> {
        self.charge(STEP_WORK);
        let shape = self.problem.board.shape();
        if shape.pos(one).manhattan(shape.pos(other)) > most as usize {
            return Ok(None);
        }
        for (cell, far_end) in [(one, other), (other, one)] {
            if let tile_side @ Some(_) = self.problem.board.walls().side_towards(cell, tile) {
                let table = self.walks.table_for(Goal { cell, tile_side });
                return self.walks.length_from(table, far_end, most);
            }
        }
        // A plain walk will do, unless the tile is on a shortest one.
        let table = self.walks.table_for(Goal { cell: one, tile_side: None });
        let Some(moves) = self.walks.length_from(table, other, most)? else { return Ok(None) };
        let Some(to_tile) = self.walks.length_from(table, tile, moves)? else { return Ok(Some(moves)) };
        let table = self.walks.table_for(Goal { cell: other, tile_side: None });
        Ok(self.walks.length_from(table, tile, moves - to_tile)?.is_none().then_some(moves))
    }

    /// Adds the actions after which a plan may take under `limit` moves, and perhaps some others.
    pub fn offer(&mut self, state: &State, limit: u32, offers: &mut Vec<Offer>) -> Result<(), Paused> {
        for side in self.problem.board.walls().exits(state.tile) {
            if state.aim.is_none_or(|aim| aim == side) {
                self.offer_through_door(state, side, limit, offers)?;
            }
        }
        Ok(())
    }

    fn offer_through_door(
        &mut self,
        state: &State,
        side: Direction,
        limit: u32,
        offers: &mut Vec<Offer>,
    ) -> Result<(), Paused> {
        let (tile, cell) = (state.tile, self.problem.board.shape().beside(state.tile, side));
        let all_savings = self.savings(state, cell);
        // A cell sent ahead saves at most 3, and takes a move more to get there.
        let Some(longest_walk) =
            limit.checked_sub(2 + self.bound.moves(cell, side.opposite(), all_savings + 2))
        else {
            return Ok(());
        };
        let is_empty = self.empties.contains(cell);
        let mut door = Door { tile, side, cell, is_empty, longest_walk, beyond: [const { None }; 4] };
        for (moves, from) in
            self.sources(state, Goal { cell, tile_side: Some(side.opposite()) }, longest_walk)?
        {
            let was_moved = from != cell && state.changes.binary_search(&from).is_ok();
            let savings = all_savings - if was_moved { self.bound.saving(cell, from) } else { 0 };
            let walk = DoorWalk { from, moves, savings };
            // A door that is empty needs no other empty cell.
            if from == cell || !is_empty {
                offers.push(self.slide(&door, walk));
            }
            // Nor need it move on, since another empty cell would have to take its place.
            if from != cell {
                self.offer_to_send_ahead(&mut door, walk, limit, offers)?;
            }
        }
        Ok(())
    }

    /// The empty cell walks to the door, and the tile slides.
    fn slide(&self, door: &Door, walk: DoorWalk) -> Offer {
        let action = Action { tile: door.tile, side: door.side, from: walk.from, to: door.cell };
        let then = self.bound.moves(door.cell, door.side.opposite(), walk.savings);
        Offer { action, moves: walk.moves + 1, then }
    }

    /// The empty cell walks on through the door, as far as the first tile that it meets. Going farther can wait.
    fn offer_to_send_ahead(
        &mut self,
        door: &mut Door,
        walk: DoorWalk,
        limit: u32,
        offers: &mut Vec<Offer>,
    ) -> Result<(), Paused> {
        let Door { tile, side, cell, is_empty, longest_walk, .. } = *door;
        for exit in self.problem.board.walls().exits(cell).without(side.opposite()) {
            let (round_door, landings) = door.beyond[exit.index()].get_or_insert_with(|| {
                let beyond = self.problem.board.shape().beside(cell, exit);
                let goal = Goal { cell: beyond, tile_side: Some(exit.opposite()) };
                (self.walks.table_for(goal), self.landings(tile, cell, goal.cell, longest_walk))
            });
            let before = offers.len();
            for &(farther, to) in &*landings {
                let after_slide =
                    self.bound.moves(cell, side.opposite(), walk.savings + self.bound.saving(cell, to));
                let (moves, then) = (walk.moves + farther, u32::from(!is_empty) + 1 + after_slide);
                if moves + then < limit {
                    offers.push(Offer { action: Action { tile, side, from: walk.from, to }, moves, then });
                }
            }
            // It need not go now, if it can get there as quickly once the tile stands in the door.
            if offers.len() > before
                && self.walks.length_from(*round_door, walk.from, walk.moves + 1)?.is_some()
            {
                offers.truncate(before);
            }
        }
        Ok(())
    }

    /// What the empty cells that have moved take off the bound, once the tile has slid into `door`.
    fn savings(&self, state: &State, door: Cell) -> u32 {
        let moved = state.changes.iter().filter(|&&cell| self.empties.contains(cell) && cell != door);
        // The bound allows for the cell that the tile leaves, unless that is no higher than the door.
        let left =
            Some(&state.tile).filter(|&&tile| self.problem.rings.of(tile) <= self.problem.rings.of(door));
        moved.chain(left).map(|&cell| self.bound.saving(door, cell)).sum()
    }

    /// The empty cells that are at most `most` moves from a `door`, and worth sending there.
    fn sources(&mut self, state: &State, door: Goal, most: u32) -> Result<Nearby, Paused> {
        let (to_door, mut sources) = (self.walks.table_for(door), Nearby::new());
        for &cell in state.changes.iter().filter(|&&cell| self.empties.contains(cell)) {
            sources.extend(self.walks.length_from(to_door, cell, most)?.map(|moves| (moves, cell)));
        }
        let (mut looked_at, mut unmoved) = (0, self.empty_count - state.changes.len() / 2);
        while unmoved > 0 {
            let Some((moves, cell)) = self.walks.opening_empty(to_door, looked_at, most)? else { break };
            if self.empties.contains(cell) {
                sources.push((moves, cell));
                unmoved -= 1;
            }
            looked_at += 1;
        }
        self.charge(
            LOOK_WORK * (state.changes.len() + looked_at) as u64 + SOURCE_WORK * (1 + sources.len() as u64),
        );
        sources.sort_unstable();
        let mut kept = Nearby::new();
        'sources: for (moves, cell) in sources {
            // A nearer one on its way can go instead, and be replaced later if need be.
            for &(fewer, other) in kept.iter().filter(|&&(fewer, _)| (1..moves).contains(&fewer)) {
                if self.walk_within(cell, other, door.cell, moves - fewer)?.is_some() {
                    continue 'sources;
                }
            }
            kept.push((moves, cell));
        }
        Ok(kept)
    }

    /// The first tiles that an empty cell meets beyond `door`, if it goes by `first` and at most `most` far.
    fn landings(&mut self, tile: Cell, door: Cell, first: Cell, most: u32) -> Nearby {
        let (walls, shape) = (self.problem.board.walls(), self.problem.board.shape());
        let (mut reached, mut read): (Nearby, _) = (smallvec![(1, first)], 0);
        self.marks.reset(shape.area());
        for cell in [tile, door, first] {
            self.marks.visit(cell.index());
        }
        while let Some(&(moves, cell)) = reached.get(read) {
            if self.empties.contains(cell) && moves <= most {
                let around = walls.exits(cell).map(|side| shape.beside(cell, side));
                reached.extend(
                    around.filter(|next| self.marks.visit(next.index())).map(|next| (moves + 1, next)),
                );
            }
            read += 1;
        }
        self.charge(STEP_WORK * read as u64);
        reached.retain(|&mut (_, cell)| !self.empties.contains(cell));
        reached
    }
}
