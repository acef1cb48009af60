//! Collects letters from the store and delivers each once to the players on this node.

use std::collections::BTreeSet;
use std::sync::Arc;

use tokio::sync::Notify;

use super::Players;
use crate::store::{BEAT, Postmark, Store, StoreResult};
use crate::tasks::contain;
use crate::values::SECOND_MS;

/// A letter is dated before its commit, so each look goes back further than a commit can take.
const OVERLAP_MS: u64 = 15 * SECOND_MS;

pub(super) struct Post {
    store: Arc<Store>,
    players: Arc<Players>,
    has_letters: Notify,
}

struct LastLook {
    unix_ms: u64,
    delivered: BTreeSet<Postmark>,
}

impl Post {
    pub(super) fn new(store: Arc<Store>, players: Arc<Players>) -> Arc<Post> {
        Arc::new(Post { store, players, has_letters: Notify::new() })
    }

    pub(super) fn wake(&self) {
        self.has_letters.notify_one();
    }

    /// Looks when woken, and steadily too: news gets lost, and the command line sends none.
    pub(super) async fn run(self: Arc<Self>) {
        let mut last = LastLook { unix_ms: self.store.now().unix_ms, delivered: BTreeSet::new() };
        loop {
            match contain(self.look(&last)).await {
                Some(Ok(look)) => last = look,
                Some(Err(error)) => error.log(),
                None => {}
            }
            let _ = tokio::time::timeout(BEAT, self.has_letters.notified()).await;
        }
    }

    async fn look(&self, last: &LastLook) -> StoreResult<LastLook> {
        let unix_ms = self.store.now().unix_ms;
        let recent = self.store.letters_since(last.unix_ms.saturating_sub(OVERLAP_MS)).await?;
        let new = recent.iter().filter(|(postmark, ..)| !last.delivered.contains(postmark));
        let new: Vec<_> = new.map(|&(_, player, letter)| (player, letter)).collect();
        self.players.deliver(&new).await?;
        Ok(LastLook { unix_ms, delivered: recent.iter().map(|&(postmark, ..)| postmark).collect() })
    }
}
