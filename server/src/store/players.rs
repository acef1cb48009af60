//! Players: who they are, and what they are called.

use super::sql::sql;
use super::{Row, Statement, Store, StoreResult, Written, letters};
use crate::values::{DAY_MS, Letter, Moment, Name, PlayerId, Profile, TokenHash};

/// How long a guest who has no game is kept after their last visit.
const GUEST_KEPT_MS: u64 = 30 * DAY_MS;
const PRUNED_AT_ONCE: u32 = 5000;

pub(crate) struct Account {
    pub profile: Profile,
    /// Whether a visit should put off the day on which this guest is pruned.
    pub is_fading: bool,
}

impl Store {
    pub(crate) async fn add_player(
        &self,
        profile: &Profile,
        token: TokenHash,
    ) -> StoreResult<Written> {
        let insert = sql!(
            "INSERT INTO players (id, token_hash, name, is_program, prune_at)
             VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
            profile.id,
            token.to_hex(),
            profile.name.clone(),
            profile.is_program,
            self.now().at + GUEST_KEPT_MS,
        );
        self.write(vec![insert.guarded()]).await
    }

    pub(crate) async fn account(
        &self,
        id: PlayerId,
        token: TokenHash,
    ) -> StoreResult<Option<Account>> {
        let sql =
            "SELECT id, name, is_program, prune_at FROM players WHERE id = $1 AND token_hash = $2";
        let fades_before = self.now().at + (GUEST_KEPT_MS - DAY_MS);
        let account = self.read_one(sql!(sql, id, token.to_hex()), |row| {
            let profile = take_profile(row)?;
            let is_fading = row.take::<Option<Moment>>()?.is_some_and(|at| at < fades_before);
            Ok(profile.map(|profile| Account { profile, is_fading }))
        });
        Ok(account.await?.flatten())
    }

    pub(crate) async fn note_visit(&self, id: PlayerId) -> StoreResult<()> {
        let prune_at = self.now().at + GUEST_KEPT_MS;
        self.write_plainly(vec![sql!(
            "UPDATE players SET prune_at = $2 WHERE id = $1",
            id,
            prune_at
        )])
        .await
    }

    /// A conflict means that there is no such player. Being a program cannot be undone.
    pub(crate) async fn update_player(
        &self,
        id: PlayerId,
        name: Name,
        is_program: bool,
    ) -> StoreResult<Written> {
        let update = sql!(
            "UPDATE players SET name = $2, is_program = is_program | $3
             WHERE id = $1 AND name IS NOT NULL",
            id,
            name,
            is_program,
        );
        self.change_profile(id, vec![update.guarded()]).await
    }

    pub(crate) async fn delete_player(&self, id: PlayerId) -> StoreResult<()> {
        let erase = "UPDATE players SET name = NULL, token_hash = NULL, is_program = 0,
            wins = 0, draws = 0, losses = 0, listed_wins = 0, listed_draws = 0, listed_losses = 0
            WHERE id = $1";
        let statements = vec![
            sql!(erase, id),
            sql!("DELETE FROM ratings WHERE player = $1", id),
            sql!("DELETE FROM standings WHERE player = $1", id),
            sql!("DELETE FROM seeks WHERE player = $1", id),
        ];
        self.change_profile(id, statements).await.map(drop)
    }

    async fn change_profile(
        &self,
        id: PlayerId,
        mut statements: Vec<Statement>,
    ) -> StoreResult<Written> {
        // The command line renames too, and has no heartbeat to tell the time by.
        statements.push(letters::send(id, Letter::ProfileChanged, self.database.unix_ms().await?));
        let written = self.write(statements).await?;
        self.announce_letter();
        Ok(written)
    }

    /// `None` for a player who has been deleted.
    pub(crate) async fn profiles(
        &self,
        ids: &[PlayerId],
    ) -> StoreResult<Vec<(PlayerId, Option<Profile>)>> {
        let query = sql!("SELECT id, id, name, is_program FROM players WHERE id = ANY($1)", ids);
        self.read(query, |row| Ok((row.take()?, take_profile(row)?))).await
    }

    /// Deletes guests whose time is up and who have no game, and stops asking about the rest.
    pub(crate) async fn prune_guests(&self) -> StoreResult<()> {
        let at = self.now().at;
        let due = sql!("SELECT id FROM players WHERE prune_at <= $1 LIMIT $2", at, PRUNED_AT_ONCE);
        let due: Vec<PlayerId> = self.read(due, Row::take).await?;
        if due.is_empty() {
            return Ok(());
        }
        let delete = "DELETE FROM players WHERE id = ANY($1) AND prune_at <= $2
            AND NOT EXISTS (SELECT 1 FROM rooms WHERE x_player = players.id)
            AND NOT EXISTS (SELECT 1 FROM rooms WHERE o_player = players.id)";
        let keep = "UPDATE players SET prune_at = NULL WHERE id = ANY($1) AND prune_at <= $2";
        self.write_plainly(vec![sql!(delete, &due[..], at), sql!(keep, &due[..], at)]).await
    }
}

/// From the columns id, name and is_program. `None` if there is no player, or a deleted one.
pub(super) fn take_profile(row: &mut Row) -> StoreResult<Option<Profile>> {
    let (id, name, is_program): (Option<_>, Option<_>, Option<_>) =
        (row.take()?, row.take()?, row.take()?);
    Ok(id.zip(name).map(|(id, name)| Profile { id, name, is_program: is_program == Some(true) }))
}
