//! Each lobby or hosted group that anyone follows is built again when something in it has changed,
//! at most twice a second, and sent to all of them. One in which nothing happens costs nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use noughts_protocol::{GroupUpdate, Message};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::task::AbortHandle;

use super::contents::{LobbyView, people_in, people_of};
use super::index::Index;
use crate::groups::{Groups, Rounds};
use crate::room::Rooms;
use crate::shares::Shares;
use crate::store::{Store, StoreResult, Topic};
use crate::subscribers::{Notice, Outbox, frame};
use crate::tasks::{Tasks, contain};
use crate::values::{Address, Group};

const PERIOD: Duration = Duration::from_millis(500);
/// Lets the changes of a busy server be passed on in batches.
const GATHER: Duration = Duration::from_millis(50);
const REFRESHED_AT_ONCE: usize = 2;

pub(crate) struct Lobbies {
    store: Arc<Store>,
    rooms: Arc<Rooms>,
    groups: Arc<Groups>,
    side: Tasks,
    /// Each is under its own topic, and that of every player in it.
    feeds: Mutex<Index<View, Feed>>,
    /// Anyone can make up groups, so those that one address opened are built one at a time.
    builds: Shares<Option<Address>>,
}

/// A group's members and tournament are apart from its lobby, which changes with every move.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum View {
    Lobby(LobbyView),
    Group(Group),
}

struct Feed {
    followers: BTreeMap<u64, Arc<Outbox>>,
    latest: Option<Notice>,
    changed: Arc<Notify>,
    builder: AbortHandle,
}

/// A connection follows the view until this is dropped.
pub(crate) struct Following {
    lobbies: Arc<Lobbies>,
    view: View,
    follower: u64,
}

impl View {
    fn topic(&self) -> Topic {
        match self {
            View::Lobby(lobby) => Topic::of(&lobby.listing),
            View::Group(code) => Topic::of(code),
        }
    }

    fn is_public(&self) -> bool {
        matches!(self, View::Lobby(lobby) if lobby.listing.group().is_none())
    }
}

impl Lobbies {
    pub(crate) fn new(
        store: Arc<Store>,
        rooms: Arc<Rooms>,
        groups: Arc<Groups>,
        side: Tasks,
    ) -> Arc<Lobbies> {
        let (feeds, builds) = (Mutex::default(), Shares::new(Some(1)));
        Arc::new(Lobbies { store, rooms, groups, side, feeds, builds })
    }

    pub(crate) fn follow(self: &Arc<Self>, view: View, outbox: Arc<Outbox>) -> Following {
        let (mut feeds, follower) = (self.feeds.lock(), outbox.id);
        if let Some(feed) = feeds.get(&view) {
            feed.latest.iter().for_each(|latest| outbox.post(latest.clone()));
            feed.followers.insert(follower, outbox);
            // Its countdown to the next round has run on since it was built.
            if let View::Group(_) = view {
                feed.changed.notify_one();
            }
        } else {
            let (changed, opener) =
                (Arc::new(Notify::new()), (!view.is_public()).then_some(outbox.address));
            let builder =
                self.side.spawn(self.clone().keep_built(view.clone(), opener, changed.clone()));
            let followers = BTreeMap::from([(follower, outbox)]);
            let feed = Feed { followers, latest: None, changed, builder };
            feeds.add(view.clone(), feed, BTreeSet::from([view.topic()]));
        }
        Following { lobbies: self.clone(), view, follower }
    }

    /// Passes each change on to the feeds that it concerns, for ever.
    pub(crate) async fn pass_on_changes(self: Arc<Self>) {
        loop {
            for topic in self.store.lobby_changes.next().await {
                self.feeds.lock().concerned_by(topic).for_each(|(_, it)| it.changed.notify_one());
            }
            tokio::time::sleep(GATHER).await;
        }
    }

    /// Builds the next few feeds, changed or not: in a cluster news gets lost, and nodes die unannounced.
    pub(crate) fn refresh_some(&self) {
        self.feeds.lock().visit(REFRESHED_AT_ONCE).for_each(|feed| feed.changed.notify_one());
    }

    async fn keep_built(
        self: Arc<Self>,
        view: View,
        opener: Option<Address>,
        changed: Arc<Notify>,
    ) {
        loop {
            let share = self.builds.take(opener).await;
            let built = contain(Box::pin(self.build(&view))).await;
            drop(share);
            match built.and_then(|built| built.inspect_err(|error| error.log()).ok()) {
                Some((notice, people)) => self.publish(&view, notice, people),
                None => changed.notify_one(),
            }
            tokio::time::sleep(PERIOD).await;
            changed.notified().await;
        }
    }

    /// What to send, and the topics of those whom it shows.
    async fn build(&self, view: &View) -> StoreResult<(Notice, BTreeSet<Topic>)> {
        Ok(match view {
            View::Lobby(view) => {
                let lobby = view.build(&self.store, &self.rooms).await?;
                let people = people_in(&lobby).map(Topic::of).collect();
                (Notice::Lobby(frame(&Message::Lobby(lobby))), people)
            }
            View::Group(code) => {
                let info = self.groups.info(code, Rounds::Current).await?;
                let people = info.iter().flat_map(people_of).map(Topic::of).collect();
                let update = GroupUpdate::builder().group(code.as_str().to_owned());
                let update = Box::new(update.maybe_hosted(info).build());
                (Notice::Group(frame(&Message::Group(update))), people)
            }
        })
    }

    fn publish(&self, view: &View, notice: Notice, mut topics: BTreeSet<Topic>) {
        topics.insert(view.topic());
        let mut feeds = self.feeds.lock();
        if let Some(feed) = feeds.get(view).filter(|it| it.latest.as_ref() != Some(&notice)) {
            feed.followers.values().for_each(|outbox| outbox.post(notice.clone()));
            feed.latest = Some(notice);
            feeds.set_topics(view, topics);
        }
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        let mut feeds = self.lobbies.feeds.lock();
        let Some(feed) = feeds.get(&self.view) else { return };
        feed.followers.remove(&self.follower);
        if feed.followers.is_empty() {
            feed.builder.abort();
            feeds.remove(&self.view);
        }
    }
}
