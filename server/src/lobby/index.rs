//! Things that wait for news: found by the topics that concern them, and visited in turn in case
//! that news was lost.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use crate::store::Topic;

pub(super) struct Index<Key, Item> {
    items: BTreeMap<Key, (Item, BTreeSet<Topic>)>,
    by_topic: BTreeMap<Topic, BTreeSet<Key>>,
    last_visited: Option<Key>,
}

impl<Key, Item> Default for Index<Key, Item> {
    fn default() -> Self {
        Index { items: BTreeMap::new(), by_topic: BTreeMap::new(), last_visited: None }
    }
}

impl<Key: Clone + Ord, Item> Index<Key, Item> {
    pub(super) fn add(&mut self, key: Key, item: Item, topics: BTreeSet<Topic>) {
        self.items.insert(key.clone(), (item, BTreeSet::new()));
        self.set_topics(&key, topics);
    }

    pub(super) fn get(&mut self, key: &Key) -> Option<&mut Item> {
        self.items.get_mut(key).map(|(item, _)| item)
    }

    pub(super) fn remove(&mut self, key: &Key) -> Option<Item> {
        self.set_topics(key, BTreeSet::new());
        self.items.remove(key).map(|(item, _)| item)
    }

    pub(super) fn set_topics(&mut self, key: &Key, topics: BTreeSet<Topic>) {
        let Some((_, known)) = self.items.get_mut(key) else { return };
        for gone in known.difference(&topics) {
            if self.by_topic.get_mut(gone).is_some_and(|keys| keys.remove(key) && keys.is_empty()) {
                self.by_topic.remove(gone);
            }
        }
        for &new in topics.difference(known) {
            self.by_topic.entry(new).or_default().insert(key.clone());
        }
        *known = topics;
    }

    pub(super) fn concerned_by(&self, topic: Topic) -> impl Iterator<Item = (&Key, &Item)> {
        self.by_topic.get(&topic).into_iter().flatten().map(|key| (key, &self.items[key].0))
    }

    /// The next few, going round them all.
    pub(super) fn visit(&mut self, count: usize) -> impl Iterator<Item = &Item> {
        let after = self.last_visited.take().map_or(Bound::Unbounded, Bound::Excluded);
        let next = self.items.range((after, Bound::Unbounded)).chain(&self.items).take(count);
        self.last_visited = next.clone().last().map(|(key, _)| key.clone());
        next.map(|(_, (item, _))| item)
    }
}
