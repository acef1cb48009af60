//! People's games beside many expert bots.
//!
//! Each bot's opponent copies the moves of a bot in another room. So the games are as hard as the
//! expert makes them, and in each pair of rooms one bot is always to move.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde_json::{Value, json};

use crate::contender::{Venue, on_disk};
use crate::seat::Seat;
use crate::{figure, load, median, print_heading, quantile, with_spread};

const CLOCK_MS: u64 = 20_000;
const ROUNDS: usize = 5;

#[derive(Default)]
struct Record {
    reply_seconds: Vec<f64>,
    lost_on_time: usize,
}

pub(crate) async fn run(games: usize) {
    let server = on_disk(&[]).start();
    let (venue, record) = (Venue::of(&server), RefCell::default());
    eprintln!("people alone");
    let idle = people(venue).await;
    eprintln!("people beside {games} thinking bots");
    let mut bots: FuturesUnordered<_> = (0..games).map(|_| mirror(venue, &record)).collect();
    // People get a thread of their own, so that reading the bots' states does not delay them.
    let beside = tokio::task::spawn_blocking(move || {
        std::thread::sleep(Duration::from_secs(3));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        runtime.unwrap().block_on(people(venue))
    });
    let busy = tokio::select! {
        busy = beside => busy.unwrap(),
        _ = bots.next() => unreachable!("the bots play for ever"),
    };

    let Record { reply_seconds, lost_on_time } = record.take();
    print_heading(&["Figure", "Value"]);
    println!("| Bot moves | {} |", reply_seconds.len());
    let [typical, slowest] = [0.5, 1.0].map(|share| figure(quantile(&reply_seconds, share)));
    println!("| Seconds to a bot's move: median, slowest | {typical}, {slowest} |");
    println!("| Games that a bot lost on time | {lost_on_time} |");
    println!("| People's ms, idle | {} |", with_spread(&idle));
    println!("| People's ms, busy | {} |", with_spread(&busy));
    println!("| Ratio | {:.2}x |", median(&busy) / median(&idle));
}

async fn people(venue: Venue) -> Vec<f64> {
    let mut samples = Vec::new();
    for round in 1..=ROUNDS {
        eprintln!("  round {round} of {ROUNDS}");
        samples.extend(load::latencies(load::seat_pairs(venue, 100).await, 100).await);
    }
    samples
}

async fn mirror(venue: Venue, record: &RefCell<Record>) {
    loop {
        let against_bot = |side| {
            let fields = json!({"type": "create", "variant": "gomoku", "opponent": "bot",
                "level": "expert", "side": side, "clock": {"initial_ms": CLOCK_MS}});
            Seat::create(venue, fields)
        };
        // The bot is X in the first room and O in the second.
        let mut rooms = [against_bot("o").await, against_bot("x").await];
        for ply in 0.. {
            let Some(cell) = bots_move(&mut rooms[ply % 2], ply, record).await else { break };
            rooms[1 - ply % 2].play(ply, cell).await;
        }
        for mut seat in rooms {
            seat.send(json!({"type": "resign", "room": seat.room}).to_string()).await;
            seat.leave().await;
        }
    }
}

/// The bot's move at this ply, unless the game is over.
async fn bots_move(seat: &mut Seat, ply: usize, record: &RefCell<Record>) -> Option<u8> {
    let asked = Instant::now();
    loop {
        let state: Value = serde_json::from_slice(&seat.read().await.into_data()).unwrap();
        let (result, cell) = (&state["result"], state["moves"][ply].as_u64());
        if cell.is_some() {
            record.borrow_mut().reply_seconds.push(asked.elapsed().as_secs_f64());
        }
        if result.is_object() {
            let bot_lost = result["winner"] == ["o", "x"][ply % 2];
            record.borrow_mut().lost_on_time +=
                usize::from(bot_lost && result["reason"] == "timeout");
            return None;
        }
        if let Some(cell) = cell {
            return Some(cell as u8);
        }
    }
}
