//! Whatever was acknowledged or shown is stored.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::{Run, side_of};
use crate::simulation::evidence::{Exchange, items, number, text};

pub(super) fn were_kept(run: &Run) -> Result<()> {
    for state in &run.evidence.states {
        let is_it = |record: &Value| {
            record["version"] == state.version
                && record["game"]["moves"] == state.moves
                && record["ending"].is_null() != state.has_ended
        };
        ensure!(run.records_ever(&state.room).any(is_it), "a state was never stored: {state:?}");
    }
    for lobby in &run.evidence.lobbies {
        let listing = lobby["group"].as_str().map_or(json!("public"), |it| json!({"group": it}));
        for shown in items(&lobby["waiting"]).iter().chain(items(&lobby["playing"])) {
            let belongs =
                run.records_ever(&shown["room"]).any(|record| record["listing"] == listing);
            ensure!(belongs, "a room is in the wrong lobby: {shown} in {listing}");
        }
    }
    let mut rooms_by_key = BTreeMap::new();
    for create in run.evidence.granted("create") {
        let (key, room) = (text(&create.request["key"]), &create.reply["room"]);
        let first = *rooms_by_key.entry((text(&create.player), key)).or_insert(room);
        ensure!(first == room, "a key made two rooms: {first} and {room}");
    }
    for it in run.evidence.exchanges.iter().filter(|it| it.was_granted()) {
        let kind = text(&it.request["type"]);
        ensure!(is_stored(run, it), "a {kind} was lost: {} got {}", it.request, it.reply);
    }
    Ok(())
}

fn is_stored(run: &Run, exchange: &Exchange) -> bool {
    let Exchange { player, request, reply, .. } = exchange;
    let ending = || run.records(&request["room"]).next_back().map(|record| &record["ending"]);
    let ended_by = |cause| ending().is_some_and(|it| *it == "aborted" || it["won"][1] == cause);
    match text(&request["type"]) {
        "move" => run.records(&request["room"]).any(|record| {
            record["game"]["moves"][number(&request["ply"]) as usize] == request["cell"]
                && number(&record["takebacks"]) == number(&request["takebacks"])
        }),
        "choose" => run.records(&request["room"]).any(|record| {
            record["game"]["chosen"][usize::from(request["ply"] == 5)] == request["choice"]
                && number(&record["takebacks"]) == number(&request["takebacks"])
        }),
        "create" | "join" | "watch" => run
            .records(&reply["room"])
            .any(|record| reply["role"] == "spectator" || side_of(record, player).is_some()),
        "resign" => ended_by("resigned"),
        "claim" => ended_by("abandoned"),
        "cancel" => ending().is_some_and(|ending| *ending == "aborted"),
        "hello" => is_recognised_rightly(run, exchange),
        "rename" => name_stands(run, exchange),
        "forget" => run.tables.name_of(player).is_null(),
        _ => true,
    }
}

/// A token works until its player asks to be forgotten or is lost to a restore, and not once that has been granted.
fn is_recognised_rightly(run: &Run, hello: &Exchange) -> bool {
    let mut forgets = run.evidence.attempts("forget", &hello.player);
    if hello.reply["token"] == hello.request["token"] {
        !forgets.any(|it| it.was_granted() && it.answered_ms < hello.sent_ms)
    } else {
        let is_first = |it: &&Exchange| it.reply["player"]["id"] == hello.player;
        let arrival = run.evidence.asked("hello").find(is_first);
        hello.request["token"].is_null()
            || arrival.is_some_and(|it| it.is_undone)
            || forgets.any(|it| it.sent_ms <= hello.answered_ms)
    }
}

/// The stored name is this one, or one that may have been stored after it.
fn name_stands(run: &Run, rename: &Exchange) -> bool {
    let stored = run.tables.name_of(&rename.player);
    if stored.is_null() {
        return run.evidence.attempts("forget", &rename.player).next().is_some();
    }
    run.evidence.attempts("rename", &rename.player).any(|other| {
        let came_first = other.was_granted() && other.answered_ms < rename.sent_ms;
        other.request["name"] == *stored && !came_first
    })
}
