//! The plain oracle: breadth-first search over (empty cell, chosen tile).
//!
//! It is slow, short enough to check by eye, and shares no search or neighbour code with
//! [`Solver`](crate::Solver).

use std::collections::VecDeque;

use crate::board::Board;
use crate::grid::{Pos, Setup, SetupError};

/// The most cells that [`distance`] accepts: 64×64, or any shape of that area.
pub const MAX_CELLS: usize = 4096;

/// Why [`distance`] gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The setup is not valid on the board.
    #[error(transparent)]
    Setup(#[from] SetupError),
    /// The board has more than [`MAX_CELLS`] cells.
    #[error("the reference solver takes at most {MAX_CELLS} cells, and the board has {cells}")]
    TooLarge {
        /// The board's area.
        cells: usize,
    },
}

/// The fewest moves that bring the chosen tile to the target, or `None` if none do.
///
/// ```
/// use huarong::{Puzzle, reference};
///
/// let puzzle: Puzzle = "_ST\n...".parse()?;
/// assert_eq!(reference::distance(puzzle.board(), puzzle.setup())?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the setup is invalid, or the board has more than [`MAX_CELLS`] cells.
pub fn distance(board: &Board, setup: Setup) -> Result<Option<u64>, Error> {
    setup.validate(board.walls())?;
    let cells = board.rows() * board.cols();
    if cells > MAX_CELLS {
        return Err(Error::TooLarge { cells });
    }
    let number = |pos: Pos| pos.row * board.cols() + pos.col;
    let mut seen = vec![false; cells * cells];
    let mut is_new = |empty, tile| !std::mem::replace(&mut seen[number(tile) * cells + number(empty)], true);

    let mut queue = VecDeque::from([(setup.empty, setup.start, 0)]);
    while let Some((empty, tile, moves)) = queue.pop_front() {
        if tile == setup.target {
            return Ok(Some(moves));
        }
        for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            // Off the top or left this wraps to a position off the board, which counts as a wall.
            let next = Pos::new(empty.row.wrapping_add_signed(down), empty.col.wrapping_add_signed(right));
            let tile = if next == tile { empty } else { tile };
            if !board.is_wall(next) && is_new(next, tile) {
                queue.push_back((next, tile, moves + 1));
            }
        }
    }
    Ok(None)
}
