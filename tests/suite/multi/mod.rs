//! Several empty cells and orders, against a plain search. Every plan is replayed.

mod games;
#[cfg(feature = "proptest")]
mod kit;
mod levels;
mod orders;
mod plans;
mod stores;
