//! Each lobby that anyone follows is built again when something in it has changed, at most twice a
//! second, and sent to all of them. One in which nothing happens costs nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::Arc;
use std::time::Duration;

use noughts_protocol::{Lobby, Message};
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::task::AbortHandle;

use super::contents::{LobbyView, people_in};
use crate::room::Rooms;
use crate::shares::Shares;
use crate::store::{Store, Topic};
use crate::subscribers::{Frame, Notice, Outbox, frame};
use crate::tasks::{Tasks, contain};
use crate::values::Address;

const PERIOD: Duration = Duration::from_millis(500);
/// Lets the changes of a busy server be passed on in batches.
const GATHER: Duration = Duration::from_millis(50);
const REFRESHED_AT_ONCE: usize = 2;

pub(crate) struct Lobbies {
    store: Arc<Store>,
    rooms: Arc<Rooms>,
    side: Tasks,
    feeds: Mutex<Feeds>,
    /// Anyone can make up groups, so those that one address opened are built one at a time.
    builds: Shares<Option<Address>>,
}

#[derive(Default)]
struct Feeds {
    by_view: BTreeMap<LobbyView, Feed>,
    /// The feeds that each topic concerns: that of their listing, and of every player in them.
    by_topic: BTreeMap<Topic, BTreeSet<LobbyView>>,
    last_refreshed: Option<LobbyView>,
}

struct Feed {
    followers: BTreeMap<u64, Arc<Outbox>>,
    latest: Option<Frame>,
    topics: BTreeSet<Topic>,
    changed: Arc<Notify>,
    builder: AbortHandle,
}

/// A connection follows the lobby until this is dropped.
pub(crate) struct Following {
    lobbies: Arc<Lobbies>,
    view: LobbyView,
    follower: u64,
}

impl Lobbies {
    pub(crate) fn new(store: Arc<Store>, rooms: Arc<Rooms>, side: Tasks) -> Arc<Lobbies> {
        Arc::new(Lobbies {
            store,
            rooms,
            side,
            feeds: Mutex::default(),
            builds: Shares::new(Some(1)),
        })
    }

    pub(crate) fn follow(self: &Arc<Self>, view: LobbyView, outbox: Arc<Outbox>) -> Following {
        let (mut feeds, follower) = (self.feeds.lock(), outbox.id);
        if let Some(feed) = feeds.by_view.get_mut(&view) {
            feed.latest.iter().for_each(|latest| outbox.post(Notice::Lobby(latest.clone())));
            feed.followers.insert(follower, outbox);
        } else {
            let (changed, opener) =
                (Arc::new(Notify::new()), view.listing.group().map(|_| outbox.address));
            let builder =
                self.side.spawn(self.clone().keep_built(view.clone(), opener, changed.clone()));
            let (followers, topics) = (BTreeMap::from([(follower, outbox)]), BTreeSet::new());
            feeds
                .by_view
                .insert(view.clone(), Feed { followers, latest: None, topics, changed, builder });
            feeds.set_topics(&view, BTreeSet::from([Topic::of(&view.listing)]));
        }
        Following { lobbies: self.clone(), view, follower }
    }

    /// Passes each change on to the feeds that it concerns, for ever.
    pub(crate) async fn pass_on_changes(self: Arc<Self>) {
        loop {
            for topic in self.store.lobby_changes.next().await {
                let feeds = self.feeds.lock();
                let concerned = feeds.by_topic.get(&topic).into_iter().flatten();
                concerned.for_each(|view| feeds.by_view[view].changed.notify_one());
            }
            tokio::time::sleep(GATHER).await;
        }
    }

    /// Builds the next few feeds, changed or not: in a cluster news gets lost, and nodes die unannounced.
    pub(crate) fn refresh_some(&self) {
        let feeds = &mut *self.feeds.lock();
        let after = feeds.last_refreshed.take().map_or(Bound::Unbounded, Bound::Excluded);
        let next = feeds.by_view.range((after, Bound::Unbounded)).chain(&feeds.by_view);
        for (view, feed) in next.take(REFRESHED_AT_ONCE) {
            feed.changed.notify_one();
            feeds.last_refreshed = Some(view.clone());
        }
    }

    async fn keep_built(
        self: Arc<Self>,
        view: LobbyView,
        opener: Option<Address>,
        changed: Arc<Notify>,
    ) {
        loop {
            let share = self.builds.take(opener).await;
            let built = contain(Box::pin(view.build(&self.store, &self.rooms))).await;
            drop(share);
            match built.and_then(|built| built.inspect_err(|error| error.log()).ok()) {
                Some(lobby) => self.publish(&view, lobby),
                None => changed.notify_one(),
            }
            tokio::time::sleep(PERIOD).await;
            changed.notified().await;
        }
    }

    fn publish(&self, view: &LobbyView, lobby: Lobby) {
        let topics = people_in(&lobby).map(Topic::of).chain([Topic::of(&view.listing)]).collect();
        let lobby = frame(&Message::Lobby(lobby));
        let mut feeds = self.feeds.lock();
        if let Some(feed) =
            feeds.by_view.get_mut(view).filter(|it| it.latest.as_ref() != Some(&lobby))
        {
            feed.followers.values().for_each(|outbox| outbox.post(Notice::Lobby(lobby.clone())));
            feed.latest = Some(lobby);
            feeds.set_topics(view, topics);
        }
    }
}

impl Feeds {
    fn set_topics(&mut self, view: &LobbyView, topics: BTreeSet<Topic>) {
        let Some(feed) = self.by_view.get_mut(view) else { return };
        for gone in feed.topics.difference(&topics) {
            if self
                .by_topic
                .get_mut(gone)
                .is_some_and(|views| views.remove(view) && views.is_empty())
            {
                self.by_topic.remove(gone);
            }
        }
        for &new in topics.difference(&feed.topics) {
            self.by_topic.entry(new).or_default().insert(view.clone());
        }
        feed.topics = topics;
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        let mut feeds = self.lobbies.feeds.lock();
        let Some(feed) = feeds.by_view.get_mut(&self.view) else { return };
        feed.followers.remove(&self.follower);
        if feed.followers.is_empty() {
            feed.builder.abort();
            feeds.set_topics(&self.view, BTreeSet::new());
            feeds.by_view.remove(&self.view);
        }
    }
}
