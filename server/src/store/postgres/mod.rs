//! The database that a cluster shares.

mod notify;
mod target;
mod value;

use std::time::Duration;

use anyhow::Context;
use deadpool_postgres::{Hook, HookError, Manager, Object, Pool};
use futures_util::future::{BoxFuture, try_join_all};
use futures_util::{FutureExt, TryFutureExt};

pub(super) use self::target::Target;
use super::group_commit::{GroupCommit, Write};
use super::sql::sql;
use super::{Database, MIGRATIONS, Peers, Row, Statement, StoreError, StoreResult, Written};
use crate::values::NodeId;

const POOL_SIZE: usize = 7;
/// For a whole read or write, queueing included: after this a player is better off being told.
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) struct Postgres {
    target: Target,
    pool: Pool,
    /// Gives no outcome for a write whose group was rolled back.
    moves: GroupCommit<Option<Written>>,
}

impl Postgres {
    pub(super) async fn open(url: &str) -> anyhow::Result<Postgres> {
        let target = Target::parse(url)?;
        migrate(&target).await?;
        let manager = || Manager::new(target.config.clone(), target.tls.clone());
        let pool = Pool::builder(manager()).max_size(POOL_SIZE).build()?;
        let impatient = Hook::async_fn(|client, _| {
            client.batch_execute("SET lock_timeout = '100ms'").map_err(HookError::Backend).boxed()
        });
        let for_moves = Pool::builder(manager()).max_size(1).post_create(impatient).build()?;
        let moves = GroupCommit::start(move |writes| {
            let pool = for_moves.clone();
            async move { with_client(&pool, async |client| commit_moves(client, writes).await).await }
        });
        Ok(Postgres { target, pool, moves })
    }

    pub(super) fn peers(&self, node: NodeId) -> Peers {
        notify::start(self.target.clone(), self.pool.clone(), node)
    }
}

impl Database for Postgres {
    fn read(&self, query: Statement) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        with_client(&self.pool, async move |client| {
            let prepared = client.prepare_cached(query.sql).await?;
            client.query(&prepared, &value::params(&query)).await?.iter().map(value::row).collect()
        })
        .boxed()
    }

    fn write(&self, statements: Vec<Statement>) -> BoxFuture<'_, StoreResult<Written>> {
        async move {
            if let [only] = &statements[..]
                && only.only_updates.is_some()
                && let Some(written) = promptly(self.moves.write(statements.clone())).await?
            {
                return Ok(written);
            }
            with_client(&self.pool, async move |client| commit(client, &statements).await).await
        }
        .boxed()
    }

    fn unix_ms(&self) -> BoxFuture<'_, StoreResult<u64>> {
        let query = sql!("SELECT (extract(epoch FROM clock_timestamp()) * 1000)::BIGINT");
        self.read(query).map(|rows| rows?.remove(0).take()).boxed()
    }
}

async fn promptly<T>(work: impl Future<Output = StoreResult<T>>) -> StoreResult<T> {
    let outcome = tokio::time::timeout(PATIENCE, work).await;
    outcome.unwrap_or_else(|_| Err(StoreError("PostgreSQL did not answer in time".into())))
}

/// A connection that goes back to the pool only if its work ended well. Any other may be in the
/// middle of a transaction, and closing it rolls that back.
struct Borrowed(Option<Object>);

impl Drop for Borrowed {
    fn drop(&mut self) {
        drop(self.0.take().map(Object::take));
    }
}

async fn with_client<T>(
    pool: &Pool,
    work: impl AsyncFnOnce(&Object) -> StoreResult<T>,
) -> StoreResult<T> {
    promptly(async {
        let mut borrowed = Borrowed(None);
        let client = pool.get().await.map_err(|error| with_causes(&error))?;
        let outcome = work(borrowed.0.insert(client)).await?;
        borrowed.0 = None;
        Ok(outcome)
    })
    .await
}

async fn prepare(
    client: &Object,
    all: &[&Statement],
) -> StoreResult<Vec<tokio_postgres::Statement>> {
    let mut prepared = Vec::with_capacity(all.len());
    for statement in all {
        prepared.push(client.prepare_cached(statement.sql).await?);
    }
    Ok(prepared)
}

async fn run(
    client: &Object,
    prepared: &tokio_postgres::Statement,
    it: &Statement,
) -> StoreResult<Written> {
    let changed_rows = client.execute_raw(prepared, &it.params).await?;
    Ok(if it.conflicts(changed_rows) { Written::Conflict } else { Written::Saved })
}

async fn say(client: &Object, command: &str) -> StoreResult<()> {
    Ok(client.batch_execute(command).await?)
}

/// Sends every statement before any answer is awaited. They run in the order given.
async fn pipeline(
    client: &Object,
    prepared: &[tokio_postgres::Statement],
    statements: &[&Statement],
) -> StoreResult<Vec<Written>> {
    try_join_all(prepared.iter().zip(statements).map(|(prepared, it)| run(client, prepared, it)))
        .await
}

async fn commit(client: &Object, statements: &[Statement]) -> StoreResult<Written> {
    let statements: Vec<_> = statements.iter().collect();
    let prepared = prepare(client, &statements).await?;
    if let ([prepared], [only]) = (&prepared[..], &statements[..]) {
        return run(client, prepared, only).await;
    }
    let body = pipeline(client, &prepared, &statements);
    let ((), outcomes) = futures_util::future::try_join(say(client, "BEGIN"), body).await?;
    if outcomes.contains(&Written::Conflict) {
        return say(client, "ROLLBACK").await.map(|()| Written::Conflict);
    }
    say(client, "COMMIT").await.map(|()| Written::Saved)
}

/// Updates of single rooms share a transaction, as one that conflicts has changed nothing. If one
/// fails, or finds its row locked, all are rolled back and left to be tried singly.
async fn commit_moves(client: &Object, writes: Vec<Write>) -> StoreResult<Vec<Option<Written>>> {
    // Every node takes its locks in the order of the rooms' ids, so none can deadlock another.
    let mut sorted: Vec<_> = writes.iter().flatten().enumerate().collect();
    sorted.sort_by_key(|(_, statement)| statement.only_updates);
    let (places, statements): (Vec<_>, Vec<_>) = sorted.into_iter().unzip();
    let prepared = prepare(client, &statements).await?;
    let is_group = statements.len() > 1;
    let begin = async { if is_group { say(client, "BEGIN").await } else { Ok(()) } };
    let body = pipeline(client, &prepared, &statements);
    let Ok(((), outcomes)) = futures_util::future::try_join(begin, body).await else {
        return say(client, "ROLLBACK").await.map(|()| vec![None; writes.len()]);
    };
    if is_group {
        say(client, "COMMIT").await?;
    }
    let mut outcomes: Vec<_> = places.into_iter().zip(outcomes).collect();
    outcomes.sort_by_key(|&(place, _)| place);
    Ok(outcomes.into_iter().map(|(_, outcome)| Some(outcome)).collect())
}

/// Brings the database to the current format, and hands over the connection that did it.
pub(super) async fn migrate(target: &Target) -> anyhow::Result<tokio_postgres::Client> {
    try_to_migrate(target).await.with_context(|| format!("cannot use the database {target}"))
}

/// Nodes that start together take turns here, under an advisory lock.
async fn try_to_migrate(target: &Target) -> anyhow::Result<tokio_postgres::Client> {
    let (mut client, connection) = target.connect().await?;
    tokio::spawn(connection);
    let transaction = client.transaction().await?;
    let preamble = "SET LOCAL statement_timeout = 0; SET LOCAL client_min_messages = warning;
        SELECT pg_advisory_xact_lock(hashtext('noughts'));
        CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)";
    transaction.batch_execute(preamble).await?;
    let newest = transaction.query_one("SELECT coalesce(max(number), 0) FROM migrations", &[]);
    let format = newest.await?.get::<_, i32>(0).unsigned_abs();
    super::require_known_format(format)?;
    for (number, migration) in (1i32..).zip(MIGRATIONS).skip(format as usize) {
        transaction.batch_execute(migration).await?;
        transaction.execute("INSERT INTO migrations VALUES ($1)", &[&number]).await?;
    }
    transaction.commit().await?;
    Ok(client)
}

/// The driver's own message is as short as "db error": what went wrong is in its sources.
fn with_causes(error: &(dyn std::error::Error + 'static)) -> StoreError {
    let causes: Vec<_> = anyhow::Chain::new(error).map(ToString::to_string).collect();
    StoreError(causes.join(": "))
}

impl From<tokio_postgres::Error> for StoreError {
    fn from(error: tokio_postgres::Error) -> StoreError {
        with_causes(&error)
    }
}
