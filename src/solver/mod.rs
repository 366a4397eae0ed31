//! Answers to questions about one board.

mod approach;
mod batch;
mod design;
mod index_router;
mod question;
mod router;
mod routers;
mod searcher;
mod solution;
mod target_map;
mod tile_moves;
mod tuning;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

pub use design::{Obstacle, Reach, TooLarge};
use question::Question;
use router::{Means, Router};
use routers::Routers;
pub use solution::{Moves, Solution};
pub use target_map::{BestMoves, TargetMap};

use crate::board::Board;
use crate::graph::StateGraph;
use crate::grid::{Pos, Role, Setup, SetupError, ValidSetup};
use crate::threads::ThreadLimit;

/// Finds the fewest moves that bring the chosen tile to its target, on one board.
///
/// It precomputes as much as pays: the board's graph at the first solvable query, and an *index*
/// once the searching that this would have saved has cost about as much as building it. So a few questions
/// build no index, and many take at most about twice as long as if it had been built first. Answers never
/// depend on what is built. Threads can share a solver, and clones share all that it has built.
///
/// **The one call that builds the index takes as long as [`Self::prepare`]**, which is up to a few seconds for a million cells,
/// and takes memory up to the [budget](Self::with_memory_budget). Other threads go on searching meanwhile. To avoid that
/// pause, call `prepare` while loading, or set a budget of 0.
///
/// For the nearest of several targets, or for several empty cells, see [`multi::Planner`](crate::multi::Planner).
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
    thread_limit: ThreadLimit,
    routers: Arc<Routers>,
}

impl Solver {
    /// A solver for `board` as it is now. This builds nothing.
    #[must_use]
    pub fn new(board: &Board) -> Self {
        let budget = (64 * board.shape().area()).max(256 << 20);
        Self { board: board.clone(), thread_limit: None, routers: Routers::building(board, budget) }
    }

    /// A solver that never builds an index. It takes one as soon as any live solver has it for a clone of `board`.
    pub(crate) fn borrowing(board: &Board) -> Self {
        Self { board: board.clone(), thread_limit: None, routers: Routers::borrowing(board, None) }
    }

    /// A borrowing solver for `board`. If this one is for the same walls, it is kept alive as a lender.
    pub(crate) fn lent_for(&self, board: &Board) -> Self {
        if self.board != *board {
            return Self::borrowing(board);
        }
        Self { routers: Routers::borrowing(&self.board, Some(self.routers.clone())), ..self.clone() }
    }

    /// This solver if it is for `board`, and otherwise a borrowing one that is.
    pub(crate) fn for_board(&self, board: &Board) -> Self {
        if self.board == *board { self.clone() } else { Self::borrowing(board) }
    }

    /// A solver for the same board whose index takes at most `bytes`; 0 means no index.
    ///
    /// The default is 256 MiB or 64 bytes a cell, whichever is more. Queries slow down as the
    /// budget falls: on a million cells with scattered walls the index still helps at 16 bytes a cell, and
    /// none is built at 4. It does not cover the graph or the search buffers.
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
        Self { routers: Routers::building(&self.board, bytes), ..self }
    }

    /// The same solver, working on at most `threads` threads, the calling one included. So 1 starts none.
    ///
    /// With 0, the default, it uses as many as the rayon pool that calls it has. Called from outside any
    /// pool, it uses `RAYON_NUM_THREADS` or else every core: the size of rayon's global pool is *not*
    /// obeyed there, since asking for it would start that pool. It never uses more threads than there
    /// are cores, and without the `rayon` feature it starts none.
    ///
    /// The threads are the crate's own, so a solver is safe inside a `LazyLock` or a rayon job.
    ///
    /// ```
    /// # use huarong::{Board, Solver};
    /// let solver = Solver::new(&Board::new(200, 200)?).with_threads(1);
    /// solver.prepare();
    /// # Ok::<(), huarong::BoardError>(())
    /// ```
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { thread_limit: NonZeroUsize::new(threads), ..self }
    }

    /// The board that this solver answers for.
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The fewest moves that bring the tile at `start` to `target`.
    ///
    /// `None` means that there is no solution *or* that the setup is invalid. [`Self::distance`] tells them apart.
    ///
    /// # Panics
    ///
    /// If the answer is over `u32::MAX`, which [`Self::distance`] can give. That cannot happen on a board of up to
    /// 65,536 open cells, such as 256×256, since it has fewer positions than that.
    #[must_use]
    #[track_caller]
    pub fn query(&self, empty: Pos, start: Pos, target: Pos) -> Option<u32> {
        let moves = self.distance(Setup { empty, start, target }).ok()??;
        let Ok(moves) = u32::try_from(moves) else {
            panic!("{moves} moves do not fit the u32 of `Solver::query`; call `Solver::distance`");
        };
        Some(moves)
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
        Ok(self.distance_by(setup, Means::Search)?.map(|(moves, _)| moves))
    }

    /// The same, and how it was found. The `first` means is tried first.
    #[inline]
    fn distance_by(&self, setup: Setup, first: Means) -> Result<Option<(u64, Means)>, SetupError> {
        let cells = setup.validate(self.board.walls())?;
        if cells.start == cells.target {
            return Ok(Some((0, first)));
        }
        let Some(question) = self.question(cells) else { return Ok(None) };
        Ok(Some(self.router().distance(question, first)))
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
        Ok(cells.start == cells.target || self.board.blocks().departures(self.board.walls(), cells).is_some())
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
        let solution =
            |(moves, means)| Solution::new(TargetMap::new(self, target, moves), setup, moves, means);
        Ok(self.distance_by(setup, Means::Search)?.map(solution))
    }

    /// The distance and the best moves to `target` from every position. Unless the solver has an index,
    /// its first question searches the whole board.
    ///
    /// See [`TargetMap`] for an example.
    ///
    /// # Errors
    ///
    /// If `target` is a wall or off the board.
    pub fn to_target(&self, target: Pos) -> Result<TargetMap, SetupError> {
        Ok(TargetMap::new(self, Role::Target.locate(target, self.board.walls())?, u64::MAX))
    }

    /// Builds the graph and the index now. With the `rayon` feature, a large board uses several
    /// [threads](Self::with_threads).
    ///
    /// While this solver or a clone lives, a [`Game`](crate::Game) or [`Rating`](crate::Rating) on a
    /// clone of its board uses the index too, even if it was made earlier.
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
        self.routers.build(self.thread_limit);
    }

    /// Whether the graph and the index are built, so that no later call builds either.
    #[must_use]
    #[inline]
    pub fn is_prepared(&self) -> bool {
        self.routers.is_prepared()
    }

    /// The bytes now held for the board, its graph, the index and idle search buffers.
    ///
    /// Clones share all of them, so count them once.
    #[must_use]
    pub fn memory_usage(&self) -> usize {
        let index_bytes = self.routers.indexed().map_or(0, Router::heap_bytes);
        self.board.heap_bytes() + index_bytes + self.routers.searcher.heap_bytes()
    }

    /// The board's graph, built if need be on this solver's threads.
    #[inline]
    pub(crate) fn graph(&self) -> &StateGraph {
        self.board.state_graph_with(self.thread_limit)
    }

    /// The nearest of `targets` that the tile can reach, and the first of those that are equally near.
    pub(crate) fn nearest(&self, empty: Pos, start: Pos, targets: &[Pos]) -> Result<Option<Pos>, SetupError> {
        self.routers.before_question(self.thread_limit);
        let reach = if self.routers.indexed().is_some() { None } else { Some(self.reach(empty, start)?) };
        let mut nearest = None;
        for &target in targets {
            let moves = match &reach {
                Some(reach) => reach.distance(target),
                None => self.distance(Setup { empty, start, target })?,
            };
            nearest = moves.map(|moves| (moves, target)).into_iter().chain(nearest).min();
        }
        if reach.is_some() {
            self.routers.searcher.charge(self.graph().node_count() as u64, targets.len());
        }
        Ok(nearest.map(|(_, target)| target))
    }

    /// `None` if the setup is won or unsolvable. Otherwise all that its answer is due is built.
    #[inline]
    fn question(&self, setup: ValidSetup) -> Option<Question> {
        if setup.start == setup.target {
            return None;
        }
        let departures = self.board.blocks().departures(self.board.walls(), setup)?;
        self.graph();
        self.routers.before_question(self.thread_limit);
        Some(Question { empty: setup.empty, tile: setup.start, target: setup.target, departures })
    }

    /// The index if there is one, and otherwise the searcher.
    #[inline]
    fn router(&self) -> &dyn Router {
        self.routers.indexed().unwrap_or(&*self.routers.searcher)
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
