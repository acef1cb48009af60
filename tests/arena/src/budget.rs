use std::time::{Duration, Instant};

use noughts_engine::Budget;

/// A budget that ends `time` from now.
pub fn for_time(time: Duration) -> impl Budget {
    let start = Instant::now();
    move || start.elapsed().div_duration_f32(time)
}

/// A budget of about `limit` positions, which gives the same moves on any machine.
pub fn for_nodes(limit: u32) -> impl Budget {
    let mut visited = 0.0;
    move || {
        visited += 128.0;
        visited / limit as f32
    }
}
