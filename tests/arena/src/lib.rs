//! Matches between engines. `examples/versus.rs` is the command that runs one.

mod budget;
mod line_counter;
mod openings;
mod outside;
mod player;
mod sequential;
mod tally;

pub use budget::for_time;
pub use line_counter::LineCounter;
pub use openings::{balanced_opening, random_opening};
pub use outside::OutsideEngine;
pub use player::{Bot, Contestant, Error, Player, play};
pub use sequential::{Finding, SequentialTest};
pub use tally::Tally;
