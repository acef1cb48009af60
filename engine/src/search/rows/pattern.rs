//! What a stone would make of one line, for any length of winning row.
//!
//! The names are Gomoku's: where K in a row win, a "five" is K stones, a "four" K - 1, and so on.

use std::sync::OnceLock;

use crate::Mark;
use crate::rules::grid::{MAX_SIDE, Shape};

/// What playing an empty cell makes along one direction. Fits in four bits; higher is stronger.
/// It is 0 if the cell is taken, or makes less than a two.
pub(super) type Pattern = u8;

/// One more stone makes a three. The next pattern has more ways to do so.
const TWO: Pattern = 1;
/// One more stone makes an open three. The next two patterns have more ways to do so.
const OPEN_TWO: Pattern = 3;
const WIDEST_TWO: Pattern = 5;
/// One more stone makes a four. The next pattern has more ways to do so.
pub(super) const THREE: Pattern = 6;
const LONG_THREE: Pattern = 7;
/// One more stone makes an open four. The next pattern has two ways to do so.
pub(super) const OPEN_THREE: Pattern = 8;
const WIDE_THREE: Pattern = 9;
/// One cell then completes the row.
pub(super) const FOUR: Pattern = 10;
/// Two cells then complete it, and only one can be blocked.
pub(super) const OPEN_FOUR: Pattern = 11;
pub(super) const FIVE: Pattern = 12;
pub(super) const PATTERNS: usize = 13;

/// The patterns of all cells of a stretch: a part of a line between edges or enemy stones.
///
/// It is indexed by one bit for each own stone, below a bit that marks the stretch's end. An entry
/// has four bits for each cell.
pub(super) type Stretches = [u64; 1 << 16];

/// The table for what wins for `mark` on `shape`: 512 KiB, built on first use.
pub(super) fn stretches(shape: Shape, mark: Mark) -> &'static Stretches {
    type ByRun = [OnceLock<Box<Stretches>>; MAX_SIDE as usize + 1];
    static TABLES: [ByRun; 2] = [const { [const { OnceLock::new() }; _] }; 2];
    // A table serves every size of board.
    let (run, longer) = (shape.run, shape.winning.counts_longer(mark));
    TABLES[usize::from(longer)][usize::from(run)].get_or_init(|| {
        let mut table = vec![0; 1 << 16];
        // A pattern follows from those with one more stone, which have higher indices.
        for stretch in (1 << run..table.len()).rev() {
            table[stretch] = empty_cells(stretch)
                .map(|cell| u64::from(classify(&table, stretch, cell, longer, run)) << (4 * cell))
                .sum();
        }
        table.try_into().expect("the table has one entry for each stretch")
    })
}

fn empty_cells(stretch: usize) -> impl Iterator<Item = u8> {
    crate::rules::three::cells(!stretch as u16 & ((1 << stretch.ilog2()) - 1))
}

fn classify(table: &[u64], stretch: usize, cell: u8, longer_wins: bool, run: u8) -> Pattern {
    let stones = (stretch ^ 1 << stretch.ilog2() | 1 << cell) as u32;
    let length = (stones >> cell).trailing_ones() + (stones << (31 - cell)).leading_ones() - 1;
    if length == u32::from(run) || length > u32::from(run) && longer_wins {
        return FIVE;
    }
    // Four bits for each pattern: in how many ways one more stone brings the cell to it.
    let ways: u64 =
        empty_cells(stretch).map(|other| 1 << (4 * at(table[stretch | 1 << other], cell))).sum();
    let ways = |pattern: Pattern| at(ways, pattern);
    match (ways(FIVE), ways(OPEN_FOUR), ways(FOUR), ways(OPEN_THREE) + ways(WIDE_THREE)) {
        (2.., ..) => OPEN_FOUR,
        (1, ..) => FOUR,
        (_, 2.., ..) => WIDE_THREE,
        (_, 1, ..) => OPEN_THREE,
        (_, _, 3.., _) => LONG_THREE,
        (_, _, 1.., _) => THREE,
        (.., threes @ 1..) => (OPEN_TWO + threes.saturating_sub(2)).min(WIDEST_TWO),
        _ => match ways(THREE) + ways(LONG_THREE) {
            0 => 0,
            threes => TWO + Pattern::from(threes > 3),
        },
    }
}

/// The `index`th four bits of `patterns`.
pub(super) fn at(patterns: u64, index: u8) -> Pattern {
    (patterns >> (4 * index)) as Pattern & 15
}

/// The indices in `patterns` that hold `least` or better, for `least` of 8 or more.
pub(super) fn at_least(patterns: u64, least: Pattern) -> impl Iterator<Item = u8> {
    const EACH: u64 = u64::MAX / 15;
    let mut found =
        patterns & ((patterns & (7 * EACH)) + u64::from(16 - least) * EACH) & (8 * EACH);
    std::iter::from_fn(move || {
        let index = (found != 0).then(|| found.trailing_zeros() as u8 / 4);
        found &= found.wrapping_sub(1);
        index
    })
}
