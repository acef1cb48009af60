//! The queue lives in the store, so it is one queue for a whole cluster. Each node remembers only
//! which connection made which seek, and compares that with the store to learn what became of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use futures_util::future::try_join_all;
use noughts_protocol::{ErrorCode, Refusal, SeekEnd};
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::pairing::pairs;
use crate::referee::{Room, Setup};
use crate::store::{BEAT, Seek, Store, StoreResult, StoredSeek, Written};
use crate::subscribers::{Notice, Outbox};
use crate::tasks::contain;
use crate::values::{ByMark, Chance, PlayerId, Profile, RoomId, SeekId};

const MAX_ATTEMPTS: usize = 8;

pub(crate) struct Queue {
    store: Arc<Store>,
    chance: Arc<Chance>,
    waiting: Mutex<BTreeMap<SeekId, Waiter>>,
    settling: tokio::sync::Mutex<()>,
    changed: Notify,
}

struct Waiter {
    player: PlayerId,
    outbox: Arc<Outbox>,
    /// False while its own connection is adding or removing it, when its absence means nothing.
    is_stored: bool,
}

/// A connection's place in the queue, which ends when this is dropped.
pub(crate) struct Seeking {
    queue: Arc<Queue>,
    id: SeekId,
    pub setup: Setup,
}

impl Queue {
    pub(crate) fn new(store: Arc<Store>, chance: Arc<Chance>) -> Arc<Queue> {
        let (waiting, settling, changed) = Default::default();
        Arc::new(Queue { store, chance, waiting, settling, changed })
    }

    pub(crate) async fn seek(
        self: &Arc<Self>,
        player: Profile,
        setup: Setup,
        allows_programs: bool,
        outbox: Arc<Outbox>,
    ) -> Result<Seeking, Refusal> {
        let (id, made_at) = (SeekId::random(&self.chance), self.store.now().at);
        self.waiting.lock().insert(id, Waiter { player: player.id, outbox, is_stored: false });
        let seeking = Seeking { queue: self.clone(), id, setup: setup.clone() };
        let seek = Seek { id, player, setup, allows_programs, made_at };
        for _ in 0..MAX_ATTEMPTS {
            if self.store.add_seek(&seek).await? == Written::Saved {
                seeking.mark_stored(true);
                self.wake();
                return Ok(seeking);
            }
        }
        Err(Refusal::new(ErrorCode::Unavailable, "your other connections keep seeking; try again"))
    }

    /// Ends the player's seek, whichever connection made it.
    pub(crate) async fn cancel(&self, player: PlayerId) -> StoreResult<()> {
        self.store.cancel_seek_of(player).await?;
        self.wake();
        Ok(())
    }

    pub(crate) fn wake(&self) {
        self.changed.notify_one();
    }

    /// Settles the queue whenever it changes, and steadily while anyone here waits.
    pub(crate) async fn run(self: Arc<Self>) {
        let mut has_failed = false;
        loop {
            if has_failed || !self.waiting.lock().is_empty() {
                let _ = tokio::time::timeout(BEAT, self.changed.notified()).await;
            } else {
                self.changed.notified().await;
            }
            let settled = contain(self.settle()).await;
            has_failed =
                settled.is_none_or(|settled| settled.inspect_err(|error| error.log()).is_err());
        }
    }

    async fn settle(&self) -> StoreResult<()> {
        let _alone = self.settling.lock().await;
        let expected = self.stored_here();
        let seeks = self.store.seeks().await?;
        self.report_pairings(&seeks).await?;
        self.report_endings(&expected, &seeks);
        let (abandoned, seeks): (Vec<_>, Vec<_>) = {
            let waiting = self.waiting.lock();
            seeks
                .into_iter()
                .partition(|it| it.is_on_this_node && !waiting.contains_key(&it.seek.id))
        };
        if !abandoned.is_empty() {
            self.store.delete_seeks(&Vec::from_iter(abandoned.iter().map(|it| it.seek.id))).await?;
        }
        // Leaving a pair to the newer seek's node keeps nodes from racing for it.
        let pairs = pairs(&seeks, self.store.now().at);
        let ours = pairs.into_iter().filter(|[_, newer]| newer.is_on_this_node);
        try_join_all(ours.map(|pair| self.start_game(pair))).await.map(drop)
    }

    fn stored_here(&self) -> BTreeSet<SeekId> {
        self.waiting
            .lock()
            .iter()
            .filter(|(_, waiter)| waiter.is_stored)
            .map(|(&id, _)| id)
            .collect()
    }

    async fn report_pairings(&self, seeks: &[StoredSeek]) -> StoreResult<()> {
        let paired = || seeks.iter().filter(|it| it.is_on_this_node && it.paired_in.is_some());
        let ids: Vec<RoomId> = paired().filter_map(|it| it.paired_in).collect();
        if ids.is_empty() {
            return Ok(());
        }
        for stored in self.store.rooms(&ids).await? {
            for paired in paired().filter(|it| it.paired_in == Some(stored.room.id())) {
                self.report_pairing(paired.seek.id, &stored.room);
            }
        }
        Ok(())
    }

    /// Removing the waiter is what makes this happen once.
    fn report_pairing(&self, seek: SeekId, room: &Room) {
        if let Some(waiter) = self.waiting.lock().remove(&seek) {
            waiter.outbox.post(Notice::Matched(room.id(), room.role_of(waiter.player)));
        }
    }

    /// Tells those whose seeks were `expected` in the store before it was read, and are not there.
    fn report_endings(&self, expected: &BTreeSet<SeekId>, seeks: &[StoredSeek]) {
        let found: BTreeSet<_> = seeks.iter().map(|it| it.seek.id).collect();
        let mut waiting = self.waiting.lock();
        let has_ended = |id: &SeekId, waiter: &mut Waiter| {
            waiter.is_stored && expected.contains(id) && !found.contains(id)
        };
        for (_, waiter) in waiting.extract_if(.., has_ended) {
            let has_another = seeks.iter().any(|it| it.seek.player.id == waiter.player);
            let reason = if has_another { SeekEnd::Replaced } else { SeekEnd::Cancelled };
            waiter.outbox.post(Notice::SeekEnded(reason));
        }
    }

    async fn start_game(&self, [a, b]: [&StoredSeek; 2]) -> StoreResult<()> {
        let now = self.store.confirmed_now().await?;
        let (x, o) = if self.chance.draw() { (a, b) } else { (b, a) };
        let players = ByMark { x: (x.seek.player.id, x.rating), o: (o.seek.player.id, o.rating) };
        let room =
            Room::quick_match(RoomId::random(&self.chance), a.seek.setup.clone(), players, now);
        let seeks = [a.seek.id, b.seek.id];
        if self.store.pair(seeks, &room).await? == Written::Saved {
            seeks.into_iter().for_each(|seek| self.report_pairing(seek, &room));
        }
        self.wake();
        Ok(())
    }
}

impl Seeking {
    /// Leaves the queue. If a pairing came first, it is in the outbox when this returns.
    pub(crate) async fn withdraw(&self) -> StoreResult<()> {
        if !self.mark_stored(false) {
            return Ok(());
        }
        let outcome = match self.queue.store.withdraw_seek(self.id).await {
            Ok(Written::Conflict) => self.queue.settle().await,
            outcome => outcome.map(drop),
        };
        if outcome.is_err() {
            self.mark_stored(true);
        }
        outcome
    }

    /// False if the seek's fate has already been reported.
    fn mark_stored(&self, is_stored: bool) -> bool {
        let mut waiting = self.queue.waiting.lock();
        waiting.get_mut(&self.id).map(|waiter| waiter.is_stored = is_stored).is_some()
    }
}

impl Drop for Seeking {
    fn drop(&mut self) {
        if self.queue.waiting.lock().remove(&self.id).is_some() {
            self.queue.wake();
        }
    }
}
