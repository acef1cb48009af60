//! Plays a match and reports the first player's score.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use noughts_arena::{
    Bot, Contestant, Error, Finding, LineCounter, OutsideEngine, SequentialTest, Tally,
    balanced_opening, play,
};
use noughts_engine::{Game, Level, Mark, Skill, Strength, Variant};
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
    /// Gives the second player this many times as long
    #[arg(long, default_value_t = 1)]
    time_odds: u64,
    /// Stop once the games show whether the first player is this many Elo points stronger
    #[arg(long, value_name = "ELO", value_parser = clap::value_parser!(u16).range(1..))]
    until_sure_of: Option<u16>,
    /// Added to the limit that an outside engine is told, if it holds that much back
    #[arg(long, default_value_t = 0)]
    margin_ms: u64,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A file of openings to play instead, a move list on each line. If missing, it is written.
    #[arg(long)]
    openings: Option<PathBuf>,
    /// Print each game's moves and the score so far
    #[arg(long)]
    verbose: bool,
}

impl Match {
    fn contestant(&self, name: &str, time_ms: u64) -> Result<Contestant, Error> {
        let skill: Skill = match name.to_lowercase().as_str() {
            "easy" => Level::Easy.into(),
            "medium" => Level::Medium.into(),
            "hard" => Level::Hard.into(),
            "expert" => Level::Expert.into(),
            "line-counter" => return Ok(Contestant::new(LineCounter::new(self.seed))),
            other => match other.parse::<Strength>() {
                Ok(step) => step.into(),
                Err(_) => {
                    let limit = Duration::from_millis(time_ms + self.margin_ms);
                    return Ok(Contestant::new(OutsideEngine::launch(Path::new(name), limit)?));
                }
            },
        };
        Ok(Contestant::new(Bot::new(skill, Duration::from_millis(time_ms))))
    }

    fn openings(&self) -> Result<Box<dyn Iterator<Item = Game>>, Box<dyn std::error::Error>> {
        let count = self.games.div_ceil(2) as usize;
        if let Some(file) = self.openings.as_ref().filter(|file| file.exists()) {
            let lists = std::fs::read_to_string(file)?;
            let lists = lists.lines().filter(|list| !list.trim().is_empty());
            let games = lists.map(|list| Game::read(self.variant, list));
            let games = games.collect::<Result<Vec<Game>, _>>()?;
            return if games.is_empty() {
                Err("the file has no openings".into())
            } else {
                Ok(Box::new(games.into_iter().cycle().take(count)))
            };
        }
        let (variant, mut rng) = (self.variant, SmallRng::seed_from_u64(self.seed));
        // They are slow to find, and a sequential test may need only a few.
        let games = (0..count).map(move |_| balanced_opening(variant, &mut rng));
        let Some(file) = &self.openings else { return Ok(Box::new(games)) };
        let games = Vec::from_iter(games);
        let lists = games.iter().map(|game| format!("{:?}\n", game.moves()));
        std::fs::write(file, lists.collect::<String>())?;
        Ok(Box::new(games.into_iter()))
    }

    fn run(&self) -> Result<(), Box<dyn std::error::Error>> {
        let mut first = self.contestant(&self.first, self.time_ms)?;
        let mut second = self.contestant(&self.second, self.time_ms * self.time_odds)?;
        let style = ProgressStyle::with_template("{bar:24} {pos}/{len} {msg}, {eta} left");
        let progress = ProgressBar::new(self.games.next_multiple_of(2).into())
            .with_style(style.expect("the template is valid"));
        let mut tally = Tally::default();
        let mut test = self.until_sure_of.map(|elo| SequentialTest::new(elo.into()));
        for opening in self.openings()? {
            let before = tally.half_points();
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
            if let Some(test) = &mut test {
                test.add(tally.half_points() - before);
                if test.finding() != Finding::Open {
                    break;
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
        test.inspect(|test| println!("{first} is {test}"));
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
