use super::{Position, Setup, SetupError};
use crate::board::Board;
use crate::grid::{Direction, Pos};
use crate::play::{self, Pieces, ReplayError};

/// A board with a [`Setup`] that is valid on it, though perhaps not solvable.
///
/// As text it is a [level](crate::format::level) that may have several of each symbol.
///
/// ```
/// use huarong::{Direction::Right, Pos, multi::Puzzle};
///
/// let puzzle: Puzzle = "S_+".parse()?;
/// assert_eq!(puzzle.check([(Pos::new(0, 0), Right), (Pos::new(0, 1), Right)])?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    board: Board,
    setup: Setup,
}

impl Puzzle {
    /// Joins a board and a setup.
    ///
    /// # Errors
    ///
    /// If the setup is not valid on the board.
    pub fn new(board: Board, setup: Setup) -> Result<Self, SetupError> {
        setup.validate(board.walls())?;
        Ok(Self { board, setup })
    }

    /// The walls.
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The chosen tiles, the empty cells and the targets.
    #[must_use]
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Plays `moves` and returns their number if they solve the puzzle, optimally or not. Each is a
    /// [`Move`](crate::Move), or the position of a tile with the way that it slides.
    ///
    /// # Errors
    ///
    /// If a move is illegal, or some chosen tile has reached no target after the last one.
    pub fn check(
        &self,
        moves: impl IntoIterator<Item = impl Into<(Pos, Direction)>>,
    ) -> Result<u64, ReplayError> {
        let mut position = Position::opening(self.board.shape(), &self.setup);
        let is_target = |tile| self.setup.targets().contains(&tile);
        position.replay(self.board.walls(), moves.into_iter().map(Into::into), is_target)
    }
}

impl From<play::Puzzle> for Puzzle {
    fn from(puzzle: play::Puzzle) -> Self {
        Self { board: puzzle.board().clone(), setup: puzzle.setup().into() }
    }
}

/// A [`Puzzle`] is no plain [`Puzzle`](crate::Puzzle), since it has several of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("the level has several chosen tiles, empty cells or targets")]
#[non_exhaustive]
pub struct NotSingle;

impl TryFrom<Puzzle> for play::Puzzle {
    type Error = NotSingle;

    /// The same level, if it has one chosen tile, one empty cell and one target.
    fn try_from(puzzle: Puzzle) -> Result<Self, NotSingle> {
        let setup = puzzle.setup.single().ok_or(NotSingle)?;
        Ok(Self::new(puzzle.board, setup).expect("the setup is valid"))
    }
}
