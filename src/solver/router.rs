//! The two ways to answer a question: from an index, or by searching.
//!
//! A position's distance is the least, over the sides of the tile, of two parts: the *approach* of the
//! empty cell to that side, and the moves *onward* from there.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::searcher::Searcher;
use super::tuning::{BRIEF_SEARCH_DIVISOR, SEARCH_START};
use crate::graph::{Onward, Search};
use crate::grid::{Cell, Direction, Sides, Walls};
use crate::index::Index;

/// A position that is solvable and not yet won.
#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    pub empty: Cell,
    pub tile: Cell,
    pub target: Cell,
    /// The sides of the tile that the empty cell can reach.
    pub departures: Sides,
}

/// A search outward from one target, made when a router first needs it.
pub(super) struct TargetSearch {
    /// No question is about a position that takes more moves.
    pub radius: u64,
    pub search: OnceLock<Box<Search>>,
}

pub(super) trait Router: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The fewest moves, for a question that stands alone.
    fn distance(&self, question: Question) -> u64;

    /// The moves onward, for one of many questions about the same target.
    fn onward(&self, question: Question, from_target: &TargetSearch) -> Onward;

    /// The fewest moves, given those `onward`.
    fn approach(&self, question: Question, onward: &Onward) -> u64;

    /// The directions of all optimal moves, given the moves `onward`.
    fn best_directions(&self, question: Question, onward: &Onward) -> Sides;

    /// About how many nodes a search could settle in the time of one [`Self::distance`].
    fn query_cost(&self) -> u64;

    /// The bytes that it holds itself.
    fn heap_bytes(&self) -> usize;
}

pub(super) struct IndexRouter {
    index: Index,
    searcher: Arc<Searcher>,
    /// The tile and the target on which a search last gave up. A hint asks about them several times.
    given_up: Mutex<Option<[Cell; 2]>>,
}

impl IndexRouter {
    pub const fn new(index: Index, searcher: Arc<Searcher>) -> Self {
        Self { index, searcher, given_up: Mutex::new(None) }
    }

    /// On open ground a search runs straight to its goal, and then beats a large index.
    #[inline]
    fn search_briefly(&self, question: Question) -> Option<u64> {
        let patience = (self.query_cost() / BRIEF_SEARCH_DIVISOR).checked_sub(SEARCH_START)?;
        let shape = self.searcher.board().shape();
        let tile = shape.pos(question.tile);
        let farthest =
            tile.manhattan(shape.pos(question.empty)).max(tile.manhattan(shape.pos(question.target)));
        let route = Some([question.tile, question.target]);
        let given_up = || self.given_up.lock().unwrap_or_else(PoisonError::into_inner);
        if farthest as u64 >= patience || *given_up() == route {
            return None;
        }
        let moves = self.searcher.distance_within(question, patience);
        if moves.is_none() {
            *given_up() = route;
        }
        moves
    }
}

impl Router for IndexRouter {
    fn distance(&self, question: Question) -> u64 {
        let Question { tile, target, departures, .. } = question;
        self.search_briefly(question)
            .unwrap_or_else(|| self.approach(question, &self.index.onward(target, tile, departures)))
    }

    fn onward(&self, question: Question, _: &TargetSearch) -> Onward {
        self.index.onward(question.target, question.tile, question.departures)
    }

    #[inline]
    fn approach(&self, question: Question, onward: &Onward) -> u64 {
        self.index.approach(question.empty, question.tile, question.departures, onward)
    }

    fn best_directions(&self, question: Question, onward: &Onward) -> Sides {
        let distance_from = |empty| Some(self.approach(Question { empty, ..question }, onward));
        let distance = self.approach(question, onward);
        question.descents(self.searcher.board().walls(), onward, distance, distance_from).collect()
    }

    fn query_cost(&self) -> u64 {
        self.index.query_cost()
    }

    fn heap_bytes(&self) -> usize {
        self.index.heap_bytes()
    }
}

impl Question {
    /// The directions that lower the position's `distance`. `distance_from` gives the distance with the
    /// empty cell elsewhere, at least where that is less.
    #[inline]
    pub fn descents(
        self,
        walls: &Walls,
        onward: &Onward,
        distance: u64,
        distance_from: impl Fn(Cell) -> Option<u64>,
    ) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |direction| {
            if !walls.exits(self.empty).contains(direction.opposite()) {
                return false;
            }
            let origin = walls.shape().step(self.empty, direction.opposite());
            if origin == self.tile {
                onward[direction.index()] == distance
            } else {
                distance_from(origin) == Some(distance - 1)
            }
        })
    }
}
