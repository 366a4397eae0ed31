//! The constants that set the speed and size of an index, and no answer. All are set by the `large`
//! bench, on the board that is named.
//!
//! Time is counted in the bytes that a query could read meanwhile. Only its order of magnitude matters.

/// The time to begin on a row.
pub(super) const ROW_TIME: u64 = 96;

/// The time to begin on a label, which is seldom in the cache.
pub(super) const LABEL_TIME: u64 = 256;

/// The time to settle a node in a search.
pub(super) const NODE_TIME: u64 = 320;

/// A byte is worth building only if it saves a query the time to read one in this many. The warehouse map.
pub(super) const PAYBACK: u64 = 1000;

/// The tiers leave one part in this many of the budget to shortcuts. `diagonals`.
pub(super) const SHORTCUTS_DIVISOR: usize = 16;

/// The least tier that keeps shortcuts. A smaller region is crossed nearly as quickly cell by cell.
/// `diagonals`.
pub(super) const SHORTCUT_TIER: usize = 3;

/// Cells that the approach expands before it looks for shortcuts, which costs as much as a step. `random20`.
pub(super) const SHORT_APPROACH: usize = 12;

/// From this rank on, the labels above a cut outgrow the second-level cache, and are read in panels.
/// Below it, pruning saves more. The Berlin map.
pub(super) const PANEL_RANK: usize = 512;

/// Chunks: so much of each label of a panel fits the first-level cache. `open`.
pub(super) const STRIP_CHUNKS: usize = 96;
