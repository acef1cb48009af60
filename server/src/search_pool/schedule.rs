//! Which search runs next, and for how long. They run in the order in which they came, and each
//! gets its share of the time: equal between addresses, then between an address's players, and
//! then between a player's games.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use crate::values::{Address, PlayerId};

/// Every search is meant to be over this long after it was asked for.
const WINDOW: Duration = Duration::from_millis(1500);
/// Enough for a sound move.
const LEAST: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Purpose {
    Game,
    Analysis,
}

#[derive(Clone, Copy)]
pub(super) struct Ticket {
    pub purpose: Purpose,
    /// Bots whose opponents are not in the room have none, and share one address's time.
    pub address: Option<Address>,
    /// A search without one counts as a player of its own.
    pub player: Option<PlayerId>,
    pub wanted: Duration,
    pub queued: Instant,
}

/// Names a search that is running.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Job(u64);

struct Entry<Work> {
    job: Job,
    ticket: Ticket,
    /// Its part of its address's time. It never grows, or the last of a burst would take as long as
    /// all the rest.
    weight: f32,
    /// `None` once it is running.
    work: Option<Work>,
}

pub(super) struct Schedule<Work> {
    threads: usize,
    /// Those that are running, and then those that wait.
    entries: VecDeque<Entry<Work>>,
    total_weight: f32,
    jobs_so_far: u64,
}

impl Purpose {
    pub(super) fn label(self) -> &'static str {
        match self {
            Purpose::Game => "game",
            Purpose::Analysis => "analysis",
        }
    }
}

impl<Work> Schedule<Work> {
    pub(super) fn new(threads: usize) -> Self {
        Schedule {
            threads: threads.max(1),
            entries: VecDeque::new(),
            total_weight: 0.0,
            jobs_so_far: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn push(&mut self, ticket: Ticket, work: Work) {
        self.jobs_so_far += 1;
        let job = Job(self.jobs_so_far);
        self.entries.push_back(Entry { job, ticket, weight: 1.0, work: Some(work) });
        self.divide_among(ticket.address);
        self.add_up();
    }

    fn divide_among(&mut self, address: Option<Address>) {
        let owner = |entry: &Entry<Work>| entry.ticket.player.ok_or(entry.job.0);
        let mut searches_of = HashMap::new();
        for entry in self.entries.iter().filter(|entry| entry.ticket.address == address) {
            *searches_of.entry(owner(entry)).or_insert(0) += 1;
        }
        for entry in self.entries.iter_mut().filter(|entry| entry.ticket.address == address) {
            let parts = searches_of.len() * searches_of[&owner(entry)];
            entry.weight = entry.weight.min(1.0 / parts as f32);
        }
    }

    fn add_up(&mut self) {
        self.total_weight = self.entries.iter().map(|entry| entry.weight).sum();
    }

    pub(super) fn start_next(&mut self) -> Option<(Job, Ticket, Work)> {
        self.entries
            .iter_mut()
            .find_map(|entry| Some((entry.job, entry.ticket, entry.work.take()?)))
    }

    pub(super) fn finish(&mut self, job: Job) {
        self.entries.retain(|entry| entry.job != job);
        self.add_up();
    }

    /// How long a running search may take in all. It shrinks as others queue up behind it.
    pub(super) fn allowance(&self, job: Job, started: Instant) -> Duration {
        let running = self.entries.iter().find(|entry| entry.job == job);
        let (Some(running), Some(last)) = (running, self.entries.back()) else { return LEAST };
        let left = (last.ticket.queued + WINDOW).saturating_duration_since(started);
        let share = match last.work {
            Some(_) => (self.threads as f32 * running.weight / self.total_weight).min(1.0),
            None => 1.0,
        };
        running.ticket.wanted.min(left.mul_f32(share)).max(LEAST)
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;
    use crate::values::Chance;

    /// An address, a player or none, and how many searches they keep asking for.
    type Asker = (u8, Option<u64>, usize);

    /// Each asker's part of the time over a minute, and the longest that any search took to end.
    fn shares_of(askers: &[Asker]) -> (Vec<f32>, Duration) {
        let (began, mut schedule) = (Instant::now(), Schedule::new(1));
        let ask = |schedule: &mut Schedule<usize>, index: usize, queued| {
            let (address, player, _) = askers[index];
            let address = Some(IpAddr::from([192, 0, 2, address]).into());
            let player = player.map(|seed| PlayerId::random(&Chance::from_seed(seed)));
            let wanted = Duration::from_secs(1);
            schedule
                .push(Ticket { purpose: Purpose::Game, address, player, wanted, queued }, index);
        };
        for (index, &(.., count)) in askers.iter().enumerate() {
            (0..count).for_each(|_| ask(&mut schedule, index, began));
        }
        let (mut now, mut shares, mut longest) = (began, vec![0.0; askers.len()], Duration::ZERO);
        while now - began < Duration::from_secs(60) {
            let (job, ticket, index) = schedule.start_next().unwrap();
            let took = schedule.allowance(job, now);
            now += took;
            shares[index] += took.as_secs_f32() / 60.0;
            longest = longest.max(now - ticket.queued);
            schedule.finish(job);
            ask(&mut schedule, index, now);
        }
        (shares, longest)
    }

    #[test]
    fn a_class_of_two_hundred_bots_and_an_analysis_are_all_answered_in_time() {
        let class: Vec<Asker> =
            (0..200).map(|pupil| (1, Some(pupil), 1)).chain([(1, None, 1)]).collect();
        let (shares, longest) = shares_of(&class);
        assert!(longest < WINDOW + 20 * LEAST, "{longest:?}");
        assert!(shares.iter().all(|&share| share > 0.9 / 201.0), "{shares:?}");
    }

    #[test]
    fn one_visitor_leaves_another_about_half_however_much_they_ask() {
        for (greedy, modest) in [
            ((1, Some(1), 2), (2, None, 1)),
            ((1, Some(1), 200), (2, Some(2), 1)),
            ((1, None, 64), (2, Some(2), 1)),
            ((1, Some(1), 100), (1, Some(2), 1)),
            ((1, Some(1), 2), (1, None, 1)),
        ] {
            let (shares, longest) = shares_of(&[greedy, modest]);
            assert!(shares[1] > 0.45 && shares[0] > 0.45, "{greedy:?} and {modest:?}: {shares:?}");
            assert!(longest < WINDOW + WINDOW / 4, "{greedy:?}: {longest:?}");
        }
    }

    #[test]
    fn a_search_alone_has_all_the_time_that_it_wants() {
        assert_eq!(shares_of(&[(1, None, 1)]).1, Duration::from_secs(1));
    }
}
