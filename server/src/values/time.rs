use std::ops::Add;

use serde::{Deserialize, Serialize};

pub(crate) const SECOND_MS: u64 = 1000;
pub(crate) const MINUTE_MS: u64 = 60 * SECOND_MS;
pub(crate) const HOUR_MS: u64 = 60 * MINUTE_MS;
pub(crate) const DAY_MS: u64 = 24 * HOUR_MS;

/// Service time: the milliseconds for which any server has run on this database. It stands still
/// in an outage, so downtime is charged to no clock or deadline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Moment(pub u64);

impl Moment {
    /// Zero if `earlier` is not: service time steps back to the last heartbeat after a crash.
    pub(crate) fn ms_since(self, earlier: Moment) -> u64 {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<u64> for Moment {
    type Output = Moment;

    fn add(self, ms: u64) -> Moment {
        Moment(self.0 + ms)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Now {
    pub at: Moment,
    /// When the latest outage ended.
    pub resumed_at: Moment,
    /// Only for telling people when a game was played.
    pub unix_ms: u64,
    /// How long a save takes while the disk is slow, and otherwise zero.
    pub slow_save_ms: u64,
}
