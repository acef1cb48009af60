//! Upgrades a database while a real earlier release is serving it. `tests/upgrade.sh` builds that
//! release and runs this.

use std::path::{Path, PathBuf};

use noughts_tests::{Client, Crowd, Game, Launch, Nginx, Postgres, Server};
use serde_json::{Value, json};

/// The tables that hold what players did.
const KEPT: [&str; 4] = ["rooms", "players", "ratings", "standings"];

fn main() {
    let old = PathBuf::from(std::env::args_os().nth(1).expect("the earlier release's binary"));
    an_old_node_turns_unready_and_changes_nothing(&old);
    println!("ok: an old node turns unready and changes nothing");
    a_busy_cluster_is_upgraded_and_loses_nothing(&old);
    println!("ok: a busy cluster is upgraded and loses nothing");
    a_chore_does_not_upgrade_under_an_old_server(&old);
    println!("ok: a chore does not upgrade under an old server");
}

fn node(postgres: &Postgres) -> Launch {
    let flags = ["--database", &postgres.url(), "--no-rate-limits", "--base-path", "/games/"];
    Launch::new(&flags).fixed_port()
}

fn contents(postgres: &Postgres) -> [Vec<String>; 4] {
    KEPT.map(|table| postgres.query(&format!("SELECT t::TEXT FROM {table} t ORDER BY 1")))
}

fn an_old_node_turns_unready_and_changes_nothing(program: &Path) {
    let postgres = Postgres::throwaway();
    let mut old = node(&postgres).program(program).start();
    let mut rated = Game::quick(old.guest(), old.guest(), json!({}));
    rated.play(&Game::X_WINS[..4]);
    let mut timed = old.game(json!({"clock": {"initial_ms": 600_000}, "group": "7b"}));
    timed.play(&Game::X_WINS[..4]);
    let (invitation, mut idler) = (timed.x.create(json!({})), old.guest());

    let new = node(&postgres).start();
    // At once, while the old node still trusts its last heartbeat, and again when it does not.
    for status in [None, Some(503)] {
        status.inspect(|&status| old.await_status("/readyz", status));
        let before = contents(&postgres);
        let winning = json!({"room": rated.room, "ply": 4, "cell": 2});
        assert_unavailable(&mut rated.x, &[("move", winning), ("forget", json!({}))]);
        assert_unavailable(&mut timed.o, &[("resign", json!({"room": timed.room}))]);
        let requests = [("join", json!({"room": invitation})), ("create", json!({}))];
        assert_unavailable(&mut idler, &requests);
        assert_unavailable(&mut idler, &[("rename", json!({})), ("forget", json!({}))]);
        // The new node notes in a room that its players are away, so only what was played counts.
        assert_eq!(contents(&postgres)[1..], before[1..]);
        for room in [&rated.room, &timed.room] {
            let state = new.room(room);
            assert_eq!(
                (&state["status"], &state["moves"]),
                (&json!("playing"), &json!([0, 3, 1, 4]))
            );
        }
        assert_eq!(contents(&postgres)[0].len(), before[0].len());
    }

    for game in [&mut rated, &mut timed] {
        (game.x, game.o) = (new.resume(&game.x), new.resume(&game.o));
        game.x.join(&game.room);
        assert_eq!(game.play(&Game::X_WINS[4..])["result"]["winner"], "x");
    }
    let profile = new.json(&format!("/api/players/{}", rated.x.id()));
    assert_eq!((&profile["wins"], &profile["ratings"][0]["games"]), (&json!(1), &json!(1)));
    assert_ne!(new.resume(&idler).join(&invitation), "spectator");
    old.stop();
    let complaint = old.launch.fails();
    assert!(complaint.contains("newer version"), "{complaint}");
}

fn assert_unavailable(client: &mut Client, requests: &[(&str, Value)]) {
    for (kind, fields) in requests {
        client.refused(kind, fields.clone(), "unavailable");
    }
}

fn a_busy_cluster_is_upgraded_and_loses_nothing(program: &Path) {
    let postgres = Postgres::throwaway();
    let launches = [node(&postgres), node(&postgres)];
    let mut nodes = launches.clone().map(|launch| launch.program(program).start());
    let nginx = Nginx::before(&nodes.each_ref().map(|node| node.address));
    let crowd = Crowd::start(&nginx, 6);
    crowd.plays_on(20);
    nodes[0].stop();
    // The tables change while the other old node is busy with them.
    nodes[0] = launches[0].start();
    nodes[1].await_status("/readyz", 503);
    nodes[1].stop();
    crowd.plays_on(20);
    nodes[1] = launches[1].start();
    crowd.plays_on(20);
    println!("{:?}", crowd.audit());
}

fn a_chore_does_not_upgrade_under_an_old_server(program: &Path) {
    let postgres = Postgres::throwaway();
    for database in ["noughts.db", &postgres.url()] {
        let launch = Launch::new(&[]).env("NOUGHTS_DATABASE", database);
        let mut old: Server = launch.clone().program(program).start();
        let mut game = old.game(json!({}));
        let chore = launch.with_args(&["reset-name", &game.x.id()]);
        let complaint = chore.fails();
        assert!(complaint.contains("older"), "{complaint}");
        game.play(&Game::X_WINS);
        old.stop();
        chore.succeeds();
    }
}
