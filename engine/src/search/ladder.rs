//! How each step below the strongest plays. `docs/engine.md` has the matches that they must pass.

use super::casual::Manner;

/// Steps 1 to 7.
pub(crate) type Ladder = [Manner; 7];

const fn step(plies: i32, error: i32, lapses: u32) -> Manner {
    Manner { plies, error, lapses }
}

pub(super) const ROWS: Ladder = [
    step(0, 300, 50),
    step(0, 300, 20),
    step(0, 300, 0),
    step(0, 150, 0),
    step(1, 200, 0),
    step(2, 100, 0),
    step(4, 30, 0),
];

pub(super) const BOARDS: Ladder = [
    step(0, 300, 60),
    step(0, 200, 20),
    step(0, 100, 0),
    step(0, 20, 0),
    step(2, 40, 0),
    step(4, 30, 0),
    step(6, 10, 0),
];
