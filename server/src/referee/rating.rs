//! Glicko-2 ratings. They move after each game, while their uncertainty grows with time, by
//! Glickman's rule for a rating period. Growing it with each game instead would make the best
//! players provisional again, and leave the absent established for ever.

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::values::{ByMark, DAY_MS, Mark, Moment, PlayerId};

const PERIOD_MS: f64 = (2 * DAY_MS) as f64;
/// Rating points in one unit of Glicko-2's own scale, which is that of volatility.
const SCALE: f64 = 173.7178;
const NEWCOMER_DEVIATION: f64 = 350.0;
const PROVISIONAL_DEVIATION: f64 = 110.0;
/// An established rating stays so for at least this long after a game.
const ESTABLISHED_FOR_MS: u64 = 30 * DAY_MS;
const RECENT_MS: u64 = 7 * DAY_MS;
const RECENT_GAMES: usize = 50;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rating {
    /// As the last game left it.
    pub glicko: Glicko2Rating,
    pub games: u32,
    pub played_at: Moment,
    pub established_until: Moment,
    /// Whom the latest games were against, and when, oldest first.
    pub opponents: Vec<(PlayerId, Moment)>,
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
    pub(crate) fn shown(&self, at: Moment) -> ShownRating {
        let rating = self.glicko.rating.round() as i32;
        ShownRating { rating, is_provisional: !self.is_established(at), change: None }
    }

    pub(super) fn shown_beside(&self, after: &Rating, at: Moment) -> ShownRating {
        let before = self.shown(at);
        ShownRating { change: Some(after.shown(at).rating - before.rating), ..before }
    }

    pub(crate) fn is_established(&self, at: Moment) -> bool {
        at < self.established_until
    }

    /// With the uncertainty that time has added since the last game.
    fn aged(&self, at: Moment) -> Glicko2Rating {
        let periods = at.ms_since(self.played_at) as f64 / PERIOD_MS;
        grown(self.glicko, periods)
    }

    fn recent_opponents(&self, at: Moment) -> impl Iterator<Item = (PlayerId, Moment)> {
        self.opponents.iter().copied().filter(move |&(_, then)| at.ms_since(then) < RECENT_MS)
    }

    fn after(&self, glicko: Glicko2Rating, opponent: PlayerId, at: Moment) -> Rating {
        let mut opponents: Vec<_> = self.recent_opponents(at).chain([(opponent, at)]).collect();
        opponents.drain(..opponents.len().saturating_sub(RECENT_GAMES));
        let margin = PROVISIONAL_DEVIATION.powi(2) - glicko.deviation.powi(2);
        let sure_for_ms = (margin / variance_per_period(glicko) * PERIOD_MS) as u64;
        let established_until = match margin >= 0.0 || self.is_established(at) {
            true => at + sure_for_ms.max(ESTABLISHED_FOR_MS),
            false => Moment::default(),
        };
        Rating { glicko, games: self.games + 1, played_at: at, established_until, opponents }
    }
}

fn variance_per_period(glicko: Glicko2Rating) -> f64 {
    (glicko.volatility * SCALE).powi(2)
}

fn grown(glicko: Glicko2Rating, periods: f64) -> Glicko2Rating {
    let variance = glicko.deviation.powi(2) + periods * variance_per_period(glicko);
    Glicko2Rating { deviation: variance.max(0.0).sqrt().min(NEWCOMER_DEVIATION), ..glicko }
}

/// The ratings after a game that ended `at`.
pub(super) fn rate(
    players: ByMark<PlayerId>,
    before: &ByMark<Rating>,
    winner: Option<Mark>,
    at: Moment,
) -> ByMark<Rating> {
    let met = |mark: Mark| {
        before[mark].recent_opponents(at).filter(|&(id, _)| id == players[mark.other()]).count()
    };
    // A pair's second game of the week moves their ratings half as far, the third a third, and so on.
    let weight = 1.0 / (1 + met(Mark::X).max(met(Mark::O))) as f64;
    ByMark::from_fn(|mark| {
        let outcome = match winner {
            Some(winner) if winner == mark => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let (own, other) = (before[mark].aged(at), before[mark.other()].aged(at));
        // The library adds one period to every game, so one is taken off first.
        let (mut glicko, _) = glicko2(&grown(own, -1.0), &other, &outcome, &Glicko2Config::new());
        glicko.rating = own.rating + weight * (glicko.rating - own.rating);
        before[mark].after(glicko, players[mark.other()], at)
    })
}
