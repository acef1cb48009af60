//! Rooms, games and players, for reading.

use std::fmt::Write;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::rejection::PathRejection;
use axum::extract::{Extension, Path, State};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use noughts_protocol::{
    GamePage, LeaderboardPage, PlayerProfile, QrCode, Refusal, RoomPage, ServerInfo, Summary,
};

use super::failure::{Answer, Failure};
use super::params::{Params, bad_cursor, next_cursor};
use super::{App, Shared};
use crate::node::no_such_player;
use crate::referee::Listing;
use crate::store::{Games, Rank, Stage, StoredRoom};
use crate::values::{Address, PlayerId};

const JSON: [(header::HeaderName, &str); 1] = [(header::CONTENT_TYPE, "application/json")];
const MAX_QR_BYTES: usize = 512;

/// An id that is not even text names nothing, like any other wrong id.
pub(super) type Id = Result<Path<String>, PathRejection>;

pub(super) fn text(id: Id) -> String {
    id.map(|Path(id)| id).unwrap_or_default()
}

pub(super) async fn server(State(app): Shared) -> Json<ServerInfo> {
    let info = ServerInfo::builder()
        .version(env!("CARGO_PKG_VERSION").into())
        .maybe_invite_url(app.site.invite_url.clone())
        .custom_names(app.node.allows_custom_names);
    Json(info.build())
}

pub(super) async fn schema() -> impl IntoResponse {
    (JSON, noughts_protocol::SCHEMA)
}

/// The route takes every path under `rooms/`, so that any wrong id gets `no_such_room`.
pub(super) async fn room(State(app): Shared, id: Id, params: Params) -> Result<Response, Failure> {
    let path = text(id);
    if let Some(room) = path.strip_suffix("/record") {
        return super::records::write(&app, room, &params).await;
    }
    let room = app.node.rooms.handle_by_name(&path)?;
    room.catch_up().await?;
    Ok((JSON, Bytes::from(room.state_frame()?)).into_response())
}

pub(super) async fn open_rooms(State(app): Shared, params: Params) -> Answer<RoomPage> {
    let (rooms, next) = listed(&app, &params, [Stage::Waiting, Stage::Playing]).await?;
    Ok(Json(RoomPage::builder().rooms(rooms).maybe_next(next).build()))
}

pub(super) async fn played_games(State(app): Shared, params: Params) -> Answer<GamePage> {
    let (games, next) = listed(&app, &params, [Stage::Played; 2]).await?;
    Ok(Json(GamePage::builder().games(games).maybe_next(next).build()))
}

type Summaries = (Vec<Summary>, Option<String>);

async fn listed(app: &App, params: &Params, stages: [Stage; 2]) -> Result<Summaries, Refusal> {
    let listing = Listing::Public.or_group(params.text("group"))?;
    summarise(app, params, app.node.store.listed_rooms(&listing, stages, params.page()?).await?)
}

fn summarise(app: &App, params: &Params, mut rooms: Vec<StoredRoom>) -> Result<Summaries, Refusal> {
    let next = next_cursor(&mut rooms, params.limit()?, |last| last.seq.to_string());
    Ok((rooms.iter().map(|stored| app.node.rooms.summary(stored)).collect(), next))
}

pub(super) async fn player(State(app): Shared, id: Id) -> Answer<PlayerProfile> {
    Ok(Json(find_player(&app, id).await?.1))
}

async fn find_player(app: &App, id: Id) -> Result<(PlayerId, PlayerProfile), Refusal> {
    let id = PlayerId::parse(&text(id)).ok_or_else(no_such_player)?;
    Ok((id, app.node.store.player_profile(id).await?.ok_or_else(no_such_player)?))
}

pub(super) async fn games_of_player(
    State(app): Shared,
    id: Id,
    params: Params,
    headers: HeaderMap,
) -> Answer<GamePage> {
    let games = match params.text("status") {
        None => Games::All,
        Some("unfinished") => Games::Unfinished,
        Some("finished") => Games::Finished,
        Some(_) => {
            return Err(Refusal::bad_request("status: expected unfinished or finished").into());
        }
    };
    let (player, _) = find_player(&app, id).await?;
    let reader = app.node.players.recognise(bearer_token(&headers).unwrap_or_default()).await?;
    let is_own = reader.is_some_and(|(reader, _)| reader.id == player);
    let rooms = app.node.store.games_of(player, games, is_own, params.page()?).await?;
    let (games, next) = summarise(&app, &params, rooms)?;
    Ok(Json(GamePage::builder().games(games).maybe_next(next).build()))
}

pub(super) fn bearer_token(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}

pub(super) async fn leaderboard(State(app): Shared, params: Params) -> Answer<LeaderboardPage> {
    let (variant, limit) = (params.variant()?, params.limit()?);
    let after = params.text("cursor").map(|cursor| parse_rank(cursor).ok_or_else(bad_cursor));
    let mut rows = app.node.store.leaderboard(variant, after.transpose()?, limit + 1).await?;
    let next =
        next_cursor(&mut rows, limit, |((rating, id), _)| format!("{rating}_{}", id.as_str()));
    let players = rows.into_iter().map(|(_, leader)| leader).collect();
    let page = LeaderboardPage::builder().variant(variant.to_string()).players(players);
    Ok(Json(page.maybe_next(next).build()))
}

fn parse_rank(cursor: &str) -> Option<Rank> {
    let (rating, id) = cursor.split_once('_')?;
    Some((rating.parse().ok().filter(|rating: &f64| rating.is_finite())?, PlayerId::parse(id)?))
}

/// The text comes in the body because it may hold a token, which must stay out of URLs.
pub(super) async fn qr_code(
    State(app): Shared,
    Extension(address): Extension<Address>,
    body: Body,
) -> Answer<QrCode> {
    let too_long =
        || Refusal::bad_request(format!("expected a body of up to {MAX_QR_BYTES} bytes"));
    let text = axum::body::to_bytes(body, MAX_QR_BYTES).await.map_err(|_| too_long())?;
    // A second turn, since a body that was held back would otherwise get round the first.
    app.node.limits.shares.http_turns.wait_for_turn(address).await;
    let code = qrcode::QrCode::new(text).map_err(|_| too_long())?;
    let (size, mut path) = (code.width(), String::new());
    for (index, color) in code.into_colors().into_iter().enumerate() {
        if color == qrcode::Color::Dark {
            let _ = write!(path, "M{} {}h1v1h-1z", index % size, index / size);
        }
    }
    Ok(Json(QrCode::builder().size(size as u32).path(path).build()))
}
