//! Lets each address have only a few costly HTTP calls under way at a time.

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

/// The call counts as under way until what this gives is dropped.
pub(super) async fn take_share(node: &Node, address: Address) -> Result<impl Send, Refusal> {
    let calls = &node.limits.shares.calls_of_address;
    if calls.jobs_of(address) >= MAX_WAITING {
        let mut refusal =
            Refusal::new(ErrorCode::RateLimited, "too many requests at once; slow down");
        refusal.retry_after_ms = Some(1000);
        return Err(refusal);
    }
    Ok(calls.take(address).await)
}

pub(super) async fn with_share(
    State(app): Shared,
    Extension(address): Extension<Address>,
    request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let _share = take_share(&app.node, address).await?;
    Ok(next.run(request).await)
}
