//! Whether cost follows the work: groups in which nothing happens, and renames among many rooms.

use std::time::Duration;

use noughts_tests::{Client, Server};
use serde_json::json;

use crate::contender::on_disk;
use crate::meter::Meter;
use crate::{print_comparison, print_heading};

const WATCHED_FOR: Duration = Duration::from_secs(10);
const ROOMS_PER_GROUP: usize = 10;
const RENAMES: usize = 500;
const UPDATES: usize = 20;
/// Each differs from the last, so that every seek changes its lobby.
const VARIANT_OF_ROUND: [&str; 3] = ["gomoku", "ultimate", "classic"];

pub(crate) async fn run(groups: usize) {
    let sizes = [groups / 10, groups];
    let (few, many) = (costs_with(sizes[0]).await, costs_with(sizes[1]).await);
    let [small, large] =
        sizes.map(|groups| format!("{groups} groups, {} rooms", groups * ROOMS_PER_GROUP));
    print_heading(&["With", &small, &large, "Ratio"]);
    let rows =
        ["Percent of a core while idle", "CPU µs per rename", "CPU µs per seek and lobby update"];
    for (title, (few, many)) in rows.into_iter().zip(few.into_iter().zip(many)) {
        print_comparison(title, &[few, many]);
    }
}

async fn costs_with(groups: usize) -> [Vec<f64>; 3] {
    let server = on_disk(&[]).start();
    let mut members: Vec<Client> = (0..groups).map(|number| member(&server, number)).collect();
    let (mut guest, mut meter) = (server.guest(), Meter::new(server.process.id()));
    let mut cpu_us_of = async |work: &mut dyn FnMut()| {
        let before = meter.settled_cpu_us().await;
        work();
        meter.settled_cpu_us().await - before
    };
    let idle_us = cpu_us_of(&mut || std::thread::sleep(WATCHED_FOR)).await;
    // Reading answers the server's pings, without which it would hang up.
    members.iter_mut().for_each(Client::ping);
    let (mut rename_us, mut update_us) = (Vec::new(), Vec::new());
    for variant in VARIANT_OF_ROUND {
        let mut rename = || (0..RENAMES).for_each(|_| drop(guest.ask("rename", json!({}))));
        rename_us.push(cpu_us_of(&mut rename).await / RENAMES as f64);
        let mut seek_again = || {
            for (number, member) in members.iter_mut().enumerate().take(UPDATES) {
                member.ok("seek", json!({"group": format!("group{number}"), "variant": variant}));
                member.pushed_where("lobby", |lobby| lobby["seeks"][0]["variant"] == variant);
            }
        };
        update_us.push(cpu_us_of(&mut seek_again).await / UPDATES.min(groups) as f64);
    }
    [vec![idle_us / WATCHED_FOR.as_micros() as f64 * 100.0], rename_us, update_us]
}

/// Seeks in a group of their own, follows its lobby, and keeps some rooms in memory.
fn member(server: &Server, number: usize) -> Client {
    let (mut member, group) = (server.guest(), json!({"group": format!("group{number}")}));
    (0..ROOMS_PER_GROUP).for_each(|_| drop(member.create(json!({"opponent": "self"}))));
    member.ok("lobby", group.clone());
    member.ok("seek", group);
    member
}
