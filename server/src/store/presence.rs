//! Who is in each room on each node of a cluster. A node's rows count while its lease lasts.

use std::collections::BTreeMap;

use super::sql::sql;
use super::{News, Row, Stamp, Store, StoreResult};
use crate::referee::Presence;
use crate::values::{ByMark, RoomId};

impl Store {
    /// Records this node's share of each room, and tells the others.
    pub(crate) async fn save_presence(&self, rooms: &[(RoomId, Presence)]) -> StoreResult<()> {
        self.hold_lease().await?;
        let upsert = "INSERT INTO presence VALUES ($1, $2, $3, $4, $5)
            ON CONFLICT (room, node) DO UPDATE SET x = $3, o = $4, spectators = $5";
        let statements = rooms.iter().map(|&(room, here)| {
            if here == Presence::default() {
                sql!("DELETE FROM presence WHERE room = $1 AND node = $2", room, self.node)
            } else {
                sql!(upsert, room, self.node, here.seats.x, here.seats.o, here.spectators)
            }
        });
        self.write_plainly(statements.collect()).await?;
        rooms.iter().for_each(|&(room, _)| self.announce(News::Presence(room)));
        Ok(())
    }

    pub(crate) async fn own_presence(&self) -> StoreResult<BTreeMap<RoomId, Presence>> {
        let query = sql!("SELECT room, x, o, spectators FROM presence WHERE node = $1", self.node);
        Ok(self
            .read(query, |row| Ok((row.take()?, take_presence(row)?)))
            .await?
            .into_iter()
            .collect())
    }

    /// Each room's stamp, and its presence on the other nodes.
    pub(crate) async fn stamps(
        &self,
        ids: &[RoomId],
    ) -> StoreResult<Vec<(RoomId, Stamp, Presence)>> {
        let query = sql!(
            "SELECT r.id, r.stamp,
                CAST(sum(p.x) AS BIGINT), CAST(sum(p.o) AS BIGINT), CAST(sum(p.spectators) AS BIGINT)
             FROM rooms r LEFT JOIN presence p ON p.room = r.id AND p.node <> $2
                AND p.node IN (SELECT id FROM nodes WHERE lease_ends_at > $3)
             WHERE r.id = ANY($1) GROUP BY r.id, r.stamp",
            ids,
            self.node,
            self.now().at,
        );
        self.read(query, |row| Ok((row.take()?, row.take()?, take_presence(row)?))).await
    }

    /// The public games with the most spectators in the whole cluster.
    pub(crate) async fn most_watched(&self, limit: u32) -> StoreResult<Vec<RoomId>> {
        let query = sql!(
            "SELECT p.room FROM presence p JOIN rooms r ON r.id = p.room
             WHERE p.spectators > 0 AND r.listing = '*' AND r.stage = 1
             GROUP BY p.room ORDER BY sum(p.spectators) DESC LIMIT $1",
            limit,
        );
        self.read(query, Row::take).await
    }
}

/// From the sums of x, o and spectators.
pub(super) fn take_presence(row: &mut Row) -> StoreResult<Presence> {
    let mut count = || row.take().map(Option::unwrap_or_default);
    Ok(Presence { seats: ByMark { x: count()?, o: count()? }, spectators: count()? })
}
