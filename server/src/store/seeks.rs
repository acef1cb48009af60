//! The quick-match queue. Its guards see to it that a player has one seek, and a seek one game.

use super::players::take_profile;
use super::results::take_shown_rating;
use super::rooms::{insert, take_listing};
use super::sql::sql;
use super::{News, Row, Statement, Store, StoreResult, Written};
use crate::referee::{Room, Setup, ShownRating, TimeControl};
use crate::values::{Moment, NodeId, PlayerId, Profile, RoomId, SeekId};

#[derive(Clone, Debug)]
pub(crate) struct Seek {
    pub id: SeekId,
    pub player: Profile,
    pub setup: Setup,
    pub allows_programs: bool,
    pub made_at: Moment,
}

#[derive(Clone, Debug)]
pub(crate) struct StoredSeek {
    pub seek: Seek,
    pub is_on_this_node: bool,
    /// In a rated pool.
    pub rating: Option<ShownRating>,
    pub paired_in: Option<RoomId>,
}

impl Store {
    /// Replaces the player's seek. A conflict means that another node is doing the same.
    pub(crate) async fn add_seek(&self, seek: &Seek) -> StoreResult<Written> {
        self.hold_lease().await?;
        let insert = sql!(
            "INSERT INTO seeks VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, NULL) ON CONFLICT DO NOTHING",
            seek.id,
            self.node,
            seek.player.id,
            &seek.setup.listing,
            seek.setup.variant,
            seek.setup.clock.map(|clock| clock.initial_ms),
            seek.setup.clock.map(|clock| clock.increment_ms),
            seek.allows_programs,
            seek.made_at,
        );
        self.change_queue(vec![delete_seek_of(seek.player.id), insert.guarded()]).await
    }

    pub(crate) async fn cancel_seek_of(&self, player: PlayerId) -> StoreResult<()> {
        self.change_queue(vec![delete_seek_of(player)]).await.map(drop)
    }

    /// A conflict means that the seek has been paired or replaced.
    pub(crate) async fn withdraw_seek(&self, id: SeekId) -> StoreResult<Written> {
        let delete = sql!("DELETE FROM seeks WHERE id = $1 AND room IS NULL", id);
        self.change_queue(vec![delete.guarded()]).await
    }

    pub(crate) async fn delete_seeks(&self, ids: &[SeekId]) -> StoreResult<()> {
        self.write_plainly(vec![sql!("DELETE FROM seeks WHERE id = ANY($1)", ids)]).await
    }

    /// Makes the room if both seeks are still open.
    pub(crate) async fn pair(&self, mut seeks: [SeekId; 2], room: &Room) -> StoreResult<Written> {
        seeks.sort();
        let take = "UPDATE seeks SET room = $2 WHERE id = $1 AND room IS NULL";
        let [first, second] = seeks.map(|seek| sql!(take, seek, room.id()).guarded());
        self.change_queue(vec![first, second, insert(room).0]).await
    }

    async fn change_queue(&self, statements: Vec<Statement>) -> StoreResult<Written> {
        let written = self.write(statements).await?;
        self.announce(News::Queue);
        Ok(written)
    }

    /// The seeks of every living node, oldest first.
    pub(crate) async fn seeks(&self) -> StoreResult<Vec<StoredSeek>> {
        let query = sql!(
            "SELECT s.id, p.id, p.name, p.is_program, s.variant, s.initial_ms, s.increment_ms, s.listing,
                s.allows_programs, s.made_at, s.node, r.rating, r.established_until, s.room
             FROM seeks s JOIN players p ON p.id = s.player
             LEFT JOIN ratings r ON r.player = s.player AND r.variant = s.variant
             WHERE s.node = $1 OR s.node IN (SELECT id FROM nodes WHERE lease_ends_at > $2)
             ORDER BY s.made_at, s.id",
            self.node,
            self.now().at,
        );
        let seeks =
            self.read_readable(query, |row| take_seek(row, self.node, self.now().at)).await?;
        Ok(seeks.into_iter().flatten().collect())
    }
}

fn delete_seek_of(player: PlayerId) -> Statement {
    sql!("DELETE FROM seeks WHERE player = $1 AND room IS NULL", player)
}

/// `None` if the player has been deleted.
fn take_seek(row: &mut Row, this_node: NodeId, at: Moment) -> StoreResult<Option<StoredSeek>> {
    let id = row.take()?;
    let Some(player) = take_profile(row)? else { return Ok(None) };
    let variant = row.take()?;
    let clock = row
        .take::<Option<_>>()?
        .zip(row.take()?)
        .map(|(initial_ms, increment_ms)| TimeControl { initial_ms, increment_ms });
    let setup = Setup { variant, clock, listing: take_listing(row)? };
    let seek = Seek { id, player, setup, allows_programs: row.take()?, made_at: row.take()? };
    let is_on_this_node = row.take::<NodeId>()? == this_node;
    let rating = Some(take_shown_rating(row, at)?).filter(|_| seek.setup.is_rated());
    Ok(Some(StoredSeek { seek, is_on_this_node, rating, paired_in: row.take()? }))
}
