//! Scores, always for the side to move.
//!
//! An estimate `s` stands for an expected result of `1 / (1 + exp(-s / 200))`. Scores beyond
//! [`PROVED`] are never estimates: the search returns one only with a proof.

use crate::{Cell, Proof, ScoredMove, Verdict};

/// The 200 above. A logit is the logarithm of the odds of winning.
pub const POINTS_PER_LOGIT: i16 = 200;

/// A win in `n` plies scores this less `n`.
pub(crate) const WIN: i32 = 30_000;
pub(super) const PROVED: i32 = WIN - 1_000;
pub(super) const MAX_ESTIMATE: i32 = 6_000;

pub(super) const fn win_in(plies: i32) -> i32 {
    WIN - plies
}

pub(super) const fn loss_in(plies: i32) -> i32 {
    plies - WIN
}

pub(super) fn is_proved(score: i32) -> bool {
    score.abs() >= PROVED
}

/// The same result, seen from `plies` earlier in the game.
pub(super) fn delayed(score: i32, plies: i32) -> i32 {
    if is_proved(score) { score - score.signum() * plies } else { score }
}

pub(crate) fn draw_in(plies: Option<i32>) -> Proof {
    Proof { verdict: Verdict::Draw, plies: plies.map(|plies| plies as u32) }
}

/// `draw` is the proof to give if the move is known to draw.
pub(crate) fn describe(cell: Cell, score: i32, draw: Option<Proof>) -> ScoredMove {
    let proof = if is_proved(score) {
        let verdict = if score > 0 { Verdict::Win } else { Verdict::Loss };
        Some(Proof { verdict, plies: Some((WIN - score.abs()) as u32) })
    } else {
        draw
    };
    ScoredMove { cell, score, proof }
}
