//! Checking a solver against this crate, with failures shrunk to a size that you can see through.
//!
//! ```
//! use huarong::{Solver, verify::check_solver};
//!
//! // This solver forgets that the tile may already be on its target.
//! let outcome = check_solver(|puzzle| {
//!     let moves = Solver::new(puzzle.board()).distance(puzzle.setup()).unwrap();
//!     moves.filter(|&moves| moves > 0)
//! });
//! let counterexample = outcome.unwrap_err();
//! assert_eq!(counterexample.puzzle().to_string(), "_*\n");
//! assert_eq!((counterexample.expected(), counterexample.actual()), (Some(0), Ok(None)));
//! ```

mod case;
mod checker;
mod counterexample;
pub(crate) mod family;
mod judge;
pub(crate) mod multi;
pub(crate) mod orders;
pub(crate) mod setups;
pub(crate) mod shrink;
mod suite;

pub(crate) use case::{Case, MultiCase};
pub use checker::{Checker, check_multi_solver, check_planner, check_solver};
pub use counterexample::{Counterexample, Fault};
pub use judge::judge_inputs;
pub use shrink::{minimize, minimize_multi};
