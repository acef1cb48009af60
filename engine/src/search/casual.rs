//! Play below full strength, with the mistakes that people make.

use rand::{Rng, RngExt};

use super::alphabeta::{Node, Search};
use super::position::{PLY, Position, Pressure};
use super::root::{RootMove, root_moves};
use super::score::{self, WIN, win_in};
use crate::Cell;

/// A threat to win at once is overlooked this many times less often than others.
const PLAINER: u32 = 4;

/// How a bot falls short of its best.
#[derive(Clone, Copy)]
pub(crate) struct Manner {
    /// How far it looks ahead. At 0 it goes by how each move looks.
    pub(super) plies: i32,
    /// The most by which it misjudges a move: in points of score, or of priority at 0 plies.
    pub(super) error: i32,
    /// On how many moves in a hundred it thinks only of its own plans.
    pub(super) lapses: u32,
}

impl Search<'_> {
    /// A move by a short look and an unsteady judgement. A win in one is never missed.
    pub(crate) fn casual_move<P: Position>(
        &mut self,
        position: &P,
        manner: Manner,
        rng: &mut impl Rng,
    ) -> Cell {
        let moves = root_moves(|moves| position.candidates(moves));
        let out_of = if position.pressure() == Pressure::Forced { 100 * PLAINER } else { 100 };
        let chosen = if position.settled() == Some(win_in(1)) {
            moves[0]
        } else if manner.lapses > 0 && rng.random_ratio(manner.lapses, out_of) {
            best_looking(root_moves(|moves| position.own_plans(moves)), manner.error, rng)
        } else if manner.plies == 0 {
            best_looking(moves, manner.error, rng)
        } else {
            self.best_searched(position, moves, manner, rng)
        };
        position.cell(chosen.mv)
    }

    fn best_searched<P: Position>(
        &mut self,
        position: &P,
        moves: Vec<RootMove>,
        manner: Manner,
        rng: &mut impl Rng,
    ) -> RootMove {
        self.shallow = true;
        let node = Node::root(manner.plies * PLY, -WIN, WIN);
        let (mut best, mut best_score) = (moves[0], -WIN);
        for root in moves {
            let node = Node { alpha: (best_score - manner.error).max(-WIN), ..node };
            let Ok(reply) = self.search(&root.leads_to(position), node.child(PLY)) else { break };
            let error = if score::is_proved(reply) { 0 } else { rng.random_range(0..manner.error) };
            if error - reply > best_score {
                (best, best_score) = (root, error - reply);
            }
        }
        best
    }
}

fn best_looking(moves: Vec<RootMove>, error: i32, rng: &mut impl Rng) -> RootMove {
    let misjudged = |root: RootMove| (root.score + rng.random_range(0..error), root);
    let best = moves.into_iter().map(misjudged).max_by_key(|&(priority, _)| priority);
    best.expect("an unfinished game has a move").1
}
