//! The order in which a position's moves are tried.

use super::history::History;
use super::moves::Moves;
use super::position::{Move, Omitted, Position};

/// Hands out the table's move, then the candidates, then on request the unlikely moves. Each stage
/// is generated only if the one before did not cut off.
pub(super) struct Picker {
    start: usize,
    ply: i32,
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
    pub(super) fn new(moves: &Moves, ply: i32, hint: Option<Move>) -> Picker {
        Picker { start: moves.len(), ply, hint, stage: Stage::Hint }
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
                    moves.favour(self.start, history.bonus(position, self.ply));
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
