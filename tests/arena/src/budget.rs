use std::time::{Duration, Instant};

use noughts_engine::Budget;

/// A budget that ends `time` from now.
pub fn for_time(time: Duration) -> impl Budget {
    let start = Instant::now();
    move || start.elapsed().div_duration_f32(time)
}
