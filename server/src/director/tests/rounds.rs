//! How results, time and people's coming and going move a tournament on.

use noughts_protocol::EntrantStatus;

use super::*;
use crate::director::tournament::STALLED_MS;

fn x_wins(x: PlayerId, _: PlayerId) -> Verdict {
    Verdict::Won(x)
}

fn points(hall: &Hall) -> Vec<f64> {
    hall.view().standings.iter().map(|row| row.points).collect()
}

#[test]
fn the_second_game_and_an_automatic_round_each_follow_a_pause() {
    let mut hall = Hall::of(4, 1, json!({"format": "swiss", "automatic": true}));
    assert_eq!((hall.group.deadline(), hall.letters.len()), (None, 4));
    hall.play(x_wins);
    hall.wait(2999);
    assert_eq!(hall.view().games.len(), 2);
    hall.wait(1);
    let games = hall.view().games;
    assert_eq!((&games[0].x, &games[0].o), (&games[1].o, &games[1].x));
    hall.play(|_, _| Verdict::Drawn);
    hall.wait(4999);
    assert_eq!((hall.view().round, hall.view().next_round_in_ms), (1, Some(1)));
    hall.wait(1);
    assert_eq!((hall.view().round, hall.letters.len()), (2, 12));
    assert_eq!(points(&hall), [1.5, 1.5, 0.5, 0.5]);
}

#[test]
fn a_result_counts_once_however_often_it_comes() {
    let mut hall = Hall::of(2, 1, json!({"format": "swiss", "break_ms": 0}));
    let pairing = hall.tournament().round.pairings[0].clone();
    let sheet = Scoresheet { room: pairing.games[0].0, verdict: Verdict::Won(pairing.players.x) };
    for _ in 0..2 {
        hall.step(&[sheet, sheet], None).unwrap();
    }
    assert_eq!(points(&hall), [1.0, 0.0]);
}

#[test]
fn a_game_that_ends_before_its_ruling_keeps_its_result() {
    let mut hall = Hall::of(2, 1, json!({"format": "swiss", "rounds": 3}));
    let pairing = hall.tournament().round.pairings[0].clone();
    let (room, leaver) = (pairing.games[0].0, pairing.players.x);
    let scene = Scene { now: hall.now, connected: &hall.connected, chance: &hall.chance };
    hall.group =
        hall.group.decide(&[], Some((leaver, &Command::Leave)), &scene).unwrap().unwrap().group;
    assert_eq!(hall.group.rulings(), [(room, Verdict::WonByForfeit(pairing.players.o))]);
    assert!(hall.group.deadline().is_some_and(|deadline| deadline <= hall.now.at));
    hall.play(x_wins);
    assert_eq!((points(&hall), hall.view().status), (vec![1.0, 1.0], Status::Finished));
}

#[test]
fn someone_who_missed_a_game_is_paired_only_while_connected() {
    let mut hall = Hall::of(4, 1, json!({"format": "swiss", "rounds": 3, "break_ms": 0}));
    let [gone, slow] = [0, 1].map(|place| hall.tournament().round.pairings[place].players.x);
    hall.connected.remove(&gone);
    hall.play(|_, o| Verdict::WonByForfeit(o));
    let plays = |hall: &Hall, player: PlayerId| {
        hall.view().pairings.iter().any(|it| !it.finished && it.players.contains(&player.into()))
    };
    assert_eq!([gone, slow].map(|player| plays(&hall, player)), [false, true]);
    let row = hall.view().standings.into_iter().find(|row| id(&row.player.id) == gone).unwrap();
    assert_eq!((row.status, row.losses), (EntrantStatus::Absent, 2));
    hall.play(x_wins);
    hall.next_round();
    assert_eq!((plays(&hall, gone), hall.view().byes.len()), (false, 1));
    (0..2).for_each(|_| hall.play(x_wins));
    hall.connected.insert(gone);
    hall.next_round();
    assert!(plays(&hall, gone));
}

#[test]
fn ties_break_by_the_opponents_points() {
    // The first beats the second, who beats the third, who beats the first. All but the third beat
    // the fourth, who draws that game.
    let mut hall = Hall::of(4, 1, json!({"format": "round_robin", "games": 1}));
    let players = hall.group.members.clone();
    let place = |player| players.iter().position(|&it| it == player).unwrap();
    for round in 1..=3 {
        hall.play(|x, o| match (place(x).min(place(o)), place(x).max(place(o))) {
            (2, 3) => Verdict::Drawn,
            (0, 2) => Verdict::Won(players[2]),
            (first, _) => Verdict::Won(players[first]),
        });
        hall.order(Command::NextRound((round + 1).min(3))).unwrap();
    }
    let table = |hall: &Hall| {
        let row = |it: &wire::TournamentStanding| (it.rank, it.points, it.tiebreak);
        Vec::from_iter(hall.view().standings.iter().map(row))
    };
    assert_eq!(table(&hall), [(1, 2.0, 2.5), (2, 2.0, 2.0), (3, 1.5, 2.25), (4, 0.5, 0.75)]);
    assert_eq!(id(&hall.view().standings[0].player.id), players[0]);
    hall.group.tournament.as_mut().unwrap().plan.format = plan::Format::Swiss;
    assert_eq!(table(&hall), [(1, 2.0, 4.0), (1, 2.0, 4.0), (3, 1.5, 4.5), (4, 0.5, 5.5)]);
}

#[test]
fn a_tournament_whose_host_never_comes_back_ends() {
    let mut hall = Hall::of(4, 1, json!({"format": "swiss", "games": 1}));
    hall.play(x_wins);
    hall.wait(STALLED_MS - 1);
    assert!(!hall.is_finished());
    hall.wait(1);
    assert_eq!((hall.is_finished(), hall.view().rounds, hall.group.deadline()), (true, 1, None));
}

#[test]
fn a_group_and_a_tournament_each_hold_256() {
    let mut hall = Hall::of(MAX_MEMBERS, 1, json!({"format": "round_robin"}));
    let (first, late) = (hall.group.members[0], PlayerId::random(&hall.chance));
    assert_eq!(hall.ask(late, Command::Join), Err(ErrorCode::NotAllowed));
    hall.ask(first, Command::Leave).unwrap();
    assert_eq!(hall.ask(late, Command::Join), Err(ErrorCode::NotAllowed));
    assert_eq!(hall.ask(first, Command::Join), Ok(true));
    assert_eq!((hall.view().rounds, hall.group.games_to_come()), (255, 256 * 255));
}

#[test]
fn removing_its_players_does_not_make_a_tournament_cheaper_to_list() {
    let mut hall = Hall::of(8, 1, json!({"format": "round_robin", "games": 1}));
    hall.play(x_wins);
    hall.next_round();
    for player in hall.group.members.clone() {
        hall.order(Command::Remove(player)).unwrap();
    }
    let view = hall.view();
    assert_eq!(
        (view.standings.len(), view.games.len(), hall.tournament().games_so_far()),
        (0, 8, 8)
    );
}

#[test]
fn a_record_is_read_back_whole_or_not_at_all() {
    let mut hall = Hall::of(3, 1, json!({"format": "swiss"}));
    hall.play(x_wins);
    let record = serde_json::to_string(&hall.group).unwrap();
    assert_eq!(HostedGroup::from_record(&record), Ok(hall.group));
    for (old, new) in [("\"format\":1", "\"format\":2"), ("\"lean\"", "\"later\":1,\"lean\"")] {
        assert!(HostedGroup::from_record(&record.replace(old, new)).is_err(), "{new}");
    }
}
