//! A real SQLite, in memory, reached over an unreliable line.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use tokio::time::{Instant, sleep};

use crate::store::{Database, Row, SqliteConnection, Statement, StoreError, StoreResult, Written};
use crate::values::Chance;

pub(super) struct Faults {
    pub chance: Chance,
    pub database: Mutex<SqliteConnection>,
    is_active: AtomicBool,
    pub down_until: Mutex<Instant>,
    /// Makes the next write that mentions this text panic, as a bug would.
    pub poison: Mutex<Option<String>>,
    began: Instant,
}

impl Faults {
    pub(super) fn new(seed: u64) -> Arc<Faults> {
        Arc::new(Faults {
            chance: Chance::from_seed(seed),
            database: Mutex::new(SqliteConnection::in_memory().unwrap()),
            is_active: AtomicBool::new(false),
            down_until: Mutex::new(Instant::now()),
            poison: Mutex::default(),
            began: Instant::now(),
        })
    }

    pub(super) fn set_active(&self, is_active: bool) {
        self.is_active.store(is_active, Ordering::SeqCst);
    }

    pub(super) fn below(&self, bound: u64) -> u64 {
        self.chance.draw::<u64>() % bound
    }

    pub(super) fn strikes(&self, percent: u64) -> bool {
        self.is_active.load(Ordering::SeqCst) && self.below(100) < percent
    }

    pub(super) fn delay(&self) -> Duration {
        Duration::from_millis(if self.strikes(3) { self.below(400) } else { self.below(3) })
    }
}

/// One node's connection to the database.
pub(super) struct Line {
    pub faults: Arc<Faults>,
    pub is_cut: AtomicBool,
    /// Only a database across a network can commit a write that has been given up on.
    pub is_remote: bool,
}

impl Line {
    async fn cross(&self) -> StoreResult<()> {
        sleep(self.faults.delay()).await;
        let is_down = Instant::now() < *self.faults.down_until.lock();
        if is_down || self.is_cut.load(Ordering::SeqCst) || self.faults.strikes(1) {
            return Err(StoreError("a simulated fault".into()));
        }
        Ok(())
    }
}

impl Database for Line {
    fn read(&self, query: Statement) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        async move {
            self.cross().await?;
            let rows = self.faults.database.lock().read(&query).unwrap();
            self.cross().await.map(|()| rows)
        }
        .boxed()
    }

    fn write(&self, statements: Vec<Statement>) -> BoxFuture<'_, StoreResult<Written>> {
        async move {
            self.cross().await?;
            let poison = self
                .faults
                .poison
                .lock()
                .take_if(|text| format!("{statements:?}").contains(&*text));
            assert!(poison.is_none(), "a simulated bug");
            let faults = self.faults.clone();
            let commit =
                move || faults.database.lock().commit(&[statements]).unwrap().remove(0).unwrap();
            if self.is_remote && self.faults.strikes(1) {
                let late = Duration::from_millis(self.faults.below(1500));
                tokio::spawn(sleep(late).map(|()| commit()));
                return Err(StoreError("a simulated time-out".into()));
            }
            let written = commit();
            self.cross().await.map(|()| written)
        }
        .boxed()
    }

    fn unix_ms(&self) -> BoxFuture<'_, StoreResult<u64>> {
        std::future::ready(Ok(1_800_000_000_000 + self.faults.began.elapsed().as_millis() as u64))
            .boxed()
    }
}
