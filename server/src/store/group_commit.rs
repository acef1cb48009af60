//! Lets writes share the cost of reaching the disk: whatever queues up during one commit goes
//! into the next. An idle server's write waits for nothing.

use std::future::Future;

use tokio::sync::{mpsc, oneshot};

use super::{Statement, StoreError, StoreResult, Written};

const MAX_GROUP: usize = 1024;

pub(crate) type Write = Vec<Statement>;
type Reply<Outcome> = oneshot::Sender<StoreResult<Outcome>>;

/// The queue needs no bound of its own: a connection has one request under way at a time.
pub(crate) struct GroupCommit<Outcome = StoreResult<Written>>(
    mpsc::UnboundedSender<(Write, Reply<Outcome>)>,
);

impl<Outcome: Send + 'static> GroupCommit<Outcome> {
    /// `commit` gives each write's own outcome, in order, or a failure that is no one write's.
    pub(crate) fn start<F>(mut commit: impl FnMut(Vec<Write>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = StoreResult<Vec<Outcome>>> + Send,
    {
        let (queue, mut queued) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let mut group = Vec::new();
            while queued.recv_many(&mut group, MAX_GROUP).await > 0 {
                let (writes, replies) = group.drain(..).unzip();
                answer(replies, commit(writes).await);
            }
        });
        GroupCommit(queue)
    }

    pub(crate) async fn write(&self, write: Write) -> StoreResult<Outcome> {
        let (reply, outcome) = oneshot::channel();
        let _ = self.0.send((write, reply));
        outcome.await.map_err(|_| writer_stopped())?
    }
}

fn answer<Outcome>(replies: Vec<Reply<Outcome>>, outcomes: StoreResult<Vec<Outcome>>) {
    let mut outcomes = outcomes.map(Vec::into_iter);
    for reply in replies {
        let _ = reply.send(match &mut outcomes {
            Ok(outcomes) => outcomes.next().ok_or_else(writer_stopped),
            Err(error) => Err(error.clone()),
        });
    }
}

fn writer_stopped() -> StoreError {
    StoreError("the writer has stopped".into())
}
