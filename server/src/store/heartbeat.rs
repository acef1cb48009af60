//! Keeps service time. Every node records that it is serving, twice a second and by the database's
//! clock; a gap in that record is an outage, and is cut out of the time that rooms see.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;

use super::sql::sql;
use super::{Store, StoreError, StoreResult, Written};
use crate::values::{Moment, Now, SECOND_MS};

pub(crate) const BEAT: Duration = Duration::from_millis(500);
/// A longer gap between beats is an outage.
const OUTAGE_MS: u64 = 1500;
/// Less than that, so no node still acts on a time that another has since corrected.
const TRUSTED_FOR: Duration = Duration::from_millis(1200);
/// Smaller disagreements with the database are noise, and following them would jolt the clocks.
const DRIFT_MS: u64 = 25;
const LEASE_MS: u64 = 4 * SECOND_MS;

#[derive(Default)]
pub(super) struct ServiceClock {
    reading: Mutex<Option<Reading>>,
    beating: tokio::sync::Mutex<()>,
}

#[derive(Clone, Copy)]
struct Reading {
    now: Now,
    taken: Instant,
    confirmed: Instant,
}

impl Reading {
    /// Time stops where an outage would have been declared.
    fn at(self, instant: Instant) -> Now {
        let limit = self.confirmed + Duration::from_millis(OUTAGE_MS);
        let elapsed_ms = (instant.min(limit) - self.taken).as_millis() as u64;
        Now { at: self.now.at + elapsed_ms, unix_ms: self.now.unix_ms + elapsed_ms, ..self.now }
    }
}

impl Store {
    /// Good enough to show. To decide anything, use [`Store::confirmed_now`].
    pub(crate) fn now(&self) -> Now {
        self.clock.reading.lock().map(|reading| reading.at(Instant::now())).unwrap_or_default()
    }

    /// The time with every outage allowed for, which takes a heartbeat if the last one is old.
    pub(crate) async fn confirmed_now(&self) -> StoreResult<Now> {
        if !self.is_ready() {
            let beat = tokio::time::timeout(BEAT * 4, Box::pin(self.beat_unless_ready()));
            beat.await.map_err(|_| StoreError("the heartbeat is overdue".into()))??;
        }
        Ok(self.now())
    }

    /// Whether the database took a write a moment ago.
    pub(crate) fn is_ready(&self) -> bool {
        self.clock.reading.lock().is_some_and(|reading| reading.confirmed.elapsed() < TRUSTED_FOR)
    }

    async fn beat_unless_ready(&self) -> StoreResult<()> {
        let _alone = self.clock.beating.lock().await;
        if self.is_ready() { Ok(()) } else { self.record_beat().await }
    }

    pub(crate) async fn beat(&self) -> StoreResult<()> {
        let _alone = self.clock.beating.lock().await;
        self.record_beat().await
    }

    async fn record_beat(&self) -> StoreResult<()> {
        // With a database to itself, a server knows that nobody served before it started.
        let is_sole_start = !self.is_shared() && self.clock.reading.lock().is_none();
        loop {
            let query = sql!("SELECT unix_ms, downtime_ms, resumed_at FROM heartbeat");
            let last = self.read_one(query, |row| Ok((row.take()?, row.take()?, row.take()?)));
            let (last_ms, downtime_ms, resumed_at): (u64, i64, Moment) =
                last.await?.ok_or_else(|| StoreError("the heartbeat row is missing".into()))?;
            let unix_ms = self.database.unix_ms().await?;
            let taken = Instant::now();
            let stopped_at = Moment(last_ms.saturating_add_signed(-downtime_ms));
            let now = match unix_ms.checked_sub(last_ms) {
                Some(gap_ms) if gap_ms <= OUTAGE_MS && !is_sole_start => {
                    Now { at: stopped_at + gap_ms, resumed_at, unix_ms }
                }
                // An outage, or the database's clock was set back. Each has a moment of its own.
                _ => Now { at: stopped_at + 1, resumed_at: stopped_at + 1, unix_ms },
            };
            if self.save_beat(last_ms, now).await? == Written::Saved {
                self.set_clock(now, taken);
                return if self.is_shared() { self.renew_lease(now).await } else { Ok(()) };
            }
        }
    }

    async fn save_beat(&self, last_ms: u64, now: Now) -> StoreResult<Written> {
        let beat = sql!(
            "UPDATE heartbeat SET unix_ms = $1, downtime_ms = $2, resumed_at = $3
             WHERE unix_ms = $4",
            now.unix_ms,
            now.unix_ms.cast_signed() - now.at.0.cast_signed(),
            now.resumed_at,
            last_ms,
        );
        self.database.write(vec![beat.guarded()]).await
    }

    /// Apart from the beat, so that a node that freezes never holds the row that all need.
    async fn renew_lease(&self, now: Now) -> StoreResult<()> {
        let sql =
            "INSERT INTO nodes VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET lease_ends_at = $2";
        self.write_plainly(vec![sql!(sql, self.node, now.at + LEASE_MS)]).await
    }

    fn set_clock(&self, now: Now, taken: Instant) {
        let mut reading = self.clock.reading.lock();
        let kept = reading.map(|old| Reading { confirmed: taken, ..old }).filter(|old| {
            let expected = old.at(taken);
            expected.resumed_at == now.resumed_at && expected.at.0.abs_diff(now.at.0) <= DRIFT_MS
        });
        *reading = Some(kept.unwrap_or(Reading { now, taken, confirmed: taken }));
    }

    /// Has the others stop counting this node's players and seeks at once.
    pub(crate) async fn end_lease(&self) -> StoreResult<()> {
        self.write_plainly(vec![sql!("DELETE FROM nodes WHERE id = $1", self.node)]).await
    }

    /// Deletes what belonged to nodes that are long gone.
    pub(crate) async fn prune_nodes(&self) -> StoreResult<()> {
        let long_ago = Moment(self.now().at.0.saturating_sub(15 * LEASE_MS));
        self.write_plainly(vec![
            sql!("DELETE FROM nodes WHERE lease_ends_at <= $1", long_ago),
            sql!("DELETE FROM presence WHERE node NOT IN (SELECT id FROM nodes)"),
            sql!(
                "DELETE FROM seeks WHERE node <> $1 AND node NOT IN (SELECT id FROM nodes)",
                self.node
            ),
        ])
        .await
    }
}
