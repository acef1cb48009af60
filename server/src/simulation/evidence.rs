//! All that the players asked and were told, as plain JSON.

use std::collections::BTreeMap;

use serde_json::Value;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Playing,
    /// Nobody asks for anything.
    Quiet,
    /// Half of the players have gone, and the rest keep claiming their games.
    Claiming,
    Over,
}

/// What the players have come for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Story {
    #[default]
    FreePlay,
    Cup,
}

#[derive(Clone, Default)]
pub(super) struct Evidence {
    pub story: Story,
    pub phase: Phase,
    pub invitations: Vec<Value>,
    pub tabs: Vec<TabView>,
    pub exchanges: Vec<Exchange>,
    pub states: Vec<Shown>,
    pub lobbies: Vec<Value>,
    pub stays: Vec<Stay>,
}

/// What one connection knows now.
#[derive(Clone, Default)]
pub(super) struct TabView {
    pub player: Value,
    pub unanswered: usize,
    /// The rooms that it follows, each with its latest state.
    pub rooms: BTreeMap<String, Value>,
    pub lobby: Value,
    pub group: Value,
}

#[derive(Clone, PartialEq)]
pub(super) struct Exchange {
    /// For a `hello`, the player whose token it has.
    pub player: Value,
    pub kind: String,
    pub request: Value,
    pub sent_ms: u64,
    /// Null if the connection ended first.
    pub reply: Value,
    pub answered_ms: u64,
    /// Whether a restore may have taken it back.
    pub is_undone: bool,
}

/// The gist of a state.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Shown {
    pub room: Value,
    pub version: i64,
    pub moves: Value,
    pub has_ended: bool,
}

/// A time for which every node must have known that a player was in a room.
#[derive(Clone)]
pub(super) struct Stay {
    tab: usize,
    pub player: Value,
    pub room: String,
    pub from_ms: u64,
    pub until_ms: u64,
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub(super) fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or(0)
}

pub(super) fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Exchange {
    pub(super) fn was_granted(&self) -> bool {
        !self.is_undone && !self.reply.is_null() && self.reply["type"] != "error"
    }

    /// Without an answer, or after `unavailable`, it may have been carried out all the same.
    pub(super) fn may_have_worked(&self) -> bool {
        self.reply["type"] != "error" || self.reply["code"] == "unavailable"
    }
}

impl Evidence {
    pub(super) fn open_tab(&mut self) -> usize {
        self.tabs.push(TabView::default());
        self.tabs.len() - 1
    }

    pub(super) fn disconnect(&mut self, tab: usize, now_ms: u64) {
        self.tabs[tab] = TabView::default();
        for stay in self.stays.iter_mut().filter(|stay| stay.tab == tab) {
            stay.until_ms = stay.until_ms.min(now_ms);
        }
    }

    /// Notes who is in which room, at a moment when all have been seen to agree about it.
    pub(super) fn call_the_roll(&mut self, from_ms: u64) {
        for (tab, view) in self.tabs.iter().enumerate() {
            self.stays.extend(view.rooms.keys().map(|room| Stay {
                tab,
                player: view.player.clone(),
                room: room.clone(),
                from_ms,
                until_ms: u64::MAX,
            }));
        }
    }

    pub(super) fn asked(&self, kind: &str) -> impl Iterator<Item = &Exchange> {
        self.exchanges.iter().filter(move |it| it.kind == kind)
    }

    pub(super) fn granted(&self, kind: &str) -> impl Iterator<Item = &Exchange> {
        self.asked(kind).filter(|it| it.was_granted())
    }

    /// The requests of this kind by `player` that may have been carried out.
    pub(super) fn attempts(&self, kind: &str, player: &Value) -> impl Iterator<Item = &Exchange> {
        self.asked(kind).filter(move |it| it.player == *player && it.may_have_worked())
    }
}
