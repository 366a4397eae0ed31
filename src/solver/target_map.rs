//! Distances and best moves to one target, from any position.
//!
//! A position's distance is the least, over the tile's exits, of the empty cell's walk there and the
//! moves onward. An index answers both parts. Without one, a search from the target gives the moves
//! onward, and one flood from all the exits together gives the walks, with every tied exit kept open.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Solver;
use crate::board::Board;
use crate::graph::{Crossing, Node, Search};
use crate::grid::{Cell, Direction, Flood, Move, Placement, Pos, Setup, SetupError, Sides, ValidSetup};
use crate::index::{Index, NO_WAY, Onward};
use crate::pool::Pool;

/// The distance and the best moves to one target, from any position.
///
/// It comes from [`Solver::to_target`](crate::Solver::to_target). If the solver had an index, a question
/// costs a few queries. If not, it costs at most one flood fill of the board, and far less when the
/// empty cell is near the tile. Cloning is cheap.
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
    solver: Solver,
    target: Pos,
    /// The distances from the target, unless the solver's index gives them.
    searched: Option<Box<Search>>,
    floods: Pool<Flood>,
}

/// A position that is solvable and not yet won.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    pub empty: Cell,
    pub tile: Cell,
    pub onward: Onward,
}

impl TargetMap {
    /// A map that is exact for positions up to `radius` moves away.
    pub(super) fn new(solver: &Solver, target: Cell, radius: u64) -> Self {
        let (board, shape) = (solver.board(), solver.board().shape());
        let searched = solver.index().is_none().then(|| {
            let mut search = Box::<Search>::default();
            search.reset(shape);
            search.explore(
                shape,
                board.state_graph().metric(),
                Crossing::out_of(target, board.walls().exits(target)),
                radius,
            );
            search
        });
        Self(Arc::new(Shared {
            solver: solver.clone(),
            target: shape.pos(target),
            searched,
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
        let cells = self.validate(Placement { empty, tile })?;
        if cells.start == cells.target {
            return Ok(Some(0));
        }
        Ok(self.outlook(cells).and_then(|outlook| match self.index() {
            Some(index) => Some(index.approach(outlook.empty, outlook.tile, &outlook.onward)),
            None => self.0.floods.with(|flood| self.flood_to_empty(flood, &outlook)),
        }))
    }

    /// Every move that lowers the distance, the canonical one first. There is none if the tile is on
    /// the target or cannot get there.
    ///
    /// # Errors
    ///
    /// If either position is a wall or off the board, or they are the same.
    pub fn best_moves(&self, empty: Pos, tile: Pos) -> Result<BestMoves, SetupError> {
        let position = Placement { empty, tile };
        let Some(outlook) = self.outlook(self.validate(position)?) else {
            return Ok(BestMoves { position, directions: Sides::NONE });
        };
        let directions = match self.index() {
            Some(index) => {
                let ask = |empty| Some(index.approach(empty, outlook.tile, &outlook.onward));
                self.descents(&outlook, ask(outlook.empty), ask).collect()
            }
            None => self.0.floods.with(|flood| {
                let distance = self.flood_to_empty(flood, &outlook);
                self.descents(&outlook, distance, |empty| flood.distance(empty)).collect()
            }),
        };
        Ok(BestMoves { position, directions })
    }

    pub(super) fn validate(&self, position: Placement) -> Result<ValidSetup, SetupError> {
        Setup { empty: position.empty, start: position.tile, target: self.0.target }
            .validate(self.board().walls())
    }

    #[inline]
    pub(super) fn board(&self) -> &Board {
        self.0.solver.board()
    }

    /// The index, if the map was made with one.
    #[inline]
    pub(super) fn index(&self) -> Option<&Index> {
        self.0.solver.index().filter(|_| self.0.searched.is_none())
    }

    /// `None` if there is no move to make.
    pub(super) fn outlook(&self, setup: ValidSetup) -> Option<Outlook> {
        let ValidSetup { empty, start: tile, target } = setup;
        if tile == target {
            return None;
        }
        let departures = self.0.solver.departures(setup)?;
        let onward = match &self.0.searched {
            None => self.index()?.onward(target, tile, departures),
            Some(search) => {
                let mut onward = [NO_WAY; 4];
                for side in departures {
                    let beyond = search.distance(Node::beside(self.board().shape(), tile, side));
                    onward[side.index()] = beyond.map_or(NO_WAY, |moves| moves + 1);
                }
                onward
            }
        };
        Some(Outlook { empty, tile, onward })
    }

    /// Labels cells with the distance that the position would have with the empty cell there, out to
    /// the real empty cell.
    pub(super) fn flood_to_empty(&self, flood: &mut Flood, outlook: &Outlook) -> Option<u64> {
        let source =
            |side: Direction| (outlook.onward[side.index()], self.board().shape().step(outlook.tile, side));
        let mut sources: SmallVec<[(u64, Cell); 4]> =
            Direction::ALL.into_iter().map(source).filter(|&(moves, _)| moves != NO_WAY).collect();
        sources.sort_unstable();
        flood.run(self.board().walls(), &sources, Some(outlook.tile), outlook.empty)
    }

    /// The directions that lower a position's `distance`. `distance_from` gives the distance with the
    /// empty cell elsewhere, at least where that is less.
    #[inline]
    pub(super) fn descents(
        &self,
        outlook: &Outlook,
        distance: Option<u64>,
        distance_from: impl Fn(Cell) -> Option<u64>,
    ) -> impl Iterator<Item = Direction> {
        let walls = self.board().walls();
        Direction::ALL.into_iter().filter(move |direction| {
            let side = direction.opposite();
            let origin = walls.shape().step(outlook.empty, side);
            walls.exits(outlook.empty).contains(side)
                && if origin == outlook.tile {
                    Some(outlook.onward[direction.index()]) == distance
                } else {
                    distance_from(origin).is_some_and(|moves| Some(moves + 1) == distance)
                }
        })
    }
}

impl fmt::Debug for TargetMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TargetMap")
            .field("board", self.board())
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
    position: Placement,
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
