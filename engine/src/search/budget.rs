use crate::Analysis;

/// How long a search may go on. The engine has no clock, so it asks this.
///
/// Any `FnMut() -> f32` is a budget that wants no reports.
pub trait Budget {
    /// The share of the budget used so far. At 1.0 or more the search stops.
    ///
    /// It is asked every 128 positions, so counting the calls gives a repeatable budget.
    fn spent(&mut self) -> f32;

    /// Called by [`Searcher::analyse`](crate::Searcher::analyse) whenever it has learned more.
    fn report(&mut self, _progress: &Analysis) {}
}

impl<F: FnMut() -> f32> Budget for F {
    fn spent(&mut self) -> f32 {
        self()
    }
}

const NODES_PER_POLL: u64 = 128;

/// A budget of about `limit` positions, which gives the same moves on any machine.
pub fn for_nodes(limit: u32) -> impl Budget {
    let mut visited = 0;
    move || {
        visited += NODES_PER_POLL;
        visited as f32 / limit.max(1) as f32
    }
}

/// The search ran out of time. What it was working on is dropped; what it stored stays true.
pub(super) struct OutOfTime;

/// Counts nodes, and ends a stage of the search at its share of the budget.
pub(super) struct Meter<'a> {
    pub(super) budget: &'a mut dyn Budget,
    pub(super) nodes: u64,
    /// The share at which the present stage ends.
    pub(super) limit: f32,
}

impl Meter<'_> {
    pub(super) fn visit(&mut self) -> Result<(), OutOfTime> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_POLL) && self.budget.spent() >= self.limit {
            return Err(OutOfTime);
        }
        Ok(())
    }
}
