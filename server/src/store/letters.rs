//! Letters to players. Each node reads them all, and passes on those for the players it has.

use super::sql::sql;
use super::{Statement, Store, StoreResult};
use crate::subscribers::json;
use crate::values::{Letter, MINUTE_MS, PlayerId};

const KEPT_MS: u64 = 5 * MINUTE_MS;

/// Tells one letter from another. A number alone would not, as a restored database reuses them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Postmark {
    sent_at_unix_ms: u64,
    seq: u64,
}

impl Store {
    /// Oldest first. One that cannot be read is from a newer node, and is left out.
    pub(crate) async fn letters_since(
        &self,
        unix_ms: u64,
    ) -> StoreResult<Vec<(Postmark, PlayerId, Letter)>> {
        let query = sql!(
            "SELECT sent_at_unix_ms, seq, player, letter FROM letters WHERE sent_at_unix_ms >= $1
             ORDER BY sent_at_unix_ms, seq",
            unix_ms,
        );
        let letters = self.read(query, |row| {
            let postmark = Postmark { sent_at_unix_ms: row.take()?, seq: row.take()? };
            let (player, text) = (row.take()?, row.take::<String>()?);
            Ok(serde_json::from_str(&text).ok().map(|letter| (postmark, player, letter)))
        });
        Ok(letters.await?.into_iter().flatten().collect())
    }

    pub(crate) async fn prune_letters(&self) -> StoreResult<()> {
        let long_ago = self.now().unix_ms.saturating_sub(KEPT_MS);
        self.write_plainly(vec![sql!("DELETE FROM letters WHERE sent_at_unix_ms < $1", long_ago)])
            .await
    }
}

pub(super) fn send(player: PlayerId, letter: Letter, unix_ms: u64) -> Statement {
    let insert = "INSERT INTO letters (player, sent_at_unix_ms, letter) VALUES ($1, $2, $3)";
    sql!(insert, player, unix_ms, json(&letter))
}
