//! The constants that set how a planner spends its effort. All are set by the `several` bench. They
//! decide which plan is found and how soon it is proven, but never whether a bound is true.
//!
//! A unit of *work* is a few nanoseconds, or a byte that is kept, whichever is more.

pub(super) const DEFAULT_EFFORT: u64 = 160_000_000;

/// The work that proving gets before any improving, which is enough for easy levels.
pub(super) const HEAD_START: u64 = 2_000_000;

/// After that, proving gets this many times the work of improving.
pub(super) const PROOF_SHARE: u64 = 2;

/// Moves: a search seldom closes a wider gap between plan and bound, so there improving gets that share.
pub(super) const WIDE_GAP: u64 = 100;

// The beam.

/// States in a layer of the first beam. Each later one is [`WIDENING`] times as wide.
pub(super) const FIRST_WIDTH: usize = 14;
pub(super) const WIDENING: usize = 4;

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

/// Moves: a longer detour than this is worth sparing, by sending empty cells ahead.
pub(super) const LONG_DETOUR: u32 = 6;

/// The most slides for which empty cells are sent ahead at once.
pub(super) const LONGEST_CONVOY: usize = 24;

/// A state forgets the cells this many rings behind its tiles.
pub(super) const REMEMBERED_RINGS: u32 = 8;

/// Layers without progress before a beam gives up.
pub(super) const PATIENCE: u32 = 40;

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
pub(super) const MAX_DESCENTS: usize = 6;

/// Work: for a cell of a ring, a way down from it, and a cell that is flooded.
pub(super) const BOUND_CELL_WORK: u64 = 20;
pub(super) const DESCENT_WORK: u64 = 3;
pub(super) const BOUND_FLOOD_WORK: u64 = 2;

// The exact searches.

/// Each state is compared with this many of the cheapest that have the same tile.
pub(super) const RIVALS: usize = 64;

/// States that differ in more cells than this seldom outdo each other.
pub(super) const MAX_DIFFERENCES: usize = 6;

/// Moves: a state first offers only the actions that raise the bound by less than this.
pub(super) const FIRST_OFFERS: u32 = 6;

/// Moves: a table of walks first covers this many, which is every detour on open ground.
pub(super) const FIRST_RADIUS: u32 = 4;

/// The work of flooding after which a step pauses, so that a slice overruns by little.
pub(super) const STEP_WORK: u64 = 50_000;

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
