//! What finished games add up to: tallies, groups' standings and ratings.

use noughts_engine::Variant;
use noughts_protocol::{Leader, PlayerProfile, Standing, VariantRating};
use skillratings::glicko2::Glicko2Rating;

use super::sql::sql;
use super::{Row, Statement, Store, StoreResult};
use crate::referee::{Rating, Tally};
use crate::values::{ByMark, Group, PlayerId};

/// A place on a leaderboard: an exact rating, and the id that breaks ties.
pub(crate) type Rank = (f64, PlayerId);

impl Store {
    pub(crate) async fn ratings(
        &self,
        players: ByMark<PlayerId>,
        variant: Variant,
    ) -> StoreResult<ByMark<Rating>> {
        let (x, o) = (self.rating(players.x, variant), self.rating(players.o, variant));
        Ok(ByMark { x: x.await?, o: o.await? })
    }

    async fn rating(&self, player: PlayerId, variant: Variant) -> StoreResult<Rating> {
        let sql = "SELECT rating, deviation, volatility, games FROM ratings
            WHERE player = $1 AND variant = $2";
        let rating = self.read_one(sql!(sql, player, variant), take_rating).await?;
        Ok(rating.flatten().unwrap_or_default())
    }

    pub(crate) async fn player_profile(&self, id: PlayerId) -> StoreResult<Option<PlayerProfile>> {
        let sql = "SELECT rating, deviation, volatility, games, variant FROM ratings
            WHERE player = $1 ORDER BY variant";
        let ratings = self.read(sql!(sql, id), |row| {
            let rating = take_rating(row)?.unwrap_or_default();
            let shown = VariantRating::builder().variant(row.take()?).games(rating.games);
            Ok(shown
                .rating(rating.shown().rating)
                .provisional(rating.shown().is_provisional)
                .build())
        });
        let ratings = ratings.await?;
        let sql = "SELECT name, is_program, wins, draws, losses FROM players
            WHERE id = $1 AND name IS NOT NULL";
        self.read_one(sql!(sql, id), |row| {
            let player = PlayerProfile::builder().id(id.into()).name(row.take()?).bot(row.take()?);
            let player = player.wins(row.take()?).draws(row.take()?).losses(row.take()?);
            Ok(player.ratings(ratings.clone()).build())
        })
        .await
    }

    /// Established ratings from the highest down, starting below `after`.
    pub(crate) async fn leaderboard(
        &self,
        variant: Variant,
        after: Option<Rank>,
        limit: u32,
    ) -> StoreResult<Vec<(Rank, Leader)>> {
        let query = sql!(
            "SELECT r.rating, r.player, p.name, p.is_program, r.games
             FROM ratings r CROSS JOIN players p
             WHERE p.id = r.player AND p.name IS NOT NULL
                AND r.variant = $1 AND r.is_provisional = 0 AND (r.rating, r.player) < ($2, $3)
             ORDER BY r.rating DESC, r.player DESC LIMIT $4",
            variant,
            after.map_or(f64::MAX, |(rating, _)| rating),
            after.map(|(_, id)| String::from(id)).unwrap_or_default(),
            limit,
        );
        self.read(query, |row| {
            let (rating, id): Rank = (row.take()?, row.take()?);
            let leader = Leader::builder().id(id.into()).rating(rating.round() as i32);
            Ok(((rating, id), leader.name(row.take()?).bot(row.take()?).games(row.take()?).build()))
        })
        .await
    }

    /// A win is worth two draws.
    pub(crate) async fn standings(&self, group: &Group, limit: u32) -> StoreResult<Vec<Standing>> {
        let query = sql!(
            "SELECT p.id, p.name, s.wins, s.draws, s.losses
             FROM standings s JOIN players p ON p.id = s.player
             WHERE s.group_code = $1 AND p.name IS NOT NULL
             ORDER BY 2 * s.wins + s.draws DESC, s.losses, p.id LIMIT $2",
            group.as_str(),
            limit,
        );
        self.read(query, |row| {
            let player = Standing::builder().id(row.take()?).name(row.take()?);
            Ok(player.wins(row.take()?).draws(row.take()?).losses(row.take()?).build())
        })
        .await
    }
}

pub(super) fn add_to_tally(player: PlayerId, Tally { wins, draws, losses }: Tally) -> Statement {
    let sql = "UPDATE players SET wins = wins + $2, draws = draws + $3, losses = losses + $4
        WHERE id = $1";
    sql!(sql, player, wins, draws, losses)
}

pub(super) fn add_to_standings(
    player: PlayerId,
    group: &Group,
    Tally { wins, draws, losses }: Tally,
) -> Statement {
    let sql =
        "INSERT INTO standings AS s VALUES ($1, $2, $3, $4, $5) ON CONFLICT (player, group_code)
        DO UPDATE SET wins = s.wins + $3, draws = s.draws + $4, losses = s.losses + $5";
    sql!(sql, player, group.as_str(), wins, draws, losses)
}

/// The count of games is the rating's version: if another game got in first, this conflicts.
pub(super) fn set_rating(player: PlayerId, variant: Variant, rating: Rating) -> Statement {
    let upsert = sql!(
        "INSERT INTO ratings AS r VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (player, variant)
         DO UPDATE SET rating = $3, deviation = $4, volatility = $5, games = $6, is_provisional = $7
         WHERE r.games + 1 = $6",
        player,
        variant,
        rating.glicko.rating,
        rating.glicko.deviation,
        rating.glicko.volatility,
        rating.games,
        rating.shown().is_provisional,
    );
    upsert.guarded()
}

/// From the columns rating, deviation, volatility and games, which an outer join may leave empty.
pub(super) fn take_rating(row: &mut Row) -> StoreResult<Option<Rating>> {
    Ok(match (row.take()?, row.take()?, row.take()?, row.take()?) {
        (Some(rating), Some(deviation), Some(volatility), Some(games)) => {
            Some(Rating { glicko: Glicko2Rating { rating, deviation, volatility }, games })
        }
        _ => None,
    })
}
