//! Which of this node's connections made which seek.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::Arc;

use crate::referee::{Listing, Setup};
use crate::store::Topic;
use crate::subscribers::Outbox;
use crate::values::{PlayerId, SeekId};

pub(super) struct Waiter {
    pub player: PlayerId,
    pub setup: Setup,
    pub outbox: Arc<Outbox>,
    /// False while its own connection is adding or removing it, when its absence means nothing.
    pub is_stored: bool,
}

#[derive(Default)]
pub(super) struct Waiters {
    by_id: BTreeMap<SeekId, Waiter>,
    /// Each is here twice: under its setup, and under its player.
    by_topic: BTreeMap<Topic, BTreeSet<SeekId>>,
    /// Seeks that nobody waits on any more, and whose rows may still be stored.
    pub abandoned: Vec<(SeekId, Listing)>,
    last_visited: Option<SeekId>,
}

impl Waiter {
    pub(super) fn topics(&self) -> [Topic; 2] {
        [Topic::of(&self.setup), Topic::of(self.player)]
    }
}

impl Waiters {
    pub(super) fn add(&mut self, id: SeekId, waiter: Waiter) {
        for topic in waiter.topics() {
            self.by_topic.entry(topic).or_default().insert(id);
        }
        self.by_id.insert(id, waiter);
    }

    pub(super) fn get(&mut self, id: SeekId) -> Option<&mut Waiter> {
        self.by_id.get_mut(&id)
    }

    pub(super) fn remove(&mut self, id: SeekId) -> Option<Waiter> {
        let waiter = self.by_id.remove(&id)?;
        for topic in waiter.topics() {
            if self.by_topic.get_mut(&topic).is_some_and(|ids| ids.remove(&id) && ids.is_empty()) {
                self.by_topic.remove(&topic);
            }
        }
        self.abandoned.push((id, waiter.setup.listing.clone()));
        Some(waiter)
    }

    pub(super) fn concerned_by(&self, topic: Topic) -> impl Iterator<Item = (SeekId, &Waiter)> {
        self.by_topic.get(&topic).into_iter().flatten().map(|id| (*id, &self.by_id[id]))
    }

    /// The setups of the next few, going round them all.
    pub(super) fn visit(&mut self, count: usize) -> Vec<Topic> {
        let after = self.last_visited.take().map_or(Bound::Unbounded, Bound::Excluded);
        let next = self.by_id.range((after, Bound::Unbounded)).chain(&self.by_id).take(count);
        let visit = |(&id, waiter): (&SeekId, &Waiter)| {
            self.last_visited = Some(id);
            Topic::of(&waiter.setup)
        };
        next.map(visit).collect()
    }
}
