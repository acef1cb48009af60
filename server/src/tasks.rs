//! Background work that stops with its node.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::MissedTickBehavior;
use tokio_util::sync::{CancellationToken, WaitForCancellationFuture};

#[derive(Clone, Default)]
pub(crate) struct Tasks(CancellationToken);

impl Tasks {
    /// The work may be dropped at any `await`, so it must leave nothing half done but a write.
    pub(crate) fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        let stop = self.0.clone();
        tokio::spawn(async move {
            tokio::select! {
                biased;
                () = stop.cancelled() => {}
                () = work => {}
            }
        });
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
        self.0.cancel();
    }

    pub(crate) fn stopped(&self) -> WaitForCancellationFuture<'_> {
        self.0.cancelled()
    }
}

/// `None` if the work panicked. Carrying on is sound because a room in memory changes only by
/// being replaced whole, and is loaded afresh if a save did not run to its end.
pub(crate) fn contain<T>(work: impl Future<Output = T>) -> impl Future<Output = Option<T>> {
    AssertUnwindSafe(work).catch_unwind().map(Result::ok)
}
