//! The one way in which a room changes: decide, save, and only then tell.

use noughts_protocol::{ErrorCode, Refusal};
use tokio::time::Instant;

use super::{RoomHandle, no_such_room};
use crate::referee::{Advance, Change, Command, Occupant, Room};
use crate::store::{Stamp, StoredRoom};
use crate::values::{ByMark, Mark, Now, Profile};

/// Each conflict means that somebody else made progress, so running out takes a stampede.
const MAX_ATTEMPTS: usize = 32;

/// Whether the room in memory is known to be what this node last stored or read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    Trusted,
    Doubted,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Applied {
    Changed,
    /// It was already so, as when a move is sent twice.
    Unchanged,
}

impl RoomHandle {
    /// Stores a new room, or loads the one that already has its id.
    pub(crate) async fn create(&self, room: Room, host: &Profile) -> Result<(), Refusal> {
        let mut trust = self.live.acting.lock().await;
        *trust = Trust::Doubted;
        match self.rooms.store.add_room(&room).await? {
            Some(stamp) => {
                self.adopt_own(room, stamp, Some(host));
                *trust = Trust::Trusted;
                Ok(())
            }
            None => self.reload(&mut trust).await,
        }
    }

    pub(crate) async fn command(
        &self,
        player: &Profile,
        command: Command,
    ) -> Result<Applied, Refusal> {
        self.act(Occupant::Player(player.id), Some(player), command).await
    }

    /// Makes the room fit to be read: as stored, and with whatever is due done.
    pub(crate) async fn catch_up(&self) -> Result<(), Refusal> {
        let mut trust = self.live.acting.lock().await;
        if *trust == Trust::Doubted || self.rooms.store.is_shared() {
            self.reload(&mut trust).await?;
        }
        // A database that cannot be written to can still be read.
        match self.advance(&mut trust, false).await {
            Err(refusal) if refusal.code != ErrorCode::Unavailable => Err(refusal),
            _ => Ok(()),
        }
    }

    /// Does in the background whatever has fallen due, such as noting that a player has gone.
    pub(super) fn advance_soon(&self) {
        if self.is_behind() {
            let room = self.clone();
            self.rooms.tasks.spawn(async move {
                // If this fails, the periodic check comes back to it.
                let _ = Box::pin(room.advance(&mut *room.live.acting.lock().await, false)).await;
            });
        }
    }

    fn is_behind(&self) -> bool {
        self.loaded(|loaded| loaded.is_behind(self.rooms.store.now())).unwrap_or(false)
    }

    pub(super) async fn act(
        &self,
        actor: Occupant,
        profile: Option<&Profile>,
        command: Command,
    ) -> Result<Applied, Refusal> {
        let mut trust = self.live.acting.lock().await;
        let mut may_be_stale = self.rooms.store.is_shared() && *trust == Trust::Trusted;
        let mut needs_exact_time = false;
        for _ in 0..MAX_ATTEMPTS {
            let (now, connected) = self.advance(&mut trust, needs_exact_time).await?;
            let (old, stamp) = self.loaded(|loaded| loaded.stamped())?;
            match old.decide(actor, command, connected, now) {
                // This starts a clock or a countdown, so it is decided again by the exact time.
                Ok(Some(change))
                    if change.is_ticking() && !old.is_ticking() && !needs_exact_time =>
                {
                    needs_exact_time = true;
                    continue;
                }
                Ok(Some(change)) => {
                    if self.save(&mut trust, (&old, stamp), change, profile).await? {
                        self.advance_soon();
                        self.wake_bot();
                        return Ok(Applied::Changed);
                    }
                }
                // Another node may have made this command a good one.
                _ if may_be_stale => *trust = Trust::Doubted,
                outcome => return outcome.map(|_| Applied::Unchanged),
            }
            may_be_stale = false;
        }
        Err(contended())
    }

    /// Brings the room up to the time, and to who is connected, which it returns.
    async fn advance(
        &self,
        trust: &mut Trust,
        needs_exact_time: bool,
    ) -> Result<(Now, ByMark<bool>), Refusal> {
        for _ in 0..MAX_ATTEMPTS {
            if *trust == Trust::Doubted {
                Box::pin(self.reload(trust)).await?;
            }
            let now = match needs_exact_time || self.loaded(|loaded| loaded.room().is_ticking())? {
                true => self.rooms.store.confirmed_now().await?,
                false => self.rooms.store.now(),
            };
            let ((old, stamp), presence) =
                self.loaded(|loaded| (loaded.stamped(), loaded.presence()))?;
            match old.advance(presence.connected(), now) {
                Some(Advance::Changed(change)) => {
                    Box::pin(self.save(trust, (&old, stamp), change, None)).await?;
                }
                Some(Advance::Discarded) => {
                    *trust = Trust::Doubted;
                    self.rooms.store.discard_room(old.id(), stamp).await?;
                }
                None => {
                    self.wake_bot();
                    return Ok((now, presence.connected()));
                }
            }
        }
        Err(contended())
    }

    /// False if somebody else changed the room, or its players' ratings, first.
    async fn save(
        &self,
        trust: &mut Trust,
        old: (&Room, Stamp),
        mut change: Box<Change>,
        actor: Option<&Profile>,
    ) -> Result<bool, Refusal> {
        if let Some(players) = change.awaits_ratings_of() {
            let variant = change.room.game().variant();
            change.rate(Box::pin(self.rooms.store.ratings(players, variant)).await?);
        }
        // Set first, so that it stands after a conflict, an error, a panic or a cancellation.
        *trust = Trust::Doubted;
        let started = Instant::now();
        let saved = self.rooms.store.save_room(old, &change).await?;
        metrics::histogram!("noughts_save_seconds").record(started.elapsed());
        let Some(stamp) = saved else { return Ok(false) };
        if change.room.game().moves().len() > old.0.game().moves().len() {
            metrics::counter!("noughts_moves_total").increment(1);
        }
        tracing::debug!(room = ?self.id(), version = change.room.version(), "saved");
        self.adopt_own(change.room, stamp, actor);
        *trust = Trust::Trusted;
        Ok(true)
    }

    /// Whoever is seated in a record made here either sat there before or is its maker.
    fn adopt_own(&self, room: Room, stamp: Stamp, maker: Option<&Profile>) {
        let profiles = ByMark::from_fn(|mark| {
            let player = room.player_at(mark)?;
            let known = self.loaded(|loaded| loaded.profile_of(player).cloned()).ok().flatten();
            known.or_else(|| maker.filter(|maker| maker.id == player).cloned())
        });
        self.adopt(room, stamp, profiles);
    }

    async fn reload(&self, trust: &mut Trust) -> Result<(), Refusal> {
        let stored = self.rooms.store.room(self.id()).await?;
        self.adopt_stored(stored.ok_or_else(no_such_room)?);
        *trust = Trust::Trusted;
        Ok(())
    }

    pub(super) fn adopt_stored(&self, stored: StoredRoom) {
        let seated = Mark::BOTH
            .map(|mark| Some((stored.room.player_at(mark)?, stored.profiles[mark].clone())));
        self.adopt(stored.room, stored.stamp, stored.profiles);
        // Names change without the version.
        let _ = self
            .loaded(|loaded| loaded.update_profiles(&Vec::from_iter(seated.into_iter().flatten())));
        self.note_presence_elsewhere(stored.presence);
    }
}

fn contended() -> Refusal {
    Refusal::new(ErrorCode::Unavailable, "the room is changing too fast; try again")
}
