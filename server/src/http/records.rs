//! Games as files: reading one that was saved, and saving a room's.

use axum::Json;
use axum::body::Body;
use axum::extract::{Extension, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use noughts_engine::MAX_RECORD_BYTES;
use noughts_protocol::Refusal;
use noughts_replies::{position, read_format, read_record, read_variant};

use super::failure::Failure;
use super::params::Params;
use super::{App, Shared};
use crate::values::Address;

pub(super) async fn read(
    State(app): Shared,
    Extension(address): Extension<Address>,
    params: Params,
    body: Body,
) -> Result<Response, Failure> {
    let variant = params.text("variant").map(|name| read_variant(Some(name))).transpose()?;
    let too_long = format!("expected a whole body of at most {} KiB", MAX_RECORD_BYTES >> 10);
    // Taken before the body is read, so that few are in memory at once.
    let _share = app.node.limits.shares.uploads_of_address.take(address).await;
    let record = axum::body::to_bytes(body, MAX_RECORD_BYTES).await;
    let record = record.map_err(|_| Refusal::bad_request(too_long))?;
    Ok(Json(position(&read_record(&record, variant)?)).into_response())
}

pub(super) async fn write(app: &App, room: &str, params: &Params) -> Result<Response, Failure> {
    let (format, extension) = read_format(params.text("format"))?;
    let room = app.node.rooms.handle_by_name(room)?;
    room.catch_up().await?;
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8".to_owned()),
        (
            header::CONTENT_DISPOSITION,
            format!("inline; filename=\"noughts-{}.{extension}\"", room.id().as_str()),
        ),
    ];
    Ok((headers, room.room()?.game().to_record(format)).into_response())
}
