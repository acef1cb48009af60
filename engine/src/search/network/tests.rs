//! The networks' sums, which are corrected move by move, against sums made afresh.

use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

use super::*;
use crate::rules::Board;
use crate::search::position::{Move, Position};
use crate::search::root::root_moves;
use crate::search::score::is_proved;

/// All that a network has a say in.
fn judgement(position: &impl Position) -> (i32, Vec<(Move, i32)>) {
    let moves = root_moves(|moves| position.candidates(moves));
    (position.evaluate(), moves.iter().map(|root| (root.mv, root.score)).collect())
}

/// Jumps about a tree of positions in a way that no search would, and passes over some of them.
fn wander<P: Position>(variant: Variant, mut fresh: impl FnMut(&Game) -> P) {
    let mut rng = SmallRng::seed_from_u64(1);
    let start = Game::from_moves(variant, &[40]).unwrap();
    let mut seen = vec![(fresh(&start), start)];
    for step in 0..1500 {
        let recent = &seen[seen.len().saturating_sub(6)..];
        let from = if step % 300 == 0 { &seen[..] } else { recent };
        let (mut position, mut game) = from.choose(&mut rng).unwrap().clone();
        let mv = root_moves(|moves| fresh(&game).candidates(moves)).choose(&mut rng).unwrap().mv;
        game.play(position.cell(mv)).unwrap();
        position.play(mv);
        if position.settled().is_none() {
            if step % 3 != 0 {
                assert_eq!(judgement(&position), judgement(&fresh(&game)), "{:?}", game.moves());
            }
            seen.push((position, game));
        }
    }
    assert!(seen.iter().any(|(_, game)| game.moves().len() > 30));
}

fn rows(networks: &Networks, game: &Game) -> Rows {
    let Board::Grid(grid) = game.position() else { unreachable!() };
    networks.rows(grid.shape, game)
}

#[test]
fn a_position_is_judged_the_same_however_the_search_came_to_it() {
    let networks = &Networks::built_in();
    for variant in [Variant::GOMOKU, Variant::STANDARD, Variant::RENJU] {
        wander(variant, |game| rows(networks, game));
    }
    wander(Variant::ULTIMATE, |game| networks.boards(game));
}

#[test]
fn five_in_a_row_is_judged_alike_in_a_mirror() {
    let moves = [112, 98, 113, 114, 97, 127, 82, 67, 128, 96];
    let estimate = |place: fn(u8) -> u8| {
        let game = Game::from_moves(Variant::GOMOKU, &moves.map(place)).unwrap();
        [Networks::built_in(), Networks::default()].map(|it| rows(&it, &game).evaluate())
    };
    let [corrected, tuned] = estimate(|cell| cell);
    assert_ne!(corrected, tuned);
    assert_eq!(estimate(|cell| cell / 15 * 15 + 14 - cell % 15), [corrected, tuned]);
    assert_eq!(estimate(|cell| cell % 15 * 15 + cell / 15), [corrected, tuned]);
}

#[test]
fn the_weights_are_under_a_megabyte_and_are_taken_only_whole() {
    let all = [Network::Five, Network::Renju, Network::Ultimate];
    assert!(all.iter().map(|network| network.built_in().len()).sum::<usize>() < 1_000_000);
    for network in all {
        let (mut networks, whole) = (Networks::default(), network.built_in());
        for wrong in [&[], &whole[1..], &whole[2..], &[whole, &[0, 0]].concat()] {
            assert_eq!(networks.load(network, wrong), Err(WrongWeights));
        }
        assert!(!networks.has(network));
        assert_eq!(networks.load(network, whole), Ok(()));
    }
}

#[test]
fn no_weights_can_make_an_estimate_pass_for_a_proof() {
    for byte in [0x7f, 0x80] {
        let mut networks = Networks::default();
        for network in [Network::Five, Network::Ultimate] {
            networks.load(network, &vec![byte; network.built_in().len()]).unwrap();
        }
        let game = |variant| Game::from_moves(variant, &[40, 30, 10]).unwrap();
        let five = judgement(&rows(&networks, &game(Variant::GOMOKU)));
        let ultimate = judgement(&networks.boards(&game(Variant::ULTIMATE)));
        for (estimate, moves) in [five, ultimate] {
            assert!(!is_proved(estimate) && !moves.iter().any(|&(_, score)| is_proved(score)));
        }
    }
}
