//! Tries every legal move of both sides, and knows nothing but the rules.

use std::collections::HashMap;

use noughts_engine::{Cell, Game, Outcome};

use crate::after;

#[derive(Default)]
pub(crate) struct Tree(HashMap<(String, Vec<Cell>, u32), bool>);

impl Tree {
    /// Whether the side to move can force a win in `moves` of its own.
    pub(crate) fn wins_within(&mut self, game: &Game, moves: u32) -> bool {
        if moves == 0 {
            return false;
        }
        let key = (game.board(), game.legal(), moves);
        if let Some(&wins) = self.0.get(&key) {
            return wins;
        }
        let wins = key.1.iter().any(|&cell| self.loses_within(&after(game, &[cell]), moves - 1));
        self.0.insert(key, wins);
        wins
    }

    /// Whether the side to move has lost, or will in `moves` more of its opponent's.
    pub(crate) fn loses_within(&mut self, game: &Game, moves: u32) -> bool {
        match game.outcome() {
            Some(outcome) => matches!(outcome, Outcome::Win { .. }),
            None if moves == 0 => false,
            None => game.legal().into_iter().all(|c| self.wins_within(&after(game, &[c]), moves)),
        }
    }
}
