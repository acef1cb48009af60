//! The browser client's pages and files.

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use noughts_client_web::{Asset, CONTENT_SECURITY_POLICY};
use noughts_protocol::{ErrorCode, Refusal, Seat, Status, Summary};

use super::failure::Failure;
use super::{App, Shared};

pub(super) async fn serve(
    State(app): Shared,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let path = uri.path().strip_prefix('/').unwrap_or_default();
    let response = if noughts_client_web::is_page(path) {
        let (title, description) = preview(&app, path).await.unzip();
        let page =
            noughts_client_web::page(&app.site.base_path, title.as_deref(), description.as_deref());
        respond(&page, &headers)
    } else if let Some(asset) = noughts_client_web::asset(path) {
        respond(&asset, &headers)
    } else {
        return Err(Refusal::new(ErrorCode::NotFound, "there is nothing at this address").into());
    };
    match method {
        Method::GET | Method::HEAD => Ok(response),
        _ => Err(super::wrong_method().await),
    }
}

fn respond(asset: &Asset, request: &HeaderMap) -> Response {
    let mentions = |name, word: &str| {
        request
            .get(name)
            .and_then(|value| value.to_str().ok())
            .is_some_and(|value| value.contains(word))
    };
    // Weak, as it stands for both encodings.
    let etag = [(header::ETAG, format!("W/{}", asset.etag))];
    let headers = [
        (header::CONTENT_TYPE, asset.content_type),
        (header::CACHE_CONTROL, "no-cache"),
        (header::VARY, "Accept-Encoding"),
        (header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
    ];
    if mentions(header::IF_NONE_MATCH, &asset.etag) {
        return (StatusCode::NOT_MODIFIED, etag, headers).into_response();
    }
    match asset.gzipped.as_ref().filter(|_| mentions(header::ACCEPT_ENCODING, "gzip")) {
        Some(gzipped) => {
            (etag, headers, [(header::CONTENT_ENCODING, "gzip")], Body::from(gzipped.clone()))
                .into_response()
        }
        None => (etag, headers, Body::from(asset.bytes.clone())).into_response(),
    }
}

/// The title and description with which a chat app shows a room's link.
async fn preview(app: &App, path: &str) -> Option<(String, String)> {
    let room = app.node.rooms.handle_by_name(path.strip_prefix("r/")?).ok()?;
    room.catch_up().await.ok()?;
    let Summary { players, status, variant, width, height, .. } = room.summary().ok()?;
    let game = match variant.as_str() {
        "classic" => "tic-tac-toe".to_owned(),
        "ultimate" => "Ultimate tic-tac-toe".to_owned(),
        "gomoku" => "Gomoku".to_owned(),
        _ => format!("{width}×{height} tic-tac-toe"),
    };
    let names: Vec<_> =
        [players.x, players.o].into_iter().flatten().map(|Seat { name, .. }| name).collect();
    let names = names.join(" vs ");
    Some(match status {
        Status::Waiting => {
            (format!("{names} invites you to {game}"), "Play or watch. No sign-up.".into())
        }
        Status::Playing => (format!("{names}: {game}"), "Watch the game live.".into()),
        Status::Finished => (format!("{names}: {game}"), "Replay the game.".into()),
    })
}
