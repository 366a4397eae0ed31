//! The state graph, what it is built from, and the search over it.

mod blocks;
mod detours;
mod metric;
mod node;
mod queue;
mod search;
mod state_graph;

pub(crate) use blocks::{Block, Blocks};
pub(crate) use detours::Detours;
pub(crate) use metric::Metric;
pub(crate) use node::Node;
pub(crate) use queue::BucketQueue;
pub(crate) use search::{Crossing, NO_WAY, Onward, Search};
pub use state_graph::{StateArc, StateArcs, StateGraph};
