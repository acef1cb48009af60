//! Glicko-2 ratings, with each game as its own rating period.

use noughts_protocol::{ByMark, Mark};
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use super::Room;

const PROVISIONAL_DEVIATION: f64 = 110.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rating {
    pub glicko: Glicko2Rating,
    pub games: u32,
}

/// A rating as a room shows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ShownRating {
    pub rating: i32,
    pub is_provisional: bool,
    pub change: Option<i32>,
}

impl Rating {
    pub(crate) fn shown(self) -> ShownRating {
        ShownRating {
            rating: self.glicko.rating.round() as i32,
            is_provisional: self.glicko.deviation > PROVISIONAL_DEVIATION,
            change: None,
        }
    }
}

impl Room {
    /// Whether the game has a result that has yet to change its players' ratings.
    pub(crate) fn awaits_rating(&self) -> bool {
        self.ratings.is_some_and(|ratings| ratings.x.change.is_none()) && self.score().is_some()
    }

    /// The ratings after this game. It notes the change, to be stored with the result.
    pub(crate) fn rate(&mut self, before: ByMark<Rating>) -> ByMark<Rating> {
        let outcome = match self.ending.and_then(|ending| ending.winner()) {
            Some(Mark::X) => Outcomes::WIN,
            Some(Mark::O) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let (x, o) = glicko2(&before.x.glicko, &before.o.glicko, &outcome, &Glicko2Config::new());
        let after = ByMark::from_fn(|mark| Rating {
            glicko: ByMark { x, o }[mark],
            games: before[mark].games + 1,
        });
        self.ratings = Some(ByMark::from_fn(|mark| {
            let rating = before[mark].shown();
            ShownRating { change: Some(after[mark].shown().rating - rating.rating), ..rating }
        }));
        after
    }
}
