//! The browser client's pages and files.

use axum::body::Body;
use axum::extract::{Extension, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use noughts_client_web::Asset;
use noughts_protocol::{ErrorCode, Refusal};

use super::failure::Failure;
use super::headers::{is_cached, takes_gzip, wants_html};
use super::preview::preview;
use super::{App, Shared, queueing};
use crate::values::Address;

const ASK_EACH_TIME: &str = "no-cache";
const KEEP_FOR_GOOD: &str = "max-age=31536000, immutable";

pub(super) async fn serve(
    State(app): Shared,
    Extension(address): Extension<Address>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let path = uri.path().strip_prefix('/').unwrap_or_default();
    let response = if let Some(asset) = noughts_client_web::asset(path) {
        let immutable = noughts_client_web::is_immutable(path);
        respond(&asset, if immutable { KEEP_FOR_GOOD } else { ASK_EACH_TIME }, &headers)
    } else if noughts_client_web::means_page(path) {
        let _share = queueing::take_share(&app.node, address).await?;
        page(&app, &uri, &headers).await
    } else if wants_html(&headers) && !path.starts_with("api/") {
        // The client says "not found" itself, in the reader's language and with a way on.
        let page = noughts_client_web::page(&app.site.base_path, None, None);
        (StatusCode::NOT_FOUND, respond(&page, "no-store", &HeaderMap::new())).into_response()
    } else {
        return Err(Refusal::new(ErrorCode::NotFound, "there is nothing at this address").into());
    };
    match method {
        Method::GET | Method::HEAD => Ok(response),
        _ => Ok(([(header::ALLOW, "GET,HEAD")], super::wrong_method().await).into_response()),
    }
}

async fn page(app: &App, uri: &Uri, request: &HeaderMap) -> Response {
    let (title, description) = preview(app, uri, request).await.unzip();
    let page =
        noughts_client_web::page(&app.site.base_path, title.as_deref(), description.as_deref());
    let mut response = respond(&page, ASK_EACH_TIME, request);
    response.headers_mut().append(header::VARY, header::ACCEPT_LANGUAGE.into());
    response
}

fn respond(asset: &Asset, caching: &'static str, request: &HeaderMap) -> Response {
    // Weak, as it stands for both encodings.
    let etag = [(header::ETAG, format!("W/{}", asset.etag))];
    let headers = [
        (header::CONTENT_TYPE, asset.content_type),
        (header::CACHE_CONTROL, caching),
        (header::VARY, "Accept-Encoding"),
        (header::CONTENT_SECURITY_POLICY, asset.content_security_policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    if is_cached(request, &asset.etag) {
        return (StatusCode::NOT_MODIFIED, etag, headers).into_response();
    }
    match asset.gzipped.as_ref().filter(|_| takes_gzip(request)) {
        Some(gzipped) => {
            (etag, headers, [(header::CONTENT_ENCODING, "gzip")], Body::from(gzipped.clone()))
                .into_response()
        }
        None => (etag, headers, Body::from(asset.bytes.clone())).into_response(),
    }
}
