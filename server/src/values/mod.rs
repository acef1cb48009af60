//! The small values that every part of the server shares.

mod address;
mod bot_names;
mod chance;
mod group;
mod id;
mod level;
mod mark;
mod name;
mod naming;
mod time;
mod token;

use noughts_protocol::MeasureKind;
use serde::{Deserialize, Serialize};

pub(crate) use self::address::{Address, Network, Origin};
pub(crate) use self::chance::Chance;
pub(crate) use self::group::Group;
pub(crate) use self::id::{MeasureId, NodeId, PlayerId, RoomId, SeekId};
pub(crate) use self::level::Level;
pub(crate) use self::mark::{ByMark, Mark};
pub(crate) use self::name::Name;
pub(crate) use self::naming::{NAMELESS, Naming, Namings};
pub(crate) use self::time::{DAY_MS, HOUR_MS, MINUTE_MS, Moment, Now, SECOND_MS};
pub(crate) use self::token::{AdminKey, Token, TokenHash};

/// A player as others see them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    pub id: PlayerId,
    pub name: Name,
    pub is_program: bool,
}

/// Word to a player. It is stored with the change that caused it, and reaches all of their
/// connections on every node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Letter {
    /// They were renamed or deleted.
    ProfileChanged,
    /// They were banned, or their token was replaced.
    CheckAccess,
    /// Something happened in a game of theirs while they were not in its room.
    GameChanged(RoomId),
    /// A tournament game has begun, with them on that side.
    Matched(RoomId, Mark),
    /// They have another name in a hosted group.
    RenamedInGroup,
}

impl Letter {
    /// What a player's connections must hear when such a measure is taken or undone.
    pub(crate) fn after(kind: MeasureKind) -> Option<Letter> {
        match kind {
            MeasureKind::ResetName => Some(Letter::ProfileChanged),
            MeasureKind::Ban | MeasureKind::NewLink => Some(Letter::CheckAccess),
            _ => None,
        }
    }
}
