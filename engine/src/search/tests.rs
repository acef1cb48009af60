//! One searcher serves every variant, so none may find another's entries.

use std::collections::HashMap;

use super::boards::Boards;
use super::position::Position;
use super::rows::Rows;
use crate::rules::Board;
use crate::{Game, Variant};

fn key(game: &Game) -> u64 {
    match game.position() {
        Board::Grid(grid) => Rows::new(grid.shape, game).key(),
        Board::Ultimate(_) => Boards::new(game).key(),
    }
}

#[test]
fn the_same_moves_have_another_hash_in_every_variant() {
    let mut seen = HashMap::new();
    for variant in Variant::all() {
        for moves in [&[][..], &[0], &[0, 1]] {
            let game = Game::from_moves(variant, moves).unwrap();
            assert_eq!(seen.insert(key(&game), (variant, moves)), None, "{variant:?} {moves:?}");
        }
    }
    assert!(seen.len() > 4_000, "{}", seen.len());
}
