//! What the threats on the board decide: quick wins, and the only moves that do not lose.
//!
//! Proofs rest on everything here, so each set of defences errs only by being too large.

use super::Rows;
use super::crossing::{self, Threat};
use super::pattern::{OPEN_THREE, THREE};
use super::spots::{Spot, Spots};
use crate::Mark;
use crate::search::position::Attack;
use crate::search::score::{loss_in, win_in};

impl Rows {
    pub(super) fn spots(&self, mark: Mark, threat: Threat) -> Spots {
        self.threats[mark][threat as usize]
    }

    pub(super) fn has(&self, mark: Mark, threat: Threat) -> bool {
        self.spots(mark, threat).any()
    }

    /// Where `mark` can make a four of any kind.
    pub(super) fn fours(&self, mark: Mark) -> Spots {
        self.spots(mark, Threat::Four)
            | self.spots(mark, Threat::FourPlus)
            | self.spots(mark, Threat::FourThree)
            | self.spots(mark, Threat::OpenFour)
    }

    /// Where `mark` can make two ways to five at once, whatever is first played elsewhere.
    pub(super) fn open_fours(&self, mark: Mark) -> Spots {
        let spots = self.spots(mark, Threat::OpenFour);
        if self.is_renju() { self.sure_in_renju(mark, spots) } else { spots }
    }

    /// The score of a game that the threats on the board have already decided.
    pub(super) fn decided(&self) -> Option<i32> {
        let (me, them) = (self.turn, !self.turn);
        if self.has(me, Threat::Five) {
            Some(win_in(1))
        } else if self.has(them, Threat::Five) {
            self.spots(them, Threat::Five).iter().nth(1).map(|_| loss_in(2))
        } else if self.open_fours(me).any() {
            Some(win_in(3))
        } else {
            let double_three = self.has(me, Threat::DoubleThree)
                && !self.fours(them).any()
                && self.is_unhindered(me);
            (double_three || self.four_three(me).is_some()).then_some(win_in(5))
        }
    }

    /// A four-three whose forced block is no counter-attack: its spot, and the block.
    pub(super) fn four_three(&self, mark: Mark) -> Option<(Spot, Spot)> {
        if !self.has(mark, Threat::FourThree) || !self.is_unhindered(mark) {
            return None;
        }
        self.spots(mark, Threat::FourThree).iter().find_map(|spot| {
            let block = self.lines.completions(spot, mark).next()?;
            (!self.fours(!mark).contains(block)).then_some((spot, block))
        })
    }

    /// The moves to choose from when a threat rules, and how soon any other move loses.
    pub(super) fn urgent_moves(&self) -> Option<(Spots, i32)> {
        let (me, them) = (self.turn, !self.turn);
        if self.has(me, Threat::Five) {
            Some((self.spots(me, Threat::Five), 0))
        } else if self.has(them, Threat::Five) {
            Some((self.spots(them, Threat::Five), 2))
        } else if self.open_fours(me).any() {
            Some((self.open_fours(me), 0))
        } else if self.open_fours(them).any() {
            Some((self.open_four_defences() | self.fours(me), 4))
        } else {
            let (spot, block) = self.four_three(them)?;
            Some((self.four_three_defences(spot, block) | self.fours(me), 6))
        }
    }

    /// The moves that keep up `attack`, win within `plies` at best, and ignore no threat.
    pub(super) fn attacking_moves(&self, attack: Attack, plies: i32) -> Spots {
        let me = self.turn;
        let forcing = match attack {
            _ if plies < 3 => Spots::default(),
            // A three may still stand after a forced block.
            Attack::Threats if self.has(!me, Threat::Five) => Spots::ALL,
            // A closed three is a threat too, if it prepares two fours at once.
            Attack::Threats if plies >= 5 => {
                let makes_three = |&spot: &Spot| {
                    crossing::patterns(self.crossing(me, spot)).iter().any(|&made| made >= THREE)
                };
                self.empty.iter().filter(makes_three).collect()
            }
            _ => self.fours(me),
        };
        let playable = self.urgent_moves().map_or(Spots::ALL, |(spots, _)| spots);
        (forcing | self.spots(me, Threat::Five)) & playable
    }

    /// An open four is stopped only on its own spot, or on one that would then complete it.
    fn open_four_defences(&self) -> Spots {
        let threats = self.open_fours(!self.turn);
        let defences = threats.iter().fold(Spots::ALL, |defences, spot| {
            defences & self.lines.completions(spot, !self.turn).chain([spot]).collect()
        });
        // With no defence left, a bot should still be seen to try.
        if defences.any() { defences } else { threats.iter().take(1).collect() }
    }

    /// A four-three is stopped on one of its lines, or by making its forced block a four.
    fn four_three_defences(&self, spot: Spot, block: Spot) -> Spots {
        let reach = i32::from(self.shape.run) - 1;
        let patterns = |mark: Mark, spot: Spot| crossing::patterns(self.crossing(mark, spot));
        let mut defences: Spots = [spot, block].into_iter().collect();
        for direction in 0..4 {
            if (OPEN_THREE..super::pattern::FOUR).contains(&patterns(!self.turn, spot)[direction]) {
                let useful = |&other: &Spot| patterns(!self.turn, other)[direction] >= THREE;
                defences =
                    defences | Spots::along(spot, direction, reach).iter().filter(useful).collect();
            }
            if patterns(self.turn, block)[direction] >= THREE {
                let counter = |&other: &Spot| patterns(self.turn, other)[direction] >= THREE;
                defences = defences
                    | Spots::along(block, direction, reach).iter().filter(counter).collect();
            }
        }
        defences
    }
}
