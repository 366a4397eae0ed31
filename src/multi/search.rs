//! A* over [states](State), which can be paused and resumed.

use rustc_hash::FxHashMap;

use super::builder::PlanBuilder;
use super::setup::ValidSetup;
use super::state::{Action, State};
use super::successors::{Offer, Successors};
use crate::board::Board;
use crate::graph::BucketQueue;
use crate::grid::{Cell, Direction, Flood};

/// Each state is compared with this many of the cheapest that have the same tile.
const RIVALS: usize = 64;

/// A narrow search tries the empty cells that are this much, plus a sixteenth of its width, farther than the nearest.
const LEAST_RANGE: u32 = 4;

/// What these cost in time and memory, in units of effort.
const STATE_WORK: u64 = 150;
const OFFER_WORK: u64 = 24;

/// An action that waits its turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    /// No plan through it is shorter.
    bound: u32,
    /// From the opening, its own included.
    moves: u32,
    parent: u32,
    action: Action,
}

struct Expanded {
    state: State,
    /// The opening has none.
    entry: Option<Entry>,
}

pub(super) struct PlanSearch {
    /// The most states to expand with the tile in one ring.
    width: u32,
    /// Unless the width has cut the search short, no plan has fewer moves.
    pub bound: u32,
    queue: BucketQueue<Entry>,
    expanded: Vec<Expanded>,
    least_moves: FxHashMap<State, u32>,
    /// By the cell of the tile: the moves and the numbers of the cheapest states expanded, in order.
    rivals: FxHashMap<Cell, Vec<(u32, u32)>>,
    /// The states expanded, by the ring of the tile.
    counts: FxHashMap<u32, u32>,
    offers: Vec<Offer>,
}

impl PlanSearch {
    /// A search that leaves nothing out.
    pub fn exact() -> Self {
        Self::narrow(u32::MAX)
    }

    /// A search that proves nothing, but soon finds a good plan.
    pub fn narrow(width: u32) -> Self {
        Self {
            width,
            bound: 0,
            queue: BucketQueue::default(),
            expanded: Vec::new(),
            least_moves: FxHashMap::default(),
            rivals: FxHashMap::default(),
            counts: FxHashMap::default(),
            offers: Vec::new(),
        }
    }

    /// The actions of a plan of under `limit` moves. `None` if there is none, or the successors's work
    /// reaches `pause_at` first.
    pub fn run(
        &mut self,
        successors: &mut Successors<'_>,
        start: Cell,
        limit: u32,
        pause_at: u64,
    ) -> Option<Vec<Action>> {
        while successors.work() < pause_at {
            if self.expanded.is_empty() {
                self.expand(successors, State::opening(start), None, limit);
                continue;
            }
            let Some(entry) = self.queue.pop().filter(|entry| entry.bound < limit) else {
                self.bound = limit;
                return None;
            };
            self.bound = entry.bound;
            let parent = &self.expanded[entry.parent as usize].state;
            let state = parent.after(entry.action, successors.board.shape());
            successors.charge(STATE_WORK + 8 * state.changes.len() as u64);
            if successors.bound.ring(state.tile) == 0 {
                let entries =
                    std::iter::successors(Some(entry), |entry| self.expanded[entry.parent as usize].entry);
                let mut actions: Vec<Action> = entries.map(|entry| entry.action).collect();
                actions.reverse();
                return Some(actions);
            }
            if self.admits(successors, &state, entry.moves) {
                self.expand(successors, state, Some(entry), limit);
            }
        }
        None
    }

    /// Whether `state` is worth expanding. If so, it is noted as the next to be.
    fn admits(&mut self, successors: &mut Successors<'_>, state: &State, moves: u32) -> bool {
        let count = self.counts.entry(successors.bound.ring(state.tile)).or_default();
        if *count >= self.width {
            return false;
        }
        let least = self.least_moves.entry(state.clone()).or_insert(u32::MAX);
        if *least <= moves {
            return false;
        }
        *least = moves;
        // A rival's own best plan may lead through a state that is aimed, so a tie does not rule that out.
        let margin = u32::from(state.aim.is_some());
        let rivals = self.rivals.entry(state.tile).or_default();
        let is_outdone = successors.in_state(state, |successors| {
            let mut cheaper = rivals.iter().take_while(|&&(rival_moves, _)| rival_moves + margin < moves);
            cheaper.any(|&(rival_moves, number)| {
                successors.is_outdone(
                    state,
                    &self.expanded[number as usize].state,
                    moves - margin - rival_moves,
                )
            })
        });
        if is_outdone {
            return false;
        }
        if state.aim.is_none() {
            rivals.insert(
                rivals.partition_point(|&(other, _)| other <= moves),
                (moves, self.expanded.len() as u32),
            );
            rivals.truncate(RIVALS);
        }
        *count += 1;
        true
    }

    fn expand(&mut self, successors: &mut Successors<'_>, state: State, entry: Option<Entry>, limit: u32) {
        let (so_far, parent) = (entry.map_or(0, |entry| entry.moves), self.expanded.len() as u32);
        let is_allowed = |&side: &Direction| state.aim.is_none_or(|aim| aim == side);
        successors.in_state(&state, |successors| {
            for side in successors.board.walls().exits(state.tile).filter(is_allowed) {
                successors.offer(
                    &state,
                    side,
                    limit - so_far,
                    LEAST_RANGE + self.width / 16,
                    &mut self.offers,
                );
            }
        });
        successors.charge(STATE_WORK + OFFER_WORK * self.offers.len() as u64);
        for Offer { action, moves, then } in self.offers.drain(..) {
            let (moves, bound) = (so_far + moves, self.bound.max(so_far + moves + then));
            if bound < limit {
                self.queue.push(bound.into(), Entry { bound, moves, parent, action });
            }
        }
        self.expanded.push(Expanded { state, entry });
    }
}

/// The plan that `actions` stand for.
pub(super) fn carry_out<'a>(
    board: &'a Board,
    setup: &ValidSetup,
    actions: &[Action],
) -> Option<PlanBuilder<'a>> {
    let (mut draft, mut flood) = (PlanBuilder::new(board, setup), Flood::default());
    for &Action { from, to, side } in actions {
        draft.fetch(&mut flood, to, |cell| cell == from)?;
        if to == board.shape().step(draft.tile, side) {
            draft.slide(side);
        }
    }
    Some(draft)
}
