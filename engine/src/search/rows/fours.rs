//! Wins by continuous fours, where every move leaves the opponent one reply.
//!
//! This runs at every leaf, so it plays on the bare bitboards and keeps no estimate.

use super::crossing::Threat;
use super::lines::{LinePoint, Lines};
use super::pattern::{self, FOUR};
use super::spots::{Spot, Spots};
use crate::Mark;

/// Bounds the time between two looks at the budget.
const MAX_FOURS: u32 = 48;

/// The plies to a win for `attacker` that starts in `starts`. Neither side may have a four yet.
pub(super) fn winning_plies(lines: &Lines, attacker: Mark, starts: Spots) -> Option<i32> {
    let mut search = FourSearch { lines: lines.clone(), attacker, fours_left: MAX_FOURS };
    starts.iter().find_map(|spot| search.after_four(spot))
}

struct FourSearch {
    lines: Lines,
    attacker: Mark,
    fours_left: u32,
}

impl FourSearch {
    /// Plays `spot` and the forced block, and goes on. Fails if `spot` makes no four.
    fn after_four(&mut self, spot: Spot) -> Option<i32> {
        self.fours_left = self.fours_left.checked_sub(1)?;
        let block = match first_two(self.lines.completions(spot, self.attacker)) {
            (Some(block), None) => block,
            (_, second) => return second.map(|_| 3),
        };
        self.lines.toggle(spot, self.attacker);
        let counters = first_two(self.lines.completions(block, !self.attacker));
        self.lines.toggle(block, !self.attacker);
        let plies = match counters {
            (None, _) => self.follow_up(spot),
            // The block made a four, so the attack goes on only if stopping that makes one too.
            (Some(counter), None) => self.after_four(counter),
            _ => None,
        };
        self.lines.toggle(block, !self.attacker);
        self.lines.toggle(spot, self.attacker);
        plies.map(|plies| plies + 2)
    }

    /// Tries the fours that the stone at `last` has made possible.
    fn follow_up(&mut self, last: Spot) -> Option<i32> {
        let mut promising = Spots::default();
        for point in LinePoint::all(last) {
            for index in pattern::at_least(self.lines.patterns(point, self.attacker), FOUR) {
                let spot = point.spot_at(index);
                match Threat::of(self.lines.crossing(spot, self.attacker)) {
                    Threat::OpenFour => return Some(3),
                    Threat::FourThree | Threat::FourPlus => promising.insert(spot),
                    _ => {}
                }
            }
        }
        promising.iter().find_map(|spot| self.after_four(spot))
    }
}

fn first_two(mut spots: impl Iterator<Item = Spot>) -> (Option<Spot>, Option<Spot>) {
    (spots.next(), spots.next())
}
