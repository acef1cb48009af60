//! How long a plain HTTP connection may wait for its next request.

use std::time::Duration;

use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until};

const FIRST_REQUEST_WITHIN: Duration = Duration::from_secs(10);
/// Longer than the minute for which balancers keep a connection, so that none sends a request
/// into one that is closing. It also ends a body or a reader that has stalled.
const NEXT_REQUEST_WITHIN: Duration = Duration::from_secs(75);
/// A little less, as the time runs from the request and the client counts from the answer.
const STATED: HeaderValue = HeaderValue::from_static("timeout=70");

pub(super) struct KeepAlive {
    opened: Instant,
    last_request: Mutex<Option<Instant>>,
}

impl KeepAlive {
    pub(super) fn begin() -> KeepAlive {
        KeepAlive { opened: Instant::now(), last_request: Mutex::default() }
    }

    pub(super) async fn answer<E>(
        &self,
        response: impl Future<Output = Result<Response, E>>,
    ) -> Result<Response, E> {
        *self.last_request.lock() = Some(Instant::now());
        let mut response = response.await?;
        if response.status() != StatusCode::SWITCHING_PROTOCOLS {
            response.headers_mut().insert("keep-alive", STATED);
        }
        Ok(response)
    }

    /// Ends when the time is up, and says whether any request ever came.
    pub(super) async fn runs_out(&self) -> bool {
        let mut deadline = self.opened + FIRST_REQUEST_WITHIN;
        loop {
            sleep_until(deadline).await;
            match self.last_request.lock().map(|last| last + NEXT_REQUEST_WITHIN) {
                Some(later) if later > deadline => deadline = later,
                last => return last.is_some(),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn the_time_runs_from_the_last_request() {
        for (requests_at, ends_at) in [(&[][..], 10), (&[9], 84), (&[0, 70, 140], 215)] {
            let (keep_alive, began) = (KeepAlive::begin(), Instant::now());
            let ask = async {
                for &second in requests_at {
                    sleep_until(began + Duration::from_secs(second)).await;
                    keep_alive.answer(async { Ok::<_, ()>(Response::default()) }).await.unwrap();
                }
            };
            let end = async { (keep_alive.runs_out().await, began.elapsed().as_secs()) };
            assert_eq!(tokio::join!(end, ask).0, (!requests_at.is_empty(), ends_at));
        }
    }
}
