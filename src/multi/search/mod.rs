//! How plans are found and proven. Start at [`Schedule`].
//!
//! | Module | Job |
//! |---|---|
//! | `feasibility` | Decides whether there is a plan |
//! | `timetable` | Short plans: finds the slides of the chosen tiles, prices them, and anneals them |
//! | `beam_search` | Plans for a cramped order, from a search over the order of fetching |
//! | `fallback` | A plan whenever there is one, though seldom a short one |
//! | `proof` | Lower bounds, and exact searches that meet them |
//!
//! A job runs in *ticks*, each of which is a small piece of counted work.

mod beam_search;
mod builder;
mod fallback;
mod feasibility;
mod problem;
mod proof;
mod rings;
mod schedule;
mod segment;
mod sharded;
mod timetable;
mod tuning;

pub(super) use builder::PlanBuilder;
pub(super) use feasibility::{Feasibility, stuck};
pub(super) use problem::Problem;
pub(super) use schedule::Schedule;
pub(super) use segment::Segment;
pub(super) use tuning::DEFAULT_EFFORT;
