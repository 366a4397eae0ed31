//! Reading and writing text.
//!
//! Every reader takes files as people save them: UTF-8 or UTF-16, any line ends, blank lines, tabs
//! and full-width characters. Every reader needs no buffered input and stops at fixed limits, so it is
//! safe on files from strangers. `docs/formats.md` lists the rules and the limits.

// Every reader begins with `text`. Levels and tables then pass through `fields`, `grids`, `labels`, `titles` and
// `cells`, in that order, and `layout` joins those stages. The other formats are read with a `cursor`.
mod alphabet;
mod cells;
mod comments;
pub mod contest;
mod cursor;
mod detect;
mod drawing;
mod error;
mod fields;
mod grids;
mod labels;
mod layout;
pub mod level;
pub mod moves;
pub mod moving_ai;
mod pack;
pub mod saved_game;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "serde")]
mod serde_setup;
mod splitter;
pub mod table;
mod text;
mod titles;

pub use detect::{Document, read};
pub use error::{ErrorKind, ParseError, ReadError};
