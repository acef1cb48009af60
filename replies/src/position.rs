//! Where a list of moves leads, for a client that knows no rules.

use noughts_engine::{self as engine, Game, Outcome, Variant};
use noughts_protocol::{Foul, GameResult, Mark, Position, Reason, Refusal};

/// The variant of this name, which is `classic` if there is none.
pub fn read_variant(name: Option<&str>) -> Result<Variant, Refusal> {
    name.map_or(Ok(Variant::CLASSIC), str::parse)
        .map_err(|cause| Refusal::bad_request(format!("variant: {cause}")))
}

/// The game that a variant's name and a move list describe.
pub fn read_game(variant: Option<&str>, moves: &str) -> Result<Game, Refusal> {
    Game::read(read_variant(variant)?, moves)
        .map_err(|cause| Refusal::bad_request(format!("moves: {cause}")))
}

/// The body of `GET /api/position`.
pub fn position(game: &Game) -> Position {
    let (variant, (forbidden, fouls)) = (game.variant(), forbidden(game).unzip());
    Position::builder()
        .variant(variant.to_string())
        .width(variant.width())
        .height(variant.height())
        .moves(game.moves().to_vec())
        .board(game.board())
        .maybe_boards(game.small_boards())
        .maybe_turn(game.to_act().map(mark))
        .legal(game.legal())
        .maybe_forbidden(forbidden)
        .maybe_fouls(fouls)
        .maybe_result(game.outcome().map(result))
        .build()
}

/// The `forbidden` and the `fouls` of a position or a state.
pub fn forbidden(game: &Game) -> Option<(Vec<u8>, Vec<Foul>)> {
    Some(game.forbidden()?.into_iter().map(|(cell, why)| (cell, foul(why))).unzip())
}

fn foul(foul: engine::Foul) -> Foul {
    match foul {
        engine::Foul::Overline => Foul::Overline,
        engine::Foul::DoubleFour => Foul::DoubleFour,
        engine::Foul::DoubleThree => Foul::DoubleThree,
        _ => Foul::Unknown,
    }
}

fn result(outcome: Outcome) -> GameResult {
    match outcome {
        Outcome::Win { winner, line } => {
            GameResult::builder().winner(mark(winner)).reason(Reason::Line).line(line).build()
        }
        Outcome::Draw => GameResult::builder().reason(Reason::Full).build(),
    }
}

pub(crate) fn mark(mark: engine::Mark) -> Mark {
    match mark {
        engine::Mark::X => Mark::X,
        engine::Mark::O => Mark::O,
    }
}
