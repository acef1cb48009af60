//! A game from a position whose order of moves is not known.

use super::opening::OpeningRule;
use super::{Cell, Game, IllegalMove, Variant};

/// Why two sets of stones are not a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalStones {
    /// Taking turns does not lead to these numbers of stones.
    #[error("the opponent must have as many stones as the side to move, or one more")]
    Count,
    /// A stone cannot be played.
    #[error(transparent)]
    Move(#[from] IllegalMove),
}

impl Game {
    /// The game in which the side to move has the stones `own`, and its opponent `other`.
    ///
    /// Each side's stones are played in the order given.
    pub fn from_stones(
        variant: Variant,
        own: &[Cell],
        other: &[Cell],
    ) -> Result<Game, IllegalStones> {
        let (first, second) = match other.len().checked_sub(own.len()) {
            Some(0) => (own, other),
            Some(1) => (other, own),
            _ => return Err(IllegalStones::Count),
        };
        let mut game = Game::empty(variant, OpeningRule::Free);
        for (index, &cell) in first.iter().enumerate() {
            game.play(cell)?;
            second.get(index).map(|&reply| game.play(reply)).transpose()?;
        }
        Ok(game)
    }
}
