//! A sequential test: a match that stops as soon as its games show whether a change is a gain.

use std::fmt;

/// How often each conclusion may be wrong.
const ERROR_RATE: f64 = 0.05;
/// Added to the count of each result, so that a few equal ones do not pass for certainty.
const DOUBT: f64 = 0.25;

/// Weighs "the first player is no stronger" against "it is stronger by so many Elo points".
///
/// It counts pairs of games, one opening from both sides, since an opening that favours one side
/// makes their results depend on each other.
#[derive(Clone, Debug)]
pub struct SequentialTest {
    /// The share of the points that the hoped-for gain would bring.
    hoped_score: f64,
    /// How many pairs brought 0, 1, 2, 3 and 4 half-points.
    pairs: [u32; 5],
}

/// What a [`SequentialTest`] has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The gain fits the games far better than none.
    Stronger,
    /// No gain fits them far better.
    NoStronger,
    /// More games are needed.
    Open,
}

impl SequentialTest {
    /// A test for a gain of `elo` points.
    pub fn new(elo: f64) -> SequentialTest {
        SequentialTest { hoped_score: 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)), pairs: [0; 5] }
    }

    /// Counts a pair of games, in which the first player earned 0 to 4 half-points.
    pub fn add(&mut self, half_points: u32) {
        self.pairs[half_points as usize] += 1;
    }

    /// By Wald's bounds.
    pub fn finding(&self) -> Finding {
        match self.evidence() {
            evidence if evidence >= bound() => Finding::Stronger,
            evidence if evidence <= -bound() => Finding::NoStronger,
            _ => Finding::Open,
        }
    }

    /// The logarithm of how much likelier the games are with the gain than without it, taking
    /// their mean score to be normally distributed.
    fn evidence(&self) -> f64 {
        let counts = self.pairs.map(|count| f64::from(count) + DOUBT);
        let results = || (0..).map(|half_points| f64::from(half_points) / 4.0).zip(counts);
        let total: f64 = counts.iter().sum();
        let mean = results().map(|(score, count)| score * count).sum::<f64>() / total;
        let squares: f64 = results().map(|(score, count)| (score - mean).powi(2) * count).sum();
        let (gain, halfway) = (self.hoped_score - 0.5, f64::midpoint(self.hoped_score, 0.5));
        total * gain * (mean - halfway) / (squares / total)
    }
}

fn bound() -> f64 {
    ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
}

impl fmt::Display for SequentialTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let finding = match self.finding() {
            Finding::Stronger => "stronger",
            Finding::NoStronger => "no stronger",
            Finding::Open => "undecided",
        };
        write!(f, "{finding} (evidence {:+.2} of ±{:.2})", self.evidence(), bound())
    }
}
