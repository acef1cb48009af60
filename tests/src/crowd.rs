//! Pairs of players who play on through faults, and remember all that they were told.

use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Error;

use crate::{Client, Site, eventually};

const VARIANTS: [&str; 3] = ["classic", "ultimate", "mnk:6,5,4"];
const RECONNECT_AFTER: Duration = Duration::from_millis(25);

pub struct Crowd {
    site: Site,
    stop: Arc<AtomicBool>,
    tables: Vec<(Arc<AtomicUsize>, JoinHandle<Table>)>,
}

/// What a crowd did, all of which was found stored.
#[derive(Debug, Default)]
pub struct Tally {
    pub games: usize,
    pub moves: usize,
    /// How often a pair had to reconnect in the middle of play.
    pub interruptions: usize,
}

impl Crowd {
    pub fn start(site: &Site, tables: u64) -> Crowd {
        let stop = Arc::new(AtomicBool::new(false));
        let seat = |seed| {
            let table = Table { seed, ..Table::default() };
            let (site, stop, moves) = (site.clone(), stop.clone(), table.moves.clone());
            (moves, thread::spawn(move || table.run(&site, &stop)))
        };
        Crowd { site: site.clone(), tables: (0..tables).map(seat).collect(), stop }
    }

    /// Waits until every pair has had this many more moves acknowledged.
    #[track_caller]
    pub fn plays_on(&self, moves: usize) {
        let made = |count: &AtomicUsize| count.load(Ordering::Relaxed);
        let goals: Vec<usize> = self.tables.iter().map(|(count, _)| made(count) + moves).collect();
        for ((count, thread), goal) in self.tables.iter().zip(goals) {
            eventually("every pair plays on", || {
                assert!(!thread.is_finished(), "a pair found a fault, printed above");
                (made(count) >= goal).then_some(())
            });
        }
    }

    /// Stops play, and checks every game against what its players were told.
    #[track_caller]
    pub fn audit(mut self) -> Tally {
        self.stop.store(true, Ordering::Relaxed);
        let mut tally = Tally::default();
        for (_, thread) in self.tables.drain(..) {
            let table = thread.join().expect("a pair found a fault, printed above");
            for (room, told) in &table.games {
                let stored = self.site.room(room);
                assert!(moves(&stored).starts_with(told), "{told:?} was acknowledged: {stored}");
            }
            tally.games += table.games.len();
            tally.moves += table.moves.load(Ordering::Relaxed);
            tally.interruptions += table.interruptions;
        }
        tally
    }
}

impl Drop for Crowd {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// The connection broke or the database is away, so the pair starts again from `hello`.
struct Interrupted;

impl From<Error> for Interrupted {
    fn from(error: Error) -> Interrupted {
        let silence = |kind| matches!(kind, ErrorKind::TimedOut | ErrorKind::WouldBlock);
        assert!(!matches!(error, Error::Io(e) if silence(e.kind())), "the server fell silent");
        Interrupted
    }
}

#[derive(Default)]
struct Table {
    seed: u64,
    tokens: [Value; 2],
    /// Each room, and the moves that were acknowledged or shown in it.
    games: Vec<(String, Vec<Value>)>,
    in_game: bool,
    moves: Arc<AtomicUsize>,
    interruptions: usize,
}

impl Table {
    fn run(mut self, site: &Site, stop: &AtomicBool) -> Table {
        while !stop.load(Ordering::Relaxed) {
            let before = self.moves.load(Ordering::Relaxed);
            if self.sit(site, stop).is_err() {
                self.interruptions += usize::from(self.moves.load(Ordering::Relaxed) > before);
                thread::sleep(RECONNECT_AFTER);
            }
        }
        self
    }

    fn sit(&mut self, site: &Site, stop: &AtomicBool) -> Result<(), Interrupted> {
        let mut pair = [self.greet(site, 0)?, self.greet(site, 1)?];
        while !stop.load(Ordering::Relaxed) {
            if !self.in_game {
                let (key, variant) = (self.games.len(), VARIANTS[self.seed as usize % 3]);
                let fields = json!({"side": "x", "variant": variant, "key": key.to_string()});
                let joined = ask(&mut pair[0], "create", fields)?;
                self.games.push((joined["room"].as_str().unwrap().to_owned(), Vec::new()));
                self.in_game = true;
            }
            self.play(&mut pair, stop)?;
        }
        Ok(())
    }

    fn greet(&mut self, site: &Site, side: usize) -> Result<Client, Interrupted> {
        let (mut client, token) = (site.try_connect()?, &mut self.tokens[side]);
        let mut welcome = ask(&mut client, "hello", json!({"protocol": 1, "token": token}))?;
        assert!(token.is_null() || *token == welcome["token"], "a player was forgotten");
        *token = welcome["token"].take();
        Ok(client)
    }

    fn play(&mut self, pair: &mut [Client; 2], stop: &AtomicBool) -> Result<(), Interrupted> {
        let game_seed = (self.seed << 40) + ((self.games.len() as u64) << 8);
        let (room, told) = self.games.last_mut().expect("a game");
        for (client, side) in pair.iter_mut().zip(["x", "o"]) {
            assert_eq!(ask(client, "join", json!({"room": room}))?["role"], side);
            let state = client.try_state(room, |_| true)?;
            assert!(moves(&state).starts_with(told), "{told:?} was acknowledged: {state}");
        }
        while !stop.load(Ordering::Relaxed) {
            let current = |s: &Value| s["status"] != "waiting" && moves(s).len() >= told.len();
            let state = pair[told.len() % 2].try_state(room, current)?;
            assert!(moves(&state).starts_with(told), "the game forked from {told:?}: {state}");
            *told = moves(&state).to_vec();
            if state["status"] == "finished" {
                let reason = &state["result"]["reason"];
                assert!(reason == "line" || reason == "full", "a fault ended {state}");
                for client in pair {
                    ask(client, "leave", json!({"room": room}))?;
                }
                self.in_game = false;
                break;
            }
            // The choice depends on the position alone, so a retry repeats the same move.
            let (ply, legal) = (told.len(), state["legal"].as_array().unwrap());
            let pick = StdRng::seed_from_u64(game_seed + ply as u64).random_range(0..legal.len());
            ask(
                &mut pair[ply % 2],
                "move",
                json!({"room": room, "ply": ply, "cell": legal[pick]}),
            )?;
            told.push(legal[pick].clone());
            self.moves.fetch_add(1, Ordering::Relaxed);
        }
        Ok(())
    }
}

fn moves(state: &Value) -> &[Value] {
    state["moves"].as_array().expect("moves")
}

fn ask(client: &mut Client, kind: &str, fields: Value) -> Result<Value, Interrupted> {
    let reply = client.try_ask(kind, fields.clone())?;
    if reply["code"] == "unavailable" {
        return Err(Interrupted);
    }
    assert_ne!(reply["type"], "error", "{kind} {fields} got {reply}");
    Ok(reply)
}
