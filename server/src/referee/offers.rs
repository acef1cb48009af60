//! Draws, takebacks and rematches, which take two to agree and cannot be used to pester.

use noughts_protocol::{OfferKind, Refusal};
use serde::{Deserialize, Serialize};

use super::command::Decision;
use super::terms::Consent;
use super::{Ending, Room};
use crate::values::{Mark, Now, RoomId};

const MAX_UNACCEPTED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Proposal {
    Draw,
    Takeback,
    Rematch,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Offer {
    /// The version of the room that it first stood in.
    pub id: u64,
    pub what: Proposal,
    pub by: Mark,
    ply: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Offers {
    pub standing: Option<Offer>,
    unaccepted: Vec<Offer>,
}

impl Proposal {
    pub(crate) fn parse(what: OfferKind) -> Result<Proposal, Refusal> {
        match what {
            OfferKind::Draw => Ok(Proposal::Draw),
            OfferKind::Takeback => Ok(Proposal::Takeback),
            OfferKind::Rematch => Ok(Proposal::Rematch),
            _ => Err(Refusal::bad_request("what: expected draw, takeback or rematch")),
        }
    }
}

impl Offers {
    /// A player may offer a draw and then move; any other move answers the offer with a no.
    pub(super) fn lapse_on_move_by(&mut self, mover: Mark) {
        self.standing.take_if(|offer| offer.what != Proposal::Draw || offer.by != mover);
    }

    fn require_patience(&self, new: Offer) -> Result<(), Refusal> {
        let earlier = || self.unaccepted.iter().filter(|old| old.by == new.by);
        if earlier().any(|old| old.what == new.what && old.ply == new.ply) {
            return Err(Refusal::not_allowed("you have already offered that"));
        }
        if earlier().count() >= MAX_UNACCEPTED {
            return Err(Refusal::not_allowed("you have no offers left in this game"));
        }
        Ok(())
    }
}

impl Room {
    pub(super) fn offer(&self, side: Mark, what: Proposal, spare_id: RoomId, now: Now) -> Decision {
        if let Some(standing) = self.offers.standing.filter(|offer| offer.what == what) {
            return Ok((standing.by != side).then(|| self.grant(standing.by, what, spare_id, now)));
        }
        // Alone at the board, a takeback is for whichever side moved last.
        let asker = if self.seats.x == self.seats.o { side.other() } else { side };
        self.require_possible(asker, what)?;
        match self.terms.consent_to(what) {
            Consent::Never => Err(Refusal::not_allowed(match what {
                Proposal::Draw => "this game has no draws by agreement",
                Proposal::Takeback => "this game has no takebacks",
                Proposal::Rematch => "this game has no rematch",
            })),
            Consent::Granted => Ok(Some(self.grant(asker, what, spare_id, now))),
            Consent::Asked => {
                let offer = Offer { id: self.version + 1, what, by: asker, ply: self.ply() };
                self.offers.require_patience(offer)?;
                Ok(Some(self.changed(|room| {
                    room.offers.standing = Some(offer);
                    room.offers.unaccepted.push(offer);
                })))
            }
        }
    }

    fn require_possible(&self, asker: Mark, what: Proposal) -> Result<(), Refusal> {
        if what != Proposal::Rematch {
            self.require_playing()?;
        }
        let obstacle = match what {
            Proposal::Takeback if self.game.taken_back(asker.into()).is_none() => {
                "you have not moved yet"
            }
            Proposal::Rematch if self.ending.is_none() => "the game is not over",
            Proposal::Rematch if self.free_seat().is_some() => "you had no opponent",
            Proposal::Rematch if self.rematch.is_some() => "the rematch has already begun",
            _ => return Ok(()),
        };
        Err(Refusal::not_allowed(obstacle))
    }

    /// Who made the offer that `side` is answering.
    pub(super) fn require_offer(
        &self,
        side: Mark,
        what: Proposal,
        id: Option<u64>,
    ) -> Result<Mark, Refusal> {
        let is_meant = |offer: &Offer| offer.what == what && id.is_none_or(|id| id == offer.id);
        match self.offers.standing.filter(is_meant) {
            None => Err(Refusal::not_allowed("no such offer stands")),
            Some(offer) if offer.by == side => Err(Refusal::not_allowed("that is your own offer")),
            Some(offer) => Ok(offer.by),
        }
    }

    pub(super) fn grant(&self, asker: Mark, what: Proposal, spare_id: RoomId, now: Now) -> Room {
        self.changed(|room| {
            if let Some(granted) = room.offers.standing.take() {
                room.offers.unaccepted.retain(|offer| offer.id != granted.id);
            }
            match what {
                Proposal::Draw => room.end(Ending::Agreed, now.at),
                Proposal::Takeback => room.take_back(asker, now),
                Proposal::Rematch => room.rematch = Some(spare_id),
            }
        })
    }

    fn take_back(&mut self, asker: Mark, now: Now) {
        let Some(earlier) = self.game.taken_back(asker.into()) else { return };
        self.charge_clock(now.at);
        self.game = earlier;
        self.move_times_ms.truncate(self.ply());
        self.takebacks += 1;
        self.since = now.at;
    }
}
