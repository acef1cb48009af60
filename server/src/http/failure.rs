//! A refusal as an HTTP response.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use noughts_protocol::{ErrorCode, Refusal};

use crate::connection::count_refusal;
use crate::store::StoreError;

pub(super) struct Failure(pub StatusCode, pub Refusal);

pub(super) type Answer<T> = Result<Json<T>, Failure>;

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Failure {
        let status = match refusal.code {
            ErrorCode::NoSuchRoom | ErrorCode::NoSuchPlayer | ErrorCode::NotFound => {
                StatusCode::NOT_FOUND
            }
            ErrorCode::NotAllowed | ErrorCode::OwnAddress => StatusCode::FORBIDDEN,
            ErrorCode::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            ErrorCode::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
            _ => StatusCode::BAD_REQUEST,
        };
        Failure(status, refusal)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Failure {
        Refusal::from(error).into()
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Failure(status, refusal) = self;
        count_refusal(&refusal);
        let seconds = refusal.retry_after_ms.map(|ms| ms.div_ceil(1000));
        (status, seconds.map(|seconds| [(header::RETRY_AFTER, seconds)]), Json(refusal))
            .into_response()
    }
}
