//! Draws, takebacks, rematches and reactions.

use noughts_tests::{Game, Server};
use serde_json::json;

use crate::{assert_has, clock, number};

#[test]
fn a_draw_is_answered_by_the_other_player_and_only_while_it_stands() {
    let server = Server::start();
    let mut game = server.game(json!({}));
    let (room, draw) = (game.room.clone(), game.about("draw"));
    game.play(&[4, 0]);
    game.o.refused("accept", draw.clone(), "not_allowed");
    game.x.ok("offer", draw.clone());
    let first = server.room(&room)["offer"].take();
    assert_has!(first, {"what": "draw", "by": "x"});
    game.x.refused("accept", draw.clone(), "not_allowed");
    game.o.refused("accept", game.about("takeback"), "not_allowed");
    server.guest().refused("accept", draw.clone(), "not_a_player");
    game.o.ok("decline", draw.clone());
    assert_has!(server.room(&room), {"offer": null, "status": "playing"});

    game.play(&[8, 2]);
    game.x.ok("offer", draw);
    let second = server.room(&room)["offer"].take();
    let answer = |id| json!({"room": room, "what": "draw", "offer": id});
    game.o.refused("accept", answer(&first["id"]), "not_allowed");
    game.o.ok("accept", answer(&second["id"]));
    assert_has!(game.x.finished(&room), {"result": {"winner": null, "reason": "agreed"}});
}

#[test]
fn crossing_offers_agree() {
    let server = Server::start();
    let mut game = server.game(json!({}));
    game.play(&[4, 0]);
    for what in ["draw", "rematch"] {
        let offer = game.about(what);
        crate::at_once(vec![&mut game.x, &mut game.o], |player| player.ok("offer", offer.clone()));
    }
    assert_has!(server.room(&game.room), {"result": {"reason": "agreed"}});
    Game::matched(game.x, game.o);
}

#[test]
fn offers_cannot_pester() {
    let server = Server::start();
    let mut game = server.game(json!({"variant": "gomoku"}));
    for round in 0..3 {
        game.play(&[round, 100 + round]);
        game.x.ok("offer", game.about("draw"));
        game.o.ok("decline", game.about("draw"));
        game.x.refused("offer", game.about("draw"), "not_allowed");
    }
    game.play(&[50, 150]);
    game.x.refused("offer", game.about("draw"), "not_allowed");
    game.x.ok("resign", game.here());
    game.o.ok("offer", game.about("rematch"));
    game.x.ok("decline", game.about("rematch"));
    game.o.refused("offer", game.about("rematch"), "not_allowed");
}

#[test]
fn a_takeback_undoes_the_askers_move_and_outdates_moves_in_flight() {
    let server = Server::start();
    let mut game = server.game(json!({}));
    let (room, takeback) = (game.room.clone(), game.about("takeback"));
    game.x.refused("offer", takeback.clone(), "not_allowed");
    game.play(&[4, 0, 8, 2]);
    game.x.ok("offer", takeback.clone());
    game.o.ok("accept", takeback.clone());
    assert_has!(server.room(&room), {"moves": [4, 0], "turn": "x", "takebacks": 1});
    game.x.refused("move", json!({"room": room, "ply": 2, "cell": 8, "takebacks": 0}), "wrong_ply");
    game.x.ok("move", json!({"room": room, "ply": 2, "cell": 6, "takebacks": 1}));

    game.x.ok("offer", takeback.clone());
    game.o.ok("accept", takeback.clone());
    assert_has!(server.room(&room), {"moves": [4, 0], "board": "o...x....", "takebacks": 2});
    game.o.ok("offer", takeback.clone());
    game.x.play(&room, 2, 1);
    game.x.refused("accept", takeback, "not_allowed");
}

#[test]
fn a_rematch_swaps_sides_keeps_the_score_and_tells_spectators() {
    let server = Server::start();
    let mut game = server.game(json!({"variant": "mnk:3,4,3", "clock": clock(600_000, 0)}));
    let (mut fan, winner) = (server.guest(), game.x.id());
    fan.watch(&game.room);
    game.play(&Game::X_WINS[..4]);
    game.x.refused("offer", game.about("rematch"), "not_allowed");
    game.play(&Game::X_WINS[4..]);
    game.o.ok("offer", game.about("rematch"));
    game.x.ok("accept", game.about("rematch"));

    let old = fan.state(&game.room, |state| state["rematch"].is_string());
    let mut next = Game::matched(game.x, game.o);
    assert_eq!(old["rematch"], next.room);
    assert_has!(next.o.at_ply(&next.room, 0), {
        "variant": "mnk:3,4,3", "clock": {"x_ms": 600_000}, "players": {"o": {"id": winner}},
        "series": {"x": 0, "o": 1, "draws": 0}
    });
    assert_has!(next.play(&Game::X_WINS), {"series": {"x": 1, "o": 1, "draws": 0}});
}

#[test]
fn the_bot_grants_takebacks_and_rematches_but_no_draw() {
    let server = Server::start();
    let mut player = server.guest();
    let room = player.create(json!({"opponent": "bot", "level": "medium", "side": "x"}));
    let about = |what| json!({"room": room, "what": what});
    player.play(&room, 0, 4);
    player.at_ply(&room, 2);
    player.refused("offer", about("draw"), "not_allowed");
    assert_has!(server.room(&room), {"status": "playing", "offer": null});
    player.ok("offer", about("takeback"));
    assert_has!(player.at_ply(&room, 0), {"takebacks": 1, "turn": "x"});

    player.play_out(&room, "x");
    player.ok("offer", about("rematch"));
    let matched = player.pushed("matched");
    assert_eq!(matched["role"], "o");
    let next = player.at_ply(matched["room"].as_str().unwrap(), 1);
    assert_has!(next, {"players": {"x": {"bot": "medium"}}});
}

#[test]
fn reactions_reach_the_room_and_are_limited() {
    let server = Server::start();
    let (mut game, mut fan) = (server.game(json!({})), server.guest());
    fan.watch(&game.room);
    let wow = json!({"room": game.room, "emote": "wow"});
    fan.refused("react", wow.clone(), "not_a_player");
    game.o.ok("react", wow.clone());
    for client in [&mut game.x, &mut game.o, &mut fan] {
        assert_has!(client.pushed("reaction"), {"room": game.room, "by": "o", "emote": "wow"});
    }
    let refusal = (0..30).map(|_| game.x.ask("react", wow.clone())).find(|r| r["type"] == "error");
    let refusal = refusal.expect("thirty reactions at once are too many");
    assert_eq!(refusal["code"], "rate_limited");
    assert!(number(&refusal["retry_after_ms"]) > 0);
    game.play(&[4]);
}
