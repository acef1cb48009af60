//! Which of this node's connections made which seek.

use std::sync::Arc;

use super::index::Index;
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
    index: Index<SeekId, Waiter>,
    /// Seeks that nobody waits on any more, and whose rows may still be stored.
    pub abandoned: Vec<(SeekId, Listing)>,
}

impl Waiter {
    pub(super) fn topics(&self) -> [Topic; 2] {
        [Topic::of(&self.setup), Topic::of(self.player)]
    }
}

impl Waiters {
    /// In a group it is also found by its listing, as a host can end all seeks there.
    pub(super) fn add(&mut self, id: SeekId, waiter: Waiter) {
        let listing = &waiter.setup.listing;
        let topics = waiter.topics().into_iter().chain(listing.group().map(|_| Topic::of(listing)));
        self.index.add(id, waiter, topics.collect());
    }

    pub(super) fn get(&mut self, id: SeekId) -> Option<&mut Waiter> {
        self.index.get(&id)
    }

    pub(super) fn remove(&mut self, id: SeekId) -> Option<Waiter> {
        let waiter = self.index.remove(&id)?;
        self.abandoned.push((id, waiter.setup.listing.clone()));
        Some(waiter)
    }

    pub(super) fn concerned_by(&self, topic: Topic) -> impl Iterator<Item = (SeekId, &Waiter)> {
        self.index.concerned_by(topic).map(|(&id, waiter)| (id, waiter))
    }

    /// The setups of the next few, going round them all.
    pub(super) fn visit(&mut self, count: usize) -> Vec<Topic> {
        self.index.visit(count).map(|waiter| Topic::of(&waiter.setup)).collect()
    }
}
