//! A chess clock with increment and lag compensation. The room tells it whose turn it is.

use serde::{Deserialize, Serialize};

use super::TimeControl;
use crate::values::{ByMark, Mark, Moment, Now, SECOND_MS};

const LAG_QUOTA_MS: u64 = SECOND_MS;
const LAG_REGAINED_MS: u64 = 100;
/// How long after an outage a clock waits for its player.
pub(super) const GRACE_MS: u64 = 15 * SECOND_MS;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clock {
    pub control: TimeControl,
    /// As of `since`.
    pub left_ms: ByMark<u64>,
    since: Moment,
    /// Whether `since` lies ahead, because the clock is waiting for its player.
    is_held: bool,
    lag: ByMark<Lag>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Lag {
    latest_ms: u64,
    quota_ms: u64,
}

impl Lag {
    fn refund_ms(self) -> u64 {
        self.latest_ms.min(self.quota_ms)
    }
}

impl Clock {
    pub(super) fn new(control: TimeControl) -> Clock {
        Clock {
            control,
            left_ms: ByMark::from_fn(|_| control.initial_ms),
            since: Moment::default(),
            is_held: false,
            lag: ByMark::from_fn(|_| Lag { latest_ms: 0, quota_ms: LAG_QUOTA_MS }),
        }
    }

    pub(super) fn swapped(self) -> Clock {
        Clock { left_ms: self.left_ms.swapped(), lag: self.lag.swapped(), ..self }
    }

    /// Charges the running side, if there is one, up to `at`.
    pub(super) fn charge(&mut self, running: Option<Mark>, at: Moment) {
        if let Some(mark) = running {
            self.left_ms[mark] = self.left_ms[mark].saturating_sub(at.ms_since(self.since));
        }
        self.since = at;
        self.is_held = false;
    }

    /// The refund for a move that took `lag_ms` to make its way here and back.
    pub(super) fn claim_lag(&mut self, mark: Mark, lag_ms: u64, at: Moment) -> u64 {
        let lag = &mut self.lag[mark];
        lag.latest_ms = lag_ms;
        let refund_ms = lag.refund_ms().min(at.ms_since(self.since));
        lag.quota_ms = (lag.quota_ms - refund_ms + LAG_REGAINED_MS).min(LAG_QUOTA_MS);
        refund_ms
    }

    /// Ends the running side's turn. A move that was let in never leaves its clock at zero.
    /// The other side's time starts when it can have heard of the move, which a slow disk delays.
    pub(super) fn press(&mut self, running: Option<Mark>, refund_ms: u64, now: Now) {
        self.since = self.since + refund_ms;
        self.charge(running, now.at);
        self.since = now.at + now.slow_save_ms;
        if let Some(mark) = running {
            self.left_ms[mark] = self.left_ms[mark].max(1) + self.control.increment_ms;
        }
    }

    /// When the running side loses, allowing for a last move that is still on its way.
    pub(super) fn flag_falls_at(&self, running: Mark) -> Moment {
        self.since + self.left_ms[running] + self.lag[running].refund_ms()
    }

    /// Stops the clock after an outage, until its player is back or the grace has run out.
    pub(super) fn hold(&mut self, running: Mark, resumed_at: Moment) {
        self.charge(Some(running), resumed_at);
        self.since = resumed_at + GRACE_MS;
        self.is_held = true;
    }

    pub(super) fn held_until(&self) -> Option<Moment> {
        self.is_held.then_some(self.since)
    }

    pub(super) fn release(&mut self, at: Moment) {
        self.since = self.since.min(at);
        self.is_held = false;
    }
}
