//! Players: signing in, and keeping their names current wherever they show.

use std::collections::BTreeMap;
use std::sync::Arc;

use dashmap::DashMap;
use noughts_protocol::{ErrorCode, Refusal};

use crate::referee::Command;
use crate::room::Rooms;
use crate::store::{Store, StoreResult, Written};
use crate::subscribers::{Notice, Outbox};
use crate::values::{Chance, Letter, Name, PlayerId, Profile, Token, TokenHash};

const PLAYERS_PER_QUERY: usize = 500;

pub(crate) struct Players {
    store: Arc<Store>,
    rooms: Arc<Rooms>,
    chance: Arc<Chance>,
    /// No guard on this map is held across another call on it.
    online: DashMap<PlayerId, Online>,
}

struct Online {
    profile: Profile,
    outboxes: Vec<Arc<Outbox>>,
}

/// One connection of a player.
pub(crate) struct SignedIn {
    players: Arc<Players>,
    pub id: PlayerId,
    pub token: TokenHash,
    outbox_id: u64,
}

impl Players {
    pub(super) fn new(store: Arc<Store>, rooms: Arc<Rooms>, chance: Arc<Chance>) -> Arc<Players> {
        Arc::new(Players { store, rooms, chance, online: DashMap::new() })
    }

    /// Whose token this is, if anyone's.
    pub(crate) async fn recognise(&self, token: &str) -> StoreResult<Option<(Profile, Token)>> {
        let Some((id, token)) = Token::parse(token) else { return Ok(None) };
        let Some(account) = self.store.account(id, token.hash()).await? else { return Ok(None) };
        if account.is_fading {
            self.store.note_visit(id).await.unwrap_or_else(|error| error.log());
        }
        Ok(Some((account.profile, token)))
    }

    pub(crate) async fn register(
        &self,
        name: Option<Name>,
        is_program: bool,
    ) -> StoreResult<(Profile, Token)> {
        let name = name.unwrap_or_else(|| Name::generate(&self.chance));
        loop {
            let profile =
                Profile { id: PlayerId::random(&self.chance), name: name.clone(), is_program };
            let token = Token::issue(profile.id, &self.chance);
            if self.store.add_player(&profile, token.hash()).await? == Written::Saved {
                return Ok((profile, token));
            }
        }
    }

    pub(crate) fn sign_in(
        self: &Arc<Self>,
        profile: Profile,
        token: &Token,
        outbox: Arc<Outbox>,
    ) -> SignedIn {
        let (id, outbox_id) = (profile.id, outbox.id);
        let newcomer = || Online { profile, outboxes: Vec::with_capacity(1) };
        self.online.entry(id).or_insert_with(newcomer).outboxes.push(outbox);
        SignedIn { players: self.clone(), id, token: token.hash(), outbox_id }
    }

    pub(crate) async fn update(&self, profile: Profile) -> Result<(), Refusal> {
        match self.store.update_player(profile.id, profile.name.clone(), profile.is_program).await?
        {
            Written::Saved => self.show(&[(profile.id, Some(profile))]),
            Written::Conflict => return Err(deleted()),
        }
        Ok(())
    }

    pub(crate) async fn delete(&self, profile: &Profile) -> Result<(), Refusal> {
        let unfinished = self.store.unfinished_rooms_of(profile.id).await?;
        for readable in self.store.rooms(&unfinished).await? {
            match self.rooms.handle(readable.room.id()).command(profile, Command::Quit).await {
                Err(refusal) if refusal.code == ErrorCode::Unavailable => return Err(refusal),
                _ => {}
            }
        }
        self.store.delete_player(profile.id).await?;
        self.show(&[(profile.id, None)]);
        Ok(())
    }

    /// Passes letters on to their players' connections here.
    pub(super) async fn deliver(&self, letters: &[(PlayerId, Letter)]) -> StoreResult<()> {
        let mut changed = Vec::new();
        for &(player, letter) in letters {
            match letter {
                Letter::ProfileChanged => changed.push(player),
                Letter::GameChanged(room) => {
                    self.online.view(&player, |_, online| online.tell(&Notice::GameChanged(room)));
                }
            }
        }
        if !changed.is_empty() {
            self.show(&self.store.profiles(&changed).await?);
        }
        Ok(())
    }

    /// Compares those who are connected or seated here with the store, which may have gone back to
    /// a copy in which they have another name, or do not exist.
    pub(super) async fn audit(&self) -> StoreResult<()> {
        let mut online: Vec<_> = self.online.iter().map(|it| it.profile.clone()).collect();
        online.sort_by_key(|profile| profile.id);
        for known in online.chunks(PLAYERS_PER_QUERY) {
            let ids: Vec<_> = known.iter().map(|profile| profile.id).collect();
            let mut stored = BTreeMap::from_iter(self.store.profiles(&ids).await?);
            for known in known {
                match stored.remove(&known.id) {
                    // Their rooms may still have the name that they had before they reconnected.
                    Some(stored) if stored.as_ref() == Some(known) => {
                        self.rooms.show_profile(known.id, stored)
                    }
                    Some(stored) => self.show(&[(known.id, stored)]),
                    None => drop(self.online.view(&known.id, |_, it| it.tell(&Notice::Lost))),
                }
            }
        }
        let mut elsewhere = self.rooms.seated_players();
        elsewhere.retain(|player| !self.online.contains_key(player));
        for ids in elsewhere.chunks(PLAYERS_PER_QUERY) {
            let mut stored = BTreeMap::from_iter(self.store.profiles(ids).await?);
            ids.iter().for_each(|&id| self.rooms.show_profile(id, stored.remove(&id).flatten()));
        }
        Ok(())
    }

    fn show(&self, changes: &[(PlayerId, Option<Profile>)]) {
        for (id, profile) in changes {
            if let Some(profile) = profile {
                self.online.entry(*id).and_modify(|online| online.take_up(profile));
            } else if let Some((_, online)) = self.online.remove(id) {
                online.tell(&Notice::PlayerDeleted);
            }
        }
        self.rooms.update_profiles(changes);
    }
}

impl Online {
    fn tell(&self, notice: &Notice) {
        self.outboxes.iter().for_each(|outbox| outbox.post(notice.clone()));
    }

    fn take_up(&mut self, profile: &Profile) {
        if std::mem::replace(&mut self.profile, profile.clone()).name != profile.name {
            self.tell(&Notice::Renamed);
        }
    }
}

impl SignedIn {
    pub(crate) fn profile(&self) -> Result<Profile, Refusal> {
        self.players.online.get(&self.id).map(|online| online.profile.clone()).ok_or_else(deleted)
    }
}

impl Drop for SignedIn {
    fn drop(&mut self) {
        self.players.online.remove_if_mut(&self.id, |_, online| {
            online.outboxes.retain(|outbox| outbox.id != self.outbox_id);
            online.outboxes.is_empty()
        });
    }
}

fn deleted() -> Refusal {
    Refusal::new(ErrorCode::HelloRequired, "this player has been deleted")
}
