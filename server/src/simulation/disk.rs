//! A real SQLite, and a journal of every room's record that it ever committed.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::evidence::text;
use crate::store::{SqliteConnection, Statement, StoreResult, Written};

/// Triggers fill the journal, so it has what was committed and nothing that was rolled back.
const WIRING: [&str; 5] = [
    "CREATE TEMP TABLE journal (record TEXT)",
    "CREATE TEMP TRIGGER made AFTER INSERT ON rooms BEGIN INSERT INTO journal VALUES (new.record); END",
    "CREATE TEMP TRIGGER saved AFTER UPDATE OF record ON rooms
        BEGIN INSERT INTO journal VALUES (new.record); END",
    "CREATE TEMP TABLE failing (is_set INTEGER)",
    "CREATE TEMP TRIGGER fails BEFORE UPDATE ON players WHEN EXISTS (SELECT 1 FROM failing)
        BEGIN SELECT RAISE(ABORT, 'a simulated failure of one statement'); END",
];

/// One version of a room. It was decided on between the two times, by the simulation's own clock.
#[derive(Clone)]
pub(super) struct Entry {
    pub record: Value,
    pub queued_ms: u64,
    pub stored_ms: u64,
}

/// Each room's versions, oldest first.
pub(super) type Journal = BTreeMap<String, Vec<Entry>>;

/// Writes that share a commit.
pub(super) struct Group {
    pub writes: Vec<Vec<Statement>>,
    /// When the first of them was asked for.
    pub queued_ms: u64,
    /// Makes any write that changes a player fail, part of the way through.
    pub has_failing_statement: bool,
}

pub(super) struct Disk {
    pub connection: SqliteConnection,
    pub journal: Journal,
    pub happenings: BTreeSet<&'static str>,
}

impl Disk {
    pub(super) fn new() -> Disk {
        let connection = SqliteConnection::in_memory().unwrap();
        WIRING.iter().for_each(|sql| drop(connection.query_json(sql)));
        Disk { connection, journal: Journal::new(), happenings: BTreeSet::new() }
    }

    pub(super) fn commit(
        &mut self,
        group: &Group,
        now_ms: u64,
    ) -> StoreResult<Vec<StoreResult<Written>>> {
        if group.has_failing_statement {
            self.connection.query_json("INSERT INTO failing VALUES (1)");
        }
        let outcomes = self.connection.commit(&group.writes)?;
        if group.has_failing_statement {
            self.connection.query_json("DELETE FROM failing");
        }
        for error in outcomes.iter().filter_map(|outcome| outcome.as_ref().err()) {
            assert!(group.has_failing_statement, "a statement failed by itself: {error}");
            self.happenings.insert("failed statement");
        }
        self.happenings.extend((outcomes.len() > 1).then_some("shared commit"));
        for record in self.connection.query_json("DELETE FROM journal RETURNING record") {
            let history = self.journal.entry(text(&record["id"]).to_owned()).or_default();
            history.push(Entry { record, queued_ms: group.queued_ms, stored_ms: now_ms });
        }
        Ok(outcomes)
    }
}
