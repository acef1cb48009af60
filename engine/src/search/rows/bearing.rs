//! How a spot lies to a recent stone. Good moves tend to be near one, or on a line with it.

use super::spots::Spot;

/// Offsets run from -15 to 15 each way, on a grid 32 wide.
const NO_OFFSET: usize = 15 * 32 + 15;
const OFFSETS: usize = 1024;

/// 0 for a far spot; otherwise twice its distance, plus 1 if it shares a line with the stone.
const fn class(offset: usize) -> usize {
    let (across, down) = ((offset % 32).abs_diff(15), (offset / 32).abs_diff(15));
    let distance = if across > down { across } else { down };
    let straight = across == 0 || down == 0 || across == down;
    if distance > 4 { 0 } else { distance * 2 + straight as usize }
}

fn offset(stone: Spot, spot: Spot) -> usize {
    let widen = |spot: Spot| usize::from(spot) + usize::from(spot & 0xf0);
    (widen(spot) + NO_OFFSET - widen(stone)) % OFFSETS
}

/// Which of a table's weights applies to `spot`.
#[cfg(feature = "tuning")]
pub(super) fn weight_number(stone: Spot, spot: Spot) -> usize {
    class(offset(stone, spot))
}

/// A priority for every offset from a stone.
pub(super) struct Bearings([i16; OFFSETS]);

impl Bearings {
    pub(super) const fn new(weights: &[i16; 10]) -> Bearings {
        let mut table = [0; OFFSETS];
        let mut offset = 0;
        while offset < OFFSETS {
            table[offset] = weights[class(offset)];
            offset += 1;
        }
        Bearings(table)
    }

    pub(super) fn priority(&self, stone: Spot, spot: Spot) -> i32 {
        self.0[offset(stone, spot)].into()
    }
}
