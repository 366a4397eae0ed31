//! The integration tests, in one binary so that they compile and link once. Only `tests/resources.rs` is apart.

#[path = "../common/mod.rs"]
mod common;

mod advice;
mod board;
#[cfg(feature = "cli")]
mod cli;
#[cfg(all(feature = "cli", unix))]
mod coach;
mod corpus;
mod damage;
mod design;
mod exact;
mod formats;
mod game;
mod generator;
#[cfg(feature = "proptest")]
mod kit;
#[cfg(feature = "proptest")]
mod laws;
mod layers;
mod moves;
mod multi;
mod packs;
#[cfg(feature = "serde")]
mod serde;
mod spreadsheets;
#[cfg(feature = "cli")]
mod stream;
mod titles;
