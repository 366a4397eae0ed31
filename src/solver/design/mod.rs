//! A level designer's questions. None of them uses the index.

mod hardest;
mod obstacle;
mod reach;
mod regret;

pub use hardest::TooLarge;
pub use obstacle::Obstacle;
pub use reach::Reach;
