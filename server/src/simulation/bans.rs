//! A ban reaches every connection on every node, whatever is lost or fails on its way.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use futures_util::future::join_all;
use futures_util::{SinkExt, StreamExt};
use noughts_protocol::ErrorCode;
use serde_json::{Value, json};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::Message;

use super::client::Client;
use super::world::{VISITORS_ADDRESS, World};
use super::{in_virtual_time, seeds};
use crate::values::{HOUR_MS, Token};

const NODES: usize = 3;
const TABS: usize = 24;
/// The tabs arrive over this time, and the ban comes in the middle of it.
const ARRIVALS_MS: u64 = 1000;
/// Longer than the steady looks at letters and at bans are apart.
const SETTLED: Duration = Duration::from_secs(3);

/// Says `hello`, and stays for as long as it is let. Gives whether it was welcomed.
async fn visit(world: Arc<World>, node: usize, token: Value) -> bool {
    sleep(Duration::from_millis(world.faults.below(ARRIVALS_MS))).await;
    let mut socket = world.connect(node).await.unwrap();
    let hello = json!({"type": "hello", "protocol": 1, "token": token});
    socket.send(Message::text(hello.to_string())).await.unwrap();
    let reply = socket.next().await.unwrap().unwrap();
    let is_welcome = reply.to_text().unwrap().contains(r#""type":"welcome""#);
    while is_welcome && socket.next().await.is_some_and(|packet| packet.is_ok()) {}
    is_welcome
}

/// What each node says to a `hello`: the type of its reply, or the code of its refusal.
async fn greetings(world: &World, token: &Value) -> Vec<Value> {
    let greeting = async |node| {
        let mut client = Client { socket: world.connect(node).await.unwrap(), token: Value::Null };
        let reply = client.ask(json!({"type": "hello", "protocol": 1, "token": token})).await;
        reply.get("code").unwrap_or(&reply["type"]).clone()
    };
    join_all((0..NODES).map(greeting)).await
}

/// Gives how many tabs got in before the ban held.
async fn ban_and_lift(seed: u64, kind: &str, refusal: &str) -> Result<usize> {
    let world = World::start(seed, NODES).await;
    let (office, operator) = (world.nodes().remove(0), IpAddr::from([192, 0, 2, 1]).into());
    let token = Client::arrive(&world, 0, &Value::Null).await.token;
    let mut ban = json!({"kind": kind, "duration_ms": HOUR_MS});
    match kind {
        "ban" => ban["player"] = json!(Token::parse(token.as_str().unwrap()).unwrap().0),
        _ => ban["network"] = json!(VISITORS_ADDRESS),
    }
    let ban = serde_json::from_value(ban)?;

    world.faults.set_active(true);
    let tab = |tab| tokio::spawn(visit(world.clone(), tab % NODES, token.clone()));
    let tabs = join_all((0..TABS).map(tab));
    sleep(Duration::from_millis(ARRIVALS_MS / 2)).await;
    while office
        .take_measure(&ban, operator)
        .await
        .is_err_and(|it| it.code == ErrorCode::Unavailable)
    {}
    sleep(SETTLED).await;
    world.heal().await;
    let tabs = timeout(SETTLED, tabs).await.context("a banned tab stayed")?;
    ensure!(greetings(&world, &token).await == [refusal; NODES], "a banned visitor got in");

    for measure in world.query("SELECT json_quote(id) FROM measures") {
        office.undo_measure(measure.as_str().unwrap()).await.unwrap();
    }
    sleep(SETTLED).await;
    ensure!(greetings(&world, &token).await == ["welcome"; NODES], "a lifted ban still held");
    Ok(tabs.into_iter().filter(|was_welcomed| *was_welcomed.as_ref().unwrap()).count())
}

#[test]
fn bans_survive_their_faults() {
    for (kind, refusal) in [("ban", "banned"), ("ban_address", "address_banned")] {
        for seed in seeds(0..12) {
            let shown_out = in_virtual_time(ban_and_lift(seed, kind, refusal));
            let shown_out =
                shown_out.unwrap_or_else(|fault| panic!("{kind}, seed {seed}: {fault}"));
            assert!(shown_out > 0, "{kind}, seed {seed}: nobody was in to be shown out");
        }
    }
}
