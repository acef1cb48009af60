//! What one search has learned so far that carries over from position to position.

use super::alphabeta::{MAX_PLIES, Node};
use super::position::{Move, PLY, Position};
use super::score;
use super::transpositions::Entry;
use crate::rules::ByMark;

const MAX_RECORD: i32 = 1 << 12;
const MAX_BIAS: i32 = 1 << 10;
/// Outlines that share a place only blur each other's bias.
const OUTLINES: usize = 1 << 12;

pub(super) struct History {
    /// How well each move has done wherever it was tried.
    records: ByMark<[i16; 256]>,
    /// The move that last refuted each of the opponent's.
    replies: ByMark<[Option<Move>; 256]>,
    /// The move that last refuted any at each ply.
    killers: [Option<Move>; MAX_PLIES],
    /// Which way searches have differed from the estimate, for each [`Position::outline`].
    biases: ByMark<[i16; OUTLINES]>,
}

impl History {
    pub(super) const EMPTY: History = History {
        records: ByMark::both([0; 256]),
        replies: ByMark::both([None; 256]),
        killers: [None; MAX_PLIES],
        biases: ByMark::both([0; OUTLINES]),
    };

    pub(super) fn note_move(
        &mut self,
        position: &impl Position,
        node: Node,
        mv: Move,
        cut_off: bool,
    ) {
        let reward = (node.depth.max(0) * 4 + 32).min(MAX_RECORD / 4);
        let change = if cut_off { reward } else { -reward / 4 };
        shift(&mut self.records[position.turn()][usize::from(mv)], change, MAX_RECORD);
        if cut_off {
            self.replies[position.turn()][usize::from(position.last_move())] = Some(mv);
            self.killers[node.ply as usize] = Some(mv);
        }
    }

    /// What to add to the priority of each move.
    pub(super) fn bonus(&self, position: &impl Position, ply: i32) -> impl Fn(Move) -> i32 {
        let (tuning, records) = (position.selectivity(), &self.records[position.turn()]);
        let reply = self.replies[position.turn()][usize::from(position.last_move())];
        let killer = self.killers[ply as usize];
        move |mv| {
            i32::from(records[usize::from(mv)]) * tuning.history_weight / MAX_RECORD
                + i32::from(Some(mv) == reply) * tuning.reply_bonus
                + i32::from(Some(mv) == killer) * tuning.killer_bonus
        }
    }

    /// Learns from what a search has `found`, if that shows the `estimate` to be wrong.
    pub(super) fn note_score(&mut self, position: &impl Position, estimate: i32, found: Entry) {
        if let Some(outline) = position.outline()
            && found.corrects(estimate)
        {
            let change =
                ((found.score - estimate) * found.depth.max(PLY) / (4 * PLY)).clamp(-200, 200);
            shift(&mut self.biases[position.turn()][outline as usize % OUTLINES], change, MAX_BIAS);
        }
    }

    /// The position's estimate, corrected by what has been learned of its like.
    pub(super) fn estimate(&self, position: &impl Position) -> i32 {
        let Some(outline) = position.outline() else { return position.evaluate() };
        let bias = i32::from(self.biases[position.turn()][outline as usize % OUTLINES]);
        let estimate = position.evaluate() + bias * position.selectivity().bias_weight / MAX_BIAS;
        estimate.clamp(-score::MAX_ESTIMATE, score::MAX_ESTIMATE)
    }
}

/// The second term makes a tally level off at `limit`, and lets old results fade.
fn shift(tally: &mut i16, change: i32, limit: i32) {
    *tally += (change - i32::from(*tally) * change.abs() / limit) as i16;
}
