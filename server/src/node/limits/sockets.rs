//! How many sockets are open, in all and from each address.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use noughts_protocol::{ErrorCode, Refusal};
use parking_lot::Mutex;

use super::Limits;
use super::rate::too_many;
use crate::values::Address;

pub(super) struct Connections {
    open: usize,
    max: usize,
    by_address: HashMap<Address, usize>,
    max_per_address: usize,
}

/// Counts one socket for as long as it lives.
pub(crate) struct Permit {
    connections: Arc<Mutex<Connections>>,
    address: Option<Address>,
}

impl Connections {
    pub(super) fn up_to(max: usize, max_per_address: usize) -> Connections {
        Connections { open: 0, max, by_address: HashMap::new(), max_per_address }
    }
}

impl Limits {
    /// Counts one more socket, if there is room for it.
    pub(crate) fn admit(&self) -> Result<Permit, Refusal> {
        let mut connections = self.connections.lock();
        if connections.open >= connections.max {
            return Err(Refusal::new(
                ErrorCode::Unavailable,
                "the server is full; try again later",
            ));
        }
        connections.open += 1;
        Ok(Permit { connections: self.connections.clone(), address: None })
    }

    pub(crate) fn connections_from(&self, address: Address) -> usize {
        self.connections.lock().by_address.get(&address).copied().unwrap_or(0)
    }

    pub(crate) fn open_connections(&self) -> usize {
        self.connections.lock().open
    }
}

impl Permit {
    /// Counts the socket against its address too, once that is known: behind a proxy, only
    /// when it has asked to become a WebSocket.
    pub(crate) fn assign(&mut self, address: Address) -> Result<(), Refusal> {
        if self.address.is_some() {
            return Ok(());
        }
        let connections = &mut *self.connections.lock();
        if connections.by_address.get(&address).copied().unwrap_or(0) >= connections.max_per_address
        {
            return Err(too_many("connections from your address", Duration::from_secs(5)));
        }
        *connections.by_address.entry(address).or_default() += 1;
        self.address = Some(address);
        Ok(())
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut connections = self.connections.lock();
        connections.open -= 1;
        if let Some(address) = self.address {
            match connections.by_address.get_mut(&address) {
                Some(count) if *count > 1 => *count -= 1,
                _ => drop(connections.by_address.remove(&address)),
            }
        }
    }
}
