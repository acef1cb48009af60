//! Rooms in memory. A room is here for as long as somebody holds a [`RoomHandle`] to it, and is
//! loaded again on demand. It has no task of its own: whoever acts on it decides, saves and tells.

mod act;
mod bot;
mod loaded;
mod presence;
mod subscription;
mod upkeep;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use dashmap::DashMap;
use noughts_protocol::{Emote, ErrorCode, Mark, Refusal, Summary};
use parking_lot::Mutex;
use tokio::sync::Notify;

pub(crate) use self::act::Applied;
use self::act::Trust;
use self::loaded::LoadedRoom;
pub(crate) use self::subscription::Subscription;
use crate::referee::{Listing, Occupant, Presence, Room, View};
use crate::search_pool::SearchPool;
use crate::store::{News, Stamp, Store, StoredRoom};
use crate::subscribers::Frame;
use crate::tasks::Tasks;
use crate::values::{ByMark, Chance, PlayerId, Profile, RoomId};

pub(crate) struct Rooms {
    /// No guard on this map outlives the statement that took it: that way lies deadlock.
    live: DashMap<RoomId, Arc<LiveRoom>>,
    store: Arc<Store>,
    search: Arc<SearchPool>,
    chance: Arc<Chance>,
    tasks: Tasks,
    /// In a cluster, the rooms whose presence the other nodes have yet to hear of.
    unshared: Mutex<BTreeSet<RoomId>>,
    presence_changed: Notify,
}

struct LiveRoom {
    id: RoomId,
    handles: AtomicUsize,
    /// Held from deciding until telling, so that this node makes one change at a time.
    acting: tokio::sync::Mutex<Trust>,
    /// Empty until the room has been loaded. Never held across an `await`.
    loaded: Mutex<Option<LoadedRoom>>,
}

pub(crate) struct RoomHandle {
    live: Arc<LiveRoom>,
    rooms: Arc<Rooms>,
}

pub(crate) fn no_such_room() -> Refusal {
    Refusal::new(ErrorCode::NoSuchRoom, "there is no such room")
}

impl Rooms {
    pub(crate) fn new(
        store: Arc<Store>,
        search: Arc<SearchPool>,
        chance: Arc<Chance>,
        tasks: Tasks,
    ) -> Arc<Rooms> {
        let (live, unshared, presence_changed) = Default::default();
        Arc::new(Rooms { live, store, search, chance, tasks, unshared, presence_changed })
    }

    /// Whether the room exists shows when the handle is first used.
    pub(crate) fn handle(self: &Arc<Self>, id: RoomId) -> RoomHandle {
        let new = || {
            let (handles, loaded) = Default::default();
            Arc::new(LiveRoom { id, handles, acting: Trust::Doubted.into(), loaded })
        };
        self.hold(&self.live.entry(id).or_insert_with(new))
    }

    pub(crate) fn handle_by_name(self: &Arc<Self>, name: &str) -> Result<RoomHandle, Refusal> {
        RoomId::parse(name).map(|id| self.handle(id)).ok_or_else(no_such_room)
    }

    fn in_memory(self: &Arc<Self>, id: RoomId) -> Option<RoomHandle> {
        self.live.get(&id).map(|live| self.hold(&live))
    }

    /// Those in memory that `is_wanted`, in a repeatable order.
    fn select(self: &Arc<Self>, is_wanted: impl Fn(&LiveRoom) -> bool) -> Vec<RoomHandle> {
        let wanted = self.live.iter().filter(|live| is_wanted(live));
        let mut handles: Vec<_> = wanted.map(|live| self.hold(&live)).collect();
        handles.sort_unstable_by_key(RoomHandle::id);
        handles
    }

    /// Called under the map's lock or from another handle, so never as the room is being removed.
    fn hold(self: &Arc<Self>, live: &Arc<LiveRoom>) -> RoomHandle {
        live.handles.fetch_add(1, Ordering::SeqCst);
        RoomHandle { live: live.clone(), rooms: self.clone() }
    }

    pub(crate) fn count(&self) -> usize {
        self.live.len()
    }

    fn presence_here(self: &Arc<Self>, id: RoomId) -> Presence {
        let here =
            self.in_memory(id).and_then(|room| room.loaded(|loaded| loaded.presence_here()).ok());
        here.unwrap_or_default()
    }

    pub(crate) fn summary(self: &Arc<Self>, stored: &StoredRoom) -> Summary {
        let presence = stored.presence + self.presence_here(stored.room.id());
        let at = self.store.now().at;
        View { room: &stored.room, profiles: &stored.profiles, presence, at }.summary()
    }

    /// The public games with the most spectators on this node.
    pub(crate) fn most_watched(self: &Arc<Self>, limit: usize) -> Vec<RoomId> {
        let mut watched = self.select(|live| {
            live.loaded.lock().as_ref().is_some_and(|loaded| {
                let is_public = *loaded.room().listing() == Listing::Public;
                is_public
                    && loaded.room().ending().is_none()
                    && loaded.presence_here().spectators > 0
            })
        });
        watched.sort_by_cached_key(|room| {
            room.loaded(|loaded| loaded.presence_here().spectators).ok()
        });
        watched.iter().rev().take(limit).map(RoomHandle::id).collect()
    }

    /// Shows new names, or none for deleted players, wherever those players sit.
    pub(crate) fn update_profiles(self: &Arc<Self>, changes: &[(PlayerId, Option<Profile>)]) {
        let seats_one = |room: &Room| {
            changes.iter().any(|&(player, _)| room.side_of(Occupant::Player(player)).is_some())
        };
        for room in
            self.select(|live| live.loaded.lock().as_ref().is_some_and(|it| seats_one(it.room())))
        {
            let _ = room.loaded(|loaded| loaded.update_profiles(changes));
        }
    }
}

impl RoomHandle {
    pub(crate) fn id(&self) -> RoomId {
        self.live.id
    }

    fn loaded<T>(&self, look: impl FnOnce(&mut LoadedRoom) -> T) -> Result<T, Refusal> {
        self.live.loaded.lock().as_mut().map(look).ok_or_else(no_such_room)
    }

    /// The record as this node last knew it.
    pub(crate) fn room(&self) -> Result<Arc<Room>, Refusal> {
        self.loaded(|loaded| loaded.room().clone())
    }

    pub(crate) fn state_frame(&self) -> Result<Frame, Refusal> {
        self.loaded(|loaded| loaded.state_frame(|| self.rooms.store.now().at))
    }

    pub(crate) fn summary(&self) -> Result<Summary, Refusal> {
        self.loaded(|loaded| loaded.view(self.rooms.store.now().at).summary())
    }

    pub(crate) fn side_of(&self, player: PlayerId) -> Result<Mark, Refusal> {
        self.room()?.require_side(Occupant::Player(player)).map(Mark::from)
    }

    pub(crate) fn react(&self, by: Mark, emote: Emote) -> Result<(), Refusal> {
        self.rooms.store.announce(News::Reaction(self.id(), by, emote));
        self.loaded(|loaded| loaded.show_reaction(by, emote))
    }

    /// Takes a newer record for the one in memory, and tells the room.
    fn adopt(&self, room: Room, stamp: Stamp, profiles: ByMark<Option<Profile>>) {
        let mut loaded = self.live.loaded.lock();
        let Some(loaded) = loaded.as_mut() else {
            *loaded = Some(LoadedRoom::new(room, stamp, profiles));
            return;
        };
        let presence = loaded.presence_here();
        loaded.adopt(room, stamp, profiles);
        if loaded.presence_here() != presence {
            self.rooms.share_presence_of(self.id());
        }
    }
}

impl Clone for RoomHandle {
    fn clone(&self) -> RoomHandle {
        self.rooms.hold(&self.live)
    }
}

impl Drop for RoomHandle {
    fn drop(&mut self) {
        if self.live.handles.fetch_sub(1, Ordering::SeqCst) == 1 {
            self.rooms
                .live
                .remove_if(&self.id(), |_, live| live.handles.load(Ordering::SeqCst) == 0);
        }
    }
}
