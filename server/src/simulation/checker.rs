//! Holds what the players were told against what the database kept. It reads both as plain JSON and
//! has its own tic-tac-toe, so it shares no mistake with the server.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::{Value, json};

use super::world::World;

#[rustfmt::skip]
const LINES: [[u64; 3]; 8] =
    [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

#[derive(Default)]
pub(super) struct Evidence {
    /// Tells the players to stop making requests.
    pub is_quiet: bool,
    pub invitations: Vec<Value>,
    pub tabs: Vec<TabView>,
    pub seen_states: Vec<Value>,
    pub acknowledged_moves: Vec<Value>,
    acknowledged_seats: Vec<(Value, Value)>,
    acknowledged_endings: Vec<Value>,
    seeks_sent: BTreeMap<String, usize>,
    rooms_by_key: BTreeMap<String, Value>,
    /// The kinds of event that the run came across.
    pub happenings: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct TabView {
    pub unanswered: usize,
    player: Value,
    states: BTreeMap<String, Value>,
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn number(value: &Value) -> i64 {
    value.as_i64().unwrap_or(0)
}

fn moves(record: &Value) -> Vec<u64> {
    serde_json::from_value(record["game"]["moves"].clone()).unwrap()
}

impl Evidence {
    pub(super) fn open_tab(&mut self) -> usize {
        self.tabs.push(TabView::default());
        self.tabs.len() - 1
    }

    pub(super) fn note_request(&mut self, player: &Value, request: &Value) {
        if request["type"] == "seek" {
            *self.seeks_sent.entry(text(player)).or_default() += 1;
        }
    }

    pub(super) fn note_state(&mut self, tab: usize, player: &Value, state: &Value) {
        self.tabs[tab].player = player.clone();
        self.tabs[tab].states.insert(text(&state["room"]), state.clone());
        self.seen_states.push(state.clone());
    }

    pub(super) fn note_reply(&mut self, player: &Value, request: &Value, reply: &Value) {
        match (text(&request["type"]).as_str(), text(&reply["type"]).as_str()) {
            (_, "error") => drop(self.happenings.insert(text(&reply["code"]))),
            ("move", _) => self.acknowledged_moves.push(request.clone()),
            ("resign" | "claim" | "cancel", _) => {
                self.acknowledged_endings.push(request["room"].clone())
            }
            ("create", _) => {
                let first = self.rooms_by_key.entry(format!("{player}{}", request["key"]));
                assert_eq!(
                    *first.or_insert(reply["room"].clone()),
                    reply["room"],
                    "a key made two rooms"
                );
                self.invitations.push(reply["room"].clone());
            }
            _ => {}
        }
        if reply["type"] == "joined" && reply["role"] != "spectator" {
            self.acknowledged_seats.push((player.clone(), reply["room"].clone()));
        }
    }
}

type Histories = BTreeMap<String, Vec<Value>>;

fn histories(world: &World) -> Histories {
    let mut histories = Histories::new();
    for record in world.query("SELECT record FROM journal ORDER BY rowid") {
        histories.entry(text(&record["id"])).or_default().push(record);
    }
    histories
}

/// With the faults over, every request has its reply and every tab the stored state and true presence.
pub(super) async fn everyone_caught_up(world: &World, evidence: &Mutex<Evidence>) {
    // Deadlines go on firing, so one look could catch a state that is on its way.
    let mut straggler = None;
    for _ in 0..5 {
        straggler = find_straggler(&histories(world), &evidence.lock());
        if straggler.is_none() {
            break;
        }
        tokio::time::sleep(Duration::from_millis(70)).await;
    }
    assert_eq!(straggler, None);
}

fn find_straggler(histories: &Histories, evidence: &Evidence) -> Option<String> {
    if evidence.tabs.iter().any(|tab| tab.unanswered > 0) {
        return Some("a request was never answered".into());
    }
    evidence.tabs.iter().flat_map(|tab| &tab.states).find_map(|(room, state)| {
        let stored = histories[room].last().unwrap();
        let here: Vec<_> =
            evidence.tabs.iter().filter(|tab| tab.states.contains_key(room)).collect();
        let seats = ["x", "o"].map(|side| &state["players"][side]);
        let spectators =
            here.iter().filter(|tab| seats.iter().all(|seat| seat["id"] != tab.player));
        let is_true = |seat: &&Value| {
            seat["id"].is_null()
                || seat["connected"] == here.iter().any(|tab| tab.player == seat["id"])
        };
        let is_current =
            state["version"] == stored["version"] && state["spectators"] == spectators.count();
        (!is_current || !seats.iter().all(is_true)).then(|| format!("{state} is behind {stored}"))
    })
}

pub(super) fn nothing_is_overdue(world: &World) {
    let overdue = world
        .query("SELECT record FROM rooms, heartbeat WHERE deadline < unix_ms - downtime_ms - 1000");
    assert_eq!(overdue, [] as [Value; 0]);
}

pub(super) fn all_is_at_rest(world: &World) {
    let leftovers = world.query(
        "SELECT record FROM rooms WHERE stage < 2 OR deadline IS NOT NULL
         UNION ALL SELECT json_quote('a seek') FROM seeks JOIN nodes ON nodes.id = node
            WHERE lease_ends_at > (SELECT unix_ms - downtime_ms FROM heartbeat)",
    );
    assert_eq!(leftovers, [] as [Value; 0]);
    assert!(world.nodes().iter().all(|node| node.rooms.count() == 0), "a room stayed in memory");
}

pub(super) fn history_is_sound(world: &World, evidence: &mut Evidence) {
    let histories = histories(world);
    for history in histories.values() {
        assert_eq!(history[0]["version"], 1);
        history.windows(2).for_each(|step| step_is_legal(&step[0], &step[1]));
        let last = history.last().unwrap();
        evidence.happenings.insert(ending_is_just(last));
        let extras = [("takebacks", "takeback"), ("rematch", "rematch"), ("ratings", "rated")];
        let happened = extras.iter().filter(|(field, _)| !last[field].is_null());
        evidence.happenings.extend(happened.map(|(_, name)| (*name).to_owned()));
        assert!(last["rematch"].is_null() || histories.contains_key(&text(&last["rematch"])));
    }
    all_that_was_told_is_stored(&histories, evidence);
    results_counted_once(world, &histories, evidence);
}

fn step_is_legal(old: &Value, new: &Value) {
    let (before, after) = (moves(old), moves(new));
    let is_legal = match number(&new["takebacks"]) - number(&old["takebacks"]) {
        0 if after == before => true,
        0 => after.split_last().is_some_and(|(cell, rest)| {
            rest == before && *cell < 9 && !before.contains(cell) && winner(&before).is_none()
        }),
        1 => {
            before.starts_with(&after)
                && matches!(before.len() - after.len(), 1 | 2)
                && old["ratings"].is_null()
        }
        _ => false,
    };
    let is_final = |field: &str| old["ending"].is_null() || new[field] == old[field];
    assert!(
        is_legal
            && number(&new["version"]) == number(&old["version"]) + 1
            && (before.is_empty() || new["seats"] == old["seats"])
            && ["ending", "game", "ratings"].into_iter().all(is_final)
            && (old["rematch"].is_null() || new["rematch"] == old["rematch"]),
        "{old} became {new}"
    );
}

fn winner(moves: &[u64]) -> Option<&'static str> {
    let has_line = |first| {
        LINES.iter().any(|line| {
            line.iter().all(|cell| moves.iter().skip(first).step_by(2).any(|it| it == cell))
        })
    };
    [(0, "x"), (1, "o")].into_iter().find(|&(first, _)| has_line(first)).map(|(_, side)| side)
}

/// Gives the kind of ending.
fn ending_is_just(record: &Value) -> String {
    let (moves, ending) = (moves(record), &record["ending"]);
    let kind = text(if ending.is_string() { ending } else { &ending["won"][1] });
    match winner(&moves) {
        Some(side) => assert_eq!(*ending, json!({"won": [side, "line"]})),
        None => assert!(kind != "line" && (kind == "full") == (moves.len() == 9), "{record}"),
    }
    assert!(!kind.is_empty(), "{record} never ended");
    kind
}

fn all_that_was_told_is_stored(histories: &Histories, evidence: &Evidence) {
    let history = |room: &Value| &histories[&text(room)];
    for state in &evidence.seen_states {
        let stored = &history(&state["room"])[number(&state["version"]) as usize - 1];
        assert_eq!(state["moves"], stored["game"]["moves"]);
        assert_eq!(state["result"].is_null(), stored["ending"].is_null());
    }
    for play in &evidence.acknowledged_moves {
        let holds_it = |record: &Value| {
            record["game"]["moves"][number(&play["ply"]) as usize] == play["cell"]
                && number(&record["takebacks"]) == number(&play["takebacks"])
        };
        assert!(history(&play["room"]).iter().any(holds_it), "{play} was lost");
    }
    for (player, room) in &evidence.acknowledged_seats {
        assert!(
            history(room).iter().any(|record| side_of(record, player).is_some()),
            "a seat was lost"
        );
    }
    for room in &evidence.acknowledged_endings {
        let ending = &history(room).last().unwrap()["ending"];
        assert!(
            *ending == "aborted"
                || ["resigned", "abandoned"].contains(&text(&ending["won"][1]).as_str())
        );
    }
}

fn side_of(record: &Value, player: &Value) -> Option<&'static str> {
    ["x", "o"].into_iter().find(|side| record["seats"][side]["player"] == *player)
}

fn results_counted_once(world: &World, histories: &Histories, evidence: &Evidence) {
    let players = world.query(
        "SELECT json_object('id', id, 'wins', wins, 'games', games, 'rating', round(rating))
         FROM players LEFT JOIN ratings ON player = id",
    );
    for player in players {
        let ends = histories.values().filter_map(|history| history.last());
        let games: Vec<_> =
            ends.filter_map(|end| Some((end, side_of(end, &player["id"])?))).collect();
        let plies = |end: &Value| end["game"]["moves"].as_array().unwrap().len();
        let wins = games.iter().filter(|(end, side)| {
            end["ending"]["won"][0] == *side && end["mode"] != "oneself" && plies(end) > 0
        });
        assert_eq!(player["wins"], wins.count());

        let rated = games.iter().filter(|(end, _)| !end["ratings"].is_null() && plies(end) >= 2);
        let changes: Vec<_> =
            rated.map(|(end, side)| end["ratings"][side]["change"].as_i64().unwrap()).collect();
        assert_eq!(number(&player["games"]), changes.len() as i64);
        assert_eq!(
            player["rating"].as_f64().unwrap_or(1500.0) as i64,
            1500 + changes.iter().sum::<i64>()
        );

        let paired: Vec<_> = games
            .iter()
            .filter(|(end, _)| end["mode"] == "quick" && end["series"].is_null())
            .collect();
        assert!(
            paired.iter().all(|(end, _)| end["seats"]["x"] != end["seats"]["o"]),
            "paired with themselves"
        );
        assert!(
            paired.len() <= evidence.seeks_sent.get(&text(&player["id"])).copied().unwrap_or(0)
        );
    }
}
