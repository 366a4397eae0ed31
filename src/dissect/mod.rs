//! Nested dissection of a board, and the min-plus algebra on its matrices. The detours and the index
//! are both built on it.

mod aligned;
mod dissection;
mod matrix;
pub(crate) mod minplus;
mod numbering;
mod region;
pub(crate) mod tuning;

pub(crate) use aligned::AlignedChunks;
pub(crate) use dissection::Dissection;
pub(crate) use matrix::{Link, TriangularMatrix};
pub(crate) use minplus::Weight;
pub(crate) use numbering::{Numbering, Place, Rank, RegionId};
pub(crate) use region::{Places, Rect, Region};
