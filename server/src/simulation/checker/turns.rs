//! Who has acted and who is to, with Swap2 written out case by case.

use serde_json::Value;

use super::{SIDES, moves};
use crate::simulation::evidence::{items, number, text};

pub(super) fn chosen(record: &Value) -> Vec<&str> {
    items(&record["game"]["chosen"]).iter().map(text).collect()
}

pub(super) fn is_exchanged(record: &Value) -> bool {
    matches!(chosen(record)[..], ["x"] | ["place_two", "o"])
}

/// What may be chosen now.
pub(super) fn choices(record: &Value) -> &'static [&'static str] {
    match (text(&record["game"]["variant"]), moves(record).len(), &chosen(record)[..]) {
        ("swap2", 3, []) => &["x", "o", "place_two"],
        ("swap2", 5, ["place_two"]) => &["x", "o"],
        _ => &[],
    }
}

/// For each move and choice so far, and then for the next, where its player sits now.
fn actors(record: &Value) -> Vec<&'static str> {
    let (opening, first_to_play) = match (text(&record["game"]["variant"]), &chosen(record)[..]) {
        ("swap2", [] | ["o"]) => ("xxxo", 1),
        ("swap2", ["x"]) => ("ooox", 1),
        ("swap2", [_] | [_, "x"]) => ("xxxooox", 1),
        ("swap2", _) => ("oooxxxo", 1),
        _ => ("", 0),
    };
    let opening = opening.chars().map(|seat| SIDES[usize::from(seat == 'o')]);
    let all = opening.chain(SIDES.into_iter().cycle().skip(first_to_play));
    let so_far = moves(record).len() + chosen(record).len();
    all.take(so_far + 1).skip(number(&record["game"]["preset"]) as usize).collect()
}

/// Where the player of each move and choice sits now.
pub(super) fn taken(record: &Value) -> Vec<&'static str> {
    let mut actors = actors(record);
    actors.pop();
    actors
}

pub(super) fn to_act(record: &Value) -> &'static str {
    actors(record).pop().expect("somebody is next")
}

/// Those of [`taken`] that came after both players had acted, if they have.
pub(super) fn once_under_way(record: &Value) -> Option<Vec<&'static str>> {
    let taken = taken(record);
    Some(taken[taken.iter().position(|seat| *seat != taken[0])? + 1..].to_vec())
}
