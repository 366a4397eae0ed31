//! The constants that decide when a solver builds an index or starts threads. They change no answer.
//!
//! Cost is counted in the nodes that a search could settle meanwhile.

use crate::board::Board;
use crate::dissect::Dissection;
use crate::dissect::tuning::LARGEST_LEAF;

/// The cells that a flood or an approach passes in the time of one node. Set by the `large` bench.
pub(super) const CELLS_A_NODE: u64 = 3;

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

/// Cells: up to here a board is one patch, and then its patches are fully labelled. Either is slower to build than a
/// large board's index, and quicker to ask.
const ONE_PATCH_AREA: usize = 128 * 128;
const LABELLED_AREA: usize = 100_000;

/// The sums of single entries that a build works out in the time of one node. Set by `open` in the `large` bench.
const SUMS_A_NODE: u64 = 800;

/// About the cost of a query from the index, which is known before that is built. Set by the `large` bench.
pub(super) fn indexed_query_cost(board: &Board) -> u64 {
    match board.shape().area() {
        area if area <= ONE_PATCH_AREA => 4,
        area if area <= LABELLED_AREA => 80,
        _ => 200,
    }
}

/// The part of the cost of building an index that follows the size of the board. Fitted on scattered walls, rooms,
/// corridors, and thin and open boards, from 30×30 to a million cells. It is within a factor of 2 on each.
pub(super) fn least_index_cost(board: &Board) -> u64 {
    let (graph, area) = (board.state_graph(), board.shape().area());
    let node_cost = if graph.bitboard().is_none() && area <= LABELLED_AREA { 16 } else { 5 };
    3 * area as u64 + node_cost * graph.node_count() as u64
}

/// The whole cost, which adds the work on the matrices of long cuts. It takes a pass over the board.
pub(super) fn index_cost(board: &Board) -> u64 {
    let mut sums = 0;
    for region in Dissection::new(board.walls(), LARGEST_LEAF).regions() {
        if region.halves().is_some() {
            sums += region.cut_len() as u64 * (region.front_len() as u64).pow(2);
        }
    }
    least_index_cost(board) + sums / SUMS_A_NODE
}
