//! The integration tests, in one binary so that they compile and link once. Only `tests/resources.rs` is apart.

#[path = "../common/mod.rs"]
mod common;

mod advice;
mod board;
#[cfg(all(feature = "cli", unix))]
mod check;
#[cfg(feature = "cli")]
mod cli;
mod corpus;
mod damage;
mod design;
mod exact;
mod formats;
mod game;
mod generator;
#[cfg(feature = "proptest")]
mod laws;
mod layers;
mod moves;
mod multi;
mod packs;
#[cfg(feature = "proptest")]
mod rare_bugs;
#[cfg(feature = "serde")]
mod serde;
mod spreadsheets;
#[cfg(feature = "cli")]
mod stream;
mod titles;
#[cfg(feature = "proptest")]
mod verify;
