//! What keeps rooms right when no player is acting: deadlines, and the doings of other nodes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};

use super::loaded::LoadedRoom;
use super::{RoomHandle, Rooms};
use crate::store::{BEAT, News, StoreResult};
use crate::tasks::contain;
use crate::values::{Moment, PlayerId, RoomId};

const SWEPT_AT_ONCE: u32 = 2000;
const CONCURRENT_ROOMS: usize = 128;
const ROOMS_PER_QUERY: usize = 500;

impl Rooms {
    /// Attends, each on time, to the rooms that fall due before the next sweep. It goes by the
    /// stored deadlines, so it serves rooms that nobody is in, and those of a node that died.
    pub(crate) async fn sweep(self: &Arc<Self>) -> StoreResult<()> {
        let horizon = self.store.now().at + BEAT.as_millis() as u64;
        let mut after = None;
        // Page by page, so that rooms that cannot be read, and so stay due, hide no others.
        loop {
            let due = self.store.rooms_due(horizon, after, SWEPT_AT_ONCE).await?;
            after = due.get(SWEPT_AT_ONCE as usize - 1).copied();
            let attend = |(deadline, id)| self.attend_to(id, deadline);
            stream::iter(due).for_each_concurrent(CONCURRENT_ROOMS, attend).await;
            if after.is_none() {
                return Ok(());
            }
        }
    }

    async fn attend_to(self: &Arc<Self>, id: RoomId, deadline: Moment) {
        let early_ms = deadline.ms_since(self.store.now().at);
        if early_ms > 0 {
            tokio::time::sleep(Duration::from_millis(early_ms)).await;
        }
        let room = self.handle(id);
        // Another node may have moved the deadline, or have seen to it.
        if self.store.is_shared() && !room.is_behind() {
            room.set_doubted(true);
        }
        contain(room.mend()).await;
    }

    /// Mends whatever a lost hint, a failed save, an outage or a dead node has left in memory.
    pub(crate) async fn check(self: &Arc<Self>) -> StoreResult<()> {
        let now = self.store.now();
        if self.store.is_shared() {
            self.compare_with_store().await?;
        }
        let amiss = self.select(|live| {
            let is_amiss = |loaded: &LoadedRoom| loaded.is_doubted || loaded.is_behind(now);
            live.acting.try_lock().is_ok() && live.loaded.lock().as_ref().is_some_and(is_amiss)
        });
        let mend = async |room: RoomHandle| drop(contain(room.mend()).await);
        stream::iter(amiss).for_each_concurrent(CONCURRENT_ROOMS, mend).await;
        Ok(())
    }

    async fn compare_with_store(self: &Arc<Self>) -> StoreResult<()> {
        let ids: Vec<_> = self.select(|_| true).iter().map(RoomHandle::id).collect();
        for ids in ids.chunks(ROOMS_PER_QUERY) {
            let mut outdated = BTreeSet::from_iter(ids.iter().copied());
            for (id, stamp, presence) in self.store.stamps(ids).await? {
                let known = self
                    .handle(id)
                    .loaded(|loaded| (loaded.stamped().1, loaded.presence_elsewhere));
                if known == Ok((stamp, presence)) {
                    outdated.remove(&id);
                }
            }
            self.load_again(outdated).await?;
        }
        Ok(())
    }

    /// Acts on a batch of news from the other nodes.
    pub(crate) async fn hear(self: &Arc<Self>, batch: &[News]) -> StoreResult<()> {
        let mut outdated = BTreeSet::new();
        for &news in batch {
            match news {
                News::Saved(id, version) => {
                    let lacks_it =
                        |room: &RoomHandle| !room.room().is_ok_and(|it| it.version() >= version);
                    outdated.extend(self.in_memory(id).filter(lacks_it).map(|_| id));
                }
                News::Presence(id) => outdated.extend(self.in_memory(id).map(|_| id)),
                News::Reaction(id, by, emote) => {
                    self.in_memory(id)
                        .map(|room| room.loaded(|loaded| loaded.show_reaction(by, emote)));
                }
                News::Seeks(_) | News::Lobby(_) | News::Letter | News::AddressBans => {}
            }
        }
        self.load_again(outdated).await
    }

    /// Shows those players under the names that their groups now have for them.
    pub(crate) async fn load_rooms_of(self: &Arc<Self>, players: &[PlayerId]) -> StoreResult<()> {
        self.load_again(players.iter().flat_map(|&player| self.rooms_of(player)).collect()).await
    }

    async fn load_again(self: &Arc<Self>, ids: BTreeSet<RoomId>) -> StoreResult<()> {
        for ids in Vec::from_iter(ids).chunks(ROOMS_PER_QUERY) {
            let held = ids.iter().filter_map(|&id| self.in_memory(id));
            let held: Vec<_> = held.map(|room| (room.stamp(), room)).collect();
            let stored = self.store.rooms(ids).await?.into_iter();
            let mut stored: BTreeMap<_, _> = stored.map(|it| (it.room.id(), it)).collect();
            for (known, room) in held {
                room.compare(known, stored.remove(&room.id()));
            }
        }
        Ok(())
    }
}
