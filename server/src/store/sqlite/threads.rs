//! The threads that own SQLite's connections. They do nothing else, so nothing else can hold up a
//! commit.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread::JoinHandle;

use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use super::SqliteConnection;
use crate::store::{StoreError, StoreResult};

/// Each thread has its own, except that a database in memory has only one for them all.
pub(super) type Connection = Arc<Mutex<SqliteConnection>>;

type Job = Box<dyn FnOnce(&Connection) + Send>;

/// Threads that take jobs from one queue. Dropping this ends them and waits for that, since
/// closing the last connection is what folds the log into the file.
pub(super) struct Threads {
    sender: Option<mpsc::UnboundedSender<Job>>,
    handles: Vec<JoinHandle<()>>,
    pub queue: Queue,
}

/// The way to some threads. It does not keep them running.
#[derive(Clone)]
pub(super) struct Queue(mpsc::WeakUnboundedSender<Job>);

impl Threads {
    /// One for each connection. Each first calls `prepare`.
    pub(super) fn start(
        name: &str,
        connections: Vec<Connection>,
        prepare: fn(),
    ) -> io::Result<Threads> {
        let (sender, jobs) = mpsc::unbounded_channel::<Job>();
        let jobs = Arc::new(Mutex::new(jobs));
        let start = |connection| {
            let jobs = jobs.clone();
            std::thread::Builder::new().name(name.into()).spawn(move || {
                prepare();
                for job in std::iter::from_fn(|| jobs.lock().blocking_recv()) {
                    // A job that panics drops its reply, which is how its sender learns of it.
                    let _ = catch_unwind(AssertUnwindSafe(|| job(&connection)));
                }
            })
        };
        let handles = connections.into_iter().map(start).collect::<Result<_, _>>()?;
        Ok(Threads { queue: Queue(sender.downgrade()), sender: Some(sender), handles })
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.sender = None;
        self.handles.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Queue {
    /// The work is left undone if the caller has stopped waiting before it begins.
    pub(super) async fn run<T: Send + 'static>(
        self,
        work: impl FnOnce(&mut SqliteConnection) -> StoreResult<T> + Send + 'static,
    ) -> StoreResult<T> {
        let (reply, outcome) = oneshot::channel();
        let job: Job = Box::new(move |connection| {
            if !reply.is_closed() {
                let _ = reply.send(work(&mut connection.lock()));
            }
        });
        drop(self.0.upgrade().map(|sender| sender.send(job)));
        outcome.await.map_err(|_| StoreError("its thread has stopped, or ran into a bug".into()))?
    }
}
