use noughts_engine::{Cell, Game, IllegalMove, IllegalStones, Mark, Outcome, Variant};
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::{after, game, plain};

fn sequences(game: &Game, length: u32) -> usize {
    match length {
        1 => game.legal().len(),
        _ => game.legal().into_iter().map(|cell| sequences(&after(game, cell), length - 1)).sum(),
    }
}

#[test]
fn ultimate_has_the_published_numbers_of_move_sequences() {
    let counts = (1..=6).map(|length| sequences(&Game::new(Variant::ULTIMATE), length));
    assert_eq!(counts.collect::<Vec<_>>(), [81, 720, 6_336, 55_080, 473_256, 4_020_960]);
}

/// Plays a random move in the game and on a board of letters; gives the cell and its letter.
fn play_both(game: &mut Game, board: &mut [char], rng: &mut SmallRng) -> (Cell, char) {
    let letter = ['x', 'o'][game.moves().len() % 2];
    let cell = *game.legal().choose(rng).unwrap();
    game.play(cell).unwrap();
    board[usize::from(cell)] = letter;
    assert_eq!(game.board(), String::from_iter(&*board));
    (cell, letter)
}

/// Checks the game's outcome against a board of letters, on which `letter` has just played.
fn check_outcome(game: &Game, board: &[char], width: i32, run: i32, letter: char) {
    match game.outcome() {
        Some(Outcome::Win { winner, line }) => {
            assert_eq!(winner, if letter == 'x' { Mark::X } else { Mark::O });
            let mut only_line = vec!['.'; board.len()];
            line.iter().map(|&cell| usize::from(cell)).for_each(|at| only_line[at] = board[at]);
            assert!(line.len() as i32 >= run && line.is_sorted(), "{game:?}");
            assert!(plain::has_row(&only_line, width, line.len() as i32, letter), "{game:?}");
        }
        outcome => {
            assert!(!plain::has_row(board, width, run, letter), "{game:?}");
            assert_eq!(outcome.is_some(), !board.contains(&'.'), "{game:?}");
        }
    }
    assert_eq!(game.legal().is_empty(), game.outcome().is_some());
}

#[test]
fn every_shape_of_board_agrees_with_a_plain_implementation() {
    let mut rng = SmallRng::seed_from_u64(1);
    for (width, height) in (3..=15).flat_map(|width| (3..=15).map(move |height| (width, height))) {
        let run = rng.random_range(3..=i32::max(width, height).min(7));
        let mut game = game(&format!("mnk:{width},{height},{run}"), &[]);
        let mut board = vec!['.'; (width * height) as usize];
        while game.outcome().is_none() {
            assert_eq!(game.legal().len() + game.moves().len(), board.len());
            let (_, letter) = play_both(&mut game, &mut board, &mut rng);
            check_outcome(&game, &board, width, run, letter);
        }
    }
}

#[test]
fn ultimate_agrees_with_a_plain_implementation() {
    let mut rng = SmallRng::seed_from_u64(2);
    for _ in 0..150 {
        let (mut game, mut board) = (Game::new(Variant::ULTIMATE), ['.'; 81]);
        while game.outcome().is_none() {
            let (cell, letter) = play_both(&mut game, &mut board, &mut rng);
            let small = plain::small_boards(&board);
            assert_eq!(game.small_boards(), Some(String::from_iter(&small)));
            check_outcome(&game, &small, 3, 3, letter);
            if game.outcome().is_none() {
                assert_eq!(game.legal(), plain::ultimate_moves(&board, cell));
            }
        }
    }
}

#[test]
fn six_in_a_row_wins_gomoku_and_all_six_are_the_line() {
    let won = game("gomoku", &[0, 30, 1, 32, 2, 34, 4, 36, 5, 38, 3]);
    assert_eq!(won.outcome(), Some(Outcome::Win { winner: Mark::X, line: (0..6).collect() }));
}

#[test]
fn an_illegal_move_names_its_cause_and_changes_nothing() {
    for (before, cell, cause) in [
        (game("classic", &[4]), 4, IllegalMove::Taken(4)),
        (game("classic", &[4]), 9, IllegalMove::OffBoard(9)),
        (game("gomoku", &[]), 255, IllegalMove::OffBoard(255)),
        (game("classic", &[0, 3, 1, 4, 2]), 8, IllegalMove::GameOver),
        (game("ultimate", &[40]), 0, IllegalMove::WrongBoard(0)),
    ] {
        let mut tried = before.clone();
        assert_eq!(tried.play(cell), Err(cause));
        assert_eq!(tried, before);
    }
    let refusal = Game::from_moves(Variant::CLASSIC, &[4, 0, 4]).unwrap_err();
    assert_eq!(refusal.to_string(), "move 3 is illegal: cell 4 is taken");
}

#[test]
fn the_game_says_who_must_act_and_who_made_each_move() {
    let (x, o) = (Some(Mark::X), Some(Mark::O));
    for (moves, to_act, movers, under_way) in [
        (&[][..], x, [None, None, None], false),
        (&[4], o, [x, None, None], false),
        (&[4, 0], x, [x, o, None], true),
        (&[0, 3, 1, 4, 2], None, [x, o, x], true),
    ] {
        let game = game("classic", moves);
        assert_eq!(game.to_act(), to_act, "{moves:?}");
        let mover_of = |ply| game.turns().find(|turn| turn.ply == ply).map(|turn| turn.by);
        assert_eq!([0, 1, 2].map(mover_of), movers, "{moves:?}");
        assert_eq!(game.turns().count(), moves.len());
        assert_eq!(game.is_under_way(), under_way, "{moves:?}");
    }
}

#[test]
fn a_takeback_undoes_the_askers_last_move_and_any_reply() {
    let back = |variant, moves: &[Cell], asker| game(variant, moves).taken_back(asker);
    assert_eq!(back("classic", &[], Mark::X), None);
    assert_eq!(back("classic", &[4], Mark::O), None);
    assert_eq!(back("classic", &[4], Mark::X), Some(game("classic", &[])));
    assert_eq!(back("classic", &[4, 0, 8], Mark::X), Some(game("classic", &[4, 0])));
    assert_eq!(back("classic", &[4, 0, 8], Mark::O), Some(game("classic", &[4])));
    assert_eq!(back("classic", &[0, 3, 1, 4, 2], Mark::X), Some(game("classic", &[0, 3, 1, 4])));
    assert_eq!(back("ultimate", &[40, 30, 0], Mark::O), Some(game("ultimate", &[40])));
}

#[test]
fn stones_are_a_game_if_turns_can_lead_to_them() {
    let set_up = |own: &[Cell], other: &[Cell]| Game::from_stones(Variant::CLASSIC, own, other);
    assert_eq!(set_up(&[4], &[0]), Ok(game("classic", &[4, 0])));
    assert_eq!(set_up(&[4], &[0, 8]), Ok(game("classic", &[0, 4, 8])));
    assert_eq!(set_up(&[4], &[]), Err(IllegalStones::Count));
    assert_eq!(set_up(&[], &[0, 8]), Err(IllegalStones::Count));
    assert_eq!(set_up(&[4], &[4]), Err(IllegalMove::Taken(4).into()));
    let marks = [4, 0, 8, 255].map(|cell| game("classic", &[4, 0]).mark_at(cell));
    assert_eq!(marks, [Some(Mark::X), Some(Mark::O), None, None]);
}
