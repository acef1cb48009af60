//! Fits the move order to the moves that search chose: softmax regression by AdaGrad.

use noughts_engine::Game;
use noughts_engine::tuning::Block;
use noughts_engine::tuning::rows::RowsOrder;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use crate::games::{LOST, Sample};
use crate::{flatten, refill};

/// A move with this much more priority is `e` times as likely to be the best.
pub(crate) const PRIORITY_PER_LOGIT: f32 = 32.0;
const RATE: f32 = 4.0;
const PASSES: usize = 2;

pub(crate) fn fit(samples: &[Sample<Game>]) -> Vec<Block> {
    let mut weights = flatten(&RowsOrder::blocks());
    let mut travelled = vec![4.0_f32; weights.len()];
    let mut samples: Vec<_> = samples.iter().filter(|sample| sample.worth > LOST).collect();
    for pass in 0..PASSES {
        samples.shuffle(&mut SmallRng::seed_from_u64(pass as u64));
        let (mut surprise, mut count) = (0.0, 0);
        for sample in &samples {
            let Some(moves) = RowsOrder::candidates(&sample.position) else { continue };
            let mut pulls = vec![0.0; weights.len()];
            let priority = |numbers: &[u16]| numbers.iter().map(|&n| weights[usize::from(n)]).sum();
            let chances = chances(moves.iter().map(|(_, numbers)| priority(numbers)));
            for ((cell, numbers), chance) in moves.iter().zip(chances) {
                let played = f32::from(*cell == sample.best);
                numbers.iter().for_each(|&number| pulls[usize::from(number)] += played - chance);
                surprise -= f64::from(played * chance.max(1e-9).ln());
            }
            for (index, pull) in pulls.into_iter().enumerate() {
                travelled[index] += pull * pull;
                weights[index] += RATE * pull / travelled[index].sqrt();
            }
            count += 1;
        }
        eprintln!("order: mean surprise {:.3} over {count} positions", surprise / f64::from(count));
    }
    refill(RowsOrder::blocks(), &weights)
}

/// How likely each move is to be the best, going by their priorities.
pub(crate) fn chances(priorities: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut odds: Vec<f32> = priorities.collect();
    let top = odds.iter().copied().fold(f32::MIN, f32::max);
    odds.iter_mut().for_each(|it| *it = ((*it - top).max(-1000.0) / PRIORITY_PER_LOGIT).exp());
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}
