//! The small neural networks that correct the tuned estimate at full strength.
//!
//! Each adds up rows of weights, one for every feature of the position, and a [`Head`] turns the
//! sums into points. A move changes few features, so the sums are corrected and not added up again.
//! It is all whole numbers, so that every machine gets the same result.

mod channels;
mod file;
mod head;
#[cfg(test)]
mod tests;
mod trail;

use std::sync::Arc;

pub(super) use self::channels::Channels;
pub use self::file::FILE_BITS;
pub(super) use self::file::WeightFile;
#[cfg(feature = "tuning")]
pub use self::head::UNITS;
pub(super) use self::head::{Head, INPUT_BITS};
pub(super) use self::trail::Trail;
use super::boards::Boards;
use super::boards::network::BoardsNetwork;
use super::rows::Rows;
use super::rows::network::RowsNetwork;
use crate::rules::grid::Shape;
use crate::{Game, Variant};

/// One of the networks that `expert` and the analysis judge positions by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Network {
    /// For five in a row, where no cell is forbidden.
    Five,
    /// For Renju.
    Renju,
    /// For Ultimate.
    Ultimate,
}

/// The bytes given for a network are not its weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the file is not as long as this network's weights")]
#[non_exhaustive]
pub struct WrongWeights;

impl Network {
    /// The network that was trained for `variant`, if any was.
    pub fn of(variant: Variant) -> Option<Network> {
        match variant {
            Variant::GOMOKU | Variant::STANDARD | Variant::SWAP2 => Some(Network::Five),
            Variant::RENJU => Some(Network::Renju),
            Variant::ULTIMATE => Some(Network::Ultimate),
            _ => None,
        }
    }

    /// Its file in this crate's `networks` folder.
    pub fn file_name(self) -> &'static str {
        match self {
            Network::Five => "five.bin",
            Network::Renju => "renju.bin",
            Network::Ultimate => "ultimate.bin",
        }
    }

    fn built_in(self) -> &'static [u8] {
        match self {
            Network::Five => include_bytes!("../../../networks/five.bin"),
            Network::Renju => include_bytes!("../../../networks/renju.bin"),
            Network::Ultimate => include_bytes!("../../../networks/ultimate.bin"),
        }
    }
}

/// The networks that one searcher has unpacked.
#[derive(Default)]
pub(crate) struct Networks {
    /// A pointer, so that a program that never sets it is built without the weights.
    built_in: Option<fn(Network) -> &'static [u8]>,
    five: Option<Arc<RowsNetwork>>,
    renju: Option<Arc<RowsNetwork>>,
    ultimate: Option<Arc<BoardsNetwork>>,
}

impl Networks {
    /// Each is unpacked when it is first needed.
    pub(crate) fn built_in() -> Networks {
        Networks { built_in: Some(Network::built_in), ..Networks::default() }
    }

    pub(crate) fn load(&mut self, network: Network, weights: &[u8]) -> Result<(), WrongWeights> {
        let rows = || WeightFile::read(weights, RowsNetwork::read).map(Arc::new);
        match network {
            Network::Five => self.five = Some(rows()?),
            Network::Renju => self.renju = Some(rows()?),
            Network::Ultimate => {
                self.ultimate = Some(Arc::new(WeightFile::read(weights, BoardsNetwork::read)?));
            }
        }
        Ok(())
    }

    pub(crate) fn is_loaded(&self, network: Network) -> bool {
        match network {
            Network::Five => self.five.is_some(),
            Network::Renju => self.renju.is_some(),
            Network::Ultimate => self.ultimate.is_some(),
        }
    }

    /// The position of `game`, judged by its network if there is one.
    pub(crate) fn rows(&mut self, shape: Shape, game: &Game) -> Rows {
        let network = match self.unpack(game.variant()) {
            Some(Network::Five) => self.five.clone(),
            Some(Network::Renju) => self.renju.clone(),
            _ => None,
        };
        Rows::new(shape, game).judged_by(network)
    }

    /// The same for Ultimate.
    pub(crate) fn boards(&mut self, game: &Game) -> Boards {
        self.unpack(game.variant());
        Boards::new(game).judged_by(self.ultimate.clone())
    }

    fn unpack(&mut self, variant: Variant) -> Option<Network> {
        let network = Network::of(variant)?;
        if let Some(weights) = self.built_in.filter(|_| !self.is_loaded(network)) {
            self.load(network, weights(network)).expect("the built-in weights are whole");
        }
        Some(network)
    }
}
