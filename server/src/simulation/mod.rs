//! The real connection, room, queue and store code, in virtual time and under seeded faults.
//!
//! `NOUGHTS_SEEDS=1000..3000 cargo test -p noughts simulation` runs other seeds, and more of them.

mod checker;
mod faults;
mod player;
mod scenarios;
mod world;

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;

use self::checker::Evidence;
use self::world::World;
use crate::values::DAY_MS;

const PLAYERS: usize = 7;
const FAULTY_SECONDS: u32 = 40;

fn seeds() -> Range<u64> {
    let asked = std::env::var("NOUGHTS_SEEDS").unwrap_or_else(|_| "0..8".into());
    let (first, end) = asked.split_once("..").expect("NOUGHTS_SEEDS is a range such as 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}

struct NameOnFailure(u64);

impl Drop for NameOnFailure {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("seed {0} failed: NOUGHTS_SEEDS={0}..{1} replays it", self.0, self.0 + 1);
        }
    }
}

fn run(seed: u64, nodes: usize) -> Evidence {
    let _name = NameOnFailure(seed);
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_time().start_paused(true).build().unwrap().block_on(simulate(seed, nodes))
}

async fn simulate(seed: u64, nodes: usize) -> Evidence {
    let world = World::start(seed, nodes).await;
    let evidence = Arc::<parking_lot::Mutex<Evidence>>::default();
    // The last player has two connections.
    let identities: Vec<_> = (0..PLAYERS).map(|_| player::Identity::default()).collect();
    let tabs = identities.iter().chain(identities.last());
    let tabs: Vec<_> = tabs
        .map(|me| tokio::spawn(player::play(world.clone(), me.clone(), evidence.clone())))
        .collect();

    world.faults.set_active(true);
    for _ in 0..FAULTY_SECONDS {
        sleep(Duration::from_secs(1)).await;
        world.cause_trouble().await;
    }
    world.heal().await;
    sleep(Duration::from_secs(10)).await;

    evidence.lock().is_quiet = true;
    sleep(Duration::from_secs(12)).await;
    checker::everyone_caught_up(&world, &evidence).await;

    for tab in tabs {
        tab.abort();
        assert!(tab.await.unwrap_err().is_cancelled(), "a player found a fault");
    }
    sleep(Duration::from_secs(50)).await;
    checker::nothing_is_overdue(&world);
    for _ in 0..3 {
        world.skip_ahead(8 * DAY_MS);
        sleep(Duration::from_secs(3)).await;
    }
    checker::all_is_at_rest(&world);
    let mut evidence = std::mem::take(&mut *evidence.lock());
    checker::history_is_sound(&world, &mut evidence);
    evidence
}

fn run_all(nodes: usize) {
    let mut seen = std::collections::BTreeSet::new();
    let mut moves = 0;
    for seed in seeds() {
        let evidence = run(seed, nodes);
        moves += evidence.acknowledged_moves.len();
        seen.extend(evidence.happenings);
    }
    println!(
        "{} seeds on {nodes} nodes, {moves} moves acknowledged, saw {seen:?}",
        seeds().count()
    );
    if seeds().count() >= 8 {
        for expected in
            ["unavailable", "line", "timeout", "aborted", "takeback", "rematch", "rated"]
        {
            assert!(seen.contains(expected), "no run came across {expected}");
        }
    }
}

#[test]
fn one_node_survives_its_faults() {
    run_all(1);
}

#[test]
fn three_nodes_survive_their_faults() {
    run_all(3);
}

#[test]
fn a_seed_replays_exactly() {
    assert!(run(1, 3).seen_states == run(1, 3).seen_states);
}
