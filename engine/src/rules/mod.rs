//! What is legal and who has won. Nothing here searches.

mod game;
pub(crate) mod grid;
mod mark;
mod text;
pub(crate) mod three;
pub(crate) mod ultimate;
mod variant;

pub(crate) use game::Board;
pub use game::{Game, IllegalMove, IllegalMoveList, Outcome};
pub(crate) use mark::ByMark;
pub use mark::Mark;
pub use text::{ParseMovesError, parse_moves};
pub use variant::{ParseVariantError, Variant};

/// A place on the board, counted row by row from the top left: `row * width + column`.
pub type Cell = u8;
