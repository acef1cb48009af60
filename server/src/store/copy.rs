//! Moves a whole service from SQLite to PostgreSQL.

use std::path::Path;

use anyhow::{Context, ensure};
use futures_util::future::try_join_all;
use tokio_postgres::Transaction;

use super::postgres::{Target, migrate};
use super::sql::{Value, sql};
use super::{Access, Database, Sqlite};

const ROWS_AT_ONCE: u32 = 2000;

struct Copied {
    count: &'static str,
    /// Each row after its rowid, from those past `$1`.
    select: &'static str,
    insert: &'static str,
}

macro_rules! table {
    ($name:literal, $values:literal) => {
        Copied {
            count: concat!("SELECT count(*) FROM ", $name),
            select: concat!(
                "SELECT rowid, * FROM ",
                $name,
                " WHERE rowid > $1 ORDER BY rowid LIMIT $2"
            ),
            insert: concat!("INSERT INTO ", $name, " VALUES (", $values, ")"),
        }
    };
}

/// The other tables hold only what belongs to running nodes.
const TABLES: [Copied; 5] = [
    table!("heartbeat", "$1, $2, $3"),
    table!("players", "$1, $2, $3, $4, $5, $6, $7, $8, $9"),
    table!("rooms", "$1, $2, $3, $4, $5, $6, $7, $8, $9"),
    table!("ratings", "$1, $2, $3, $4, $5, $6, $7"),
    table!("standings", "$1, $2, $3, $4, $5"),
];

/// Copies in one transaction, so a failure leaves the destination empty.
/// `progress` hears the rows done and the rows in all.
pub(crate) async fn copy_everything(
    file: &Path,
    url: &str,
    mut progress: impl FnMut(u64, u64),
) -> anyhow::Result<u64> {
    let source = Sqlite::open(file, Access::Retire)?;
    let target = Target::parse(url)?;
    let mut client = migrate(&target).await?;
    let transaction = client.transaction().await?;
    require_unused(&transaction).await?;
    let (mut done, mut total) = (0, 0);
    for table in &TABLES {
        total += source.read(sql!(table.count)).await?.remove(0).take::<u64>()?;
    }
    for table in &TABLES {
        let insert = transaction.prepare(table.insert).await?;
        let mut last_rowid = 0i64;
        loop {
            let mut rows = Vec::<Vec<Value>>::new();
            for mut row in source.read(sql!(table.select, last_rowid, ROWS_AT_ONCE)).await? {
                last_rowid = row.take()?;
                rows.push(row.rest());
            }
            if rows.is_empty() {
                break;
            }
            try_join_all(rows.iter().map(|row| transaction.execute_raw(&insert, row))).await?;
            done += rows.len() as u64;
            progress(done, total);
        }
    }
    let finish =
        "SELECT setval(pg_get_serial_sequence('rooms', 'seq'), max(seq)) FROM rooms; ANALYZE";
    transaction.batch_execute(finish).await?;
    transaction.commit().await?;
    Ok(done)
}

async fn require_unused(destination: &Transaction<'_>) -> anyhow::Result<()> {
    let prepare =
        "SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0;
        LOCK heartbeat, players, rooms";
    destination.batch_execute(prepare).await?;
    let ask = "SELECT EXISTS (SELECT 1 FROM players) OR EXISTS (SELECT 1 FROM rooms)";
    let is_used: bool = destination.query_one(ask, &[]).await?.get(0);
    ensure!(!is_used, "the PostgreSQL database already has players or games; use an empty one");
    destination.batch_execute("DELETE FROM heartbeat").await.context("cannot prepare it")
}
