//! Finds a host that answers, and sets the session up as the store needs it.

use std::future::poll_fn;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use deadpool::managed::{Manager, Metrics, RecycleError, RecycleResult};
use deadpool_postgres::ClientWrapper;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::error::SqlState;
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, SimpleQueryMessage, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::target::address_of;
use super::tls::Mode;
use super::{NO_ANSWER, Target};
use crate::store::{StoreError, StoreResult};

/// Set by a query, since a pooler refuses settings at start-up. What the connection string's own
/// `options` set stands, but for the isolation level.
///
/// - The time limits keep a node that freezes in a transaction from keeping its rooms locked.
/// - A move is acknowledged only once it is on disk, whatever the server's default.
/// - A guarded write that loses a race must change no row, where a stricter level would fail it.
const SET_UP: &str = "SELECT set_config(name, wanted, false) FROM pg_settings JOIN (VALUES
        ('idle_in_transaction_session_timeout', '5s'), ('statement_timeout', '10s'),
        ('synchronous_commit', 'on')) AS ours (name, wanted) USING (name)
    WHERE source <> 'client' AND (name <> 'synchronous_commit' OR setting = 'off');
    SET default_transaction_isolation = 'read committed';
    SHOW transaction_read_only";

pub(super) type Connection =
    tokio_postgres::Connection<Socket, <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream>;

pub(super) type Pool = deadpool::managed::Pool<Opener>;
pub(super) type Object = deadpool::managed::Object<Opener>;

#[derive(Clone)]
pub(super) struct Connector {
    pub target: Arc<Target>,
    /// The host that last served, which is tried first so that a silent one is waited for once.
    preferred: Arc<AtomicUsize>,
}

impl Connector {
    pub(super) fn new(target: Target) -> Connector {
        Connector { target: Arc::new(target), preferred: Arc::default() }
    }

    /// Each of its connections runs `first` when it is made.
    pub(super) fn pool(&self, size: usize, first: &'static str) -> anyhow::Result<Pool> {
        Ok(Pool::builder(Opener { connector: self.clone(), first }).max_size(size).build()?)
    }

    /// The search goes on though its caller gives up, and so the next caller knows where to go.
    pub(super) async fn connect(&self) -> StoreResult<(Client, Connection)> {
        let search = tokio::spawn(self.clone().try_each_host());
        search.await.unwrap_or_else(|stopped| Err(StoreError(stopped.to_string())))
    }

    async fn try_each_host(self) -> StoreResult<(Client, Connection)> {
        let (hosts, mut failures) = (&self.target.hosts, Vec::new());
        let in_turn = hosts.iter().enumerate().cycle().skip(self.preferred.load(Ordering::Relaxed));
        for (index, host) in in_turn.take(hosts.len()) {
            let attempt = tokio::time::timeout(self.target.connect_timeout, self.try_host(host));
            let cause = match attempt.await {
                Ok(Ok(connected)) => {
                    self.preferred.store(index, Ordering::Relaxed);
                    return Ok(connected);
                }
                Ok(Err(StoreError(cause))) => cause,
                Err(_) => NO_ANSWER.into(),
            };
            let named = || format!("{}: {cause}", address_of(host));
            failures.push(if hosts.len() > 1 { named() } else { cause });
        }
        Err(StoreError(failures.join("; ")))
    }

    async fn try_host(&self, host: &Config) -> StoreResult<(Client, Connection)> {
        let (client, mut connection) = self.log_in(host).await?;
        let serve = async {
            while poll_fn(|context| connection.poll_message(context)).await.transpose()?.is_some() {
            }
            Err(StoreError("PostgreSQL closed the connection".into()))
        };
        let answers = tokio::select! {
            biased;
            answers = client.simple_query(SET_UP) => answers?,
            ended = serve => return ended,
        };
        let is_read_only = answers.iter().rev().find_map(|answer| match answer {
            SimpleQueryMessage::Row(row) => Some(row.get(0) == Some("on")),
            _ => None,
        });
        if self.target.needs_primary && is_read_only == Some(true) {
            return Err(StoreError("it is a standby, or takes no writes".into()));
        }
        Ok((client, connection))
    }

    /// Under `allow` and `prefer`, a server that turns one way down is asked the other way.
    async fn log_in(&self, host: &Config) -> StoreResult<(Client, Connection)> {
        let tls = &self.target.tls;
        let is_network = matches!(host.get_hosts(), [Host::Tcp(_)]);
        let attempt = async |mode| host.clone().ssl_mode(mode).connect(tls.maker.clone()).await;
        let (first, second) = match if is_network { tls.mode } else { Mode::Disable } {
            Mode::Disable => (SslMode::Disable, None),
            Mode::Allow => (SslMode::Disable, Some(SslMode::Require)),
            Mode::Prefer => (SslMode::Prefer, Some(SslMode::Disable)),
            Mode::Require | Mode::VerifyCa | Mode::VerifyFull => (SslMode::Require, None),
        };
        let turned_down =
            [SqlState::INVALID_AUTHORIZATION_SPECIFICATION, SqlState::PROTOCOL_VIOLATION];
        Ok(match (attempt(first).await, second) {
            (Err(error), Some(mode)) if error.code().is_some_and(|it| turned_down.contains(it)) => {
                attempt(mode).await.map_err(|second| {
                    let (first, second) = (StoreError::from(error), StoreError::from(second));
                    if first.0 == second.0 {
                        first
                    } else {
                        StoreError(format!("{first}; {second}"))
                    }
                })?
            }
            (outcome, _) => outcome?,
        })
    }
}

/// Makes a pool's connections.
pub(super) struct Opener {
    connector: Connector,
    first: &'static str,
}

impl Manager for Opener {
    type Type = ClientWrapper;
    type Error = StoreError;

    async fn create(&self) -> StoreResult<ClientWrapper> {
        let (client, connection) = self.connector.connect().await?;
        // Its failure reaches whoever is using the client.
        let client = ClientWrapper::new(client, tokio::spawn(async { drop(connection.await) }));
        client.batch_execute(self.first).await?;
        Ok(client)
    }

    async fn recycle(&self, client: &mut ClientWrapper, _: &Metrics) -> RecycleResult<StoreError> {
        if client.is_closed() { Err(RecycleError::message("closed")) } else { Ok(()) }
    }
}
