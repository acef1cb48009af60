//! Rooms in virtual time, seen as their players see them.

mod offers;
mod play;
mod properties;
mod time;

use noughts_protocol::Mark::{O, X};
use noughts_protocol::{ErrorCode, Reason, State, TimeControl};

use super::*;
use crate::values::{Chance, DAY_MS, Moment};

pub(crate) fn player(mark: Mark) -> PlayerId {
    PlayerId::parse(if mark == X { "xxxxxxxxxxxx" } else { "000000000000" }).unwrap()
}

pub(crate) fn terms(clock: Option<(u64, u64)>) -> Terms {
    let clock = clock.map(|(initial, increment)| {
        TimeControl::builder().initial_ms(initial).increment_ms(increment).build()
    });
    Terms::parse(None, clock, Listing::Public).unwrap()
}

fn room_id(seed: u64) -> RoomId {
    RoomId::random(&Chance::from_seed(seed))
}

/// A whole day, so that idle limits that are rounded up end exactly when they are said to.
const START: Now = Now { at: Moment(DAY_MS), resumed_at: Moment(0), unix_ms: 0 };

struct Sitting {
    room: Room,
    now: Now,
    connected: ByMark<bool>,
    is_discarded: bool,
}

impl Sitting {
    fn of(room: Room) -> Sitting {
        Sitting { room, now: START, connected: ByMark { x: true, o: true }, is_discarded: false }
    }

    fn hosted(clock: Option<(u64, u64)>, other: Option<Occupant>) -> Sitting {
        Sitting::of(Room::hosted(room_id(1), terms(clock), (player(X), X), other, START))
    }

    fn friends(clock: Option<(u64, u64)>) -> Sitting {
        let mut sitting = Sitting::hosted(clock, None);
        sitting.ask(O, Command::Sit).unwrap();
        sitting
    }

    fn quick(clock: Option<(u64, u64)>) -> Sitting {
        let players = ByMark::from_fn(|mark| (player(mark), Some(Rating::default().shown())));
        Sitting::of(Room::quick_match(room_id(1), terms(clock), players, START))
    }

    fn settle(&mut self) {
        for _ in 0..10 {
            match self.room.advance(self.connected, self.now) {
                Some(Advance::Changed(next)) => self.room = *next,
                Some(Advance::Discarded) => return self.is_discarded = true,
                None => return,
            }
        }
        panic!("the room never settles: {:?}", self.room);
    }

    fn act(&mut self, actor: Occupant, command: Command) -> Result<bool, ErrorCode> {
        self.settle();
        let next = self.room.decide(actor, command, self.now).map_err(|refusal| refusal.code)?;
        let has_changed = next.map(|next| self.room = next).is_some();
        self.settle();
        Ok(has_changed)
    }

    fn ask(&mut self, who: Mark, command: Command) -> Result<bool, ErrorCode> {
        self.act(Occupant::Player(player(who)), command)
    }

    fn play_lagging(&mut self, cell: u64, lag_ms: u64) {
        let mover = self.room.seats[mark_of_ply(self.room.ply())].unwrap();
        assert_eq!(self.act(mover, Command::Move(self.room.play(cell, lag_ms))), Ok(true));
    }

    fn play(&mut self, cells: &[u64]) {
        cells.iter().for_each(|&cell| self.play_lagging(cell, 0));
    }

    /// Looks at the room only when its deadline says to, as the sweep does.
    fn wait(&mut self, ms: u64) {
        self.now.at = self.now.at + ms;
        if self.room.deadline().is_some_and(|deadline| deadline <= self.now.at) {
            self.settle();
        }
    }

    fn set_connected(&mut self, mark: Mark, is_connected: bool) {
        self.connected[mark] = is_connected;
        self.settle();
    }

    /// Service time stands still during an outage, so all that shows is where it ended.
    fn restart(&mut self) {
        self.now.resumed_at = self.now.at;
        self.connected = ByMark::default();
    }

    fn state(&self) -> State {
        let presence =
            Presence { seats: ByMark::from_fn(|mark| self.connected[mark].into()), spectators: 0 };
        View { room: &self.room, profiles: &ByMark::default(), presence, at: self.now.at }.state()
    }

    fn result(&self) -> Option<(Option<Mark>, Reason)> {
        self.state().result.map(|result| (result.winner, result.reason))
    }

    #[track_caller]
    fn ends_in(&mut self, ms: u64, winner: Option<Mark>, reason: Reason) {
        self.wait(ms - 1);
        assert_eq!(self.result(), None);
        self.wait(1);
        assert_eq!(self.result(), Some((winner, reason)));
    }
}
