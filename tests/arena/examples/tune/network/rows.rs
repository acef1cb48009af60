//! The network for five in a row, as `engine/src/search/rows/network.rs` reads it.

use noughts_engine::tuning::FILE_BITS;
use noughts_engine::tuning::rows::{
    CHANNELS, CellInput, INITIATIVES, LINE_BITS, LINES, POOLING_BITS, PRIORITY_PER_PRODUCT,
    RowsInput, VIEW_PAIRS, VIEWS, view_pairs, views,
};
use noughts_engine::{Cell, Game};
use rand::rngs::SmallRng;

use super::layers::{Head, Layer, Weights, add, dot, rounded};
use super::{Disguise, Guess, Learner, corrected};
use crate::games::{LOST, Sample};
use crate::order::{PRIORITY_PER_LOGIT, chances};

type Row = [f32; CHANNELS];

const POOLING: f32 = 1.0 / (1 << POOLING_BITS) as f32;
const LOGIT_PER_PRODUCT: f32 = PRIORITY_PER_PRODUCT as f32 / PRIORITY_PER_LOGIT;
/// How much the lines' sums learn from the move order, beside the estimate.
const ORDER_SHARE: f32 = 0.02;
/// A move whose chance is wrong by less than this is not worth the time to learn from.
const NEGLIGIBLE: f32 = 0.003;

/// The tables of views: what each side's add to a line, then a move's for each side to move.
const TABLES: usize = 6;

fn move_table(turn: usize, side: usize) -> usize {
    2 + 2 * turn + side
}

pub(crate) struct RowsLearner {
    blank: Layer<CHANNELS>,
    pairs: [Layer<CHANNELS>; TABLES],
    heads: [Head<CHANNELS>; 2],
    view_pairs: Vec<Vec<usize>>,
    /// The sums of each view's pairs in each table, and their slopes, for one batch.
    views: Vec<[Row; TABLES]>,
    view_slopes: Vec<[Row; TABLES]>,
}

/// Each line of a cell, with its view along it for the side to move and for the other.
fn sights(cell: &CellInput) -> [(usize, usize, usize); 4] {
    let [own, other] = cell.crossings.map(|crossing| views()[usize::from(crossing)]);
    std::array::from_fn(|way| (cell.lines[way].into(), own[way].into(), other[way].into()))
}

impl RowsLearner {
    fn blank(&self) -> Row {
        rounded(rounded(self.blank.rows[0], FILE_BITS), LINE_BITS)
    }

    fn lines(&self, position: &RowsInput, turn: usize) -> [Row; LINES] {
        let mut lines = [self.blank(); LINES];
        for cell in &position.cells {
            for (line, own, other) in sights(cell) {
                for (view, side) in [(own, turn), (other, 1 - turn)] {
                    add(&mut lines[line], 1.0, &self.views[view][side]);
                }
            }
        }
        lines.as_flattened_mut().iter_mut().for_each(|sum| *sum = sum.max(0.0));
        lines
    }

    fn move_weights(&self, turn: usize, own: usize, other: usize) -> Row {
        let mut weights = self.views[own][move_table(turn, turn)];
        add(&mut weights, 1.0, &self.views[other][move_table(turn, 1 - turn)]);
        weights
    }

    /// Rates the candidates, notes the slopes of the surprise at `best`, and returns that surprise.
    fn study_order(
        &mut self,
        (position, turn, best): (&RowsInput, usize, Cell),
        lines: &[Row; LINES],
        slopes: &mut [Row; LINES],
    ) -> Option<f32> {
        let moves = Vec::from_iter(position.cells.iter().filter(|cell| cell.priority.is_some()));
        let best = moves.iter().position(|it| it.cell == best)?;
        let product = |(line, own, other)| dot(&lines[line], &self.move_weights(turn, own, other));
        let chances = chances(moves.iter().map(|cell| {
            let correction = sights(cell).map(product).iter().sum::<f32>();
            f32::from(cell.priority.unwrap_or(0)) + correction * PRIORITY_PER_PRODUCT as f32
        }));
        for (index, cell) in moves.iter().enumerate() {
            let error = chances[index] - f32::from(index == best);
            for (line, own, other) in sights(cell).into_iter().filter(|_| error.abs() > NEGLIGIBLE)
            {
                let slope = error * LOGIT_PER_PRODUCT;
                add(&mut slopes[line], slope * ORDER_SHARE, &self.move_weights(turn, own, other));
                add(&mut self.view_slopes[own][move_table(turn, turn)], slope, &lines[line]);
                add(&mut self.view_slopes[other][move_table(turn, 1 - turn)], slope, &lines[line]);
            }
        }
        Some(-chances[best].max(1e-6).ln())
    }

    fn blame_lines(&mut self, position: &RowsInput, turn: usize, slopes: &[Row; LINES]) {
        slopes.iter().for_each(|slope| add(&mut self.blank.slopes[0], 1.0, slope));
        for cell in &position.cells {
            for (line, own, other) in sights(cell) {
                add(&mut self.view_slopes[own][turn], 1.0, &slopes[line]);
                add(&mut self.view_slopes[other][1 - turn], 1.0, &slopes[line]);
            }
        }
    }
}

impl Learner for RowsLearner {
    type Input = RowsInput;
    const RATE: f32 = 0.012;

    fn random(rng: &mut SmallRng) -> RowsLearner {
        RowsLearner {
            blank: Layer::random(1, 0.0, 1.0, rng),
            pairs: std::array::from_fn(|table| match table {
                // A line adds up a hundred of these at once, so they move in smaller steps.
                0 | 1 => Layer::random(VIEW_PAIRS, 0.03, 0.3, rng),
                _ => Layer::random(VIEW_PAIRS, 0.0, 0.5, rng),
            }),
            heads: [(); 2].map(|()| Head::random(INITIATIVES, rng)),
            view_pairs: view_pairs(),
            views: vec![[[0.0; _]; _]; VIEWS],
            view_slopes: vec![[[0.0; _]; _]; VIEWS],
        }
    }

    fn input(game: &Game) -> Option<RowsInput> {
        RowsInput::of(game)
    }

    fn layers(&mut self) -> Vec<&mut dyn Weights> {
        let sums = [&mut self.blank].into_iter().chain(&mut self.pairs);
        let sums = sums.map(|layer| layer as &mut dyn Weights);
        sums.chain(self.heads.iter_mut().flat_map(Head::layers)).collect()
    }

    fn study(&mut self, sample: &Sample<RowsInput>, disguise: Disguise) -> Guess {
        let (position, turn) = (&sample.position, disguise.side(sample.position.turn));
        let lines = self.lines(position, turn);
        let blank = self.blank();
        let mut input = blank.map(|sum| -sum.max(0.0) * POOLING * LINES as f32);
        lines.iter().for_each(|line| add(&mut input, POOLING, line));
        let (units, correction) = self.heads[turn].judge(&input, position.initiative);
        let (estimate, error) = corrected(position.estimate, correction, sample.worth);

        let slope = self.heads[turn].blame(&input, position.initiative, &units, error);
        let slope = slope.map(|slope| slope * POOLING);
        let of_blank = std::array::from_fn(|n| if blank[n] > 0.0 { slope[n] } else { 0.0 });
        add(&mut self.blank.slopes[0], -(LINES as f32), &of_blank);
        let mut slopes = [slope; LINES];
        let choice = (sample.worth > LOST).then_some((position, turn, sample.best));
        let surprise = choice.and_then(|choice| self.study_order(choice, &lines, &mut slopes));
        for (slope, &sum) in slopes.as_flattened_mut().iter_mut().zip(lines.as_flattened()) {
            *slope = if sum > 0.0 { *slope } else { 0.0 };
        }
        self.blame_lines(position, turn, &slopes);
        Guess { estimate, surprise }
    }

    /// A common view is added hundreds of times, and its rounding error with it. So the lines are
    /// rounded here as in the engine, and the network learns to make up for that.
    fn before_batch(&mut self) {
        for (number, table) in self.pairs.iter().enumerate() {
            let rows = Vec::from_iter(table.rows.iter().map(|&row| rounded(row, FILE_BITS)));
            let bits = if number < move_table(0, 0) { LINE_BITS } else { FILE_BITS };
            for (view, pairs) in self.views.iter_mut().zip(&self.view_pairs) {
                let mut sum = [0.0; _];
                pairs.iter().for_each(|&pair| add(&mut sum, 1.0, &rows[pair]));
                view[number] = rounded(sum, bits);
            }
        }
    }

    fn after_batch(&mut self) {
        for (view, pairs) in self.view_slopes.iter_mut().zip(&self.view_pairs) {
            for (slope, table) in view.iter_mut().zip(&mut self.pairs) {
                pairs.iter().for_each(|&pair| add(&mut table.slopes[pair], 1.0, slope));
                *slope = [0.0; _];
            }
        }
    }
}
