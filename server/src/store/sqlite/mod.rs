//! The embedded database: one writer that commits in groups, and a few readers beside it.

mod connection;
mod file;
mod guard;
mod rescue;

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::Context;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::sync::Mutex;

pub(crate) use self::connection::SqliteConnection;
pub(super) use self::connection::values_of;
use self::guard::Alarm;
use super::group_commit::GroupCommit;
use super::{Database, Row, Statement, StoreError, StoreResult, Written};

const READERS: usize = 2;
const WATCH_PERIOD: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    /// As the file's one server, making it if need be.
    Serve,
    /// To change a thing or two, beside a server that may be running.
    Visit,
    /// To read it whole, so no server may be running.
    Retire,
}

type Shared = Arc<Mutex<SqliteConnection>>;

pub(crate) struct Sqlite {
    writer: Arc<GroupCommit>,
    readers: Vec<Shared>,
    next_reader: AtomicUsize,
    _lock: Option<File>,
}

impl Sqlite {
    pub(super) fn in_memory() -> anyhow::Result<Sqlite> {
        let connection = Arc::new(Mutex::new(SqliteConnection::in_memory()?));
        Ok(Sqlite::start(connection.clone(), vec![connection], None))
    }

    pub(super) fn open(path: &Path, access: Access) -> anyhow::Result<Sqlite> {
        let open = || {
            let (lock, alarm) = (file::claim(path, access)?, Alarm::default());
            let mut writer = SqliteConnection::to_file(path, &alarm)?;
            if access == Access::Serve {
                writer.guard(path)?;
            }
            let share = |connection| Arc::new(Mutex::new(connection));
            let readers = (0..READERS).map(|_| SqliteConnection::to_file(path, &alarm).map(share));
            let sqlite = Sqlite::start(share(writer), readers.collect::<Result<_, _>>()?, lock);
            tokio::spawn(keep_watch(Arc::downgrade(&sqlite.writer)));
            anyhow::Ok(sqlite)
        };
        open().with_context(|| cannot_use(path))
    }

    /// Writes a consistent copy of a database that may be in use.
    pub(crate) fn back_up(path: &Path, destination: &Path) -> anyhow::Result<()> {
        file::back_up(path, destination).with_context(|| {
            format!("cannot back {} up to {}", path.display(), destination.display())
        })
    }

    fn start(writer: Shared, readers: Vec<Shared>, lock: Option<File>) -> Sqlite {
        let writer = GroupCommit::start(move |writes| {
            off_the_io_threads(writer.clone(), move |connection| connection.commit(&writes))
        });
        Sqlite { writer: Arc::new(writer), readers, next_reader: AtomicUsize::new(0), _lock: lock }
    }

    /// An idle reader if there is one, so that a slow query holds up no other.
    fn reader(&self) -> Shared {
        let in_turn = self.next_reader.fetch_add(1, Ordering::Relaxed) % self.readers.len();
        let idle = self.readers.iter().find(|reader| reader.try_lock().is_ok());
        idle.unwrap_or(&self.readers[in_turn]).clone()
    }
}

/// The file, and the lock that keeps servers out of it meanwhile.
pub(super) fn open_to_copy(path: &Path) -> anyhow::Result<(rusqlite::Connection, Option<File>)> {
    let lock = file::claim(path, Access::Retire).with_context(|| cannot_use(path))?;
    Ok((file::connect(path)?, lock))
}

/// An empty write touches no disk, and has the guard look at the files of an idle server too.
async fn keep_watch(writer: Weak<GroupCommit>) {
    while let Some(writer) = writer.upgrade() {
        let _ = writer.write(Vec::new()).await;
        drop(writer);
        tokio::time::sleep(WATCH_PERIOD).await;
    }
}

fn cannot_use(path: &Path) -> String {
    format!("cannot use the database {}", path.display())
}

async fn off_the_io_threads<T: Send + 'static>(
    connection: Shared,
    work: impl FnOnce(&mut SqliteConnection) -> StoreResult<T> + Send + 'static,
) -> StoreResult<T> {
    let mut connection = connection.lock_owned().await;
    let outcome = tokio::task::spawn_blocking(move || work(&mut connection)).await;
    outcome.unwrap_or_else(|panic| Err(StoreError(panic.to_string())))
}

impl Database for Sqlite {
    fn read(&self, query: Statement) -> BoxFuture<'_, StoreResult<Vec<Row>>> {
        off_the_io_threads(self.reader(), move |connection| connection.read(&query)).boxed()
    }

    fn write(&self, statements: Vec<Statement>) -> BoxFuture<'_, StoreResult<Written>> {
        self.writer.write(statements).map(Result::flatten).boxed()
    }

    fn unix_ms(&self) -> BoxFuture<'_, StoreResult<u64>> {
        let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        std::future::ready(Ok(since_1970.as_millis() as u64)).boxed()
    }
}
