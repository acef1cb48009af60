//! Word of what has changed, for this node's own chores and for the other nodes. Between nodes,
//! any of it may be lost, late or doubled.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use noughts_protocol::{Emote, Mark};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, mpsc};

use super::Store;
use crate::referee::Listing;
use crate::values::RoomId;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum News {
    /// The room has reached this version.
    Saved(RoomId, u64),
    /// Someone entered or left the room.
    Presence(RoomId),
    Reaction(RoomId, Mark, Emote),
    /// A seek with this setup, of this player or in this group was made, ended or paired.
    Seeks(Topic),
    /// Something has changed that shows in this listing's lobby, in this group, or of this player.
    Lobby(Topic),
    /// A letter was sent.
    Letter,
    /// An address was banned, or a ban on one was lifted.
    AddressBans,
}

pub(crate) struct Peers {
    pub outgoing: mpsc::Sender<News>,
    pub incoming: mpsc::Receiver<News>,
}

/// A short hash that stands for a listing, a group, a setup or a player. Two that collide cost no more than
/// a needless look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Topic(u32);

impl Topic {
    pub(crate) fn of(subject: impl Hash) -> Topic {
        Topic(BuildHasherDefault::<DefaultHasher>::new().hash_one(subject) as u32)
    }
}

/// The topics that have changed since one chore last asked.
#[derive(Default)]
pub(crate) struct Changes {
    topics: Mutex<BTreeSet<Topic>>,
    arrived: Notify,
}

impl Changes {
    pub(crate) fn note(&self, topic: Topic) {
        if self.topics.lock().insert(topic) {
            self.arrived.notify_one();
        }
    }

    pub(crate) async fn next(&self) -> BTreeSet<Topic> {
        self.arrived.notified().await;
        std::mem::take(&mut self.topics.lock())
    }
}

impl Store {
    /// Has every node build that lobby again, if anyone follows it.
    pub(crate) fn touch_lobby(&self, listing: &Listing) {
        if *listing != Listing::Unlisted {
            self.touch(Topic::of(listing));
        }
    }

    /// The same for whatever shows that group or player.
    pub(super) fn touch(&self, topic: Topic) {
        self.lobby_changes.note(topic);
        self.announce(News::Lobby(topic));
    }

    /// Has every node look at the seeks that this concerns.
    pub(crate) fn touch_seeks(&self, topic: Topic) {
        self.seek_changes.note(topic);
        self.announce(News::Seeks(topic));
    }
}
