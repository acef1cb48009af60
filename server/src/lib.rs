//! The Noughts server.
