//! Fits an estimate to the worth of positions: logistic regression by damped Gauss-Newton steps.

use noughts_engine::Game;
use noughts_engine::tuning::{Block, Model, POINTS_PER_LOGIT};

use crate::games::{Sample, expectation};
use crate::{flatten, refill};

const STEPS: usize = 6;
/// Added to the curvature, so that weights seldom seen stay near where they were.
const STIFFNESS: f64 = 2e-5;
/// The share by which a step is shortened where the weights pull against each other.
const DAMPING: f64 = 1e-3;

pub(crate) fn fit<M: Model>(samples: &[Sample<Game>]) -> Vec<Block> {
    let mut weights = flatten(&M::blocks());
    for _ in 0..STEPS {
        let step = newton_step(&M::with(&weights), weights.len(), samples);
        weights.iter_mut().zip(step).for_each(|(weight, step)| *weight += step as f32);
    }
    refill(M::blocks(), &weights)
}

fn newton_step(model: &impl Model, size: usize, samples: &[Sample<Game>]) -> Vec<f64> {
    // Each row is one weight's curvature with every other, then its pull.
    let mut rows = vec![vec![0.0; size + 1]; size];
    let (mut squared_error, mut count) = (0.0, 0);
    for sample in samples {
        let Some((score, slopes)) = model.estimate(&sample.position) else { continue };
        let expected = f64::from(expectation(score));
        let error = f64::from(sample.worth) - expected;
        // Without a floor, a confident mistake would call for an endless step.
        let curvature = (expected * (1.0 - expected)).max(0.02);
        let slopes =
            slopes.iter().map(|slope| f64::from(slope / f32::from(POINTS_PER_LOGIT))).enumerate();
        let slopes: Vec<_> = slopes.filter(|&(_, slope)| slope != 0.0).collect();
        for &(row, slope) in &slopes {
            slopes
                .iter()
                .for_each(|&(column, other)| rows[row][column] += curvature * slope * other);
            rows[row][size] += error * slope;
        }
        squared_error += error * error;
        count += 1;
    }
    eprintln!(
        "estimate: mean squared error {:.5} over {count} positions",
        squared_error / f64::from(count)
    );
    for (index, row) in rows.iter_mut().enumerate() {
        row[index] = row[index] * (1.0 + DAMPING) + STIFFNESS;
    }
    solve(rows)
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for index in 0..rows.len() {
        let pivot: Vec<f64> = rows[index].iter().map(|value| value / rows[index][index]).collect();
        for row in &mut rows {
            let factor = row[index];
            row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        rows[index] = pivot;
    }
    rows.iter().map(|row| row[row.len() - 1]).collect()
}
