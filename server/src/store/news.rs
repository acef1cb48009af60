//! What nodes tell each other. Any of it may be lost, late or doubled.

use noughts_protocol::{Emote, Mark};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use crate::values::RoomId;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum News {
    /// The room has reached this version.
    Saved(RoomId, u64),
    /// Someone entered or left the room.
    Presence(RoomId),
    Reaction(RoomId, Mark, Emote),
    /// A seek was made, ended or paired.
    Queue,
    /// A letter was sent.
    Letter,
}

pub(crate) struct Peers {
    pub outgoing: mpsc::Sender<News>,
    pub incoming: mpsc::Receiver<News>,
}
