//! How much of each kind of work one address or player has under way at once. Nothing is refused
//! here: the rest waits, in order.

use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::Limits;
use crate::shares::Shares;
use crate::values::{Address, PlayerId};

/// An address with no more sockets than this cannot keep a thread from the others for long.
const FEW_SOCKETS: usize = 16;
/// With this many of an address's sockets waiting, each turn is followed by a pause. A thread that
/// never sleeps is slow to be given a core, and moves would wait with it.
const LONG_LINE: usize = 512;
const PAUSE: Duration = Duration::from_millis(1);

pub(crate) struct FairShares {
    pub moves_of_address: Shares<Address>,
    pub requests_of_address: Shares<Address>,
    pub requests_of_player: Shares<PlayerId>,
    /// HTTP calls that read the store.
    pub calls_of_address: Shares<Address>,
    /// Apart from other calls, which a slow sender would otherwise hold up for their whole class.
    pub uploads_of_address: Shares<Address>,
    pub http_turns: Shares<Address>,
    socket_turns: Shares<Address>,
    is_on: bool,
}

impl FairShares {
    pub(super) fn new(is_on: bool) -> FairShares {
        let at_once = |count| is_on.then_some(count);
        FairShares {
            moves_of_address: Shares::new(at_once(64)),
            requests_of_address: Shares::new(at_once(32)),
            requests_of_player: Shares::new(at_once(4)),
            calls_of_address: Shares::new(at_once(8)),
            uploads_of_address: Shares::new(at_once(4)),
            http_turns: Shares::new(at_once(4)),
            socket_turns: Shares::new(at_once(12)),
            is_on,
        }
    }
}

impl Limits {
    /// Keeps the thousands of sockets that one address may have from all being served before
    /// anyone else's. `length` is how many ordinary turns the work is worth. `None` if there is no
    /// need to wait.
    pub(crate) fn socket_turn(&self, address: Address, length: usize) -> Option<BoxFuture<'_, ()>> {
        let turns = &self.shares.socket_turns;
        let turn = async move {
            if turns.jobs_of(address) < LONG_LINE {
                return turns.wait_for_turn(address).await;
            }
            let _share = turns.take(address).await;
            tokio::time::sleep(PAUSE * length as u32).await;
        };
        (self.shares.is_on && self.connections_from(address) > FEW_SOCKETS).then(|| turn.boxed())
    }
}
