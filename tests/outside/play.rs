//! Whole games, on every board and in every mode.

use noughts_tests::{Game, Server};
use serde_json::{Value, json};

use crate::{assert_has, items, number};

const BOARDS: [(&str, usize, usize); 4] =
    [("classic", 3, 3), ("ultimate", 9, 9), ("gomoku", 15, 15), ("mnk:7,4,4", 7, 4)];

#[test]
fn two_friends_play_while_a_third_watches() {
    let server = Server::start();
    let (mut x, mut o) = (server.hello(json!({"name": "Ada"})), server.guest());
    assert_has!(x.welcome, {"protocol": 1, "player": {"name": "Ada"}, "rooms": []});
    let room = x.create(json!({"side": "x"}));
    let waiting = x.at_ply(&room, 0);
    assert_has!(waiting, {"status": "waiting", "legal": [], "board": ".........", "clock": null});
    assert_eq!(waiting.get("turn"), Some(&Value::Null));
    assert_eq!(waiting["players"].get("o"), Some(&Value::Null));

    assert_eq!(o.join(&room), "o");
    let mut fan = server.guest();
    assert_eq!(fan.join(&room), "spectator");
    let mut game = Game { x, o, room: room.clone(), ply: 0 };
    game.play(&[4, 0, 8]);
    let settled = |state: &Value| state["spectators"] == 1 && items(&state["moves"]).len() == 3;
    let state = game.x.state(&room, settled);
    assert_has!(state, {
        "type": "state", "variant": "classic", "width": 3, "height": 3, "status": "playing",
        "moves": [4, 0, 8], "board": "o...x...x", "turn": "o", "legal": [1, 2, 3, 5, 6, 7],
        "takebacks": 0, "result": null,
        "players": {"x": {"id": game.x.id(), "name": "Ada", "connected": true, "bot": null},
                    "o": {"id": game.o.id(), "connected": true}}
    });
    assert!(number(&state["version"]) >= number(&waiting["version"]) + 4);
    assert_eq!(game.o.state(&room, settled), state);
    assert_eq!(fan.state(&room, settled), state);
    assert_eq!(server.room(&room), state);

    game.play(&[1, 5, 2]);
    assert_has!(fan.finished(&room), {
        "turn": null, "legal": [], "result": {"winner": "o", "reason": "line", "line": [0, 1, 2]}
    });
}

#[test]
fn a_full_board_is_a_draw_and_resigning_loses() {
    let server = Server::start();
    let drawn = server.game(json!({})).play(&Game::DRAWN);
    assert_eq!(drawn["result"], json!({"winner": null, "reason": "full"}));

    let mut game = server.game(json!({}));
    game.play(&[4, 0]);
    game.o.ok("resign", game.here());
    assert_has!(game.x.finished(&game.room), {"result": {"winner": "x", "reason": "resigned"}});
    game.x.refused("resign", game.here(), "not_playing");
}

#[test]
fn a_repeated_move_is_acknowledged_and_changes_nothing() {
    let server = Server::start();
    let mut game = server.game(json!({}));
    game.play(&Game::X_WINS[..3]);
    let before = server.room(&game.room);
    game.x.play(&game.room, 0, 0);
    game.x.play(&game.room, 2, 1);
    game.o.refused("move", json!({"room": game.room, "ply": 2, "cell": 1}), "wrong_ply");
    assert_eq!(server.room(&game.room), before);

    let end = game.play(&Game::X_WINS[3..]);
    server.resume(&game.x).play(&game.room, 4, 2);
    assert_eq!(server.room(&game.room)["version"], end["version"]);
}

#[test]
fn a_repeated_create_finds_the_same_room_even_after_a_crash() {
    let mut server = Server::start();
    let (mut host, keyed) = (server.guest(), json!({"key": "'; 井\u{0}"}));
    let room = host.create(keyed.clone());
    assert_eq!(host.create(keyed.clone()), room);
    assert_ne!(host.create(json!({"key": "another"})), room);
    assert_ne!(server.guest().create(keyed.clone()), room);
    server.restart();
    assert_eq!(server.resume(&host).create(keyed), room);
}

#[test]
fn the_default_side_is_random() {
    let server = Server::with(&["--no-rate-limits"]);
    let mut host = server.guest();
    let roles: Vec<Value> = (0..40).map(|_| host.ask("create", json!({}))["role"].take()).collect();
    assert!(roles.contains(&json!("x")) && roles.contains(&json!("o")), "{roles:?}");
}

#[test]
fn every_board_is_played_out_by_friends_and_through_the_queue() {
    let server = Server::start();
    for (variant, width, height) in BOARDS {
        let fields = json!({"variant": variant});
        let quick = Game::quick(server.guest(), server.guest(), fields.clone());
        for mut game in [server.game(fields), quick] {
            let (mut fan, room) = (server.guest(), game.room.clone());
            fan.watch(&room);
            let mut state = game.x.state(&room, |state| state["status"] == "playing");
            assert_has!(state, {"variant": variant, "width": width, "height": height});
            assert_eq!(items(&state["legal"]).len(), width * height);
            while state["status"] == "playing" {
                state = game.play(&[number(&state["legal"][0]) as u8]);
            }
            let mut board = vec!["."; width * height];
            for (ply, cell) in items(&state["moves"]).iter().enumerate() {
                board[number(cell) as usize] = ["x", "o"][ply % 2];
            }
            let end = json!({"board": board.concat(), "result": state["result"]});
            assert_has!(fan.finished(&room), end);
            assert_has!(server.room(&room), end);
        }
    }
}

#[test]
fn every_board_is_played_on_one_device_and_against_each_level() {
    let server = Server::start();
    for (variant, ..) in BOARDS {
        let mut player = server.guest();
        let joined = player.ask("create", json!({"variant": variant, "opponent": "self"}));
        assert_eq!(joined["role"], "both");
        let room = joined["room"].as_str().unwrap();
        for ply in 0..4 {
            let state = player.at_ply(room, ply);
            player.play(room, ply, state["legal"][0].clone());
        }
        assert_eq!(server.guest().join(room), "spectator");

        for level in ["easy", "medium", "hard", "expert"] {
            let fields =
                json!({"variant": variant, "opponent": "bot", "level": level, "side": "o"});
            let room = player.create(fields);
            let state = player.at_ply(&room, 1);
            assert_has!(state, {"players": {"x": {"bot": level, "connected": true, "id": null}}});
            player.play(&room, 1, state["legal"][0].clone());
            assert_has!(player.at_ply(&room, 3), {"turn": "o"});
        }
    }
}

#[test]
fn the_default_bot_beats_a_careless_x_and_never_loses() {
    let server = Server::start();
    let mut player = server.guest();
    for (side, bot) in [("x", "o"), ("o", "x")].repeat(3) {
        let room = player.create(json!({"opponent": "bot", "side": side}));
        let end = player.play_out(&room, side);
        assert_eq!(end["players"][bot]["bot"], "hard");
        let winner = &end["result"]["winner"];
        assert!(winner == bot || (side == "o" && winner.is_null()), "{end}");
    }
}

#[test]
fn ultimate_sends_the_opponent_and_closes_won_boards() {
    let server = Server::start();
    let mut game = server.game(json!({"variant": "ultimate"}));
    let state = game.play(&[1]);
    assert_has!(state, {"legal": [3, 4, 5, 12, 13, 14, 21, 22, 23], "boards": "........."});
    game.o.refused("move", json!({"room": game.room, "ply": 1, "cell": 40}), "illegal_move");

    // X's third cell in the top left board wins it, and sends O there: any open board will do.
    let state = game.play(&[3, 2, 6, 0]);
    assert_has!(state, {"boards": "x........", "turn": "o"});
    assert_eq!(items(&state["legal"]).len(), 81 - 9 - 2);
}

#[test]
fn six_in_a_row_wins_gomoku() {
    let server = Server::start();
    let mut game = server.game(json!({"variant": "gomoku"}));
    let end = game.play(&[0, 30, 1, 32, 2, 34, 4, 36, 5, 38, 3]);
    assert_has!(end, {"result": {"winner": "x", "reason": "line", "line": [0, 1, 2, 3, 4, 5]}});
}

#[test]
fn boards_are_reported_by_their_proper_names() {
    let server = Server::start();
    let mut host = server.guest();
    for (typed, name) in [
        ("mnk:3,3,3", "classic"),
        ("mnk:15,15,5", "gomoku"),
        ("Ultimate", "ultimate"),
        ("MNK:3,15,15", "mnk:3,15,15"),
    ] {
        let room = host.create(json!({"variant": typed}));
        assert_eq!(host.at_ply(&room, 0)["variant"], name);
    }
}

#[test]
fn renju_lists_and_refuses_the_cells_forbidden_to_x() {
    let server = Server::start();
    let mut person = server.guest();
    let room = person.create(json!({"opponent": "self", "variant": "renju"}));
    for (ply, cell) in [110, 0, 111, 2, 97, 4, 82, 6].into_iter().enumerate() {
        person.play(&room, ply, cell);
    }
    let position = server.json("/api/position?variant=renju&moves=110,0,111,2,97,4,82,6");
    for seen in [person.at_ply(&room, 8), position] {
        assert_has!(seen, {"forbidden": [112], "fouls": ["double_three"]});
        assert!(!seen["legal"].as_array().unwrap().contains(&json!(112)));
    }
    let foul = json!({"room": room, "ply": 8, "cell": 112});
    assert!(person.refused("move", foul, "illegal_move").contains("two open threes"));
    person.play(&room, 8, 113);
    assert!(person.at_ply(&room, 9).get("forbidden").is_none());
}
