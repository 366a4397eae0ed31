//! Playing, rating and generating levels.

mod canvas;
mod climb;
mod generator;
mod history;
mod play;
mod rating;
mod style;
mod walk;

use canvas::Canvas;
pub use generator::{GenerateError, Generator};
pub(crate) use history::{History, Pieces};
pub use history::{SlideError, Slides};
pub use play::{Game, Unsolvable};
pub use rating::Rating;
#[cfg(feature = "proptest")]
pub(crate) use rating::par_and_regret;
pub use style::{Style, Symmetry};

// For `canvas`, which must not name the crate.
use crate::board::Board;
use crate::grid::{BoardError, Direction, Pos};
