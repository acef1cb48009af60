//! The small values that every part of the server shares.

mod chance;
mod group;
mod id;
mod name;
mod time;
mod token;

pub(crate) use chance::Chance;
pub(crate) use group::Group;
pub(crate) use id::{NodeId, PlayerId, RoomId, SeekId};
pub(crate) use name::Name;
pub(crate) use time::{DAY_MS, HOUR_MS, MINUTE_MS, Moment, Now, SECOND_MS};
pub(crate) use token::{Token, TokenHash};

/// A player as others see them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    pub id: PlayerId,
    pub name: Name,
    pub is_program: bool,
}
