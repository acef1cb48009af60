//! Background work that stops with its node.

use std::panic::AssertUnwindSafe;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::FutureExt;
use tokio::runtime::Handle;
use tokio::task::AbortHandle;
use tokio::time::MissedTickBehavior;
use tokio_util::sync::{CancellationToken, WaitForCancellationFuture};
use tokio_util::task::AbortOnDropHandle;
use tracing::Instrument;

/// One of a node's two sets of threads: see `Node::tasks` and `Node::side`.
#[derive(Clone)]
pub(crate) struct Tasks {
    runtime: Handle,
    stop: CancellationToken,
}

impl Tasks {
    /// On the calling thread's runtime.
    pub(crate) fn here() -> Tasks {
        Tasks { runtime: Handle::current(), stop: CancellationToken::new() }
    }

    /// On another runtime, and stopping together with these.
    pub(crate) fn beside(&self, runtime: Handle) -> Tasks {
        Tasks { runtime, stop: self.stop.clone() }
    }

    pub(crate) fn runtime(&self) -> &Handle {
        &self.runtime
    }

    pub(crate) fn count(&self) -> usize {
        self.runtime.metrics().num_alive_tasks()
    }

    /// Does the work on these threads for a caller on others. `None` if it panicked.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Option<T> {
        AbortOnDropHandle::new(self.runtime.spawn(work.in_current_span())).await.ok()
    }

    /// The work may be dropped at any `await`, so it must leave nothing half done but a write.
    pub(crate) fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) -> AbortHandle {
        let stop = self.stop.clone();
        let task = self.runtime.spawn(async move {
            tokio::select! {
                biased;
                () = stop.cancelled() => {}
                () = work => {}
            }
        });
        task.abort_handle()
    }

    /// Runs `round` now and then once a period. A round that panics does not end the rest.
    pub(crate) fn every<F>(&self, period: Duration, mut round: impl FnMut() -> F + Send + 'static)
    where
        F: Future<Output = ()> + Send,
    {
        self.spawn(async move {
            let mut interval = tokio::time::interval(period);
            interval.set_missed_tick_behavior(MissedTickBehavior::Delay);
            loop {
                interval.tick().await;
                contain(round()).await;
            }
        });
    }

    pub(crate) fn stop(&self) {
        self.stop.cancel();
    }

    pub(crate) fn stopped(&self) -> WaitForCancellationFuture<'_> {
        self.stop.cancelled()
    }
}

/// `None` if the work panicked. Carrying on is sound because a room in memory changes only by
/// being replaced whole, and is loaded afresh if a save did not run to its end.
pub(crate) fn contain<T>(work: impl Future<Output = T>) -> impl Future<Output = Option<T>> {
    AssertUnwindSafe(work).catch_unwind().map(Result::ok)
}

/// Lets the tasks that are awake run first. Tokio's `yield_now` would also ask the system for events.
pub(crate) async fn step_aside() {
    let mut has_waited = false;
    let wait_once = |context: &mut Context<'_>| {
        if std::mem::replace(&mut has_waited, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    };
    std::future::poll_fn(wait_once).await;
}

/// Lowers the calling thread's priority below that of the threads that carry moves. Linux keeps a
/// priority for each thread; elsewhere this would slow the whole process.
pub(crate) fn give_way_to_moves() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

#[cfg(test)]
mod tests {
    #[tokio::test]
    async fn a_task_that_steps_aside_goes_on_after_those_that_were_awake() {
        let mover = tokio::spawn(async {
            let opponent = tokio::spawn(async {});
            super::step_aside().await;
            opponent.is_finished()
        });
        assert!(mover.await.unwrap());
    }
}
