//! Each lobby that anyone follows is built twice a second, and sent to all of them if it changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use noughts_protocol::{Lobby, Message, OpenSeek, Status, Summary};
use parking_lot::Mutex;

use crate::referee::{Listing, person_seat};
use crate::room::Rooms;
use crate::store::{Page, Stage, Store, StoreResult};
use crate::subscribers::{Frame, Notice, Outbox, frame};
use crate::tasks::{Tasks, contain};

const PERIOD: Duration = Duration::from_millis(500);
const ROWS: u32 = 30;

/// Which lobby, and how much of it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LobbyView {
    listing: Listing,
    boards: u32,
    standings: u32,
}

pub(crate) struct Lobbies {
    store: Arc<Store>,
    rooms: Arc<Rooms>,
    tasks: Tasks,
    feeds: Mutex<BTreeMap<LobbyView, Feed>>,
    /// Anyone can make up groups, so theirs are built one at a time and cannot swamp the store.
    building_for_group: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Feed {
    followers: BTreeMap<u64, Arc<Outbox>>,
    latest: Option<Frame>,
}

/// A connection follows the lobby until this is dropped.
pub(crate) struct Following {
    lobbies: Arc<Lobbies>,
    view: LobbyView,
    follower: u64,
}

impl LobbyView {
    pub(crate) fn new(listing: Listing, for_projector: bool) -> LobbyView {
        let is_whole = for_projector && listing.group().is_some();
        let (boards, standings) = if is_whole { (128, 256) } else { (12, 20) };
        LobbyView { listing, boards, standings }
    }
}

impl Lobbies {
    pub(crate) fn new(store: Arc<Store>, rooms: Arc<Rooms>, tasks: Tasks) -> Arc<Lobbies> {
        let (feeds, building_for_group) = Default::default();
        Arc::new(Lobbies { store, rooms, tasks, feeds, building_for_group })
    }

    pub(crate) fn follow(self: &Arc<Self>, view: LobbyView, outbox: Arc<Outbox>) -> Following {
        let mut feeds = self.feeds.lock();
        let feed = feeds.entry(view.clone()).or_insert_with(|| {
            self.tasks.spawn(self.clone().run(view.clone()));
            Feed::default()
        });
        if let Some(latest) = &feed.latest {
            outbox.post(Notice::Lobby(latest.clone()));
        }
        let follower = outbox.id;
        feed.followers.insert(follower, outbox);
        Following { lobbies: self.clone(), view, follower }
    }

    async fn run(self: Arc<Self>, view: LobbyView) {
        loop {
            let turn = match view.listing {
                Listing::Group(_) => Some(self.building_for_group.lock().await),
                Listing::Public | Listing::Unlisted => None,
            };
            if self.close_if_deserted(&view) {
                return;
            }
            match contain(Box::pin(self.build(&view))).await {
                Some(Ok(lobby)) => self.publish(&view, frame(&Message::Lobby(lobby))),
                Some(Err(error)) => error.log(),
                None => {}
            }
            drop(turn);
            tokio::time::sleep(PERIOD).await;
        }
    }

    fn close_if_deserted(&self, view: &LobbyView) -> bool {
        let mut feeds = self.feeds.lock();
        feeds.get(view).is_some_and(|feed| feed.followers.is_empty())
            && feeds.remove(view).is_some()
    }

    fn publish(&self, view: &LobbyView, lobby: Frame) {
        let mut feeds = self.feeds.lock();
        if let Some(feed) = feeds.get_mut(view).filter(|feed| feed.latest.as_ref() != Some(&lobby))
        {
            feed.followers.values().for_each(|outbox| outbox.post(Notice::Lobby(lobby.clone())));
            feed.latest = Some(lobby);
        }
    }

    async fn build(&self, view: &LobbyView) -> StoreResult<Lobby> {
        let group = view.listing.group();
        let standings = match group {
            Some(group) => Some(self.store.standings(group, view.standings).await?),
            None => None,
        };
        let lobby = Lobby::builder()
            .maybe_group(group.map(|group| group.as_str().to_owned()))
            .seeks(self.seeks(&view.listing).await?)
            .waiting(self.newest(&view.listing, Stage::Waiting, ROWS).await?)
            .playing(self.live_games(view).await?)
            .maybe_standings(standings);
        Ok(lobby.build())
    }

    async fn seeks(&self, listing: &Listing) -> StoreResult<Vec<OpenSeek>> {
        let seeks = self.store.seeks().await?;
        let open =
            seeks.iter().filter(|it| it.paired_in.is_none() && it.seek.setup.listing == *listing);
        let shown = open.take(ROWS as usize).map(|it| {
            OpenSeek::builder()
                .player(person_seat(Some(&it.seek.player), true, it.rating))
                .variant(it.seek.setup.variant.to_string())
                .maybe_clock(it.seek.setup.clock.map(Into::into))
                .allow_bots(it.seek.allows_programs)
                .build()
        });
        Ok(shown.collect())
    }

    async fn newest(
        &self,
        listing: &Listing,
        stage: Stage,
        limit: u32,
    ) -> StoreResult<Vec<Summary>> {
        let rooms = self.store.listed_rooms(listing, [stage; 2], Page::first(limit)).await?;
        Ok(rooms.iter().map(|stored| self.rooms.summary(stored)).collect())
    }

    /// The most watched first, then those whose players are at the board, then the newest.
    async fn live_games(&self, view: &LobbyView) -> StoreResult<Vec<Summary>> {
        let mut games = self.newest(&view.listing, Stage::Playing, 3 * view.boards).await?;
        if view.listing == Listing::Public {
            let mut watched = match self.store.is_shared() {
                true => self.store.most_watched(view.boards).await?,
                false => self.rooms.most_watched(view.boards as usize),
            };
            watched.retain(|id| games.iter().all(|game| game.room != id.as_str()));
            games.extend(self.store.rooms(&watched).await?.iter().map(|it| self.rooms.summary(it)));
        }
        games.retain(|game| game.status == Status::Playing);
        games.sort_by_key(|game| {
            let seats = [&game.players.x, &game.players.o].into_iter().flatten();
            Reverse((game.spectators, seats.filter(|seat| seat.connected).count()))
        });
        games.truncate(view.boards as usize);
        Ok(games)
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        if let Some(feed) = self.lobbies.feeds.lock().get_mut(&self.view) {
            feed.followers.remove(&self.follower);
        }
    }
}
