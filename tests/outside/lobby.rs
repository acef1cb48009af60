//! What the public lobby and a group's show, and what they keep out.

use noughts_tests::{Game, Server};
use serde_json::json;

use crate::{assert_has, items, rooms};

#[test]
fn the_lobby_follows_listed_rooms_from_waiting_to_the_end() {
    let server = Server::start();
    let (mut onlooker, mut x, mut o) = (server.guest(), server.guest(), server.guest());
    onlooker.ok("lobby", json!({}));
    assert_has!(onlooker.pushed("lobby"), {"seeks": [], "waiting": [], "playing": []});
    let secret = server.game(json!({}));
    let room = x.create(json!({"listed": true, "side": "x"}));
    let listing = json!([{"room": room, "variant": "classic", "status": "waiting"}]);
    assert_eq!(server.json("/api/rooms").get("next"), Some(&json!(null)));
    assert_has!(server.json("/api/rooms"), {"rooms": listing});
    let lobby = onlooker.pushed_where("lobby", |lobby| !items(&lobby["waiting"]).is_empty());
    assert_has!(lobby, {"waiting": listing, "playing": []});

    o.join(&room);
    let mut game = Game { x, o, room, ply: 0 };
    game.play(&Game::X_WINS[..2]);
    let lobby = onlooker.pushed_where("lobby", |lobby| lobby["playing"][0]["ply"] == 2);
    assert_has!(lobby, {"waiting": [], "playing": [{"board": "x..o.....", "last_move": 3}]});

    game.play(&Game::X_WINS[2..]);
    assert_has!(server.json("/api/rooms"), {"rooms": []});
    assert_has!(server.json("/api/games"), {"games": [{"room": game.room}]});
    onlooker.pushed_where("lobby", |lobby| items(&lobby["playing"]).is_empty());
    assert!(!json!(onlooker.received).to_string().contains(&secret.room));
}

#[test]
fn a_busy_lobby_is_bounded_and_leads_with_the_most_watched_game() {
    let server = Server::start();
    let listed = json!({"listed": true});
    let games: Vec<Game> = (0..15).map(|_| server.game(listed.clone())).collect();
    let mut made: Vec<String> = games.iter().map(|game| game.room.clone()).collect();
    let mut hosts: Vec<_> = (0..35).map(|_| server.guest()).collect();
    made.extend(hosts.iter_mut().map(|host| host.create(listed.clone())));
    let mut fan = server.guest();
    fan.watch(&games[1].room);

    fan.ok("lobby", json!({}));
    let lobby = fan.pushed_where("lobby", |lobby| lobby["playing"][0]["spectators"] == 1);
    assert_eq!(lobby["playing"][0]["room"], games[1].room);
    assert_eq!((items(&lobby["waiting"]).len(), items(&lobby["playing"]).len()), (30, 12));

    assert_eq!(items(&server.json("/api/rooms")["rooms"]).len(), 20);
    let paged = server.list("/api/rooms?limit=7", "rooms");
    let mut paged = rooms(&paged);
    paged.sort_unstable();
    made.sort_unstable();
    assert_eq!(paged, made);
}

#[test]
fn a_group_has_its_own_boards_and_results_and_stays_out_of_public_view() {
    let server = Server::start();
    let mut projector = server.guest();
    projector.ok("lobby", json!({"group": "7B", "all": true}));
    let mut done = Game::quick(server.guest(), server.guest(), json!({"group": "7b"}));
    assert_ne!(done.play(&Game::X_WINS)["rated"], true);
    let live: Vec<Game> =
        (0..14).map(|_| server.game(json!({"group": "7B", "listed": true}))).collect();

    let lobby = projector.pushed_where("lobby", |lobby| items(&lobby["playing"]).len() == 14);
    assert_has!(lobby, {"standings": [
        {"id": done.x.id(), "wins": 1, "draws": 0, "losses": 0},
        {"id": done.o.id(), "wins": 0, "draws": 0, "losses": 1}
    ]});
    assert_eq!(server.list("/api/rooms?group=7b", "rooms").len(), live.len());
    assert_has!(server.json("/api/games?group=7B"), {"games": [{"room": done.room}]});

    assert_has!(server.json("/api/rooms"), {"rooms": []});
    assert_has!(server.json("/api/games"), {"games": []});
    assert_has!(server.json("/api/rooms?group=7c"), {"rooms": []});
    assert_has!(server.json(&format!("/api/players/{}/games", done.x.id())), {"games": []});
    assert_has!(server.json(&format!("/api/players/{}", done.x.id())), {"ratings": []});
    projector.ok("lobby", json!({}));
    let public = projector.pushed_where("lobby", |lobby| lobby["group"].is_null());
    assert_has!(public, {"playing": [], "standings": null});
}
