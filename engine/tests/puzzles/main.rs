//! The client's puzzles and the engine's judge of them, against searches that share no code with it.

mod five;
mod whole_tree;

use std::collections::HashSet;

use noughts_engine::puzzle::{Judgement, hint, judge};
use noughts_engine::{Cell, Game, IllegalMove, Outcome, Variant, Verdict};
use rand::SeedableRng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use serde_json::Value;

struct Set {
    id: String,
    by_fours: bool,
    win_in: u32,
    puzzles: Vec<(String, Game)>,
}

fn sets() -> Vec<Set> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../client-web/assets/puzzles/puzzles.json");
    let file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let set = |set: &Value| {
        let variant = text(&set["variant"]).parse().unwrap();
        let puzzle = |row: &Value| (text(&row[0]), Game::read(variant, &text(&row[1])).unwrap());
        Set {
            id: text(&set["id"]),
            by_fours: set["kind"] == "fours",
            win_in: set["win_in"].as_u64().unwrap() as u32,
            puzzles: set["puzzles"].as_array().unwrap().iter().map(puzzle).collect(),
        }
    };
    file["sets"].as_array().unwrap().iter().map(set).collect()
}

/// Checks a few puzzles of each set. `NOUGHTS_PUZZLES=1000` checks them all.
fn for_a_sample(variants: &[Variant], check: impl Fn(&Set, &Game, &str)) {
    let count = std::env::var("NOUGHTS_PUZZLES").map_or(2, |count| count.parse().unwrap());
    let (mut rng, mut checked) = (SmallRng::seed_from_u64(1), 0);
    for set in sets().iter().filter(|set| variants.contains(&set.puzzles[0].1.variant())) {
        for (id, game) in set.puzzles.sample(&mut rng, count) {
            check(set, game, &format!("{id} of {}", set.id));
            checked += 1;
        }
    }
    assert!(checked > 0);
}

fn after(game: &Game, cells: &[Cell]) -> Game {
    let mut next = game.clone();
    cells.iter().for_each(|&cell| next.play(cell).unwrap());
    next
}

/// Follows the hints to the end. `wins_within` says whether the side to move wins in so many moves.
fn solve(game: &Game, win_in: u32, name: &str, mut wins_within: impl FnMut(&Game, u32) -> bool) {
    let mut game = game.clone();
    for left in (0..win_in).rev() {
        assert!(wins_within(&game, left + 1), "{name} is not won in {}: {game:?}", left + 1);
        // After a reply, this shows that the defence gave up no move.
        assert!(!wins_within(&game, left), "{name} is won in {left}: {game:?}");
        let cell = hint(&game).unwrap().cell;
        match judge(&game, cell).unwrap() {
            Judgement::Solved if left == 0 => {
                return assert!(matches!(
                    after(&game, &[cell]).outcome(),
                    Some(Outcome::Win { .. })
                ));
            }
            Judgement::Right { reply, moves_left } if moves_left == left => {
                game = after(&game, &[cell, reply]);
            }
            other => panic!("{name}: the hint {cell} is judged {other:?}"),
        }
    }
}

#[test]
fn there_are_a_thousand_and_none_is_another_turned_or_mirrored() {
    let (mut ids, mut pictures) = (HashSet::new(), HashSet::new());
    for (id, game) in sets().into_iter().flat_map(|set| set.puzzles) {
        let (variant, mut moves) = (game.variant(), game.moves().to_vec());
        let mut own = HashSet::new();
        // Two mirrors in turn lead through all eight symmetries.
        for step in 0..8 {
            for cell in &mut moves {
                let (x, y) = variant.column_and_row(*cell).unwrap();
                let (x, y) = if step % 2 == 0 { (y, x) } else { (variant.width() - 1 - x, y) };
                *cell = variant.cell_at(x, y).unwrap();
            }
            let seen = Game::from_moves(variant, &moves).unwrap();
            own.insert((seen.board(), seen.legal()));
        }
        assert!(own.into_iter().all(|picture| pictures.insert(picture)), "{id} is a duplicate");
        assert!(ids.insert(id));
    }
    assert!(ids.len() >= 1000, "{}", ids.len());
}

#[test]
fn small_games_are_won_in_just_so_many_moves() {
    for_a_sample(&[Variant::CLASSIC, Variant::ULTIMATE], |set, game, name| {
        let mut tree = whole_tree::Tree::default();
        solve(game, set.win_in, name, |game, moves| tree.wins_within(game, moves));
    });
}

#[test]
fn in_small_games_each_move_that_wins_in_time_is_right_and_each_other_is_proved() {
    for_a_sample(&[Variant::CLASSIC, Variant::ULTIMATE], |set, game, name| {
        let mut tree = whole_tree::Tree::default();
        for cell in game.legal() {
            let wins = tree.loses_within(&after(game, &[cell]), set.win_in - 1);
            match judge(game, cell).unwrap() {
                Judgement::Solved => assert!(wins && set.win_in == 1, "{name}: {cell}"),
                Judgement::Right { moves_left, .. } => {
                    assert_eq!(wins, moves_left < set.win_in, "{name}: {cell}");
                }
                Judgement::Wrong { refutation, verdict } => {
                    assert!(!wins && verdict.is_some(), "{name}: {cell} leads to {verdict:?}");
                    let reply = &refutation[..refutation.len().min(1)];
                    let next = after(&after(game, &[cell]), reply);
                    assert!(!tree.wins_within(&next, set.win_in), "{name}: {cell}, {reply:?}");
                }
            }
        }
    });
}

#[test]
fn five_in_a_row_is_won_in_just_so_many_moves_and_by_what_its_set_says() {
    for_a_sample(&[Variant::GOMOKU], |set, game, name| {
        assert_eq!(five::wins_within(game, set.win_in + 3, true), set.by_fours, "{name}");
        solve(game, set.win_in, name, |game, moves| five::wins_within(game, moves, set.by_fours));
    });
}

#[test]
fn a_slower_win_is_right_and_a_loss_is_played_out() {
    // X has an open three on the eighth row, and a closed one in column a.
    let game = Game::read(Variant::GOMOKU, "g8 a4 a1 o1 h8 o15 a2 m1 i8 m15 a3 k15").unwrap();
    let cell = |name| Game::read(Variant::GOMOKU, name).unwrap().moves()[0];
    let left = |name| match judge(&game, cell(name)).unwrap() {
        Judgement::Right { moves_left, .. } => moves_left,
        other => panic!("{name} is {other:?}"),
    };
    assert_eq!([left("f8"), left("j8")], [1, 1]);
    assert!(left("h9") > 1);

    let game = Game::read(Variant::CLASSIC, "a3 a2 b3 b2").unwrap();
    let refuted = Judgement::Wrong { refutation: vec![5], verdict: Some(Verdict::Loss) };
    assert_eq!([2, 8].map(|cell| judge(&game, cell).unwrap()), [Judgement::Solved, refuted]);
    assert_eq!(judge(&game, 0), Err(IllegalMove::Taken(0)));
}
