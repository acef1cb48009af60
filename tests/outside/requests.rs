//! Every request is answered, in order, and a bad one changes nothing.

use std::io::Write;

use noughts_tests::{Game, Server};
use serde_json::json;
use tokio_tungstenite::tungstenite::Message;

use crate::{assert_has, clock};

#[test]
fn hello_comes_first_and_once() {
    let server = Server::start();
    let mut client = server.connect();
    client.refused("create", json!({}), "hello_required");
    client.refused("move", json!({"room": "nowhere", "ply": 0, "cell": 0}), "hello_required");
    client.refused("move", json!({"room": "nowhere"}), "bad_request");
    client.refused("hello", json!({}), "bad_request");
    client.refused("hello", json!({"protocol": 2}), "unsupported_protocol");
    let fields = json!({"protocol": 1, "token": "unknown", "name": null, "from_the_future": {}});
    assert_ne!(client.expect("hello", fields, "welcome")["token"], "unknown");
    client.refused("hello", json!({"protocol": 1}), "not_allowed");
    client.ping();
}

#[test]
fn a_move_gets_the_first_error_that_applies() {
    let server = Server::start();
    let mut game = server.game(json!({}));
    game.play(&[4]);
    let (room, mut stranger) = (game.room.clone(), server.guest());
    let waiting = game.x.create(json!({}));
    let before = server.room(&room);
    let at = |room: &str, ply: u64, cell: u64| json!({"room": room, "ply": ply, "cell": cell});

    stranger.refused("move", at("nowhere", 7, 99), "no_such_room");
    stranger.refused("move", at(&waiting, 7, 99), "not_a_player");
    stranger.refused("move", at(&room, 0, 4), "not_a_player");
    game.x.refused("move", at(&waiting, 7, 99), "not_playing");
    game.x.refused("move", at(&room, 7, 99), "wrong_ply");
    game.x.refused("move", at(&room, 0, 5), "wrong_ply");
    game.x.refused("move", at(&room, 1, 99), "not_your_turn");
    game.o.refused("move", at(&room, (1 << 32) + 1, 0), "wrong_ply");
    game.o.refused("move", json!({"room": room, "ply": 1, "cell": 4, "takebacks": 1}), "wrong_ply");
    for cell in [4, 9, 256, 1 << 32] {
        game.o.refused("move", at(&room, 1, cell), "illegal_move");
    }
    assert_eq!(server.room(&room), before);
    assert_eq!(server.metric(r#"noughts_refusals_total{code="illegal_move"}"#), 4.0);
}

#[test]
fn an_id_that_names_no_room_is_no_such_room_however_it_is_spelled() {
    let server = Server::start();
    let mut client = server.guest();
    let real = client.create(json!({}));
    let (long, padded) = ("z".repeat(3000), format!("{real}\u{0}"));
    for room in ["", " ", "zzzzzzzzzzzz", "房间房间", "' OR 1=1 --", "%", "../..", &long, &padded]
    {
        for kind in ["join", "watch", "move", "resign", "offer", "accept", "claim", "react"] {
            let fields = json!({"room": room, "ply": 0, "cell": 0, "what": "draw", "emote": "wow"});
            client.refused(kind, fields, "no_such_room");
        }
        client = server.guest();
    }
    client.refused("leave", json!({"room": "zzzzzzzzzzzz"}), "no_such_room");
    for room in ["zzzzzzzzzzzz", "%00", "%E6%88%BF", "%ff", "%27%20OR%201=1", &long] {
        server.get(&format!("/api/rooms/{room}")).refusal(404, "no_such_room");
    }
}

#[test]
fn what_is_no_request_is_refused_and_the_connection_lives() {
    let server = Server::start();
    let mut client = server.guest();
    let deep = "[".repeat(4000);
    let odd = [r#"{"type":7}"#, r#"{"type":"state"}"#, r#"{"type":"ping","id":"1"}"#];
    for text in ["", "ping", "null", "[]", "{}", "{\"type\":", &deep].iter().chain(&odd) {
        client.send(text);
        assert_has!(client.reply().unwrap(), {"type": "error", "code": "bad_request", "id": null});
    }
    client.ping();
}

#[test]
fn an_impossible_field_is_named_and_no_room_is_made() {
    let server = Server::start();
    let mut client = server.guest();
    for (kind, fields, cause) in [
        ("create", json!({"variant": "chess"}), "variant"),
        ("create", json!({"variant": "mnk:2,3,3"}), "variant"),
        ("create", json!({"variant": "mnk:16,3,3"}), "variant"),
        ("create", json!({"variant": "mnk:4,4,5"}), "variant"),
        ("create", json!({"variant": "mnk:4,4"}), "variant"),
        ("create", json!({"opponent": "cat"}), "opponent"),
        ("create", json!({"opponent": "bot", "level": "god"}), "level"),
        ("create", json!({"side": "both"}), "side"),
        ("create", json!({"listed": "yes"}), "listed"),
        ("create", json!({"group": "a/b"}), "group"),
        ("create", json!({"group": "g".repeat(33)}), "group"),
        ("create", json!({"clock": clock(999, 0)}), "initial_ms"),
        ("create", json!({"clock": clock(10_800_001, 0)}), "initial_ms"),
        ("create", json!({"clock": clock(1000, u64::MAX)}), "increment_ms"),
        ("seek", json!({"clock": clock(0, 1000)}), "initial_ms"),
        ("seek", json!({"variant": "chess"}), "variant"),
        ("join", json!({"room": 7}), "room"),
        ("move", json!({"room": "r", "ply": 0, "cell": 1.5}), "cell"),
        ("move", json!({"room": "r", "cell": 1}), "ply"),
        ("offer", json!({"room": "r", "what": "tea"}), "what"),
        ("react", json!({"room": "r", "emote": "free text"}), "emote"),
    ] {
        let message = client.refused(kind, fields.clone(), "bad_request");
        assert!(message.contains(cause), "{fields} got: {message}");
    }
    assert_has!(server.resume(&client).welcome, {"rooms": []});
}

#[test]
fn null_stands_for_an_absent_field() {
    let server = Server::start();
    let mut client = server.hello(json!({"token": null, "name": null, "bot": null}));
    let nulls = json!({"variant": null, "opponent": null, "level": null, "side": null,
        "clock": null, "listed": null, "group": null, "key": null, "allow_bots": null});
    let room = client.create(nulls.clone());
    assert_has!(client.at_ply(&room, 0), {"variant": "classic", "status": "waiting"});
    client.ok("seek", nulls);
}

#[test]
fn requests_sent_without_waiting_are_answered_in_order() {
    let server = Server::start();
    let mut owner = server.guest();
    let room = owner.create(json!({"opponent": "self"}));
    let mut script = vec![
        (json!({"type": "hello", "protocol": 1, "token": owner.token()}), "welcome"),
        (json!({"type": "join", "room": room}), "joined"),
    ];
    for (ply, cell) in Game::DRAWN.iter().enumerate() {
        script.push((json!({"type": "move", "room": room, "ply": ply, "cell": cell}), "ok"));
        script.push((json!({"type": "ping"}), "pong"));
        script.push((json!({"type": "dance"}), "error"));
    }
    let mut client = server.connect();
    for (id, (request, _)) in (-3..).zip(&mut script) {
        request["id"] = json!(id);
        client.send(request);
    }
    for (request, kind) in script {
        assert_has!(client.reply().unwrap(), {"type": kind, "id": request["id"]});
    }
    assert_has!(client.finished(&room), {"moves": Game::DRAWN});
    assert_eq!(client.received[1]["type"], "joined", "a state came before `joined`");
}

#[test]
fn a_request_may_fill_four_kibibytes_and_no_more() {
    let server = Server::start();
    let mut client = server.guest();
    client.send(format!("{:4096}", r#"{"type":"ping"}"#));
    assert_eq!(client.reply().unwrap()["type"], "pong");
    client.send(format!("{:4097}", r#"{"type":"ping"}"#));
    assert_eq!(client.close_code(), 1009);
}

#[test]
fn broken_frames_close_with_the_matching_code() {
    let server = Server::start();
    let fragment = |first: u8| [&[first, 0xfe, 0x0c, 0, 0, 0, 0, 0][..], &[b' '; 0xc00]].concat();
    for (what, bytes, code) in [
        ("unmasked", vec![0x81, 2, b'{', b'}'], 1002),
        ("a reserved bit", vec![0xc1, 0x80, 0, 0, 0, 0], 1002),
        ("an unknown opcode", vec![0x83, 0x80, 0, 0, 0, 0], 1002),
        ("a stray continuation", vec![0x80, 0x80, 0, 0, 0, 0], 1002),
        ("binary", vec![0x82, 0x81, 0, 0, 0, 0, 1], 1003),
        ("not UTF-8", vec![0x81, 0x82, 0, 0, 0, 0, 0xc3, 0x28], 1007),
        ("a terabyte announced", vec![0x81, 0xff, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0], 1009),
        ("too long in pieces", [fragment(0x01), fragment(0x80)].concat(), 1009),
    ] {
        let mut client = server.guest();
        client.socket.get_mut().write_all(&bytes).unwrap();
        assert_eq!(client.close_code(), code, "{what}");
    }
}

#[test]
fn a_ping_frame_and_a_close_frame_are_answered() {
    let server = Server::start();
    let mut socket = server.guest().socket;
    socket.send(Message::Ping("there?".into())).unwrap();
    while socket.read().unwrap() != Message::Pong("there?".into()) {}
    socket.close(None).unwrap();
    while !socket.read().unwrap().is_close() {}
}

#[test]
fn http_failures_have_a_code_and_a_message() {
    let server = Server::start();
    server.get("/api/nothing").refusal(404, "not_found");
    server.get("/api/players/nobody").refusal(404, "no_such_player");
    server.get("/api/rooms?limit=many").refusal(400, "bad_request");
    server.get("/api/rooms?cursor=%27").refusal(400, "bad_request");
    server.get("/api/leaderboard?variant=chess").refusal(400, "bad_request");
    server.get("/ws").refusal(400, "bad_request");
    server.send("POST", "/api/qr", &"x".repeat(513)).unwrap().refusal(400, "bad_request");
}
