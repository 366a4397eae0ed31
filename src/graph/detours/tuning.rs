//! The constants that set the speed of finding detours, and no answer. All are set by the `prepare` bench.
//!
//! Time is counted in cells that a search expands.

use crate::dissect::Region;

/// The time that searches get for each cell of the board before dissection is even priced. No
/// dissection takes much less.
pub(super) const FREE_RATE: usize = 16;

/// Searches may run ahead by the allowance of so many cells, on a board of this `area`. That much is lost on
/// `necklace`, where every search is wasted.
pub(super) fn advance_cells(area: usize) -> usize {
    (area / 32).min(4096)
}

/// Links that the way up may keep for the way down, for each cell of the board. `rooms` needs them all.
/// What is dropped is measured again when its turn comes.
pub(super) const LINKS_A_CELL: usize = 2;

/// The most time that dissection spends on `region`. Fitted on `rooms`, `diagonals` and `random30`.
pub(super) fn dissection_time(region: &Region) -> u64 {
    let front = region.front_len() as u64;
    40 + match region.halves() {
        Some(_) => front * front / 4 + front * front * front / 400,
        None => front * region.border_len() as u64,
    }
}
