//! A game is stored as its variant and moves, and replayed through the rules when it is read.

use noughts_engine::{Cell, Game};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

#[derive(Serialize, Deserialize)]
struct VariantAndMoves<Name, Moves> {
    variant: Name,
    moves: Moves,
}

pub(super) fn serialize<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
    VariantAndMoves { variant: format_args!("{}", game.variant()), moves: game.moves() }
        .serialize(serializer)
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
    let stored = VariantAndMoves::<String, Vec<Cell>>::deserialize(deserializer)?;
    let variant = stored.variant.parse().map_err(Error::custom)?;
    Game::from_moves(variant, &stored.moves).map_err(Error::custom)
}
