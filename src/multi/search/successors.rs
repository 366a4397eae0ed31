//! What can be done from a state of the exact search, and whether one state is as good as another.

use smallvec::{SmallVec, smallvec};

use super::state::State;
use super::walks::{Goal, Paused, TableId, Walks};
use crate::board::Board;
use crate::grid::{Cell, CellSet, Direction, Marks};
use crate::multi::bound::LowerBound;
use crate::multi::builder::Action;
use crate::multi::tuning::{LOOK_WORK, MAX_DIFFERENCES};

/// Cells, each after its distance.
type Nearby = SmallVec<[(u32, Cell); 8]>;

/// An action, its moves, and a bound on the moves after it.
#[derive(Clone)]
pub(super) struct Offer {
    pub action: Action,
    pub moves: u32,
    pub then: u32,
}

#[derive(Clone)]
pub(super) struct Successors {
    pub board: Board,
    bound: LowerBound,
    walks: Walks,
    /// In the state that is being looked at.
    empties: CellSet,
    empty_count: usize,
    marks: Marks,
    work: u64,
}

impl Successors {
    pub fn new(board: &Board, empties: &CellSet, bound: LowerBound) -> Self {
        let walks = Walks::new(board, empties);
        Self {
            board: board.clone(),
            bound,
            walks,
            empties: empties.clone(),
            empty_count: empties.len(),
            marks: Marks::default(),
            work: 0,
        }
    }

    pub const fn charge(&mut self, work: u64) {
        self.work += work;
    }

    /// Ends a step of the search, and returns its work.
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
        self.charge(4 * LOOK_WORK);
        let shape = self.board.shape();
        if shape.pos(one).manhattan(shape.pos(other)) > most as usize {
            return Ok(None);
        }
        let side_of_tile = |cell| self.board.walls().exits(cell).find(|&side| shape.step(cell, side) == tile);
        for (cell, far_end) in [(one, other), (other, one)] {
            if let tile_side @ Some(_) = side_of_tile(cell) {
                let table = self.walks.to(Goal { cell, tile_side });
                return self.walks.from(table, far_end, most);
            }
        }
        // A plain walk will do, unless the tile is on a shortest one.
        let table = self.walks.to(Goal { cell: one, tile_side: None });
        let Some(moves) = self.walks.from(table, other, most)? else { return Ok(None) };
        let Some(to_tile) = self.walks.from(table, tile, moves)? else { return Ok(Some(moves)) };
        let table = self.walks.to(Goal { cell: other, tile_side: None });
        Ok(self.walks.from(table, tile, moves - to_tile)?.is_none().then_some(moves))
    }

    /// Adds the actions after which a plan may take under `limit` moves, and perhaps some others.
    pub fn offer(&mut self, state: &State, limit: u32, offers: &mut Vec<Offer>) -> Result<(), Paused> {
        for side in self.board.walls().exits(state.tile) {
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
        let (tile, behind) = (state.tile, side.opposite());
        let door = self.board.shape().step(tile, side);
        let (all_savings, is_door_empty) = (self.savings(state, door), self.empties.contains(door));
        // A cell sent ahead saves at most 3, and takes a move more to get there.
        let Some(most) = limit.checked_sub(2 + self.bound.moves(door, behind, all_savings + 2)) else {
            return Ok(());
        };

        let mut beyond: [Option<(TableId, Nearby)>; 4] = [const { None }; 4];
        for (moves, from) in self.sources(state, Goal { cell: door, tile_side: Some(behind) }, most)? {
            let was_moved = from != door && state.changes.binary_search(&from).is_ok();
            let savings = all_savings - if was_moved { self.bound.saving(door, from) } else { 0 };
            if from == door || !is_door_empty {
                let then = self.bound.moves(door, behind, savings);
                offers.push(Offer { action: Action { tile, side, from, to: door }, moves: moves + 1, then });
            }
            if from == door {
                // An empty door need not move on: another empty cell would have to take its place.
                continue;
            }
            for exit in self.board.walls().exits(door).without(behind) {
                let (afterwards, landings) = beyond[exit.index()].get_or_insert_with(|| {
                    let goal =
                        Goal { cell: self.board.shape().step(door, exit), tile_side: Some(exit.opposite()) };
                    (self.walks.to(goal), self.landings(tile, door, goal.cell, most))
                });
                let before = offers.len();
                for &(farther, to) in &*landings {
                    let after_slide = self.bound.moves(door, behind, savings + self.bound.saving(door, to));
                    let (moves, then) = (moves + farther, u32::from(!is_door_empty) + 1 + after_slide);
                    if moves + then < limit {
                        offers.push(Offer { action: Action { tile, side, from, to }, moves, then });
                    }
                }
                if offers.len() > before && self.walks.from(*afterwards, from, moves + 1)?.is_some() {
                    // It can get there as quickly once the tile stands in the door.
                    offers.truncate(before);
                }
            }
        }
        Ok(())
    }

    /// What the empty cells that have moved take off the bound, once the tile has slid into `door`.
    fn savings(&self, state: &State, door: Cell) -> u32 {
        let moved = state.changes.iter().filter(|&&cell| self.empties.contains(cell) && cell != door);
        // The bound allows for the cell that the tile leaves, unless that is no higher than the door.
        let left = Some(&state.tile).filter(|&&tile| self.bound.rings.of(tile) <= self.bound.rings.of(door));
        moved.chain(left).map(|&cell| self.bound.saving(door, cell)).sum()
    }

    /// The empty cells that are at most `most` moves from a `door`, and worth sending there.
    fn sources(&mut self, state: &State, door: Goal, most: u32) -> Result<Nearby, Paused> {
        let (to_door, mut sources) = (self.walks.to(door), Nearby::new());
        for &cell in state.changes.iter().filter(|&&cell| self.empties.contains(cell)) {
            sources.extend(self.walks.from(to_door, cell, most)?.map(|moves| (moves, cell)));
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
        self.charge(LOOK_WORK * (8 + state.changes.len() + looked_at + 8 * sources.len()) as u64);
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
        let (walls, shape) = (self.board.walls(), self.board.shape());
        let (mut reached, mut read): (Nearby, _) = (smallvec![(1, first)], 0);
        self.marks.reset(shape.area());
        for cell in [tile, door, first] {
            self.marks.visit(cell.index());
        }
        while let Some(&(moves, cell)) = reached.get(read) {
            if self.empties.contains(cell) && moves <= most {
                let around = walls.exits(cell).map(|side| shape.step(cell, side));
                reached.extend(
                    around.filter(|next| self.marks.visit(next.index())).map(|next| (moves + 1, next)),
                );
            }
            read += 1;
        }
        self.charge(4 * LOOK_WORK * read as u64);
        reached.retain(|&mut (_, cell)| !self.empties.contains(cell));
        reached
    }
}
