//! Lets pages from the allowed origins read what the routes answer.

use std::time::Duration;

use axum::Router;
use axum::http::{Method, header};
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::Site;

const PREFLIGHT_KEPT: Duration = Duration::from_secs(3600);

pub(super) fn allow(router: Router, site: &Site) -> Router {
    if site.origins.is_empty() {
        return router;
    }
    let origins = site.origins.clone();
    let allowed = AllowOrigin::predicate(move |origin, request| {
        request.uri.path() != "/metrics" && origins.iter().any(|allowed| origin == allowed)
    });
    let cors = CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .expose_headers([header::RETRY_AFTER])
        .max_age(PREFLIGHT_KEPT);
    router.layer(cors)
}
