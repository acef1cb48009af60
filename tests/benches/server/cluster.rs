//! Nodes on PostgreSQL, against what the database alone can do.

use std::time::Instant;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use noughts_tests::{Postgres, Server};

use crate::contender::{Venue, on_disk};
use crate::load::{self, AT_ONCE, MOVES, Pair};
use crate::meter::Meter;
use crate::{median, print_heading, with_spread};

const ROUNDS: usize = 3;
const GAMES: usize = 1500;
/// The bare rate is the best that any of these numbers of connections reaches.
const WRITERS: [usize; 3] = [8, 16, 32];

/// What saving a move asks of the database: one guarded update, committed by itself.
const SAVE: &str = "UPDATE rooms SET stamp = stamp + 1, deadline = $3, record = $4
    WHERE id = $1 AND stamp = $2";

pub(crate) async fn run() {
    let postgres = Postgres::throwaway();
    let mut rows = Vec::new();
    for count in 1..=3 {
        let url = postgres.new_database();
        let nodes: Vec<Server> =
            (0..count).map(|_| on_disk(&["--database", &url]).start()).collect();
        let mut rounds = Vec::new();
        for round in 1..=ROUNDS {
            eprintln!("{count} nodes: round {round} of {ROUNDS}");
            let [rate, nodes_us, database_us] = play(&nodes, &postgres).await;
            rounds.push([rate, bare_rate(&url).await, nodes_us, database_us]);
        }
        let latencies = load::latencies(seat_across(&nodes, 100).await, 200).await;
        let column = |index: usize| Vec::from_iter(rounds.iter().map(|round| round[index]));
        rows.push((count, [0, 1, 2, 3].map(column), latencies));
    }
    print_heading(&[
        "Nodes",
        "Moves/s",
        "Bare writes/s",
        "Ratio",
        "Nodes' CPU µs per move",
        "PostgreSQL's CPU µs per move",
        "Ms to the opponent",
    ]);
    for (count, [rate, bare, nodes_us, database_us], latencies) in rows {
        let ratio = median(&rate) / median(&bare);
        let rates = [rate, bare].map(|it| with_spread(&it)).join(" | ");
        let costs = [nodes_us, database_us, latencies].map(|it| with_spread(&it)).join(" | ");
        println!("| {count} | {rates} | {ratio:.2}x | {costs} |");
    }
}

/// With more than one node, no two opponents share one.
async fn seat_across(nodes: &[Server], games: usize) -> Vec<Pair> {
    let venue = |number: usize| Venue::of(&nodes[number % nodes.len()]);
    let pairs = stream::iter(0..games).map(|game| Pair::across(venue(game), venue(game + 1)));
    pairs.buffer_unordered(AT_ONCE / 5).collect().await
}

/// Moves a second, and the CPU µs per move of all nodes and of all the database's processes.
async fn play(nodes: &[Server], postgres: &Postgres) -> [f64; 3] {
    let mut pairs = seat_across(nodes, GAMES).await;
    let backends = postgres.query("SELECT pid FROM pg_stat_activity");
    let mut meters: [Vec<Meter>; 2] = [
        nodes.iter().map(|node| Meter::new(node.process.id())).collect(),
        backends.iter().map(|pid| Meter::new(pid.parse().unwrap())).collect(),
    ];
    let total = |meters: &mut Vec<Meter>| meters.iter_mut().map(Meter::cpu_us).sum::<f64>();
    join_all(meters[0].iter_mut().map(Meter::settled_cpu_us)).await;
    let before = meters.each_mut().map(total);
    let (started, moves) = (Instant::now(), (GAMES * MOVES) as f64);
    load::play_pairs(&mut pairs).await;
    let rate = moves / started.elapsed().as_secs_f64();
    let after = meters.each_mut().map(total);
    load::clear_pairs(pairs).await;
    join_all(meters[0].iter_mut().map(Meter::settled_cpu_us)).await;
    [rate, (after[0] - before[0]) / moves, (after[1] - before[1]) / moves]
}

async fn bare_rate(url: &str) -> f64 {
    let mut best = 0.0;
    for count in WRITERS {
        let writers = join_all((0..count).map(|_| connect(url))).await;
        let rooms = "SELECT id, stamp, record FROM rooms ORDER BY seq DESC LIMIT 480";
        let rooms = writers[0].query(rooms, &[]).await.unwrap();
        let started = Instant::now();
        let shares = writers.iter().zip(rooms.chunks(rooms.len() / count));
        join_all(shares.map(|(writer, rooms)| rewrite(writer, rooms))).await;
        best = f64::max(best, (rooms.len() * MOVES) as f64 / started.elapsed().as_secs_f64());
    }
    best
}

async fn connect(url: &str) -> tokio_postgres::Client {
    let (client, connection) = tokio_postgres::connect(url, tokio_postgres::NoTls).await.unwrap();
    tokio::spawn(connection);
    client
}

/// Saves each of these rooms once for every move of a game.
async fn rewrite(writer: &tokio_postgres::Client, rooms: &[tokio_postgres::Row]) {
    let save = writer.prepare(SAVE).await.unwrap();
    for ply in 0..MOVES as i64 {
        for room in rooms {
            let (id, stamp, record): (&str, i64, &str) = (room.get(0), room.get(1), room.get(2));
            let (expected, deadline) = (stamp + ply, i64::MAX - ply);
            let saved = writer.execute(&save, &[&id, &expected, &deadline, &record]).await;
            assert_eq!(saved.unwrap(), 1);
        }
    }
}
