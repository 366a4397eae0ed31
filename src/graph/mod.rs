//! The state graph and what it is built from.

mod blocks;
mod detours;
mod gates;
mod islands;
mod meet;
mod node;
mod queue;
mod search;
mod state_graph;

pub(crate) use blocks::{Block, Blocks, Route};
pub(crate) use detours::{Detours, PAIRS};
pub(crate) use node::Node;
pub(crate) use search::{Crossing, Search};
pub use state_graph::{StateArc, StateArcs, StateGraph};
