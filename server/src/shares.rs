//! Fair queueing. Each visitor has only so much work of one kind under way, and the rest of theirs
//! waits here. So whatever queue lies behind this holds a few jobs of each visitor, however many
//! one of them sends.

use std::hash::Hash;
use std::sync::Arc;

use dashmap::DashMap;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

pub(crate) struct Shares<Key> {
    /// `None` lets everything through.
    at_once: Option<usize>,
    /// Only those who have work under way are here.
    lines: DashMap<Key, Line>,
}

struct Line {
    permits: Arc<Semaphore>,
    /// Those under way and those waiting.
    jobs: usize,
}

/// One job, which counts until this is dropped.
pub(crate) struct Share<'a, Key: Copy + Eq + Hash> {
    shares: &'a Shares<Key>,
    key: Key,
    _permit: Option<OwnedSemaphorePermit>,
}

impl<Key: Copy + Eq + Hash> Shares<Key> {
    pub(crate) fn new(at_once: Option<usize>) -> Shares<Key> {
        Shares { at_once, lines: DashMap::new() }
    }

    /// Waits until `key` has few enough jobs under way.
    pub(crate) async fn take(&self, key: Key) -> Option<Share<'_, Key>> {
        let at_once = self.at_once?;
        let permits = {
            let new = || Line { permits: Arc::new(Semaphore::new(at_once)), jobs: 0 };
            let mut line = self.lines.entry(key).or_insert_with(new);
            line.jobs += 1;
            line.permits.clone()
        };
        // Made before the wait, so that giving up on it is counted too.
        let mut share = Share { shares: self, key, _permit: None };
        share._permit = permits.acquire_owned().await.ok();
        Some(share)
    }

    /// For work that never waits, and so would never be seen to be under way: only so many of a
    /// visitor's jobs get past here before everyone else on the thread has had a turn.
    pub(crate) async fn wait_for_turn(&self, key: Key) {
        if let Some(_share) = self.take(key).await {
            tokio::task::yield_now().await;
        }
    }

    /// How many jobs `key` has, under way or waiting.
    pub(crate) fn jobs_of(&self, key: Key) -> usize {
        self.lines.get(&key).map_or(0, |line| line.jobs)
    }
}

impl<Key: Copy + Eq + Hash> Drop for Share<'_, Key> {
    fn drop(&mut self) {
        self.shares.lines.remove_if_mut(&self.key, |_, line| {
            line.jobs -= 1;
            line.jobs == 0
        });
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;
    use futures_util::{FutureExt, poll};
    use parking_lot::Mutex;

    use super::*;

    #[tokio::test]
    async fn one_visitors_backlog_holds_up_nobody_else_and_leaves_nothing_behind() {
        let shares = Shares::new(Some(2));
        let (first, second) = (shares.take('a').await, shares.take('a').await);
        let (mut third, mut given_up) = (shares.take('a').boxed(), shares.take('a').boxed());
        assert!(poll!(&mut third).is_pending() && poll!(&mut given_up).is_pending());
        assert!(shares.take('b').now_or_never().is_some());
        assert_eq!(shares.jobs_of('a'), 4);
        drop((given_up, first));
        drop((third.now_or_never().expect("a share came free"), second));
        assert!(shares.lines.is_empty());
    }

    #[tokio::test]
    async fn a_newcomer_gets_a_turn_before_most_of_a_flood() {
        let (shares, served) = (Arc::new(Shares::new(Some(2))), Arc::new(Mutex::new(Vec::new())));
        let jobs = std::iter::repeat_n('a', 100).chain(['b']).map(|key| {
            let (shares, served) = (shares.clone(), served.clone());
            tokio::spawn(async move {
                shares.wait_for_turn(key).await;
                served.lock().push(key);
            })
        });
        join_all(jobs).await;
        assert!(served.lock()[..10].contains(&'b'), "{served:?}");
    }
}
