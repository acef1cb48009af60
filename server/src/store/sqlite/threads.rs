//! The threads that own SQLite's connections. They do nothing else, so nothing else can hold up a
//! commit, and a write reaches the disk and comes back with one hand-over each way.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::JoinHandle;

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use super::SqliteConnection;
use crate::store::group_commit::GroupCommit;
use crate::store::{Row, Statement, StoreError, StoreResult};

/// Each thread has its own, except that a database in memory has only one for them all.
pub(super) type Connection = Arc<Mutex<SqliteConnection>>;

/// Dropping this waits for the threads, each of which ends once its queue has been dropped.
/// Closing the last connection is what folds the log into the file.
#[derive(Default)]
pub(super) struct Threads(Vec<JoinHandle<()>>);

/// A queue of reads, which the first of its threads to be free takes from.
pub(super) struct Readers(
    mpsc::UnboundedSender<(Statement, oneshot::Sender<StoreResult<Vec<Row>>>)>,
);

impl Threads {
    pub(super) fn writer(&mut self, connection: Connection) -> io::Result<GroupCommit> {
        let (writer, serve) =
            GroupCommit::blocking(move |writes| contained(|| connection.lock().commit(&writes)));
        self.spawn("writer", serve)?;
        Ok(writer)
    }

    /// Each thread first calls `prepare`.
    pub(super) fn readers(
        &mut self,
        connections: Vec<Connection>,
        prepare: fn(),
    ) -> io::Result<Readers> {
        let (queue, queued) = mpsc::unbounded_channel();
        let (readers, queued) = (Readers(queue), Arc::new(Mutex::new(queued)));
        for connection in connections {
            let queued = queued.clone();
            let next = move || queued.lock().blocking_recv();
            self.spawn("reader", move || {
                prepare();
                for (query, reply) in
                    std::iter::from_fn(next).filter(|(_, reply)| !reply.is_closed())
                {
                    let _ = reply.send(contained(|| connection.lock().read(&query)));
                }
            })?;
        }
        Ok(readers)
    }

    fn spawn(&mut self, name: &str, work: impl FnOnce() + Send + 'static) -> io::Result<()> {
        self.0.push(std::thread::Builder::new().name(name.into()).spawn(work)?);
        Ok(())
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Readers {
    pub(super) async fn read(&self, query: Statement) -> StoreResult<Vec<Row>> {
        let (reply, rows) = oneshot::channel();
        let _ = self.0.send((query, reply));
        rows.await.map_err(|_| StoreError("the readers have stopped".into()))?
    }
}

fn contained<T>(work: impl FnOnce() -> StoreResult<T>) -> StoreResult<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work));
    outcome.unwrap_or_else(|_| Err(StoreError("a statement ran into a bug".into())))
}
