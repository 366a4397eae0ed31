#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod board;
pub mod format;
mod game;
mod graph;
mod grid;
mod index;
mod puzzle;
mod random;
pub mod reference;
mod solver;
#[cfg(feature = "proptest")]
#[path = "verify/strategy.rs"]
pub mod strategy;
mod threads;
#[cfg(feature = "proptest")]
pub mod verify;

pub use board::Board;
pub use game::{Game, GenerateError, Generator, Rating, SlideError, Slides, Unsolvable};
pub use graph::{StateArc, StateArcs, StateGraph};
pub use grid::{BoardError, Direction, Move, Pos, Role, Setup, SetupError};
pub use puzzle::{Puzzle, ReplayError};
pub use solver::{BestMoves, Moves, Solution, Solver, TargetMap};
