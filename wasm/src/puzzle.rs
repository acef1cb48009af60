//! The engine's word on a puzzle, as `client-web/assets/engine/engine.js` types it.

use noughts_engine::{Cell, Game, Verdict, puzzle};
use noughts_protocol::{ErrorCode, Refusal};
use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "verdict", rename_all = "snake_case")]
pub(crate) enum Judgement {
    Solved,
    Right { reply: Cell, moves_left: u32 },
    Wrong { refutation: Vec<Cell>, outcome: Option<&'static str> },
}

#[derive(Serialize)]
pub(crate) struct Hint {
    cell: Cell,
    moves_left: u32,
}

pub(crate) fn judge(game: &Game, cell: Option<Cell>) -> Result<Judgement, Refusal> {
    let cell = cell.ok_or_else(|| Refusal::bad_request("cell: expected the cell that is tried"))?;
    let judgement = puzzle::judge(game, cell)
        .map_err(|cause| Refusal::new(ErrorCode::IllegalMove, cause.to_string()))?;
    Ok(match judgement {
        puzzle::Judgement::Solved => Judgement::Solved,
        puzzle::Judgement::Right { reply, moves_left } => Judgement::Right { reply, moves_left },
        puzzle::Judgement::Wrong { refutation, verdict } => {
            let name = |verdict| if verdict == Verdict::Draw { "draw" } else { "loss" };
            Judgement::Wrong { refutation, outcome: verdict.map(name) }
        }
    })
}

pub(crate) fn hint(game: &Game) -> Option<Hint> {
    puzzle::hint(game).map(|win| Hint { cell: win.cell, moves_left: win.moves })
}
