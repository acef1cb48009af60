//! Where a list of moves leads, for a client that knows no rules.

use axum::Json;
use noughts_engine::{self as engine, Outcome};
use noughts_protocol::{GameResult, Mark, Position, Reason};

use super::failure::Answer;
use super::params::Params;

pub(super) async fn describe(params: Params) -> Answer<Position> {
    let game = params.game()?;
    let (variant, result) = (game.variant(), game.outcome().map(result));
    let position = Position::builder()
        .variant(variant.to_string())
        .width(variant.width())
        .height(variant.height())
        .moves(game.moves().to_vec())
        .board(game.board())
        .maybe_boards(game.small_boards())
        .maybe_turn(result.is_none().then(|| mark(game.turn())))
        .legal(game.legal())
        .maybe_result(result);
    Ok(Json(position.build()))
}

fn result(outcome: Outcome) -> GameResult {
    match outcome {
        Outcome::Win { winner, line } => {
            GameResult::builder().winner(mark(winner)).reason(Reason::Line).line(line).build()
        }
        Outcome::Draw => GameResult::builder().reason(Reason::Full).build(),
    }
}

fn mark(mark: engine::Mark) -> Mark {
    match mark {
        engine::Mark::X => Mark::X,
        engine::Mark::O => Mark::O,
    }
}
