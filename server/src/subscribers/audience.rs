use std::collections::BTreeMap;
use std::sync::Arc;

use noughts_protocol::Role;

use super::{Notice, Outbox};
use crate::referee::{Presence, Room};
use crate::values::{Address, ByMark, PlayerId};

/// The connections of this node that follow one room.
#[derive(Default)]
pub(crate) struct Audience {
    /// Each with the role that they began the game in.
    players: Vec<(Role, Member)>,
    spectators: BTreeMap<u64, Member>,
}

struct Member {
    player: PlayerId,
    outbox: Arc<Outbox>,
}

impl Audience {
    pub(crate) fn add(&mut self, room: &Room, player: PlayerId, outbox: Arc<Outbox>) {
        let member = Member { player, outbox };
        match room.first_role_of(player) {
            Role::Spectator => drop(self.spectators.insert(member.outbox.id, member)),
            role => {
                self.players.reserve_exact(1);
                self.players.push((role, member));
            }
        }
    }

    pub(crate) fn remove(&mut self, outbox: &Outbox) {
        if self.spectators.remove(&outbox.id).is_none() {
            self.players.retain(|(_, member)| member.outbox.id != outbox.id);
        }
    }

    /// Sorts everyone again, after a seat was taken or freed.
    pub(crate) fn reseat(&mut self, room: &Room) {
        let Audience { players, spectators } = std::mem::take(self);
        for member in players.into_iter().map(|(_, member)| member).chain(spectators.into_values())
        {
            self.add(room, member.player, member.outbox);
        }
    }

    pub(crate) fn presence(&self) -> Presence {
        let count = |side| {
            self.players.iter().filter(|&&(role, _)| role == side || role == Role::Both).count()
                as u32
        };
        let seats = ByMark { x: count(Role::X), o: count(Role::O) };
        Presence { seats, spectators: self.spectators.len() as u32 }
    }

    /// Someone who is at the board, and where from.
    pub(crate) fn sitter(&self) -> Option<(PlayerId, Address)> {
        self.players.first().map(|(_, member)| (member.player, member.outbox.address))
    }

    pub(crate) fn tell_players(&self, notice: impl Fn(Role) -> Notice) {
        for (role, member) in &self.players {
            member.outbox.post(notice(*role));
        }
    }

    /// Players first: they are woken, and so served, before any spectator.
    pub(crate) fn tell_all(&self, notice: &Notice) {
        self.tell_players(|_| notice.clone());
        for member in self.spectators.values() {
            member.outbox.post(notice.clone());
        }
    }
}
