//! Who meets whom in a round. Players are named by their places among the entrants, and whoever is
//! present and in no pair has a bye.

use mwmatching::{Matching, SENTINEL, Weight};

use super::entrant::{Entrant, Entry};
use crate::values::{ByMark, Mark};

// What a Swiss pair costs; the round with the least total is chosen. A repeat outweighs all the
// other costs of 128 pairs, and the dearest pair stays within what the matching can add up.
const REPEAT: Weight = 1 << 23;
const MAX_REPEATS: Weight = 24;
const IDLE_LATECOMER: Weight = 1 << 17;
/// For making someone three pairings lopsided.
const THIRD_ON_ONE_SIDE: Weight = 1 << 15;
/// Times the square of the gap in half points, so that two small gaps beat one large one.
const GAP: Weight = 32;
const MAX_GAP: u32 = 31;

pub(super) type Pair = ByMark<usize>;

pub(super) struct Field<'a> {
    pub entrants: &'a [Entrant],
    /// How many of them were there at the start.
    pub starters: usize,
    /// In each pairing.
    pub games: u32,
}

impl Field<'_> {
    /// The pairs of the highest scores come first.
    pub(super) fn pair_swiss(&self, present: &[usize]) -> Vec<Pair> {
        let score = |place: usize| self.entrants[place].half_points(self.games);
        let gap = |a: u32, b: u32| GAP * a.abs_diff(b).min(MAX_GAP).pow(2) as Weight;
        let mut edges = self.edges(present, |a, b, times_met| {
            let repeats = REPEAT * times_met.min(MAX_REPEATS);
            Some(-(repeats + gap(score(a), score(b)) + self.cost_of_sides(a, b)))
        });
        // The bye is one more player, half a point below the last.
        let bye = self.entrants.len();
        if !present.len().is_multiple_of(2) {
            let lowest = present.iter().map(|&place| score(place)).min().unwrap_or(0);
            let cost = |place| gap(score(place) + 1, lowest) + self.cost_of_bye(place);
            let fewest = present.iter().map(|&place| self.entrants[place].byes).min();
            let next = present.iter().filter(|&&place| Some(self.entrants[place].byes) == fewest);
            edges.extend(next.map(|&place| (place, bye, -cost(place))));
        }
        let mut pairs = self.best_pairs(edges);
        pairs.sort_by_key(|pair| std::cmp::Reverse(score(pair.x) + score(pair.o)));
        pairs
    }

    /// With two games a pairing, sides balance by themselves.
    fn cost_of_sides(&self, a: usize, b: usize) -> Weight {
        let (a, b) = (self.entrants[a].lean, self.entrants[b].lean);
        match a.abs().min(b.abs()) {
            _ if self.games > 1 || a.signum() != b.signum() => 0,
            shared @ 0..=1 => shared,
            _ => THIRD_ON_ONE_SIDE,
        }
    }

    /// A latecomer has the lowest score, but came to play.
    fn cost_of_bye(&self, place: usize) -> Weight {
        if place >= self.starters && self.entrants[place].met.is_empty() {
            IDLE_LATECOMER
        } else {
            0
        }
    }

    /// `played` is the number of rounds so far.
    pub(super) fn pair_round_robin(&self, present: &[usize], played: u32) -> Vec<Pair> {
        if self.entrants.len() == self.starters {
            let is_on = |pair: &Pair| present.contains(&pair.x) && present.contains(&pair.o);
            return circle(self.starters, played as usize).filter(is_on).collect();
        }
        // A latecomer has no place in the circle. From then on each round is as full as it can be
        // without a repeat, and those with the most games to make up are the last to sit out.
        let unmet = |place: usize| (self.entrants.len() - self.entrants[place].met.len()) as Weight;
        let owed = self.games_owed();
        self.best_pairs(self.edges(present, |a, b, times_met| {
            let is_owed = owed[a] > 0 && owed[b] > 0;
            (times_met == 0).then(|| 2 * (unmet(a) + unmet(b)) + Weight::from(is_owed))
        }))
    }

    /// It lasts until all who started and are still there have met.
    pub(super) fn round_robin_length(&self, played: u32) -> u32 {
        let circle = self.starters.next_multiple_of(2) as u32 - 1;
        match self.entrants.len() == self.starters {
            true => circle,
            false => circle.max(played + self.games_owed().into_iter().max().unwrap_or(0)),
        }
    }

    /// For each starter who is still there, how many of the others they have yet to meet.
    fn games_owed(&self) -> Vec<u32> {
        let counts =
            |place: usize| place < self.starters && self.entrants[place].entry == Entry::In;
        let all = (0..self.starters).filter(|&place| counts(place)).count();
        let met = |place: usize| self.entrants[place].met.iter().filter(|it| counts(it.0)).count();
        let owed =
            |place| if counts(place) { all.saturating_sub(1 + met(place)) as u32 } else { 0 };
        (0..self.entrants.len()).map(owed).collect()
    }

    /// Every two of `present` to whom `weigh` gives a weight, given how often they have met.
    fn edges(
        &self,
        present: &[usize],
        weigh: impl Fn(usize, usize, Weight) -> Option<Weight>,
    ) -> Vec<(usize, usize, Weight)> {
        let mut edges = Vec::new();
        for (done, &a) in present.iter().enumerate() {
            let mut times_met = vec![0; self.entrants.len()];
            self.entrants[a].met.iter().for_each(|&(opponent, _)| times_met[opponent] += 1);
            let edge = |&b: &usize| Some((a, b, weigh(a, b, times_met[b])?));
            edges.extend(present[done + 1..].iter().filter_map(edge));
        }
        edges
    }

    /// As many pairs as there can be, and of those the heaviest.
    fn best_pairs(&self, edges: Vec<(usize, usize, Weight)>) -> Vec<Pair> {
        let mates = Matching::new(edges).max_cardinality().solve().into_iter().enumerate();
        let is_pair = |&(a, b): &(usize, usize)| a < b && b != SENTINEL && b < self.entrants.len();
        mates.filter(is_pair).map(|(a, b)| self.seat(a, b)).collect()
    }

    /// X goes to the one who has had it less, or else did not have it last.
    fn seat(&self, a: usize, b: usize) -> Pair {
        let claim = |it: &Entrant| (it.lean, it.last_side == Some(Mark::X));
        match claim(&self.entrants[a]) <= claim(&self.entrants[b]) {
            true => ByMark { x: a, o: b },
            false => ByMark { x: b, o: a },
        }
    }
}

/// The circle method: one player stays put while the rest go round, so that all meet once and
/// nobody is more than one game lopsided at the end. In an odd field nobody has the fixed place.
fn circle(players: usize, round: usize) -> impl Iterator<Item = Pair> {
    let fixed = players.next_multiple_of(2) - 1;
    (0..=fixed / 2).map(move |distance| {
        let (ahead, behind) = ((round + distance) % fixed, (round + fixed - distance) % fixed);
        let (behind, turn) = if distance == 0 { (fixed, round) } else { (behind, distance) };
        match turn.is_multiple_of(2) {
            true => ByMark { x: ahead, o: behind },
            false => ByMark { x: behind, o: ahead },
        }
    })
}
