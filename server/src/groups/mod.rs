//! Hosted groups: read, decide, save. None is kept in memory. They change seldom, and nothing that
//! is done here makes a move wait.

mod reading;
mod roll;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use noughts_protocol::{ErrorCode, Refusal};

pub(crate) use self::reading::Rounds;
pub(crate) use self::roll::{OnRoll, Roll};
use crate::director::{Command, Effect, GameChoice, HostedGroup, Scene};
use crate::referee::{Listing, Verdict};
use crate::room::{Rooms, no_such_room};
use crate::shares::Shares;
use crate::store::{BEAT, Page, Stage, Store, StoreResult, StoredGroup, Topic, Written};
use crate::tasks::contain;
use crate::values::{Chance, Group, Letter, PlayerId, RoomId};

/// Each conflict means that another node made progress, as when a class joins through several.
const MAX_ATTEMPTS: usize = 64;
const CONCURRENT_GROUPS: usize = 4;
const CONCURRENT_ROOMS: usize = 16;
/// Lets the results of a round share a save.
const GATHER: Duration = Duration::from_millis(100);
/// More than the members of a full group have between them, unless they mean to.
const MAX_CALLED_OFF: u32 = 1024;

pub(crate) struct Groups {
    store: Arc<Store>,
    rooms: Arc<Rooms>,
    chance: Arc<Chance>,
    pub roll: Arc<Roll>,
    /// This node makes one change to a group at a time.
    turns: Shares<Topic>,
}

/// A player's command, and how they pay for what it brings about.
pub(crate) struct Order<'a> {
    pub by: PlayerId,
    pub command: Command,
    pub pay: &'a (dyn Fn(Cost) -> Result<(), Refusal> + Sync),
}

pub(crate) struct Cost {
    /// How many rows are written with the record.
    pub rows: u32,
    /// How many games are added to a tournament's plan.
    pub games: u32,
}

pub(crate) fn no_such_group() -> Refusal {
    Refusal::new(ErrorCode::NotFound, "nobody has created that group")
}

impl Groups {
    pub(crate) fn new(store: Arc<Store>, rooms: Arc<Rooms>, chance: Arc<Chance>) -> Arc<Groups> {
        let (roll, turns) = (Roll::new(store.clone()), Shares::new(Some(1)));
        Arc::new(Groups { store, rooms, chance, roll, turns })
    }

    /// Without a `code`, makes one up.
    pub(crate) async fn create(
        &self,
        code: Option<Group>,
        host: PlayerId,
        game: GameChoice,
    ) -> Result<Group, Refusal> {
        loop {
            let group = code.clone().unwrap_or_else(|| Group::generate(&self.chance));
            match self.store.add_group(&HostedGroup::new(group.clone(), host, game)).await? {
                Written::Saved => return Ok(group),
                Written::Conflict if code.is_none() => {}
                Written::Conflict => {
                    return Err(Refusal::not_allowed("that code has a host, or games from before"));
                }
            }
        }
    }

    pub(crate) async fn obey(&self, code: &Group, order: Order<'_>) -> Result<(), Refusal> {
        self.settle(code, Some(&order)).await?;
        match order.command {
            Command::Remove(player) => self.call_off_free_play(code, Some(player)).await,
            Command::Reset => self.call_off_free_play(code, None).await,
            _ => Ok(()),
        }
    }

    /// Takes a player who is being deleted out of all of their groups.
    pub(crate) async fn see_off(&self, player: PlayerId) -> Result<(), Refusal> {
        for own in self.store.groups_of(player).await? {
            let order = Order { by: player, command: Command::Quit, pay: &|_| Ok(()) };
            self.obey(&Group::from_store(&own.group), order).await?;
        }
        Ok(())
    }

    /// For the group's host.
    pub(crate) async fn end_game(
        &self,
        code: &Group,
        room: &str,
        verdict: Verdict,
    ) -> Result<(), Refusal> {
        let room = self.rooms.handle_by_name(room)?;
        room.catch_up().await?;
        let record = room.room()?;
        if record.listing().group() != Some(code) {
            return Err(Refusal::not_allowed("that game is not in this group"));
        }
        if record.ending().is_some() { Ok(()) } else { room.rule(verdict).await }
    }

    /// Attends, for ever, to the groups that have a result to count or a deadline. It goes by what
    /// is stored, so it takes over from a node that died.
    pub(crate) async fn direct(self: Arc<Self>) {
        loop {
            let due = self.store.groups_due(self.store.now().at).await;
            let due = due.inspect_err(|error| error.log()).unwrap_or_default();
            // What fails here is still due the next time.
            let attend = async |code: Group| drop(contain(self.settle(&code, None)).await);
            stream::iter(due).for_each_concurrent(CONCURRENT_GROUPS, attend).await;
            tokio::time::sleep(GATHER).await;
            let _ = tokio::time::timeout(BEAT - GATHER, self.store.scoresheet_left()).await;
        }
    }

    /// Takes one step, ends the games that it rules on, and counts those too.
    async fn settle(&self, code: &Group, order: Option<&Order<'_>>) -> Result<(), Refusal> {
        let _turn = self.turns.take(Topic::of(code)).await;
        let rulings = self.step(code, order).await?.rulings();
        if !rulings.is_empty() {
            self.rule(rulings).await?;
            self.step(code, None).await?;
        }
        Ok(())
    }

    /// Gives the group as it is then stored.
    async fn step(&self, code: &Group, order: Option<&Order<'_>>) -> Result<HostedGroup, Refusal> {
        let mut has_paid = false;
        for _ in 0..MAX_ATTEMPTS {
            let StoredGroup { group, stamp, scoresheets } =
                self.store.group(code).await?.ok_or_else(no_such_group)?;
            let connected = &self.connected_entrants(&group).await?;
            let may_open_games = group.is_running_tournament()
                || order.is_some_and(|order| matches!(order.command, Command::Start(_)));
            let now = self.store.now_for(may_open_games).await?;
            let scene = Scene { now, connected, chance: &self.chance };
            let command = order.map(|order| (order.by, &order.command));
            let Some(change) = group.decide(&scoresheets, command, &scene)? else {
                return Ok(group);
            };
            if let Some(order) = order.filter(|_| !std::mem::replace(&mut has_paid, true)) {
                let games = change.group.games_to_come().saturating_sub(group.games_to_come());
                (order.pay)(Cost { rows: change.effects.len() as u32, games })?;
            }
            if self.store.save_group(stamp, &change).await? == Written::Saved {
                self.show_names(&change.effects).await?;
                return Ok(change.group);
            }
        }
        Err(Refusal::new(ErrorCode::Unavailable, "the group is changing too fast; try again"))
    }

    async fn connected_entrants(&self, group: &HostedGroup) -> StoreResult<BTreeSet<PlayerId>> {
        self.roll.call(if group.is_running_tournament() { group.members() } else { &[] }).await
    }

    /// The letters do this too, on every node, but only after the host has had their answer.
    async fn show_names(&self, effects: &[Effect]) -> StoreResult<()> {
        let renamed = effects.iter().filter_map(|effect| match *effect {
            Effect::Tell(player, Letter::RenamedInGroup) => Some(player),
            _ => None,
        });
        self.rooms.load_rooms_of(&Vec::from_iter(renamed)).await
    }

    async fn rule(&self, rulings: Vec<(RoomId, Verdict)>) -> Result<(), Refusal> {
        let rule = |(id, verdict)| async move { self.rooms.handle(id).rule(verdict).await };
        let outcomes = stream::iter(rulings).map(rule).buffer_unordered(CONCURRENT_ROOMS);
        let outcomes: Vec<_> = outcomes.collect().await;
        outcomes.into_iter().filter(|outcome| *outcome != Err(no_such_room())).collect()
    }

    /// One player's games and invitations in the group, or everyone's.
    async fn call_off_free_play(&self, code: &Group, of: Option<PlayerId>) -> Result<(), Refusal> {
        let (listing, page) = (Listing::Group(code.clone()), Page::first(MAX_CALLED_OFF));
        let open = match of {
            Some(player) => {
                self.store.rooms(&self.store.unfinished_rooms_of(player).await?).await?
            }
            None => {
                self.store.listed_rooms(&listing, [Stage::Waiting, Stage::Playing], page).await?
            }
        };
        let open = open.iter().map(|stored| &stored.room);
        let free = open.filter(|room| *room.listing() == listing && !room.is_in_tournament());
        self.rule(free.map(|room| (room.id(), Verdict::Void)).collect()).await
    }
}
