//! Matches between engines. `examples/versus.rs` is the command that runs one.

mod budget;
mod openings;
mod outside;
mod player;
mod tally;

pub use budget::{for_nodes, for_time};
pub use openings::{balanced_opening, random_opening};
pub use outside::OutsideEngine;
pub use player::{Bot, Contestant, Error, Player, play};
pub use tally::Tally;
