//! Coming and going. Leaving is a `Drop`, so it follows joining whatever ends the connection.

use std::sync::Arc;
use std::time::Duration;

use noughts_protocol::Refusal;

use super::RoomHandle;
use super::loaded::LoadedRoom;
use crate::referee::Presence;
use crate::subscribers::Outbox;
use crate::values::PlayerId;

/// A crowd hears of arrivals in batches, or its gathering would cost its size squared.
/// The wait grows with the crowd, so that recounts take a fixed share of the server's time.
const RECOUNT_WAIT: Duration = Duration::from_millis(100);
const RECOUNT_WAIT_PER_SPECTATOR: Duration = Duration::from_micros(500);

pub(crate) struct Subscription {
    pub room: RoomHandle,
    outbox: Arc<Outbox>,
}

impl RoomHandle {
    pub(crate) fn subscribe(
        self,
        player: PlayerId,
        outbox: Arc<Outbox>,
    ) -> Result<Subscription, Refusal> {
        self.change_presence(|loaded| {
            let room = loaded.room().clone();
            loaded.audience.add(&room, player, outbox.clone());
        })?;
        self.share_presence();
        self.wake_bot();
        Ok(Subscription { room: self, outbox })
    }

    fn share_presence(&self) {
        let _ =
            self.loaded(|loaded| self.rooms.share_presence_of(self.id(), loaded.room().listing()));
    }

    pub(super) fn note_presence_elsewhere(&self, presence: Presence) {
        let _ = self.change_presence(|loaded| loaded.presence_elsewhere = presence);
    }

    fn change_presence(&self, change: impl FnOnce(&mut LoadedRoom)) -> Result<(), Refusal> {
        let (before, after, seats_changed) = self.loaded(|loaded| {
            let (before, were_connected) = (loaded.presence(), loaded.connected());
            change(loaded);
            let (after, seats_changed) = (loaded.presence(), loaded.connected() != were_connected);
            if seats_changed {
                loaded.show_to_players();
            } else if before != after {
                loaded.show_to_newcomers();
            }
            (before, after, seats_changed)
        })?;
        if seats_changed {
            self.advance_soon();
        }
        if before.spectators != after.spectators || (seats_changed && after.spectators > 0) {
            self.recount_soon();
        }
        Ok(())
    }

    fn recount_soon(&self) {
        let crowd = self.loaded(|loaded| {
            let is_first = !std::mem::replace(&mut loaded.is_recount_due, true);
            is_first.then(|| loaded.presence_here().spectators)
        });
        let Ok(Some(crowd)) = crowd else { return };
        let room = self.clone();
        self.rooms.tasks.spawn(async move {
            tokio::time::sleep(RECOUNT_WAIT + RECOUNT_WAIT_PER_SPECTATOR * crowd).await;
            let _ = room.loaded(LoadedRoom::finish_recount);
        });
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let _ = self.room.change_presence(|loaded| loaded.audience.remove(&self.outbox));
        self.room.share_presence();
    }
}
