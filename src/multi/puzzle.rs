use super::{Layout, Setup, SetupError};
use crate::board::Board;
use crate::game::Pieces;
use crate::grid::{Direction, Pos, Role};
use crate::puzzle::{self, ReplayError};

/// A board with a [`Setup`] that is valid on it, though perhaps not solvable.
///
/// As text it is a [level](crate::format::level) that may have several of `_`, `T` and `+`.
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
        setup.check(board.walls())?;
        Ok(Self { board, setup })
    }

    /// The walls.
    #[must_use]
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The chosen tile, the empty cells and the targets.
    #[must_use]
    pub const fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Plays `moves` and returns their number if they solve the puzzle, optimally or not. Each is a
    /// [`Move`](crate::Move), or the position of a tile with the way that it slides.
    ///
    /// # Errors
    ///
    /// If a move is illegal, or the chosen tile is on no target after the last one.
    pub fn check(
        &self,
        moves: impl IntoIterator<Item = impl Into<(Pos, Direction)>>,
    ) -> Result<u64, ReplayError> {
        let (mut layout, mut count) = (Layout::opening(&self.setup), 0);
        for (origin, direction) in moves.into_iter().map(Into::into) {
            let slide = layout.legal_move(self.board.walls(), origin, direction);
            layout.apply(slide.ok_or(ReplayError::IllegalMove { index: count, direction })?);
            count += 1;
        }
        if self.setup.has(layout.tile, Role::Target) {
            Ok(count)
        } else {
            Err(ReplayError::OffTarget { tile: layout.tile })
        }
    }
}

impl From<puzzle::Puzzle> for Puzzle {
    fn from(puzzle: puzzle::Puzzle) -> Self {
        Self { board: puzzle.board().clone(), setup: puzzle.setup().into() }
    }
}
