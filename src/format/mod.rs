//! Reading and writing text.
//!
//! Every reader takes files as people save them: UTF-8 or UTF-16, any line ends, blank lines, tabs
//! and full-width characters. Every reader streams, needs no buffered input, and stops at fixed
//! limits, so it is safe on files from strangers. `docs/formats.md` lists the rules and the limits.

mod classify;
pub mod contest;
mod detect;
mod error;
mod grid;
mod heading;
mod input;
mod labels;
pub mod level;
pub mod moves;
pub mod moving_ai;
mod numbers;
mod pack;
mod picture;
mod pictures;
mod rows;
pub mod saved_game;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "serde")]
mod serde_setup;
mod source;
mod symbols;
pub mod table;
mod titles;

pub use detect::{Document, read};
pub use error::{ErrorKind, ParseError, ReadError};
