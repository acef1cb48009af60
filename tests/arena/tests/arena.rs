//! The match runner itself: its arithmetic, its openings, and its side of the protocol.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::time::Duration;

use noughts_arena::{
    Bot, Contestant, Error, Finding, OutsideEngine, Player, SequentialTest, Tally,
    balanced_opening, play,
};
use noughts_engine::{Game, Level, Mark, Variant};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

#[test]
fn the_interval_is_wilsons() {
    let tally = Tally { wins: 76, draws: 10, losses: 14 };
    assert_eq!(tally.to_string(), "81.0% (95%: 72 to 87), won 76, drew 10, lost 14");
    let sweep = Tally { wins: 100, ..Tally::default() };
    assert_eq!(sweep.to_string(), "100.0% (95%: 96 to 100), won 100, drew 0, lost 0");
}

#[test]
fn the_sequential_test_is_wrong_about_once_in_twenty() {
    let mut rng = SmallRng::seed_from_u64(1);
    let mut times_stronger = |score: f64| {
        let mut is_stronger = || {
            let mut test = SequentialTest::new(35.0);
            while test.finding() == Finding::Open {
                test.add((0..2).map(|_| 2 * u32::from(rng.random_bool(score))).sum());
            }
            test.finding() == Finding::Stronger
        };
        (0..1000).filter(|_| is_stronger()).count()
    };
    // 35 Elo points are a score of 55%.
    let [equal, stronger] = [0.5, 0.55].map(&mut times_stronger);
    assert!((25..75).contains(&equal) && (925..975).contains(&stronger), "{equal}, {stronger}");
}

#[test]
fn openings_vary_follow_the_seed_and_are_played_to_the_end() {
    for variant in [Variant::CLASSIC, Variant::GOMOKU, Variant::ULTIMATE] {
        let opening = |seed| balanced_opening(variant, &mut SmallRng::seed_from_u64(seed));
        assert!(opening(1) == opening(1) && opening(1) != opening(2));
        let contestant = |level| Contestant::new(Bot::new(level, Duration::from_secs(60)));
        let game =
            play(opening(1), &mut contestant(Level::Easy), &mut contestant(Level::Hard)).unwrap();
        assert!(game.outcome().is_some() && game.moves().starts_with(opening(1).moves()));
        let mut tally = Tally::default();
        tally.add(&game, Mark::X);
        assert_eq!(tally.wins, 0);
    }
}

#[test]
fn an_outside_engine_is_told_the_game_and_its_faults_are_errors() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("engine");
    // It drops the command that follows its first move.
    let body = r#"#!/bin/sh
        while read -r line; do
            [ "$busy" ] && busy= && continue
            [ "$line" = ABOUT ] && echo 'name="test"' && continue
            echo "$line" >> "$0.heard"
            case "$line" in
                START*) echo OK ;;
                DONE) printf 'MESSAGE thinking\r\n3,1\r\n'; busy=yes ;;
                "TURN 0,0") echo 15,0 ;;
                TURN*) exit ;;
            esac
        done"#;
    std::fs::write(&script, body).unwrap();
    std::fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();

    let game = |moves: &[u8]| Game::from_moves(Variant::GOMOKU, moves).unwrap();
    let mut engine = OutsideEngine::launch(&script, Duration::from_millis(150)).unwrap();
    engine.start(&game(&[16, 17, 32])).unwrap();
    assert_eq!(engine.choose(&game(&[16, 17, 32])).unwrap(), 18);
    assert!(matches!(engine.choose(&game(&[16, 17, 32, 18, 0])), Err(Error::Refused(_))));
    assert!(matches!(engine.choose(&game(&[16, 17, 32, 18, 1])), Err(Error::Silent)));

    let heard = std::fs::read_to_string(script.with_extension("heard")).unwrap();
    assert!(
        heard.starts_with("START 15\n") && heard.contains("INFO rule 0\nINFO timeout_turn 150\n")
    );
    assert!(heard.ends_with("BOARD\n1,1,2\n2,1,1\n2,2,2\nDONE\nTURN 0,0\nTURN 1,0\n"), "{heard}");
}
