//! One connection to any contender, in that contender's own protocol.
//!
//! Replies are scanned rather than parsed, so that the load costs little and the same for all.

use std::sync::atomic::{AtomicU64, Ordering};

use futures_util::{SinkExt, StreamExt};
use noughts_tests::PATIENCE;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;

use crate::contender::{Contender, Venue};
use crate::floor::small_buffers;

// The first byte of a Colyseus frame.
const JOIN_ROOM: u8 = 10;
const ROOM_DATA: u8 = 13;
const ROOM_STATE: u8 = 14;
const ROOM_STATE_PATCH: u8 = 15;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role<'a> {
    /// Makes a room and plays X.
    Host,
    Guest(&'a str),
    Spectator(&'a str),
}

pub(crate) struct Seat {
    contender: Contender,
    socket: WebSocketStream<TcpStream>,
    pub(crate) room: String,
    /// How many moves this connection has been told of.
    ply: usize,
}

impl Seat {
    pub(crate) async fn take(venue: Venue, role: Role<'_>) -> Seat {
        static ROOMS: AtomicU64 = AtomicU64::new(0);
        let mut room = match role {
            Role::Host => format!("room{:08}", ROOMS.fetch_add(1, Ordering::Relaxed)),
            Role::Guest(room) | Role::Spectator(room) => room.to_owned(),
        };
        let path = match venue.contender {
            Contender::Floor | Contender::Noughts | Contender::Earlier => "/ws".to_owned(),
            Contender::Colyseus => reserve(venue, role, &mut room).await,
            _ => "/socket.io/?EIO=4&transport=websocket".to_owned(),
        };
        let mut seat = Seat::connect(venue, &path).await;
        seat.room = room;
        seat.enter(role).await;
        seat
    }

    /// A new player's room on Noughts, created with these fields.
    pub(crate) async fn create(venue: Venue, fields: Value) -> Seat {
        let mut seat = Seat::connect(venue, "/ws").await;
        seat.enter_noughts(fields).await;
        seat
    }

    async fn connect(venue: Venue, path: &str) -> Seat {
        // From one address alone, finding a free port takes the kernel milliseconds past 14,000.
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, rand::random_range(1..=64)], 0).into()).unwrap();
        let stream = socket.connect(venue.address).await.expect("a connection");
        stream.set_nodelay(true).unwrap();
        let url = format!("ws://{}{path}", venue.address);
        let socket = tokio_tungstenite::client_async_with_config(url, stream, small_buffers());
        let socket = socket.await.expect("a WebSocket").0;
        Seat { contender: venue.contender, socket, room: String::new(), ply: 0 }
    }

    async fn enter(&mut self, role: Role<'_>) {
        let room = self.room.clone();
        match self.contender {
            Contender::Floor => drop(self.exchange(room, "joined").await),
            Contender::Noughts | Contender::Earlier => {
                let request = match role {
                    Role::Host => json!({"type": "create", "side": "x"}),
                    Role::Guest(_) => json!({"type": "join", "room": room}),
                    Role::Spectator(_) => json!({"type": "watch", "room": room}),
                };
                self.enter_noughts(request).await;
            }
            Contender::SocketIo => {
                self.read().await;
                self.exchange("40", "sid").await;
                self.exchange(format!("42{}", json!(["join", room])), "joined").await;
            }
            Contender::Colyseus => {
                while self.read().await.into_data()[0] != JOIN_ROOM {}
                self.send(vec![JOIN_ROOM]).await;
                while self.read().await.into_data()[0] != ROOM_STATE {}
            }
            Contender::BoardgameIo => {
                let player = match role {
                    Role::Host => Some("0"),
                    Role::Guest(_) => Some("1"),
                    Role::Spectator(_) => None,
                };
                self.read().await;
                self.exchange("40/table,", "sid").await;
                let sync = json!(["sync", room, player, null, 2]);
                self.exchange(format!("42/table,{sync}"), "\"sync\"").await;
            }
        }
    }

    async fn enter_noughts(&mut self, request: Value) {
        self.exchange(r#"{"type":"hello","protocol":1}"#, "\"welcome\"").await;
        let joined = self.exchange(request.to_string(), "\"joined\"").await;
        self.room = between(&joined, r#""room":""#, '"').expect("a room").to_owned();
    }

    pub(crate) async fn play(&mut self, ply: usize, cell: u8) {
        let (room, player) = (&self.room, ply % 2);
        let message: Message = match self.contender {
            Contender::Floor | Contender::Noughts | Contender::Earlier => {
                format!(r#"{{"type":"move","room":"{room}","ply":{ply},"cell":{cell}}}"#).into()
            }
            Contender::SocketIo => format!(r#"42["move",{cell}]"#).into(),
            // The name and the cell, in MessagePack.
            Contender::Colyseus => [&[ROOM_DATA, 0xa4][..], b"move", &[cell]].concat().into(),
            Contender::BoardgameIo => {
                let mark = format!(r#"{{"type":"mark","args":[{cell}],"playerID":"{player}"}}"#);
                let action = format!(r#"{{"type":"MAKE_MOVE","payload":{mark}}}"#);
                format!(r#"42/table,["update",{action},{ply},"{room}","{player}"]"#).into()
            }
        };
        self.send(message).await;
    }

    /// Reads until this connection has been told of this many moves.
    pub(crate) async fn hear_of(&mut self, moves: usize) {
        while self.ply < moves {
            let message = self.read().await;
            self.ply = self.moves_in(&message).unwrap_or(self.ply);
        }
    }

    fn moves_in(&self, message: &Message) -> Option<usize> {
        let number = |field: &str| -> Option<usize> {
            message.to_text().ok()?.rsplit_once(field)?.1.split([',', '}']).next()?.parse().ok()
        };
        match (self.contender, message) {
            (Contender::Floor, _) => Some(number(r#""ply":"#)? + 1),
            (Contender::SocketIo, _) => number(r#""ply":"#),
            // The last such field is in the move's log entry, and names the state before it.
            (Contender::BoardgameIo, _) => number(r#""_stateID":"#).map(|before| before + 1),
            (Contender::Colyseus, Message::Binary(frame)) => {
                (frame[0] == ROOM_STATE_PATCH).then_some(self.ply + 1)
            }
            (Contender::Noughts, Message::Text(text)) => {
                assert!(!text.contains(r#""type":"error""#), "{text}");
                Some(between(text, r#""moves":["#, ']')?.split_terminator(',').count())
            }
            _ => None,
        }
    }

    pub(crate) async fn leave(mut self) {
        let _ = self.socket.close(None).await;
        while let Some(Ok(_)) = self.socket.next().await {}
    }

    pub(crate) async fn send(&mut self, message: impl Into<Message>) {
        self.socket.send(message.into()).await.expect("an open socket");
    }

    /// The next message that is not a keep-alive.
    pub(crate) async fn read(&mut self) -> Message {
        loop {
            match tokio::time::timeout(PATIENCE, self.socket.next()).await {
                Ok(Some(Ok(Message::Text(text)))) if text == "2" => self.send("3").await,
                Ok(Some(Ok(Message::Ping(_)))) => {}
                Ok(Some(Ok(message))) if !message.is_close() => return message,
                other => panic!("{} stopped talking: {other:?}", self.contender.name()),
            }
        }
    }

    async fn exchange(&mut self, request: impl Into<Message>, sign: &str) -> String {
        self.send(request).await;
        loop {
            let reply = self.read().await.to_string();
            assert!(!reply.contains(r#""type":"error""#), "{reply}");
            if reply.contains(sign) {
                return reply;
            }
        }
    }
}

fn between<'a>(text: &'a str, start: &str, end: char) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// Colyseus hands out seats over HTTP. Returns the path at which to take this one.
async fn reserve(venue: Venue, role: Role<'_>, room: &mut String) -> String {
    let route = if role == Role::Host { "create/table".into() } else { format!("joinById/{room}") };
    let request = format!(
        "POST /matchmake/{route} HTTP/1.1\r\nHost: {}\r\nConnection: close\r\n\
         Content-Type: application/json\r\nContent-Length: 2\r\n\r\n{{}}",
        venue.address
    );
    let (mut stream, mut reply) = (TcpStream::connect(venue.address).await.unwrap(), String::new());
    stream.write_all(request.as_bytes()).await.unwrap();
    stream.read_to_string(&mut reply).await.unwrap();
    let field = |name| between(&reply, &format!(r#""{name}":""#), '"').expect(&reply);
    *room = field("roomId").to_owned();
    format!("/{}/{room}?sessionId={}", field("processId"), field("sessionId"))
}
