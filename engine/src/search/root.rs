//! The top of the tree: iterative deepening, and choosing a move.

use std::cmp::Reverse;

use rand::Rng;
use rand::seq::SliceRandom;

use super::alphabeta::{Node, Search};
use super::budget::OutOfTime;
use super::moves::Moves;
use super::position::{Move, PLY, Position};
use super::score::{self, PROVED, WIN};
use super::selectivity::Prospects;
use crate::Cell;

/// How many depths to go on for after a proof, in search of a faster win.
const DEPTHS_AFTER_PROOF: i32 = 3;

#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub(super) mv: Move,
    pub(super) score: i32,
    /// Whether it is proved to draw.
    pub(super) drawn: bool,
}

impl RootMove {
    pub(super) fn is_proved(&self) -> bool {
        self.drawn || score::is_proved(self.score)
    }

    pub(super) fn leads_to<P: Position>(&self, position: &P) -> P {
        let mut child = position.clone();
        child.play(self.mv);
        child
    }
}

/// The moves that `generate` adds, by priority, which stands in for their score at first.
pub(super) fn root_moves<T>(generate: impl FnOnce(&mut Moves) -> T) -> Vec<RootMove> {
    let mut moves = Moves::default();
    generate(&mut moves);
    std::iter::from_fn(|| moves.pop_best(0))
        .map(|(mv, priority)| RootMove { mv, score: priority, drawn: false })
        .collect()
}

impl Search<'_> {
    /// The best move that the budget finds. Chance decides among equals.
    pub(crate) fn strongest_move<P: Position>(&mut self, position: &P, rng: &mut impl Rng) -> Cell {
        let mut moves = root_moves(|moves| position.candidates(moves));
        moves.shuffle(rng);
        moves.sort_by_key(|root| Reverse(root.score));
        if moves.len() > 1 {
            self.deepen(position, &mut moves, |_, _, _| {});
        }
        position.cell(moves[0].mv)
    }

    /// The best move that the budget finds, and its score.
    #[cfg(feature = "tuning")]
    pub(crate) fn scored_move<P: Position>(&mut self, position: &P) -> (Cell, i32) {
        let mut moves = root_moves(|moves| position.candidates(moves));
        self.deepen(position, &mut moves, |_, _, _| {});
        (position.cell(moves[0].mv), moves[0].score)
    }

    /// Searches deeper and deeper, keeping the best move first, and calls `done` after each depth.
    /// Only the first move's score is brought up to date.
    pub(super) fn deepen<P: Position>(
        &mut self,
        position: &P,
        moves: &mut [RootMove],
        mut done: impl FnMut(&mut Self, &[RootMove], i32),
    ) {
        // Reductions hide nothing from a search this much deeper than the game is long.
        let mut last_depth = (2 * position.plies_left() + 4).min(100);
        let mut plies = 1;
        while plies <= last_depth && self.search_to_depth(position, moves, plies).is_ok() {
            done(self, moves, plies);
            if score::is_proved(moves[0].score) {
                last_depth =
                    last_depth.min(plies + DEPTHS_AFTER_PROOF).min(WIN - moves[0].score.abs());
            }
            plies += 1;
        }
        // Time may have run out just after the favourite was refuted.
        if let Some(index) = moves.iter().position(|root| root.score > -PROVED) {
            moves[..=index].rotate_right(1);
        }
    }

    /// Searches to one depth, in a narrow window that widens until the score is inside it.
    fn search_to_depth<P: Position>(
        &mut self,
        position: &P,
        moves: &mut [RootMove],
        plies: i32,
    ) -> Result<(), OutOfTime> {
        let guess = moves[0].score;
        let mut margin = position.selectivity().aspiration;
        let (mut alpha, mut beta) = match plies {
            ..4 => (-WIN, WIN),
            _ if guess >= PROVED => (guess, WIN),
            _ if guess <= -PROVED => (-WIN, WIN),
            _ => ((guess - margin).max(-WIN), guess + margin),
        };
        loop {
            let score = self.search_root(position, moves, Node::root(plies * PLY, alpha, beta))?;
            margin *= 3;
            if score >= beta {
                beta = if score >= PROVED { WIN } else { (score + margin).min(WIN) };
            } else if score <= alpha && moves[0].score < PROVED {
                alpha = if score <= -PROVED { -WIN } else { (score - margin).max(-WIN) };
            } else {
                return Ok(());
            }
        }
    }

    /// One pass over the root. A better move goes first at once, so a pass cut short still counts.
    fn search_root<P: Position>(
        &mut self,
        position: &P,
        moves: &mut [RootMove],
        mut node: Node,
    ) -> Result<i32, OutOfTime> {
        let (mut best, mut playable) = (-WIN, 0);
        for index in 0..moves.len() {
            if index > 0 && moves[index].score <= node.alpha.min(-PROVED) {
                continue;
            }
            let child = moves[index].leads_to(position);
            let score = if index == 0 {
                -self.search(&child, node.child(PLY))?
            } else {
                let prospects = Prospects { rank: playable, gap: 0, estimate: None };
                let reduction = position.selectivity().reduction(node, prospects);
                self.search_later_move(&child, node, PLY, reduction)?
            };
            best = best.max(score);
            playable += i32::from(score > -PROVED);
            // A win that is already proved stands, whatever a later pass overlooks.
            let keeps_proof = moves[0].score >= PROVED && score <= moves[0].score;
            if score > node.alpha && !keeps_proof {
                node.alpha = score;
                moves[index].score = score;
                moves[..=index].rotate_right(1);
                if score >= node.beta {
                    break;
                }
            } else if score <= -PROVED {
                moves[index].score = score;
            }
        }
        Ok(best)
    }
}
