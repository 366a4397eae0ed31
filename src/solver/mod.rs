//! Answers to questions about one board.

mod approach;
mod batch;
mod direct;
mod guided;
mod pool;
mod solution;
mod target_map;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use approach::{AStar, Approach, Junctions};
use pool::Pool;
pub use solution::{Moves, Solution};
pub use target_map::{BestMoves, TargetMap};

use crate::board::Board;
use crate::graph::{Route, Search};
use crate::grid::{Cells, Pos, Role, Setup, SetupError};
use crate::index::{Index, at_either_width};

/// The costliest index that a single query may build unasked, in settled nodes: a few milliseconds.
const UNASKED_INDEX_COST: u64 = 200_000;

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
    /// Counts against the budget, ahead of `index`.
    junctions: OnceLock<Option<Junctions>>,
    index: Index,
    /// The nodes that searches have settled for want of an index.
    spent: AtomicU64,
    approaches: Pool<AStar>,
    searches: Pool<Search>,
}

impl Solver {
    /// A solver for `board` as it is now. This builds nothing.
    #[must_use]
    pub fn new(board: &Board) -> Self {
        Self::with_budget(board.clone(), Index::default_budget(board))
    }

    /// A solver for the same board whose index takes at most `bytes`; 0 means no index.
    ///
    /// The default is 64 MiB or 64 bytes a cell, whichever is more. The budget does not cover the
    /// graph or the search buffers. Any index built so far stays with the earlier clones.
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
            junctions: OnceLock::new(),
            index: Index::default(),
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
        Ok(self.route(cells).and_then(|route| self.travel(cells, route)))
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
        Ok(cells.start == cells.target || self.route(cells).is_some())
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
        let solution = |moves| Solution::new(TargetMap::new(&self.board, target, moves), setup, moves);
        Ok(self.distance(setup)?.map(solution))
    }

    /// The distance and the best moves to `target` from every position, by one search of the board.
    ///
    /// See [`TargetMap`] for an example.
    ///
    /// # Errors
    ///
    /// If `target` is a wall or off the board.
    pub fn to_target(&self, target: Pos) -> Result<TargetMap, SetupError> {
        Ok(TargetMap::new(&self.board, Role::Target.locate(target, self.board.walls())?, u64::MAX))
    }

    /// Builds the graph and the index now. With the `rayon` feature, a large index uses all cores.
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
        let Shared { budget, junctions, index, searches, .. } = &*self.shared;
        if self.is_prepared() {
            return;
        }
        // The index may make them needless, and can use their memory.
        searches.clear();
        let junctions = junctions.get_or_init(|| Junctions::new(self.board.walls(), *budget));
        let remaining = budget - junctions.as_ref().map_or(0, Junctions::heap_bytes);
        index.build(&self.board, remaining, self.index_cost() > UNASKED_INDEX_COST);
    }

    /// Whether the graph and the index are built, so that no later call builds either.
    #[must_use]
    #[inline]
    pub fn is_prepared(&self) -> bool {
        self.shared.index.is_built()
    }

    /// The bytes now held for the board, its graph, the index and idle search buffers.
    ///
    /// Clones share all of them, so count them once.
    #[must_use]
    pub fn memory_usage(&self) -> usize {
        let shared = &self.shared;
        self.board.heap_bytes()
            + self.junctions().map_or(0, Junctions::heap_bytes)
            + shared.index.heap_bytes()
            + shared.approaches.heap_bytes(AStar::heap_bytes)
            + shared.searches.heap_bytes(Search::heap_bytes)
    }

    #[inline]
    fn route(&self, cells: Cells) -> Option<Route> {
        self.board.blocks().route(self.board.walls(), cells)
    }

    /// The distance of a solvable setup.
    #[inline]
    fn travel(&self, cells: Cells, route: Route) -> Option<u64> {
        let Shared { index, searches, .. } = &*self.shared;
        let (graph, target) = (self.board.state_graph(), cells.target);
        let approach = self.approach(cells, route);
        if let Some(labels) = index.labels() {
            let (shape, steps) = (graph.shape(), approach.steps());
            return Some(at_either_width!(labels, labels => labels.distance(shape, cells, route, steps)));
        }
        let (moves, settled) = searches.with(|search| {
            let moves = match index.landmarks() {
                Some(landmarks) => at_either_width!(landmarks, landmarks => {
                    guided::by_landmarks(search, graph, &approach, landmarks, target, route.arrivals)
                }),
                None => guided::by_geometry(search, graph, &approach, target),
            };
            (moves, search.settled())
        });
        self.charge(settled);
        moves
    }

    #[inline]
    fn approach(&self, cells: Cells, route: Route) -> Approach {
        let graph = self.board.state_graph();
        let mut approach = Approach::new(graph.shape(), cells, route.departures);
        if let Some(junctions) = self.junctions() {
            junctions.run(self.board.walls(), &mut approach);
        } else if let Some(bitboard) = graph.bitboard() {
            approach.flood(bitboard);
        } else {
            let detours = graph.detours(cells.start);
            self.shared.approaches.with(|search| search.run(self.board.walls(), detours, &mut approach));
        }
        approach
    }

    /// Counts a search towards the index, and builds a cheap one once it would have paid.
    fn charge(&self, settled: u64) {
        if !self.is_prepared() {
            // Even a search that settles nothing takes longer than a lookup.
            let cost = settled + 8;
            let spent = self.shared.spent.fetch_add(cost, Ordering::Relaxed) + cost;
            if self.index_cost() <= spent.min(UNASKED_INDEX_COST) {
                self.prepare();
            }
        }
    }

    fn index_cost(&self) -> u64 {
        Index::cost(&self.board, self.shared.budget)
    }

    #[inline]
    fn junctions(&self) -> Option<&Junctions> {
        self.shared.junctions.get()?.as_ref()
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
