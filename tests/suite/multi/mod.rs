//! Several empty cells and orders, against a plain search. Every plan is replayed.

mod games;
pub mod levels;
mod orders;
#[cfg(feature = "proptest")]
mod planners;
mod plans;
mod stores;
#[cfg(feature = "proptest")]
mod verify;
