//! Answers to questions about one board.

mod approach;
mod batch;
mod direct;
mod guided;
mod hardest;
mod obstacle;
mod reach;
mod solution;
mod target_map;
mod tile_moves;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use approach::Approach;
pub use hardest::TooLarge;
pub use obstacle::Obstacle;
pub use reach::Reach;
pub use solution::{Moves, Solution};
pub use target_map::{BestMoves, TargetMap};

use crate::board::Board;
use crate::graph::Search;
use crate::grid::{Pos, Role, Setup, SetupError, Sides, ValidSetup};
use crate::index::Index;
use crate::pool::Pool;

/// The costliest index that a single query may build unasked, in settled nodes: a few milliseconds.
const UNASKED_INDEX_COST: u64 = 200_000;

/// A prepared query may first try a search for one part in this many of the index's time. An open
/// million-cell board needs about that much.
const SEARCH_DIVISOR: u64 = 4;

/// A search takes the time of this many nodes to start.
const SEARCH_START: u64 = 8;

/// Finds the fewest moves that bring the chosen tile to its target, on one board.
///
/// It precomputes as much as pays: the board's graph at the first solvable query, and an *index*
/// once searching has cost about as much as building one. Answers never depend on what is built.
/// Threads can share a solver, and clones share all that it has built.
///
/// ```
/// use huarong::{Board, Pos, Solver};
///
/// let solver = Solver::new(&Board::new(3, 3)?);
/// let (empty, start, target) = (Pos::new(0, 0), Pos::new(2, 2), Pos::new(0, 0));
/// assert_eq!(solver.query(empty, start, target), Some(13));
/// # Ok::<(), huarong::BoardError>(())
/// ```
#[derive(Clone)]
pub struct Solver {
    board: Board,
    shared: Arc<Shared>,
}

struct Shared {
    budget: usize,
    /// `None` once it is known that none fits the budget.
    index: OnceLock<Option<Index>>,
    /// The nodes that searches have settled for want of an index.
    spent: AtomicU64,
    approaches: Pool<Approach>,
    searches: Pool<Search>,
}

impl Solver {
    /// A solver for `board` as it is now. This builds nothing.
    #[must_use]
    pub fn new(board: &Board) -> Self {
        Self::with_budget(board.clone(), Index::default_budget(board))
    }

    /// A solver for `board` that shares the index of a prepared one, if there is one.
    pub(crate) fn sharing(board: &Board) -> Self {
        board.recall().map_or_else(|| Self::new(board), |shared| Self { board: board.clone(), shared })
    }

    /// A solver for the same board whose index takes at most `bytes`; 0 means no index.
    ///
    /// The default is 256 MiB or 64 bytes a cell, whichever is more. Queries slow down gradually
    /// as the budget falls. It does not cover the graph or the search buffers.
    ///
    /// Any index built so far stays with the earlier clones.
    ///
    /// ```
    /// # use huarong::{Board, Solver};
    /// let board = Board::new(30, 30)?;
    /// let (lean, fast) = (Solver::new(&board).with_memory_budget(0), Solver::new(&board));
    /// lean.prepare();
    /// fast.prepare();
    /// assert!(lean.memory_usage() < fast.memory_usage());
    /// # Ok::<(), huarong::BoardError>(())
    /// ```
    #[must_use]
    pub fn with_memory_budget(self, bytes: usize) -> Self {
        Self::with_budget(self.board, bytes)
    }

    fn with_budget(board: Board, budget: usize) -> Self {
        let shared = Shared {
            budget,
            index: OnceLock::new(),
            spent: AtomicU64::new(0),
            approaches: Pool::default(),
            searches: Pool::default(),
        };
        Self { board, shared: Arc::new(shared) }
    }

    /// The board that this solver answers for.
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The fewest moves that bring the tile at `start` to `target`. This never panics.
    ///
    /// `None` means that there is no solution *or* that the setup is invalid, and `Some(u32::MAX)`
    /// means at least that many. [`Self::distance`] tells the first two apart and is always exact.
    #[must_use]
    pub fn query(&self, empty: Pos, start: Pos, target: Pos) -> Option<u32> {
        let moves = self.distance(Setup { empty, start, target }).ok()??;
        Some(u32::try_from(moves).unwrap_or(u32::MAX))
    }

    /// The fewest moves that solve `setup`, or `None` if none do.
    ///
    /// ```
    /// # use huarong::{Board, Pos, Setup, Solver};
    /// let solver = Solver::new(&Board::new(1, 3)?);
    /// let [left, middle, right] = [0, 1, 2].map(|col| Pos::new(0, col));
    /// assert_eq!(solver.distance(Setup { empty: left, start: middle, target: left }), Ok(Some(1)));
    /// assert_eq!(solver.distance(Setup { empty: left, start: middle, target: right }), Ok(None));
    /// assert!(solver.distance(Setup { empty: left, start: left, target: right }).is_err());
    /// # Ok::<(), huarong::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the setup is invalid.
    pub fn distance(&self, setup: Setup) -> Result<Option<u64>, SetupError> {
        let cells = setup.validate(self.board.walls())?;
        if cells.start == cells.target {
            return Ok(Some(0));
        }
        Ok(self.departures(cells).and_then(|sides| match self.index() {
            Some(index) => Some(self.look_up(index, cells, sides)),
            None => self.search(cells, sides),
        }))
    }

    /// Whether `setup` has a solution.
    ///
    /// The first call on a board takes one pass over it and later calls take constant time. It
    /// builds neither graph nor index, so a level editor can ask after every edit.
    ///
    /// ```
    /// # use huarong::{Puzzle, Solver};
    /// let dead_end: Puzzle = "_ST".parse()?;
    /// assert!(!Solver::new(dead_end.board()).is_solvable(dead_end.setup())?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the setup is invalid.
    pub fn is_solvable(&self, setup: Setup) -> Result<bool, SetupError> {
        let cells = setup.validate(self.board.walls())?;
        Ok(cells.start == cells.target || self.departures(cells).is_some())
    }

    /// The canonical optimal solution of `setup`, or `None` if there is no solution.
    ///
    /// See [`Solution`] for an example.
    ///
    /// # Errors
    ///
    /// If the setup is invalid.
    pub fn solve(&self, setup: Setup) -> Result<Option<Solution>, SetupError> {
        let target = setup.validate(self.board.walls())?.target;
        let solution = |moves| Solution::new(TargetMap::new(self, target, moves), setup, moves);
        Ok(self.distance(setup)?.map(solution))
    }

    /// The distance and the best moves to `target` from every position. Unless the solver has an index,
    /// this searches the whole board once.
    ///
    /// See [`TargetMap`] for an example.
    ///
    /// # Errors
    ///
    /// If `target` is a wall or off the board.
    pub fn to_target(&self, target: Pos) -> Result<TargetMap, SetupError> {
        Ok(TargetMap::new(self, Role::Target.locate(target, self.board.walls())?, u64::MAX))
    }

    /// Builds the graph and the index now. With the `rayon` feature, a large board uses all cores.
    ///
    /// While this solver or a clone lives, a [`Game`](crate::Game) or [`Rating`](crate::Rating) on a
    /// clone of its board uses the index too.
    ///
    /// ```
    /// # use huarong::{Board, Solver};
    /// let solver = Solver::new(&Board::new(30, 30)?);
    /// assert!(!solver.is_prepared());
    /// solver.prepare();
    /// assert!(solver.is_prepared());
    /// # Ok::<(), huarong::BoardError>(())
    /// ```
    pub fn prepare(&self) {
        self.shared.index.get_or_init(|| {
            // The index makes them needless, and can use their memory.
            self.shared.searches.clear();
            self.shared.approaches.clear();
            let index = Index::new(&self.board, self.shared.budget)?;
            self.board.remember(Arc::<Shared>::downgrade(&self.shared));
            Some(index)
        });
    }

    /// Whether the graph and the index are built, so that no later call builds either.
    #[must_use]
    #[inline]
    pub fn is_prepared(&self) -> bool {
        self.shared.index.get().is_some()
    }

    /// The bytes now held for the board, its graph, the index and idle search buffers.
    ///
    /// Clones share all of them, so count them once.
    #[must_use]
    pub fn memory_usage(&self) -> usize {
        let shared = &self.shared;
        self.board.heap_bytes()
            + self.index().map_or(0, Index::heap_bytes)
            + shared.approaches.heap_bytes(Approach::heap_bytes)
            + shared.searches.heap_bytes(Search::heap_bytes)
    }

    #[inline]
    fn departures(&self, cells: ValidSetup) -> Option<Sides> {
        self.board.blocks().departures(self.board.walls(), cells)
    }

    #[inline]
    fn index(&self) -> Option<&Index> {
        self.shared.index.get()?.as_ref()
    }

    fn search(&self, setup: ValidSetup, departures: Sides) -> Option<u64> {
        let mut patience = u64::MAX;
        let first_moves = self.first_moves(setup, departures, u64::MAX)?;
        let moves = self
            .shared
            .searches
            .with(|search| self.travel(search, first_moves, setup.target, |_| Sides::ALL, &mut patience));
        self.charge(u64::MAX - patience);
        moves
    }

    #[inline]
    fn look_up(&self, index: &Index, setup: ValidSetup, departures: Sides) -> u64 {
        self.search_briefly(index, setup, departures).unwrap_or_else(|| index.distance(setup, departures))
    }

    /// On open ground a search runs straight to its goal, and then beats a large index.
    #[inline]
    fn search_briefly(&self, index: &Index, setup: ValidSetup, departures: Sides) -> Option<u64> {
        let mut patience = (index.query_cost() / SEARCH_DIVISOR).checked_sub(SEARCH_START)?;
        let [empty, start, target] =
            [setup.empty, setup.start, setup.target].map(|cell| self.board.shape().pos(cell));
        if empty.manhattan(start).max(start.manhattan(target)) as u64 >= patience {
            return None;
        }
        let first_moves = self.first_moves(setup, departures, patience)?;
        index.with_search(|search| {
            self.travel(search, first_moves, setup.target, |_| Sides::ALL, &mut patience)
        })
    }

    /// Counts a search towards the index, and builds a cheap one once it would have paid.
    fn charge(&self, settled: u64) {
        if !self.is_prepared() {
            let cost = settled + SEARCH_START;
            let spent = self.shared.spent.fetch_add(cost, Ordering::Relaxed) + cost;
            if Index::cost(&self.board) <= spent.min(UNASKED_INDEX_COST) {
                self.prepare();
            }
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("board", &self.board)
            .field("is_prepared", &self.is_prepared())
            .finish_non_exhaustive()
    }
}
