//! Several empty cells and orders, against a plain search. Every plan is replayed.

mod games;
#[cfg(feature = "proptest")]
mod kit;
pub mod levels;
mod orders;
#[cfg(feature = "proptest")]
mod planners;
mod plans;
mod stores;
