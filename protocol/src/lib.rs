//! The messages that a Noughts server and its clients exchange.
