//! Whether start-up and lists care how many games are stored.

use std::time::Instant;

use noughts_tests::{Game, Launch, Server};
use rusqlite::Connection;
use serde_json::json;

use crate::contender::on_disk;
use crate::{print_comparison, print_heading};

const SAMPLES: usize = 41;
const GAMES_PER_PLAYER: u32 = 10;

/// A database of many games, and a player who has a hundredth of them.
struct Archive {
    launch: Launch,
    regular: String,
}

pub(crate) fn run(games: u32) {
    let sizes = [games / 100, games];
    let archives = sizes.map(fill);
    let mut rows = vec![("Start-up", compare(|size| drop(archives[size].launch.start())))];

    let servers = archives.each_ref().map(|archive| archive.launch.start());
    let open = |server: &Server| (0..25).map(|_| server.game(json!({"listed": true}))).collect();
    let _live: [Vec<Game>; 2] = servers.each_ref().map(open);
    let page = |size: usize, route: &str, field: &str| {
        let page = servers[size].json(&route.replace("{id}", &archives[size].regular));
        assert_eq!(page[field].as_array().unwrap().len(), 20, "{route} gave no full page");
    };
    for (title, route, field) in [
        ("The lobby's rooms", "/api/rooms", "rooms"),
        ("Recent public games", "/api/games", "games"),
        ("A player's history", "/api/players/{id}/games", "games"),
        ("The leaderboard", "/api/leaderboard?variant=classic", "players"),
    ] {
        rows.push((title, compare(|size| page(size, route, field))));
    }
    print_heading(&[
        "Median ms with",
        &format!("{} games", sizes[0]),
        &format!("{} games", sizes[1]),
        "Ratio",
    ]);
    for (title, samples) in rows {
        print_comparison(title, &samples);
    }
}

/// The milliseconds of a task on the small archive and on the large, taken in turns.
fn compare(task: impl Fn(usize)) -> [Vec<f64>; 2] {
    let mut samples = [Vec::new(), Vec::new()];
    for turn in 0..2 * SAMPLES {
        let started = Instant::now();
        task(turn % 2);
        samples[turn % 2].push(started.elapsed().as_secs_f64() * 1000.0);
    }
    samples
}

/// Plays one rated game on a real server, and multiplies its rows under new ids.
fn fill(games: u32) -> Archive {
    eprintln!("storing {games} games");
    let mut server = on_disk(&[]).start();
    let mut game = Game::quick(server.guest(), server.guest(), json!({}));
    game.play(&Game::DRAWN);
    let (room, x, o) = (game.room.clone(), game.x.id(), game.o.id());
    drop(game);
    server.stop();

    let database = Connection::open(server.launch.path("noughts.db")).unwrap();
    database.execute_batch("PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000").unwrap();
    let players = games / GAMES_PER_PLAYER;
    let player = |number: &str| format!("printf('p%0{}d', {number})", x.len() - 1);
    let (each, id) = (player("n"), format!("printf('%0{}d', n)", room.len()));
    multiply(
        &database,
        "players",
        players,
        &[("id", &each), ("token_hash", "hex(randomblob(32))")],
    );
    let rating = [
        ("player", &*each),
        ("rating", "1000 + n * 7919 % 1000"),
        ("is_provisional", "0"),
        ("established_until", "1 << 60"),
    ];
    multiply(&database, "ratings", players, &rating);
    let new_x =
        format!("iif(n % 100 = 0 OR n <= 20, '{x}', {})", player(&format!("1 + n % {players}")));
    let new_o = player(&format!("1 + (n + 7) % {players}"));
    let record = format!("replace(replace(record, '{x}', {new_x}), '{o}', {new_o})");
    let record = format!("replace({record}, '{room}', {id})");
    let changes = [
        ("seq", "NULL"),
        ("id", &id),
        ("x_player", &new_x),
        ("o_player", &new_o),
        ("record", &record),
    ];
    multiply(&database, "rooms", games, &changes);
    Archive { launch: server.launch.clone(), regular: x }
}

/// Copies the first row of `rows`, which is a table and perhaps a condition. Each of `changes` sets
/// a column to an expression of the copy's number `n`.
pub(crate) fn multiply(database: &Connection, rows: &str, copies: u32, changes: &[(&str, &str)]) {
    let table = rows.split(' ').next().unwrap();
    let all = database.prepare(&format!("SELECT * FROM {table}")).unwrap();
    let value = |column| changes.iter().find(|(name, _)| *name == column).map_or(column, |c| c.1);
    let values = all.column_names().map(value).collect::<Vec<_>>().join(", ");
    let insert = format!(
        "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {copies})
         INSERT INTO {table} SELECT {values} FROM (SELECT * FROM {rows} LIMIT 1) CROSS JOIN copies"
    );
    database.execute_batch(&insert).unwrap();
}
