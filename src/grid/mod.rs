//! The vocabulary of the puzzle, the wall bitmap, and searches that walk from cell to cell.

mod bitboard;
mod cell_set;
mod direction;
mod flood;
mod moves;
mod pos;
mod setup;
mod shape;
mod sides;
mod stamped;
mod walls;

pub(crate) use bitboard::Bitboard;
pub(crate) use cell_set::{CellSet, SetBits};
pub use direction::Direction;
pub(crate) use flood::Flood;
pub use moves::Move;
pub(crate) use moves::{Mover, Placement};
pub use pos::Pos;
pub(crate) use setup::ValidSetup;
pub use setup::{Role, Setup, SetupError};
pub use shape::BoardError;
pub(crate) use shape::{Cell, MAX_CELLS, Shape};
pub(crate) use sides::Sides;
pub(crate) use stamped::{Distances, Marks};
pub(crate) use walls::Walls;
