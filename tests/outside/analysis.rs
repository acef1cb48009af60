//! `GET /api/analysis`.

use noughts_tests::Server;
use serde_json::json;

use crate::{assert_has, items, number};

#[test]
fn every_classic_move_has_its_exact_outcome_and_distance() {
    let server = Server::start();
    let opening = server.json("/api/analysis");
    assert_has!(opening["moves"], vec![json!({"outcome": "draw", "plies": 9, "score": 0}); 9]);

    // X wins at 2, and holds by blocking at 5. Anything else loses to O's next move.
    let analysis = server.json("/api/analysis?variant=classic&moves=0,3,1,4");
    let loss = json!({"outcome": "loss", "plies": 2});
    assert_has!(analysis, {"best": 2, "line": [2], "moves": [
        {"cell": 2, "outcome": "win", "plies": 1}, {"cell": 5, "outcome": "draw", "plies": 5},
        loss, loss, loss
    ]});
    let scores: Vec<i64> = items(&analysis["moves"]).iter().map(|m| number(&m["score"])).collect();
    assert!(scores[0] > 0 && scores[1] == 0 && scores[2] < 0, "{scores:?}");
}

#[test]
fn big_boards_claim_an_outcome_only_when_it_is_proved() {
    let server = Server::start();
    let open_three = server.json("/api/analysis?variant=gomoku&moves=111,0,112,14,113,224");
    assert_has!(open_three["moves"][0], {"cell": open_three["best"], "outcome": "win", "plies": 3});
    assert!([110, 114].contains(&number(&open_three["best"])));

    for (query, fewest) in [("variant=ultimate&moves=40", 8), ("variant=gomoku&moves=112,113", 1)] {
        let analysis = server.json(&format!("/api/analysis?{query}&time_ms=100"));
        let moves = items(&analysis["moves"]);
        assert!(moves.len() >= fewest && number(&analysis["nodes"]) > 0, "{analysis}");
        assert!(moves.is_sorted_by_key(|entry| -number(&entry["score"])), "{analysis}");
        assert_has!(moves[0], {"cell": analysis["best"], "outcome": null, "plies": null});
    }
}

#[test]
fn move_lists_and_variants_are_read_as_people_type_them() {
    let server = Server::start();
    let plain = server.json("/api/analysis?variant=classic&moves=0,3,1,4")["moves"].take();
    for query in [
        "moves=0,3,1,4,",
        "moves=1.+A3a2+2.+b3,4",
        "moves=0,%203,%201,%204",
        "moves=+0+3+1+4+",
        "moves=0%2C3%2C1%2C4&variant=CLASSIC",
        "moves=0,3,1,4&variant=Mnk:3,3,3&time_ms=50000",
    ] {
        assert_eq!(server.json(&format!("/api/analysis?{query}"))["moves"], plain, "{query}");
    }
}

#[test]
fn an_impossible_question_gets_a_400_that_names_the_cause() {
    let server = Server::start();
    for (query, cause) in [
        ("variant=chess", "chess"),
        ("variant=mnk:20,20,5", "15"),
        ("moves=4,4", "4"),
        ("moves=4,9", "9"),
        ("moves=4,300", "300"),
        ("moves=4,-1", "-1"),
        ("moves=4,five", "five"),
        ("variant=ultimate&moves=0,80", "80"),
        ("moves=0,3,1,4,2", "over"),
        ("moves=0,3,1,4,2,5", "over"),
        ("time_ms=soon", "time_ms"),
    ] {
        let message = server.get(&format!("/api/analysis?{query}")).refusal(400, "bad_request");
        assert!(message.contains(cause), "{query} got: {message}");
    }
}
