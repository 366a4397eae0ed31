//! The constants that decide when a solver builds an index or starts threads. They change no answer.
//!
//! Cost is counted in the nodes that a search could settle meanwhile.

use crate::board::Board;

/// The costliest index that a single query may build unasked. It covers the `contest` bench.
pub(super) const UNASKED_INDEX_COST: u64 = 200_000;

/// The cost of starting a search. Set by the `contest` bench.
pub(super) const SEARCH_START: u64 = 8;

/// A prepared query may first try a search for one part in this many of the index's cost. Set by `open`
/// in the `large` bench.
pub(super) const BRIEF_SEARCH_DIVISOR: u64 = 3;

/// Queries of a batch that are answered before the first guess at what the rest will cost.
pub(super) const FIRST_SAMPLE: usize = 2;

/// The cost of one thread's job in a batch. Set by the `large` bench.
pub(super) const JOB_COST: u64 = 1 << 16;

/// Steps: a detour this short is quicker to walk than to look ahead of. Set by the `design` bench.
pub(super) const SHORT_DETOUR: u32 = 32;

/// The cost of building an index. Fitted on `random20` in the `contest` and `large` benches.
pub(super) fn index_cost(board: &Board) -> u64 {
    let graph = board.state_graph();
    let node_cost = if graph.bitboard().is_some() { 8 } else { 32 };
    board.shape().area() as u64 + graph.node_count() as u64 * node_cost
}
