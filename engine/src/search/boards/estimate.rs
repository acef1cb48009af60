//! The estimate for Ultimate.
//!
//! Each side has a chance of winning each small board. A line of boards is worth the product of its
//! three chances, and the estimate weighs the sums of those lines with a few other terms.

use std::sync::LazyLock;

use super::weights;
use crate::Mark;
use crate::rules::ByMark;
use crate::rules::three::{self, FULL, LINES};
use crate::rules::ultimate::Ultimate;

const CORNERS: u16 = 0o505;
const EDGES: u16 = 0o252;
const CENTRE: u16 = 0o020;

/// The chance of winning a small board, indexed by [`three::index`] of own and other marks.
pub(super) static CHANCES: LazyLock<Vec<f32>> = LazyLock::new(|| chances(&weights::CHANCE));

pub(super) fn chances(weights: &[f32; weights::CHANCE.len()]) -> Vec<f32> {
    let mut table = vec![0.0; three::POSITIONS];
    for own in 0..=FULL {
        for other in (0..=FULL).filter(|other| other & own == 0) {
            table[three::index(own, other)] = if three::has_line(own) {
                1.0
            } else if three::has_line(other) || !three::has_line(!other) {
                0.0
            } else {
                // Libraries differ in the last bit of `exp`, which rounding to `f32` hides.
                (1.0 / (1.0 + f64::from(-dot(weights, &traits(own, other))).exp())) as f32
            };
        }
    }
    table
}

/// What bears on the chance of winning an open small board.
fn traits(own: u16, other: u16) -> [f32; weights::CHANCE.len()] {
    let free = FULL & !(own | other);
    let captures = |marks: u16| (three::completing(marks) & free).count_ones();
    // Free squares that would set up a capture.
    let builders = |marks: u16, blocked: u16| {
        let begun = |line: &u16| line & blocked == 0 && (line & marks).count_ones() == 1;
        (LINES.into_iter().filter(begun).fold(0, |all, line| all | line) & free).count_ones()
    };
    let open_lines = |blocked: u16| LINES.iter().filter(|&line| line & blocked == 0).count() as u32;
    [
        1,
        own.count_ones(),
        other.count_ones(),
        builders(own, other) * u32::from(captures(own) == 0),
        builders(other, own) * u32::from(captures(other) == 0),
        open_lines(other),
        open_lines(own),
        captures(own).min(1),
        captures(own).saturating_sub(1),
        captures(other).min(1),
        captures(other).saturating_sub(1),
        u32::from(own & CENTRE != 0),
        u32::from(other & CENTRE != 0),
        u32::from(open_lines(own) == 0),
    ]
    .map(|count| count as f32)
}

/// What bears on the result, for the side to move.
pub(super) fn terms(
    boards: &Ultimate,
    chances: &ByMark<[f32; 9]>,
    me: Mark,
) -> [f32; weights::TERMS.len()] {
    let (mine, theirs) = (&chances[me], &chances[!me]);
    let (my_importance, their_importance) = (importance(mine), importance(theirs));
    let (my_lines, their_lines) =
        (dot(mine, &my_importance) / 3.0, dot(theirs, &their_importance) / 3.0);
    let lead = |group: u16| -> f32 {
        three::cells(group).map(|board| mine[usize::from(board)] - theirs[usize::from(board)]).sum()
    };
    // The most that taking a board right now would add to my lines and remove from theirs.
    let capture = three::cells(boards.playable)
        .filter(|&board| boards.capturing(board, me) != 0)
        .map(usize::from)
        .map(|b| (1.0 - mine[b]) * my_importance[b] + theirs[b] * their_importance[b])
        .fold(0.0, f32::max);
    let free_choice = f32::from(boards.playable & boards.playable.wrapping_sub(1) != 0);
    // A side one move from winning denies the other that board and every closed one.
    let match_point = |mark: Mark| {
        let mut deciding = three::cells(three::completing(boards.won[mark]) & boards.open);
        f32::from(deciding.any(|board| boards.capturing(board, mark) != 0))
    };
    let total = my_lines + their_lines;
    [
        my_lines,
        their_lines,
        (my_lines - their_lines) / (total + 0.1),
        lead(CORNERS),
        lead(EDGES),
        lead(CENTRE),
        total.min(0.5),
        free_choice * total.min(0.5),
        capture,
        free_choice * total,
        match_point(me),
        match_point(!me),
    ]
}

/// For each board, the sum over its lines of the product of the other two chances.
fn importance(chances: &[f32; 9]) -> [f32; 9] {
    let [a, b, c, d, e, f, g, h, i] = *chances;
    [
        b * c + d * g + e * i,
        a * c + e * h,
        a * b + f * i + e * g,
        e * f + a * g,
        d * f + b * h + a * i + c * g,
        d * e + c * i,
        h * i + a * d + c * e,
        g * i + b * e,
        g * h + c * f + a * e,
    ]
}

pub(super) fn dot<const N: usize>(left: &[f32; N], right: &[f32; N]) -> f32 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
