//! One alpha-beta search for every board too large to solve outright.
//!
//! [`position::Position`] is all that the search knows of a game. [`rows`] implements it for K in
//! a row and [`boards`] for Ultimate.

mod alphabeta;
mod analyse;
mod balance;
mod blocking;
pub(crate) mod boards;
mod budget;
mod casual;
mod history;
mod ladder;
mod moves;
pub(crate) mod network;
mod picker;
pub(crate) mod position;
mod prover;
mod quickest;
mod root;
pub(crate) mod rows;
pub(crate) mod score;
mod selectivity;
#[cfg(test)]
mod tests;
mod transpositions;

pub(crate) use alphabeta::Search;
pub use budget::{Budget, for_nodes};
pub(crate) use transpositions::TranspositionTable;
