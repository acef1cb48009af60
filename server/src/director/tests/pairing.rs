//! What must hold of every round, at every size, while people leave and arrive.

use std::collections::BTreeMap;

use super::*;
use crate::director::entrant::Entrant;

const SIZES: std::ops::RangeInclusive<usize> = 2..=64;

impl Hall {
    fn play_round_by_chance(&mut self) {
        let luck = Chance::from_seed(self.chance.draw());
        while !self.tournament().round.is_over() {
            self.play(|x, o| luck.pick(&[Verdict::Won(x), Verdict::Won(o), Verdict::Drawn]));
        }
    }

    /// One time in `odds`.
    fn happens(&self, odds: u32) -> bool {
        self.chance.draw::<u32>().is_multiple_of(odds)
    }

    fn lose_a_member(&mut self) {
        self.ask(self.chance.pick(&self.group.members), Command::Leave).unwrap();
    }

    /// The round's pairs by their places. Each member must be in exactly one, or have a bye.
    fn pairs(&self) -> Vec<[usize; 2]> {
        let Tournament { round, entrants, .. } = self.tournament();
        let pairs = round.pairings.iter().map(|it| [it.players.x, it.players.o]);
        let mut all = Vec::from_iter(pairs.clone().flatten().chain(round.byes.iter().copied()));
        let mut members = self.group.members.clone();
        all.sort();
        members.sort();
        assert_eq!(all, members);
        let place = |player| entrants.iter().position(|it| it.player == player).unwrap();
        pairs.map(|pair| pair.map(place)).collect()
    }
}

/// Of a round: its repeats, and then the squares of its gaps in score.
type Cost = (usize, u32);

fn cost(before: &[Entrant], [a, b]: [usize; 2], games: u32) -> Cost {
    let gap = before[a].half_points(games).abs_diff(before[b].half_points(games));
    (before[a].met.iter().filter(|it| it.0 == b).count(), gap * gap)
}

fn total(costs: impl IntoIterator<Item = Cost>) -> Cost {
    costs.into_iter().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1))
}

/// By trying every way of pairing them.
fn least_cost(before: &[Entrant], players: &[usize], games: u32) -> Cost {
    let Some((&first, rest)) = players.split_first() else { return (0, 0) };
    let with = |&other: &usize| {
        let rest = Vec::from_iter(rest.iter().copied().filter(|&it| it != other));
        total([cost(before, [first, other], games), least_cost(before, &rest, games)])
    };
    rest.iter().map(with).min().unwrap()
}

/// The fewest repeats that any round of them has, whoever may have its bye.
fn fewest_repeats(before: &[Entrant], players: &[usize]) -> usize {
    if players.len().is_multiple_of(2) {
        return least_cost(before, players, 1).0;
    }
    let fewest_byes = players.iter().map(|&it| before[it].byes).min();
    let without = |&bye: &usize| {
        fewest_repeats(before, &Vec::from_iter(players.iter().copied().filter(|&it| it != bye)))
    };
    players.iter().filter(|&&it| Some(before[it].byes) == fewest_byes).map(without).min().unwrap()
}

fn check_swiss_round(hall: &Hall, before: &[Entrant], games: u32) {
    let (pairs, Tournament { round, entrants, .. }) = (hall.pairs(), hall.tournament());
    let present = Vec::from_iter((0..before.len()).filter(|&it| before[it].is_entered()));
    assert_eq!(round.byes.len(), present.len() % 2);
    let fewest_byes = present.iter().map(|&it| before[it].byes).min().unwrap();
    assert!(before.iter().all(|it| !round.byes.contains(&it.player) || it.byes == fewest_byes));
    let found = total(pairs.iter().map(|&pair| cost(before, pair, games)));
    if present.len() <= 10 {
        assert_eq!(found.0, fewest_repeats(before, &present));
        // With one game, the balance of sides has a say too.
        assert!(games == 1 || found == least_cost(before, pairs.as_flattened(), games));
    } else if 2 * round.number as usize <= present.len() {
        // Each has yet to meet half of the rest, so a round without a repeat exists (Dirac).
        assert_eq!(found.0, 0);
        assert!(games == 2 || entrants.iter().all(|it| it.lean.abs() <= 2));
    }
}

#[test]
fn a_swiss_is_fair_at_every_size_with_leavers_and_latecomers() {
    for (size, games) in SIZES.flat_map(|size| [(size, 1), (size, 2)]) {
        for seed in 0..if size <= 10 { 10 } else { 1 } {
            let plan =
                json!({"format": "swiss", "rounds": size.min(9), "games": games, "break_ms": 0});
            let mut hall = Hall::of(size, 100 * seed + size as u64, plan);
            assert_eq!(hall.pairs().len(), size / 2);
            loop {
                if hall.happens(3) {
                    hall.lose_a_member();
                }
                hall.play_round_by_chance();
                if hall.happens(5) {
                    hall.admit();
                }
                if hall.is_finished() {
                    break;
                }
                let before = hall.tournament().entrants.clone();
                hall.next_round();
                check_swiss_round(&hall, &before, games);
            }
            let view = hall.view();
            let scored =
                view.games.iter().filter(|it| it.result != Some(wire::TournamentResult::Void));
            let points = scored.count() + view.byes.len() * games as usize;
            assert_eq!(view.standings.iter().map(|row| row.points).sum::<f64>(), points as f64);
        }
    }
}

#[test]
fn a_swiss_pairs_equal_scores_and_gives_the_bye_to_the_lowest() {
    for size in SIZES.skip(3) {
        let mut hall = Hall::of(size, size as u64, json!({"format": "swiss", "games": 1}));
        hall.play(|x, _| Verdict::Won(x));
        let before = hall.tournament().entrants.clone();
        hall.next_round();
        let uneven = hall.pairs().into_iter().filter(|&pair| cost(&before, pair, 1).1 > 0);
        assert_eq!(uneven.count(), size.div_ceil(2) % 2, "{size}");
        let byes = &hall.tournament().round.byes;
        assert!(before.iter().all(|it| !byes.contains(&it.player) || it.losses == 1));
        assert_eq!(hall.view().rounds, size.next_power_of_two().ilog2());
    }
}

/// How often each two have met by the end.
fn round_robin(hall: &mut Hall, mut between: impl FnMut(&mut Hall)) -> BTreeMap<[usize; 2], u32> {
    let mut meetings = BTreeMap::new();
    loop {
        for [x, o] in hall.pairs() {
            *meetings.entry([x.min(o), x.max(o)]).or_default() += 1;
        }
        hall.play_round_by_chance();
        between(hall);
        if hall.is_finished() {
            return meetings;
        }
        hall.next_round();
    }
}

#[test]
fn in_a_round_robin_all_meet_once_with_even_sides_and_byes() {
    for size in SIZES {
        let mut hall = Hall::of(size, 1, json!({"format": "round_robin", "games": 1}));
        let meetings = round_robin(&mut hall, |_| {});
        assert_eq!(Vec::from_iter(meetings.into_values()), vec![1; size * (size - 1) / 2]);
        assert_eq!(hall.tournament().rounds as usize, size.next_multiple_of(2) - 1);
        let is_even = |it: &Entrant| it.lean.abs() <= 1 && it.byes as usize == size % 2;
        assert!(hall.tournament().entrants.iter().all(is_even), "{size}");
    }
}

#[test]
fn a_round_robin_takes_in_a_latecomer_and_ends_when_the_starters_who_stayed_have_met() {
    for size in SIZES.skip(1) {
        let mut hall = Hall::of(size, size as u64, json!({"format": "round_robin", "games": 1}));
        let arrives_after = 1 + hall.chance.draw::<u32>() % (size as u32 - 2);
        let meetings = round_robin(&mut hall, |hall| {
            let Tournament { round, entrants, .. } = hall.tournament();
            if round.number == arrives_after + 1
                && hall.group.members.contains(&entrants[size].player)
            {
                assert_eq!(entrants[size].met.len(), 1, "{size}: the latecomer plays at once");
            }
            if round.number == arrives_after {
                hall.admit();
            } else if hall.group.members.len() > 3 && hall.happens(size as u32 / 2 + 1) {
                hall.lose_a_member();
            }
        });
        assert!(meetings.values().all(|&times| times == 1));
        let stayed =
            Vec::from_iter((0..size).filter(|&it| hall.tournament().entrants[it].is_entered()));
        let have_met =
            |&a: &usize| stayed.iter().all(|&b| a >= b || meetings.contains_key(&[a, b]));
        assert!(stayed.iter().all(have_met), "{size}");
        assert!(
            hall.tournament().rounds as usize <= size + 3,
            "{size}: {}",
            hall.tournament().rounds
        );
    }
}
