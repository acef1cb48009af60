//! The engine through its public interface, against published counts and plain implementations.

mod classic;
mod five_in_a_row;
mod ladder;
mod levels;
mod parsing;
mod plain;
mod proofs;
mod records;
mod rules;
mod swap2;

use noughts_engine::{Cell, Game, Variant, for_nodes as nodes};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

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
    std::iter::successors(Game::from_moves(variant, &[]).ok(), next)
        .filter(|game| game.outcome().is_none())
        .collect()
}
