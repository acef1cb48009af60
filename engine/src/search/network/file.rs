//! A network's file: its weights as 16-bit numbers, low byte first, in the order they are read.

use super::{Channels, WrongWeights};

/// A weight of 1 is stored as 2 to this power.
pub const FILE_BITS: u32 = 11;

pub(crate) struct WeightFile<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl WeightFile<'_> {
    /// What `network` makes of the bytes, if it reads them all and no more.
    pub(super) fn read<T>(
        bytes: &[u8],
        network: impl FnOnce(&mut WeightFile) -> T,
    ) -> Result<T, WrongWeights> {
        let mut file = WeightFile { bytes, position: 0 };
        let network = network(&mut file);
        if file.position == bytes.len() { Ok(network) } else { Err(WrongWeights) }
    }

    pub(super) fn number(&mut self) -> i16 {
        let pair = self.bytes.get(self.position..).and_then(<[u8]>::first_chunk);
        self.position += 2;
        pair.map_or(0, |&pair| i16::from_le_bytes(pair))
    }

    /// The next row, with `bits` binary places.
    pub(crate) fn row<const N: usize>(&mut self, bits: u32) -> Channels<N> {
        Channels::from_fn(|| self.number()).coarser(FILE_BITS - bits)
    }

    pub(crate) fn rows<const N: usize>(&mut self, count: usize, bits: u32) -> Vec<Channels<N>> {
        (0..count).map(|_| self.row(bits)).collect()
    }
}
