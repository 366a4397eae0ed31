//! Rating and generating levels. A seed must give the same level for ever, which freezes every choice here.

mod canvas;
mod climb;
mod dice;
mod generator;
mod multi;
mod rating;
mod single;
mod style;

pub use climb::Miss;
pub use generator::{GenerateError, Generator};
pub use rating::Rating;
#[cfg(feature = "proptest")]
pub(crate) use rating::par_and_regret;
pub use style::{Style, Symmetry};
