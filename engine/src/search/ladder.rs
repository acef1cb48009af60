//! How each step below the strongest plays. `docs/engine.md` has the matches that they must pass.

use super::casual::Manner;

/// Steps 1 to 7.
pub(crate) type Ladder = [Manner; 7];

const fn step(plies: i32, error: i32, lapses: u32) -> Manner {
    Manner { plies, error, lapses }
}

pub(super) const ROWS: Ladder = [
    step(0, 440, 75),
    step(0, 400, 18),
    step(0, 320, 0),
    step(0, 60, 0),
    step(1, 200, 0),
    step(3, 110, 0),
    step(6, 10, 0),
];

pub(super) const BOARDS: Ladder = [
    step(0, 450, 70),
    step(0, 200, 25),
    step(0, 80, 0),
    step(2, 190, 0),
    step(3, 105, 0),
    step(4, 18, 0),
    step(11, 2, 0),
];
