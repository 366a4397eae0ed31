//! Distances and best moves to one target, from any position.

use std::fmt;
use std::iter::FusedIterator;
use std::sync::{Arc, OnceLock};

use super::Solver;
use super::question::Question;
use super::router::TargetSearch;
use crate::graph::Onward;
use crate::grid::{Cell, Move, Placement, Pos, SetupError, Sides};

/// The distance and the best moves to one target, from any position.
///
/// It comes from [`Solver::to_target`](crate::Solver::to_target). If the solver has an index, a question
/// costs a few queries. If not, it costs at most one flood fill of the board, and far less when the
/// empty cell is near the tile. Its questions count towards the solver's index like any others. Cloning is cheap.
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
pub struct TargetMap(Arc<MapParts>);

struct MapParts {
    solver: Solver,
    target: Pos,
    from_target: TargetSearch,
}

impl TargetMap {
    /// A map that is exact for positions up to `radius` moves away.
    pub(super) fn new(solver: &Solver, target: Cell, radius: u64) -> Self {
        let from_target = TargetSearch { radius, search: OnceLock::new() };
        let target = solver.board().shape().pos(target);
        Self(Arc::new(MapParts { solver: solver.clone(), target, from_target }))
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
        Ok(match self.question(Placement { empty, tile })? {
            Some((question, onward)) => Some(self.solver().router().approach(question, &onward)),
            None => (tile == self.target()).then_some(0),
        })
    }

    /// Every move that lowers the distance, the canonical one first. There is none if the tile is on
    /// the target or cannot get there.
    ///
    /// # Errors
    ///
    /// If either position is a wall or off the board, or they are the same.
    pub fn best_moves(&self, empty: Pos, tile: Pos) -> Result<BestMoves, SetupError> {
        let position = Placement { empty, tile };
        let directions = match self.question(position)? {
            Some((question, onward)) => self.solver().router().best_directions(question, &onward),
            None => Sides::NONE,
        };
        Ok(BestMoves { position, directions })
    }

    #[inline]
    pub(crate) fn solver(&self) -> &Solver {
        &self.0.solver
    }

    /// A position with its moves onward, or `None` if there is no move to make.
    pub(super) fn question(&self, position: Placement) -> Result<Option<(Question, Onward)>, SetupError> {
        let solver = self.solver();
        let setup = position.setup(self.target()).validate(solver.board().walls())?;
        let Some(question) = solver.question(setup) else { return Ok(None) };
        Ok(Some((question, solver.router().onward(question, &self.0.from_target))))
    }
}

impl fmt::Debug for TargetMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TargetMap")
            .field("board", self.solver().board())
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
