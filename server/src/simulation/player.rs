//! A restless player, who speaks plain JSON and notes everything that the server promises.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout_at};
use tokio_tungstenite::tungstenite::Message;

use super::checker::Evidence;
use super::world::{Socket, World};

/// The `welcome` that a player's tabs share.
pub(super) type Identity = Arc<Mutex<Value>>;

struct Tab {
    world: Arc<World>,
    identity: Identity,
    evidence: Arc<Mutex<Evidence>>,
    number: usize,
    /// The player that this connection is, once welcomed.
    me: Value,
    next_id: u64,
    unanswered: VecDeque<Value>,
    last_move: Option<Value>,
    states: BTreeMap<String, Value>,
}

pub(super) async fn play(world: Arc<World>, identity: Identity, evidence: Arc<Mutex<Evidence>>) {
    let number = evidence.lock().open_tab();
    let (me, unanswered, last_move, states) = Default::default();
    let mut tab =
        Tab { world, identity, evidence, number, me, next_id: 0, unanswered, last_move, states };
    loop {
        sleep(Duration::from_millis(tab.below(500))).await;
        if let Some(socket) = tab.world.connect(tab.below(tab.world.size() as u64) as usize).await {
            tab.converse(socket).await;
        }
        tab.me = Value::Null;
        tab.unanswered.clear();
        tab.states.clear();
        tab.evidence.lock().tabs[number] = Default::default();
    }
}

impl Tab {
    fn below(&self, bound: u64) -> u64 {
        self.world.faults.below(bound)
    }

    fn pick<T: Clone>(&self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len().max(1) as u64) as usize).cloned()
    }

    async fn converse(&mut self, mut socket: Socket) -> Option<()> {
        let mut to_send =
            vec![json!({"type": "hello", "protocol": 1, "token": self.identity.lock()["token"]})];
        let mut next_whim = Instant::now();
        loop {
            for mut request in to_send.drain(..) {
                self.next_id += 1;
                request["id"] = self.next_id.into();
                self.evidence.lock().note_request(&self.me, &request);
                socket.send(Message::text(request.to_string())).await.ok()?;
                self.unanswered.push_back(request);
            }
            match timeout_at(next_whim, socket.next()).await {
                Ok(packet) => {
                    if let Message::Text(text) = packet?.ok()? {
                        to_send = self.hear(serde_json::from_str(&text).unwrap())?;
                    }
                }
                Err(_) if self.world.faults.strikes(2) => return None,
                Err(_) => {
                    next_whim = Instant::now() + Duration::from_millis(self.below(500));
                    let may_act = !self.me.is_null() && !self.evidence.lock().is_quiet;
                    to_send.extend(may_act.then(|| self.whim()).flatten());
                }
            }
            let mut evidence = self.evidence.lock();
            evidence.tabs[self.number].unanswered = self.unanswered.len();
        }
    }

    /// The requests that follow from a message, or `None` to start over.
    fn hear(&mut self, message: Value) -> Option<Vec<Value>> {
        if message["type"] == "state" {
            let room = message["room"].as_str().unwrap().to_owned();
            let known = self.states.get(&room).map_or(0, |old| old["version"].as_u64().unwrap());
            assert!(message["version"].as_u64().unwrap() >= known, "a version fell");
            self.evidence.lock().note_state(self.number, &self.me, &message);
            self.states.insert(room, message);
        } else if !message["id"].is_null() {
            let request = self.unanswered.pop_front().expect("a reply to no request");
            assert_eq!(message["id"], request["id"], "replies are out of order");
            if request["type"] == "hello" {
                let is_remembered =
                    request["token"].is_null() || message["token"] == request["token"];
                assert!(is_remembered || message["type"] == "error", "a player was forgotten");
                return self.welcomed(message);
            }
            self.evidence.lock().note_reply(&self.me, &request, &message);
        }
        Some(Vec::new())
    }

    fn welcomed(&mut self, welcome: Value) -> Option<Vec<Value>> {
        let rooms = welcome["rooms"].as_array()?;
        *self.identity.lock() = welcome.clone();
        self.me = welcome["player"]["id"].clone();
        let joins = rooms.iter().map(|room| json!({"type": "join", "room": room}));
        Some(joins.chain(self.last_move.clone()).collect())
    }

    fn whim(&mut self) -> Option<Value> {
        let mine =
            |state: &&Value| ["x", "o"].iter().any(|side| state["players"][side]["id"] == self.me);
        let rooms: Vec<_> = self.states.values().filter(mine).collect();
        let to_move: Vec<_> = rooms
            .iter()
            .filter(|it| it["players"][it["turn"].as_str().unwrap_or("")]["id"] == self.me)
            .collect();
        let room = self.pick(&rooms).map(|state| state["room"].clone()).unwrap_or(json!(""));
        let clock = self.pick(&[Value::Null, json!({"initial_ms": 3000, "increment_ms": 100})]);
        let what = self.pick(&["draw", "takeback", "takeback", "rematch", "rematch"]);
        Some(match self.below(100) {
            0..58 => {
                let state = self.pick(&to_move)?;
                let (ply, cell) =
                    (state["moves"].as_array()?.len(), self.pick(state["legal"].as_array()?));
                let play = json!({"type": "move", "room": state["room"], "ply": ply, "cell": cell, "takebacks": state["takebacks"]});
                self.last_move.insert(play).clone()
            }
            58..63 => self.last_move.clone()?,
            63..69 => json!({"type": "seek", "clock": clock}),
            69..70 => json!({"type": "cancel_seek"}),
            70..74 => {
                let opponent = self.pick(&["friend", "friend", "bot", "self"]);
                json!({"type": "create", "opponent": opponent, "clock": clock, "key": self.below(12).to_string()})
            }
            74..80 => {
                let invitation = self.pick(&self.evidence.lock().invitations)?;
                json!({"type": self.pick(&["join", "join", "watch"]), "room": invitation})
            }
            80..88 => json!({"type": "offer", "room": room, "what": what}),
            88..96 => {
                let offers: Vec<_> =
                    rooms.iter().filter(|state| !state["offer"].is_null()).collect();
                let (state, answer) =
                    (self.pick(&offers)?, self.pick(&["accept", "accept", "decline"]));
                json!({"type": answer, "room": state["room"], "what": state["offer"]["what"], "offer": state["offer"]["id"]})
            }
            _ => json!({"type": self.pick(&["resign", "claim", "cancel", "unseat"]), "room": room}),
        })
    }
}
