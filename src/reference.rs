//! The plain oracle: breadth-first search over (empty cell, chosen tile).
//!
//! It is slow, short enough to check by eye, and shares no search or neighbour code with
//! [`Solver`](crate::Solver).

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::board::Board;
use crate::grid::{Pos, Role, Setup, SetupError};

/// The most cells that [`distance`] accepts: 64×64, or any shape of that area.
pub const MAX_CELLS: usize = 4096;

/// The most positions, times their empty cells, that [`multi_distance`] looks at.
const MAX_MULTI_SIZE: usize = 1 << 25;

/// Added to the number of a cell that holds a chosen tile.
const CHOSEN: u32 = 1 << 31;

/// Why a reference search gave no answer.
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
    /// The search met more positions than it keeps.
    #[error("the reference solver gave up after {positions} positions")]
    TooManyPositions {
        /// How many it met.
        positions: usize,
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
        for next in neighbours(empty) {
            let tile = if next == tile { empty } else { tile };
            if !board.is_wall(next) && is_new(next, tile) {
                queue.push_back((next, tile, moves + 1));
            }
        }
    }
    Ok(None)
}

/// The same for several empty cells, a choice of targets, and one chosen tile or an
/// [order](crate::multi::Setup::order) of several. Each must reach a target, where it leaves the board.
///
/// ```
/// use huarong::{multi::Puzzle, reference};
///
/// let puzzle: Puzzle = "T.S\n..S\n.._".parse()?;
/// let setup = puzzle.setup();
/// assert_eq!(reference::multi_distance(puzzle.board(), setup.starts(), setup.empties(), setup.targets())?, Some(11));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If a cell is a wall or off the board, a start is empty, or the positions to look at, times the
/// empty cells and chosen tiles less one, are more than 2²⁵. That is enough for one chosen tile and 6 empty cells on
/// any 5×5 board.
pub fn multi_distance(
    board: &Board,
    starts: &[Pos],
    empties: &[Pos],
    targets: &[Pos],
) -> Result<Option<u64>, Error> {
    for (role, cells) in [(Role::Empty, empties), (Role::Start, starts), (Role::Target, targets)] {
        for &pos in cells {
            role.locate(pos, board.walls())?;
        }
    }
    if let Some(&pos) = starts.iter().find(|start| empties.contains(start)) {
        return Err(SetupError::EmptyIsStart { pos }.into());
    }
    let number = |pos: Pos| (pos.row * board.cols() + pos.col) as u32;
    let place = |cell: u32| Pos::new(cell as usize / board.cols(), cell as usize % board.cols());
    // The empty cells and the chosen tiles, in order. A tile on a target has left an empty cell.
    let tile_at = |pos: Pos| if targets.contains(&pos) { number(pos) } else { number(pos) + CHOSEN };
    let pieces = empties.iter().copied().map(number).chain(starts.iter().copied().map(tile_at));
    let opening = SmallVec::<[u32; 8]>::from_iter(pieces.collect::<BTreeSet<u32>>());

    let (mut seen, mut queue) = (FxHashSet::from_iter([opening.clone()]), VecDeque::from([(opening, 0)]));
    while let Some((pieces, moves)) = queue.pop_front() {
        let empty_count = pieces.partition_point(|&piece| piece < CHOSEN);
        if empty_count == pieces.len() {
            return Ok(Some(moves));
        }
        for index in 0..empty_count {
            let empty = place(pieces[index]);
            for next in neighbours(empty) {
                if board.is_wall(next) || pieces.contains(&number(next)) {
                    continue;
                }
                let mut after = SmallVec::from_slice(&pieces);
                after[index] = number(next);
                if let Some(tile) = after.iter_mut().find(|piece| **piece == number(next) + CHOSEN) {
                    *tile = tile_at(empty);
                }
                after.sort_unstable();
                if !seen.contains(&after) {
                    seen.insert(after.clone());
                    queue.push_back((after, moves + 1));
                }
                if seen.len() * (pieces.len() - 1) > MAX_MULTI_SIZE {
                    return Err(Error::TooManyPositions { positions: seen.len() });
                }
            }
        }
    }
    Ok(None)
}

/// Off the top or left these wrap to positions off the board, which count as walls.
fn neighbours(Pos { row, col }: Pos) -> impl Iterator<Item = Pos> {
    let steps = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter();
    steps.map(move |(down, right)| Pos::new(row.wrapping_add_signed(down), col.wrapping_add_signed(right)))
}
