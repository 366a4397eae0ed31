//! Answers from an index.

use std::sync::Arc;

use super::question::Question;
use super::router::{Means, Router, TargetSearch};
use super::searcher::Searcher;
use super::tuning::{BRIEF_SEARCH_DIVISOR, SEARCH_START};
use crate::board::Board;
use crate::graph::Onward;
use crate::grid::Sides;
use crate::index::Index;

pub(super) struct IndexRouter {
    index: Index,
    searcher: Arc<Searcher>,
    /// The nodes that a brief search may settle.
    patience: u64,
    /// Cells: a brief search is tried only on ways shorter than this.
    brief_length: usize,
}

impl IndexRouter {
    pub fn new(index: Index, searcher: Arc<Searcher>) -> Self {
        let patience = (index.query_cost() / BRIEF_SEARCH_DIVISOR).saturating_sub(SEARCH_START);
        let brief_length = patience.min(length_before_spreading(searcher.board(), patience)) as usize;
        Self { index, searcher, patience, brief_length }
    }

    /// On open ground a search runs straight to its goal, and then beats a large index.
    #[inline]
    fn search_briefly(&self, question: Question) -> Option<u64> {
        let shape = self.searcher.board().shape();
        let is_near = |cell| shape.pos(question.tile).manhattan(shape.pos(cell)) < self.brief_length;
        if self.brief_length > 0 && is_near(question.empty) && is_near(question.target) {
            self.searcher.distance_within(question, self.patience)
        } else {
            None
        }
    }
}

/// The length of a way on which A* spreads over about so many `nodes`. They grow with the square of the length, and
/// with the share of its arcs that a node loses to walls.
fn length_before_spreading(board: &Board, nodes: u64) -> u64 {
    let (rows, cols, graph) = (board.rows() as u64, board.cols() as u64, board.state_graph());
    let (turns, straights) =
        (4 * (rows - 1) * (cols - 1), rows * cols.saturating_sub(2) + cols * rows.saturating_sub(2));
    let arcs_without_walls =
        2 * (turns + straights) * graph.node_count() as u64 / (2 * rows * cols - rows - cols);
    let lost_arcs = arcs_without_walls.saturating_sub(graph.arc_count() as u64);
    (nodes * arcs_without_walls).checked_div(lost_arcs).map_or(u64::MAX, u64::isqrt)
}

impl Router for IndexRouter {
    fn distance(&self, question: Question, first: Means) -> (u64, Means) {
        let Question { empty, tile, target, departures } = question;
        // A question that begins with the index follows one about its neighbour, so its memory is in the cache.
        if first == Means::Search {
            if let Some(moves) = self.search_briefly(question) {
                return (moves, Means::Search);
            }
            self.index.prefetch(empty, tile, target);
        }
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
