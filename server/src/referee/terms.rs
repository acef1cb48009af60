//! What is settled before a game starts.

use noughts_engine::Variant;
use noughts_protocol::{Refusal, TimeControl};
use serde::{Deserialize, Serialize};

use crate::values::{Group, HOUR_MS, SECOND_MS};

const MAX_CLOCK_MS: u64 = 3 * HOUR_MS;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Terms {
    pub variant: Variant,
    pub clock: Option<TimeControl>,
    pub listing: Listing,
}

/// Which lobby shows a room.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Listing {
    Unlisted,
    Public,
    Group(Group),
}

/// How the players came together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    Friend,
    Oneself,
    Bot,
    Quick,
}

impl Terms {
    pub(crate) fn parse(
        variant: Option<&str>,
        clock: Option<TimeControl>,
        listing: Listing,
    ) -> Result<Terms, Refusal> {
        if clock.is_some_and(|clock| !(SECOND_MS..=MAX_CLOCK_MS).contains(&clock.initial_ms)) {
            let expected = format!("clock.initial_ms: expected {SECOND_MS} to {MAX_CLOCK_MS}");
            return Err(Refusal::bad_request(expected));
        }
        if clock.is_some_and(|clock| clock.increment_ms > MAX_CLOCK_MS) {
            let expected = format!("clock.increment_ms: expected 0 to {MAX_CLOCK_MS}");
            return Err(Refusal::bad_request(expected));
        }
        Ok(Terms { variant: Terms::parse_variant(variant)?, clock, listing })
    }

    pub(crate) fn parse_variant(name: Option<&str>) -> Result<Variant, Refusal> {
        name.map_or(Ok(Variant::CLASSIC), str::parse)
            .map_err(|cause| Refusal::bad_request(format!("variant: {cause}")))
    }

    /// Whether a quick match on these terms is rated.
    pub(crate) fn is_rated_pool(&self) -> bool {
        self.listing == Listing::Public && self.variant.is_named()
    }
}

impl Listing {
    /// The group's listing if one is named, and otherwise this one.
    pub(crate) fn or_group(self, code: Option<&str>) -> Result<Listing, Refusal> {
        Ok(Group::parse_optional(code)?.map_or(self, Listing::Group))
    }

    pub(crate) fn group(&self) -> Option<&Group> {
        match self {
            Listing::Group(group) => Some(group),
            Listing::Unlisted | Listing::Public => None,
        }
    }
}
