//! A node's lease. In a cluster, its presence, roll and seeks count only while that lasts, so those of
//! a node that died soon stop counting. A node that has none needs no lease, and renews none.

use super::heartbeat::allowing_for;
use super::sql::sql;
use super::{Row, Store, StoreResult};
use crate::values::{MINUTE_MS, Moment, Now, SECOND_MS};

const LEASE_MS: u64 = 4 * SECOND_MS;
const RENEWED_AFTER_MS: u64 = 750;
/// What belongs to a node is deleted this long after its lease ended.
const KEPT_MS: u64 = MINUTE_MS;

impl Store {
    /// Renews the lease if anything rests on it.
    pub(crate) async fn keep_lease(&self) -> StoreResult<()> {
        let query = sql!(
            "SELECT node FROM presence WHERE node = $1
             UNION ALL SELECT node FROM roll WHERE node = $1
             UNION ALL SELECT node FROM seeks WHERE node = $1 LIMIT 1",
            self.node,
        );
        match self.read_one(query.for_play(), Row::take::<String>).await? {
            Some(_) => self.hold_lease().await,
            None => Ok(()),
        }
    }

    /// Apart from the beat, so that a node that freezes never holds the row that all need.
    pub(super) async fn hold_lease(&self) -> StoreResult<()> {
        let Now { at, slow_save_ms, .. } = self.now();
        let is_fresh = |renewed: Moment| at.0.abs_diff(renewed.0) < RENEWED_AFTER_MS;
        if !self.is_shared() || self.lease_renewed_at.lock().is_some_and(is_fresh) {
            return Ok(());
        }
        let sql =
            "INSERT INTO nodes VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET lease_ends_at = $2";
        self.write_plainly(vec![
            sql!(sql, self.node, at + allowing_for(slow_save_ms, LEASE_MS)).for_play(),
        ])
        .await?;
        *self.lease_renewed_at.lock() = Some(at);
        Ok(())
    }

    /// Has the others stop counting this node's players and seeks at once.
    pub(crate) async fn end_lease(&self) -> StoreResult<()> {
        self.write_plainly(vec![sql!("DELETE FROM nodes WHERE id = $1", self.node)]).await
    }

    /// Deletes what belonged to nodes that are long gone.
    pub(crate) async fn prune_nodes(&self) -> StoreResult<()> {
        let long_ago = Moment(self.now().at.0.saturating_sub(KEPT_MS));
        self.write_plainly(vec![
            sql!("DELETE FROM nodes WHERE lease_ends_at <= $1", long_ago),
            sql!(
                "DELETE FROM presence WHERE node <> $1 AND node NOT IN (SELECT id FROM nodes)",
                self.node
            ),
            sql!(
                "DELETE FROM roll WHERE node <> $1 AND node NOT IN (SELECT id FROM nodes)",
                self.node
            ),
            sql!(
                "DELETE FROM seeks WHERE node <> $1 AND node NOT IN (SELECT id FROM nodes)",
                self.node
            ),
        ])
        .await
    }
}
