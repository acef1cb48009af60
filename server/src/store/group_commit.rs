//! Lets writes share the cost of reaching the disk: whatever queues up during one commit goes
//! into the next. An idle server's write waits for nothing.

use std::future::Future;

use tokio::sync::{mpsc, oneshot};

use super::{Statement, StoreError, StoreResult, Written};

const MAX_GROUP: usize = 1024;

pub(super) type Write = Vec<Statement>;

/// The queue needs no bound of its own: a connection has one request under way at a time.
pub(super) struct GroupCommit(
    mpsc::UnboundedSender<(Write, oneshot::Sender<StoreResult<Written>>)>,
);

impl GroupCommit {
    /// `commit` gives the outcome of each write in order, or one failure for all.
    pub(super) fn start<F>(mut commit: impl FnMut(Vec<Write>) -> F + Send + 'static) -> GroupCommit
    where
        F: Future<Output = StoreResult<Vec<Written>>> + Send,
    {
        let (queue, mut queued) = mpsc::unbounded_channel();
        let group_commit = GroupCommit(queue);
        tokio::spawn(async move {
            let mut group = Vec::new();
            while queued.recv_many(&mut group, MAX_GROUP).await > 0 {
                let (writes, replies): (_, Vec<_>) = group.drain(..).unzip();
                let outcomes = commit(writes).await;
                for (index, reply) in replies.into_iter().enumerate() {
                    let _ =
                        reply.send(outcomes.as_ref().map(|all| all[index]).map_err(Clone::clone));
                }
            }
        });
        group_commit
    }

    pub(super) async fn write(&self, write: Write) -> StoreResult<Written> {
        let (reply, outcome) = oneshot::channel();
        let _ = self.0.send((write, reply));
        outcome.await.unwrap_or_else(|_| Err(StoreError("the writer has stopped".into())))
    }
}
