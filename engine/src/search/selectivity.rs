//! How boldly the search skips and shortens lines.
//!
//! Each game has two settings. The ladder and the puzzles depend on the one for the tuned estimate,
//! so only the one for the network is free to change.

use super::alphabeta::Node;
use super::position::PLY;
use super::score;

/// Margins are in points, and depths in units of [`PLY`].
pub(crate) struct Selectivity {
    /// Half the width of the root's first window around the last depth's score.
    pub(super) aspiration: i32,
    /// Whether a score in the table, however shallow, stands in for the estimate in the two margins below.
    pub(super) prefers_stored_score: bool,
    /// Per ply of depth: how far above beta an estimate must be to stand without search.
    pub(super) futility_margin: i32,
    /// Per ply of depth: how far below alpha it must be for only a forcing win to be tried.
    pub(super) razor_margin: i32,
    /// Per ply of depth: the most that a later move is expected to gain, if that is limited.
    gain_margin: Option<i32>,
    /// Moves tried at the least, not counting those that turn out to lose.
    moves_base: i32,
    /// Further moves tried, in sixteenths, for each ply of depth squared.
    moves_growth: i32,
    /// Depth taken off a late move, times the logarithms of its rank and of the depth.
    late_reduction: i32,
    /// Depth taken off a move for every 64 points by which its priority trails the first.
    gap_reduction: i32,
    /// Further depth taken off later moves where the first was expected to cut off.
    cut_reduction: i32,
    /// The same for every 100 points by which the estimate falls short of alpha.
    shortfall_reduction: i32,
    /// Depth taken off the remaining moves each time that a better one is found.
    pub(super) rival_reduction: i32,
    /// The depth that an answer to a threat costs.
    pub(super) defence_cost: i32,
    /// How far past the horizon threats are still answered.
    pub(super) defence_overrun: i32,
    /// The most priority that a move earns by having refuted others.
    pub(super) history_weight: i32,
    /// The priority that it earns as the latest refutation of the move just played.
    pub(super) reply_bonus: i32,
    /// And as the latest refutation of any move at this ply.
    pub(super) killer_bonus: i32,
    /// The most by which an estimate is corrected for the errors of others with its outline.
    pub(super) bias_weight: i32,
}

pub(super) const ROWS: Selectivity = Selectivity {
    aspiration: 40,
    prefers_stored_score: false,
    futility_margin: 48,
    razor_margin: 220,
    gain_margin: None,
    moves_base: 2,
    moves_growth: 10,
    late_reduction: 27,
    gap_reduction: 11,
    cut_reduction: 6,
    shortfall_reduction: 0,
    rival_reduction: 0,
    defence_cost: 10,
    defence_overrun: 10,
    history_weight: 48,
    reply_bonus: 0,
    killer_bonus: 0,
    bias_weight: 0,
};

pub(super) const ROWS_WITH_NETWORK: Selectivity = Selectivity {
    futility_margin: 38,
    razor_margin: 245,
    moves_growth: 12,
    defence_cost: 8,
    defence_overrun: 11,
    history_weight: 76,
    reply_bonus: 35,
    killer_bonus: 25,
    ..ROWS
};

pub(super) const BOARDS: Selectivity = Selectivity {
    futility_margin: 55,
    razor_margin: 150,
    moves_base: 3,
    moves_growth: 18,
    late_reduction: 19,
    gap_reduction: 14,
    cut_reduction: 8,
    history_weight: 24,
    ..ROWS
};

pub(super) const BOARDS_WITH_NETWORK: Selectivity = Selectivity {
    aspiration: 20,
    prefers_stored_score: true,
    futility_margin: 58,
    razor_margin: 158,
    gain_margin: Some(27),
    late_reduction: 23,
    gap_reduction: 15,
    shortfall_reduction: 12,
    rival_reduction: 8,
    history_weight: 31,
    reply_bonus: 40,
    bias_weight: 88,
    ..BOARDS
};

/// How a move stands among those of its position.
#[derive(Clone, Copy)]
pub(super) struct Prospects {
    /// How many moves came before it, not counting those that turned out to lose.
    pub(super) rank: i32,
    /// How far its priority trails the first.
    pub(super) gap: i32,
    /// The estimate of the position, which the root does not have.
    pub(super) estimate: Option<i32>,
}

impl Prospects {
    fn shortfall(self, node: Node) -> Option<i32> {
        self.estimate.filter(|_| !score::is_proved(node.alpha)).map(|it| node.alpha - it)
    }
}

impl Selectivity {
    /// How many playable moves to try.
    pub(super) fn quota(&self, depth: i32, promising: bool) -> i32 {
        let growth = self.moves_growth * depth.max(0).pow(2) / (16 * PLY * PLY);
        self.moves_base + if promising { growth + 1 } else { growth / 2 }
    }

    /// Whether this move, and so every later one, is too unlikely to reach alpha.
    pub(super) fn gives_up(&self, node: Node, prospects: Prospects) -> bool {
        let Some((margin, shortfall)) = self.gain_margin.zip(prospects.shortfall(node)) else {
            return false;
        };
        let gain = margin * (PLY + node.depth.max(0)) / PLY - prospects.gap / 2;
        prospects.rank > 0 && !node.is_principal() && gain <= shortfall
    }

    /// How much depth to take off a move.
    pub(super) fn reduction(&self, node: Node, prospects: Prospects) -> i32 {
        let Prospects { rank, gap, .. } = prospects;
        if rank == 0 || node.depth < 2 * PLY {
            return 0;
        }
        let lateness = log2_in_16ths(rank + 1) * (log2_in_16ths(node.depth) - log2_in_16ths(PLY));
        let shortfall = prospects.shortfall(node).map_or(0, |points| points.clamp(-150, 200));
        let reduction = self.late_reduction * lateness / 1024
            + self.gap_reduction * gap.min(512) / 64
            + self.shortfall_reduction * shortfall / 100
            + i32::from(node.expects_cut) * self.cut_reduction
            - i32::from(node.is_principal()) * PLY / 2;
        reduction.clamp(0, node.depth - PLY - PLY / 2)
    }
}

/// A base-2 logarithm that is linear between powers of two.
fn log2_in_16ths(n: i32) -> i32 {
    let whole = n.ilog2();
    whole as i32 * 16 + (n << 4 >> whole) - 16
}
