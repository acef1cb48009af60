//! The threads on which bots think and positions are analysed, away from the I/O threads.
//! Under load each search gets less time, so that nobody waits long.

mod schedule;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use noughts_engine::{Budget, Cell, Game, Searcher, Skill};
use noughts_protocol::{ErrorCode, Refusal};
use parking_lot::{Condvar, Mutex};
use tokio::sync::oneshot;

use self::schedule::{Purpose, Schedule, Ticket};

const TABLE_BYTES: usize = 16 << 20;
const BOT_THINKS: Duration = Duration::from_millis(900);
/// The share of its clock that a bot spends on one move.
const MOVES_TO_BUDGET_FOR: u64 = 20;
const MAX_WAITING_ANALYSES: usize = 64;

type Work = Box<dyn FnOnce(&mut Searcher, &mut dyn Budget) + Send>;

pub(crate) struct SearchPool(Arc<Shared>);

struct Shared {
    /// `None` once the pool has been dropped.
    schedule: Mutex<Option<Schedule<Work>>>,
    work_arrived: Condvar,
}

pub(crate) struct BotMove {
    pub cell: Cell,
    /// How long it was kept from thinking, which is not charged to its clock.
    pub waited: Duration,
}

impl SearchPool {
    pub(crate) fn start(threads: usize) -> std::io::Result<SearchPool> {
        let schedule = Mutex::new(Some(Schedule::new(threads)));
        let pool = SearchPool(Arc::new(Shared { schedule, work_arrived: Condvar::new() }));
        for _ in 0..threads {
            let shared = pool.0.clone();
            std::thread::Builder::new().name("search".into()).spawn(move || shared.serve())?;
        }
        Ok(pool)
    }

    /// `None` if the search failed.
    pub(crate) async fn choose(
        &self,
        game: &Game,
        skill: Skill,
        clock_ms: Option<u64>,
        seed: u64,
    ) -> Option<BotMove> {
        if let Some(cell) = skill.instant_move(game, seed) {
            return Some(BotMove { cell, waited: Duration::ZERO });
        }
        let share = clock_ms.map(|ms| Duration::from_millis(ms / MOVES_TO_BUDGET_FOR));
        let wanted = share.map_or(BOT_THINKS, |share| share.min(BOT_THINKS));
        let (game, asked) = (game.clone(), Instant::now());
        let search = self.submit(Purpose::Game, wanted, move |searcher, budget| {
            let waited = asked.elapsed();
            searcher.choose_as(&game, skill, seed, budget).map(|cell| BotMove { cell, waited })
        });
        search.await.ok().flatten()
    }

    /// Runs `search` when no bot needs the thread.
    pub(crate) async fn spare_time<T: Send + 'static>(
        &self,
        ceiling: Duration,
        search: impl FnOnce(&mut Searcher, &mut dyn Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let waiting = self.0.schedule.lock().as_ref().map_or(0, Schedule::waiting_analyses);
        if waiting >= MAX_WAITING_ANALYSES {
            return Err(Refusal::new(ErrorCode::Unavailable, "the engine is busy; try again"));
        }
        let outcome = self.submit(Purpose::Analysis, ceiling, search).await;
        outcome.map_err(|_| Refusal::new(ErrorCode::Unavailable, "the search failed"))
    }

    fn submit<T: Send + 'static>(
        &self,
        purpose: Purpose,
        wanted: Duration,
        search: impl FnOnce(&mut Searcher, &mut dyn Budget) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (reply, outcome) = oneshot::channel();
        let work: Work = Box::new(move |searcher, budget| {
            if !reply.is_closed() {
                let _ = reply.send(search(searcher, budget));
            }
        });
        if let Some(schedule) = self.0.schedule.lock().as_mut() {
            schedule.push(Ticket { purpose, wanted, queued: Instant::now() }, work);
        }
        self.0.work_arrived.notify_one();
        outcome
    }
}

impl Drop for SearchPool {
    fn drop(&mut self) {
        *self.0.schedule.lock() = None;
        self.0.work_arrived.notify_all();
    }
}

impl Shared {
    fn serve(&self) {
        give_way_to_sockets();
        let mut searcher = None;
        while let Some((ticket, work)) = self.next() {
            let started = Instant::now();
            let mut spent = || match self.schedule.lock().as_ref() {
                Some(schedule) => {
                    started.elapsed().div_duration_f32(schedule.allowance(ticket, started))
                }
                None => 1.0,
            };
            let in_use = searcher.get_or_insert_with(|| Searcher::new(TABLE_BYTES));
            if catch_unwind(AssertUnwindSafe(|| work(in_use, &mut spent))).is_err() {
                searcher = None;
            }
            metrics::histogram!("noughts_search_seconds", "purpose" => ticket.purpose.label())
                .record(started.elapsed());
        }
    }

    fn next(&self) -> Option<(Ticket, Work)> {
        let mut schedule = self.schedule.lock();
        loop {
            if let Some(next) = schedule.as_mut()?.pop(Instant::now()) {
                return Some(next);
            }
            self.work_arrived.wait(&mut schedule);
        }
    }
}

/// Linux keeps a priority for each thread; elsewhere this would slow the whole process.
fn give_way_to_sockets() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
}

#[cfg(test)]
mod tests {
    use noughts_engine::{Level, Variant};

    use super::*;

    #[tokio::test]
    async fn a_search_that_panics_harms_no_other() {
        let pool = SearchPool::start(1).unwrap();
        let broken = pool.spare_time(Duration::ZERO, |_, _| -> u8 { panic!("a bug") }).await;
        assert_eq!(broken.unwrap_err().code, ErrorCode::Unavailable);
        let game = Game::new(Variant::ULTIMATE);
        let chosen = pool.choose(&game, Level::Expert.into(), Some(100), 1).await.unwrap();
        assert!(game.legal().contains(&chosen.cell));
    }
}
