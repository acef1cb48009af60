//! PostgreSQL goes back to an earlier copy while nodes run, as in a failover to a lagging replica.

use noughts_tests::{Game, Postgres};
use serde_json::json;

use crate::postgres::launch;
use crate::{assert_has, clock};

#[test]
fn running_nodes_take_up_a_restored_database_and_never_overwrite_its_games() {
    let postgres = Postgres::throwaway();
    let [a, b] = [(); 2].map(|()| launch(&postgres.url()).start());
    let start = |fields| {
        let mut game = Game::between(a.guest(), b.guest(), fields);
        game.play(&[4, 0]);
        game
    };
    let (mut resumed, mut raced) = (start(json!({"clock": clock(60_000, 0)})), start(json!({})));
    let copy = postgres.stop_and_copy();
    postgres.resume();
    for game in [&mut resumed, &mut raced] {
        for (ply, cell) in (2..).zip([8, 2, 1, 7]) {
            let play = json!({"room": game.room, "ply": ply, "cell": cell});
            let mover = if ply % 2 == 0 { &mut game.x } else { &mut game.o };
            assert_has!(mover.insist("move", play), {"type": "ok"});
        }
        game.x.at_ply(&game.room, 6);
        game.o.at_ply(&game.room, 6);
    }
    let mut lost = start(json!({}));

    // Both nodes sleep until a third has brought one game back to the version that they know.
    [&a, &b].iter().for_each(|node| node.process.signal("STOP"));
    postgres.go_back_to(&copy);
    let fresh = launch(&postgres.url()).start();
    let mut tabs = [fresh.resume(&raced.x), fresh.resume(&raced.o)];
    for (ply, cell) in (2..).zip([1, 7, 3, 5]) {
        tabs[ply % 2].play(&raced.room, ply, cell);
    }
    [&a, &b].iter().for_each(|node| node.process.signal("CONT"));

    // This cell is free only in the history that was lost.
    let stale_move = json!({"room": raced.room, "ply": 6, "cell": 3});
    assert_has!(raced.x.insist("move", stale_move), {"code": "illegal_move"});
    let stored = json!([4, 0, 1, 7, 3, 5]);
    assert_has!(fresh.room(&raced.room), {"moves": stored});
    for player in [&mut raced.x, &mut raced.o] {
        player.state(&raced.room, |state| state["moves"] == stored);
    }

    // Followers are told without asking, and their client checks that no version falls.
    resumed.x.at_ply(&resumed.room, 2);
    resumed.o.at_ply(&resumed.room, 2);
    for (ply, cell) in (2..).zip([3, 1, 5]) {
        let play = json!({"room": resumed.room, "ply": ply, "cell": cell});
        let mover = if ply % 2 == 0 { &mut resumed.x } else { &mut resumed.o };
        assert_has!(mover.insist("move", play), {"type": "ok"});
    }
    assert_has!(resumed.o.finished(&resumed.room), {"result": {"winner": "x", "reason": "line"}});
    assert_has!(fresh.room(&resumed.room), {"moves": [4, 0, 3, 1, 5]});

    assert_eq!([lost.x.close_code(), lost.o.close_code()], [1013; 2]);
    a.get(&format!("/api/rooms/{}", lost.room)).refusal(404, "no_such_room");
}
