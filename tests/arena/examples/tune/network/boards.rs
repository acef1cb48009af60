//! The network for Ultimate, as `engine/src/search/boards/network.rs` reads it.

use noughts_engine::Game;
use noughts_engine::tuning::boards::{
    BoardsInput, CHANNELS, DESTINATIONS, PRIORITY_PER_PRODUCT, TRAITS,
};
use rand::rngs::SmallRng;

use super::layers::{Head, Layer, Weights, add, dot};
use super::{Disguise, Guess, Learner, corrected};
use crate::games::{LOST, Sample};
use crate::order::{PRIORITY_PER_LOGIT, chances};

type Row = [f32; CHANNELS];

const TRAITS_OF_A_SIDE: usize = 9 * TRAITS;
const FIRST_DESTINATION: usize = 2 * TRAITS_OF_A_SIDE;
/// How much the sums learn from the move order, beside the estimate.
const ORDER_SHARE: f32 = 0.02;

pub(crate) struct BoardsLearner {
    /// The traits of each side, and then each side's destinations.
    features: Layer<CHANNELS>,
    /// Each side's moves.
    moves: Layer<CHANNELS>,
    heads: [Head<CHANNELS>; 2],
}

impl BoardsLearner {
    /// Rates the moves, notes the slopes of the surprise at the `best` of them, and returns it.
    fn study_order(
        &mut self,
        (position, side, best): (&BoardsInput, usize, usize),
        input: &Row,
        slopes: &mut Row,
    ) -> f32 {
        let row = |cell| side * 81 + BoardsInput::move_row(cell);
        let chances = chances(position.moves.iter().map(|&(cell, priority)| {
            f32::from(priority)
                + dot(input, &self.moves.rows[row(cell)]) * PRIORITY_PER_PRODUCT as f32
        }));
        for (index, &(cell, _)) in position.moves.iter().enumerate() {
            let error = chances[index] - f32::from(index == best);
            let slope = error * PRIORITY_PER_PRODUCT as f32 / PRIORITY_PER_LOGIT;
            add(slopes, slope * ORDER_SHARE, &self.moves.rows[row(cell)]);
            add(&mut self.moves.slopes[row(cell)], slope, input);
        }
        -chances[best].max(1e-6).ln()
    }
}

impl Learner for BoardsLearner {
    type Input = BoardsInput;
    const RATE: f32 = 0.005;

    fn random(rng: &mut SmallRng) -> BoardsLearner {
        let mut features = Layer::random(FIRST_DESTINATION + 2 * DESTINATIONS, 0.08, 1.0, rng);
        // A channel learns only between 0 and 1, so it starts there.
        features.rows[FIRST_DESTINATION..].iter_mut().for_each(|row| add(row, 0.3, &[1.0; _]));
        BoardsLearner {
            features,
            moves: Layer::random(2 * 81, 0.0, 1.0, rng),
            heads: [(); 2].map(|()| Head::random(1, rng)),
        }
    }

    fn input(game: &Game) -> Option<BoardsInput> {
        BoardsInput::of(game)
    }

    fn layers(&mut self) -> Vec<&mut dyn Weights> {
        let layers: [&mut dyn Weights; 2] = [&mut self.features, &mut self.moves];
        layers.into_iter().chain(self.heads.iter_mut().flat_map(Head::layers)).collect()
    }

    fn study(&mut self, sample: &Sample<BoardsInput>, disguise: Disguise) -> Guess {
        let position = sample.position.turned(disguise.way);
        let side = disguise.side(position.turn);
        let mut features = Vec::with_capacity(128);
        features.push(FIRST_DESTINATION + side * DESTINATIONS + position.destination());
        for mark in [position.turn, !position.turn] {
            let first = disguise.side(mark) * TRAITS_OF_A_SIDE;
            position.traits(mark).for_each(|number| features.push(first + number));
        }

        let mut sums = [0.0; CHANNELS];
        features.iter().for_each(|&feature| add(&mut sums, 1.0, &self.features.rows[feature]));
        let input = sums.map(|sum| sum.clamp(0.0, 1.0));
        let (units, correction) = self.heads[side].judge(&input, 0);
        let (estimate, error) = corrected(position.estimate, correction, sample.worth);

        let mut slopes = self.heads[side].blame(&input, 0, &units, error);
        let best = sample.position.moves.iter().position(|&(cell, _)| cell == sample.best);
        let best = best.filter(|_| sample.worth > LOST);
        let surprise =
            best.map(|best| self.study_order((&position, side, best), &input, &mut slopes));
        let slopes = std::array::from_fn(|n| if input[n] == sums[n] { slopes[n] } else { 0.0 });
        features.iter().for_each(|&feature| add(&mut self.features.slopes[feature], 1.0, &slopes));
        Guess { estimate, surprise }
    }
}
