//! Replacing a token that has leaked.

use noughts_tests::{Client, Server};
use serde_json::json;

use crate::{assert_has, at_once};

pub(crate) fn drawn_for(player: &Client, letter: char) -> String {
    player.id() + &String::from(letter).repeat(32)
}

/// The tests of moderation run this on one machine and across two nodes.
pub(crate) fn a_leaked_token_is_replaced(here: &Server, there: &Server) {
    let mut owner = here.guest();
    let (mut thief, room) = (there.resume(&owner), owner.create(json!({"key": "first"})));
    let new = json!({"token": drawn_for(&owner, 'a')});
    for _ in 0..2 {
        owner.ok("replace_token", new.clone());
    }
    assert_eq!(thief.close_code(), 4002);
    owner.ping();
    there.connect().refused("hello", json!({"protocol": 1, "token": owner.token()}), "signed_out");
    let games = format!("/api/players/{}/games", owner.id());
    assert_has!(there.signed_in(&owner.token()).json(&games), {"games": []});

    let mut elsewhere = there.hello(new);
    assert_has!(there.signed_in(&elsewhere.token()).json(&games), {"games": [{"room": room}]});
    assert_eq!(elsewhere.create(json!({"key": "first"})), room);
    assert_eq!(elsewhere.create(json!({"key": "next"})), owner.create(json!({"key": "next"})));

    let racers = vec![(owner, 'b'), (elsewhere, 'c')];
    let replies = at_once(racers, |(mut racer, letter)| {
        racer.try_ask("replace_token", json!({"token": drawn_for(&racer, letter)})).ok()
    });
    assert_eq!(replies.iter().flatten().filter(|reply| reply["type"] == "ok").count(), 1);
}

#[test]
fn a_new_token_is_ones_own_and_long_and_not_drawn_too_often() {
    let server = Server::start();
    let (mut player, other) = (server.guest(), server.guest());
    let theirs = drawn_for(&other, 'a');
    server.connect().refused("replace_token", json!({"token": theirs}), "hello_required");
    for token in [theirs, player.id(), drawn_for(&player, '.'), drawn_for(&player, 'a') + "a"] {
        player.refused("replace_token", json!({"token": token}), "bad_request");
    }
    server.resume(&other);
    for letter in 'a'..='e' {
        player.ok("replace_token", json!({"token": drawn_for(&player, letter)}));
    }
    player.refused("replace_token", json!({"token": drawn_for(&player, 'f')}), "rate_limited");
}
