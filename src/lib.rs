//! An exact solver for the Huarong Dao (华容道) sliding puzzle.
//!
//! A board has fixed walls, one empty cell, and a 1×1 tile on every other cell. A move slides a tile
//! into the empty cell. What is the fewest moves that bring one chosen tile to a target?
//!
//! ```
//! use huarong::{Board, Pos, Solver};
//!
//! let board: Board = "....\n..#.\n....".parse()?;
//! let (empty, start, target) = (Pos::new(0, 3), Pos::new(1, 3), Pos::new(2, 0));
//! assert_eq!(Solver::new(&board).query(empty, start, target), Some(28));
//! # Ok::<(), huarong::format::ParseError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | get distances | [`Solver`] on a [`Board`] |
//! | get moves | [`Solver::solve`], or a [`TargetMap`] for many positions |
//! | build a game | [`Puzzle`], [`Game`], [`Rating`], [`Generator`] |
//! | design a level | [`Solver::obstacle`], [`Solver::reach`], [`Solver::hardest`] |
//! | plan with several empty cells or chosen tiles | [`multi`] |
//! | read and write files | [`mod@format`] |
//! | check an answer | [`Puzzle::check`], [`mod@reference`] |
//!
//! # Features
//!
//! All are off by default.
//!
//! | Feature | Adds |
//! |---|---|
//! | `rayon` | All cores for [`Solver::distances`] and [`Solver::prepare`] |
//! | `serde` | `Serialize` and `Deserialize` for positions, setups, directions, boards, puzzles and games |
//! | `proptest` | The modules `strategy` and `verify`, for testing your own solver |
//! | `cli` | The `huarong` command, with `proptest` and `rayon` |
//!
//! The library reads no clock or randomness, and prints nothing. Only under `rayon` does it start threads, and
//! then the variable `RAYON_NUM_THREADS` can limit them.

#![forbid(unsafe_code)]
#![cfg_attr(docsrs, feature(doc_cfg))]

mod board;
mod dissect;
pub mod format;
mod generate;
mod graph;
mod grid;
mod index;
pub mod multi;
mod play;
mod pool;
mod prefetch;
mod random;
pub mod reference;
mod solver;
#[cfg(feature = "proptest")]
#[cfg_attr(docsrs, doc(cfg(feature = "proptest")))]
pub mod strategy;
mod threads;
#[cfg(feature = "proptest")]
#[cfg_attr(docsrs, doc(cfg(feature = "proptest")))]
pub mod verify;

pub use board::Board;
pub use generate::{GenerateError, Generator, Miss, Rating, Style, Symmetry};
pub use graph::{StateArc, StateArcs, StateGraph};
pub use grid::{BoardError, Direction, Move, Pos, Role, Setup, SetupError};
pub use play::{Game, Puzzle, ReplayError, SlideError, Slides, Unsolvable};
pub use solver::{BestMoves, Moves, Obstacle, Reach, Solution, Solver, TargetMap, TooLarge};

/// Runs the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../README.zh-CN.md")]
#[doc = include_str!("../docs/games.md")]
#[doc = include_str!("../docs/warehouses.md")]
#[cfg_attr(feature = "proptest", doc = include_str!("../docs/verification.md"))]
struct Manual;
