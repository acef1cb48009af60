//! Timers in real time. Each bound here holds however slow the machine is.

use std::io::{Read, Write};
use std::thread;
use std::time::{Duration, Instant};

use noughts_tests::{Game, Server, Stream, eventually};
use serde_json::{Value, json};

use crate::{assert_has, at_once, clock, items, number};

#[test]
fn clocks_start_once_both_have_moved_and_gain_the_increment() {
    let server = Server::start();
    let mut game = server.game(json!({"clock": clock(600_000, 100_000)}));
    let state = game.play(&[4]);
    assert_has!(state, {"clock": {"initial_ms": 600_000, "increment_ms": 100_000, "running": null}});
    assert!(number(&state["abort_in_ms"]) > 23 * 3_600_000, "friends have a day to start");

    let state = game.play(&[0]);
    assert_has!(state, {"clock": {"running": "x"}, "abort_in_ms": null});
    let at_first = number(&state["clock"]["x_ms"]);
    eventually("a later reader is told of less time", || {
        let mut fan = server.guest();
        fan.watch(&game.room);
        (number(&fan.at_ply(&game.room, 2)["clock"]["x_ms"]) < at_first).then_some(())
    });
    let after = game.play(&[8]);
    assert_eq!(after["clock"]["running"], "o");
    assert!((50_000..=101_000).contains(&(number(&after["clock"]["x_ms"]) - at_first)), "{after}");
}

#[test]
fn the_server_ends_a_game_on_time_with_nobody_there() {
    let server = Server::start();
    let mut game = server.game(json!({"clock": clock(1000, 0)}));
    let started = Instant::now();
    game.play(&[4, 0]);
    let (room, loser) = (game.room.clone(), format!("/api/players/{}", game.x.id()));
    drop(game);
    // The profile does not load the room, so nothing but the server's own timer ends the game.
    eventually("time runs out", || (server.json(&loser)["losses"] == 1).then_some(()));
    assert!(started.elapsed() >= Duration::from_secs(1));
    assert_has!(server.room(&room), {
        "result": {"winner": "o", "reason": "timeout"}, "clock": {"x_ms": 0, "running": null}
    });
}

#[test]
fn time_without_a_server_is_charged_to_nobody() {
    const INITIAL: Duration = Duration::from_secs(4);
    at_once(vec!["KILL", "TERM"], |signal| {
        let mut server = Server::start();
        let mut game = server.game(json!({"clock": clock(INITIAL.as_millis() as u64, 0)}));
        game.play(&[4, 0]);
        server.process.signal(signal);
        drop(game.o);
        server.process.exit_status();
        thread::sleep(INITIAL + Duration::from_secs(1));

        server.restart();
        assert_has!(server.room(&game.room), {"status": "playing"});
        let mut x = server.resume(&game.x);
        x.join(&game.room);
        x.play(&game.room, 2, 8);
        assert_has!(x.at_ply(&game.room, 3), {"status": "playing", "clock": {"running": "o"}});
    });
}

/// The long waits share one test, so that they pass side by side.
#[test]
fn nobody_waits_for_ever() {
    let server = Server::start();
    let waits: Vec<fn(&Server)> = vec![
        a_missing_first_move_aborts,
        an_absent_opponent_can_be_claimed_against,
        a_quiet_socket_is_pinged,
        a_socket_without_hello_is_closed,
        half_a_request_is_dropped,
    ];
    at_once(waits, |wait| wait(&server));
}

fn a_missing_first_move_aborts(server: &Server) {
    let started = Instant::now();
    let mut game = Game::quick(server.guest(), server.guest(), json!({}));
    game.play(&[4]);
    assert_has!(game.x.finished(&game.room), {"result": {"winner": null, "reason": "aborted"}});
    assert!(started.elapsed() >= Duration::from_secs(30));
    let profile = server.json(&format!("/api/players/{}", game.x.id()));
    assert_has!(profile, {"wins": 0, "draws": 0, "losses": 0, "ratings": []});
}

fn an_absent_opponent_can_be_claimed_against(server: &Server) {
    let mut game = server.game(json!({"clock": clock(600_000, 0)}));
    game.play(&[4, 0, 8]);
    let (here, left) = (game.here(), Instant::now());
    game.x.refused("claim", here.clone(), "not_allowed");
    drop(game.o);
    let countdown = |state: &Value| state["players"]["o"]["claimable_in_ms"].as_u64();
    let wait_ms = countdown(&game.x.state(&game.room, |s| countdown(s).is_some())).unwrap();
    assert!(wait_ms <= 45_000);
    game.x.refused("claim", here.clone(), "not_allowed");

    thread::sleep(Duration::from_millis(wait_ms / 2));
    game.x.refused("claim", here.clone(), "not_allowed");
    thread::sleep(Duration::from_millis(wait_ms / 2 + 50));
    game.x.ok("claim", here);
    assert!(left.elapsed() >= Duration::from_secs(45));
    let end = game.x.finished(&game.room);
    assert_has!(end, {"result": {"winner": "x", "reason": "abandoned"}});
    assert_eq!(items(&end["move_times_ms"]).len(), 3);
}

fn a_quiet_socket_is_pinged(server: &Server) {
    let mut socket = server.guest().socket;
    socket.get_ref().0.set_read_timeout(Some(Duration::from_secs(25))).unwrap();
    for _ in 0..2 {
        assert!(socket.read().expect("a ping within 25 s").is_ping());
    }
}

fn a_socket_without_hello_is_closed(server: &Server) {
    assert_eq!(server.connect().close_code(), 1008);
}

fn half_a_request_is_dropped(server: &Server) {
    at_once(vec!["", "GET / HTTP/1.1\r\nHo"], |half| {
        let mut stream = Stream::connect(server.address).unwrap();
        stream.write_all(half.as_bytes()).unwrap();
        assert!(stream.read_to_end(&mut Vec::new()).is_ok(), "still open after {half:?}");
    });
}
