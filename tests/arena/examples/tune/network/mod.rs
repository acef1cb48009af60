//! Trains a network: shows it positions in batches, and after each moves its weights a little.

mod boards;
mod layers;
mod rows;

use std::error::Error;
use std::path::Path;

use indicatif::ProgressBar;
use noughts_engine::tuning::{POINTS_PER_LOGIT, estimate};
use noughts_engine::{Game, Mark, Network, Searcher};
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

pub(crate) use self::boards::BoardsLearner;
use self::layers::Weights;
pub(crate) use self::rows::RowsLearner;
use crate::games::{Played, Sample, expectation};

const BATCH: usize = 1024;
/// The learning rate rises over this many batches, and then falls to nothing.
const WARM_UP: f32 = 30.0;
/// One game in this many is kept out of training, to test the network on.
const HELD_OUT: usize = 25;
/// How far the engine's expected result may be from the trained network's, on average. They differ
/// since the engine rounds to whole numbers.
const TOLERANCE: f32 = 0.005;

/// How a position is shown: a network should not care which way up it is, nor whose the marks are.
#[derive(Clone, Copy, Default)]
pub(crate) struct Disguise {
    way: u8,
    swaps_marks: bool,
}

impl Disguise {
    /// The side that the side to move is shown as: 0 for X and 1 for O.
    fn side(self, turn: Mark) -> usize {
        usize::from((turn == Mark::O) != self.swaps_marks)
    }
}

/// What a network made of a position.
pub(crate) struct Guess {
    estimate: f32,
    /// Minus the logarithm of the chance that it gave the best move, if it rated the moves.
    surprise: Option<f32>,
}

/// One of the engine's networks, in a form that can learn.
pub(crate) trait Learner {
    type Input;
    const RATE: f32;

    fn random(rng: &mut SmallRng) -> Self;

    fn input(game: &Game) -> Option<Self::Input>;

    /// Its layers, in the order of the file.
    fn layers(&mut self) -> Vec<&mut dyn Weights>;

    /// Judges a position, and notes the slopes of its error.
    fn study(&mut self, sample: &Sample<Self::Input>, disguise: Disguise) -> Guess;

    /// Brings up to date whatever it has worked out from the weights.
    fn before_batch(&mut self) {}

    /// Passes on to the layers any slopes that it has kept elsewhere.
    fn after_batch(&mut self) {}
}

/// Writes `network` to `path` after `passes` over the games, starting from `earlier` weights if any.
pub(crate) fn train<L: Learner>(
    (network, path): (Network, &Path),
    games: &[Played],
    passes: usize,
    earlier: Option<Vec<u8>>,
) -> Result<(), Box<dyn Error>> {
    let rng = &mut SmallRng::seed_from_u64(1);
    let mut learner = L::random(rng);
    // What has been learned is refined in smaller steps.
    let top_rate = if earlier.is_some() { L::RATE / 3.0 } else { L::RATE };
    if let Some(file) = earlier {
        Searcher::without_networks(0).load_network(network, &file)?;
        let mut numbers = file.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        learner.layers().into_iter().for_each(|layer| layer.read(&mut numbers));
    }
    let lessons = games.iter().enumerate().filter(|(index, _)| index % HELD_OUT != 0);
    let mut samples: Vec<_> = lessons.flat_map(|(_, game)| game.samples(L::input)).collect();
    eprintln!("{} positions from {} games", samples.len(), games.len());

    let progress = ProgressBar::new((passes * samples.len().div_ceil(BATCH)) as u64);
    for _ in 0..passes {
        samples.shuffle(rng);
        for batch in samples.chunks(BATCH) {
            learner.before_batch();
            for sample in batch {
                let swaps_marks = network != Network::Renju && rng.random();
                learner.study(sample, Disguise { way: rng.random_range(0..8), swaps_marks });
            }
            learner.after_batch();
            progress.inc(1);
            let (done, all) = (progress.position() as f32, progress.length().unwrap_or(1) as f32);
            let rate = top_rate * (done / WARM_UP).min(1.0) * (1.0 - done / all);
            learner.layers().into_iter().for_each(|layer| layer.step(rate));
        }
    }
    progress.finish_and_clear();

    let mut file = Vec::new();
    learner.layers().into_iter().for_each(|layer| layer.write(&mut file));
    std::fs::write(path, &file)?;
    examine(&mut learner, network, &file, games.iter().step_by(HELD_OUT))
}

/// Reports the errors on unseen games, and checks that the engine reads `file` as it was meant.
fn examine<'a, L: Learner>(
    learner: &mut L,
    network: Network,
    file: &[u8],
    games: impl Iterator<Item = &'a Played>,
) -> Result<(), Box<dyn Error>> {
    let [mut tuned, mut trained] = [0; 2].map(Searcher::without_networks);
    trained.load_network(network, file)?;
    learner.before_batch();
    let [mut before, mut after, mut rounding, mut surprise] = [const { Vec::new() }; 4];
    for sample in games.flat_map(|game| game.samples(|it| Some((L::input(it)?, it.clone())))) {
        let Sample { position: (position, game), best, worth } = sample;
        let guess = learner.study(&Sample { position, best, worth }, Disguise::default());
        let [old, new] = [&mut tuned, &mut trained].map(|it| estimate(it, &game) as f32);
        before.push((expectation(old) - worth).powi(2));
        after.push((expectation(new) - worth).powi(2));
        rounding.push((expectation(new) - expectation(guess.estimate)).abs());
        surprise.extend(guess.surprise);
    }
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
    eprintln!(
        "mean squared error: {:.5} tuned, {:.5} with the network",
        mean(&before),
        mean(&after)
    );
    if !surprise.is_empty() {
        eprintln!("order: mean surprise {:.3}", mean(&surprise));
    }
    match mean(&rounding) {
        ..TOLERANCE => Ok(()),
        gap => Err(format!("the engine's expected results are {gap:.3} from the network's").into()),
    }
}

/// The estimate with a correction in logits, and by how much it expects too good a result.
fn corrected(tuned: i32, correction: f32, worth: f32) -> (f32, f32) {
    let estimate = tuned as f32 + correction * f32::from(POINTS_PER_LOGIT);
    (estimate, expectation(estimate) - worth)
}
