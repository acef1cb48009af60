//! The Noughts server. Its public face is the command line and the wire; see `docs/`.
//!
//! A move travels `connection` → `room` → `store` → `subscribers`. The modules are listed here in
//! the order of that road, and each imports only from those below it.

mod cli; // Flags and subcommands.

mod http; // The listener, the API, the client's files and the WebSocket handshake.

mod connection; // One socket and its requests.

mod node; // All that connections share, and the chores that keep it true.

mod lobby; // The quick-match queue and the pushed lobbies.

mod groups; // Hosted groups and their tournaments: read, decide, save.

mod room; // Rooms in memory: decide, save, tell.

mod search_pool; // The threads on which bots think.

mod store; // SQLite and PostgreSQL.

mod subscribers; // What is waiting to be sent to whom.

mod director; // A hosted group and its tournament as a pure state machine.

mod referee; // A room as a pure state machine.

mod shares; // Fair queueing between visitors.

mod tasks; // Background work that stops with the node.

mod values; // Ids, names, tokens and time.

#[cfg(test)]
mod simulation;

pub use cli::run;
