//! The state graph, what it is built from, and the dissection that it shares with the index.

mod atom;
mod blocks;
mod detours;
mod dissection;
pub(crate) mod lane;
mod meet;
mod metric;
mod node;
mod outside;
mod queue;
mod region;
mod search;
mod state_graph;
mod survey;
mod triangle;

pub(crate) use blocks::{Block, Blocks};
pub(crate) use detours::Detours;
pub(crate) use dissection::Dissection;
pub(crate) use lane::Lane;
pub(crate) use metric::Metric;
pub(crate) use node::Node;
pub(crate) use queue::BucketQueue;
pub(crate) use region::{ATOM_AREA, Region, RegionId};
pub(crate) use search::{Crossing, Search};
pub use state_graph::{StateArc, StateArcs, StateGraph};
pub(crate) use triangle::{Link, Triangle, chunks_of};
