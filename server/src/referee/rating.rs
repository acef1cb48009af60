//! Glicko-2 ratings, with each game as its own rating period.

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::values::{ByMark, Mark};

const PROVISIONAL_DEVIATION: f64 = 110.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rating {
    pub glicko: Glicko2Rating,
    pub games: u32,
}

/// A rating as a room shows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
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

    pub(super) fn shown_beside(self, after: Rating) -> ShownRating {
        ShownRating { change: Some(after.shown().rating - self.shown().rating), ..self.shown() }
    }
}

/// The ratings after a game.
pub(super) fn rate(before: ByMark<Rating>, winner: Option<Mark>) -> ByMark<Rating> {
    let outcome = match winner {
        Some(Mark::X) => Outcomes::WIN,
        Some(Mark::O) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    };
    let (x, o) = glicko2(&before.x.glicko, &before.o.glicko, &outcome, &Glicko2Config::new());
    ByMark::from_fn(|mark| Rating { glicko: ByMark { x, o }[mark], games: before[mark].games + 1 })
}
