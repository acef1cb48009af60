//! Tells the rest of a cluster who is in each room on this node.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::upkeep::ROOMS_PER_QUERY;
use super::{RoomHandle, Rooms};
use crate::referee::Presence;
use crate::store::{BEAT, StoreResult};
use crate::values::RoomId;

/// Lets a burst of arrivals share a write.
const GATHER: Duration = Duration::from_millis(20);

impl Rooms {
    pub(super) fn share_presence_of(&self, id: RoomId) {
        if self.store.is_shared() {
            self.unshared.lock().insert(id);
            self.presence_changed.notify_one();
        }
    }

    /// Writes this node's presence as it changes, for ever.
    pub(crate) async fn share_presence(self: Arc<Self>) {
        loop {
            self.presence_changed.notified().await;
            tokio::time::sleep(GATHER).await;
            let ids = std::mem::take(&mut *self.unshared.lock());
            for ids in Vec::from_iter(ids).chunks(ROOMS_PER_QUERY) {
                let rooms: Vec<_> = ids.iter().map(|&id| (id, self.presence_here(id))).collect();
                if let Err(error) = self.store.save_presence(&rooms).await {
                    error.log();
                    ids.iter().for_each(|&id| self.share_presence_of(id));
                    tokio::time::sleep(BEAT).await;
                }
            }
        }
    }

    /// Restates whatever the store has wrong: a write may have committed late, or this node may
    /// have been cut off for long enough to be pruned.
    pub(crate) async fn audit_presence(self: &Arc<Self>) -> StoreResult<()> {
        let stored = self.store.own_presence().await?;
        let in_memory = self.select(|_| true);
        let ids: BTreeSet<_> =
            in_memory.iter().map(RoomHandle::id).chain(stored.keys().copied()).collect();
        for id in ids {
            if *stored.get(&id).unwrap_or(&Presence::default()) != self.presence_here(id) {
                self.share_presence_of(id);
            }
        }
        Ok(())
    }
}
