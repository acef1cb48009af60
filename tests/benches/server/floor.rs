//! The least that a game server could do: no rules, no storage, no HTTP. A connection's first
//! message names a room, and each later one goes unread to everyone there, its sender included.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio::runtime::Builder;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Result};

type Rooms = Arc<Mutex<HashMap<String, Vec<UnboundedSender<Message>>>>>;

pub(crate) fn small_buffers() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(4096).write_buffer_size(4096))
}

pub(crate) fn serve() {
    // The runtime that Noughts picks by default.
    let runtime = match std::thread::available_parallelism().unwrap().get() / 2 {
        0 | 1 => Builder::new_current_thread().enable_all().build(),
        threads => Builder::new_multi_thread().worker_threads(threads).enable_all().build(),
    };
    runtime.unwrap().block_on(async {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
        let (listener, rooms) = (socket.listen(4096).unwrap(), Rooms::default());
        println!("listening on http://{}", listener.local_addr().unwrap());
        loop {
            tokio::spawn(relay(listener.accept().await.unwrap().0, rooms.clone()));
        }
    })
}

async fn relay(stream: TcpStream, rooms: Rooms) -> Result<()> {
    stream.set_nodelay(true)?;
    let mut socket = tokio_tungstenite::accept_async_with_config(stream, small_buffers()).await?;
    let Some(Ok(Message::Text(name))) = socket.next().await else { return Ok(()) };
    let (me, mut inbox) = unbounded_channel();
    rooms.lock().unwrap().entry(name.to_string()).or_default().push(me.clone());
    let mut sent = socket.send(Message::text("joined")).await;
    while sent.is_ok() {
        tokio::select! {
            Some(message) = inbox.recv() => sent = socket.send(message).await,
            message = socket.next() => match message {
                Some(Ok(message @ Message::Text(_))) => {
                    for member in &rooms.lock().unwrap()[name.as_str()] {
                        let _ = member.send(message.clone());
                    }
                }
                Some(Ok(_)) => {}
                _ => break,
            },
        }
    }
    let mut rooms = rooms.lock().unwrap();
    let members = rooms.get_mut(name.as_str()).expect("its own room");
    members.retain(|member| !member.same_channel(&me));
    if members.is_empty() {
        rooms.remove(name.as_str());
    }
    sent
}
