use super::{Pieces, ReplayError};
use crate::board::Board;
use crate::grid::{Direction, Move, Placement, Setup, SetupError};

/// A board with a setup that is valid on it, though perhaps not solvable.
///
/// As text it is a [level](crate::format::level).
///
/// ```
/// use huarong::{Direction::*, Puzzle};
///
/// let puzzle: Puzzle = "_ST\n...".parse()?;
/// assert_eq!(puzzle.check([Up, Left, Left, Down, Right])?, 5);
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

    /// The empty cell, the chosen tile and the target.
    #[must_use]
    pub const fn setup(&self) -> Setup {
        self.setup
    }

    /// Plays `moves` and returns their number if they solve the puzzle, optimally or not.
    ///
    /// # Errors
    ///
    /// If a move is illegal, or the chosen tile is not on the target after the last one.
    pub fn check(&self, moves: impl IntoIterator<Item = impl Into<Direction>>) -> Result<u64, ReplayError> {
        let moves = Move::chain(self.setup.empty, moves.into_iter().map(Into::into));
        Placement::opening(self.setup).replay(self.board.walls(), moves, |tile| tile == self.setup.target)
    }
}
