use std::fmt;

use noughts_engine::{Game, Mark, Outcome};

/// One player's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
}

impl Tally {
    /// Counts a finished game in which the player was `side`.
    pub fn add(&mut self, game: &Game, side: Mark) {
        match game.outcome() {
            Some(Outcome::Win { winner, .. }) if winner == side => self.wins += 1,
            Some(Outcome::Win { .. }) => self.losses += 1,
            _ => self.draws += 1,
        }
    }

    /// Two for a win and one for a draw.
    pub fn half_points(self) -> u32 {
        2 * self.wins + self.draws
    }

    /// The share of the points, with a draw worth half.
    pub fn score(self) -> f64 {
        f64::from(self.half_points()) / 2.0 / self.games()
    }

    /// Wilson's 95% interval for the score. Draws and paired openings make it a little too wide.
    pub fn interval(self) -> (f64, f64) {
        let (score, z2) = (self.score(), 1.96 * 1.96 / self.games());
        let centre = (score + z2 / 2.0) / (1.0 + z2);
        let radius = (z2 * score * (1.0 - score) + z2 * z2 / 4.0).sqrt() / (1.0 + z2);
        (centre - radius, centre + radius)
    }

    fn games(self) -> f64 {
        f64::from((self.wins + self.draws + self.losses).max(1))
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { wins, draws, losses } = self;
        let (low, high) = self.interval();
        let [score, low, high] = [self.score(), low, high].map(|share| share.max(0.0) * 100.0);
        write!(
            f,
            "{score:.1}% (95%: {low:.0} to {high:.0}), won {wins}, drew {draws}, lost {losses}"
        )
    }
}
