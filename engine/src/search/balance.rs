//! Who stands better, and how to make it nobody. Swap2 asks both.

use rand::Rng;
use rand::seq::SliceRandom;

use super::alphabeta::{Node, Search};
use super::budget::OutOfTime;
use super::position::{PLY, Position};
use super::root::{RootMove, root_moves};
use super::score::WIN;
use crate::{Cell, Mark};

const DEEPEST: i32 = 30;
/// In points. A move is searched a ply deeper than another only while it is this much more even.
const PLY_COST: i32 = 6;
/// In the final choice a ply of search counts for this much, since shallow scores are often wrong.
const PLY_WORTH: i32 = 30;

impl Search<'_> {
    /// The side with the better prospects.
    pub(crate) fn better_side<P: Position>(&mut self, position: &P) -> Mark {
        let mut moves = root_moves(|moves| position.candidates(moves));
        // A search favours whoever moved last in it, so two depths in a row are added up.
        let mut scores = [position.evaluate(); 2];
        self.deepen(position, &mut moves, |_, moves, _| scores = [scores[1], moves[0].score]);
        if scores[0] + scores[1] >= 0 { position.turn() } else { !position.turn() }
    }

    /// The move, near the stones or not, after which the game is closest to even.
    pub(crate) fn evenest_move<P: Position>(&mut self, position: &P, rng: &mut impl Rng) -> Cell {
        let mut moves = root_moves(|moves| {
            position.candidates(moves);
            position.omitted_moves(moves);
        });
        moves.shuffle(rng);
        // Every move gets a score, however small the budget.
        self.meter.limit = f32::INFINITY;
        let mut trials = Vec::from_iter(moves.into_iter().map(|root| Trial { root, plies: 0 }));
        for trial in &mut trials {
            let _ = self.look_deeper(position, trial);
        }
        self.meter.limit = 1.0;
        // A move that only looked even falls behind, and the next one has its turn.
        while let Some(trial) = trials.iter_mut().min_by_key(|trial| trial.tilt(PLY_COST))
            && trial.plies < DEEPEST
            && self.look_deeper(position, trial).is_ok()
        {}
        let best = trials.iter().min_by_key(|trial| trial.tilt(-PLY_WORTH));
        position.cell(best.expect("an unfinished game has a move").root.mv)
    }

    fn look_deeper(
        &mut self,
        position: &impl Position,
        trial: &mut Trial,
    ) -> Result<(), OutOfTime> {
        let node = Node::root((trial.plies + 1) * PLY, -WIN, WIN).child(PLY);
        let score = -self.search(&trial.root.leads_to(position), node)?;
        trial.root.score = if trial.plies == 0 { score } else { trial.root.score.midpoint(score) };
        trial.plies += 1;
        Ok(())
    }
}

/// A move, and how far ahead it has been searched.
struct Trial {
    root: RootMove,
    plies: i32,
}

impl Trial {
    /// How far from even it leaves the game, with `per_ply` added for each ply of its search.
    fn tilt(&self, per_ply: i32) -> i32 {
        self.root.score.abs() + per_ply * self.plies
    }
}
