//! The order in which a position's moves are tried.

use super::moves::Moves;
use super::position::{Move, Omitted, Position};
use crate::Mark;
use crate::rules::ByMark;

const MAX_HISTORY: i32 = 1 << 12;

/// How well each move has done wherever it was tried.
pub(super) struct History(ByMark<[i16; 256]>);

impl History {
    pub(super) const EMPTY: History = History(ByMark::both([0; 256]));

    pub(super) fn note(&mut self, mark: Mark, mv: Move, depth: i32, cut_off: bool) {
        let reward = (depth.max(0) * 4 + 32).min(MAX_HISTORY / 4);
        let change = if cut_off { reward } else { -reward / 4 };
        let history = &mut self.0[mark][usize::from(mv)];
        // The second term makes it level off at the maximum, and lets old results fade.
        *history += (change - i32::from(*history) * change.abs() / MAX_HISTORY) as i16;
    }
}

/// Hands out the table's move, then the candidates, then on request the unlikely moves. Each stage
/// is generated only if the one before did not cut off.
pub(super) struct Picker {
    start: usize,
    hint: Option<Move>,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    Hint,
    Generate,
    Listed(Omitted),
}

impl Picker {
    pub(super) fn new(moves: &Moves, hint: Option<Move>) -> Picker {
        Picker { start: moves.len(), hint, stage: Stage::Hint }
    }

    /// The next move, with its priority unless it is the hint. A `desperate` side gets them all.
    pub(super) fn next<P: Position>(
        &mut self,
        position: &P,
        moves: &mut Moves,
        history: &History,
        desperate: bool,
    ) -> Option<(Move, Option<i32>)> {
        loop {
            match self.stage {
                Stage::Hint => {
                    self.stage = Stage::Generate;
                    if let Some(hint) = self.hint {
                        return Some((hint, None));
                    }
                }
                Stage::Generate => {
                    self.stage = Stage::Listed(position.candidates(moves));
                    let (history, weight) =
                        (&history.0[position.turn()], P::SELECTIVITY.history_weight);
                    moves.favour(self.start, |mv| {
                        i32::from(history[usize::from(mv)]) * weight / MAX_HISTORY
                    });
                }
                Stage::Listed(omitted) => match moves.pop_best(self.start) {
                    Some((mv, _)) if Some(mv) == self.hint => {}
                    Some((mv, priority)) => return Some((mv, Some(priority))),
                    None if desperate && omitted == Omitted::Unlikely => {
                        position.omitted_moves(moves);
                        self.stage = Stage::Listed(Omitted::NONE);
                    }
                    None => return None,
                },
            }
        }
    }

    /// How long the moves that were left out as lost would hold on.
    pub(super) fn plies_of_omitted(&self) -> i32 {
        match self.stage {
            Stage::Listed(Omitted::Lost { plies }) => plies,
            _ => 0,
        }
    }
}
