//! A seat belongs to a player, whatever becomes of their sockets.

use noughts_tests::{Game, Server, eventually};
use serde_json::{Value, json};

use crate::{assert_has, at_once};

#[test]
fn a_token_resumes_the_seat_while_older_sockets_still_look_alive() {
    let server = Server::start();
    let mut game = server.game(json!({}));
    let mut asleep = Vec::new();
    for moves in Game::DRAWN.chunks(2) {
        let mut awake = server.resume(&game.x);
        assert_has!(awake.welcome, {"rooms": [game.room], "player": game.x.welcome["player"]});
        assert_eq!(awake.join(&game.room), "x");
        asleep.push(std::mem::replace(&mut game.x, awake));
        game.play(moves);
    }
    assert_has!(server.resume(&game.x).welcome, {"rooms": []});
}

#[test]
fn a_player_is_away_only_when_their_last_tab_closes() {
    let server = Server::start();
    let Game { x: mut first, mut o, room, .. } = server.game(json!({}));
    let mut second = server.resume(&first);
    assert_eq!(second.watch(&room), "x");
    first.play(&room, 0, 4);
    o.play(&room, 1, 0);
    second.play(&room, 2, 8);
    first.at_ply(&room, 3);

    drop(first);
    eventually("a tab is gone", || (server.metric("noughts_connections") == 2.0).then_some(()));
    o.play(&room, 3, 1);
    assert_has!(o.at_ply(&room, 4), {"spectators": 0});
    assert!(o.received.iter().all(|message| message["players"]["x"]["connected"] != false));

    drop(second);
    o.state(&room, |state| state["players"]["x"]["connected"] == false);
}

#[test]
fn connections_that_drop_while_joining_leave_no_ghost() {
    let server = Server::start();
    let Game { mut x, o, room, .. } = server.game(json!({}));
    for round in 0..40 {
        let mut ghost = server.connect();
        let token = (round % 2 == 0).then(|| o.token());
        ghost.send(json!({"type": "hello", "protocol": 1, "token": token}));
        ghost.send(json!({"type": "join", "room": room}));
        for _ in 0..round % 3 {
            ghost.reply().unwrap();
        }
    }
    drop(o);
    eventually("one is left", || (server.metric("noughts_connections") == 1.0).then_some(()));
    let empty = |s: &Value| s["spectators"] == 0 && s["players"]["o"]["connected"] == false;
    x.state(&room, empty);
    assert!(empty(&server.room(&room)));
}

#[test]
fn of_those_who_open_an_invitation_at_once_one_sits() {
    let server = Server::start();
    for _ in 0..5 {
        let room = server.guest().create(json!({"side": "x"}));
        let guests = (0..6).map(|_| server.guest()).collect();
        let mut roles = at_once(guests, |mut guest| (guest.join(&room), guest.id()));
        roles.retain(|(role, _)| role != "spectator");
        assert_eq!(roles.len(), 1, "{roles:?}");
        assert_has!(server.room(&room), {"players": {"o": {"id": roles[0].1}}});
    }
}

#[test]
fn an_invitation_outlives_its_hosts_socket_and_leaves_memory() {
    let server = Server::start();
    let mut host = server.guest();
    let (room, token) = (host.create(json!({"side": "o"})), host.token());
    assert_eq!(server.metric("noughts_rooms"), 1.0);
    drop(host);
    eventually("the room is unloaded", || (server.metric("noughts_rooms") == 0.0).then_some(()));

    let mut friend = server.guest();
    assert_eq!(friend.join(&room), "x");
    friend.play(&room, 0, 4);
    let mut host = server.hello(json!({"token": token}));
    assert_eq!(host.join(&room), "o");
    assert_has!(host.at_ply(&room, 1), {"turn": "o"});
}

#[test]
fn watching_takes_no_seat_and_leaving_gives_none_up() {
    let server = Server::start();
    let (mut x, mut o) = (server.guest(), server.guest());
    let room = x.create(json!({"side": "x"}));
    assert_eq!(x.join(&room), "x");
    assert_eq!(o.watch(&room), "spectator");
    assert_has!(x.state(&room, |state| state["spectators"] == 1), {"status": "waiting"});
    assert_eq!(o.join(&room), "o");
    x.state(&room, |state| state["spectators"] == 0 && state["status"] == "playing");

    o.ok("leave", json!({"room": room}));
    let states = o.count("state");
    x.play(&room, 0, 4);
    assert_has!(x.at_ply(&room, 1), {"status": "playing", "players": {"o": {"connected": false}}});
    o.ping();
    assert_eq!(o.count("state"), states);
    assert_eq!(o.join(&room), "o");
}

#[test]
fn before_the_first_move_the_host_may_free_the_seat_or_cancel() {
    let server = Server::start();
    let mut game = server.game(json!({}));
    let (room, here) = (game.room.clone(), game.here());
    game.o.refused("unseat", here.clone(), "not_allowed");
    game.o.refused("cancel", here.clone(), "not_allowed");
    game.x.ok("unseat", here.clone());
    let freed =
        game.o.state(&room, |state| state["status"] == "waiting" && state["spectators"] == 1);
    assert_has!(freed, {"host": "x", "players": {"o": null}});
    game.o.refused("resign", here.clone(), "not_a_player");
    assert_eq!(server.guest().join(&room), "o");
    game.x.ok("cancel", here);
    assert_has!(game.o.finished(&room), {"result": {"winner": null, "reason": "aborted"}});

    let mut begun = server.game(json!({}));
    assert_has!(begun.play(&[4]), {"host": null});
    begun.x.refused("unseat", begun.here(), "not_allowed");
    begun.x.refused("cancel", begun.here(), "not_allowed");
}
