//! Collects letters from the store and delivers each once to the players on this node.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::Players;
use crate::store::{BEAT, SentLetter, Store, StoreResult};
use crate::tasks::contain;
use crate::values::SECOND_MS;

/// A letter is dated before its commit, so each look goes back further than a commit can take.
const OVERLAP_MS: u64 = 15 * SECOND_MS;
/// Lets a burst of letters share a look.
const PAUSE: Duration = Duration::from_millis(100);

struct Look {
    unix_ms: u64,
    found: BTreeSet<SentLetter>,
}

/// Looks when told of a letter, and steadily too: news gets lost, and the command line sends none.
pub(super) async fn deliver_letters(store: Arc<Store>, players: Arc<Players>) {
    let mut last = Look { unix_ms: store.now().unix_ms, found: BTreeSet::new() };
    loop {
        match contain(look(&store, &players, &last)).await {
            Some(Ok(look)) => last = look,
            Some(Err(error)) => error.log(),
            None => {}
        }
        tokio::time::sleep(PAUSE).await;
        let _ = tokio::time::timeout(BEAT, store.letter_sent()).await;
    }
}

async fn look(store: &Store, players: &Players, last: &Look) -> StoreResult<Look> {
    let unix_ms = store.now().unix_ms;
    let found = store.letters_since(last.unix_ms.saturating_sub(OVERLAP_MS)).await?;
    let found = BTreeSet::from_iter(found);
    let new: Vec<_> = found.difference(&last.found).map(|it| (it.player, it.letter)).collect();
    players.deliver(&new).await?;
    Ok(Look { unix_ms, found })
}
