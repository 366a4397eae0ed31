use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, Weak};

use crate::graph::{Blocks, StateGraph};
use crate::grid::{self, BoardError, Pos, Shape, Walls};
use crate::threads::ThreadLimit;

/// A grid of walls and open cells.
///
/// Cloning is cheap, and clones share the [`StateGraph`], which is built on first use. As text, a
/// board is rows of `#` for a wall and `.` for an open cell.
///
/// ```
/// use huarong::{Board, Pos};
///
/// let mut board = Board::new(2, 3)?;
/// board.set_wall(Pos::new(0, 1), true)?;
/// assert_eq!(board, ".#.\n...".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Equality and hashing look at the walls only, so a board is a sound map key. Clippy sees the lazy
/// graph and warns of `mutable_key_type`; put
/// `ignore-interior-mutability = ["huarong::Board", ".."]` in your `clippy.toml` to tell it so.
#[derive(Clone)]
pub struct Board(Arc<Layers>);

struct Layers {
    walls: Walls,
    blocks: OnceLock<Blocks>,
    graph: OnceLock<StateGraph>,
    /// What solvers have prepared for this board, for as long as they hold it.
    prepared: Mutex<Vec<Weak<dyn Any + Send + Sync>>>,
}

impl Layers {
    const fn new(walls: Walls) -> Self {
        Self { walls, blocks: OnceLock::new(), graph: OnceLock::new(), prepared: Mutex::new(Vec::new()) }
    }
}

impl Clone for Layers {
    /// Layers are copied only to be edited, which outdates all but the walls.
    fn clone(&self) -> Self {
        Self::new(self.walls.clone())
    }
}

impl Board {
    /// The most cells that a board can have: 2²⁴, which is 4096×4096 or any shape of that area.
    pub const MAX_CELLS: usize = grid::MAX_CELLS;

    /// A board with no walls.
    ///
    /// # Errors
    ///
    /// If it would have no cells, or more than [`Self::MAX_CELLS`].
    pub fn new(rows: usize, cols: usize) -> Result<Self, BoardError> {
        Self::from_fn(rows, cols, |_| false)
    }

    /// A board with a wall wherever `is_wall` says. It is asked once per cell, in reading order.
    ///
    /// ```
    /// let ring = huarong::Board::from_fn(3, 3, |pos| pos.row == 1 && pos.col == 1)?;
    /// assert_eq!(ring.to_string(), "...\n.#.\n...\n");
    /// # Ok::<(), huarong::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it would have no cells, or more than [`Self::MAX_CELLS`].
    pub fn from_fn(rows: usize, cols: usize, is_wall: impl FnMut(Pos) -> bool) -> Result<Self, BoardError> {
        Ok(Self::with_shape(Shape::new(rows, cols)?, is_wall))
    }

    pub(crate) fn with_shape(shape: Shape, is_wall: impl FnMut(Pos) -> bool) -> Self {
        Self(Arc::new(Layers::new(Walls::from_fn(shape, is_wall))))
    }

    /// The height.
    #[must_use]
    #[inline]
    pub fn rows(&self) -> usize {
        self.shape().rows()
    }

    /// The width.
    #[must_use]
    #[inline]
    pub fn cols(&self) -> usize {
        self.shape().cols()
    }

    /// Whether `pos` is a wall. Everything off the board is.
    #[must_use]
    #[inline]
    pub fn is_wall(&self, pos: Pos) -> bool {
        self.walls().is_wall(pos)
    }

    /// The positions that are not walls, in reading order.
    ///
    /// ```
    /// let board: huarong::Board = "#.\n..".parse()?;
    /// assert_eq!(board.open_positions().next(), Some(huarong::Pos::new(0, 1)));
    /// # Ok::<(), huarong::format::ParseError>(())
    /// ```
    pub fn open_positions(&self) -> impl Iterator<Item = Pos> + Clone + Send + Sync + use<> {
        let board = self.clone();
        self.shape().positions().filter(move |&pos| !board.is_wall(pos))
    }

    /// Builds or removes a wall. If that changes the board, it drops its graph; clones and solvers
    /// keep the board as it was.
    ///
    /// # Errors
    ///
    /// If `pos` is off the board.
    pub fn set_wall(&mut self, pos: Pos, is_wall: bool) -> Result<(), BoardError> {
        let cell = self.shape().cell(pos).ok_or(BoardError::OffBoard { pos })?;
        if self.is_wall(pos) != is_wall {
            let layers = Arc::make_mut(&mut self.0);
            layers.walls.set(cell, is_wall);
            layers.blocks.take();
            layers.graph.take();
            layers.prepared = Mutex::new(Vec::new());
        }
        Ok(())
    }

    /// The state graph. The first call builds it, in time about proportional to the area.
    #[must_use]
    #[inline]
    pub fn state_graph(&self) -> &StateGraph {
        self.state_graph_with(None)
    }

    /// The state graph, built if need be on at most `limit` threads.
    #[inline]
    pub(crate) fn state_graph_with(&self, limit: ThreadLimit) -> &StateGraph {
        self.0.graph.get_or_init(|| StateGraph::new(self.walls(), self.blocks(), limit))
    }

    #[inline]
    pub(crate) fn walls(&self) -> &Walls {
        &self.0.walls
    }

    #[inline]
    pub(crate) fn shape(&self) -> &Shape {
        self.walls().shape()
    }

    #[inline]
    pub(crate) fn blocks(&self) -> &Blocks {
        self.0.blocks.get_or_init(|| Blocks::new(self.walls()))
    }

    /// Lets all who have this board [`recall`](Self::recall) what was `prepared` for it.
    pub(crate) fn remember(&self, prepared: Weak<dyn Any + Send + Sync>) {
        let mut all = self.0.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|earlier| earlier.strong_count() > 0);
        all.push(prepared);
    }

    /// All that was prepared for this board and is still held.
    pub(crate) fn recall<T: Any + Send + Sync>(&self) -> Vec<Arc<T>> {
        let all = self.0.prepared.lock().unwrap_or_else(PoisonError::into_inner);
        all.iter().filter_map(|prepared| prepared.upgrade()?.downcast().ok()).collect()
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let Layers { walls, blocks, graph, .. } = &*self.0;
        walls.heap_bytes()
            + blocks.get().map_or(0, Blocks::heap_bytes)
            + graph.get().map_or(0, StateGraph::heap_bytes)
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.walls() == other.walls()
    }
}

impl Eq for Board {}

impl Hash for Board {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.walls().hash(state);
    }
}

impl fmt::Debug for Board {
    /// Shows the walls of a small board, so that a failed assertion can be read.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({}x{}", self.rows(), self.cols())?;
        if self.shape().area() <= 64 * 64 {
            for pos in self.shape().positions() {
                f.write_str(if pos.col == 0 { " " } else { "" })?;
                f.write_str(if self.is_wall(pos) { "#" } else { "." })?;
            }
        }
        f.write_str(")")
    }
}
