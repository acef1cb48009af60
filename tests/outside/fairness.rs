//! No one visitor spoils the lists or the limits for the others.

use noughts_tests::{Client, Game, Server, Site};
use serde_json::{Value, json};

use crate::{assert_has, clock, items, rooms};

fn behind_proxy(flags: &[&str]) -> Server {
    Server::with(&[flags, &["--trusted-proxy", "127.0.0.1"]].concat())
}

fn from(server: &Server, host: u8) -> Site {
    server.forwarded_for(&format!("192.0.2.{host}"))
}

/// The public lobby, once this list has so many rows and is as wanted.
#[track_caller]
fn lobby_list(
    server: &Server,
    list: &str,
    rows: usize,
    want: impl Fn(&[Value]) -> bool,
) -> Vec<Value> {
    let mut onlooker = server.guest();
    onlooker.ok("lobby", json!({}));
    let is_wanted = |lobby: &Value| items(&lobby[list]).len() == rows && want(items(&lobby[list]));
    items(&onlooker.pushed_where("lobby", is_wanted)[list]).to_vec()
}

#[test]
fn one_address_cannot_crowd_others_out_of_the_lobby() {
    let server = behind_proxy(&[]);
    let (crowd, listed) = (from(&server, 1), json!({"listed": true}));
    let older_game = from(&server, 2).game(listed.clone());
    let mut host = from(&server, 3).guest();
    let invitation = host.create(listed.clone());
    let mut fan = crowd.guest();
    let pester = |number: u64| {
        let mut guest = crowd.guest();
        guest.ok("seek", json!({"clock": clock(1000 + number, 0)}));
        guest.create(listed.clone());
        fan.watch(&guest.create(json!({"listed": true, "opponent": "self"})));
        guest
    };
    let _guests: Vec<Client> = (0..70).map(pester).collect();
    let mut seeker = from(&server, 4).guest();
    seeker.ok("seek", json!({}));

    let is_watched = |rows: &[Value]| rows[0]["spectators"] == 1;
    lobby_list(&server, "playing", 12, |rows| {
        is_watched(rows) && rows[1]["room"] == older_game.room
    });
    lobby_list(&server, "waiting", 30, |rows| rows[1]["room"] == invitation);
    lobby_list(&server, "seeks", 30, |rows| rows[1]["player"]["id"] == seeker.id());
}

#[test]
fn one_pupil_cannot_crowd_out_a_classmate_and_absent_hosts_sink() {
    let server = Server::start();
    let (mut classmate, mut pupil, listed) =
        (server.guest(), server.guest(), json!({"listed": true}));
    let invitation = classmate.create(listed.clone());
    (0..70).for_each(|_| drop(pupil.create(listed.clone())));
    lobby_list(&server, "waiting", 30, |rows| rows[1]["room"] == invitation);

    drop(pupil);
    (0..35).for_each(|_| drop(server.guest().create(listed.clone())));
    lobby_list(&server, "waiting", 30, |rows| rows[0]["room"] == invitation);
}

#[test]
fn a_game_that_both_players_have_left_is_not_live_however_it_is_watched() {
    let server = Server::start();
    let (game, mut fan) = (server.game(json!({"listed": true})), server.guest());
    fan.watch(&game.room);
    fan.ok("lobby", json!({}));
    fan.pushed_where("lobby", |lobby| lobby["playing"][0]["spectators"] == 1);
    let (mut again, room) = (server.resume(&game.x), game.room.clone());
    drop(game);
    fan.pushed_where("lobby", |lobby| items(&lobby["playing"]).is_empty());
    again.join(&room);
    fan.pushed_where("lobby", |lobby| rooms(items(&lobby["playing"])) == [&room]);
}

#[test]
fn a_new_name_reaches_other_devices_finished_rooms_and_lobbies() {
    let server = Server::start();
    let mut game = server.game(json!({"group": "7b"}));
    game.play(&Game::X_WINS);
    game.o.ok("lobby", json!({"group": "7b"}));
    game.o.pushed_where("lobby", |lobby| items(&lobby["standings"]).len() == 2);
    server.resume(&game.x).expect("rename", json!({"name": "小明"}), "renamed");

    assert_has!(game.x.pushed("profile"), {"player": {"id": game.x.id(), "name": "小明"}});
    game.o.state(&game.room, |state| state["players"]["x"]["name"] == "小明");
    game.o.pushed_where("lobby", |lobby| lobby["standings"][0]["name"] == "小明");
    game.x.ok("forget", json!({}));
    game.o.pushed_where("lobby", |lobby| items(&lobby["standings"]).len() == 1);
}

#[test]
fn rematches_obey_the_limits_on_games_and_unplayed_ones_are_not_listed() {
    let server = Server::with(&["--max-new-games-per-minute=5"]);
    let mut player = server.guest();
    let mut room = json!(player.create(json!({"opponent": "bot", "side": "x", "listed": true})));
    player.ok("resign", json!({"room": room}));
    assert_has!(server.json("/api/games"), {"games": []});
    assert_has!(server.json(&format!("/api/players/{}", player.id())), {"losses": 0});
    let refusal = (0..20).find_map(|_| {
        let reply = player.ask("offer", json!({"room": room, "what": "rematch"}));
        if reply["type"] == "ok" {
            room = player.pushed("matched")["room"].take();
            player.ok("resign", json!({"room": room}));
        }
        reply.get("code").cloned()
    });
    assert_eq!(refusal, Some(json!("rate_limited")));

    let server = Server::with(&["--max-open-games=1"]);
    let mut game = server.game(json!({}));
    game.play(&Game::X_WINS);
    game.x.ok("offer", game.about("rematch"));
    game.o.create(json!({}));
    assert!(game.o.refused("accept", game.about("rematch"), "not_allowed").contains("unfinished"));
}

#[test]
fn new_guests_do_not_get_an_address_round_the_limit_on_games() {
    let server = behind_proxy(&["--max-new-games-per-minute=1"]);
    let create = |host| from(&server, host).guest().ask("create", json!({}));
    let refusal = (0..40).map(|_| create(1)).find(|reply| reply["type"] == "error").unwrap();
    assert_has!(refusal, {"code": "rate_limited"});
    assert_has!(create(2), {"type": "joined"});
}

#[test]
fn a_member_who_seeks_again_is_taken_back_to_their_game() {
    let server = Server::start();
    let (group, mut third) = (json!({"group": "7b"}), server.guest());
    let mut game = Game::quick(server.guest(), server.guest(), group.clone());
    game.play(&[4, 0]);
    game.x.ok("leave", game.here());
    third.ok("seek", group.clone());
    game.x.ok("seek", group.clone());
    assert_has!(game.x.pushed("matched"), {"room": game.room, "role": "x"});

    game.x.ok("resign", game.here());
    game.x.ok("seek", group);
    assert_ne!(Game::matched(game.x, third).room, game.room);
}

#[test]
fn a_rematch_offer_can_be_withdrawn_and_ends_when_its_maker_seeks_or_leaves() {
    let server = Server::start();
    let mut game = server.game(json!({}));
    game.play(&Game::X_WINS);
    for way_out in ["withdraw", "seek", "leave"] {
        game.x.ok("offer", game.about("rematch"));
        game.x.ok(way_out, game.here());
        game.o.refused("accept", game.about("rematch"), "not_allowed");
    }
    assert!(game.o.refused("offer", game.about("rematch"), "not_allowed").contains("has left"));
}

#[test]
fn the_listed_totals_match_the_games_that_a_stranger_is_shown() {
    let server = Server::start();
    let mut private = server.game(json!({"group": "7b"}));
    private.play(&Game::X_WINS);
    Game::between(server.resume(&private.o), server.guest(), json!({"listed": true}))
        .play(&Game::X_WINS);
    let route = format!("/api/players/{}", private.o.id());
    assert_has!(server.json(&route), {"losses": 1, "listed": {"wins": 1, "draws": 0, "losses": 0}});
    assert_has!(server.json(&format!("{route}/games")), {"games": [{"result": {"winner": "x"}}]});
}

#[test]
fn a_class_of_two_hundred_behind_one_address_all_get_the_bots_answer() {
    let server = Server::start();
    let against_bot =
        json!({"opponent": "bot", "level": "expert", "variant": "gomoku", "side": "x"});
    let begin = |_| {
        let mut pupil = server.guest();
        let room = pupil.create(against_bot.clone());
        (pupil, room)
    };
    crate::at_once((0..200).map(begin).collect(), |(mut pupil, room)| {
        pupil.play(&room, 0, 112);
        let state = pupil.at_ply(&room, 2);
        pupil.play(&room, 2, state["legal"][0].clone());
        pupil.at_ply(&room, 4);
    });
}

#[test]
fn analyses_from_one_address_leave_room_for_those_of_another() {
    let server = behind_proxy(&[]);
    let route = "/api/analysis?variant=gomoku&moves=112,113";
    let hosts: Vec<u8> = (0..100).map(|number| if number < 97 { 1 } else { 2 }).collect();
    let statuses = crate::at_once(hosts, |host| from(&server, host).get(route).status);
    assert_eq!(statuses[97..], [200; 3]);
    assert!(statuses.iter().all(|status| [200, 503].contains(status)), "{statuses:?}");
}
