//! Distances and best moves to one target, from any position.
//!
//! The map holds each node's distance from the target's edges. A position's distance is the least,
//! over the tile's exits, of the empty cell's walk there, the slide, and that exit's distance. One
//! flood from all the exits together finds it, and keeps every tied exit open on the way.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use smallvec::SmallVec;

use super::pool::Pool;
use crate::board::Board;
use crate::graph::{Crossing, Node, Search};
use crate::grid::{Cell, Cells, Direction, Distances, Flood, Move, Pos, Position, Setup, SetupError, Sides};

/// The distance and the best moves to one target, from any position.
///
/// It comes from [`Solver::to_target`](crate::Solver::to_target). A question costs at most one flood
/// fill of the board, and far less when the empty cell is near the tile. Cloning is cheap.
///
/// ```
/// use huarong::{Board, Direction, Pos, Solver};
///
/// let map = Solver::new(&Board::new(3, 3)?).to_target(Pos::new(0, 0))?;
/// let (empty, tile) = (Pos::new(0, 0), Pos::new(1, 1));
/// assert_eq!(map.distance(empty, tile)?, Some(5));
/// let best: Vec<Direction> = map.best_moves(empty, tile)?.map(|slide| slide.direction()).collect();
/// assert_eq!(best, [Direction::Up, Direction::Left]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct TargetMap(Arc<Shared>);

struct Shared {
    board: Board,
    target: Pos,
    by_node: Distances,
    floods: Pool<Flood>,
}

impl TargetMap {
    /// A map that is exact for positions up to `radius` moves away.
    pub(super) fn new(board: &Board, target: Cell, radius: u64) -> Self {
        let arrivals = Crossing::out_of(target, board.walls().exits(target));
        Self(Arc::new(Shared {
            board: board.clone(),
            target: board.shape().pos(target),
            by_node: Search::explore(board.state_graph(), arrivals, radius),
            floods: Pool::default(),
        }))
    }

    /// The cell that the chosen tile must reach.
    #[must_use]
    pub fn target(&self) -> Pos {
        self.0.target
    }

    /// The fewest moves that bring the tile at `tile` to the target, or `None` if none do.
    ///
    /// # Errors
    ///
    /// If either position is a wall or off the board, or they are the same.
    pub fn distance(&self, empty: Pos, tile: Pos) -> Result<Option<u64>, SetupError> {
        let cells = self.validate(Position { empty, tile })?;
        if cells.start == cells.target {
            return Ok(Some(0));
        }
        Ok(self.0.floods.with(|flood| self.flood_to_empty(flood, cells)))
    }

    /// Every move that lowers the distance, the canonical one first. There is none if the tile is on
    /// the target or cannot get there.
    ///
    /// # Errors
    ///
    /// If either position is a wall or off the board, or they are the same.
    pub fn best_moves(&self, empty: Pos, tile: Pos) -> Result<BestMoves, SetupError> {
        let position = Position { empty, tile };
        let cells = self.validate(position)?;
        let directions =
            self.0.floods.with(|flood| Some(self.descents(cells, self.flood_to_empty(flood, cells)?, flood)));
        Ok(BestMoves { position, directions: directions.unwrap_or(Sides::NONE) })
    }

    pub(super) fn validate(&self, position: Position) -> Result<Cells, SetupError> {
        Setup { empty: position.empty, start: position.tile, target: self.0.target }
            .validate(self.0.board.walls())
    }

    /// Labels cells with the distance that the position would have with the empty cell there, out to
    /// the real empty cell. `None` if there is no move to make.
    pub(super) fn flood_to_empty(&self, flood: &mut Flood, cells: Cells) -> Option<u64> {
        let board = &self.0.board;
        if cells.start == cells.target {
            return None;
        }
        let sides = board.blocks().route(board.walls(), cells)?.departures;
        let source = |side| Some((self.moves_by(cells.start, side)?, board.shape().step(cells.start, side)));
        let mut sources: SmallVec<[(u64, Cell); 4]> = sides.filter_map(source).collect();
        sources.sort_unstable();
        flood.run(board.walls(), &sources, Some(cells.start), cells.empty)
    }

    /// The directions that lower a position's `distance`. The `flood` must be from the same tile,
    /// and reach at least as far.
    #[inline]
    pub(super) fn descents(&self, cells: Cells, distance: u64, flood: &Flood) -> Sides {
        let walls = self.0.board.walls();
        Sides::from_fn(|direction| {
            let side = direction.opposite();
            let origin = walls.shape().step(cells.empty, side);
            walls.exits(cells.empty).contains(side)
                && if origin == cells.start {
                    self.moves_by(origin, direction) == Some(distance)
                } else {
                    flood.distance(origin) == Some(distance - 1)
                }
        })
    }

    /// The moves needed if the first takes the tile out of `tile` by `side`.
    #[inline]
    fn moves_by(&self, tile: Cell, side: Direction) -> Option<u64> {
        Some(self.0.by_node.get(Node::beside(self.0.board.shape(), tile, side).index())? + 1)
    }
}

impl fmt::Debug for TargetMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TargetMap")
            .field("board", &self.0.board)
            .field("target", &self.0.target)
            .finish_non_exhaustive()
    }
}

/// The optimal moves from one position, in the order Up, Down, Left, Right.
///
/// See [`TargetMap::best_moves`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use = "iterators are lazy"]
pub struct BestMoves {
    position: Position,
    directions: Sides,
}

impl Iterator for BestMoves {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        self.directions.next().map(|direction| self.position.preview(direction))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.directions.size_hint()
    }
}

impl ExactSizeIterator for BestMoves {}

impl FusedIterator for BestMoves {}
