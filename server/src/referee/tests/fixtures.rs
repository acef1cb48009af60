//! Tournament games, in which nobody can keep the rest waiting.

use super::*;

fn fixture(setup: Setup) -> Sitting {
    let setup = Setup { listing: Listing::Unlisted.or_group(Some("7b")).unwrap(), ..setup };
    let place = Fixture { tournament: 1, round: 1, game: 1, games: 2 };
    Sitting::of(Room::tournament_game(
        room_id(1),
        setup,
        ByMark::from_fn(player),
        place,
        None,
        START,
    ))
}

impl Sitting {
    fn handed_in(&self) -> Vec<Verdict> {
        let verdict = |effect: &Effect| match effect {
            Effect::HandIn(_, sheet) => Some(sheet.verdict),
            Effect::AddToStandings(..) => panic!("it counted as free play"),
            _ => None,
        };
        self.effects.iter().filter_map(verdict).collect()
    }
}

#[test]
fn whoever_does_not_make_a_first_move_forfeits() {
    for (moves, winner) in [(&[][..], O), (&[4], X)] {
        let mut game = fixture(setup(None));
        game.play(moves);
        game.ends_in(30_000, Some(winner), Reason::Abandoned);
        assert_eq!(game.handed_in(), [Verdict::WonByForfeit(player(winner))]);
    }
}

#[test]
fn nobody_wins_a_game_to_which_neither_came() {
    let mut game = fixture(setup(None));
    game.connected = ByMark::default();
    game.ends_in(30_000, None, Reason::Aborted);
    assert_eq!(game.handed_in(), [Verdict::Void]);
}

#[test]
fn silence_and_absence_lose_without_a_claim() {
    let mut untimed = fixture(setup(None));
    untimed.play(&[4, 0]);
    untimed.ends_in(120_000, Some(O), Reason::Abandoned);

    let mut timed = fixture(setup(Some((600_000, 0))));
    timed.play(&[4, 0]);
    timed.wait(130_000);
    timed.set_connected(O, false);
    timed.ends_in(45_000, Some(X), Reason::Abandoned);

    let mut hurried = fixture(setup(Some((5000, 0))));
    hurried.play(&[4, 0]);
    hurried.set_connected(O, false);
    hurried.ends_in(5000, Some(O), Reason::Timeout);
    assert_eq!(hurried.handed_in(), [Verdict::Won(player(O))]);
}

#[test]
fn a_ruling_ends_a_game_once_and_there_is_no_takeback_or_rematch() {
    let mut game = fixture(setup(None));
    game.play(&[4, 0]);
    assert_eq!(game.ask(O, offer(Proposal::Takeback)), Err(ErrorCode::NotAllowed));
    for verdict in [Verdict::Drawn, Verdict::Won(player(X))] {
        let change = game.room.rule(verdict, game.connected, game.now).unwrap();
        change.into_iter().for_each(|change| game.apply(change));
    }
    assert_eq!(game.result(), Some((None, Reason::Adjudicated)));
    assert_eq!(game.handed_in(), [Verdict::Drawn]);
    assert_eq!(game.ask(O, offer(Proposal::Rematch)), Err(ErrorCode::NotAllowed));
}
