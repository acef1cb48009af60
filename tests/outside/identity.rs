//! Names, tokens, and deleting oneself.

use noughts_tests::{Game, Server};
use serde_json::json;

use crate::assert_has;

#[test]
fn names_may_be_in_any_script_and_are_tidied() {
    let server = Server::start();
    let longest = "龍".repeat(32);
    for (typed, kept) in [
        ("  Ada   Lovelace ", "Ada Lovelace"),
        ("\u{3000}小明\u{a0}", "小明"),
        ("مريم", "مريم"),
        ("अनन्या", "अनन्या"),
        ("Zoë 🦊", "Zoë 🦊"),
        ("<b>'; DROP TABLE players", "<b>'; DROP TABLE players"),
        (&longest, &longest),
    ] {
        let player = server.hello(json!({"name": typed}));
        assert_eq!(player.welcome["player"]["name"], kept);
        assert_eq!(server.json(&format!("/api/players/{}", player.id()))["name"], kept);
    }
}

#[test]
fn names_that_hide_or_mislead_are_refused() {
    let server = Server::start();
    let long = "n".repeat(33);
    for name in ["   ", &long, "a\u{0}b", "a\u{1b}[31m", "a\u{202e}b", "a\u{2066}b", "\u{200b}"] {
        let mut player = server.guest();
        assert!(player.refused("rename", json!({"name": name}), "bad_request").contains("name"));
        assert_eq!(server.resume(&player).welcome["player"], player.welcome["player"]);
    }
    server.connect().refused("hello", json!({"protocol": 1, "name": "a\u{202e}b"}), "bad_request");
}

#[test]
fn a_new_name_shows_in_live_and_past_games() {
    let server = Server::start();
    let mut past = server.game(json!({}));
    past.play(&Game::X_WINS);
    let mut live = Game::between(server.resume(&past.x), server.guest(), json!({}));
    let renamed = live.x.expect("rename", json!({"name": "Grace"}), "renamed");
    assert_has!(renamed, {"player": {"id": past.x.id(), "name": "Grace"}});
    live.o.state(&live.room, |state| state["players"]["x"]["name"] == "Grace");
    assert_has!(server.room(&past.room), {"players": {"x": {"name": "Grace"}}});
    let room = past.x.create(json!({"side": "x"}));
    assert_has!(server.room(&room), {"players": {"x": {"name": "Grace"}}});
}

#[test]
fn a_host_may_allow_generated_names_only() {
    let server = Server::with(&["--generated-names"]);
    assert_has!(server.json("/api/server"), {"custom_names": false});
    let mut player = server.hello(json!({"name": "Rude Word"}));
    player.refused("rename", json!({"name": "Rude Word"}), "not_allowed");
    let drawn = player.expect("rename", json!({}), "renamed");
    let words = &server.json("/api/schema")["$defs"];
    for name in [&player.welcome["player"]["name"], &drawn["player"]["name"]] {
        let (adjective, animal) = name.as_str().unwrap().split_once(' ').unwrap();
        assert!(crate::items(&words["Adjective"]["examples"]).contains(&json!(adjective)));
        assert!(crate::items(&words["Animal"]["examples"]).contains(&json!(animal)));
    }
}

#[test]
fn a_host_resets_a_name_while_the_server_runs() {
    let server = Server::start();
    let rude = server.hello(json!({"name": "Rude Word"}));
    let mut game = Game::between(rude, server.guest(), json!({}));
    server.launch.with_args(&["reset-name", &game.x.id()]).succeeds();
    let name = server.resume(&game.x).welcome["player"]["name"].take();
    assert_ne!(name, "Rude Word");
    game.o.state(&game.room, |state| state["players"]["x"]["name"] == name);
    assert!(server.launch.with_args(&["reset-name", "nobody"]).fails().contains("nobody"));
}

#[test]
fn a_deleted_player_leaves_no_name_and_no_hostage() {
    let server = Server::start();
    let leaver = server.hello(json!({"name": "Mayfly"}));
    let mut past = Game::quick(server.resume(&leaver), server.guest(), json!({}));
    past.play(&Game::X_WINS);
    let mut live = Game::between(server.resume(&leaver), server.guest(), json!({}));
    live.play(&[4, 0]);

    let mut tab = server.resume(&leaver);
    tab.ok("forget", json!({}));
    assert_eq!([tab.close_code(), live.x.close_code()], [4001; 2]);
    assert_has!(live.o.finished(&live.room), {"result": {"winner": "o"}});
    assert_has!(server.room(&past.room), {"moves": Game::X_WINS});
    for shown in [server.room(&past.room), server.room(&live.room), server.json("/api/games")] {
        let shown = shown.to_string();
        assert!(!shown.contains("Mayfly") && !shown.contains(&leaver.id()), "{shown}");
    }
    server.get(&format!("/api/players/{}", leaver.id())).refusal(404, "no_such_player");
    assert_ne!(server.hello(json!({"token": leaver.token()})).id(), leaver.id());
}

#[test]
fn a_token_is_shown_to_nobody_else_and_is_not_stored() {
    let mut server = Server::start();
    let mut game = Game::quick(server.guest(), server.guest(), json!({}));
    game.play(&Game::X_WINS);
    game.o.finished(&game.room);
    let (token, id) = (game.x.token(), game.x.id());
    assert!(!json!(game.o.received).to_string().contains(&token));
    assert_ne!(server.hello(json!({"token": id})).id(), id);
    drop(game);
    server.stop();
    let stored = std::fs::read(server.launch.path("noughts.db")).unwrap();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains(&id) && !stored.contains(&token[id.len()..]));
}
