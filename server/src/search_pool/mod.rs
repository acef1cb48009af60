//! The threads on which bots think and positions are analysed, away from the I/O threads.
//! Under load each search gets less time, so that nobody waits long.

mod schedule;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use noughts_engine::{Action, Budget, Game, Searcher, Skill};
use noughts_protocol::{ErrorCode, Refusal};
use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use self::schedule::{Job, Purpose, Schedule, Ticket};
use crate::shares::Shares;
use crate::tasks::give_way_to_moves;
use crate::values::{Address, PlayerId};

const TABLE_BYTES: usize = 16 << 20;
const BOT_THINKS: Duration = Duration::from_millis(900);
/// The share of its clock that a bot spends on one move.
const MOVES_TO_BUDGET_FOR: u64 = 20;
/// Even the shortest searches add up, so an address has only this many in the schedule. Its other
/// bots wait outside, and its other analyses are refused.
const BOTS_OF_ADDRESS: usize = 256;
const ANALYSES_OF_ADDRESS: usize = 64;
/// Searches that cannot be cut short.
const WHOLE_SEARCHES_OF_ADDRESS: usize = 2;
/// With this many searches of all addresses in the schedule, it takes no more analyses.
const CROWDED: usize = 1024;

type Work = Box<dyn FnOnce(&mut Searcher, &mut dyn Budget) + Send>;

pub(crate) struct SearchPool {
    shared: Arc<Shared>,
    bots: Shares<Option<Address>>,
    analyses: Shares<Address>,
    whole_searches: Shares<Address>,
}

struct Shared {
    /// `None` once the pool has been dropped.
    schedule: Mutex<Option<Schedule<Work>>>,
    work_arrived: Condvar,
}

pub(crate) struct BotMove {
    pub action: Action,
    /// How long it was kept from thinking, which is not charged to its clock.
    pub waited: Duration,
}

impl SearchPool {
    pub(crate) fn start(threads: usize) -> std::io::Result<SearchPool> {
        let schedule = Mutex::new(Some(Schedule::new(threads)));
        let pool = SearchPool {
            shared: Arc::new(Shared { schedule, work_arrived: Condvar::new() }),
            bots: Shares::new(Some(BOTS_OF_ADDRESS)),
            analyses: Shares::new(Some(ANALYSES_OF_ADDRESS)),
            whole_searches: Shares::new(Some(WHOLE_SEARCHES_OF_ADDRESS)),
        };
        for _ in 0..threads {
            let shared = pool.shared.clone();
            std::thread::Builder::new().name("search".into()).spawn(move || shared.serve())?;
        }
        Ok(pool)
    }

    /// The search counts against the bot's `opponent`. `None` if it failed.
    pub(crate) async fn choose(
        &self,
        opponent: Option<(PlayerId, Address)>,
        game: &Game,
        skill: Skill,
        clock_ms: Option<u64>,
        seed: u64,
    ) -> Option<BotMove> {
        if let Some(cell) = skill.instant_move(game, seed) {
            return Some(BotMove { action: Action::Move(cell), waited: Duration::ZERO });
        }
        let share = clock_ms.map(|ms| Duration::from_millis(ms / MOVES_TO_BUDGET_FOR));
        let wanted = share.map_or(BOT_THINKS, |share| share.min(BOT_THINKS));
        let (game, asked) = (game.clone(), Instant::now());
        let (player, address) = opponent.unzip();
        let _share = self.bots.take(address).await;
        let ticket =
            Ticket { purpose: Purpose::Game, address, player, wanted, queued: Instant::now() };
        let search = self.submit(ticket, move |searcher, budget| {
            let waited = asked.elapsed();
            searcher.act(&game, skill, seed, budget).map(|action| BotMove { action, waited })
        });
        search.await.ok().flatten()
    }

    pub(crate) async fn analyse<T: Send + 'static>(
        &self,
        address: Address,
        ceiling: Duration,
        search: impl FnOnce(&mut Searcher, &mut dyn Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _share = self.admit(address).await?;
        self.study(address, ceiling, search).await
    }

    /// For a search that takes about `expected`, and cannot be cut short.
    pub(crate) async fn run_to_the_end<T: Send + 'static>(
        &self,
        address: Address,
        expected: Duration,
        search: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let _shares = (self.admit(address).await?, self.whole_searches.take(address).await);
        self.study(address, expected, |_, _| search()).await
    }

    async fn admit(&self, address: Address) -> Result<impl Send, Refusal> {
        let is_crowded = self.shared.schedule.lock().as_ref().is_none_or(|it| it.len() >= CROWDED);
        if is_crowded || self.analyses.jobs_of(address) >= ANALYSES_OF_ADDRESS {
            return Err(Refusal::new(ErrorCode::Unavailable, "the engine is busy; try again"));
        }
        Ok(self.analyses.take(address).await)
    }

    async fn study<T: Send + 'static>(
        &self,
        address: Address,
        wanted: Duration,
        search: impl FnOnce(&mut Searcher, &mut dyn Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (purpose, address, queued) = (Purpose::Analysis, Some(address), Instant::now());
        let outcome =
            self.submit(Ticket { purpose, address, player: None, wanted, queued }, search);
        outcome.await.map_err(|_| Refusal::new(ErrorCode::Unavailable, "the search failed"))
    }

    fn submit<T: Send + 'static>(
        &self,
        ticket: Ticket,
        search: impl FnOnce(&mut Searcher, &mut dyn Budget) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (reply, outcome) = oneshot::channel();
        let work: Work = Box::new(move |searcher, budget| {
            if !reply.is_closed() {
                let _ = reply.send(search(searcher, budget));
            }
        });
        if let Some(schedule) = self.shared.schedule.lock().as_mut() {
            schedule.push(ticket, work);
        }
        self.shared.work_arrived.notify_one();
        outcome
    }
}

impl Drop for SearchPool {
    fn drop(&mut self) {
        *self.shared.schedule.lock() = None;
        self.shared.work_arrived.notify_all();
    }
}

impl Shared {
    fn serve(&self) {
        give_way_to_moves();
        let mut searcher = None;
        while let Some((job, ticket, work)) = self.next() {
            let started = Instant::now();
            let mut spent = || match self.schedule.lock().as_ref() {
                Some(schedule) => {
                    started.elapsed().div_duration_f32(schedule.allowance(job, started))
                }
                None => 1.0,
            };
            let in_use = searcher.get_or_insert_with(|| Searcher::new(TABLE_BYTES));
            if catch_unwind(AssertUnwindSafe(|| work(in_use, &mut spent))).is_err() {
                searcher = None;
            }
            self.schedule.lock().iter_mut().for_each(|schedule| schedule.finish(job));
            metrics::histogram!("noughts_search_seconds", "purpose" => ticket.purpose.label())
                .record(started.elapsed());
        }
    }

    fn next(&self) -> Option<(Job, Ticket, Work)> {
        let mut schedule = self.schedule.lock();
        loop {
            if let Some(next) = schedule.as_mut()?.start_next() {
                return Some(next);
            }
            self.work_arrived.wait(&mut schedule);
        }
    }
}

#[cfg(test)]
mod tests {
    use noughts_engine::{Level, Variant};

    use super::*;

    #[tokio::test]
    async fn a_search_that_panics_harms_no_other() {
        let pool = SearchPool::start(1).unwrap();
        let broken = pool
            .run_to_the_end(
                std::net::IpAddr::from([127, 0, 0, 1]).into(),
                Duration::ZERO,
                || -> u8 { panic!("a bug") },
            )
            .await;
        assert_eq!(broken.unwrap_err().code, ErrorCode::Unavailable);
        let game = Game::new(Variant::ULTIMATE);
        let chosen = pool.choose(None, &game, Level::Expert.into(), Some(100), 1).await.unwrap();
        assert_eq!(game.clone().act(chosen.action), Ok(()));
    }
}
