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

/// Moves for each ring: a first plan for one tile that is as short as this is on open ground, where clearing a route
/// does not help.
pub(super) const GOOD_PACE: u64 = 4;

/// The rounds of cleared routes in a first plan.
pub(super) const FIRST_ROUNDS: usize = 3;

/// The method that made the best plan gets this many times the work of the other.
pub(super) const LEADER_SHARE: u64 = 7;

/// Most proofs are short, so proving first gets this many times the work of improving...
pub(super) const EARLY_PROOF_SHARE: u64 = 32;

/// ...which counts as if it had a head start...
pub(super) const HEAD_START: u64 = 100_000;

/// ...until it has had this much. From then on it gets the smaller share.
pub(super) const EARLY_PROOF_WORK: u64 = 24_000_000;
pub(super) const PROOF_SHARE: u64 = 2;

/// Work for each cell of the board, to prepare the sure method.
pub(super) const SURE_WORK: u64 = 30;

// Cleared routes.

/// Quarter moves: the first price of clearing a plain tile off a cell.
#[derive(Clone, Copy)]
pub(super) struct Tariff {
    pub base: u64,
    /// For each move from the nearest empty cell, up to [`PRICED_DISTANCE`].
    pub per_distance: u64,
    /// For each move from the nearest junction.
    pub per_depth: u64,
}

pub(super) const TARIFFS: [Tariff; 3] = [
    Tariff { base: 6, per_distance: 3, per_depth: 8 },
    Tariff { base: 2, per_distance: 6, per_depth: 4 },
    Tariff { base: 12, per_distance: 3, per_depth: 2 },
];
pub(super) const PRICED_DISTANCE: u64 = 6;

/// Prices are shaken by up to a quarter move more for each so many rounds, and by this much at most.
pub(super) const CALM_ROUNDS: u64 = 32;
pub(super) const MOST_SHAKING: u64 = 8;

/// Moves: what a door counts as having cost, if no empty cell could reach it.
pub(super) const BLOCKED_COST: u64 = 32;

/// The times that each tile of an order is routed, given the others.
pub(super) const ROUTING_PASSES: usize = 3;

/// A search for vacancies goes on until it has met this many free ones.
pub(super) const FREE_VACANCIES: usize = 3;

/// The work that a slide may spend on swapping vacancies with others, in the first plan and later.
pub(super) const FIRST_SWAP_WORK: u64 = 3_000;
pub(super) const SWAP_WORK: u64 = 50_000;

/// The most work of a first plan's assignment, for each cell of the board and for each slide.
pub(super) const FIRST_ROUTE_CELL_WORK: u64 = 100;
pub(super) const FIRST_ROUTE_SLIDE_WORK: u64 = 30_000;

/// Work: for a cell that is routed through, a slide, a cell flooded for vacancies, and a vacancy that is queued.
pub(super) const ROUTE_CELL_WORK: u64 = 8;
pub(super) const ROUTE_SLIDE_WORK: u64 = 24;
pub(super) const FETCH_CELL_WORK: u64 = 4;
pub(super) const FETCH_WORK: u64 = 10;

// The beam.

/// States in a layer of the first beam. Each later one is [`WIDENING`] times as wide.
pub(super) const FIRST_WIDTH: usize = 14;
pub(super) const WIDENING: usize = 4;

/// From this width on, each is only a quarter wider, since sorting a layer is one tick.
pub(super) const WIDE_BEAM: usize = 3_000;

/// A layer keeps this many times its width in children, since some will turn out alike.
pub(super) const SPARE_CHILDREN: usize = 2;

/// Quarter moves: the guess at fetching an empty cell to a door, and what each move of distance adds.
pub(super) const FETCH_BASE: u32 = 3;
pub(super) const FETCH_PER_MOVE: u32 = 6;

/// The most chosen tiles that a beam plans together. With more it wanders.
pub(super) const MAX_GROUP: usize = 4;

/// The empty cells tried for one door...
pub(super) const NEAREST_EMPTIES: usize = 3;

/// ...which are at most this many moves farther than the nearest...
pub(super) const EMPTY_RANGE: u64 = 3;

/// ...and among this many cells round the door.
pub(super) const NEARBY_CELLS: usize = 400;

/// A state forgets the cells this many rings behind its tiles.
pub(super) const REMEMBERED_RINGS: u32 = 8;

/// Layers without progress before a beam gives up.
pub(super) const PATIENCE: u32 = 40;

/// The most work of a first plan's beams, for each cell of the board and each move of the plan to beat.
pub(super) const FIRST_BEAM_WORK: u64 = 2_000;

/// Work: for a cell that the beam floods, a child that it ranks, and each pair of tiles in a state.
pub(super) const BEAM_CELL_WORK: u64 = 2;
pub(super) const BEAM_CHILD_WORK: u64 = 10;
pub(super) const BEAM_STATE_WORK: u64 = 60;

/// Work for each cell of the board, to make the guesses.
pub(super) const GUESS_WORK: u64 = 30;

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

/// It starts again once the other jobs have had this many times its work, and at least the default effort.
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

/// Work: for a position of an order that is looked at, and for one that is kept.
pub(super) const ORDER_MOVE_WORK: u64 = 10;
pub(super) const ORDER_STATE_WORK: u64 = 70;
