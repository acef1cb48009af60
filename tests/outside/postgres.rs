//! PostgreSQL as hosts have it: several addresses, a pooler, odd defaults, narrow rights, and
//! games brought over from SQLite.

use std::net::TcpListener;

use noughts_tests::{Game, Launch, Postgres, Server, eventually};
use serde_json::json;

use crate::{assert_has, at_once, items};

pub(crate) fn launch(database: &str) -> Launch {
    Launch::new(&["--no-rate-limits"]).env("NOUGHTS_DATABASE", database)
}

fn name_of(postgres: &Postgres) -> String {
    postgres.query("SELECT current_database()").remove(0)
}

#[track_caller]
fn assert_plays(server: &Server) {
    assert_has!(server.game(json!({})).play(&Game::X_WINS), {"status": "finished"});
}

#[test]
fn a_list_of_hosts_is_searched_for_the_primary_at_the_start_and_after_a_failover() {
    let first = Postgres::throwaway();
    drop(launch(&first.url()).start());
    let second = first.stop_and_copy();
    std::fs::write(second.path("data/standby.signal"), "").unwrap();
    first.resume();
    second.resume();
    // It takes connections, and never says a word.
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let hosts =
        format!("{},{},{}", silent.local_addr().unwrap(), second.address(), first.address());
    let url = first.url().replace(&first.address(), &hosts);
    let server = launch(&format!("{url}?connect_timeout=2&target_session_attrs=primary")).start();
    assert_plays(&server);
    assert_eq!(first.query("SELECT count(*) FROM rooms"), ["1"]);

    first.crash();
    server.await_status("/readyz", 503);
    second.query("SELECT pg_promote()");
    server.await_status("/readyz", 200);
    let mut player = server.connect();
    eventually("every connection has moved", || {
        (player.ask("hello", json!({"protocol": 1}))["type"] == "welcome").then_some(())
    });
    assert_plays(&server);
    assert_eq!(second.query("SELECT count(*) FROM rooms"), ["1"]);
}

#[test]
fn nodes_serve_through_pgbouncer_in_session_mode() {
    let postgres = Postgres::throwaway();
    let (_pooler, url) = postgres.pooler();
    let [a, b] = [(); 2].map(|()| launch(&url).start());
    let mut game = Game::quick(a.guest(), b.guest(), json!({}));
    game.play(&Game::X_WINS);
    // Reactions are not stored, so this one came by way of `LISTEN`.
    game.x.ok("react", json!({"room": game.room, "emote": "good_game"}));
    assert_has!(game.o.pushed("reaction"), {"emote": "good_game"});
}

#[test]
fn a_databases_own_defaults_neither_fail_a_race_nor_weaken_a_commit() {
    let postgres = Postgres::start();
    let name = name_of(&postgres);
    for default in ["default_transaction_isolation = 'repeatable read'", "synchronous_commit = off"]
    {
        postgres.query(&format!("ALTER DATABASE {name} SET {default}"));
    }
    let nodes = [(); 2].map(|()| launch(&postgres.url()).start());
    postgres.query(
        "CREATE TABLE seen (settings TEXT);
         CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO seen VALUES (current_setting('synchronous_commit') || ', ' ||
                current_setting('transaction_isolation') || ', ' || current_setting('statement_timeout'));
            RETURN NULL;
         END $$;
         CREATE TRIGGER noted AFTER INSERT OR UPDATE ON rooms EXECUTE FUNCTION note()",
    );
    let mut owner = nodes[0].guest();
    let room = owner.create(json!({"opponent": "self", "variant": "mnk:15,15,15"}));
    let mut tabs = nodes.each_ref().map(|node| node.resume(&owner));
    for ply in 0..40 {
        let mut replies = at_once(tabs.iter_mut().zip(ply * 2..).collect(), |(tab, cell)| {
            tab.join(&room);
            tab.ask("move", json!({"room": room, "ply": ply, "cell": cell}))
        });
        replies.retain(|reply| reply["code"] != "wrong_ply");
        assert_has!(json!(replies), [{"type": "ok"}]);
    }
    assert_eq!(postgres.query("SELECT DISTINCT * FROM seen"), ["on, read committed, 10s"]);

    // A stronger default stands, and so does what the host asks for by name.
    postgres.query(&format!("ALTER DATABASE {name} SET synchronous_commit = remote_apply"));
    postgres.query("DELETE FROM seen");
    launch(&postgres.url())
        .env("PGOPTIONS", "-c statement_timeout=7s")
        .start()
        .guest()
        .create(json!({}));
    assert_eq!(postgres.query("SELECT * FROM seen"), ["remote_apply, read committed, 7s"]);
}

#[test]
fn pairs_and_variables_reach_the_database_and_start_up_shows_no_password() {
    let postgres = Postgres::throwaway();
    let (name, address) = (name_of(&postgres), postgres.address());
    let (_, port) = address.split_once(':').unwrap();
    let pairs = format!("host=localhost port={port} user=noughts dbname={name}");
    let server = launch(&format!("{pairs} password='{}'", Postgres::PASSWORD)).start();
    assert!(server.stdout().ends_with(&format!("games are kept in PostgreSQL at {address}\n")));

    let options = "application_name=club&sslmode=allow&gssencmode=disable&client_encoding=UTF8";
    let bare = launch(&format!("postgres://noughts@{address}/{name}?{options}"));
    assert!(bare.fails().contains("password"));
    let server = bare.env("PGPASSWORD", Postgres::PASSWORD).start();
    assert_plays(&server);
    let names = "SELECT 1 FROM pg_stat_activity WHERE application_name = 'club'";
    assert!(!postgres.query(names).is_empty());
    assert!(launch(&postgres.url()).env("PGSSLCRL", "list.pem").fails().contains("PGSSLCRL"));
}

#[test]
fn a_role_needs_only_data_rights_and_other_programs_tables_are_left_alone() {
    let postgres = Postgres::throwaway();
    postgres.query(&format!("CREATE ROLE narrow LOGIN PASSWORD '{}'", Postgres::PASSWORD));
    postgres.query("REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    let narrow = launch(&postgres.url().replace("//noughts:", "//narrow:"));
    assert!(narrow.fails().contains("start one node as their owner"));
    drop(launch(&postgres.url()).start());
    assert!(narrow.fails().contains("lacks rights to migrations"));
    postgres.query("GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO narrow");
    assert_plays(&narrow.start());
    postgres.query("REVOKE DELETE ON seeks FROM narrow");
    assert!(narrow.fails().contains("lacks rights to seeks"));

    for table in ["migrations (id SERIAL, batch INTEGER)", "players (shirt INTEGER)"] {
        postgres.query(&format!(
            "DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE TABLE {table}"
        ));
        let complaint = launch(&postgres.url()).fails();
        assert!(complaint.contains("another program's tables"), "{complaint}");
        let tables = "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'";
        assert_eq!(postgres.query(tables), ["1"]);
    }
    postgres.query("CREATE SCHEMA games");
    assert_plays(&launch(&(postgres.url() + "?options=-csearch_path%3Dgames")).start());
}

#[test]
fn a_sqlite_database_is_copied_whole_into_an_empty_postgres() {
    let (postgres, mut small) = (Postgres::start(), Server::start());
    let mut rated = Game::quick(small.guest(), small.hello(json!({"name": "小明"})), json!({}));
    rated.play(&Game::X_WINS);
    small.game(json!({"group": "7b"})).play(&Game::DRAWN);
    let mut live = Game::between(small.resume(&rated.x), small.guest(), json!({"key": "k"}));
    live.play(&Game::X_WINS[..3]);
    rated.o.expect("rename", json!({}), "renamed");
    let class = crate::tournaments::with_a_past(&small);
    let (id, token) = (rated.x.id(), rated.x.token());
    let routes = [
        format!("/api/rooms/{}", rated.room),
        format!("/api/rooms/{}", live.room),
        format!("/api/players/{id}"),
        format!("/api/players/{id}/games"),
        "/api/games".to_owned(),
        "/api/games?group=7b".to_owned(),
        class.route(""),
        class.route("/tournaments/1"),
    ];
    let read =
        |server: &Server| routes.each_ref().map(|route| server.signed_in(&token).json(route));
    small.restart();
    let before = read(&small);
    small.stop();

    let copy = small.launch.with_args(&["copy-to", &postgres.url()]);
    assert!(!copy.succeeds().contains(Postgres::PASSWORD));
    assert!(copy.fails().contains("empty"));
    let file = rusqlite::Connection::open(small.launch.path("noughts.db")).unwrap();
    let tables = "SELECT table_name::TEXT FROM information_schema.tables
        WHERE table_schema = current_schema() AND table_name <> 'migrations'";
    for table in postgres.query(tables) {
        let count = format!("SELECT CAST(count(*) AS TEXT) FROM {table}");
        let rows: String = file.query_one(&count, [], |row| row.get(0)).unwrap();
        assert_eq!(postgres.query(&count), [rows], "{table}");
    }
    let big = launch(&postgres.url()).start();
    assert_eq!(read(&big), before);
    (live.x, live.o) = (big.resume(&live.x), big.resume(&live.o));
    assert_eq!(live.x.create(json!({"key": "k"})), live.room);
    assert_has!(live.play(&Game::X_WINS[3..]), {"status": "finished"});
    Game::quick(big.guest(), big.guest(), json!({})).play(&Game::DRAWN);
    assert_eq!(items(&big.json("/api/games")["games"])[1]["room"], rated.room);
}
