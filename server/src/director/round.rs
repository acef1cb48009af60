//! One round of a tournament: who meets whom, and how far their games have got.

use serde::{Deserialize, Serialize};

use crate::referee::Verdict;
use crate::values::{ByMark, Moment, PlayerId, RoomId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Round {
    /// From 1.
    pub number: u32,
    pub(super) pairings: Vec<Pairing>,
    pub(super) byes: Vec<PlayerId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pairing {
    /// As they sit in the first game.
    pub players: ByMark<PlayerId>,
    /// Those that have begun. They are played one after the other.
    pub games: Vec<(RoomId, Progress)>,
    pub games_to_begin: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Progress {
    Playing,
    /// Its room has yet to be ended this way, and may end in another first.
    Ruled(Verdict),
    Over(Verdict, Moment),
}

impl Round {
    pub(super) fn is_over(&self) -> bool {
        self.pairings.iter().all(Pairing::is_over)
    }
}

impl Pairing {
    pub(super) fn is_over(&self) -> bool {
        self.games_to_begin == 0 && self.game_under_way().is_none()
    }

    pub(super) fn game_under_way(&self) -> Option<RoomId> {
        let &(room, progress) = self.games.last()?;
        progress.verdict().is_none().then_some(room)
    }

    /// When the last game ended, if another is to follow it.
    pub(super) fn resting_since(&self) -> Option<Moment> {
        match self.games.last()? {
            &(_, Progress::Over(_, at)) if self.games_to_begin > 0 => Some(at),
            _ => None,
        }
    }

    /// Who sits where in that game, counted from 0.
    pub(super) fn seats_in(&self, game: usize) -> ByMark<PlayerId> {
        if game.is_multiple_of(2) { self.players } else { self.players.swapped() }
    }

    pub(super) fn opponent_of(&self, player: PlayerId) -> Option<PlayerId> {
        let ByMark { x, o } = self.players;
        [(x, o), (o, x)].into_iter().find(|&(one, _)| one == player).map(|(_, other)| other)
    }

    /// Has the game under way ended so, unless that has been ordered already.
    pub(super) fn rule(&mut self, verdict: Verdict) {
        if let Some((_, progress @ Progress::Playing)) = self.games.last_mut() {
            *progress = Progress::Ruled(verdict);
        }
    }
}

impl Progress {
    pub(super) fn verdict(self) -> Option<Verdict> {
        match self {
            Progress::Over(verdict, _) => Some(verdict),
            Progress::Playing | Progress::Ruled(_) => None,
        }
    }
}
