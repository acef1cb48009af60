//! The loads that the benchmarks share, each the same for every contender.

use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use noughts_tests::Game;
use tokio::time::{Instant, sleep, sleep_until};

use crate::contender::{Running, Venue};
use crate::median;
use crate::seat::{Role, Seat};

/// How many games are under way, or connections being opened, at a time.
pub(crate) const AT_ONCE: usize = 500;
pub(crate) const MOVES: usize = Game::DRAWN.len();

/// Two players who will play the same nine moves to a draw.
pub(crate) struct Pair([Seat; 2]);

impl Pair {
    /// X sits at one venue and O at the other.
    pub(crate) async fn across(x: Venue, o: Venue) -> Pair {
        let host = Seat::take(x, Role::Host).await;
        let guest = Seat::take(o, Role::Guest(&host.room)).await;
        Pair([host, guest])
    }

    /// Plays one move, and returns how many milliseconds it took to reach the opponent.
    pub(crate) async fn step(&mut self, ply: usize) -> f64 {
        let sent = Instant::now();
        self.0[ply % 2].play(ply, Game::DRAWN[ply]).await;
        self.0[1 - ply % 2].hear_of(ply + 1).await;
        let took = sent.elapsed();
        self.0[ply % 2].hear_of(ply + 1).await;
        took.as_secs_f64() * 1000.0
    }

    async fn play(&mut self) {
        for ply in 0..MOVES {
            self.step(ply).await;
        }
    }

    async fn leave(self) {
        join_all(self.0.map(Seat::leave)).await;
    }
}

pub(crate) async fn seat_pairs(venue: Venue, count: usize) -> Vec<Pair> {
    let pairs = stream::iter(0..count).map(|_| Pair::across(venue, venue));
    pairs.buffer_unordered(AT_ONCE).collect().await
}

pub(crate) async fn play_pairs(pairs: &mut [Pair]) {
    stream::iter(pairs).for_each_concurrent(AT_ONCE, Pair::play).await;
}

pub(crate) async fn clear_pairs(pairs: Vec<Pair>) {
    stream::iter(pairs).for_each_concurrent(AT_ONCE, Pair::leave).await;
}

/// CPU µs per move, with connecting, signing in, making the room and leaving.
pub(crate) async fn whole_games(server: &mut Running, games: usize) -> f64 {
    let (venue, before) = (server.venue, server.meter.settled_cpu_us().await);
    let game = |_| async move {
        let mut pair = Pair::across(venue, venue).await;
        pair.play().await;
        pair.leave().await;
    };
    stream::iter(0..games).for_each_concurrent(AT_ONCE, game).await;
    (server.meter.settled_cpu_us().await - before) / (games * MOVES) as f64
}

/// CPU µs per move between players who are already seated.
pub(crate) async fn moves_only(server: &mut Running, games: usize) -> f64 {
    let mut pairs = seat_pairs(server.venue, games).await;
    let before = server.meter.settled_cpu_us().await;
    play_pairs(&mut pairs).await;
    let spent = server.meter.settled_cpu_us().await - before;
    clear_pairs(pairs).await;
    spent / (games * MOVES) as f64
}

/// CPU µs per update delivered. Each move waits for every spectator, so none can be skipped.
pub(crate) async fn spectators(server: &mut Running, count: usize) -> f64 {
    let venue = server.venue;
    let mut pair = Pair::across(venue, venue).await;
    let fans = stream::iter(0..count).map(|_| Seat::take(venue, Role::Spectator(&pair.0[0].room)));
    let mut fans: Vec<Seat> = fans.buffer_unordered(AT_ONCE).collect().await;
    // The news of their arrival is batched, and is no part of this figure.
    sleep(Duration::from_millis(1200)).await;
    let before = server.meter.settled_cpu_us().await;
    for ply in 0..MOVES {
        pair.step(ply).await;
        stream::iter(&mut fans).for_each_concurrent(None, |fan| fan.hear_of(ply + 1)).await;
    }
    let spent = server.meter.settled_cpu_us().await - before;
    stream::iter(fans).for_each_concurrent(AT_ONCE, Seat::leave).await;
    pair.leave().await;
    spent / (count * MOVES) as f64
}

/// KiB per player, two moves into their games, on a server that has only warmed up.
pub(crate) async fn memory(server: &mut Running, players: usize) -> f64 {
    whole_games(server, 10).await;
    let before = server.live_kib().await;
    let mut pairs = seat_pairs(server.venue, players / 2).await;
    for ply in 0..2 {
        let step = async |pair: &mut Pair| _ = pair.step(ply).await;
        stream::iter(&mut pairs).for_each_concurrent(AT_ONCE, step).await;
    }
    let grown = server.live_kib().await - before;
    clear_pairs(pairs).await;
    grown / players as f64
}

/// CPU µs per move, and the median ms to the opponent, while moves come at a steady rate.
pub(crate) async fn steady_moves(server: &mut Running, per_second: u32) -> [f64; 2] {
    let mut pairs = seat_pairs(server.venue, AT_ONCE / 2).await;
    let before = server.meter.settled_cpu_us().await;
    let took_ms = play_steadily(&mut pairs, per_second).await;
    let spent = server.meter.settled_cpu_us().await - before;
    clear_pairs(pairs).await;
    [spent / took_ms.len() as f64, median(&took_ms)]
}

/// Each move's milliseconds to the opponent, with moves sent at a steady rate.
pub(crate) async fn latencies(mut pairs: Vec<Pair>, moves_per_second: u32) -> Vec<f64> {
    let samples = play_steadily(&mut pairs, moves_per_second).await;
    clear_pairs(pairs).await;
    samples
}

async fn play_steadily(pairs: &mut [Pair], moves_per_second: u32) -> Vec<f64> {
    let (start, count) = (Instant::now() + Duration::from_millis(300), pairs.len());
    let gap = Duration::from_secs(1) / moves_per_second;
    let games = pairs.iter_mut().enumerate().map(|(index, pair)| async move {
        let mut samples = Vec::new();
        for ply in 0..MOVES {
            sleep_until(start + gap * (ply * count + index) as u32).await;
            samples.push(pair.step(ply).await);
        }
        samples
    });
    stream::iter(games).buffer_unordered(count).concat().await
}
