//! The WebSocket itself, with small buffers and a deadline on every write.

use std::future::poll_fn;
use std::task::{Context, Poll};
use std::time::Duration;

use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message as Packet};

/// Most requests fit; it grows for one that does not. The default would cost 128 KiB a socket.
const READ_BUFFER_BYTES: usize = 256;
/// More than this is written out before anything else is queued.
const WRITE_BUFFER_BYTES: usize = 8 << 10;
/// Above the largest message, which is a projector's lobby.
const MAX_WRITE_BUFFER_BYTES: usize = 512 << 10;
const WRITE_WITHIN: Duration = Duration::from_secs(20);
const CLOSE_WITHIN: Duration = Duration::from_secs(1);

/// Why a connection ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hangup {
    /// The peer said goodbye.
    Closed,
    /// The peer has vanished or stopped reading.
    Gone,
    Stopping,
    BrokenFraming,
    Binary,
    NotUtf8,
    TooLarge,
    NoHello,
    /// A game began that this connection cannot be shown. `welcome` will list it.
    Unavailable,
    PlayerDeleted,
    SignedOut,
    Banned,
}

impl Hangup {
    fn close_frame(self) -> Option<CloseFrame> {
        let (code, reason) = match self {
            Hangup::Closed | Hangup::Gone => return None,
            Hangup::Stopping => (CloseCode::Away, "the server is stopping"),
            Hangup::BrokenFraming => (CloseCode::Protocol, "broken framing"),
            Hangup::Binary => (CloseCode::Unsupported, "only text frames are read"),
            Hangup::NotUtf8 => (CloseCode::Invalid, "text must be UTF-8"),
            Hangup::TooLarge => (CloseCode::Size, "the message is too large"),
            Hangup::NoHello => (CloseCode::Policy, "no hello in time"),
            Hangup::Unavailable => (CloseCode::Again, "the database is unavailable"),
            Hangup::PlayerDeleted => (CloseCode::Library(4001), "the player was deleted"),
            Hangup::SignedOut => (CloseCode::Library(4002), "the token was replaced"),
            Hangup::Banned => (CloseCode::Library(4003), "the player or the address is banned"),
        };
        Some(CloseFrame { code, reason: reason.into() })
    }
}

pub(super) struct Socket<S>(WebSocketStream<S>);

impl<S: AsyncRead + AsyncWrite + Unpin> Socket<S> {
    pub(super) fn new(stream: S, unread: Vec<u8>, max_message_bytes: usize) -> Socket<S> {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER_BYTES)
            .write_buffer_size(WRITE_BUFFER_BYTES)
            .max_write_buffer_size(MAX_WRITE_BUFFER_BYTES)
            .max_message_size(Some(max_message_bytes))
            .max_frame_size(Some(max_message_bytes));
        let socket =
            WebSocketStream::from_partially_read(stream, unread, Role::Server, Some(config));
        Socket(socket.now_or_never().expect("there is no handshake left to wait for"))
    }

    pub(super) async fn read(&mut self) -> Result<Packet, Hangup> {
        let packet = self.0.next().await.unwrap_or(Err(Error::ConnectionClosed));
        packet.map_err(|error| match error {
            Error::Capacity(_) => Hangup::TooLarge,
            Error::Utf8(_) => Hangup::NotUtf8,
            Error::Protocol(ProtocolError::ResetWithoutClosingHandshake) => Hangup::Gone,
            Error::Protocol(_) => Hangup::BrokenFraming,
            _ => Hangup::Gone,
        })
    }

    /// Waits, if the peer is behind in reading, until a packet may be queued.
    pub(super) fn make_room(&mut self) -> impl Future<Output = Result<(), Hangup>> {
        in_time(|context| self.0.poll_ready_unpin(context))
    }

    pub(super) fn queue(&mut self, packet: Packet) -> Result<(), Hangup> {
        self.0.start_send_unpin(packet).map_err(|_| Hangup::Gone)
    }

    pub(super) fn flush(&mut self) -> impl Future<Output = Result<(), Hangup>> {
        in_time(|context| self.0.poll_flush_unpin(context))
    }

    pub(super) async fn close(mut self, hangup: Hangup) {
        let farewell = async {
            match hangup.close_frame() {
                Some(frame) => self.0.close(Some(frame)).await?,
                None if hangup == Hangup::Closed => return self.0.flush().await,
                None => return Ok(()),
            }
            // Closing with bytes unread would reset the connection, and could lose the close frame.
            let stream = self.0.get_mut();
            stream.shutdown().await?;
            tokio::io::copy(stream, &mut tokio::io::sink()).await?;
            Ok(())
        };
        let _ = timeout(CLOSE_WITHIN, farewell).await;
    }
}

/// Nearly every write goes through at once, and so needs no timer.
async fn in_time(
    poll: impl FnMut(&mut Context<'_>) -> Poll<Result<(), Error>> + Unpin,
) -> Result<(), Hangup> {
    let mut write = poll_fn(poll);
    let outcome = match futures_util::future::poll_immediate(&mut write).await {
        Some(outcome) => outcome,
        None => Box::pin(timeout(WRITE_WITHIN, write)).await.map_err(|_| Hangup::Gone)?,
    };
    outcome.map_err(|_| Hangup::Gone)
}
