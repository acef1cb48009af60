//! How a game begins.

use super::Mark;

/// Which seat makes which of a game's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum OpeningRule {
    /// The seats take turns from the first move, each with its own mark.
    Free,
}

impl OpeningRule {
    /// The seat that makes the move after `ply` others.
    pub(super) fn seat_at(self, ply: usize) -> Mark {
        match self {
            OpeningRule::Free => Mark::BOTH[ply % 2],
        }
    }
}
