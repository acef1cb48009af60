//! What the disk alone asks of a move: one durable update of a small row, with no server around it.

use std::thread::sleep;
use std::time::{Duration, Instant};

use rusqlite::Connection;

use crate::meter::Meter;
use crate::{median, with_spread};

const COMMITS_PER_ROUND: u32 = 1000;
const ROOMS: u32 = 250;
/// About the size of a stored 3x3 room.
const RECORD_BYTES: usize = 500;

/// Commits at the steady rate, with the server's own durability, and says what one costs.
pub(crate) fn describe(per_second: u32, rounds: u16) -> String {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let database = Connection::open(folder.path().join("bare.db")).unwrap();
    database.pragma_update(None, "journal_mode", "WAL").unwrap();
    database.pragma_update(None, "synchronous", "FULL").unwrap();
    database.execute_batch("CREATE TABLE rooms (id INTEGER PRIMARY KEY, record TEXT)").unwrap();
    let mut save = database.prepare("INSERT OR REPLACE INTO rooms VALUES (?1, ?2)").unwrap();
    let mut commit_at_rate = || {
        let (start, gap) = (Instant::now(), Duration::from_secs(1) / per_second);
        let commit = |number: u32| {
            sleep((start + gap * number).saturating_duration_since(Instant::now()));
            let began = Instant::now();
            save.execute((number % ROOMS, format!("{:RECORD_BYTES$?}", began))).unwrap();
            began.elapsed().as_secs_f64() * 1000.0
        };
        Vec::from_iter((0..COMMITS_PER_ROUND).map(commit))
    };
    // The log is slower to write while it is still growing.
    commit_at_rate();
    let mut meter = Meter::new(std::process::id());
    let round = |_| {
        let before = meter.cpu_us();
        let took_ms = median(&commit_at_rate());
        (took_ms, (meter.cpu_us() - before) / f64::from(COMMITS_PER_ROUND))
    };
    let (took_ms, cpu_us): (Vec<_>, Vec<_>) = (0..rounds).map(round).unzip();
    format!(
        "A bare commit takes {} ms, and {} µs of CPU.",
        with_spread(&took_ms),
        with_spread(&cpu_us)
    )
}
