//! What can be done from a state, and whether it is worth doing anything.
//!
//! When the tile is about to slide into a *door*, every other move can be put off until afterwards,
//! unless it touches the door. That leaves two actions. Some empty cell walks to the door and the tile
//! slides, or one is *sent ahead* through the door to the first tile beyond it.

use smallvec::{SmallVec, smallvec};

use super::bound::LowerBound;
use super::setup::ValidSetup;
use super::state::{Action, State};
use super::walks::{Goal, TableId, Walks};
use crate::board::Board;
use crate::grid::{Cell, Direction, Marks};

/// States that differ in more cells than this seldom outdo each other.
const MAX_DIFFERENCES: usize = 6;

/// What looking at one cell costs, in units of effort.
const CELL_WORK: u64 = 2;

/// Cells, each after its distance.
type Nearby = SmallVec<[(u32, Cell); 8]>;

/// An action, its moves, and a bound on the moves after it.
pub(super) struct Offer {
    pub action: Action,
    pub moves: u32,
    pub then: u32,
}

pub(super) struct Successors<'a> {
    pub board: &'a Board,
    pub bound: LowerBound,
    walks: Walks<'a>,
    /// By cell, in the state that is being looked at.
    is_empty: Vec<bool>,
    empty_count: usize,
    marks: Marks,
}

impl<'a> Successors<'a> {
    pub fn new(board: &'a Board, setup: &ValidSetup, bound: LowerBound, effort: u64) -> Self {
        let mut is_empty = vec![false; board.shape().area()];
        setup.empties.iter().for_each(|cell| is_empty[cell.index()] = true);
        Self {
            board,
            bound,
            walks: Walks::new(board.walls(), is_empty.clone(), effort),
            is_empty,
            empty_count: setup.empties.len(),
            marks: Marks::default(),
        }
    }

    /// All that has been spent on searching.
    pub const fn work(&self) -> u64 {
        self.walks.work
    }

    pub const fn charge(&mut self, work: u64) {
        self.walks.work += work;
    }

    /// Runs `look` with the board as in `state`. The methods below need that.
    pub fn in_state<T>(&mut self, state: &State, look: impl FnOnce(&mut Self) -> T) -> T {
        state.changes.iter().for_each(|cell| self.is_empty[cell.index()] ^= true);
        let seen = look(self);
        state.changes.iter().for_each(|cell| self.is_empty[cell.index()] ^= true);
        seen
    }

    /// Whether `rival`, whose tile is in the same place, can be turned into `state` within `spare` moves.
    pub fn is_outdone(&mut self, state: &State, rival: &State, mut spare: u32) -> bool {
        self.charge(CELL_WORK * (4 + state.changes.len() as u64));
        let (mut wanted, mut unused) =
            (SmallVec::<[Cell; MAX_DIFFERENCES]>::new(), SmallVec::<[Cell; MAX_DIFFERENCES]>::new());
        for (count, cell) in state.differences(rival).enumerate() {
            if count == MAX_DIFFERENCES.min(2 * spare as usize) {
                return false;
            }
            if self.is_empty[cell.index()] { &mut wanted } else { &mut unused }.push(cell);
        }
        wanted.into_iter().all(|cell| {
            let walks = (0..unused.len())
                .filter_map(|index| Some((self.walk_within(cell, unused[index], state.tile, spare)?, index)));
            walks
                .min()
                .inspect(|&(moves, index)| {
                    spare -= moves;
                    unused.swap_remove(index);
                })
                .is_some()
        })
    }

    /// The length of some walk between two cells round `tile`, if one of at most `most` moves is known.
    fn walk_within(&mut self, one: Cell, other: Cell, tile: Cell, most: u32) -> Option<u32> {
        self.charge(4 * CELL_WORK);
        let shape = self.board.shape();
        if shape.pos(one).manhattan(shape.pos(other)) > most as usize {
            return None;
        }
        let side_of_tile = |cell| self.board.walls().exits(cell).find(|&side| shape.step(cell, side) == tile);
        for (cell, far_end) in [(one, other), (other, one)] {
            if let tile_side @ Some(_) = side_of_tile(cell) {
                let field = self.walks.to(Goal { cell, tile_side });
                return self.walks.from(field, far_end, most);
            }
        }
        let field = self.walks.to(Goal { cell: one, tile_side: None });
        let moves = self.walks.from(field, other, most)?;
        let Some(to_tile) = self.walks.from(field, tile, moves) else { return Some(moves) };
        let field = self.walks.to(Goal { cell: other, tile_side: None });
        self.walks.from(field, tile, moves - to_tile).is_none().then_some(moves)
    }

    /// Adds the actions through the door on `side` after which a plan may take under `limit` moves. They
    /// use no empty cell that is over `range` moves farther from the door than the nearest.
    pub fn offer(&mut self, state: &State, side: Direction, limit: u32, range: u32, offers: &mut Vec<Offer>) {
        let (walls, door) = (self.board.walls(), self.board.shape().step(state.tile, side));
        let moved = state.changes.iter().filter(|&&cell| self.is_empty[cell.index()] && cell != door);
        // The bound allows for the cell that the tile leaves, unless that is no higher than the door.
        let left = if self.bound.ring(state.tile) > self.bound.ring(door) {
            0
        } else {
            self.bound.saving(door, state.tile)
        };
        let savings: u32 = left + moved.map(|&cell| self.bound.saving(door, cell)).sum::<u32>();
        let after_slide = |bound: &LowerBound, savings| bound.moves(door, side.opposite(), savings);
        let is_door_empty = self.is_empty[door.index()];
        // A cell sent ahead saves at most 3, and takes a move more to get there.
        let Some(most) = limit.checked_sub(2 + after_slide(&self.bound, savings + 2)) else { return };

        let to_door = Goal { cell: door, tile_side: Some(side.opposite()) };
        let mut beyond: [Option<(TableId, Nearby)>; 4] = [const { None }; 4];
        for (moves, from) in self.sources(state, to_door, most, range) {
            let was_moved = from != door && state.changes.binary_search(&from).is_ok();
            let savings = savings - if was_moved { self.bound.saving(door, from) } else { 0 };
            if from == door || !is_door_empty {
                let action = Action { from, to: door, side };
                offers.push(Offer { action, moves: moves + 1, then: after_slide(&self.bound, savings) });
            }
            // An empty door need not move on: another empty cell would have to take its place.
            for exit in walls.exits(door).without(side.opposite()).filter(|_| from != door) {
                let (afterwards, landings) = beyond[exit.index()].get_or_insert_with(|| {
                    let goal =
                        Goal { cell: walls.shape().step(door, exit), tile_side: Some(exit.opposite()) };
                    (self.walks.to(goal), self.landings(state.tile, door, goal.cell, most))
                });
                let offer = |&(farther, to): &(u32, Cell)| {
                    let then = u32::from(!is_door_empty)
                        + 1
                        + after_slide(&self.bound, savings + self.bound.saving(door, to));
                    Offer { action: Action { from, to, side }, moves: moves + farther, then }
                };
                let before = offers.len();
                offers.extend(landings.iter().map(offer).filter(|offer| offer.moves + offer.then < limit));
                if offers.len() > before && self.walks.from(*afterwards, from, moves + 1).is_some() {
                    // It can get there as quickly once the tile stands in the door.
                    offers.truncate(before);
                }
            }
        }
    }

    /// The empty cells at most `most` moves from a door, and at most `range` farther than the nearest.
    fn sources(&mut self, state: &State, door: Goal, mut most: u32, range: u32) -> Nearby {
        let (to_door, door) = (self.walks.to(door), door.cell);
        let mut sources = Nearby::new();
        // The latest to have moved are near the tile, so a short look first keeps the floods small.
        for reach in [most.min(4), u32::MAX] {
            sources.clear();
            for &cell in state.changes.iter().filter(|cell| self.is_empty[cell.index()]) {
                let Some(moves) = self.walks.from(to_door, cell, most.min(reach)) else { continue };
                most = most.min(moves.saturating_add(range));
                sources.push((moves, cell));
            }
        }
        let (mut rank, mut unmoved) = (0, self.empty_count - state.changes.len() / 2);
        while unmoved > 0 {
            let Some((moves, cell)) = self.walks.opening_empty(to_door, rank, most) else { break };
            if self.is_empty[cell.index()] {
                most = most.min(moves.saturating_add(range));
                sources.push((moves, cell));
                unmoved -= 1;
            }
            rank += 1;
        }
        self.charge(CELL_WORK * (8 + state.changes.len() + rank + 8 * sources.len()) as u64);
        sources.sort_unstable();
        let mut kept = Nearby::new();
        for (moves, cell) in sources.into_iter().filter(|&(moves, _)| moves <= most) {
            // A nearer one on its way can go instead, and be replaced later if need be.
            let mut nearer = kept.iter().filter(|&&(fewer, _)| (1..moves).contains(&fewer));
            if !nearer.any(|&(fewer, other)| self.walk_within(cell, other, door, moves - fewer).is_some()) {
                kept.push((moves, cell));
            }
        }
        kept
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
            if self.is_empty[cell.index()] && moves <= most {
                let around = walls.exits(cell).map(|side| shape.step(cell, side));
                reached.extend(
                    around.filter(|next| self.marks.visit(next.index())).map(|next| (moves + 1, next)),
                );
            }
            read += 1;
        }
        self.charge(4 * CELL_WORK * read as u64);
        reached.retain(|&mut (_, cell)| !self.is_empty[cell.index()]);
        reached
    }
}
