//! The quickest win and the longest defence, which puzzles need and alpha-beta does not promise.
//!
//! It asks "is this won within so many plies?" for more and more plies. In Ultimate the answer is
//! exact. In K in a row it is exact among wins in which every move of the attacker threatens to
//! win in one or two.

use super::alphabeta::Search;
use super::budget::OutOfTime;
use super::position::{Attack, Move, Omitted, Position, scramble};
use super::score::WIN;
use super::transpositions::Entry;
use crate::{Bound, Cell};

/// The longest win that is looked for.
const MAX_PLIES: i32 = 25;
/// Up to this many plies, a win that [`Position::settled`] sees is the quickest, and by fours.
const PLAIN_PLIES: i32 = 3;

/// A move, and the plies from before it to the end of the game.
pub(crate) type Timed = Option<(Cell, i32)>;

impl Search<'_> {
    /// The move that wins soonest, if one is found before the budget is spent.
    pub(crate) fn quickest_win(&mut self, position: &impl Position, attack: Attack) -> Timed {
        for plies in (1..=MAX_PLIES.min(position.plies_left())).step_by(2) {
            if let Some(mv) = self.winning_move(position, attack, plies).ok()? {
                return Some((position.cell(mv), plies));
            }
        }
        None
    }

    /// The move that loses latest, if all are found to lose before the budget is spent.
    pub(crate) fn longest_defence(&mut self, position: &impl Position, attack: Attack) -> Timed {
        let mut longest = self.escape(position, attack, 0).ok()??;
        for plies in (2..=MAX_PLIES.min(position.plies_left())).step_by(2) {
            match self.escape(position, attack, plies).ok()? {
                Some(mv) => longest = mv,
                None => return Some((position.cell(longest), plies)),
            }
        }
        None
    }

    /// Whether the attacker, who is to move, wins within `plies`.
    fn wins_within(
        &mut self,
        position: &impl Position,
        attack: Attack,
        plies: i32,
    ) -> Result<bool, OutOfTime> {
        self.meter.visit()?;
        match position.settled() {
            Some(..=0) => return Ok(false),
            Some(score) if WIN - score <= PLAIN_PLIES => return Ok(WIN - score <= plies),
            _ if plies < PLAIN_PLIES => return Ok(false),
            _ => {}
        }
        let key = position.key() ^ scramble(u64::MAX - 3 - attack as u64);
        match self.transpositions.get(key).map(|entry| (entry.bound, entry.depth)) {
            Some((Bound::AtLeast, depth)) if depth <= plies => return Ok(true),
            Some((Bound::AtMost, depth)) if depth >= plies => return Ok(false),
            _ => {}
        }
        let best = self.winning_move(position, attack, plies)?;
        let bound = if best.is_some() { Bound::AtLeast } else { Bound::AtMost };
        self.transpositions.put(key, Entry { score: 0, bound, depth: plies, best });
        Ok(best.is_some())
    }

    /// Whether the defender, who is to move, loses within `plies`.
    fn loses_within(
        &mut self,
        position: &impl Position,
        attack: Attack,
        plies: i32,
    ) -> Result<bool, OutOfTime> {
        self.meter.visit()?;
        match position.settled() {
            Some(score) => Ok(score < 0 && WIN + score <= plies),
            None => Ok(plies > 0 && self.escape(position, attack, plies)?.is_none()),
        }
    }

    fn winning_move<P: Position>(
        &mut self,
        position: &P,
        attack: Attack,
        plies: i32,
    ) -> Result<Option<Move>, OutOfTime> {
        let start = self.moves.len();
        position.attacks(attack, plies, &mut self.moves);
        self.first_move(position, start, |search, next| {
            search.loses_within(next, attack, plies - 1)
        })
    }

    /// A move after which the attacker does not win within `plies`, counted from before it.
    fn escape<P: Position>(
        &mut self,
        position: &P,
        attack: Attack,
        plies: i32,
    ) -> Result<Option<Move>, OutOfTime> {
        let start = self.moves.len();
        let is_threatened = match position.candidates(&mut self.moves) {
            Omitted::Lost { plies: omitted_last } => omitted_last <= plies.min(PLAIN_PLIES + 1),
            Omitted::Unlikely => false,
        };
        self.first_move(position, start, |search, next| {
            Ok(!is_threatened || !search.wins_within(next, attack, plies - 1)?)
        })
    }

    /// The first of the moves from `start` on whose position passes `test`. It removes them all.
    fn first_move<P: Position>(
        &mut self,
        position: &P,
        start: usize,
        mut test: impl FnMut(&mut Self, &P) -> Result<bool, OutOfTime>,
    ) -> Result<Option<Move>, OutOfTime> {
        let mut found = Ok(None);
        while matches!(found, Ok(None))
            && let Some((mv, _)) = self.moves.pop_best(start)
        {
            let mut next = position.clone();
            next.play(mv);
            found = test(self, &next).map(|passes| passes.then_some(mv));
        }
        self.moves.truncate(start);
        found
    }
}
