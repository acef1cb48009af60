//! One player's part in a tournament. Scores are counted in half points, to keep them whole.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::referee::Verdict;
use crate::values::{Mark, PlayerId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entrant {
    pub player: PlayerId,
    pub entry: Entry,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub byes: u32,
    /// Pairings begun as X, less those begun as O.
    pub lean: i32,
    pub last_side: Option<Mark>,
    /// For each pairing, the opponent's place among the entrants and the half points won in it.
    pub met: Vec<(usize, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Entry {
    In,
    /// Did not see their last game through, and so is paired only while connected.
    Doubtful,
    Left,
    /// By the host. Their results still count for their opponents.
    Removed,
}

impl Entrant {
    pub(super) fn new(player: PlayerId) -> Entrant {
        let (wins, draws, losses, byes, lean, last_side, met) = Default::default();
        Entrant { player, entry: Entry::In, wins, draws, losses, byes, lean, last_side, met }
    }

    /// A bye is worth as much as a pairing won.
    pub(super) fn half_points(&self, games_per_pairing: u32) -> u32 {
        2 * (self.wins + self.byes * games_per_pairing) + self.draws
    }

    pub(super) fn is_entered(&self) -> bool {
        matches!(self.entry, Entry::In | Entry::Doubtful)
    }

    pub(super) fn can_play(&self, connected: &BTreeSet<PlayerId>) -> bool {
        self.entry == Entry::In || (self.is_entered() && connected.contains(&self.player))
    }

    pub(super) fn meet(&mut self, opponent: usize, side: Mark) {
        self.met.push((opponent, 0));
        self.lean += if side == Mark::X { 1 } else { -1 };
        self.last_side = Some(side);
    }

    /// Counts a game of their latest pairing.
    pub(super) fn count(&mut self, verdict: Verdict) {
        let won = half_points_in(verdict, self.player);
        match verdict {
            Verdict::Void => {}
            Verdict::Drawn => self.draws += 1,
            _ if won > 0 => self.wins += 1,
            _ => self.losses += 1,
        }
        if let Some((_, half_points)) = self.met.last_mut() {
            *half_points += won;
        }
        if self.is_entered() {
            let missed_it = won == 0 && matches!(verdict, Verdict::Void | Verdict::WonByForfeit(_));
            self.entry = if missed_it { Entry::Doubtful } else { Entry::In };
        }
    }
}

pub(super) fn half_points_in(verdict: Verdict, player: PlayerId) -> u32 {
    match verdict {
        Verdict::Drawn => 1,
        _ if verdict.winner() == Some(player) => 2,
        _ => 0,
    }
}
