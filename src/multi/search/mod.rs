//! How plans are found and proven. Start at [`Schedule`].
//!
//! | Module | Job |
//! |---|---|
//! | `feasibility` | Decides whether there is a plan |
//! | `beam` | Short plans on open ground, a slide at a time |
//! | `routes` | Short plans in corridors and for long orders: clear a route, then slide along it |
//! | `sure` | A plan whenever there is one, though seldom a short one |
//! | `proof` | Lower bounds, and exact searches that meet them |
//!
//! A job runs in *ticks*, each of which is a small piece of counted work.
//!
//! When a chosen tile is about to slide into a *door*, every other move can be put off until afterwards,
//! unless it touches the door. That leaves two actions. Some empty cell walks to the door and the tile
//! slides, or one is *sent ahead* through the door.

mod beam;
mod builder;
mod feasibility;
mod problem;
mod proof;
mod rings;
mod routes;
mod schedule;
mod segment;
mod sharded;
mod sure;
mod tuning;

pub(super) use builder::PlanBuilder;
pub(super) use feasibility::{Feasibility, stuck};
pub(super) use schedule::Schedule;
pub(super) use segment::Segment;
pub(super) use tuning::DEFAULT_EFFORT;
