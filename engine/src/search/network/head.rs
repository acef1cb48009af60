//! The last two layers of a network, which turn its sums into points.

use super::file::FILE_BITS;
use super::{Channels, WeightFile};
use crate::search::score::POINTS_PER_LOGIT;

/// How many units the hidden layer has.
pub const UNITS: usize = 16;
/// The binary places of a head's input, and of the weights that it is multiplied by.
pub(crate) const INPUT_BITS: u32 = 9;
const WEIGHT_BITS: u32 = 9;
const UNIT_BITS: u32 = INPUT_BITS + WEIGHT_BITS;

pub(crate) struct Head<const N: usize> {
    weights: Vec<Channels<N>>,
    /// Where each unit starts from. Each situation that the game tells apart has its own row.
    biases: Vec<[i16; UNITS]>,
    outputs: [i16; UNITS],
}

impl<const N: usize> Head<N> {
    pub(crate) fn read(file: &mut WeightFile, situations: usize) -> Head<N> {
        let weights = file.rows(UNITS, WEIGHT_BITS);
        let mut row = || std::array::from_fn(|_| file.number());
        Head { weights, biases: (0..situations).map(|_| row()).collect(), outputs: row() }
    }

    #[inline(always)]
    pub(crate) fn points(&self, input: &Channels<N>, situation: usize) -> i32 {
        let mut logit = 0;
        for (unit, weights) in self.weights[..UNITS].iter().enumerate() {
            let bias = i64::from(self.biases[situation][unit]) << (UNIT_BITS - FILE_BITS);
            let sum = i64::from(Channels::dot([(input, weights)])) + bias;
            logit += sum.max(0) * i64::from(self.outputs[unit]);
        }
        ((logit * i64::from(POINTS_PER_LOGIT)) >> (UNIT_BITS + FILE_BITS)) as i32
    }
}
