//! Finding a game: the quick-match queue, and the lobbies that are pushed to those looking.

mod feed;
mod pairing;
mod queue;

pub(crate) use feed::{Following, Lobbies, LobbyView};
pub(crate) use queue::{Queue, Seeking};
