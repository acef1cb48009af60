//! Past games, results and ratings.

use noughts_tests::{Game, Server};
use serde_json::json;

use crate::{assert_has, items, number, rooms};

#[test]
fn a_players_games_are_paged_newest_first_and_unlisted_ones_need_their_token() {
    let server = Server::start();
    let (player, rival) = (server.guest(), server.guest());
    let mut made = Vec::new();
    for round in 0..7 {
        let fields = json!({"listed": round % 2 == 0});
        let mut game = Game::between(server.resume(&player), server.resume(&rival), fields);
        game.play(if round == 1 { &[4] } else { &Game::X_WINS });
        made.insert(0, game.room);
    }
    let route = format!("/api/players/{}/games?limit=2", player.id());
    let own = server.signed_in(&player.token());
    assert_eq!(rooms(&own.list(&route, "games")), made);
    assert_eq!(rooms(&own.list(&format!("{route}&status=unfinished"), "games")), [&made[5]]);
    assert_eq!(own.list(&format!("{route}&status=finished"), "games").len(), 6);

    let listed: Vec<&String> = made.iter().step_by(2).collect();
    assert_eq!(rooms(&server.list(&route, "games")), listed);
    assert_eq!(rooms(&server.signed_in(&rival.token()).list(&route, "games")), listed);
    assert_eq!(rooms(&server.list("/api/games?limit=3", "games")), listed);
}

#[test]
fn a_finished_game_keeps_its_move_times_and_counts_for_both() {
    let mut server = Server::start();
    let mut won = server.game(json!({}));
    let end = won.play(&Game::X_WINS);
    Game::between(server.resume(&won.x), server.resume(&won.o), json!({})).play(&Game::DRAWN);
    server.restart();

    let stored = server.room(&won.room);
    assert_has!(stored, {"moves": Game::X_WINS, "move_times_ms": end["move_times_ms"]});
    assert_eq!(items(&stored["move_times_ms"]).len(), 5);
    assert!(number(&stored["created_at_ms"]) > 1_700_000_000_000);
    let profile = |id| server.json(&format!("/api/players/{id}"));
    assert_has!(profile(won.x.id()), {"wins": 1, "draws": 1, "losses": 0, "ratings": []});
    assert_has!(profile(won.o.id()), {"wins": 0, "draws": 1, "losses": 1});
}

#[test]
fn a_quick_match_changes_ratings_once_and_allows_no_takeback() {
    let mut server = Server::start();
    let mut game = Game::quick(server.guest(), server.guest(), json!({}));
    game.play(&Game::X_WINS[..4]);
    assert_eq!(rooms(&server.list("/api/rooms", "rooms")), [&game.room]);
    game.o.refused("offer", game.about("takeback"), "not_allowed");
    // Glicko-2 moves two newcomers (1500, deviation 350) by 162 points.
    assert_has!(game.play(&Game::X_WINS[4..]), {"rated": true, "players": {
        "x": {"rating": 1500, "provisional": true, "rating_change": 162},
        "o": {"rating": 1500, "rating_change": -162}
    }});

    game.x.play(&game.room, 4, 2);
    game.x.ok("offer", game.about("rematch"));
    game.o.ok("accept", game.about("rematch"));
    let (winner, loser) = (game.x.id(), game.o.id());
    assert_ne!(Game::matched(game.x, game.o).play(&Game::X_WINS)["rated"], true);
    server.restart();
    for (id, rating) in [(winner, 1662), (loser, 1338)] {
        assert_has!(server.json(&format!("/api/players/{id}")), {
            "ratings": [{"variant": "classic", "rating": rating, "provisional": true, "games": 1}]
        });
    }
    assert_has!(server.json("/api/leaderboard?variant=classic"), {"players": []});
}

#[test]
fn established_ratings_reach_the_leaderboard_of_their_variant() {
    let server = Server::with(&["--no-rate-limits"]);
    let (strong, weak) = (server.guest(), server.guest());
    let quick = || Game::quick(server.resume(&strong), server.resume(&weak), json!({}));
    for _ in 0..20 {
        quick().play(&Game::DRAWN);
    }
    let mut game = quick();
    game.play(&[4, 0]);
    server.resume(&weak).ok("resign", game.here());

    let leaders = server.list("/api/leaderboard?variant=classic&limit=1", "players");
    assert_has!(json!(leaders), [{"id": strong.id(), "games": 21}, {"id": weak.id(), "games": 21}]);
    assert!(number(&leaders[0]["rating"]) > 1500 && number(&leaders[1]["rating"]) < 1500);
    assert_has!(server.json("/api/leaderboard?variant=gomoku"), {"players": []});
}

#[test]
fn ratings_far_apart_still_meet_on_a_quiet_server() {
    let server = Server::start();
    let mut game = Game::quick(server.guest(), server.guest(), json!({}));
    game.play(&Game::X_WINS);
    let mut again = Game::quick(game.x, game.o, json!({}));
    let players = &again.x.at_ply(&again.room, 0)["players"];
    assert_eq!((number(&players["x"]["rating"]) - number(&players["o"]["rating"])).abs(), 324);
}
