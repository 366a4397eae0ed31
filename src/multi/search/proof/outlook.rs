//! Whether an exact search is worth going on with.
//!
//! A* takes some factor more work for each move that it adds to the bound. So how far the bound rose while the work
//! grew fourfold tells roughly what closing the gap will take. The answer never depends on the effort, since that
//! must only say where the ticks stop.

use crate::multi::search::tuning::{FIRST_FORECAST_WORK, HOPELESS_WORK};

#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// Of this search so far.
    pub work: u64,
    /// Its work at the last look, which comes each time that the work has doubled.
    looked_at: u64,
    /// Its bound at the last three looks, latest first.
    bounds: [u32; 3],
}

impl Outlook {
    pub const fn new() -> Self {
        Self { work: 0, looked_at: FIRST_FORECAST_WORK / 8, bounds: [0; 3] }
    }

    pub const fn note(&mut self, work: u64, bound: u32) {
        self.work += work;
        if self.work >= 2 * self.looked_at {
            self.looked_at *= 2;
            self.bounds = [bound, self.bounds[0], self.bounds[1]];
        }
    }

    /// Whether the bound seems able to meet a plan of `limit` moves within [`HOPELESS_WORK`].
    pub fn is_in_reach(&self, limit: u32) -> bool {
        let [latest, _, earliest] = self.bounds;
        let rise = (latest - earliest).max(1);
        let doublings = 2 * u64::from(limit.saturating_sub(latest)) / u64::from(rise);
        self.looked_at < FIRST_FORECAST_WORK
            || doublings < 32 && self.looked_at.saturating_mul(1 << doublings) <= HOPELESS_WORK
    }
}
