//! A 3x3 search step by step, for the page that draws it.

use std::time::Duration;

use axum::Json;
use axum::extract::{Extension, State};
use noughts_engine::{Bound, Game, Method, Reason, Step, TraceError, trace};
use noughts_protocol::{
    Refusal, SearchBound, SearchCost, SearchExit, SearchMethod, SearchStep, SearchTree,
};

use super::Shared;
use super::failure::Answer;
use super::params::Params;
use crate::node::Address;

/// Enough for plain minimax from any position with three marks.
const MAX_STEPS: usize = 4_000;
/// About what the largest tree takes. It only places the search in the queue.
const EXPECTED_TIME: Duration = Duration::from_millis(20);

const METHODS: [(&str, SearchMethod, Method); 3] = [
    ("minimax", SearchMethod::Minimax, Method::Minimax),
    ("alpha_beta", SearchMethod::AlphaBeta, Method::AlphaBeta),
    ("memory", SearchMethod::Memory, Method::Memory),
];

pub(super) async fn search(
    State(app): Shared,
    Extension(address): Extension<Address>,
    params: Params,
) -> Answer<SearchTree> {
    let game = params.game()?;
    let name = params.text("method").unwrap_or("minimax").replace('-', "_");
    let Some(&(.., method)) = METHODS.iter().find(|(known, ..)| name.eq_ignore_ascii_case(known))
    else {
        return Err(Refusal::bad_request("method: expected minimax, alpha_beta or memory").into());
    };
    app.node.limits.analyses.spend(address)?;
    let tree = app.node.search.spare_time(EXPECTED_TIME, move |_, _| tree(&game, method)).await?;
    Ok(Json(tree.map_err(|cause| Refusal::bad_request(cause.to_string()))?))
}

fn tree(game: &Game, method: Method) -> Result<SearchTree, TraceError> {
    let shown = trace(game, method, MAX_STEPS)?;
    let cost = |&(_, name, other): &(_, SearchMethod, Method)| {
        let nodes = if other == method { shown.nodes } else { trace(game, other, 0)?.nodes };
        Ok(SearchCost::builder().method(name).nodes(nodes).build())
    };
    let tree = SearchTree::builder()
        .value(shown.value)
        .costs(METHODS.iter().map(cost).collect::<Result<_, _>>()?)
        .steps(shown.steps.iter().filter_map(step).collect())
        .complete(shown.complete);
    Ok(tree.build())
}

fn step(step: &Step) -> Option<SearchStep> {
    match *step {
        Step::Enter { cell, alpha, beta, .. } => Some(SearchStep::Enter { cell, alpha, beta }),
        Step::Leave { value, bound, reason, .. } => Some(SearchStep::Leave {
            value,
            bound: match bound {
                Bound::Exact => SearchBound::Exact,
                Bound::AtLeast => SearchBound::AtLeast,
                Bound::AtMost => SearchBound::AtMost,
            },
            reason: match reason {
                Reason::GameOver => SearchExit::GameOver,
                Reason::CutOff => SearchExit::CutOff,
                Reason::Remembered => SearchExit::Remembered,
                _ => SearchExit::AllTried,
            },
        }),
        _ => None,
    }
}
