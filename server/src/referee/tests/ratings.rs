use skillratings::glicko2::Glicko2Rating;

use super::*;
use crate::referee::rating::rate;
use crate::values::{Group, HOUR_MS};

fn established(at: Moment) -> Rating {
    let glicko = Glicko2Rating { rating: 1500.0, deviation: 60.0, volatility: 0.06 };
    Rating {
        glicko,
        games: 50,
        played_at: at,
        established_until: at + DAY_MS,
        opponents: Vec::new(),
    }
}

/// X's rating after beating an established 1500.
fn beat_stranger(own: Rating, stranger: u64, at: Moment) -> Rating {
    let players = ByMark { x: player(X), o: PlayerId::random(&Chance::from_seed(stranger)) };
    rate(players, &ByMark { x: own, o: established(at) }, Some(X), at).x
}

#[test]
fn a_game_is_rated_only_once_both_sides_have_moved() {
    for (moves, change) in [(&[][..], None), (&[4], None), (&[4, 0], Some(162))] {
        let mut game = Sitting::quick(None);
        game.play(moves);
        game.ask(O, Command::Resign).unwrap();
        assert_eq!(game.state().players.x.unwrap().rating_change, change);
        let is_rating = |effect: &Effect| matches!(effect, Effect::SetRating { .. });
        assert_eq!(game.effects.iter().any(is_rating), change.is_some());
    }
}

#[test]
fn a_game_against_the_bot_is_not_in_a_groups_table() {
    for (other, rows) in [(Some(Occupant::Bot(Level::Easy)), 0), (None, 2)] {
        let setup = Setup { listing: Listing::Group(Group::parse("7b").unwrap()), ..setup(None) };
        let mut game = Sitting::of(Room::hosted(room_id(1), setup, (player(X), X), other, START));
        game.ask(O, Command::Sit).unwrap();
        game.play(&[0, 3, 1, 4, 2]);
        let is_row = |effect: &&Effect| matches!(effect, Effect::AddToStandings(..));
        assert_eq!(game.effects.iter().filter(is_row).count(), rows);
    }
}

#[test]
fn an_unbeaten_player_stays_established_however_often_they_play() {
    for pause_ms in [HOUR_MS / 20, DAY_MS, 7 * DAY_MS] {
        let (mut own, mut at) = (established(START.at), START.at);
        for game in 0..1000 {
            own = beat_stranger(own, game, at);
            at = at + pause_ms;
            assert!(own.is_established(at), "game {game}: {own:?}");
        }
    }
}

#[test]
fn months_of_absence_make_a_rating_provisional_and_quicker_to_move() {
    let own = beat_stranger(established(START.at), 0, START.at);
    let after_days = |days| START.at + days * DAY_MS;
    assert!(own.is_established(after_days(120)) && !own.is_established(after_days(180)));
    let gain =
        |days| beat_stranger(own.clone(), 1, after_days(days)).glicko.rating - own.glicko.rating;
    assert!(gain(180) > 3.0 * gain(0), "{} and {}", gain(180), gain(0));
}

#[test]
fn repeated_games_of_one_pair_count_for_less_until_a_week_has_passed() {
    let players = ByMark::from_fn(player);
    let mut pair = ByMark::from_fn(|_| established(START.at));
    let mut gain = |at| {
        let before = pair.x.glicko.rating;
        pair = rate(players, &pair, Some(X), at);
        pair.x.glicko.rating - before
    };
    let gains: Vec<f64> = (0..100).map(|_| gain(START.at)).collect();
    assert!(gains.windows(2).all(|two| two[1] < two[0]), "{gains:?}");
    assert!(gains[1] < gains[0] / 2.0 && gains.iter().sum::<f64>() < 6.0 * gains[0]);
    assert!(gain(START.at + 7 * DAY_MS) > 40.0 * gains[99]);
}
