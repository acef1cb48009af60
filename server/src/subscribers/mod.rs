//! What is waiting to be sent to whom. Telling a connection something never waits for it, and a
//! connection that does not read holds a fixed amount.

mod audience;
mod outbox;

pub(crate) use audience::Audience;
use noughts_protocol::Message;
pub(crate) use outbox::{Notice, Outbox};

/// A serialised message. Clones share the bytes.
pub(crate) type Frame = tokio_tungstenite::tungstenite::Utf8Bytes;

pub(crate) fn frame(message: &Message) -> Frame {
    json(message).into()
}

pub(crate) fn json(message: &impl serde::Serialize) -> String {
    let mut bytes = Vec::with_capacity(512);
    serde_json::to_writer(&mut bytes, message).expect("messages have no maps with odd keys");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}
