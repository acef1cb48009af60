//! What both networks are made of, in floating point, with the slopes that training follows.

use noughts_engine::tuning::{FILE_BITS, UNITS};
use rand::{Rng, RngExt};

/// How much of its size a weight loses for each unit of the learning rate.
const DECAY: f32 = 0.02;
/// Slopes far below this move a weight little, so that one seldom seen does not wander.
const FAINT: f32 = 0.02;
/// Larger weights could overflow the engine's 16-bit sums.
const LARGEST: f32 = 5.0;
const IN_FILE: f32 = (1 << FILE_BITS) as f32;

/// Adds `factor` times `row` to `sum`.
#[inline(always)]
pub(super) fn add<const N: usize>(sum: &mut [f32; N], factor: f32, row: &[f32; N]) {
    let row = *row;
    sum.iter_mut().zip(row).for_each(|(sum, number)| *sum += factor * number);
}

/// To this many binary places, with halves going up as they do in the engine.
pub(super) fn rounded<const N: usize>(row: [f32; N], bits: u32) -> [f32; N] {
    let scale = (1 << bits) as f32;
    row.map(|number| (number * scale + 0.5).floor() / scale)
}

/// Keeps eight sums, since the compiler may not reorder one into vector instructions.
#[inline(always)]
pub(super) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        (0..8).for_each(|index| sums[index] += left[index] * right[index]);
    }
    sums.iter().sum()
}

/// Rows of weights, and how the error of the positions seen since the last step depends on each.
pub(super) struct Layer<const N: usize> {
    pub(super) rows: Vec<[f32; N]>,
    pub(super) slopes: Vec<[f32; N]>,
    /// The running means of each weight's slope and of its square.
    history: Vec<(f32, f32)>,
    /// Its share of the learning rate.
    pace: f32,
}

impl<const N: usize> Layer<N> {
    pub(super) fn random(count: usize, spread: f32, pace: f32, rng: &mut impl Rng) -> Layer<N> {
        let row = |_| std::array::from_fn(|_| spread * rng.random_range(-1.0..1.0));
        let (slopes, history) = (vec![[0.0; N]; count], vec![(0.0, 0.0); count * N]);
        Layer { rows: (0..count).map(row).collect(), slopes, history, pace }
    }
}

/// A layer of any width.
pub(crate) trait Weights {
    /// Moves each weight down its slope, by the method called AdamW.
    fn step(&mut self, rate: f32);

    fn write(&self, file: &mut Vec<u8>);

    fn read(&mut self, file: &mut dyn Iterator<Item = i16>);
}

impl<const N: usize> Weights for Layer<N> {
    fn step(&mut self, rate: f32) {
        // The tiny term keeps the means out of the range in which processors are slow.
        let blend = |mean: f32, new: f32, share: f32| mean + share * (new - mean) + 1e-20;
        let weights = self.rows.as_flattened_mut().iter_mut().zip(self.slopes.as_flattened_mut());
        for ((weight, slope), (mean, square)) in weights.zip(&mut self.history) {
            (*mean, *square) = (blend(*mean, *slope, 0.1), blend(*square, *slope * *slope, 0.005));
            let change = *mean / (square.sqrt() + FAINT) + DECAY * *weight;
            *weight = (*weight - rate * self.pace * change).clamp(-LARGEST, LARGEST);
            *slope = 0.0;
        }
    }

    fn write(&self, file: &mut Vec<u8>) {
        let bytes = |weight: &f32| ((weight * IN_FILE).round() as i16).to_le_bytes();
        file.extend(self.rows.as_flattened().iter().flat_map(bytes));
    }

    fn read(&mut self, file: &mut dyn Iterator<Item = i16>) {
        let weights = self.rows.as_flattened_mut().iter_mut();
        weights.zip(file).for_each(|(weight, number)| *weight = f32::from(number) / IN_FILE);
    }
}

/// The engine's `Head`: from a network's sums to a correction of the tuned estimate.
pub(super) struct Head<const N: usize> {
    weights: Layer<N>,
    biases: Layer<UNITS>,
    outputs: Layer<UNITS>,
}

impl<const N: usize> Head<N> {
    pub(super) fn random(situations: usize, rng: &mut impl Rng) -> Head<N> {
        Head {
            weights: Layer::random(UNITS, 1.5 / (N as f32).sqrt(), 1.0, rng),
            biases: Layer::random(situations, 0.05, 1.0, rng),
            outputs: Layer::random(1, 0.2, 1.0, rng),
        }
    }

    pub(super) fn layers(&mut self) -> [&mut dyn Weights; 3] {
        [&mut self.weights, &mut self.biases, &mut self.outputs]
    }

    /// The hidden units, and the correction in logits.
    pub(super) fn judge(&self, input: &[f32; N], situation: usize) -> ([f32; UNITS], f32) {
        let sum =
            |unit: usize| dot(&self.weights.rows[unit], input) + self.biases.rows[situation][unit];
        let units = std::array::from_fn(|unit| sum(unit).max(0.0));
        (units, dot(&units, &self.outputs.rows[0]))
    }

    /// Notes the slopes of an `error`, and returns those of the input.
    pub(super) fn blame(
        &mut self,
        input: &[f32; N],
        situation: usize,
        units: &[f32; UNITS],
        error: f32,
    ) -> [f32; N] {
        let mut slopes = [0.0; N];
        add(&mut self.outputs.slopes[0], error, units);
        for unit in (0..UNITS).filter(|&unit| units[unit] > 0.0) {
            let slope = error * self.outputs.rows[0][unit];
            self.biases.slopes[situation][unit] += slope;
            add(&mut self.weights.slopes[unit], slope, input);
            add(&mut slopes, slope, &self.weights.rows[unit]);
        }
        slopes
    }
}
