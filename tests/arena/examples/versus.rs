//! Plays a match and reports the first player's score.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use noughts_arena::{
    Bot, Contestant, Error, LineCounter, OutsideEngine, Tally, balanced_opening, play,
};
use noughts_engine::{Level, Mark, Skill, Strength, Variant};
use rand::SeedableRng;
use rand::rngs::SmallRng;

/// Plays balanced openings from both sides, one game at a time.
#[derive(Parser)]
struct Match {
    /// A level (easy, medium, hard, expert), a step (1 to 8), line-counter, or the path of an engine
    /// that speaks the Gomocup protocol
    first: String,
    /// The same
    second: String,
    /// For ultimate, an engine gets the same commands for a 9x9 board, with the moves in order
    #[arg(long, default_value = "gomoku")]
    variant: Variant,
    /// Rounded up to an even number
    #[arg(long, default_value_t = 100)]
    games: u32,
    /// Time for each move
    #[arg(long, default_value_t = 100)]
    time_ms: u64,
    /// Added to the limit that an outside engine is told, if it holds that much back
    #[arg(long, default_value_t = 0)]
    margin_ms: u64,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print each game's moves and the score so far
    #[arg(long)]
    verbose: bool,
}

impl Match {
    fn contestant(&self, name: &str) -> Result<Contestant, Error> {
        let skill: Skill = match name.to_lowercase().as_str() {
            "easy" => Level::Easy.into(),
            "medium" => Level::Medium.into(),
            "hard" => Level::Hard.into(),
            "expert" => Level::Expert.into(),
            "line-counter" => return Ok(Contestant::new(LineCounter::new(self.seed))),
            step if let Ok(step) = step.parse::<Strength>() => step.into(),
            _ => {
                let limit = Duration::from_millis(self.time_ms + self.margin_ms);
                return Ok(Contestant::new(OutsideEngine::launch(Path::new(name), limit)?));
            }
        };
        Ok(Contestant::new(Bot::new(skill, Duration::from_millis(self.time_ms))))
    }

    fn run(&self) -> Result<(), Error> {
        let (mut first, mut second) =
            (self.contestant(&self.first)?, self.contestant(&self.second)?);
        let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {msg}, {eta} left");
        let progress = ProgressBar::new(self.games.next_multiple_of(2).into())
            .with_style(style.expect("the template is valid"));
        let (mut rng, mut tally) = (SmallRng::seed_from_u64(self.seed), Tally::default());
        for _ in 0..self.games.div_ceil(2) {
            let opening = balanced_opening(self.variant, &mut rng);
            for side in [Mark::X, Mark::O] {
                let game = match side {
                    Mark::X => play(opening.clone(), &mut first, &mut second)?,
                    Mark::O => play(opening.clone(), &mut second, &mut first)?,
                };
                tally.add(&game, side);
                progress.set_message(tally.to_string());
                progress.inc(1);
                if self.verbose {
                    progress.suspend(|| println!("as {side:?} {:?}: {tally}", game.moves()));
                }
            }
        }
        progress.finish_and_clear();
        let [ours, theirs] =
            [first, second].map(|mut contestant| contestant.upper_quartile_time().as_millis());
        let Match { variant, first, second, .. } = self;
        println!(
            "{variant}: {first} scored {tally} against {second}; {ours} and {theirs} ms a move"
        );
        Ok(())
    }
}

fn main() -> ExitCode {
    match Match::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
