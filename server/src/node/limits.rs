//! Limits of rate and count. They go by the player where there is one, and are generous to an
//! address, which may be a whole school.

use std::collections::HashMap;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::builder::BoolishValueParser;
use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, NotUntil, Quota, RateLimiter};
use noughts_protocol::{ErrorCode, Refusal};
use parking_lot::Mutex;

use super::fairness::FairShares;
use crate::values::{Address, PlayerId};

const REACTIONS: Quota = per_minute(20).allow_burst(NonZeroU32::new(5).unwrap());
const RENAMES: Quota = per_minute(30);
const RENAMES_OF_ADDRESS: Quota = per_minute(1200);
/// An address may make as many new games as this many players.
const PLAYERS_WORTH_OF_GAMES: NonZeroU32 = NonZeroU32::new(10).unwrap();
const REPORTS: Quota = per_hour(10);
const REPORTS_OF_ADDRESS: Quota = per_hour(200);
const NEW_TOKENS: Quota = per_minute(5);
const NEW_TOKENS_OF_ADDRESS: Quota = per_minute(200);
const API_CALLS: Quota = per_minute(12_000);
const NEW_GROUPS: Quota = per_minute(120);
const GROUPS_PER_PLAYER: usize = 200;
const GROUP_CHANGES: Quota = per_minute(300);
const GROUP_CHANGES_OF_ADDRESS: Quota = per_minute(3000);
/// Spent when games are planned. The burst holds the largest round robin.
const TOURNAMENT_GAMES: Quota = per_minute(3000).allow_burst(NonZeroU32::new(70_000).unwrap());

const fn per_minute(count: u32) -> Quota {
    Quota::per_minute(NonZeroU32::new(count).unwrap())
}

const fn per_hour(count: u32) -> Quota {
    Quota::per_hour(NonZeroU32::new(count).unwrap())
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitFlags {
    /// Lift every limit of rate or count, for load tests. Limits of size and time stay
    #[arg(long, env = "NOUGHTS_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,

    /// Open connections in all
    #[arg(long, env = "NOUGHTS_MAX_CONNECTIONS", value_name = "N", default_value = "100000")]
    max_connections: usize,

    /// Open connections from one address
    #[arg(
        long,
        env = "NOUGHTS_MAX_CONNECTIONS_PER_ADDRESS",
        value_name = "N",
        default_value = "2500"
    )]
    max_connections_per_address: usize,

    /// New players from one address in a minute
    #[arg(
        long,
        env = "NOUGHTS_MAX_NEW_PLAYERS_PER_MINUTE",
        value_name = "N",
        default_value = "1200"
    )]
    max_new_players_per_minute: NonZeroU32,

    /// Requests on one connection in a second, with bursts of three times that. Legal moves are free
    #[arg(long, env = "NOUGHTS_MAX_REQUESTS_PER_SECOND", value_name = "N", default_value = "100")]
    max_requests_per_second: NonZeroU32,

    /// Rooms, seeks and rematches that one player makes in a minute. An address has ten times that
    #[arg(long, env = "NOUGHTS_MAX_NEW_GAMES_PER_MINUTE", value_name = "N", default_value = "300")]
    max_new_games_per_minute: NonZeroU32,

    /// Unfinished games of one player
    #[arg(long, env = "NOUGHTS_MAX_OPEN_GAMES", value_name = "N", default_value = "200")]
    max_open_games: usize,

    /// Rooms that one connection follows
    #[arg(long, env = "NOUGHTS_MAX_ROOMS_PER_CONNECTION", value_name = "N", default_value = "128")]
    max_rooms_per_connection: usize,

    /// Analysis calls from one address in a minute
    #[arg(long, env = "NOUGHTS_MAX_ANALYSES_PER_MINUTE", value_name = "N", default_value = "1200")]
    max_analyses_per_minute: NonZeroU32,

    /// The size of one WebSocket message or frame
    #[arg(long, env = "NOUGHTS_MAX_MESSAGE_BYTES", value_name = "N", default_value = "4096")]
    max_message_bytes: usize,
}

pub(crate) struct Limits {
    pub message_bytes: usize,
    pub open_games: Option<usize>,
    pub rooms_per_connection: Option<usize>,
    pub groups_per_player: Option<usize>,
    pub new_groups: Rate<Address>,
    pub group_changes: Rate<PlayerId>,
    pub group_changes_of_address: Rate<Address>,
    pub tournament_games: Rate<Address>,
    pub new_players: Rate<Address>,
    pub api_calls: Rate<Address>,
    pub analyses: Rate<Address>,
    pub new_games_of_address: Rate<Address>,
    pub renames_of_address: Rate<Address>,
    pub new_games: Rate<PlayerId>,
    pub reactions: Rate<PlayerId>,
    pub renames: Rate<PlayerId>,
    pub reports: Rate<PlayerId>,
    pub reports_of_address: Rate<Address>,
    pub new_tokens: Rate<PlayerId>,
    pub new_tokens_of_address: Rate<Address>,
    pub shares: FairShares,
    requests: Option<Quota>,
    connections: Arc<Mutex<Connections>>,
}

impl Limits {
    /// `descriptors` is how many sockets the process can afford to have open.
    pub(crate) fn new(flags: &LimitFlags, descriptors: usize) -> Limits {
        let is_on = !flags.no_rate_limits;
        let burst = flags.max_requests_per_second.saturating_mul(NonZeroU32::new(3).unwrap());
        let connections = Connections {
            max: if is_on { flags.max_connections.min(descriptors) } else { descriptors },
            max_per_address: if is_on { flags.max_connections_per_address } else { usize::MAX },
            ..Connections::default()
        };
        Limits {
            message_bytes: flags.max_message_bytes,
            open_games: is_on.then_some(flags.max_open_games),
            rooms_per_connection: is_on.then_some(flags.max_rooms_per_connection),
            groups_per_player: is_on.then_some(GROUPS_PER_PLAYER),
            new_groups: Rate::new("new groups", NEW_GROUPS, is_on),
            group_changes: Rate::new("changes to groups", GROUP_CHANGES, is_on),
            group_changes_of_address: Rate::new(
                "changes to groups from your address",
                GROUP_CHANGES_OF_ADDRESS,
                is_on,
            ),
            tournament_games: Rate::new("tournament games", TOURNAMENT_GAMES, is_on),
            new_players: Rate::new(
                "new players",
                Quota::per_minute(flags.max_new_players_per_minute),
                is_on,
            ),
            api_calls: Rate::new("requests", API_CALLS, is_on),
            analyses: Rate::new(
                "analyses",
                Quota::per_minute(flags.max_analyses_per_minute),
                is_on,
            ),
            new_games: Rate::new(
                "new games",
                Quota::per_minute(flags.max_new_games_per_minute),
                is_on,
            ),
            new_games_of_address: Rate::new(
                "new games from your address",
                Quota::per_minute(
                    flags.max_new_games_per_minute.saturating_mul(PLAYERS_WORTH_OF_GAMES),
                ),
                is_on,
            ),
            renames_of_address: Rate::new(
                "changes of name from your address",
                RENAMES_OF_ADDRESS,
                is_on,
            ),
            reactions: Rate::new("reactions", REACTIONS, is_on),
            renames: Rate::new("changes of name", RENAMES, is_on),
            reports: Rate::new("reports", REPORTS, is_on),
            reports_of_address: Rate::new("reports from your address", REPORTS_OF_ADDRESS, is_on),
            new_tokens: Rate::new("new tokens", NEW_TOKENS, is_on),
            new_tokens_of_address: Rate::new(
                "new tokens for your address",
                NEW_TOKENS_OF_ADDRESS,
                is_on,
            ),
            shares: FairShares::new(is_on),
            requests: is_on
                .then(|| Quota::per_second(flags.max_requests_per_second).allow_burst(burst)),
            connections: Arc::new(Mutex::new(connections)),
        }
    }

    pub(crate) fn pace(&self) -> Pace {
        Pace(self.requests.map(RateLimiter::direct))
    }

    /// Counts one more socket, if there is room for it.
    pub(crate) fn admit(&self) -> Result<Permit, Refusal> {
        let mut connections = self.connections.lock();
        if connections.open >= connections.max {
            return Err(Refusal::new(
                ErrorCode::Unavailable,
                "the server is full; try again later",
            ));
        }
        connections.open += 1;
        Ok(Permit { connections: self.connections.clone(), address: None })
    }

    pub(crate) fn connections_from(&self, address: Address) -> usize {
        self.connections.lock().by_address.get(&address).copied().unwrap_or(0)
    }

    pub(crate) fn open_connections(&self) -> usize {
        self.connections.lock().open
    }

    pub(super) fn forget_the_idle(&self) {
        [
            &self.new_groups,
            &self.group_changes_of_address,
            &self.tournament_games,
            &self.new_players,
            &self.api_calls,
            &self.analyses,
            &self.new_games_of_address,
            &self.renames_of_address,
            &self.reports_of_address,
            &self.new_tokens_of_address,
        ]
        .into_iter()
        .for_each(Rate::forget_the_idle);
        [
            &self.new_games,
            &self.reactions,
            &self.renames,
            &self.reports,
            &self.new_tokens,
            &self.group_changes,
        ]
        .into_iter()
        .for_each(Rate::forget_the_idle);
    }
}

pub(crate) struct Rate<Key: Hash + Eq + Clone> {
    what: &'static str,
    limiter: Option<DefaultKeyedRateLimiter<Key>>,
}

impl<Key: Hash + Eq + Clone> Rate<Key> {
    fn new(what: &'static str, quota: Quota, is_on: bool) -> Self {
        Rate { what, limiter: is_on.then(|| RateLimiter::keyed(quota)) }
    }

    pub(crate) fn spend(&self, key: Key) -> Result<(), Refusal> {
        let verdict = self.limiter.as_ref().map_or(Ok(()), |limiter| limiter.check_key(&key));
        verdict.map_err(|until| too_many(self.what, wait(&until)))
    }

    pub(crate) fn spend_many(&self, key: Key, count: u32) -> Result<(), Refusal> {
        let Some((limiter, count)) = self.limiter.as_ref().zip(NonZeroU32::new(count)) else {
            return Ok(());
        };
        let verdict = limiter.check_key_n(&key, count);
        let verdict =
            verdict.map_err(|_| Refusal::not_allowed(format!("too many {}", self.what)))?;
        verdict.map_err(|until| too_many(self.what, wait(&until)))
    }

    fn forget_the_idle(&self) {
        if let Some(limiter) = &self.limiter {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

/// One connection's rate of requests.
pub(crate) struct Pace(Option<DefaultDirectRateLimiter>);

impl Pace {
    pub(crate) fn spend(&self) -> Result<(), Refusal> {
        let verdict = self.0.as_ref().map_or(Ok(()), RateLimiter::check);
        verdict.map_err(|until| too_many("requests", wait(&until)))
    }
}

fn wait(until: &NotUntil<Instant>) -> Duration {
    until.wait_time_from(Instant::now())
}

fn too_many(what: &str, wait: Duration) -> Refusal {
    let mut refusal = Refusal::new(ErrorCode::RateLimited, format!("too many {what}; slow down"));
    refusal.retry_after_ms = Some(wait.as_millis() as u64 + 1);
    refusal
}

#[derive(Default)]
struct Connections {
    open: usize,
    max: usize,
    by_address: HashMap<Address, usize>,
    max_per_address: usize,
}

/// Counts one socket for as long as it lives.
pub(crate) struct Permit {
    connections: Arc<Mutex<Connections>>,
    address: Option<Address>,
}

impl Permit {
    /// Counts the socket against its address too, once that is known: behind a proxy, only
    /// when it has asked to become a WebSocket.
    pub(crate) fn assign(&mut self, address: Address) -> Result<(), Refusal> {
        if self.address.is_some() {
            return Ok(());
        }
        let connections = &mut *self.connections.lock();
        if connections.by_address.get(&address).copied().unwrap_or(0) >= connections.max_per_address
        {
            return Err(too_many("connections from your address", Duration::from_secs(5)));
        }
        *connections.by_address.entry(address).or_default() += 1;
        self.address = Some(address);
        Ok(())
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut connections = self.connections.lock();
        connections.open -= 1;
        if let Some(address) = self.address {
            match connections.by_address.get_mut(&address) {
                Some(count) if *count > 1 => *count -= 1,
                _ => drop(connections.by_address.remove(&address)),
            }
        }
    }
}
