//! The constants that set how a planner spends its effort. All are set by the `several` bench. They
//! decide which plan is found and how soon it is proven, but never whether a bound is true.
//!
//! A unit of *work* is a few nanoseconds, or a byte that is kept, whichever is more.

pub(crate) const DEFAULT_EFFORT: u64 = 160_000_000;

/// Guesses and prices are counted in these parts of a move.
pub(super) const PARTS: u64 = 4;

/// The work after which a tick pauses, so that a slice overruns by little.
pub(super) const TICK_WORK: u64 = 50_000;

// The schedule.

/// A first plan begins with this much work of the exact search, on boards of up to so many cells.
pub(super) const FIRST_PROOF_WORK: u64 = 1_000_000;
pub(super) const FIRST_PROOF_CELLS: u64 = 2_000;

/// Moves for each slide: an order that is as short as this has its routes cleared once and for all, and neither a convoy
/// nor the label search comes near it.
pub(super) const CLEARED_PACE: u64 = 2;

/// The work of a first plan's label search, on a board of this `area`.
pub(super) fn first_label_work(area: u64) -> u64 {
    (1_050 * area).min(2_600_000 + 35 * area)
}

/// The work of annealing a first plan of so many `moves`. An order has far more to gain.
pub(super) fn first_annealing_work(is_order: bool, moves: u64, fewest_slides: u64) -> u64 {
    let most = 1_300_000 + 850 * fewest_slides;
    if is_order { most } else { moves.saturating_mul(850).min(most) }
}

/// The work of the first round after that. Each later one takes twice as much.
pub(super) const FIRST_ROUND_WORK: u64 = 1_000_000;

/// Annealing seldom finds a quite different route, so one round in this many begins with a wider label search.
pub(super) const ROUNDS_PER_SEARCH: u32 = 3;

/// Most proofs are short, so proving first gets this many times the work of improving...
pub(super) const EARLY_PROOF_SHARE: u64 = 32;

/// ...which counts as if it had a head start...
pub(super) const HEAD_START: u64 = 100_000;

/// ...until it has had this much. From then on it gets the smaller share.
pub(super) const EARLY_PROOF_WORK: u64 = 24_000_000;
pub(super) const PROOF_SHARE: u64 = 2;

/// Work for each cell of the board, to prepare the sure method.
pub(super) const SURE_WORK: u64 = 30;

// A first timetable.

/// Quarter moves: a guess at the walk that empties a cell, which is at this `distance` from the nearest empty cell and
/// this `depth` in a corridor. The ceiling keeps every sum of them within 32 bits.
pub(super) fn price(distance: u64, depth: u64) -> u8 {
    (3 + 6 * distance + 12 * depth.saturating_sub(1)).min(120) as u8
}

/// The times that each tile of an order is routed, given the others.
pub(super) const ROUTING_PASSES: usize = 3;

/// The labels that an edge or a ring admits at least, and that an edge or a batch does at most.
pub(super) const FEWEST_LABELS: u64 = 8;
pub(super) const MOST_LABELS: u64 = 2_000;

/// The usual work of a label, by which an allowance is shared out among the edges.
pub(super) const LABEL_WORK: u64 = 350;

/// Two labels of an edge count as one if so many of their last slides have changed the same cells.
pub(super) const RECENT_SLIDES: usize = 3;

/// A slide after a label tries so many vacancies, if they are within so many moves, and otherwise only the nearest...
pub(super) const CLOSE_VACANCIES: usize = 3;
pub(super) const CLOSE_WALK: u32 = 4;

/// ...which must be among this many spans round the door.
pub(super) const NEARBY_SPANS: u32 = 4_000;

// The assignment, and annealing.

/// The work that a slide may spend on swapping vacancies with others. A long round allows its first assignment more.
pub(super) const PATIENCE: u64 = 4_400;

/// The most work of an assignment on a board of this `area`, once it has `served` so many slides.
pub(super) const fn most_assignment_work(area: u64, served: u64) -> u64 {
    200 * area + 50_000 * served
}

/// After a change, up to so many slides that it might help are served again, from among so many cells round it.
pub(super) const HELPED_SLIDES: usize = 6;
pub(super) const HELPED_CELLS: usize = 40;

/// The most slides that a change reroutes, and the most cells that it searches for their new way.
pub(super) const LONGEST_STRETCH: usize = 50;
pub(super) const WAY_CELLS: usize = 200;

/// In thousandths: the heat at the start of a round, and at its end. A round with little work for each slide begins
/// cooler, or it could not recover.
pub(super) fn heat_range(work_per_slide: u64) -> (u64, u64) {
    let first = (60 * u64::from((work_per_slide / 4_096).checked_ilog2().unwrap_or(0))).min(300);
    (first, first.min(30))
}

/// The work of annealing, for each move of the plan, between two passes over it all: to tidy it, or to follow it.
pub(super) const WORK_BETWEEN_PASSES: u64 = 1_000;

/// Work: for a span that is flooded or walked, a cell that is searched or set up, and a slide or a move that is made.
pub(super) const SPAN_WORK: u64 = 7;
pub(super) const CELL_WORK: u64 = 14;
pub(super) const SLIDE_WORK: u64 = 18;

// The lower bound.

/// Moves: no bound is this far above the least of the ring below, which keeps the floods along a ring short.
pub(super) const MAX_SPREAD: u32 = 32;

/// Rings this far above the start are seldom visited, and get only a rough bound.
pub(super) const RINGS_ABOVE_START: u32 = 6;

/// The most ways down that a cell keeps apart.
pub(super) const MAX_WAYS_DOWN: usize = 6;

/// Work: for a cell of a ring, a way down from it, and a cell that is flooded.
pub(super) const BOUND_CELL_WORK: u64 = 20;
pub(super) const WAY_DOWN_WORK: u64 = 3;
pub(super) const BOUND_FLOOD_WORK: u64 = 2;

/// Work for each cell of the board, to bound the moves in corridors.
pub(super) const CORRIDOR_WORK: u64 = 10;

// The exact searches.

/// After this much work, a search is stopped if it seems to need more than its reach in all.
pub(super) const FIRST_LOOK: u64 = 32_000_000;
pub(super) const REACH: u64 = 4 * DEFAULT_EFFORT;

/// It starts again once the other jobs have had this many times its work, and at least the default effort. It may then
/// take half of that.
pub(super) const REST: u64 = 8;

/// Each state is compared with this many of the cheapest that have the same tile.
pub(super) const RIVALS: usize = 64;

/// States that differ in more cells than this seldom outdo each other.
pub(super) const MAX_DIFFERENCES: usize = 6;

/// Moves: a state first offers only the actions that raise the bound by less than this.
pub(super) const FIRST_OFFERS: u32 = 6;

/// Few empty cells make few actions, so the margin is at least this many moves over their number.
pub(super) const FEW_EMPTIES_OFFERS: u32 = 40;

/// Moves: a table of walks first covers this many, which is every detour on open ground.
pub(super) const FIRST_RADIUS: u32 = 4;

/// The most chosen tiles and empty cells, together, of an order that is searched exactly.
pub(super) const MAX_ORDER_PIECES: usize = 32;

/// Work: for a state, an offer, a look at one cell, a table of walks, and a cell flooded for one.
pub(super) const STATE_WORK: u64 = 150;
pub(super) const OFFER_WORK: u64 = 24;
pub(super) const LOOK_WORK: u64 = 2;
pub(super) const TABLE_WORK: u64 = 200;
pub(super) const TABLE_FLOOD_WORK: u64 = 2;

/// Work: for the number of a cell that is kept, a step from a cell to its neighbours, and an empty cell that may serve a door.
pub(super) const PIECE_WORK: u64 = 8;
pub(super) const STEP_WORK: u64 = 8;
pub(super) const SOURCE_WORK: u64 = 16;

/// Work: for a position of an order that is looked at, and for one that is kept.
pub(super) const ORDER_MOVE_WORK: u64 = 10;
pub(super) const ORDER_STATE_WORK: u64 = 70;
