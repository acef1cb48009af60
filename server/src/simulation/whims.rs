//! What a restless player asks for next.

use std::sync::Arc;

use serde_json::{Value, json};

use super::evidence::{Evidence, Phase, Story, items, text};
use super::faults::Faults;

pub(super) struct Whims {
    pub faults: Arc<Faults>,
    pub last_move: Option<Value>,
}

impl Whims {
    pub(super) fn new(faults: Arc<Faults>) -> Whims {
        Whims { faults, last_move: None }
    }

    pub(super) fn pick<T: Clone>(&self, choices: &[T]) -> Option<T> {
        choices.get(self.faults.below(choices.len().max(1) as u64) as usize).cloned()
    }

    pub(super) fn next(&mut self, evidence: &Evidence, tab: usize) -> Option<Value> {
        let (me, states) = (&evidence.tabs[tab].player, evidence.tabs[tab].rooms.values());
        let mine =
            |state: &&Value| ["x", "o"].iter().any(|side| state["players"][side]["id"] == *me);
        let rooms: Vec<_> = states.filter(mine).collect();
        let those = |are_wanted: &dyn Fn(&Value) -> bool| {
            self.pick(&Vec::from_iter(rooms.iter().copied().filter(|state| are_wanted(state))))
        };
        let room = self.pick(&rooms).map_or(json!(""), |state| state["room"].clone());
        Some(match (evidence.phase, self.faults.below(200)) {
            (Phase::Quiet | Phase::Over, _) | (Phase::Claiming, 150..) => return None,
            // An idle lobby is no news, and takes time to simulate.
            (Phase::Claiming, _) if !evidence.tabs[tab].lobby.is_null() => {
                json!({"type": "leave_lobby"})
            }
            (Phase::Claiming, _) | (_, 0..2) => {
                json!({"type": "claim", "room": those(&|state| state["status"] == "playing")?["room"]})
            }
            _ if evidence.story == Story::Cup => self.next_in_cup(evidence, tab)?,
            (_, 2..104) => self.play(those(&|state| is_to_move(state, me))?)?,
            (_, 104..112) => self.last_move.clone()?,
            (_, 112..128) => self.seek(),
            (_, 128..136) => self.create(),
            (_, 136..148) => {
                let invitation = self.pick(&evidence.invitations)?;
                json!({"type": self.pick(&["join", "join", "watch"]), "room": invitation})
            }
            (_, 148..164) => {
                let what = self.pick(&["draw", "takeback", "takeback", "rematch", "rematch"]);
                json!({"type": "offer", "room": room, "what": what})
            }
            (_, 164..180) => {
                let state = those(&|state| !state["offer"].is_null())?;
                let (answer, offer) =
                    (self.pick(&["accept", "accept", "decline"]), &state["offer"]);
                json!({"type": answer, "room": state["room"], "what": offer["what"], "offer": offer["id"]})
            }
            (_, 180..190) => {
                let kind = self.pick(&["resign", "cancel", "unseat", "withdraw", "leave", "leave"]);
                json!({"type": kind, "room": room})
            }
            (_, 190..193) => {
                json!({"type": "rename", "name": format!("Name {}", evidence.exchanges.len())})
            }
            // One follower is enough, as lobbies take long to build.
            (_, 193..197) if tab == 0 => {
                json!({"type": "lobby", "group": self.pick(&[None, Some("7b")])})
            }
            (_, 193..197) => return None,
            _ if self.faults.below(10) == 0 => json!({"type": "forget"}),
            _ => json!({"type": self.pick(&["cancel_seek", "cancel_seek", "leave_lobby"])}),
        })
    }

    /// Games on large boards would never end at the pace of whims.
    pub(super) fn quick_reply(&mut self, state: &Value, me: &Value) -> Option<Value> {
        let is_opening = state["variant"] == "swap2" && items(&state["moves"]).len() < 5;
        let hurries = (state["variant"] == "ultimate" || is_opening) && self.faults.below(20) > 0;
        (hurries && is_to_move(state, me)).then(|| self.play(state))?
    }

    pub(super) fn play(&mut self, state: &Value) -> Option<Value> {
        let (room, ply, takebacks) =
            (&state["room"], items(&state["moves"]).len(), &state["takebacks"]);
        let (kind, field, options) = match items(&state["choices"]) {
            [] => ("move", "cell", items(&state["legal"])),
            choices => ("choose", "choice", choices),
        };
        let play = json!({"type": kind, "room": room, "ply": ply, field: self.pick(options)?, "takebacks": takebacks});
        Some(self.last_move.insert(play).clone())
    }

    /// Few kinds, so that seeks meet.
    fn seek(&self) -> Value {
        match self.faults.below(8) {
            0..2 => json!({"type": "seek"}),
            2..4 => json!({"type": "seek", "clock": {"initial_ms": 3000, "increment_ms": 100}}),
            4..6 => json!({"type": "seek", "variant": "mnk:4,3,3", "group": "7b"}),
            _ => {
                json!({"type": "seek", "variant": self.pick(&["gomoku", "renju", "swap2", "swap2", "swap2"])})
            }
        }
    }

    fn create(&self) -> Value {
        let short = self.pick(&["classic", "classic", "mnk:4,3,3", "mnk:6,5,4", "swap2"]);
        let variant = if self.faults.below(16) == 0 { Some("ultimate") } else { short };
        // Only these bots need no thread, which would have no place in virtual time.
        let level = if variant == Some("classic") { "hard" } else { "easy" };
        let opponent = self.pick(&["friend", "friend", "bot", "self"]);
        let opponent = opponent.filter(|&it| (it, variant) != ("bot", Some("swap2")));
        let is_preset = variant != Some("ultimate") && self.faults.below(8) == 0;
        let clock = self.pick(&[None, None, Some(3000), Some(600_000)]).flatten();
        json!({
            "type": "create",
            "variant": variant,
            "opponent": opponent,
            "moves": is_preset.then_some([4, 0]),
            "level": level,
            "clock": clock.map(|ms| json!({"initial_ms": ms, "increment_ms": 100})),
            "group": self.pick(&[None, None, Some("7b"), Some("club")]),
            "key": self.faults.below(12).to_string(),
        })
    }
}

pub(super) fn is_to_move(state: &Value, me: &Value) -> bool {
    state["players"][text(&state["turn"])]["id"] == *me
}
