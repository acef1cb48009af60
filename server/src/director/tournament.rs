//! How a tournament goes from round to round.

use noughts_protocol::Refusal;
use serde::{Deserialize, Serialize};

use super::entrant::{Entrant, Entry};
use super::pairing::Field;
use super::plan::{Format, Plan};
use super::round::{Pairing, Progress};
use super::{Effect, GameChoice, MAX_MEMBERS, Round, Step};
use crate::referee::{Fixture, Room, Scoresheet, Verdict};
use crate::values::{ByMark, DAY_MS, Letter, Mark, Moment, PlayerId, RoomId, SECOND_MS};

/// Time to see how the first game of a pairing ended.
const BETWEEN_GAMES_MS: u64 = 3 * SECOND_MS;
/// A tournament ends if its host starts no round for this long. A club may meet once a month.
pub(super) const STALLED_MS: u64 = 90 * DAY_MS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tournament {
    pub(super) number: u32,
    pub(super) plan: Plan,
    pub(super) game: GameChoice,
    pub(super) started_at_ms: u64,
    /// In the order of the draw, and then latecomers. Nobody is ever taken out.
    pub(super) entrants: Vec<Entrant>,
    /// How many of them were there at the start.
    starters: usize,
    pub(super) rounds: u32,
    pub(super) round: Round,
    /// When the round was paired, or a game of it last ended.
    since: Moment,
    was_played: bool,
}

impl Tournament {
    pub(super) fn start(
        number: u32,
        plan: Plan,
        game: GameChoice,
        players: &[PlayerId],
        step: &mut Step,
    ) -> Tournament {
        let mut entrants: Vec<_> = players.iter().copied().map(Entrant::new).collect();
        entrants.sort_by_cached_key(|_| step.scene.chance.draw::<u64>());
        let mut tournament = Tournament {
            number,
            plan,
            game,
            started_at_ms: step.scene.now.unix_ms,
            entrants,
            starters: players.len(),
            rounds: 0,
            round: Round::default(),
            since: step.scene.now.at,
            was_played: false,
        };
        tournament.pair_next_round(step);
        tournament
    }

    pub(crate) fn number(&self) -> u32 {
        self.number
    }

    pub(crate) fn round(&self) -> &Round {
        &self.round
    }

    /// Whether any game was played to a result.
    pub(super) fn was_played(&self) -> bool {
        self.was_played
    }

    pub(super) fn is_finished(&self) -> bool {
        self.round.number >= self.rounds && self.round.is_over()
    }

    pub(super) fn set_automatic(&mut self, is_automatic: bool) {
        self.plan.is_automatic = is_automatic;
    }

    pub(super) fn games_to_come(&self) -> u32 {
        let rounds = self.rounds - self.round.number + u32::from(!self.round.is_over());
        rounds * self.entered().count() as u32 * self.plan.games / 2
    }

    /// No fewer than have begun, counting those of players who have been removed since.
    pub(crate) fn games_so_far(&self) -> u32 {
        self.round.number * self.entrants.len() as u32 * self.plan.games / 2
    }

    fn entered(&self) -> impl Iterator<Item = usize> {
        (0..self.entrants.len()).filter(|&place| self.entrants[place].is_entered())
    }

    fn entrant(&mut self, player: PlayerId) -> Option<&mut Entrant> {
        self.entrants.iter_mut().find(|entrant| entrant.player == player)
    }

    fn field(&self) -> Field<'_> {
        Field { entrants: &self.entrants, starters: self.starters, games: self.plan.games }
    }

    /// A latecomer, or someone who is back, plays from the next round on.
    pub(super) fn enter(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let is_full = self.entrants.len() >= MAX_MEMBERS;
        match self.entrant(player) {
            Some(entrant) => entrant.entry = Entry::In,
            None if is_full => {
                let cause = format!("{MAX_MEMBERS} players have entered this tournament");
                return Err(Refusal::not_allowed(cause));
            }
            None => self.entrants.push(Entrant::new(player)),
        }
        self.count_rounds();
        Ok(())
    }

    pub(super) fn withdraw(&mut self, player: PlayerId, entry: Entry) {
        let was_finished = self.is_finished();
        if let Some(entrant) = self.entrant(player).filter(|it| it.entry != Entry::Removed) {
            entrant.entry = entry;
        }
        for pairing in &mut self.round.pairings {
            if let Some(opponent) = pairing.opponent_of(player) {
                pairing.rule(Verdict::WonByForfeit(opponent));
            }
        }
        if !was_finished {
            self.count_rounds();
        }
    }

    /// Makes this round the last, and calls off what is left of it.
    pub(super) fn end(&mut self) {
        if !self.is_finished() {
            (self.rounds, self.plan.most_rounds) = (self.round.number, Some(self.round.number));
            for pairing in &mut self.round.pairings {
                pairing.games_to_begin = 0;
                pairing.rule(Verdict::Void);
            }
        }
    }

    /// The scoresheet of any game but one that is under way is a repeat, and is passed over.
    pub(super) fn count(&mut self, scoresheets: &[Scoresheet], at: Moment) {
        for &Scoresheet { room, verdict } in scoresheets {
            let is_its = |pairing: &Pairing| pairing.game_under_way() == Some(room);
            if let Some(pairing) = self.round.pairings.iter().position(is_its) {
                self.end_game(pairing, verdict, at);
            }
        }
        self.count_rounds();
    }

    fn end_game(&mut self, pairing: usize, verdict: Verdict, at: Moment) {
        let Pairing { players, games, .. } = &mut self.round.pairings[pairing];
        games.last_mut().into_iter().for_each(|game| game.1 = Progress::Over(verdict, at));
        for player in [players.x, players.o] {
            self.entrant(player).into_iter().for_each(|entrant| entrant.count(verdict));
        }
        self.was_played |= matches!(verdict, Verdict::Won(_) | Verdict::Drawn);
        self.since = at;
    }

    /// Works out again how many rounds there will be.
    fn count_rounds(&mut self) {
        let (round, most) = (self.round.number, self.plan.most_rounds);
        let wanted = match self.plan.format {
            _ if self.round.is_over() && self.entered().count() < 2 => round,
            Format::Swiss => most.unwrap_or(self.starters.next_power_of_two().ilog2()),
            Format::RoundRobin => self.field().round_robin_length(round),
        };
        self.rounds = wanted.min(most.unwrap_or(wanted)).max(round);
    }

    /// Does whatever is due.
    pub(super) fn advance(&mut self, step: &mut Step) {
        let now = step.scene.now.at;
        let is_due = |at: Option<Moment>| at.is_some_and(|at| at <= now);
        for pairing in 0..self.round.pairings.len() {
            let it = &self.round.pairings[pairing];
            let is_settled = || self.walkover(it.players, step).is_some();
            if is_due(self.next_game_at(it)) || (it.resting_since().is_some() && is_settled()) {
                self.begin_game(pairing, self.walkover(it.players, step), step);
            }
        }
        self.count_rounds();
        if is_due(self.next_round_at()) {
            self.pair_next_round(step);
        } else if is_due(self.stalls_at()) {
            self.end();
        }
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        let next_games = self.round.pairings.iter().map(|pairing| self.next_game_at(pairing));
        let at_once = self.rulings().next().map(|_| Moment::default());
        next_games.chain([at_once, self.next_round_at(), self.stalls_at()]).flatten().min()
    }

    fn next_game_at(&self, pairing: &Pairing) -> Option<Moment> {
        Some(pairing.resting_since()? + self.plan.break_ms.min(BETWEEN_GAMES_MS))
    }

    fn between_rounds_since(&self) -> Option<Moment> {
        (self.round.number < self.rounds && self.round.is_over()).then_some(self.since)
    }

    pub(super) fn next_round_at(&self) -> Option<Moment> {
        Some(self.between_rounds_since().filter(|_| self.plan.is_automatic)? + self.plan.break_ms)
    }

    fn stalls_at(&self) -> Option<Moment> {
        Some(self.between_rounds_since()? + STALLED_MS)
    }

    pub(super) fn rulings(&self) -> impl Iterator<Item = (RoomId, Verdict)> {
        self.round.pairings.iter().filter_map(|pairing| match *pairing.games.last()? {
            (room, Progress::Ruled(verdict)) => Some((room, verdict)),
            _ => None,
        })
    }

    /// On the host's word. One that has started already is no error, so a retry is harmless.
    pub(super) fn start_round(&mut self, round: u64, step: &mut Step) -> Result<(), Refusal> {
        let (current, rounds) = (self.round.number, self.rounds);
        let cause = match round {
            0 => return Err(Refusal::bad_request("round: expected at least 1")),
            _ if round <= current.into() => return Ok(()),
            _ if round > rounds.into() => format!("the last round is round {rounds}"),
            _ if round > u64::from(current) + 1 => format!("round {} is next", current + 1),
            _ if !self.round.is_over() => format!("a game of round {current} is unfinished"),
            _ => {
                self.pair_next_round(step);
                return Ok(());
            }
        };
        Err(Refusal::not_allowed(cause))
    }

    fn pair_next_round(&mut self, step: &mut Step) {
        let can_play = |&place: &usize| self.entrants[place].can_play(step.scene.connected);
        let mut present: Vec<_> = self.entered().filter(can_play).collect();
        // When the whole class has lost its network, they get a round's time to come back.
        if present.len() < 2 {
            present = self.entered().collect();
        }
        let pairs = match self.plan.format {
            Format::Swiss => self.field().pair_swiss(&present),
            Format::RoundRobin => self.field().pair_round_robin(&present, self.round.number),
        };
        let next = Round { number: self.round.number + 1, ..Round::default() };
        let round = std::mem::replace(&mut self.round, next);
        if round.number > 0 {
            step.effects.push(Effect::KeepRound { tournament: self.number, round });
        }
        // Or someone could be given a game of free play as well.
        step.effects.push(Effect::EndSeeks(None));
        for &ByMark { x, o } in &pairs {
            self.entrants[x].meet(o, Mark::X);
            self.entrants[o].meet(x, Mark::O);
            let players = ByMark { x: self.entrants[x].player, o: self.entrants[o].player };
            let (games, games_to_begin) = (Vec::new(), self.plan.games);
            self.round.pairings.push(Pairing { players, games, games_to_begin });
            self.begin_game(self.round.pairings.len() - 1, None, step);
        }
        present.retain(|&place| !pairs.iter().any(|pair| pair.x == place || pair.o == place));
        for place in present {
            self.entrants[place].byes += 1;
            self.round.byes.push(self.entrants[place].player);
        }
        self.since = step.scene.now.at;
        self.count_rounds();
    }

    /// How a game between those two ends without being played, if either cannot play it.
    fn walkover(&self, players: ByMark<PlayerId>, step: &Step) -> Option<Verdict> {
        let can_play = |player| {
            self.entrants.iter().any(|it| it.player == player && it.can_play(step.scene.connected))
        };
        match (can_play(players.x), can_play(players.o)) {
            (true, true) => None,
            (true, false) => Some(Verdict::WonByForfeit(players.x)),
            (false, true) => Some(Verdict::WonByForfeit(players.o)),
            (false, false) => Some(Verdict::Void),
        }
    }

    /// A walkover gets a room too, which is over from the start, so every result has its room.
    fn begin_game(&mut self, place: usize, walkover: Option<Verdict>, step: &mut Step) {
        let (pairing, now) = (&mut self.round.pairings[place], step.scene.now);
        let (id, players) =
            (RoomId::random(step.scene.chance), pairing.seats_in(pairing.games.len()));
        pairing.games.push((id, Progress::Playing));
        pairing.games_to_begin -= 1;
        let fixture = Fixture {
            tournament: self.number,
            round: self.round.number,
            game: pairing.games.len() as u32,
            games: self.plan.games,
        };
        let setup = self.game.in_group(step.code);
        let room = Room::tournament_game(id, setup, players, fixture, walkover, now);
        step.effects.push(Effect::Open(Box::new(room)));
        match walkover {
            Some(verdict) => self.end_game(place, verdict, now.at),
            None => {
                let tell = |mark| Effect::Tell(players[mark], Letter::Matched(id, mark));
                step.effects.extend(Mark::BOTH.map(tell));
            }
        }
    }
}
