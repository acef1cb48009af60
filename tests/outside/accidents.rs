//! The SQLite file is deleted or replaced under a running server.

use std::fs;
use std::path::PathBuf;

use noughts_tests::{Game, Server, eventually};
use serde_json::json;

use crate::assert_has;

/// A game with four moves, of which `backup.db` has two.
fn backed_up_game() -> (Server, Game) {
    let server = Server::with(&["--no-rate-limits"]);
    let mut game = server.game(json!({}));
    game.play(&Game::DRAWN[..2]);
    server.launch.with_args(&["backup", "backup.db"]).succeeds();
    game.play(&Game::DRAWN[2..4]);
    (server, game)
}

fn file(server: &Server, suffix: &str) -> PathBuf {
    server.launch.path(&format!("noughts.db{suffix}"))
}

#[track_caller]
fn assert_refuses(server: &Server, game: &mut Game, cause: &str) {
    game.x.refused("move", json!({"room": game.room, "ply": 4, "cell": 1}), "unavailable");
    game.o.refused("create", json!({}), "unavailable");
    server.get("/readyz").refusal(503, "unavailable");
    eventually("the log says why", || server.log().contains(cause).then_some(()));
}

#[track_caller]
fn assert_holds(server: &Server, database: &str, game: &Game, plies: usize) {
    let server = server.launch.with_args(&["--database", database]).start();
    assert_has!(server.room(&game.room), {"moves": Game::DRAWN[..plies]});
}

#[test]
fn a_deleted_file_is_rescued() {
    for suffixes in [&[""][..], &["", "-wal", "-shm", "-lock"]] {
        let (mut server, mut game) = backed_up_game();
        suffixes.iter().for_each(|suffix| fs::remove_file(file(&server, suffix)).unwrap());
        assert_refuses(&server, &mut game, "was deleted");
        assert!(server.stop().contains("noughts.db.rescued-1"));
        assert_holds(&server, "noughts.db.rescued-1", &game, 4);
    }
}

#[test]
fn a_file_that_is_moved_away_or_loses_its_log_is_made_whole() {
    for suffix in ["-wal", "-shm"] {
        let (mut server, game) = backed_up_game();
        fs::remove_file(file(&server, suffix)).unwrap();
        // Though nobody asks for anything.
        eventually("it is noticed", || server.log().contains("is now in").then_some(()));
        server.await_status("/readyz", 503);
        server.process.kill();
        assert_holds(&server, "noughts.db", &game, 4);
    }
    let (mut server, mut game) = backed_up_game();
    fs::rename(file(&server, ""), server.launch.path("moved.db")).unwrap();
    assert_refuses(&server, &mut game, "moved");
    server.process.kill();
    assert_holds(&server, "moved.db", &game, 4);
}

#[test]
fn a_backup_moved_or_copied_over_the_file_is_unharmed() {
    for (is_moved, signal) in [(true, "TERM"), (true, "KILL"), (false, "TERM"), (false, "KILL")] {
        let (mut server, mut game) = backed_up_game();
        let backup = fs::read(server.launch.path("backup.db")).unwrap();
        if is_moved {
            fs::rename(server.launch.path("backup.db"), file(&server, "")).unwrap();
        } else {
            fs::write(file(&server, ""), &backup).unwrap();
        }
        assert_refuses(&server, &mut game, if is_moved { "replaced" } else { "overwritten" });
        server.process.signal(signal);
        server.process.exit_status();
        assert!(fs::read(file(&server, "")).unwrap() == backup, "the backup was changed");
        assert_holds(&server, "noughts.db", &game, 2);
        assert_holds(&server, "noughts.db.rescued-1", &game, 4);
    }
}

#[test]
fn a_plain_copy_from_an_earlier_run_is_noticed_too() {
    let (mut server, mut game) = backed_up_game();
    server.stop();
    let copy = fs::read(file(&server, "")).unwrap();
    server.restart();
    (game.x, game.o) = (server.resume(&game.x), server.resume(&game.o));
    fs::write(file(&server, ""), &copy).unwrap();
    assert_refuses(&server, &mut game, "overwritten");
    server.stop();
    assert!(fs::read(file(&server, "")).unwrap() == copy, "the copy was changed");
}

#[test]
fn a_plain_copy_from_before_the_last_checkpoint_is_noticed_too() {
    let (server, mut game) = backed_up_game();
    let other = rusqlite::Connection::open(file(&server, "")).unwrap();
    let checkpoint = || other.query_one("PRAGMA wal_checkpoint(FULL)", [], |_| Ok(())).unwrap();
    let mark = || other.query_one("PRAGMA schema_version", [], |row| row.get::<_, u32>(0)).unwrap();
    let mut write = || drop(game.x.ask("rename", json!({})));
    checkpoint();
    let (copy, first_mark) = (fs::read(file(&server, "")).unwrap(), mark());
    eventually("the mark rises", || {
        write();
        (mark() > first_mark).then_some(())
    });
    checkpoint();
    write();
    fs::write(file(&server, ""), &copy).unwrap();
    assert_refuses(&server, &mut game, "overwritten");
}

#[test]
fn a_backup_put_beside_a_killed_servers_log_is_not_mixed_with_it() {
    let (mut server, game) = backed_up_game();
    server.process.kill();
    fs::rename(server.launch.path("backup.db"), file(&server, "")).unwrap();
    assert_holds(&server, "noughts.db", &game, 2);
}

#[test]
fn what_other_programs_rightly_do_to_the_file_is_no_accident() {
    let (server, mut game) = backed_up_game();
    let other = rusqlite::Connection::open(file(&server, "")).unwrap();
    let chores = ["CREATE INDEX extra ON players (name)", "DROP INDEX extra; VACUUM", "ANALYZE"];
    for (chore, cell) in chores.into_iter().zip(&Game::DRAWN[4..]) {
        other.execute_batch(chore).unwrap();
        other.query_one("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(())).unwrap();
        game.play(&[*cell]);
    }
    drop(other);
    server.launch.with_args(&["reset-name", &game.x.id()]).succeeds();
    fs::File::open(file(&server, "")).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_has!(game.play(&Game::DRAWN[7..]), {"status": "finished"});
}
