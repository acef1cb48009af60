//! Exhaustive proofs, for what alpha-beta's estimates can never show: that a game is a draw.
//!
//! It asks one question at a time, "can this side force a win?", and skips no move on a guess.

use super::alphabeta::Search;
use super::budget::OutOfTime;
use super::position::{Move, Omitted, Position, scramble};
use super::score::{WIN, loss_in, win_in};
use super::transpositions::Entry;
use crate::{Bound, Mark};

/// Whether the attacker can force a win.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    Yes {
        plies: i32,
    },
    No,
    /// Not within the depth allowed.
    Unknown,
}

impl Search<'_> {
    /// The proved score of `position`, where 0 is a draw.
    pub(super) fn solve(&mut self, position: &impl Position) -> Result<i32, OutOfTime> {
        let mover = position.turn();
        let mut depth = 1;
        loop {
            let mut open = false;
            for attacker in [!mover, mover] {
                match self.wins(position, attacker, depth)? {
                    Answer::Yes { plies } if attacker == mover => return Ok(win_in(plies)),
                    Answer::Yes { plies } => return Ok(loss_in(plies)),
                    Answer::No => {}
                    Answer::Unknown => open = true,
                }
            }
            if !open {
                return Ok(0);
            }
            depth += 2 + depth / 8 * 4;
        }
    }

    /// The move that a proof found for the side to move: its win, or else its defence.
    pub(super) fn proved_move(&self, position: &impl Position) -> Option<Move> {
        let mover = position.turn();
        [mover, !mover]
            .into_iter()
            .find_map(|side| self.transpositions.get(key(position, side))?.best)
    }

    fn wins(
        &mut self,
        position: &impl Position,
        attacker: Mark,
        depth: i32,
    ) -> Result<Answer, OutOfTime> {
        self.meter.visit()?;
        let attacking = position.turn() == attacker;
        if let Some(score) = position.settled().or_else(|| position.forcing_win()) {
            let won = if attacking { score > 0 } else { score < 0 };
            return Ok(if won { Answer::Yes { plies: WIN - score.abs() } } else { Answer::No });
        }
        let key = key(position, attacker);
        let known = self.transpositions.get(key);
        match known.map(|entry| (entry.bound, entry)) {
            Some((Bound::AtLeast, entry)) => return Ok(Answer::Yes { plies: entry.score }),
            Some((Bound::AtMost, _)) => return Ok(Answer::No),
            Some((Bound::Exact, entry)) if entry.depth >= depth => return Ok(Answer::Unknown),
            _ if position.is_hopeless(attacker) => return Ok(Answer::No),
            _ if depth <= 0 => return Ok(Answer::Unknown),
            _ => {}
        }

        let start = self.moves.len();
        let result = self.try_all(position, attacker, depth, known.and_then(|entry| entry.best));
        self.moves.truncate(start);
        let (answer, best) = result?;
        let (bound, score) = match answer {
            Answer::Yes { plies } => (Bound::AtLeast, plies),
            Answer::No => (Bound::AtMost, 0),
            Answer::Unknown => (Bound::Exact, 0),
        };
        self.transpositions.put(key, Entry { score, bound, depth, best });
        Ok(answer)
    }

    /// The attacker needs one move that wins; the defender, one that is not shown to lose.
    fn try_all(
        &mut self,
        position: &impl Position,
        attacker: Mark,
        depth: i32,
        hint: Option<Move>,
    ) -> Result<(Answer, Option<Move>), OutOfTime> {
        let attacking = position.turn() == attacker;
        let start = self.moves.len();
        let mut longest = match position.candidates(&mut self.moves) {
            Omitted::Lost { plies } => plies,
            Omitted::Unlikely => {
                position.omitted_moves(&mut self.moves);
                0
            }
        };
        self.moves.favour(start, |mv| i32::from(Some(mv) == hint) << 20);
        let depth = depth - i32::from(self.moves.len() > start + 1);
        let mut failure = Answer::No;
        while let Some((mv, _)) = self.moves.pop_best(start) {
            let mut child = position.clone();
            child.play(mv);
            match self.wins(&child, attacker, depth)? {
                Answer::Yes { plies } if attacking => {
                    return Ok((Answer::Yes { plies: plies + 1 }, Some(mv)));
                }
                Answer::Yes { plies } => longest = longest.max(plies + 1),
                answer if !attacking => return Ok((answer, Some(mv))),
                Answer::Unknown => failure = Answer::Unknown,
                Answer::No => {}
            }
        }
        Ok((if attacking { failure } else { Answer::Yes { plies: longest } }, None))
    }
}

/// Each question has entries of its own in the table, apart from alpha-beta's.
fn key(position: &impl Position, attacker: Mark) -> u64 {
    position.key() ^ scramble(u64::MAX - 1 - attacker as u64)
}
