//! A player's connection, which speaks plain JSON and notes everything that the server promises.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout_at};
use tokio_tungstenite::tungstenite::Message;

use super::evidence::{Evidence, Exchange, Phase, Shown, number, text};
use super::whims::Whims;
use super::world::{Socket, World};

/// The `welcome` that a player's tabs share.
pub(super) type Identity = Arc<Mutex<Value>>;

struct Tab {
    world: Arc<World>,
    identity: Identity,
    evidence: Arc<Mutex<Evidence>>,
    number: usize,
    /// Places among the evidence's exchanges, which are also the requests' ids.
    unanswered: VecDeque<usize>,
    whims: Whims,
}

pub(super) async fn play(world: Arc<World>, identity: Identity, evidence: Arc<Mutex<Evidence>>) {
    let (number, whims) = (evidence.lock().open_tab(), Whims::new(world.faults.clone()));
    let mut tab = Tab { world, identity, evidence, number, unanswered: VecDeque::new(), whims };
    let faults = tab.world.faults.clone();
    while !tab.has_gone() {
        sleep(Duration::from_millis(faults.below(500))).await;
        let node = faults.below(tab.world.size() as u64) as usize;
        if let Some(socket) = tab.world.connect(node).await {
            tab.converse(socket).await;
        }
        tab.unanswered.clear();
        tab.evidence.lock().disconnect(number, faults.now_ms());
    }
}

impl Tab {
    fn has_gone(&self) -> bool {
        let phase = self.evidence.lock().phase;
        phase == Phase::Over || (phase == Phase::Claiming && self.number % 2 == 1)
    }

    async fn converse(&mut self, mut socket: Socket) -> Option<()> {
        let welcome = self.identity.lock().clone();
        self.evidence.lock().tabs[self.number].player = welcome["player"]["id"].clone();
        let mut to_send = vec![json!({"type": "hello", "protocol": 1, "token": welcome["token"]})];
        let mut next_whim = Instant::now();
        loop {
            for request in to_send.drain(..) {
                socket.send(Message::text(self.note(request))).await.ok()?;
            }
            self.evidence.lock().tabs[self.number].unanswered = self.unanswered.len();
            match timeout_at(next_whim, socket.next()).await {
                Ok(packet) => {
                    if let Message::Text(text) = packet?.ok()? {
                        to_send = self.hear(serde_json::from_str(&text).unwrap())?;
                    }
                }
                Err(_) if self.world.faults.strikes(2) || self.has_gone() => return None,
                Err(_) => {
                    next_whim =
                        Instant::now() + Duration::from_millis(self.world.faults.below(500));
                    let evidence = self.evidence.lock();
                    let is_hello = |&place: &usize| evidence.exchanges[place].kind == "hello";
                    if !self.unanswered.front().is_some_and(is_hello) {
                        to_send.extend(self.whims.next(&evidence, self.number));
                    }
                }
            }
        }
    }

    /// The request as it is sent.
    fn note(&mut self, mut request: Value) -> String {
        let mut evidence = self.evidence.lock();
        request["id"] = evidence.exchanges.len().into();
        self.unanswered.push_back(evidence.exchanges.len());
        let (player, sent) = (evidence.tabs[self.number].player.clone(), request.to_string());
        let (sent_ms, reply) = (self.world.faults.now_ms(), Value::Null);
        evidence.exchanges.push(Exchange {
            player,
            kind: text(&request["type"]).to_owned(),
            is_undone: false,
            request,
            sent_ms,
            reply,
            answered_ms: u64::MAX,
        });
        sent
    }

    /// The requests that follow from a message, or `None` to start over.
    fn hear(&mut self, message: Value) -> Option<Vec<Value>> {
        if !message["id"].is_null() {
            return self.hear_reply(message);
        }
        let evidence = &mut *self.evidence.lock();
        let (view, room) = (&mut evidence.tabs[self.number], text(&message["room"]).to_owned());
        match text(&message["type"]) {
            "matched" => drop(view.rooms.entry(room).or_default()),
            "group" => view.group = message,
            "lobby" => {
                view.lobby = message.clone();
                evidence.lobbies.push(message);
            }
            "state" => {
                let known = view.rooms.get_mut(&room).expect("a state from a room not followed");
                assert!(number(&message["version"]) >= number(&known["version"]), "a version fell");
                let is_news = message["version"] != known["version"];
                let may_hurry = is_news && evidence.phase == Phase::Playing;
                let reply = may_hurry.then(|| self.whims.quick_reply(&message, &view.player));
                evidence.states.push(Shown {
                    room: message["room"].clone(),
                    version: number(&message["version"]),
                    moves: message["moves"].clone(),
                    has_ended: !message["result"].is_null(),
                });
                *known = message;
                return Some(Vec::from_iter(reply.flatten()));
            }
            _ => {}
        }
        Some(Vec::new())
    }

    fn hear_reply(&mut self, reply: Value) -> Option<Vec<Value>> {
        let place = self.unanswered.pop_front().expect("a reply to no request");
        assert_eq!(reply["id"], place, "replies are out of order");
        let evidence = &mut *self.evidence.lock();
        let (exchange, view) = (&mut evidence.exchanges[place], &mut evidence.tabs[self.number]);
        (exchange.reply, exchange.answered_ms) = (reply, self.world.faults.now_ms());
        let Exchange { request, reply, .. } = &*exchange;
        match (text(&request["type"]), text(&reply["type"])) {
            ("hello", _) => {
                let rooms = reply["rooms"].as_array()?;
                (*self.identity.lock(), view.player) =
                    (reply.clone(), reply["player"]["id"].clone());
                let joins = rooms.iter().map(|room| json!({"type": "join", "room": room}));
                return Some(joins.chain(self.whims.last_move.clone()).collect());
            }
            (kind, "joined") => {
                view.rooms.entry(text(&reply["room"]).to_owned()).or_default();
                evidence.invitations.extend((kind == "create").then(|| reply["room"].clone()));
            }
            ("leave", "ok") => drop(view.rooms.remove(text(&request["room"]))),
            ("leave_lobby", "ok") => view.lobby = Value::Null,
            _ => {}
        }
        Some(Vec::new())
    }
}
