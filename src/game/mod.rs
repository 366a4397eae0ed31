//! Playing, rating and generating levels.

mod generator;
mod history;
mod play;
mod rating;

pub use generator::{GenerateError, Generator};
pub(crate) use history::{History, Step};
pub use history::{SlideError, Slides};
pub use play::{Game, Unsolvable};
pub use rating::Rating;
