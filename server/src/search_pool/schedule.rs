//! Which search runs next, and for how long.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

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
    pub wanted: Duration,
    pub queued: Instant,
}

pub(super) struct Schedule<Work> {
    threads: usize,
    games: VecDeque<(Ticket, Work)>,
    analyses: VecDeque<(Ticket, Work)>,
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
        Schedule { threads: threads.max(1), games: VecDeque::new(), analyses: VecDeque::new() }
    }

    pub(super) fn push(&mut self, ticket: Ticket, work: Work) {
        match ticket.purpose {
            Purpose::Game => self.games.push_back((ticket, work)),
            Purpose::Analysis => self.analyses.push_back((ticket, work)),
        }
    }

    /// Games go first, but an overdue analysis gets its least so that it is answered at all.
    pub(super) fn pop(&mut self, now: Instant) -> Option<(Ticket, Work)> {
        let overdue = self.analyses.pop_front_if(|(ticket, _)| ticket.queued + WINDOW <= now);
        overdue.or_else(|| self.games.pop_front()).or_else(|| self.analyses.pop_front())
    }

    pub(super) fn waiting_analyses(&self) -> usize {
        self.analyses.len()
    }

    /// How long a running search may take in all. It shrinks as others queue up behind it.
    pub(super) fn allowance(&self, running: Ticket, started: Instant) -> Duration {
        let rivals = match running.purpose {
            Purpose::Game => &self.games,
            Purpose::Analysis if self.games.is_empty() => &self.analyses,
            Purpose::Analysis => return LEAST,
        };
        let left_for = |ticket: Ticket| (ticket.queued + WINDOW).saturating_duration_since(started);
        let last = rivals.back().map_or(running, |&(ticket, _)| ticket);
        let fair_share = left_for(last) / (1 + rivals.len().div_ceil(self.threads) as u32);
        running.wanted.min(left_for(running)).min(fair_share).max(LEAST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticket(purpose: Purpose, queued: Instant) -> Ticket {
        Ticket { purpose, wanted: Duration::from_secs(1), queued }
    }

    #[test]
    fn two_hundred_bots_and_an_analysis_are_all_answered_in_time() {
        let mut now = Instant::now();
        let mut schedule = Schedule::new(1);
        schedule.push(ticket(Purpose::Analysis, now), ());
        (0..200).for_each(|_| schedule.push(ticket(Purpose::Game, now), ()));
        let mut analysed = 0;
        for _ in 0..2000 {
            let (running, ()) = schedule.pop(now).unwrap();
            now += schedule.allowance(running, now);
            assert!(now - running.queued < WINDOW + 20 * LEAST);
            match running.purpose {
                Purpose::Game => schedule.push(ticket(Purpose::Game, now), ()),
                Purpose::Analysis => analysed += 1,
            }
        }
        assert_eq!(analysed, 1);
    }

    #[test]
    fn an_analysis_has_all_of_its_time_until_a_bot_needs_the_thread() {
        let now = Instant::now();
        let (mut schedule, analysis) = (Schedule::new(1), ticket(Purpose::Analysis, now));
        assert_eq!(schedule.allowance(analysis, now), analysis.wanted);
        schedule.push(ticket(Purpose::Game, now), ());
        assert_eq!(schedule.allowance(analysis, now), LEAST);
    }
}
