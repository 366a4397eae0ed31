use std::fmt;
use std::sync::Arc;

use crate::grid::{Pos, Setup, SetupError, Shape};
use crate::solver::Solver;

pub(super) const UNREACHED: u64 = u64::MAX;

/// The fewest moves to every target, from one position. It comes from [`Solver::reach`].
#[derive(Clone, PartialEq, Eq)]
pub struct Reach {
    shape: Shape,
    /// By cell.
    moves: Arc<Vec<u64>>,
}

impl Reach {
    /// The fewest moves that bring the tile to `target`. `None` if none do, or it is no open cell.
    #[must_use]
    pub fn distance(&self, target: Pos) -> Option<u64> {
        Some(self.moves[self.shape.cell(target)?.index()]).filter(|&moves| moves != UNREACHED)
    }

    /// Every target that can be reached, with its moves, in reading order. The start is one.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, u64)> + Clone + Send + Sync + use<> {
        let reach = self.clone();
        self.shape.positions().filter_map(move |pos| Some((pos, reach.distance(pos)?)))
    }
}

impl fmt::Debug for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reach").field("targets", &self.iter().count()).finish_non_exhaustive()
    }
}

impl Solver {
    /// The cost of every target for the tile at `start`, in one search.
    ///
    /// ```
    /// # use huarong::{Board, Pos, Solver};
    /// let reach = Solver::new(&Board::new(3, 3)?).reach(Pos::new(0, 0), Pos::new(2, 2))?;
    /// assert_eq!(reach.distance(Pos::new(0, 0)), Some(13));
    /// assert_eq!(reach.iter().count(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If either position is a wall or off the board, or they are the same.
    pub fn reach(&self, empty: Pos, start: Pos) -> Result<Reach, SetupError> {
        let (walls, blocks) = (self.board.walls(), self.board.blocks());
        let setup = Setup { empty, start, target: start }.validate(walls)?;
        let mut moves = vec![UNREACHED; walls.shape().area()];
        if let Some(block) = blocks.facing(walls, setup.start, setup.empty) {
            let (metric, searcher) = (self.graph().metric(), &self.routers.searcher);
            let (departures, mut patience) = (blocks.exits_in(walls, setup.start, block), u64::MAX);
            let first_moves = searcher.first_moves(setup.empty, setup.start, departures, &mut patience);
            searcher.searches.with(|search| {
                search.reset(walls.shape());
                search.explore(walls.shape(), metric, first_moves.into_iter().flatten(), |cost, cell| {
                    moves[cell.index()] = cost.min(moves[cell.index()]);
                    false
                });
            });
        }
        moves[setup.start.index()] = 0;
        Ok(Reach { shape: *walls.shape(), moves: Arc::new(moves) })
    }
}
