//! Answers from an index.

use std::sync::Arc;

use super::question::Question;
use super::router::{Means, Router, TargetSearch};
use super::searcher::Searcher;
use super::tuning::{BRIEF_SEARCH_DIVISOR, SEARCH_START};
use crate::graph::Onward;
use crate::grid::Sides;
use crate::index::Index;

pub(super) struct IndexRouter {
    index: Index,
    searcher: Arc<Searcher>,
}

impl IndexRouter {
    pub const fn new(index: Index, searcher: Arc<Searcher>) -> Self {
        Self { index, searcher }
    }

    /// On open ground a search runs straight to its goal, and then beats a large index.
    #[inline]
    fn search_briefly(&self, question: Question) -> Option<u64> {
        let patience = (self.query_cost() / BRIEF_SEARCH_DIVISOR).checked_sub(SEARCH_START)?;
        let shape = self.searcher.board().shape();
        let tile = shape.pos(question.tile);
        let farthest =
            tile.manhattan(shape.pos(question.empty)).max(tile.manhattan(shape.pos(question.target)));
        if farthest as u64 >= patience { None } else { self.searcher.distance_within(question, patience) }
    }
}

impl Router for IndexRouter {
    fn distance(&self, question: Question, first: Means) -> (u64, Means) {
        if first == Means::Search {
            if let Some(moves) = self.search_briefly(question) {
                return (moves, Means::Search);
            }
        }
        let Question { tile, target, departures, .. } = question;
        (self.approach(question, &self.index.onward(target, tile, departures)), Means::Index)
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
