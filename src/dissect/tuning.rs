//! The constants that set the speed of a dissection, and no answer.

/// Cells: the most in a region of tier 0, and in a leaf of the index. Set by the `large` bench.
pub(crate) const LEAF_AREA: usize = 24;

/// Cells: the most in any leaf. The detours use leaves this large, whose fronts have under 256 nodes.
/// Set by `rooms` in the `prepare` bench.
pub(crate) const LARGEST_LEAF: usize = 64;

/// Chunks: the fewest in a matrix that spends one more on alignment. Set by the `large` bench.
pub(super) const LEAST_ALIGNED: usize = 128;
