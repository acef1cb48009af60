//! Runs what visitors ask for over HTTP on the side threads, a few calls of each address at a time.

use axum::extract::{Extension, Request, State};
use axum::middleware::Next;
use axum::response::Response;
use noughts_protocol::{ErrorCode, Refusal};

use super::Shared;
use super::failure::Failure;
use crate::node::Node;
use crate::values::Address;

/// More than a class of 200 has, with six connections from each browser.
const MAX_WAITING: usize = 2500;

pub(super) async fn run<T: Send + 'static>(
    node: &Node,
    address: Address,
    work: impl Future<Output = T> + Send + 'static,
) -> Result<T, Refusal> {
    let calls = &node.limits.calls_of_address;
    if calls.jobs_of(address) >= MAX_WAITING {
        let mut refusal =
            Refusal::new(ErrorCode::RateLimited, "too many requests at once; slow down");
        refusal.retry_after_ms = Some(1000);
        return Err(refusal);
    }
    let _share = calls.take(address).await;
    node.side.run(work).await.ok_or_else(failed)
}

pub(super) async fn route(
    State(app): Shared,
    Extension(address): Extension<Address>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    Ok(run(&app.node, address, next.run(request)).await?)
}

/// For a route that mostly waits for a search, which has shares of its own.
pub(super) async fn searching_route(
    State(app): Shared,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    Ok(app.node.side.run(next.run(request)).await.ok_or_else(failed)?)
}

fn failed() -> Refusal {
    Refusal::new(ErrorCode::Unavailable, "the server failed at that; try again")
}
