//! Carries news between nodes with `NOTIFY` and `LISTEN`.
//!
//! News is sent in batches, after the commits that it tells of: `NOTIFY` inside a writing
//! transaction holds a global lock until that has reached the disk.

use std::future::poll_fn;
use std::time::Duration;

use tokio::sync::mpsc;
use tokio_postgres::AsyncMessage;

use super::{Connector, Pool, with_client};
use crate::store::{News, Peers, StoreResult};
use crate::values::NodeId;

const BACKLOG: usize = 16_384;
/// Keeps a payload under PostgreSQL's 8,000 bytes.
const MAX_BATCH: usize = 120;
const RETRY: Duration = Duration::from_millis(250);

pub(super) fn start(connector: Connector, pool: Pool, node: NodeId) -> Peers {
    let (outgoing, to_send) = mpsc::channel(BACKLOG);
    let (heard, incoming) = mpsc::channel(BACKLOG);
    tokio::spawn(send(pool, node, to_send));
    tokio::spawn(async move {
        while !heard.is_closed() {
            if let Err(error) = listen(&connector, node, &heard).await {
                error.log();
            }
            tokio::time::sleep(RETRY).await;
        }
    });
    Peers { outgoing, incoming }
}

async fn send(pool: Pool, node: NodeId, mut news: mpsc::Receiver<News>) {
    let mut batch = Vec::new();
    while news.recv_many(&mut batch, MAX_BATCH).await > 0 {
        let payload = serde_json::json!((node, &batch)).to_string();
        batch.clear();
        let sent = with_client(&pool, super::READ_PATIENCE, async |client| {
            let notify = client.prepare_cached("SELECT pg_notify('noughts', $1)").await?;
            Ok(client.execute(&notify, &[&payload]).await?)
        });
        if let Err(error) = sent.await {
            error.log();
        }
    }
}

/// Passes on what other nodes send, until the connection fails.
async fn listen(
    connector: &Connector,
    node: NodeId,
    heard: &mpsc::Sender<News>,
) -> StoreResult<()> {
    let (client, mut connection) = connector.connect().await?;
    let subscribe = async {
        client.batch_execute("LISTEN noughts").await?;
        heard.closed().await;
        Ok(())
    };
    let relay = async {
        while let Some(message) = poll_fn(|context| connection.poll_message(context)).await {
            // What cannot be read is a newer node's, during an upgrade, and is as good as lost.
            if let AsyncMessage::Notification(notification) = message?
                && let Ok((sender, batch)) =
                    serde_json::from_str::<(NodeId, Vec<News>)>(notification.payload())
                && sender != node
            {
                batch.into_iter().for_each(|news| heard.try_send(news).unwrap_or_default());
            }
        }
        Ok(())
    };
    tokio::select! {
        ended = subscribe => ended,
        ended = relay => ended,
    }
}
