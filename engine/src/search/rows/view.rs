//! A cell as seen along one of its lines: the pattern on that line, and the three across it.
//!
//! Views are the features of the network for five in a row. Which of the other three lines has
//! which pattern is left out, so the network judges a turned or mirrored board alike.

use std::sync::LazyLock;

use super::crossing::{self, Crossing};
use super::pattern::OPEN_FOUR;

/// A five counts as an open four: the move after it is forced, and needs no judging.
const KINDS: usize = OPEN_FOUR as usize + 1;
const PAIRS_ACROSS: usize = KINDS * (KINDS + 1) / 2;
const TRIPLES_ACROSS: usize = PAIRS_ACROSS * (KINDS + 2) / 3;

/// How many views there are. Number 0, in which no line has a pattern, has no weights.
pub const VIEWS: usize = KINDS * TRIPLES_ACROSS;
/// How many pairs of patterns a view can be made of.
pub const VIEW_PAIRS: usize = KINDS * KINDS + PAIRS_ACROSS;

/// For each crossing, the number of its view in each direction.
pub fn views() -> &'static [[u16; 4]; 1 << 16] {
    static VIEWS: LazyLock<Box<[[u16; 4]; 1 << 16]>> = LazyLock::new(|| {
        let table: Box<[[u16; 4]]> = (0..=Crossing::MAX).map(views_of).collect();
        table.try_into().expect("the table has one entry for each crossing")
    });
    &VIEWS
}

fn views_of(crossing: Crossing) -> [u16; 4] {
    let patterns = crossing::patterns(crossing).map(|it| usize::from(it.min(OPEN_FOUR)));
    std::array::from_fn(|direction| {
        let [a, b, c] = [1, 2, 3].map(|turn| patterns[(direction + turn) % 4]);
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let across = high * (high + 1) * (high + 2) / 6 + pair(low, a + b + c - low - high);
        (across * KINDS + patterns[direction]) as u16
    })
}

fn pair(low: usize, high: usize) -> usize {
    high * (high + 1) / 2 + low
}

/// For each view in order, the pairs among its patterns. Its weights are the sum of theirs, so what
/// is learned of a common view carries over to a rare one. A pair of no patterns is left out.
pub fn view_pairs() -> Vec<Vec<usize>> {
    let mut views = Vec::with_capacity(VIEWS);
    for high in 0..KINDS {
        for (low, middle) in
            (0..=high).flat_map(|middle| (0..=middle).map(move |low| (low, middle)))
        {
            for along in 0..KINDS {
                let crossed = [low, middle, high].map(|across| along * KINDS + across);
                let across = [pair(low, middle), pair(low, high), pair(middle, high)];
                let across = across.into_iter().filter(|&it| it != 0).map(|it| KINDS * KINDS + it);
                views.push(crossed.into_iter().filter(|&it| it != 0).chain(across).collect());
            }
        }
    }
    views
}
