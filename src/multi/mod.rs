//! Boards with several empty cells, a choice of targets, and [orders](Setup::order) of several chosen tiles.
//!
//! ```
//! use huarong::{Solver, multi};
//!
//! let puzzle: multi::Puzzle = ".__#\n.S.T".parse()?;
//! let solver = Solver::new(puzzle.board());
//! let plan = multi::Planner::new(&solver).plan(puzzle.setup())?.expect("solvable");
//! assert!(plan.is_optimal());
//! assert_eq!(puzzle.check(plan.moves())?, plan.move_count());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Whether there is a plan is always decided exactly, and if there is one, one is returned. Finding
//! the shortest is NP-hard, so a [`Plan`] comes with a proven lower bound, and says whether it meets it.

mod advice;
mod game;
mod plan;
mod planner;
mod planning;
mod position;
mod puzzle;
mod rating;
mod search;
mod setup;

pub use game::Game;
pub use plan::{Moves, Plan};
pub use planner::Planner;
pub use planning::Planning;
pub(crate) use position::Position;
pub use puzzle::{NotSingle, Puzzle};
pub use rating::Rating;
pub use setup::{Setup, SetupError};
