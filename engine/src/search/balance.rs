//! Who stands better, and how to make it nobody. Swap2 asks both.

use rand::Rng;
use rand::seq::SliceRandom;

use super::alphabeta::{Node, Search};
use super::budget::OutOfTime;
use super::position::{PLY, Position};
use super::root::{RootMove, root_moves};
use super::score::WIN;
use crate::{Cell, Mark};

/// Scores wander as the search deepens, so this many moves stay in the running to the end.
const FINALISTS: usize = 6;
const DEEPEST: i32 = 30;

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
        for plies in 1..=DEEPEST {
            // Every move gets a score, however small the budget.
            self.meter.limit = if plies == 1 { f32::INFINITY } else { 1.0 };
            if self.rank_by_evenness(position, &mut moves, plies).is_err() {
                break;
            }
            moves.truncate((moves.len() * 2 / 3).max(FINALISTS));
        }
        position.cell(moves[0].mv)
    }

    fn rank_by_evenness<P: Position>(
        &mut self,
        position: &P,
        moves: &mut [RootMove],
        plies: i32,
    ) -> Result<(), OutOfTime> {
        let node = Node::root(plies * PLY, -WIN, WIN).child(PLY);
        for root in moves.iter_mut() {
            let score = -self.search(&root.leads_to(position), node)?;
            root.score = if plies == 1 { score } else { root.score.midpoint(score) };
        }
        // By hand, since each use of the library's sort adds kilobytes to the WebAssembly.
        for rank in 0..moves.len() {
            let evenest = (rank..moves.len()).min_by_key(|&index| moves[index].score.abs());
            moves.swap(rank, evenest.unwrap_or(rank));
        }
        Ok(())
    }
}
