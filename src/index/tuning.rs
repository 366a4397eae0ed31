//! The constants that set the speed and size of an index, and no answer. All are set by the `large`
//! bench, on the board that is named.

/// Bytes: the most that a table spends on making the whole board one patch, fully labelled. `random20`, 128×128.
pub(super) const ONE_PATCH_BYTES: usize = 12 << 20;

/// Bytes: the most that a table spends on finer tiers than a large board's. Beyond it, labels are seldom in the cache,
/// and reading them is little quicker than searching the leaves. `random20`, 256×256 and 512×512.
pub(super) const CACHED_BYTES: usize = 24 << 20;

/// The least tier that is halved into small patches. The warehouse map.
pub(super) const SMALL_PATCH_TIER: usize = 3;

/// The least tier that is halved otherwise. Smaller patches take longer to build, and save no time. `random20`.
pub(super) const PATCH_TIER: usize = 5;

/// The least tier that a large board labels. One less makes a query a fifth quicker, and the index a fifth larger.
/// `random20`.
pub(super) const LABELLED_TIER: usize = 2;

/// The bytes of rows that a build may hold for each cell, however small its budget. With fewer, a build on scattered
/// walls must work out many of them twice. `random20`.
pub(super) const ROW_BYTES_A_CELL: u64 = 40;

/// The changes that a patch is hoped to have for each node of its border. Scattered walls have more. The Berlin map.
pub(super) const CHANGES_A_LANE: usize = 24;

/// Rows of a sheet: one strip of so many stays in the first-level cache. `open`.
pub(super) const BLOCK_ROWS: usize = 64;

/// The most changes that are asked for ahead of a sweep. The processor foresees the rest. `random20`.
pub(super) const PREFETCHED_CHANGES: usize = 512;

/// Bytes of patterns that add as much to a query as one node to a search. `random20`.
pub(super) const PATTERN_BYTES_A_NODE: usize = 64;

/// A table is of use only if it labels this many tiers below the board's own. With fewer, searching its leaves takes as
/// long as A* on the whole board. `random20`.
pub(super) const USEFUL_TIERS: usize = 5;

/// Shortcuts may take one part in this many of the budget. `diagonals`.
pub(super) const SHORTCUTS_DIVISOR: usize = 8;

/// The least tier that keeps shortcuts. A smaller region is crossed nearly as quickly cell by cell.
/// `diagonals`.
pub(super) const SHORTCUT_TIER: usize = 3;

/// Cells that the approach expands before it looks for shortcuts, which costs as much as a step. `random20`.
pub(super) const SHORT_APPROACH: u64 = 12;

/// The cells of a flood that looks for a bottleneck, for each cell that the approach has expanded. `braid` and `random40`.
pub(super) const FLOOD_CELLS_A_STEP: u64 = 16;
