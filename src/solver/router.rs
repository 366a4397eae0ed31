//! The two ways to answer a question: from an index, or by searching.
//!
//! A position's distance is the least, over the sides of the tile, of two parts: the *approach* of the
//! empty cell to that side, and the moves *onward* from there.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::OnceLock;

use super::question::Question;
use crate::graph::{Onward, Search};
use crate::grid::Sides;

/// How a distance is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Means {
    Search,
    Index,
}

/// A search outward from one target, made when a router first needs it.
pub(super) struct TargetSearch {
    /// No question is about a position that takes more moves.
    pub radius: u64,
    pub search: OnceLock<Box<Search>>,
}

pub(super) trait Router: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The fewest moves, for a question that stands alone, and how they were found. A router that has both means
    /// tries the `first` one first.
    fn distance(&self, question: Question, first: Means) -> (u64, Means);

    /// The moves onward, for one of many questions about the same target.
    fn onward(&self, question: Question, from_target: &TargetSearch) -> Onward;

    /// The fewest moves, given those `onward`.
    fn approach(&self, question: Question, onward: &Onward) -> u64;

    /// The directions of all optimal moves, given the moves `onward`.
    fn best_directions(&self, question: Question, onward: &Onward) -> Sides;

    /// About how many nodes a search could settle in the time of one [`Self::distance`].
    fn query_cost(&self) -> u64;

    /// The bytes that it holds itself.
    fn heap_bytes(&self) -> usize;
}
