//! Quick matches: who is paired with whom, and once only.

use std::collections::HashMap;

use noughts_tests::{Client, Game, Server};
use serde_json::json;

use crate::{assert_has, at_once, clock, items};

#[test]
fn only_equal_seeks_meet() {
    let server = Server::start();
    let pools = [
        json!({}),
        json!({"variant": "gomoku"}),
        json!({"clock": clock(60_000, 0)}),
        json!({"clock": clock(60_000, 1000)}),
        json!({"group": "club"}),
    ];
    let seek = |pool: &serde_json::Value| {
        let mut player = server.guest();
        player.ok("seek", pool.clone());
        player
    };
    let early: Vec<Client> = pools.iter().map(seek).collect();
    for (pool, first) in pools.iter().zip(early).rev() {
        let mut game = Game::matched(first, seek(pool));
        let state = game.x.at_ply(&game.room, 0);
        assert_has!(state, pool);
        assert_has!(state, {"mode": "quick", "status": "playing"});
        assert_eq!(state["rated"] == true, pool["group"].is_null());
    }
}

#[test]
fn spellings_of_one_board_and_one_group_share_a_pool() {
    let server = Server::start();
    let (mut one, mut other) = (server.guest(), server.guest());
    one.ok("seek", json!({"variant": "mnk:15,15,5", "group": "École-七"}));
    other.ok("seek", json!({"variant": "GOMOKU", "group": "éCOLE-七"}));
    Game::matched(one, other).play(&[112]);
}

#[test]
fn a_double_tap_or_a_second_tab_is_still_one_seek() {
    let server = Server::start();
    let mut first = server.guest();
    let mut second = server.resume(&first);
    first.ok("seek", json!({}));
    first.ok("seek", json!({}));
    second.ok("seek", json!({}));
    assert_has!(first.pushed("seek_ended"), {"reason": "replaced"});

    let mut rival = server.guest();
    rival.ok("seek", json!({}));
    Game::matched(second, rival);
    Game::quick(server.guest(), server.guest(), json!({}));
    assert_eq!(items(&server.resume(&first).welcome["rooms"]).len(), 1);
    first.ping();
    assert_eq!((first.count("matched"), first.count("seek_ended")), (0, 1));
}

#[test]
fn a_seek_ends_when_cancelled_from_any_tab_or_with_its_connection() {
    let server = Server::start();
    let (mut seeker, mut onlooker) = (server.guest(), server.guest());
    onlooker.ok("lobby", json!({}));
    seeker.ok("cancel_seek", json!({}));
    seeker.ok("seek", json!({}));
    server.resume(&seeker).ok("cancel_seek", json!({}));
    assert_has!(seeker.pushed("seek_ended"), {"reason": "cancelled"});

    seeker.ok("seek", json!({"variant": "ultimate"}));
    let lobby = onlooker.pushed_where("lobby", |lobby| lobby["seeks"][0]["variant"] == "ultimate");
    assert_has!(lobby, {"seeks": [{"player": {"id": seeker.id()}, "allow_bots": false}]});
    drop(seeker);
    onlooker.pushed_where("lobby", |lobby| items(&lobby["seeks"]).is_empty());
    Game::quick(server.guest(), server.guest(), json!({"variant": "ultimate"}));
}

#[test]
fn a_cancel_that_loses_the_race_is_told_of_the_match_first() {
    let server = Server::start();
    for round in 0..30 {
        let (mut fickle, mut keen) = (server.guest(), server.guest());
        let pool = json!({"group": format!("race-{round}")});
        fickle.ok("seek", pool.clone());
        let requests = vec![(&mut keen, "seek"), (&mut fickle, "cancel_seek")];
        at_once(requests, |(player, kind)| player.ok(kind, pool.clone()));
        let told = fickle.count("matched");
        keen.ok("cancel_seek", json!({}));
        assert_eq!(keen.count("matched"), told);
        assert_eq!(items(&server.resume(&fickle).welcome["rooms"]).len(), told);
    }
}

#[test]
fn a_rush_of_seekers_is_paired_off_exactly() {
    let server = Server::start();
    assert_paired_off((0..40).map(|_| server.guest()).collect());
}

/// All seek at once, and each lands in one game with one other.
pub(crate) fn assert_paired_off(players: Vec<Client>) {
    let mut games: HashMap<String, Vec<String>> = HashMap::new();
    let matches = at_once(players, |mut player| {
        player.ok("seek", json!({}));
        (player.pushed("matched"), player)
    });
    for (matched, mut player) in matches {
        player.ping();
        assert_eq!(player.count("matched"), 1);
        games.entry(matched["room"].to_string()).or_default().push(matched["role"].to_string());
    }
    assert!(games.values().all(|roles| roles.len() == 2 && roles[0] != roles[1]), "{games:?}");
}

#[test]
fn a_seeker_stays_in_the_queue_while_playing_the_bot() {
    let server = Server::start();
    let (mut patient, mut late) = (server.guest(), server.guest());
    patient.ok("seek", json!({}));
    let room = patient.create(json!({"opponent": "bot", "side": "x"}));
    patient.play_out(&room, "x");
    late.ok("seek", json!({}));
    Game::matched(patient, late).play(&[4]);
}
