//! Visitors come and go, tidily and not. Afterwards the server must be as it was.

use std::io::Write;
use std::net::TcpStream;
use std::thread::sleep;
use std::time::{Duration, Instant};

use noughts_tests::{Game, Server, eventually};
use serde_json::json;

use crate::contender::on_disk;
use crate::meter::Meter;
use crate::print_heading;

const VISITS_PER_SECOND: u32 = 50;
/// How far memory may end above where it stood once caches had filled.
const SLACK: f64 = 1.2;

pub(crate) fn run(seconds: u64) {
    let server = on_disk(&[]).start();
    let meter = Meter::new(server.process.id());
    let count = |name: &str| server.metric(&format!("noughts_{name}"));
    let counts = || ["connections", "rooms", "tasks"].map(count);
    let (idle, started) = (counts(), Instant::now());
    let mut rests = vec![(0, idle, meter.rss_kib())];
    let mut visits = 0;
    for fifths in [1, 3, 5] {
        while started.elapsed().as_secs() < seconds * fifths / 5 {
            visit(&server, visits);
            visits += 1;
            let due = Duration::from_secs(1) * visits / VISITS_PER_SECOND;
            sleep(due.saturating_sub(started.elapsed()));
            if visits % (10 * VISITS_PER_SECOND) == 0 {
                eprint!(
                    "\r{} of {seconds} s: {} KiB",
                    started.elapsed().as_secs(),
                    meter.rss_kib()
                );
            }
        }
        let rested = eventually("all is released", || Some(counts()).filter(|now| *now == idle));
        rests.push((visits, rested, meter.rss_kib()));
    }
    print_heading(&["At rest after", "Connections", "Rooms", "Tasks", "RSS MiB"]);
    for (visits, [connections, rooms, tasks], kib) in &rests {
        println!("| {visits} visits | {connections} | {rooms} | {tasks} | {:.1} |", kib / 1024.0);
    }
    assert!(rests[3].2 <= rests[1].2 * SLACK, "memory kept growing");
}

fn visit(server: &Server, number: u32) {
    let group = json!({"group": format!("club-{number}")});
    match number % 8 {
        0 => drop(Game::quick(server.guest(), server.guest(), json!({})).play(&Game::DRAWN)),
        1 => {
            let mut game = server.game(json!({"listed": true}));
            let mut fan = server.guest();
            fan.watch(&game.room);
            game.play(&Game::X_WINS);
            game.x.ok("offer", game.about("rematch"));
            game.o.ok("accept", game.about("rematch"));
        }
        2 => drop(server.game(json!({"clock": {"initial_ms": 2000}})).play(&[4, 0])),
        3 => {
            let mut player = server.guest();
            let room = player.create(json!({"opponent": "bot", "side": "o"}));
            player.play_out(&room, "o");
        }
        4 => drop(server.guest().create(group)),
        5 => {
            let mut seeker = server.guest();
            seeker.ok("lobby", group.clone());
            seeker.ok("seek", group);
        }
        6 => {
            TcpStream::connect(server.address).unwrap().write_all(b"GET /ws HT").unwrap();
            server.guest().send(" ".repeat(5000));
        }
        _ => {
            server.get("/");
            server.json("/api/games");
            server.guest().ok("forget", json!({}));
        }
    }
}
