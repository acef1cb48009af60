//! Rooms: saving them by version, and finding them again.

use noughts_protocol::{ByMark, Status};

use super::players::take_profile;
use super::presence::take_presence;
use super::sql::{Value, sql};
use super::{News, Row, Statement, Store, StoreError, StoreResult, Written};
use crate::referee::{Ending, Listing, Presence, Room};
use crate::subscribers::json;
use crate::values::{Group, Moment, PlayerId, Profile, RoomId};

/// A room, with what it takes to show it.
pub(crate) struct StoredRoom {
    /// Its place in the order in which rooms were made.
    pub seq: u64,
    pub room: Room,
    pub profiles: ByMark<Option<Profile>>,
    /// On the other nodes.
    pub presence: Presence,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Waiting = 0,
    Playing = 1,
    Played = 2,
    Aborted = 3,
}

/// Up to `limit` rooms, newest first, from those older than `before`.
#[derive(Clone, Copy)]
pub(crate) struct Page {
    pub before: u64,
    pub limit: u32,
}

/// Which of a player's games.
#[derive(Clone, Copy)]
pub(crate) enum Games {
    All,
    Unfinished,
    Finished,
}

impl Page {
    pub(crate) fn first(limit: u32) -> Page {
        Page { before: u64::MAX, limit }
    }
}

/// `$2` is this node and `$3` the time, which together say whose presence counts.
macro_rules! select_rooms {
    ($($condition:expr),*) => {
        concat!(
            "SELECT r.seq, r.record, x.id, x.name, x.is_program, o.id, o.name, o.is_program,
                CAST(sum(p.x) AS BIGINT), CAST(sum(p.o) AS BIGINT), CAST(sum(p.spectators) AS BIGINT)
             FROM rooms r
             LEFT JOIN players x ON x.id = r.x_player
             LEFT JOIN players o ON o.id = r.o_player
             LEFT JOIN presence p ON p.room = r.id AND p.node <> $2
                AND p.node IN (SELECT id FROM nodes WHERE lease_ends_at > $3)
             WHERE ",
            $($condition,)*
            " GROUP BY r.seq, x.id, o.id ORDER BY r.seq DESC"
        )
    };
}

/// A page from each of two index ranges, merged. `$4` and `$5` are the page.
macro_rules! page_of {
    ($first:expr, $second:expr) => {
        select_rooms!(
            "r.seq IN (SELECT seq FROM (SELECT seq FROM rooms WHERE ",
            $first,
            " AND seq < $4 ORDER BY seq DESC LIMIT $5) AS a
             UNION SELECT seq FROM (SELECT seq FROM rooms WHERE ",
            $second,
            " AND seq < $4 ORDER BY seq DESC LIMIT $5) AS b ORDER BY seq DESC LIMIT $5)"
        )
    };
}

macro_rules! page_of_player {
    ($stages:literal) => {
        page_of!(
            concat!("x_player = $1 AND coalesce(shelf, '') LIKE $6", $stages),
            concat!("o_player = $1 AND coalesce(shelf, '') LIKE $6", $stages)
        )
    };
}

impl Store {
    pub(crate) async fn rooms(&self, ids: &[RoomId]) -> StoreResult<Vec<StoredRoom>> {
        let query = sql!(select_rooms!("r.id = ANY($1)"), ids, self.node, self.now().at);
        self.read_rooms(query, ids.len() > 1).await
    }

    pub(crate) async fn listed_rooms(
        &self,
        listing: &Listing,
        stages: [Stage; 2],
        page: Page,
    ) -> StoreResult<Vec<StoredRoom>> {
        let sql = page_of!("shelf = $1 AND stage = $6", "shelf = $1 AND stage = $7");
        let (at, [first, second]) = (self.now().at, stages);
        let query = sql!(sql, listing, self.node, at, page.before, page.limit, first, second);
        self.read_rooms(query, true).await
    }

    pub(crate) async fn games_of(
        &self,
        player: PlayerId,
        games: Games,
        with_unlisted: bool,
        page: Page,
    ) -> StoreResult<Vec<StoredRoom>> {
        let sql = match games {
            Games::All => page_of_player!(""),
            Games::Unfinished => page_of_player!(" AND stage < 2"),
            Games::Finished => page_of_player!(" AND stage >= 2"),
        };
        let listings = if with_unlisted { "%" } else { PUBLIC };
        let query = sql!(sql, player, self.node, self.now().at, page.before, page.limit, listings);
        self.read_rooms(query, true).await
    }

    /// In a list, a record that cannot be read is left out rather than hiding all the others.
    async fn read_rooms(&self, query: Statement, is_list: bool) -> StoreResult<Vec<StoredRoom>> {
        let rooms = self.read(query, |row| Ok(take_room(row))).await?.into_iter();
        rooms
            .filter(|room| !is_list || room.as_ref().inspect_err(|error| error.log()).is_ok())
            .collect()
    }

    /// Newest first.
    pub(crate) async fn unfinished_rooms_of(&self, player: PlayerId) -> StoreResult<Vec<RoomId>> {
        let query = sql!(
            "SELECT id, seq FROM rooms WHERE x_player = $1 AND stage < 2
             UNION SELECT id, seq FROM rooms WHERE o_player = $1 AND stage < 2 ORDER BY seq DESC",
            player,
        );
        self.read(query, Row::take).await
    }

    /// The earliest first.
    pub(crate) async fn rooms_due(
        &self,
        by: Moment,
        limit: u32,
    ) -> StoreResult<Vec<(RoomId, Moment)>> {
        let sql = "SELECT id, deadline FROM rooms WHERE deadline <= $1 ORDER BY deadline LIMIT $2";
        self.read(sql!(sql, by, limit), |row| Ok((row.take()?, row.take()?))).await
    }

    /// A conflict means that the id is taken.
    pub(crate) async fn add_room(&self, room: &Room) -> StoreResult<Written> {
        self.database.write(vec![insert(room)]).await
    }

    /// Replaces `old` with `new`, and in the same transaction does all that follows from that:
    /// tallies, ratings (which it notes in `new`), and the room of a rematch.
    pub(crate) async fn save_room(&self, old: &Room, new: &mut Room) -> StoreResult<Written> {
        let results = match (old.ending(), new.ending()) {
            (None, Some(_)) => Box::pin(self.record_result(new)).await?,
            _ => Vec::new(),
        };
        let mut statements = vec![update(old, new)];
        statements.extend(results);
        if old.rematch() != new.rematch() {
            statements.extend(new.rematch_room(self.now()).as_ref().map(insert));
        }
        let written = self.database.write(statements).await?;
        if written == Written::Saved {
            self.announce(News::Saved(new.id(), new.version()));
        }
        Ok(written)
    }

    pub(crate) async fn discard_room(&self, room: &Room) -> StoreResult<Written> {
        let delete =
            sql!("DELETE FROM rooms WHERE id = $1 AND version = $2", room.id(), room.version());
        self.database.write(vec![delete.guarded()]).await
    }
}

pub(super) fn insert(room: &Room) -> Statement {
    let players = room.players();
    let insert = sql!(
        "INSERT INTO rooms (id, version, stage, shelf, x_player, o_player, deadline, record)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING",
        room.id(),
        room.version(),
        stage(room),
        room.listing(),
        players.x,
        players.o,
        room.deadline(),
        json(room),
    );
    insert.guarded()
}

/// Names as few columns as it can: SQLite rewrites the index entry of any that is named.
fn update(old: &Room, new: &Room) -> Statement {
    macro_rules! update {
        ($more:literal $(, $param:expr)*) => {
            sql!(
                concat!("UPDATE rooms SET version = $3, record = $4", $more, " WHERE id = $1 AND version = $2"),
                old.id(), old.version(), new.version(), json(new), $($param),*
            )
        };
    }
    let (players, deadline) = (new.players(), new.deadline());
    let statement = if old.players() != players {
        let (x, o) = (players.x, players.o);
        update!(
            ", deadline = $5, stage = $6, x_player = $7, o_player = $8",
            deadline,
            stage(new),
            x,
            o
        )
    } else if stage(old) != stage(new) {
        update!(", deadline = $5, stage = $6", deadline, stage(new))
    } else if old.deadline() != deadline {
        update!(", deadline = $5", deadline)
    } else {
        update!("")
    };
    Statement { only_updates: Some(old.id()), ..statement.guarded() }
}

fn stage(room: &Room) -> Stage {
    match room.status() {
        Status::Waiting => Stage::Waiting,
        Status::Playing => Stage::Playing,
        Status::Finished if room.ending() == Some(Ending::Aborted) => Stage::Aborted,
        Status::Finished => Stage::Played,
    }
}

fn take_room(row: &mut Row) -> StoreResult<StoredRoom> {
    let seq = row.take()?;
    let room = serde_json::from_str(&row.take::<String>()?)
        .map_err(|cause| StoreError(format!("the room with seq {seq} is damaged: {cause}")))?;
    let profiles = ByMark { x: take_profile(row)?, o: take_profile(row)? };
    Ok(StoredRoom { seq, room, profiles, presence: take_presence(row)? })
}

/// No group can have this code.
const PUBLIC: &str = "*";

impl From<&Listing> for Value {
    fn from(listing: &Listing) -> Value {
        match listing {
            Listing::Unlisted => Value::Null,
            Listing::Public => PUBLIC.into(),
            Listing::Group(group) => group.as_str().into(),
        }
    }
}

pub(super) fn take_listing(row: &mut Row) -> StoreResult<Listing> {
    Ok(match row.take::<Option<String>>()?.as_deref() {
        None => Listing::Unlisted,
        Some(PUBLIC) => Listing::Public,
        Some(code) => Listing::Group(Group::from_store(code)),
    })
}

impl From<Stage> for Value {
    fn from(stage: Stage) -> Value {
        Value::Int(stage as i64)
    }
}
