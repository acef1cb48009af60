//! Which members of hosted groups each node of a cluster has connected.

use super::sql::sql;
use super::{Row, Store, StoreResult, Topic};
use crate::values::PlayerId;

impl Store {
    /// Records for each player whether they are on this node, and tells the others.
    pub(crate) async fn save_roll(&self, players: &[(PlayerId, bool)]) -> StoreResult<()> {
        self.hold_lease().await?;
        let record = |&(player, is_here): &(PlayerId, bool)| match is_here {
            true => {
                sql!("INSERT INTO roll VALUES ($1, $2) ON CONFLICT DO NOTHING", player, self.node)
            }
            false => sql!("DELETE FROM roll WHERE player = $1 AND node = $2", player, self.node),
        };
        self.write_plainly(players.iter().map(record).collect()).await?;
        players.iter().for_each(|&(player, _)| self.touch(Topic::of(player)));
        Ok(())
    }

    pub(crate) async fn own_roll(&self) -> StoreResult<Vec<PlayerId>> {
        self.read(sql!("SELECT player FROM roll WHERE node = $1", self.node), Row::take).await
    }

    /// Those of them whom another node has.
    pub(crate) async fn on_roll_elsewhere(&self, ids: &[PlayerId]) -> StoreResult<Vec<PlayerId>> {
        let sql = "SELECT player FROM roll WHERE player = ANY($1) AND node <> $2
            AND node IN (SELECT id FROM nodes WHERE lease_ends_at > $3)";
        self.read(sql!(sql, ids, self.node, self.now().at), Row::take).await
    }
}
