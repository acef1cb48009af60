//! Single stories, on real nodes in virtual time: the timers that a pure room cannot show.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite::Message;

use super::client::Client;
use super::world::World;

/// X on the first node and O on the last, two moves into a game with ten seconds each.
async fn timed_game(world: &Arc<World>) -> (Client, Client, Value) {
    timed_game_of(world, 10_000).await
}

async fn timed_game_of(world: &Arc<World>, initial_ms: u64) -> (Client, Client, Value) {
    let mut x = Client::arrive(world, 0, &Value::Null).await;
    let mut o = Client::arrive(world, world.size() - 1, &Value::Null).await;
    let room = x
        .ask(json!({"type": "create", "side": "x", "clock": {"initial_ms": initial_ms}}))
        .await["room"]
        .take();
    o.state_of(&room).await;
    assert_eq!(x.play(&room, 0, 4).await["type"], "ok");
    assert_eq!(o.play(&room, 1, 0).await["type"], "ok");
    (x, o, room)
}

#[track_caller]
fn assert_near(ms: u128, expected: u128, slack: u128) {
    assert!(ms.abs_diff(expected) <= slack, "{ms} is not within {slack} of {expected}");
}

fn x_ms(state: &Value) -> u128 {
    state["clock"]["x_ms"].as_u64().unwrap().into()
}

#[tokio::test(start_paused = true)]
async fn the_flag_falls_on_time_though_the_movers_node_has_died() {
    let world = World::start(1, 2).await;
    let (_x, mut o, _) = timed_game(&world).await;
    let began = Instant::now();
    world.crash(0);
    let away = o.until(|state| state["players"]["x"]["claimable_in_ms"].is_number()).await;
    assert_eq!(away["status"], "playing");
    let end = o.until(|state| state["status"] == "finished").await;
    assert_eq!(end["result"], json!({"winner": "o", "reason": "timeout"}));
    assert_near(began.elapsed().as_millis(), 10_000, 50);
}

#[tokio::test(start_paused = true)]
async fn an_hour_without_any_server_is_charged_to_nobody() {
    for nodes in [1, 2] {
        let world = World::start(1, nodes).await;
        let (x, _o, room) = timed_game(&world).await;
        sleep(Duration::from_secs(4)).await;
        (0..nodes).for_each(|node| world.crash(node));
        sleep(Duration::from_secs(3600)).await;
        world.heal().await;
        sleep(Duration::from_secs(12)).await;
        let state = Client::arrive(&world, 0, &x.token).await.state_of(&room).await;
        assert_near(x_ms(&state), 6250, 300);
    }
}

#[tokio::test(start_paused = true)]
async fn time_without_the_database_is_charged_to_nobody() {
    let world = World::start(1, 2).await;
    let (mut x, _o, room) = timed_game(&world).await;
    *world.faults.down_until.lock() = Instant::now() + Duration::from_secs(30);
    assert_eq!(x.play(&room, 2, 8).await["code"], "unavailable");
    sleep(Duration::from_secs(30)).await;
    assert_eq!(x.play(&room, 2, 8).await["type"], "ok");
    assert_near(x_ms(&x.state_of(&room).await), 10_000, 100);
}

#[tokio::test(start_paused = true)]
async fn on_a_slow_disk_every_move_is_taken_and_only_thinking_is_charged() {
    for (nodes, sync_ms) in [(1, 800), (1, 2000), (2, 800), (2, 2000)] {
        let world = World::start(1, nodes).await;
        world.faults.sync_ms.store(sync_ms, Ordering::SeqCst);
        let (mut x, mut o, room) = timed_game_of(&world, 60_000).await;
        for (ply, cell) in (2..).zip([8, 2, 1, 7, 6, 3]) {
            sleep(Duration::from_secs(5)).await;
            let (mover, asked) = (if ply % 2 == 0 { &mut x } else { &mut o }, Instant::now());
            assert_eq!(mover.play(&room, ply, cell).await["type"], "ok", "{nodes} at {sync_ms}");
            let took_ms = asked.elapsed().as_millis();
            // At worst it waits for a beat, and each of the two waits for the commit before it.
            assert!(took_ms <= (4 * sync_ms + 50).into(), "{took_ms} ms on {nodes} at {sync_ms}");
        }
        // Three turns of 5 s, give or take the one commit by which a save's time varies.
        let o_ms = x.state_of(&room).await["clock"]["o_ms"].as_u64().unwrap();
        assert_near(o_ms.into(), 45_000, (3 * sync_ms).into());
        let end = x.until(|state| state["status"] == "finished").await;
        assert_eq!(end["result"], json!({"winner": "o", "reason": "timeout"}));
    }
}

#[tokio::test(start_paused = true)]
async fn a_disk_that_turns_slow_in_the_middle_of_a_game_refuses_no_move() {
    for wait_ms in (0..7000).step_by(700) {
        let world = World::start(1, 1).await;
        let (mut x, mut o, room) = timed_game_of(&world, 60_000).await;
        world.faults.sync_ms.store(2000, Ordering::SeqCst);
        sleep(Duration::from_millis(wait_ms)).await;
        assert_eq!(x.play(&room, 2, 8).await["type"], "ok", "after {wait_ms}");
        assert_eq!(o.play(&room, 3, 2).await["type"], "ok", "after {wait_ms}");
    }
}

/// The rows written and the queries made in ten minutes in which nobody does anything.
async fn idle_cost(world: &World) -> (u64, u64) {
    let count = || {
        let written = world.query("SELECT CAST(total_changes() AS TEXT)")[0].as_u64().unwrap();
        (written, world.faults.reads.load(Ordering::SeqCst))
    };
    // Long enough for old letters and leases to be pruned.
    sleep(Duration::from_secs(400)).await;
    let before = count();
    sleep(Duration::from_secs(600)).await;
    (count().0 - before.0, count().1 - before.1)
}

#[tokio::test(start_paused = true)]
async fn with_nothing_ticking_a_server_hardly_writes_and_idle_groups_cost_nothing() {
    for nodes in [2, 1] {
        let world = World::start(1, nodes).await;
        let (mut x, o, room) = timed_game(&world).await;
        x.ask(json!({"type": "resign", "room": room})).await;
        x.ask(json!({"type": "create", "clock": {"initial_ms": 10_000}})).await;
        drop((x, o));
        let (written, reads_alone) = idle_cost(&world).await;
        assert!(written <= 3, "{written} rows on {nodes}");
        if nodes > 1 {
            continue;
        }
        for group in (0..20).map(|number| format!("group{number}")) {
            let mut member = Client::arrive(&world, 0, &Value::Null).await;
            member.ask(json!({"type": "lobby", "group": group})).await;
            member.ask(json!({"type": "seek", "group": group})).await;
            // Reading is what answers the server's pings.
            tokio::spawn(async move { while member.socket.next().await.is_some() {} });
        }
        let (written, reads) = idle_cost(&world).await;
        assert!(written <= 3 && reads <= reads_alone + 20, "{written}, {reads}, {reads_alone}");
        assert_eq!(world.query("SELECT CAST(count(*) AS TEXT) FROM seeks"), [20]);
    }
}

#[tokio::test(start_paused = true)]
async fn the_round_trip_that_the_server_measured_is_refunded() {
    let world = World::start(1, 1).await;
    let (x, _o, room) = timed_game(&world).await;
    let mut far_away = Client::arrive(&world, 0, &x.token).await;
    far_away.state_of(&room).await;
    // Its pong leaves when it next reads.
    sleep(Duration::from_millis(300)).await;
    far_away.ask(json!({"type": "ping"})).await;
    sleep(Duration::from_millis(700)).await;
    far_away.play(&room, 2, 8).await;
    assert_near(x_ms(&far_away.state_of(&room).await), 10_000 - 1000 + 300, 40);
}

#[tokio::test(start_paused = true)]
async fn a_socket_without_a_hello_is_closed_and_a_quiet_one_is_pinged() {
    let world = World::start(1, 1).await;
    let began = Instant::now();
    let closed = world.connect(0).await.unwrap().next().await.unwrap().unwrap();
    assert!(matches!(closed, Message::Close(Some(frame)) if u16::from(frame.code) == 1008));
    assert_near(began.elapsed().as_millis(), 10_000, 5);

    let mut quiet = Client::arrive(&world, 0, &Value::Null).await;
    for _ in 0..6 {
        let ping = timeout(Duration::from_secs(25), quiet.socket.next()).await.unwrap();
        assert!(ping.unwrap().unwrap().is_ping());
    }
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_died_silently_or_stopped_reading_is_let_go() {
    for (moves_meanwhile, within_s) in [(0, 75), (40, 25)] {
        let world = World::start(1, 1).await;
        let mut host = Client::arrive(&world, 0, &Value::Null).await;
        let create = json!({"type": "create", "opponent": "self", "variant": "mnk:15,15,15"});
        let room = host.ask(create).await["room"].take();
        let mut stalled = Client::arrive(&world, 0, &Value::Null).await;
        stalled.state_of(&room).await;
        let began = Instant::now();
        for ply in 0..moves_meanwhile {
            assert_eq!(host.play(&room, ply, ply).await["type"], "ok");
        }
        assert!(began.elapsed() < Duration::from_secs(1), "the spectator held the game up");
        host.until(|state| state["spectators"] == 1).await;
        host.until(|state| state["spectators"] == 0).await;
        assert!(began.elapsed() < Duration::from_secs(within_s));
    }
}

#[tokio::test(start_paused = true)]
async fn a_panic_in_one_room_harms_nothing_else() {
    let world = World::start(1, 1).await;
    let (mut x, _o, room) = timed_game(&world).await;
    let (mut neighbour, _o, other_room) = timed_game(&world).await;
    *world.faults.poison.lock() = room.as_str().map(String::from);
    assert_eq!(x.play(&room, 2, 8).await["code"], "unavailable");
    assert_eq!(neighbour.play(&other_room, 2, 8).await["type"], "ok");
    assert_eq!(x.play(&room, 2, 8).await["type"], "ok");
}

#[tokio::test(start_paused = true)]
async fn an_untimed_tournament_outlasts_a_player_who_never_moves_and_the_node_that_started_it() {
    let world = World::start(1, 2).await;
    let mut host = Client::arrive(&world, 0, &Value::Null).await;
    let mut keen = Client::arrive(&world, 1, &Value::Null).await;
    let request = |kind| json!({"type": kind, "group": "7b", "format": "swiss", "rounds": 2, "automatic": true});
    host.ask(request("create_group")).await;
    host.ask(request("join_group")).await;
    keen.ask(request("join_group")).await;
    keen.ask(request("follow_group")).await;
    host.ask(request("start_tournament")).await;
    let began = Instant::now();
    world.crash(0);
    let last = loop {
        let message = keen.until(|it| it["type"] != "ok").await;
        if message["hosted"]["tournament"]["status"] == "finished" {
            break message;
        }
        if message["players"][message["turn"].as_str().unwrap_or_default()]["connected"] == true {
            let ply = message["moves"].as_array().unwrap().len();
            let play = json!({"type": "move", "room": message["room"], "ply": ply, "cell": 4});
            keen.socket.send(Message::text(play.to_string())).await.unwrap();
        }
    };
    assert_eq!(last["hosted"]["tournament"]["standings"][0]["points"], 4.0);
    // Each round waits for one first move, and there is a break between them.
    assert_near(began.elapsed().as_millis(), 66_000, 1500);
}
