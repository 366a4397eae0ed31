use crate::board::Board;
use crate::grid::{Direction, Placement, Pos, Setup, SetupError};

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

/// Why a list of moves does not solve a [`Puzzle`]. Messages count moves from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// There is no tile to make a move.
    #[error("move {} is illegal: no tile can slide {direction:?}", index.saturating_add(1))]
    IllegalMove {
        /// The number of legal moves before it.
        index: u64,
        /// The way it would slide.
        direction: Direction,
    },
    /// Every move is legal, but the chosen tile ends elsewhere.
    #[error("the chosen tile ends at row {}, column {}, off the target", tile.row, tile.col)]
    OffTarget {
        /// Where the chosen tile ends.
        tile: Pos,
    },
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
        let mut position = Placement::opening(self.setup);
        let mut count = 0;
        for direction in moves.into_iter().map(Into::into) {
            if !position.allows(self.board.walls(), direction) {
                return Err(ReplayError::IllegalMove { index: count, direction });
            }
            position.slide(direction);
            count += 1;
        }
        if position.tile == self.setup.target {
            Ok(count)
        } else {
            Err(ReplayError::OffTarget { tile: position.tile })
        }
    }
}
