//! The engine through its public interface, against published counts and plain implementations.

mod classic;
mod levels;
mod parsing;
mod plain;
mod proofs;
mod rules;

use noughts_engine::{Budget, Cell, Game, Variant};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

/// A repeatable budget of about this many nodes.
fn nodes(limit: u32) -> impl Budget {
    let mut visited = 0;
    move || {
        visited += 128;
        visited as f32 / limit as f32
    }
}

fn game(variant: &str, moves: &[Cell]) -> Game {
    Game::from_moves(variant.parse().unwrap(), moves).unwrap()
}

fn after(game: &Game, cell: Cell) -> Game {
    let mut next = game.clone();
    next.play(cell).unwrap();
    next
}

/// Every unfinished position of one game of random moves.
fn random_positions(variant: Variant, rng: &mut SmallRng) -> Vec<Game> {
    let next = |game: &Game| Some(after(game, *game.legal().choose(rng)?));
    std::iter::successors(Some(Game::new(variant)), next)
        .filter(|game| game.outcome().is_none())
        .collect()
}
