//! The constants that set how a planner spends its effort. All are set by the `several` bench. They
//! decide which plan is found and how soon it is proven, but never whether a bound is true.
//!
//! A unit of *work* is a few nanoseconds, or a byte that is kept, whichever is more.

use super::problem::Problem;

pub(crate) const DEFAULT_EFFORT: u64 = 160_000_000;

/// Guesses and prices are counted in quarter moves.
pub(super) const QUARTERS: u64 = 4;

/// The work after which a tick pauses, so that a slice overruns by little.
pub(super) const TICK_WORK: u64 = 50_000;

// The schedule.

/// What a stage or a round may spend on finding a timetable, and again on serving it, before it gives way.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub work: u64,
    /// The steps of walks that it may keep. Each takes about 100 bytes by the time that it is a move of a plan.
    pub steps: u64,
}

impl Budget {
    /// It grows with the work of `earlier` rounds, so that later ones can go where a first plan had to give way. Each tile
    /// of an order sets out with a wide flood, so an order has more to begin with. What the slides add has a ceiling, since
    /// a small file can ask for millions of them.
    pub fn new(problem: &Problem, earlier: u64) -> Self {
        let least = if problem.is_order() { 20_000_000 } else { 8_000_000 };
        let (area, slides) = (problem.area(), problem.fewest_slides);
        Self {
            work: least + 150 * area + (3_000 * slides).min(700_000_000) + earlier,
            steps: 120_000 + 4 * area + (16 * slides).min(4_000_000) + earlier / 256,
        }
    }
}

/// An order that takes no more than this has its routes cleared once and for all, and the label search does not come near it.
pub(super) const CLEARED_MOVES_A_SLIDE: u64 = 2;

/// An order that takes more than this is also planned a tile at a time. The beam search expects it of the tiles that are left.
pub(super) const CRAMPED_MOVES_A_SLIDE: u64 = 3;

/// The partial plans that the beam search keeps, and its most work.
pub(super) const BEAM_WIDTH: usize = 2;
pub(super) const BEAM_WORK: u64 = 1_500_000;

/// The work of setting out to plan one tile, besides that for each cell.
pub(super) const TILE_SETUP_WORK: u64 = 4_000;

/// The work of a first plan's label search, on a board of this `area`.
pub(super) fn first_label_work(area: u64) -> u64 {
    (1_050 * area).min(2_600_000 + 35 * area)
}

/// The work of annealing a first plan of so many `moves`. An order has far more to gain.
pub(super) fn first_annealing_work(is_order: bool, moves: u64, fewest_slides: u64) -> u64 {
    let most = (1_300_000 + 850 * fewest_slides).min(300_000_000);
    if is_order { most } else { moves.saturating_mul(850).min(most) }
}

/// The work of the first round after that. Each later one takes twice as much.
pub(super) const FIRST_ROUND_WORK: u64 = 1_000_000;

/// Most proofs are short, so proving first gets this many times the work of improving...
pub(super) const EARLY_PROOF_SHARE: u64 = 32;

/// ...which counts as if it had a head start...
pub(super) const HEAD_START: u64 = 100_000;

/// ...until it has had this much. From then on it gets the smaller share.
pub(super) const EARLY_PROOF_WORK: u64 = 24_000_000;
pub(super) const PROOF_SHARE: u64 = 2;

/// An order whose plan is far above its bound has more to gain from improving. So until that has had this much work,
/// proving gets only a quarter as much.
pub(super) const EARLY_ROUND_WORK: u64 = 16_000_000;

/// Work for each cell of the board, to prepare the fallback.
pub(super) const FALLBACK_WORK: u64 = 30;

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

/// A label search that is behind its budget admits only so many labels to a ring, and drops those whose routes part
/// from the one in hand more than so many slides back.
pub(super) const HURRIED_LABELS: u64 = 2;
pub(super) const HURRIED_SLIDES: usize = 32;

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

/// The most steps of one search for a vacancy, for each span of the timetable.
pub(super) const FLOOD_PASSES: usize = 4;

/// After a change, up to so many slides that it might help are served again, from among so many cells round it.
pub(super) const HELPED_SLIDES: usize = 6;
pub(super) const HELPED_CELLS: usize = 40;

/// The most slides that a change reroutes, and the most cells that it searches for their new way.
pub(super) const LONGEST_STRETCH: usize = 50;
pub(super) const WAY_CELLS: usize = 200;

/// In thousandths: the temperature at the start of a round, and at its end. A round with little work for each slide
/// begins cooler, or it could not recover.
pub(super) fn temperature_range(work_per_slide: u64) -> (u64, u64) {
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

/// Work for each cell of the board, to price it for shared clearing.
pub(super) const CLEARING_CELL_WORK: u64 = 5;

/// The most bits that the territories of shared clearing take, at one for each cell and each chosen tile.
pub(super) const CLEARING_BITS: usize = 1 << 26;

/// So many of the farthest tiles of an order are tried as the lone tile...
pub(super) const LONE_TILES: usize = 3;

/// ...each with this much work, on a board of this `area`.
pub(super) const fn lone_tile_work(area: u64) -> u64 {
    4_000_000 + 80 * area
}

// The exact searches.

/// After this much work, a search is stopped if it seems to need more than the hopeless work in all.
pub(super) const FIRST_FORECAST_WORK: u64 = 32_000_000;
pub(super) const HOPELESS_WORK: u64 = 4 * DEFAULT_EFFORT;

/// It starts again once the other jobs have had this many times its work, and at least the default effort. It may then
/// take half of that.
pub(super) const RETRY_FACTOR: u64 = 8;

/// Each state is compared with this many of the cheapest that have the same tile.
pub(super) const RIVALS: usize = 64;

/// States that differ in more cells than this seldom dominate each other.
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
