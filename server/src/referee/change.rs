//! What a decision comes to: the next record, and all that must be stored together with it.

use noughts_engine::Variant;

use super::rating::rate;
use super::terms::Counts;
use super::{Listing, Rating, Room, Scoresheet, Tally};
use crate::values::{ByMark, Group, Letter, Mark, Now, PlayerId};

#[derive(Debug, PartialEq)]
pub(crate) struct Change {
    pub room: Room,
    pub effects: Vec<Effect>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    AddToTally { player: PlayerId, tally: Tally, is_listed: bool },
    AddToStandings(PlayerId, Group, Tally),
    SetRating { player: PlayerId, variant: Variant, before: Rating, after: Rating },
    HandIn(Group, Scoresheet),
    Open(Box<Room>),
    Tell(PlayerId, Letter),
}

impl Room {
    /// `knows` says which sides need no letter to learn of the change.
    /// Boxed, or every future that awaits a save would hold, and copy, a whole record.
    pub(super) fn change_to(&self, knows: ByMark<bool>, next: Room, now: Now) -> Box<Change> {
        let mut effects = Vec::new();
        if self.ending.is_none() && next.ending.is_some() {
            effects = next.results();
        }
        if let (None, Some(id)) = (self.rematch, next.rematch) {
            effects.push(Effect::Open(Box::new(next.rematch_room(id, now))));
        }
        if self.status() != next.status() || self.game != next.game {
            let away = Mark::BOTH.into_iter().filter(|&mark| !knows[mark]);
            let tell = |player| Effect::Tell(player, Letter::GameChanged(self.id));
            effects.extend(away.filter_map(|mark| next.player_at(mark)).map(tell));
        }
        Box::new(Change { room: next, effects })
    }

    /// The same room with a version above `shown`. Clients pass over a state whose version has
    /// fallen, as that of a room from a backup has.
    pub(crate) fn renumbered_after(&self, shown: u64) -> Change {
        Change { room: Room { version: shown + 1, ..self.clone() }, effects: Vec::new() }
    }

    fn results(&self) -> Vec<Effect> {
        let sheet = self.listing.group().cloned().zip(self.scoresheet());
        let mut effects = Vec::from_iter(sheet.map(|(group, sheet)| Effect::HandIn(group, sheet)));
        for mark in Mark::BOTH {
            let (Some(player), Some(tally)) = (self.player_at(mark), self.tally_of(mark)) else {
                continue;
            };
            effects.push(Effect::AddToTally {
                player,
                tally,
                is_listed: self.listing == Listing::Public,
            });
            if let (Counts::TallyAndStandings, Some(group)) =
                (self.terms.counts, self.listing.group())
            {
                effects.push(Effect::AddToStandings(player, group.clone(), tally));
            }
        }
        effects
    }
}

impl Change {
    /// Whether seconds matter in the room, or in one that this opens.
    pub(crate) fn is_ticking(&self) -> bool {
        let opens_one = |effect: &Effect| matches!(effect, Effect::Open(room) if room.is_ticking());
        self.room.is_ticking() || self.effects.iter().any(opens_one)
    }

    /// The players whose ratings [`Change::rate`] must be given before this is stored.
    pub(crate) fn awaits_ratings_of(&self) -> Option<ByMark<PlayerId>> {
        let room = &self.room;
        let is_unrated = room.ratings.is_some_and(|shown| shown.x.change.is_none());
        let counts = room.terms.counts == Counts::TallyAndRating
            && room.tally_of(Mark::X).is_some()
            && room.game.is_under_way();
        room.players().both().filter(|_| counts && is_unrated)
    }

    /// Adds the new ratings to the effects, and notes in the record how they moved.
    pub(crate) fn rate(&mut self, before: ByMark<Rating>) {
        let Some(players) = self.awaits_ratings_of() else { return };
        let (winner, at) = (self.room.ending.and_then(|ending| ending.winner()), self.room.since);
        let after = rate(players, &before, winner, at);
        let shown = |mark| before[mark].shown_beside(&after[mark], at);
        self.room.ratings = Some(ByMark::from_fn(shown));
        let variant = self.room.game.variant();
        let set = |mark| Effect::SetRating {
            player: players[mark],
            variant,
            before: before[mark].clone(),
            after: after[mark].clone(),
        };
        self.effects.extend(Mark::BOTH.map(set));
    }
}
