//! Groups in virtual time, seen as their members see them.

mod pairing;
mod rounds;

use noughts_protocol::{self as wire, ErrorCode, Status};
use serde_json::{Value, json};

use super::*;

struct Hall {
    group: HostedGroup,
    now: Now,
    connected: BTreeSet<PlayerId>,
    chance: Chance,
    past_rounds: Vec<Round>,
    /// Of every change so far.
    letters: Vec<(PlayerId, Letter)>,
}

fn id(text: &str) -> PlayerId {
    PlayerId::parse(text).unwrap()
}

impl Hall {
    /// With a tournament started by these fields.
    fn of(players: usize, seed: u64, mut plan: Value) -> Hall {
        let (chance, game) =
            (Chance::from_seed(seed), GameChoice { variant: Variant::CLASSIC, clock: None });
        let group = HostedGroup::new(Group::parse("7b").unwrap(), PlayerId::random(&chance), game);
        let (now, connected, past_rounds, letters) = Default::default();
        let mut hall = Hall { group, now, connected, chance, past_rounds, letters };
        for _ in 0..players {
            hall.admit();
        }
        plan["group"] = json!("7b");
        let plan = Plan::parse(&serde_json::from_value(plan).unwrap()).unwrap();
        hall.order(Command::Start(plan)).unwrap();
        hall
    }

    fn admit(&mut self) -> PlayerId {
        let player = PlayerId::random(&self.chance);
        self.connected.insert(player);
        self.ask(player, Command::Join).unwrap();
        player
    }

    /// Says whether anything changed. Rooms end as they are ruled to.
    fn step(
        &mut self,
        sheets: &[Scoresheet],
        command: Option<(PlayerId, &Command)>,
    ) -> Result<bool, ErrorCode> {
        let scene = Scene { now: self.now, connected: &self.connected, chance: &self.chance };
        let change = self.group.decide(sheets, command, &scene).map_err(|refusal| refusal.code)?;
        let Some(Change { group, effects }) = change else { return Ok(false) };
        self.group = group;
        for effect in effects {
            match effect {
                Effect::KeepRound { round, .. } => self.past_rounds.push(round),
                Effect::Tell(player, letter) => self.letters.push((player, letter)),
                _ => {}
            }
        }
        let rulings = self.group.rulings().into_iter();
        let ruled = Vec::from_iter(rulings.map(|(room, verdict)| Scoresheet { room, verdict }));
        if ruled.is_empty() { Ok(true) } else { self.step(&ruled, None) }
    }

    fn ask(&mut self, player: PlayerId, command: Command) -> Result<bool, ErrorCode> {
        self.step(&[], Some((player, &command)))
    }

    fn order(&mut self, command: Command) -> Result<bool, ErrorCode> {
        self.ask(self.group.host, command)
    }

    fn next_round(&mut self) {
        let next = u64::from(self.tournament().round.number) + 1;
        assert_eq!(self.order(Command::NextRound(next)), Ok(true));
    }

    /// Looks at the group only when its deadline says to, as a node does.
    fn wait(&mut self, ms: u64) {
        self.now.at = self.now.at + ms;
        if self.group.deadline().is_some_and(|deadline| deadline <= self.now.at) {
            assert_eq!(self.step(&[], None), Ok(true));
        }
    }

    /// Ends the games that are under way, each as `verdict` has it for its X and O.
    fn play(&mut self, mut verdict: impl FnMut(PlayerId, PlayerId) -> Verdict) {
        let sheets = self.tournament().round.pairings.iter().filter_map(|pairing| {
            let seats = pairing.seats_in(pairing.games.len() - 1);
            Some(Scoresheet { room: pairing.game_under_way()?, verdict: verdict(seats.x, seats.o) })
        });
        self.step(&Vec::from_iter(sheets), None).unwrap();
    }

    fn tournament(&self) -> &Tournament {
        self.group.tournament().unwrap()
    }

    fn view(&self) -> wire::Tournament {
        let people = People { connected: self.connected.clone(), ..People::default() };
        let rounds = [&self.past_rounds[..], &[self.tournament().round.clone()]].concat();
        self.tournament().view(&people, &rounds, self.now.at)
    }

    fn is_finished(&self) -> bool {
        self.tournament().is_finished()
    }
}
