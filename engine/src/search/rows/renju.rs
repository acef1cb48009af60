//! What Renju changes: a threat of X's may be forbidden, and so may its only defence.
//!
//! The tuned estimate is Gomoku's, and does not know which cells are forbidden. Proofs do.

use super::Rows;
use super::crossing::{self, Threat};
use super::pattern::OPEN_THREE;
use super::spots::{Spot, Spots};
use crate::Mark;
use crate::rules::WinningRule;
use crate::search::position::{Attack, Position};
use crate::search::score::{delayed, loss_in, win_in};

/// With this few cells left X might soon have no move, which draws. Then no threat is trusted.
const NEARLY_FULL: i32 = 24;
/// Bounds the time between two looks at the budget.
const MAX_FOURS: u32 = 16;

impl Rows {
    pub(super) fn is_renju(&self) -> bool {
        self.shape.winning == WinningRule::Renju
    }

    /// Whether `mark` can carry out every threat that the patterns show.
    pub(super) fn is_unhindered(&self, mark: Mark) -> bool {
        !self.is_renju() || mark == Mark::O && self.plies_left > NEARLY_FULL
    }

    /// Those of `spots` that the side to move may play.
    pub(super) fn allowed(&self, spots: Spots) -> Spots {
        if !self.shape.winning.restricts(self.turn) {
            return spots;
        }
        spots.iter().filter(|&spot| !self.is_forbidden(spot)).collect()
    }

    /// The same, or all that it may play if none of them is.
    pub(super) fn allowed_or_any(&self, spots: Spots) -> Spots {
        Some(self.allowed(spots)).filter(|it| it.any()).unwrap_or_else(|| self.allowed(self.empty))
    }

    /// Those of the open `fours` that stay allowed whatever O plays elsewhere. Beside two threes of
    /// which one does not count, a stone of O's could make both count.
    pub(super) fn sure_in_renju(&self, mark: Mark, fours: Spots) -> Spots {
        let is_sure = |&spot: &Spot| {
            let patterns = crossing::patterns(self.crossing(mark, spot));
            let threats = patterns.iter().filter(|&&pattern| pattern >= OPEN_THREE).count();
            mark == Mark::O || threats <= 2 && !self.is_forbidden(spot)
        };
        fours.iter().filter(|_| self.plies_left > NEARLY_FULL).filter(is_sure).collect()
    }

    pub(super) fn decided_in_renju(&self) -> Option<i32> {
        if self.turn == Mark::X && !self.has(Mark::X, Threat::Five) {
            if self.empty.iter().all(|spot| self.is_forbidden(spot)) {
                return Some(0);
            } else if self.spots(Mark::O, Threat::Five).iter().any(|spot| self.is_forbidden(spot)) {
                return Some(loss_in(2));
            }
        }
        self.decided()
    }

    /// The score of a win by continuous fours, which O also has by forcing X onto a forbidden cell.
    pub(super) fn win_by_allowed_fours(&self) -> Option<i32> {
        self.fours_that_win(&mut { MAX_FOURS })
    }

    fn fours_that_win(&self, fours_left: &mut u32) -> Option<i32> {
        self.allowed(self.attacking_moves(Attack::Fours, i32::MAX)).iter().find_map(|spot| {
            *fours_left = fours_left.checked_sub(1)?;
            let mut next = self.clone();
            next.play(spot);
            if let Some(score) = next.settled() {
                return (score < 0).then(|| delayed(-score, 1));
            }
            next.play(next.spots(self.turn, Threat::Five).iter().next()?);
            // A slower win that is seen at a glance may need a three.
            let seen = next.settled().filter(|&score| score <= 0 || score >= win_in(3));
            let score = seen.or_else(|| next.fours_that_win(fours_left))?;
            (score > 0).then(|| delayed(score, 2))
        })
    }

    /// Whether X may not play the empty `spot`. The rules are asked only where they might object.
    fn is_forbidden(&self, spot: Spot) -> bool {
        let threat = self.cell_value(Mark::X, spot).threat;
        (matches!(threat, Threat::DoubleThree | Threat::FourThree | Threat::OpenFour)
            || self.lines.is_crowded(spot, Mark::X))
            && self.lines.grid(self.shape).foul(self.cell(spot), Mark::X).is_some()
    }
}
