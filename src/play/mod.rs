//! Playing: the rules and the history for any pieces, and the puzzle and game with one empty cell.

mod game;
mod history;
mod puzzle;
mod rules;

pub use game::{Game, Unsolvable};
pub(crate) use history::History;
pub use history::Slides;
pub use puzzle::Puzzle;
pub(crate) use rules::Pieces;
pub use rules::{ReplayError, SlideError};
