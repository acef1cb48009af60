use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use noughts_protocol::{Role, SeekEnd};
use parking_lot::Mutex;
use tokio::sync::Notify;

use super::Frame;
use crate::values::{Address, RoomId};

const MAX_REACTIONS: usize = 16;

/// Something that a connection has yet to pass on.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    /// The room's state has changed. It is fetched when it can be sent, so the newest wins.
    Changed(RoomId),
    Matched(RoomId, Role),
    SeekEnded(SeekEnd),
    Reaction(Frame),
    Lobby(Frame),
    Group(Frame),
    /// A game of this player's has changed while they were not in its room.
    GameChanged(RoomId),
    Renamed,
    PlayerDeleted,
    /// The player or their address may have been banned, or their token replaced.
    CheckAccess,
    /// The player, or a room that the connection follows, is no longer in the store.
    Lost,
}

pub(crate) struct Outbox {
    /// Orders connections by age.
    pub id: u64,
    pub address: Address,
    notices: Mutex<VecDeque<Notice>>,
    posted: Notify,
}

impl Outbox {
    pub(crate) fn new(address: Address) -> Arc<Outbox> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        // Nearly always there is no more than one.
        let notices = Mutex::new(VecDeque::with_capacity(1));
        let (id, posted) = (NEXT_ID.fetch_add(1, Ordering::Relaxed), Notify::new());
        Arc::new(Outbox { id, address, notices, posted })
    }

    pub(crate) fn post(&self, notice: Notice) {
        let mut notices = self.notices.lock();
        let reactions = || notices.iter().filter(|it| matches!(it, Notice::Reaction(_))).count();
        match notice {
            Notice::Changed(_) | Notice::GameChanged(_) | Notice::Renamed | Notice::CheckAccess
                if notices.contains(&notice) =>
            {
                return;
            }
            Notice::Reaction(_) if reactions() >= MAX_REACTIONS => return,
            Notice::Lobby(_) => notices.retain(|older| !matches!(older, Notice::Lobby(_))),
            Notice::Group(_) => notices.retain(|older| !matches!(older, Notice::Group(_))),
            _ => {}
        }
        notices.push_back(notice);
        drop(notices);
        self.posted.notify_waiters();
    }

    pub(crate) fn take(&self) -> Option<Notice> {
        self.notices.lock().pop_front()
    }

    pub(crate) fn holds(&self, is_wanted: impl Fn(&Notice) -> bool) -> bool {
        self.notices.lock().iter().any(is_wanted)
    }

    pub(crate) fn len(&self) -> usize {
        self.notices.lock().len()
    }

    /// Waits until there is something to pass on.
    pub(crate) async fn filled(&self) {
        let posted = self.posted.notified();
        if self.len() == 0 {
            posted.await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stalled_reader_holds_one_state_a_room_one_lobby_and_a_few_reactions() {
        let outbox = Outbox::new(std::net::IpAddr::from([127, 0, 0, 1]).into());
        let room = RoomId::parse("000000000000").unwrap();
        for n in 0..1000 {
            outbox.post(Notice::Changed(room));
            outbox.post(Notice::Reaction("wow".into()));
            outbox.post(Notice::Lobby(n.to_string().into()));
        }
        let held: Vec<_> = std::iter::from_fn(|| outbox.take()).collect();
        assert_eq!(held.len(), 2 + MAX_REACTIONS);
        assert_eq!(held.first(), Some(&Notice::Changed(room)));
        assert_eq!(held.last(), Some(&Notice::Lobby("999".into())));
    }
}
