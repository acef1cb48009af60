use std::collections::HashMap;

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::boards::Boards;
use super::network::Networks;
use super::position::Position;
use super::root::root_moves;
use super::rows::Rows;
use super::{Search, TranspositionTable, for_nodes};
use crate::rules::Board;
use crate::{Game, Variant};

fn key(game: &Game) -> u64 {
    match game.position() {
        Board::Grid(grid) => Rows::new(grid.shape, game).key(),
        Board::Ultimate(_) => Boards::new(game).key(),
    }
}

/// One searcher serves every variant, so none may find another's entries.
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

#[test]
fn the_boldest_pruning_proves_only_what_an_exhaustive_search_confirms() {
    let (mut rng, networks) = (SmallRng::seed_from_u64(1), Networks::built_in());
    let [mut bold, mut exhaustive] = [1 << 20; 2].map(TranspositionTable::new);
    let mut deep_proofs = 0;
    for _ in 0..300 {
        let mut game = Game::new(Variant::ULTIMATE);
        while Boards::new(&game).plies_left() > 22 {
            game.play(*game.legal().choose(&mut rng).unwrap()).unwrap();
        }
        let position = networks.boards(&game);
        if position.settled().is_some() {
            continue;
        }
        let mut moves = root_moves(|moves| position.candidates(moves));
        Search::new(&mut bold, &mut for_nodes(3000)).deepen(&position, &mut moves, |_, _, _| {});
        for root in moves.iter().filter(|root| root.is_proved()) {
            let child = root.leads_to(&position);
            let truth = Search::new(&mut exhaustive, &mut || 0.0).solve(&child).ok().unwrap();
            assert_eq!(root.score.signum(), -truth.signum(), "{:?} {}", game.moves(), root.mv);
            deep_proofs += u32::from(root.score.abs() < super::score::win_in(6));
        }
    }
    assert!(deep_proofs > 100, "{deep_proofs}");
}
