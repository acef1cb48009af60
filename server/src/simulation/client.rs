//! A connection that a story drives step by step.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Message;

use super::world::{Socket, World};

pub(super) struct Client {
    pub socket: Socket,
    pub token: Value,
}

impl Client {
    pub(super) async fn arrive(world: &World, node: usize, token: &Value) -> Client {
        let mut client = Client { socket: world.connect(node).await.unwrap(), token: Value::Null };
        client.token =
            client.ask(json!({"type": "hello", "protocol": 1, "token": token})).await["token"]
                .take();
        client
    }

    pub(super) async fn until(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let wait = async {
            loop {
                if let Message::Text(text) = self.socket.next().await.unwrap().unwrap() {
                    let message = serde_json::from_str(&text).unwrap();
                    if is_wanted(&message) {
                        return message;
                    }
                }
            }
        };
        timeout(Duration::from_secs(300), wait).await.expect("it never came")
    }

    pub(super) async fn ask(&mut self, mut request: Value) -> Value {
        request["id"] = 1.into();
        self.socket.send(Message::text(request.to_string())).await.unwrap();
        self.until(|message| message["id"] == 1).await
    }

    pub(super) async fn play(&mut self, room: &Value, ply: u32, cell: u32) -> Value {
        self.ask(json!({"type": "move", "room": room, "ply": ply, "cell": cell})).await
    }

    pub(super) async fn state_of(&mut self, room: &Value) -> Value {
        self.ask(json!({"type": "join", "room": room})).await;
        self.until(|message| message["type"] == "state").await
    }
}
