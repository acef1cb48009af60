//! The 3x3 game, which is small enough to solve outright and to watch being solved.

mod board;
mod minimax;
mod solved;
mod trace;

pub use minimax::{Bound, Method, Reason, Step};
pub(crate) use solved::{analyse, best_moves, trickiest_moves};
pub use trace::{Trace, TraceError, trace};
