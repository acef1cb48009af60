//! Who is in each room on each node. A cluster records all rooms here, and a node's rows count
//! while its lease lasts. A lone server records only listed ones, for lobbies to choose from.

use std::collections::BTreeMap;

use super::rooms::take_listing;
use super::sql::sql;
use super::{News, Row, Stage, Stamp, Statement, Store, StoreResult};
use crate::referee::{Listing, Presence};
use crate::values::{ByMark, Origin, PlayerId, RoomId};

/// This node's share of one room.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct RoomPresence {
    pub presence: Presence,
    /// Where a lobby could show the room, if it is listed and not over.
    pub shown: Option<(Listing, Stage)>,
    /// In such a room, someone who is at the board.
    pub sitter: Option<Sitter>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sitter {
    pub player: PlayerId,
    pub origin: Origin,
}

/// `$2` is this node and `$3` the time.
macro_rules! select_listed {
    ($rest:literal) => {
        concat!(
            "SELECT room, origin FROM presence
             WHERE (node = $2 OR node IN (SELECT id FROM nodes WHERE lease_ends_at > $3))
                AND listing = $1 AND stage = $5 AND ",
            $rest,
            " LIMIT $4"
        )
    };
}

impl Store {
    /// Records this node's share of each room, and tells the others.
    pub(crate) async fn save_presence(&self, rooms: &[(RoomId, RoomPresence)]) -> StoreResult<()> {
        self.hold_lease().await?;
        self.write_plainly(rooms.iter().map(|(id, here)| self.record(*id, here)).collect()).await?;
        rooms.iter().for_each(|&(room, _)| self.announce(News::Presence(room)));
        Ok(())
    }

    /// A player's other rooms count for more in `crowd` than any number from their address, so that
    /// one pupil cannot crowd out a class. Counting stops early, which bounds its cost.
    fn record(&self, room: RoomId, here: &RoomPresence) -> Statement {
        if *here == RoomPresence::default() {
            return sql!("DELETE FROM presence WHERE room = $1 AND node = $2", room, self.node);
        }
        sql!(
            "INSERT INTO presence AS p VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9,
                (SELECT 32 * count(*) FROM
                    (SELECT 1 FROM presence WHERE player = $8 AND listing = $6 LIMIT 3) AS a) +
                (SELECT count(*) FROM
                    (SELECT 1 FROM presence WHERE origin = $9 AND listing = $6 LIMIT 31) AS b), $10)
             ON CONFLICT (room, node) DO UPDATE SET x = $3, o = $4, spectators = $5, listing = $6,
                stage = $7, player = $8, origin = $9,
                crowd = CASE WHEN p.player = $8 THEN p.crowd ELSE excluded.crowd END",
            room,
            self.node,
            here.presence.seats.x,
            here.presence.seats.o,
            here.presence.spectators,
            here.shown.as_ref().map(|(listing, _)| listing),
            here.shown.as_ref().map(|&(_, stage)| stage),
            here.sitter.map(|sitter| sitter.player),
            here.sitter.map(|sitter| sitter.origin),
            self.now().at,
        )
    }

    pub(crate) async fn own_presence(&self) -> StoreResult<BTreeMap<RoomId, RoomPresence>> {
        let query = sql!(
            "SELECT room, x, o, spectators, listing, stage, player, origin FROM presence
             WHERE node = $1",
            self.node,
        );
        let rows = self.read(query, |row| {
            let (room, presence, listing) = (row.take()?, take_presence(row)?, take_listing(row)?);
            let shown = row.take::<Option<Stage>>()?.map(|stage| (listing, stage));
            let sitter = row.take::<Option<_>>()?.zip(row.take()?);
            let sitter = sitter.map(|(player, origin)| Sitter { player, origin });
            Ok((room, RoomPresence { presence, shown, sitter }))
        });
        Ok(rows.await?.into_iter().collect())
    }

    /// Each room's stamp, and its presence on the other nodes.
    pub(crate) async fn stamps(
        &self,
        ids: &[RoomId],
    ) -> StoreResult<Vec<(RoomId, Stamp, Presence)>> {
        let query = sql!(
            "SELECT r.id, r.stamp,
                CAST(sum(p.x) AS BIGINT), CAST(sum(p.o) AS BIGINT), CAST(sum(p.spectators) AS BIGINT)
             FROM rooms r LEFT JOIN presence p ON p.room = r.id AND p.node <> $2
                AND p.node IN (SELECT id FROM nodes WHERE lease_ends_at > $3)
             WHERE r.id = ANY($1) GROUP BY r.id, r.stamp",
            ids,
            self.node,
            self.now().at,
        );
        self.read(query, |row| Ok((row.take()?, row.take()?, take_presence(row)?))).await
    }

    /// The listing's rooms that a lobby should choose from, each with its sitter's origin: `limit`
    /// with somebody at the board, taken from as many origins as there are, and `limit` of the most watched.
    pub(crate) async fn attended_rooms(
        &self,
        listing: &Listing,
        stage: Stage,
        limit: u32,
    ) -> StoreResult<BTreeMap<RoomId, Option<Origin>>> {
        let mut rooms = BTreeMap::new();
        for sql in [
            select_listed!("spectators > 0 ORDER BY spectators DESC"),
            select_listed!("player IS NOT NULL ORDER BY crowd, entered_at DESC"),
        ] {
            let query = sql!(sql, listing, self.node, self.now().at, limit, stage);
            let found = self.read(query, |row| Ok((row.take()?, row.take()?))).await?;
            rooms.extend::<Vec<(RoomId, Option<Origin>)>>(found);
        }
        Ok(rooms)
    }
}

/// From the sums of x, o and spectators.
pub(super) fn take_presence(row: &mut Row) -> StoreResult<Presence> {
    let mut count = || row.take().map(Option::unwrap_or_default);
    Ok(Presence { seats: ByMark { x: count()?, o: count()? }, spectators: count()? })
}
