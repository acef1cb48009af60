//! Self-play games as lines of text: the opening's cells, then `cell:score` for each searched move.

use std::error::Error;
use std::io::BufRead;

use indicatif::ProgressIterator;
use noughts_arena::random_opening;
use noughts_engine::for_nodes;
use noughts_engine::tuning::scored_move;
use noughts_engine::{Cell, Game, Searcher, Variant};
use rand::SeedableRng;
use rand::rngs::SmallRng;

/// Longer games only fill the board, and would outweigh the others.
const MAX_PLIES: usize = 90;
/// How much of a position's worth is taken from the position after it, and not from its own score.
const FORESIGHT: f32 = 0.75;

pub(crate) struct Sample {
    pub(crate) game: Game,
    pub(crate) played: Cell,
    /// The expected result for the side to move, from 0 to 1.
    pub(crate) worth: f32,
}

/// The expected result that a score stands for.
pub(crate) fn expectation(score: f32) -> f32 {
    1.0 / (1.0 + (-score / POINTS_PER_LOGIT).exp())
}

pub(crate) const POINTS_PER_LOGIT: f32 = 200.0;

pub(crate) fn play(variant: Variant, games: u64, nodes: u32, seed: u64) {
    let (mut rng, mut searcher) = (SmallRng::seed_from_u64(seed), Searcher::new(1 << 20));
    for _ in (0..games).progress_count(games) {
        let mut game = random_opening(variant, &mut rng);
        let mut words: Vec<String> = game.moves().iter().map(Cell::to_string).collect();
        while game.outcome().is_none() && game.moves().len() < MAX_PLIES {
            let best = scored_move(&mut searcher, &game, &mut for_nodes(nodes));
            words.push(format!("{}:{}", best.cell, best.score));
            game.play(best.cell).expect("the search plays legal moves");
            if best.proof.is_some_and(|proof| proof.plies < Some(8)) {
                break;
            }
        }
        println!("{}", words.join(" "));
    }
}

pub(crate) fn read(variant: Variant, input: impl BufRead) -> Result<Vec<Sample>, Box<dyn Error>> {
    let mut samples = Vec::new();
    for line in input.lines() {
        let (mut game, first) = (Game::new(variant), samples.len());
        for word in line?.split_whitespace() {
            let (cell, score) = word.split_once(':').unzip();
            let played = cell.unwrap_or(word).parse()?;
            if let Some(score) = score {
                samples.push(Sample {
                    game: game.clone(),
                    played,
                    worth: expectation(score.parse()?),
                });
            }
            game.play(played)?;
        }
        for index in (first + 1..samples.len()).rev() {
            let later = 1.0 - samples[index].worth;
            let worth = &mut samples[index - 1].worth;
            *worth += FORESIGHT * (later - *worth);
        }
    }
    Ok(samples)
}
