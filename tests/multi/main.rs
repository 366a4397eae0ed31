//! Several empty cells and orders, against a plain search. Every plan is replayed.

#[path = "../common/mod.rs"]
mod common;
mod games;
mod levels;
mod orders;
mod plans;
mod stores;
