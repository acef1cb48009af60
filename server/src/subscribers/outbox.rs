use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

use noughts_protocol::{Role, SeekEnd};
use parking_lot::Mutex;

use super::Frame;
use crate::values::RoomId;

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
    PlayerDeleted,
}

pub(crate) struct Outbox {
    /// Orders connections by age.
    pub id: u64,
    tray: Mutex<Tray>,
}

#[derive(Default)]
struct Tray {
    notices: VecDeque<Notice>,
    /// Set only while the connection is idle. A busy one empties the tray before it rests, so
    /// waking it, as its own move would, is a wasted poll.
    sleeper: Option<Waker>,
}

impl Outbox {
    pub(crate) fn new() -> Arc<Outbox> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Arc::new(Outbox { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), tray: Mutex::default() })
    }

    pub(crate) fn post(&self, notice: Notice) {
        let mut tray = self.tray.lock();
        let notices = &mut tray.notices;
        let reactions = || notices.iter().filter(|it| matches!(it, Notice::Reaction(_))).count();
        match notice {
            Notice::Changed(_) if notices.contains(&notice) => return,
            Notice::Reaction(_) if reactions() >= MAX_REACTIONS => return,
            Notice::Lobby(_) => notices.retain(|older| !matches!(older, Notice::Lobby(_))),
            _ => {}
        }
        notices.push_back(notice);
        let sleeper = tray.sleeper.take();
        drop(tray);
        if let Some(sleeper) = sleeper {
            sleeper.wake();
        }
    }

    pub(crate) fn take(&self) -> Option<Notice> {
        self.tray.lock().notices.pop_front()
    }

    pub(crate) fn holds(&self, is_wanted: impl Fn(&Notice) -> bool) -> bool {
        self.tray.lock().notices.iter().any(is_wanted)
    }

    pub(crate) fn len(&self) -> usize {
        self.tray.lock().notices.len()
    }

    /// Ready if there is post. Otherwise the next post wakes the task, unless it has risen.
    pub(crate) fn poll_post(&self, context: &Context<'_>) -> Poll<()> {
        let mut tray = self.tray.lock();
        if tray.notices.is_empty() {
            tray.sleeper = Some(context.waker().clone());
            return Poll::Pending;
        }
        Poll::Ready(())
    }

    /// Stops waking the task, and says whether there is post.
    pub(crate) fn rise(&self) -> bool {
        let mut tray = self.tray.lock();
        tray.sleeper = None;
        !tray.notices.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stalled_reader_holds_one_state_a_room_one_lobby_and_a_few_reactions() {
        let outbox = Outbox::new();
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
