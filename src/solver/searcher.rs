//! Answers without an index.
//!
//! A question that stands alone takes two runs of A*: the approach, then from the tile's first moves to
//! the target. Many questions about one target share a search outward from it, and each takes one flood
//! from all the sides of the tile together.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use smallvec::SmallVec;

use super::approach::ApproachSearch;
use super::question::Question;
use super::router::{Means, Router, TargetSearch};
use super::tuning::{CELLS_A_NODE, SEARCH_START, indexed_query_cost};
use crate::board::Board;
use crate::graph::{Crossing, NO_WAY, Onward, Search};
use crate::grid::{Cell, Direction, Flood, Pos, Sides, Walls};
use crate::pool::Pool;

pub(super) struct Searcher {
    board: Board,
    approaches: Pool<ApproachSearch>,
    pub searches: Pool<Search>,
    floods: Pool<Flood>,
    /// What an index would have saved all questions so far, in nodes settled.
    avoidable: AtomicU64,
}

impl Router for Searcher {
    fn distance(&self, question: Question, _: Means) -> (u64, Means) {
        let mut patience = u64::MAX;
        let moves = self.travel(question, |_| Sides::ALL, &mut patience);
        self.charge(SEARCH_START + (u64::MAX - patience), 1);
        (moves.expect("a question is solvable"), Means::Search)
    }

    fn onward(&self, question: Question, from_target: &TargetSearch) -> Onward {
        let (walls, shape) = (self.board.walls(), self.board.shape());
        let search = from_target.search.get_or_init(|| {
            let mut search = Box::<Search>::default();
            let arrivals = Crossing::out_of(question.target, walls.exits(question.target));
            search.reset(shape);
            let mut settled = 0;
            search.explore(shape, self.board.state_graph().metric(), arrivals, |moves, _| {
                settled += 1;
                moves > from_target.radius
            });
            self.charge(settled, 1);
            search
        });
        search.onward(shape, question.tile, question.departures)
    }

    fn approach(&self, question: Question, onward: &Onward) -> u64 {
        self.floods.with(|flood| self.flood(flood, question, onward))
    }

    fn best_directions(&self, question: Question, onward: &Onward) -> Sides {
        let walls = self.board.walls();
        self.floods.with(|flood| {
            let distance = self.flood(flood, question, onward);
            question.descents(walls, onward, distance, |empty| flood.distance(empty)).collect()
        })
    }

    fn query_cost(&self) -> u64 {
        self.board.shape().area() as u64 / 8
    }

    fn heap_bytes(&self) -> usize {
        self.approaches.heap_bytes(ApproachSearch::heap_bytes)
            + self.searches.heap_bytes(Search::heap_bytes)
            + self.floods.heap_bytes(Flood::heap_bytes)
    }
}

impl Searcher {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            approaches: Pool::default(),
            searches: Pool::default(),
            floods: Pool::default(),
            avoidable: AtomicU64::new(0),
        }
    }

    #[inline]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    pub fn avoidable(&self) -> u64 {
        self.avoidable.load(Relaxed)
    }

    /// Enters a search of so many `nodes`, in place of which an index would have answered so many `queries`.
    pub fn charge(&self, nodes: u64, queries: usize) {
        self.avoidable
            .fetch_add(nodes.saturating_sub(queries as u64 * indexed_query_cost(&self.board)), Relaxed);
    }

    fn flood(&self, flood: &mut Flood, question: Question, onward: &Onward) -> u64 {
        let distance = flood_to_empty(flood, self.board.walls(), question, onward);
        self.charge(flood.len() as u64 / CELLS_A_NODE, 1);
        distance
    }

    /// The fewest moves, unless that would cost more than settling `patience` nodes.
    pub fn distance_within(&self, question: Question, mut patience: u64) -> Option<u64> {
        self.travel(question, |_| Sides::ALL, &mut patience)
    }

    /// The fewest moves if the tile leaves each cell by an `allowed` side. Its cost in nodes comes off
    /// `patience`; `None` if that runs out.
    #[inline(always)]
    pub fn travel(
        &self,
        question: Question,
        allowed: impl Fn(Cell) -> Sides,
        patience: &mut u64,
    ) -> Option<u64> {
        let (shape, metric) = (self.board.shape(), self.board.state_graph().metric());
        let first_moves = self.first_moves(question.empty, question.tile, question.departures, patience)?;
        let first_moves = first_moves.filter(|first| allowed(question.tile).contains(first.side));
        let costs = |cell, _, behind| {
            let (costs, allowed) = (metric.costs(cell, behind), allowed(cell));
            Direction::ALL.map(|side| if allowed.contains(side) { costs[side.index()] } else { 0 })
        };
        let goal = shape.pos(question.target);
        let is_done = |_, tile| {
            *patience = patience.saturating_sub(1);
            tile == question.target || *patience == 0
        };
        let moves = self.searches.with(|search| {
            search.reset(shape);
            search.run(shape, first_moves, costs, |pos, side| open_board_moves(pos, side, goal), is_done)
        });
        moves.filter(|_| *patience > 0)
    }

    /// The possible first moves of the `tile`, which are by `departures`. The cost of the approach
    /// comes off `patience`; `None` if that runs out.
    pub fn first_moves(
        &self,
        empty: Cell,
        tile: Cell,
        departures: Sides,
        patience: &mut u64,
    ) -> Option<impl Iterator<Item = Crossing> + use<>> {
        let shape = self.board.shape();
        let steps = if let Some(bitboard) = self.board.state_graph().bitboard() {
            bitboard.walks(shape.pos(empty), shape.pos(tile), departures)
        } else {
            let allowed = patience.saturating_mul(CELLS_A_NODE);
            let mut left = allowed;
            let steps = self
                .approaches
                .with(|search| search.walks(&self.board, empty, tile, departures, &mut left))?;
            *patience -= (allowed - left) / CELLS_A_NODE;
            steps
        };
        let moves = steps.map(|steps| u64::from(steps) + 1);
        Some(departures.map(move |side| Crossing { moves: moves[side.index()], from: tile, side }))
    }

    pub fn free_buffers(&self) {
        self.approaches.clear();
        self.searches.clear();
        self.floods.clear();
    }
}

/// Marks cells with the distance that the position would have with the empty cell there, out to the
/// real empty cell, and returns that distance for it.
pub(super) fn flood_to_empty(flood: &mut Flood, walls: &Walls, question: Question, onward: &Onward) -> u64 {
    let mut sources = SmallVec::<[(u64, Cell); 4]>::new();
    for side in question.departures.filter(|side| onward[side.index()] != NO_WAY) {
        sources.push((onward[side.index()], walls.shape().beside(question.tile, side)));
    }
    sources.sort_unstable();
    flood.run(walls, &sources, &[question.tile], question.empty).expect("a question is solvable")
}

/// The moves from the edge on `side` of `pos` to an edge of `target`, if there were no walls.
///
/// In half-cells, a turn takes the edge's midpoint one along each axis for 3 moves, and going
/// straight takes it two along one axis for 5. Walls only add to that, so the bound is consistent.
#[inline(always)]
fn open_board_moves(pos: Pos, side: Direction, target: Pos) -> u64 {
    let next = pos.beside(side);
    let down = (pos.row + next.row).abs_diff(2 * target.row) as u64;
    let across = (pos.col + next.col).abs_diff(2 * target.col) as u64;
    (5 * down.max(across) + down.min(across) - 5) / 2
}
