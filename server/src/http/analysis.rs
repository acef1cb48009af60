//! The engine's view of a position.

use std::time::Duration;

use axum::Json;
use axum::extract::{Extension, State};
use noughts_engine as engine;
use noughts_protocol::{Analysis, ScoredMove, Verdict};

use super::Shared;
use super::failure::Answer;
use super::params::Params;
use crate::node::Address;

const MAX_TIME_MS: u64 = 1000;

pub(super) async fn analyse(
    State(app): Shared,
    Extension(address): Extension<Address>,
    params: Params,
) -> Answer<Analysis> {
    let game = params.game()?;
    let time_ms = params.number("time_ms")?.unwrap_or(MAX_TIME_MS).min(MAX_TIME_MS);
    app.node.limits.analyses.spend(address)?;
    let found = app.node.search.analyse(game, Duration::from_millis(time_ms)).await?;
    let analysis = Analysis::builder().best(found.best).depth(found.depth).nodes(found.nodes);
    Ok(Json(analysis.moves(found.moves.iter().map(scored).collect()).line(found.line).build()))
}

fn scored(found: &engine::ScoredMove) -> ScoredMove {
    let outcome = found.proof.as_ref().map(|proof| match proof.verdict {
        engine::Verdict::Win => Verdict::Win,
        engine::Verdict::Draw => Verdict::Draw,
        engine::Verdict::Loss => Verdict::Loss,
    });
    let plies = found.proof.as_ref().and_then(|proof| proof.plies);
    let scored = ScoredMove::builder().cell(found.cell).score(found.score);
    scored.maybe_outcome(outcome).maybe_plies(plies).build()
}
