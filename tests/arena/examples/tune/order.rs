//! Fits the move order to the moves that search chose: softmax regression by AdaGrad.

use noughts_engine::tuning::{Block, RowsOrder};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;

use crate::games::Sample;
use crate::{flatten, refill};

/// A move with this much more priority is `e` times as likely to be the best.
const PRIORITY_PER_LOGIT: f32 = 32.0;
const RATE: f32 = 4.0;
const PASSES: usize = 2;

pub(crate) fn fit(samples: &[Sample]) -> Vec<Block> {
    let mut weights = flatten(&RowsOrder::blocks());
    let mut travelled = vec![4.0_f32; weights.len()];
    // In a lost position, search only picks the move that delays the end.
    let mut samples: Vec<&Sample> = samples.iter().filter(|sample| sample.worth > 0.05).collect();
    for pass in 0..PASSES {
        samples.shuffle(&mut SmallRng::seed_from_u64(pass as u64));
        let (mut surprise, mut count) = (0.0, 0);
        for sample in &samples {
            let Some(moves) = RowsOrder::candidates(&sample.game) else { continue };
            let mut pulls = vec![0.0; weights.len()];
            for ((cell, numbers), chance) in moves.iter().zip(chances(&moves, &weights)) {
                let played = f32::from(*cell == sample.played);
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

fn chances(moves: &[(u8, Vec<u16>)], weights: &[f32]) -> Vec<f32> {
    let priority =
        |numbers: &Vec<u16>| numbers.iter().map(|&n| weights[usize::from(n)]).sum::<f32>();
    let odds: Vec<f32> =
        moves.iter().map(|(_, numbers)| (priority(numbers) / PRIORITY_PER_LOGIT).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}
