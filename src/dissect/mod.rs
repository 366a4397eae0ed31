//! Nested dissection of a board, and the min-plus algebra on its matrices. The detours and the index
//! are both built on it.

mod aligned;
mod dissection;
mod matrix;
pub(crate) mod minplus;
mod numbering;
mod region;
pub(crate) mod tuning;

pub(crate) use aligned::with_padding;
pub(crate) use dissection::Dissection;
pub(crate) use matrix::{Link, TriangularMatrix, chunks_of};
pub(crate) use minplus::Weight;
pub(crate) use numbering::{Interval, NodeSlot, Numbering, Place, Rank, RegionId, Serial};
pub(crate) use region::{Places, Region};
