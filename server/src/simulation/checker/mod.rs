//! Holds what the players were told against what the database kept. It reads both as plain JSON,
//! and has its own rules of play and its own clock, so it shares no mistake with the server.

mod board;
mod endings;
mod live;
mod promises;
mod results;
mod tournaments;
mod turns;

use std::collections::BTreeSet;
use std::mem::take;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use self::board::Board;
pub(super) use self::live::{all_is_at_rest, everyone_caught_up, nothing_is_overdue, straggler};
use super::disk::{Entry, Journal, Restore};
use super::evidence::{Evidence, items, number, text};
use super::world::World;

const SIDES: [&str; 2] = ["x", "o"];

/// All that a finished simulation leaves.
#[derive(Clone)]
pub(super) struct Run {
    pub evidence: Evidence,
    pub journal: Journal,
    pub tables: Tables,
    /// As the server shows them.
    pub tournaments: Vec<Value>,
    pub undone: Journal,
    pub restores: Vec<Restore>,
    happenings: BTreeSet<&'static str>,
}

/// The rows that are stored now.
#[derive(Clone)]
pub(super) struct Tables {
    pub players: Vec<Value>,
    pub ratings: Vec<Value>,
    pub standings: Vec<Value>,
}

impl Tables {
    pub(super) fn read(world: &World) -> Tables {
        let rows = |table: &str, columns: &str| {
            let fields: Vec<_> = columns.split(' ').map(|it| format!("'{it}', {it}")).collect();
            world.query(&format!("SELECT json_object({}) FROM {table}", fields.join(", ")))
        };
        Tables {
            players: rows("players", "id name wins draws losses"),
            ratings: rows("ratings", "player variant rating games"),
            standings: rows("standings", "player group_code wins draws losses"),
        }
    }

    /// Null for a player who has been deleted.
    fn name_of(&self, player: &Value) -> &Value {
        self.players.iter().find(|row| row["id"] == *player).map_or(&Value::Null, |it| &it["name"])
    }
}

impl Run {
    pub(super) fn gather(world: &World, mut evidence: Evidence, tournaments: Vec<Value>) -> Run {
        let tables = Tables::read(world);
        let disk = &mut *world.faults.disk.lock();
        for exchange in &mut evidence.exchanges {
            exchange.is_undone = disk.restores.iter().any(|restore| {
                exchange.answered_ms >= restore.copied_ms && exchange.sent_ms <= restore.restored_ms
            });
        }
        let (journal, undone) = (take(&mut disk.journal), take(&mut disk.undone));
        let (restores, happenings) = (take(&mut disk.restores), take(&mut disk.happenings));
        Run { evidence, journal, tables, tournaments, undone, restores, happenings }
    }

    /// Gives the kinds of event that the run came across.
    pub(super) fn check(&self) -> Result<BTreeSet<String>> {
        let mut seen: BTreeSet<_> = self.happenings.iter().map(|&it| it.to_owned()).collect();
        seen.extend(tournaments::add_up(self)?.into_iter().map(str::to_owned));
        for (room, history) in &self.journal {
            ensure!(history[0].record["version"] == 1, "{room} has no beginning");
            let first = &history[0].record;
            ensure!(start_is_legal(first), "an illegal step among the given moves of {first}");
            for step in history.windows(2) {
                let (old, new) = (&step[0].record, &step[1].record);
                let is_legal = step_is_legal(old, new) || self.is_renumbering(old, &step[1]);
                ensure!(is_legal, "an illegal step: {old} became {new}");
            }
            let last = &history[history.len() - 1].record;
            let kind = endings::judge(history, self).with_context(|| last.to_string())?;
            if matches!(kind, "line" | "full") {
                seen.insert(format!("{} played out", text(&last["game"]["variant"])));
            }
            let extras = [("takebacks", "takeback"), ("rematch", "rematch"), ("ratings", "rated")];
            let extras = extras.iter().filter(|(field, _)| !last[field].is_null());
            seen.extend(extras.map(|&(_, name)| name).chain([kind]).map(str::to_owned));
            seen.extend(turns::is_exchanged(last).then(|| "exchange".to_owned()));
            let next = last["rematch"].as_str();
            ensure!(next.is_none_or(|it| self.journal.contains_key(it)), "a rematch has no room");
        }
        promises::were_kept(self)?;
        results::were_counted_once(self)?;
        for exchange in &self.evidence.exchanges {
            let (kind, code) = (&exchange.request["type"], &exchange.reply["code"]);
            seen.insert(text(if exchange.was_granted() { kind } else { code }).to_owned());
        }
        seen.extend((!self.tables.standings.is_empty()).then(|| "standings".to_owned()));
        Ok(seen)
    }

    /// After a restore, a room may skip the versions that its followers have already seen.
    fn is_renumbering(&self, old: &Value, new: &Entry) -> bool {
        let mut renumbered = old.clone();
        renumbered["version"] = new.record["version"].clone();
        self.restores.iter().any(|restore| restore.restored_ms <= new.stored_ms)
            && number(&new.record["version"]) > number(&old["version"])
            && new.record == renumbered
    }

    /// With those that a restore took back, which a node may show until it notices.
    fn records_ever(&self, room: &Value) -> impl Iterator<Item = &Value> {
        let undone = self.undone.get(text(room)).into_iter().flatten();
        self.records(room).chain(undone.map(|entry| &entry.record))
    }

    fn records(&self, room: &Value) -> impl DoubleEndedIterator<Item = &Value> {
        self.journal.get(text(room)).into_iter().flatten().map(|entry| &entry.record)
    }
}

fn moves(record: &Value) -> &[Value] {
    items(&record["game"]["moves"])
}

fn player_at<'a>(record: &'a Value, side: &str) -> &'a Value {
    &record["seats"][side]["player"]
}

fn side_of(record: &Value, player: &Value) -> Option<&'static str> {
    SIDES.into_iter().find(|side| player_at(record, side) == player)
}

fn start_is_legal(first: &Value) -> bool {
    moves(first).iter().enumerate().all(|(ply, cell)| {
        let mut before = first.clone();
        before["game"]["moves"] = moves(first)[..ply].into();
        Board::of(&before).allows(number(cell))
    })
}

fn step_is_legal(old: &Value, new: &Value) -> bool {
    let (before, after) = (moves(old), moves(new));
    let (chosen_before, chosen) = (turns::chosen(old), turns::chosen(new));
    let is_legal = match number(&new["takebacks"]) - number(&old["takebacks"]) {
        0 if after == before => {
            chosen == chosen_before
                || chosen.split_last().is_some_and(|(choice, rest)| {
                    rest == chosen_before && turns::choices(old).contains(choice)
                })
        }
        0 => {
            let is_allowed = |(cell, rest)| rest == before && Board::of(old).allows(number(cell));
            after.split_last().is_some_and(is_allowed)
                && turns::choices(old).is_empty()
                && chosen == chosen_before
        }
        1 => {
            // The asker's last turn, and only the other player's after it.
            let undone = turns::taken(old).into_iter().skip(turns::taken(new).len());
            let undone = Vec::from_iter(undone);
            before.starts_with(after)
                && chosen_before.starts_with(&chosen)
                && undone.split_first().is_some_and(|(asker, rest)| !rest.contains(asker))
                && old["ratings"].is_null()
        }
        _ => false,
    };
    let crosses = turns::is_exchanged(old) != turns::is_exchanged(new);
    let seats = json!({"x": old["seats"][SIDES[usize::from(crosses)]], "o": old["seats"][SIDES[usize::from(!crosses)]]});
    let is_final = |field: &str| old["ending"].is_null() || new[field] == old[field];
    is_legal
        && number(&new["version"]) == number(&old["version"]) + 1
        && new["game"]["variant"] == old["game"]["variant"]
        && (turns::taken(old).is_empty() || new["seats"] == seats)
        && ["ending", "game", "ratings"].into_iter().all(is_final)
        && (old["rematch"].is_null() || new["rematch"] == old["rematch"])
}
