//! Bringing what is stored into memory. The store is the truth, even when it has gone back to an
//! earlier copy.

use noughts_protocol::{ErrorCode, Refusal};

use super::act::{Acting, MAX_ATTEMPTS, contended};
use super::loaded::LoadedRoom;
use super::{RoomHandle, no_such_room};
use crate::referee::Room;
use crate::store::{Stamp, StoredRoom};
use crate::subscribers::Notice;
use crate::values::{ByMark, Mark, Profile};

impl RoomHandle {
    /// Makes the room fit to be read: as stored, and with whatever is due done. It takes the lock
    /// that moves need only if there is something to do under it.
    pub(crate) async fn catch_up(&self) -> Result<(), Refusal> {
        let known = self.stamp();
        let has_gone_back = (known.is_none() || self.rooms.store.is_shared())
            && self.compare(known, self.rooms.store.room_to_show(self.id()).await?);
        // While someone else is acting, any other doubt is that of their save, and theirs to settle.
        let is_unheld = self.live.acting.try_lock().is_ok();
        if has_gone_back
            || (is_unheld && self.loaded(|loaded| loaded.is_doubted)?)
            || self.is_behind()
        {
            let room = self.clone();
            self.rooms
                .tasks
                .run(Box::pin(async move { room.mend().await }))
                .await
                .ok_or_else(contended)??;
        }
        self.wake_bot();
        self.loaded(|_| ())
    }

    /// Settles any doubt, and does whatever is due.
    pub(super) async fn mend(&self) -> Result<(), Refusal> {
        let acting = self.live.acting.lock().await;
        if !self.is_trusted() {
            Box::pin(self.reload(&acting)).await?;
        }
        // A database that cannot be written to can still be read.
        match self.advance(&acting, false).await {
            Err(refusal) if refusal.code != ErrorCode::Unavailable => Err(refusal),
            _ => Ok(()),
        }
    }

    pub(super) fn stamp(&self) -> Option<Stamp> {
        self.loaded(|loaded| loaded.stamped().1).ok()
    }

    pub(super) fn is_trusted(&self) -> bool {
        self.loaded(|loaded| loaded.is_doubted) == Ok(false)
    }

    pub(super) fn set_doubted(&self, is_doubted: bool) {
        let _ = self.loaded(|loaded| loaded.is_doubted = is_doubted);
    }

    /// Takes in what was read without the lock, when memory had the stamp `known`. If that is
    /// still there though the store's is another, then the store has gone back, and this is true.
    pub(super) fn compare(&self, known: Option<Stamp>, stored: Option<StoredRoom>) -> bool {
        let found = stored.as_ref().map(|stored| stored.stamp);
        if let Some(stored) = stored {
            self.adopt_stored(stored);
        }
        let has_gone_back = found != known && self.stamp() == known;
        if has_gone_back {
            self.set_doubted(true);
        }
        has_gone_back
    }

    /// Replaces the room in memory with the stored one, whatever its version.
    pub(super) async fn reload(&self, _: &Acting<'_>) -> Result<(), Refusal> {
        let store = &self.rooms.store;
        for _ in 0..MAX_ATTEMPTS {
            let known = self.loaded(|loaded| loaded.stamped()).ok();
            let Some(mut stored) = store.room(self.id()).await? else {
                self.vanish();
                return Err(no_such_room());
            };
            if let Some((shown, stamp)) = known
                && stored.stamp != stamp
                && stored.room.version() <= shown.version()
            {
                tracing::warn!(room = ?self.id(), "the database has gone back; taking up its game");
                let change = stored.room.renumbered_after(shown.version());
                match store.save_room((&stored.room, stored.stamp), &change).await? {
                    Some(stamp) => (stored.room, stored.stamp) = (change.room, stamp),
                    None => continue,
                }
            }
            let stamp = stored.stamp;
            self.adopt_stored(stored);
            // A read made without the lock may have brought something else meanwhile.
            if self.stamp() == Some(stamp) {
                self.set_doubted(false);
                return Ok(());
            }
        }
        Err(contended())
    }

    /// Has everyone here reconnect, and so learn that there is no such room.
    fn vanish(&self) {
        if let Some(loaded) = self.rooms.unload(&self.live) {
            loaded.audience.tell_all(&Notice::Lost);
            self.rooms.share_presence_of(self.id(), loaded.room().listing());
        }
    }

    fn adopt_stored(&self, stored: StoredRoom) {
        let seated = Mark::BOTH
            .map(|mark| Some((stored.room.player_at(mark)?, stored.profiles[mark].clone())));
        let players = stored.room.players();
        let show_namings = || {
            for player in [players.x, players.o].into_iter().flatten() {
                self.set_naming(player, stored.namings.of(player).clone());
            }
        };
        // Before, so that no state has a newcomer under the wrong name; and after a first load.
        show_namings();
        self.adopt(stored.room, stored.stamp, stored.profiles);
        show_namings();
        // Names change without the version.
        let _ = self
            .loaded(|loaded| loaded.update_profiles(&Vec::from_iter(seated.into_iter().flatten())));
        self.note_presence_elsewhere(stored.presence);
    }

    /// Takes a newer record for the one in memory, and tells the room.
    pub(super) fn adopt(&self, room: Room, stamp: Stamp, profiles: ByMark<Option<Profile>>) {
        let mut loaded = self.live.loaded.lock();
        let Some(loaded) = loaded.as_mut() else {
            self.rooms.reseat(self.id(), ByMark::default(), room.players());
            *loaded = Some(LoadedRoom::new(room, stamp, profiles));
            return;
        };
        let (players, status) = (loaded.room().players(), loaded.room().status());
        loaded.adopt(room, stamp, profiles);
        let room = loaded.room();
        self.rooms.reseat(self.id(), players, room.players());
        if (players, status) != (room.players(), room.status()) {
            self.rooms.share_presence_of(self.id(), room.listing());
        }
    }
}
