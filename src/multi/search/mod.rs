//! The searches: beams that find short plans, and exact ones that prove them.
//!
//! When a chosen tile is about to slide into a *door*, every other move can be put off until afterwards,
//! unless it touches the door. That leaves two actions. Some empty cell walks to the door and the tile
//! slides, or one is *sent ahead* through the door.

mod beam;
mod exact;
mod expansion;
mod guess;
mod improver;
mod order;
mod prover;
mod state;
mod successors;
mod walks;

pub(super) use improver::Improver;
pub(super) use prover::Prover;
