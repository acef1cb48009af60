//! The same nodes and faults, under a hosted group that plays one tournament after another.

use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use super::evidence::{Evidence, Story, items, number};
use super::planted::assert_complaint;
use super::whims::{Whims, is_to_move};
use super::world::World;
use super::{in_virtual_time, run_all, simulate};
use crate::groups::Rounds;
use crate::values::{DAY_MS, Group};

const CODE: &str = "cup";
/// More than a round robin of all players has.
const MAX_ROUNDS: usize = 20;

/// What four seeds must come across between them.
const EXPECTED: &str = "unavailable, restore, next_round, leave_group, remove_member, \
    end_tournament, line, resigned, walkover, ruled, no show, adjudicated, bye, later round";

impl Whims {
    pub(super) fn next_in_cup(&mut self, evidence: &Evidence, tab: usize) -> Option<Value> {
        let view = &evidence.tabs[tab];
        let (me, group) = (&view.player, &view.group["hosted"]);
        let is_member = items(&group["members"]).iter().any(|member| member["id"] == *me);
        let games = Vec::from_iter(view.rooms.values().filter(|it| it["status"] == "playing"));
        let mut request = match self.faults.below(200) {
            _ if view.group.is_null() => json!({"type": "follow_group"}),
            _ if group.is_null() => json!({"type": "create_group"}),
            0..40 if !is_member => json!({"type": "join_group"}),
            40..100 if group["host"]["id"] == *me => self.next_as_host(group)?,
            0..2 => json!({"type": "leave_group"}),
            2 if self.faults.below(4) == 0 => json!({"type": "forget"}),
            3..12 => json!({"type": "resign", "room": self.pick(&games)?["room"]}),
            _ => return self.play(games.into_iter().find(|state| is_to_move(state, me))?),
        };
        request["group"] = json!(CODE);
        Some(request)
    }

    fn next_as_host(&self, group: &Value) -> Option<Value> {
        let tournament = &group["tournament"];
        let anyone_in = |list: &Value| self.pick(items(list)).map(|it| it["id"].clone());
        Some(match self.faults.below(40) {
            0..10 if tournament["status"] != "playing" => {
                json!({"type": "set_group", "variant": self.pick(&["classic", "classic", "swap2"])})
            }
            _ if tournament["status"] != "playing" => json!({
                "type": "start_tournament",
                "format": self.pick(&["swiss", "round_robin"]),
                "games": self.pick(&[1, 2]),
                "automatic": self.pick(&[true, false]),
                "break_ms": self.pick(&[0, 700]),
            }),
            0 => json!({"type": "end_tournament"}),
            1 => json!({"type": "remove_member", "player": anyone_in(&group["members"])?}),
            2..8 => json!({"type": "readmit_member", "player": anyone_in(&group["removed"])?}),
            8..14 => {
                let game = self.pick(items(&tournament["games"]))?;
                let (field, value) =
                    self.pick(&[("winner", game["o"].clone()), ("draw", json!(true))])?;
                json!({"type": "end_game", "room": game["room"], field: value})
            }
            _ => json!({"type": "next_round", "round": number(&tournament["round"]) + 1}),
        })
    }
}

/// As it is stored, or null.
pub(super) async fn group(world: &World) -> Result<Value> {
    Ok(json!(world.nodes()[0].groups.info(&Group::from_store(CODE), Rounds::Current).await?))
}

/// With everyone gone, lets time pass until no tournament is left to play. Gives all that were
/// kept, as the server shows them.
pub(super) async fn play_out(world: &World) -> Result<Vec<Value>> {
    for _ in 0..MAX_ROUNDS {
        if group(world).await?["tournament"]["status"] != "playing" {
            break;
        }
        world.skip_ahead(100 * DAY_MS);
        tokio::time::sleep(Duration::from_secs(2)).await;
    }
    let (groups, code) = (world.nodes()[0].groups.clone(), Group::from_store(CODE));
    let mut all = Vec::new();
    for place in 1..=number(&group(world).await?["tournaments"]) as u32 {
        all.extend(groups.tournament(&code, place, Rounds::All).await?.map(|it| json!(it)));
    }
    Ok(all)
}

#[test]
fn tournaments_survive_their_faults() {
    run_all(Story::Cup, |seed| if seed % 4 < 2 { 1 } else { 3 }, EXPECTED.split(", "));
}

#[test]
fn nodes_that_save_a_group_without_regard_to_its_stamp_are_caught() {
    let verdict = |seed| {
        in_virtual_time(async {
            let world = World::start(seed, 3).await;
            world.query(
                "CREATE TEMP TRIGGER bug AFTER UPDATE OF record ON hosted_groups
                 BEGIN UPDATE hosted_groups SET stamp = 0; END",
            );
            simulate(world, Story::Cup).await?.check()
        })
    };
    // It shows as a round paired twice or as a lost result, whichever race comes first.
    let found = (0..4).find_map(|seed| verdict(seed).err()).expect("the checker passed it");
    assert!(!format!("{found:#}").contains("panic"), "{found:#}");
}

#[test]
fn a_round_paired_twice_and_a_result_lost_or_counted_twice_are_caught() {
    let sound = super::run(Story::Cup, 0, 1).unwrap();
    let mut run = sound.clone();
    let history = run.journal.values().next().unwrap().clone();
    run.journal.insert("another room".into(), history);
    assert_complaint("a round was paired twice", run.check());

    let is_decided = |it: &Value| items(&it["games"]).iter().any(|game| game["result"] == "won");
    let place = sound.tournaments.iter().position(is_decided).unwrap();
    let mut run = sound.clone();
    for game in run.tournaments[place]["games"].as_array_mut().unwrap() {
        game["result"] = json!("void");
    }
    assert_complaint("a wrong result", run.check());
    for miscount in [1, -1] {
        let mut run = sound.clone();
        let best = &mut run.tournaments[place]["standings"][0];
        best["wins"] = json!(number(&best["wins"]) + miscount);
        assert_complaint("a wrong score", run.check());
    }
}
