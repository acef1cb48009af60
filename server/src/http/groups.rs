//! Hosted groups and their tournaments, for anyone who knows the code.

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{Extension, Path, State};
use axum::response::Response;
use noughts_protocol::{ErrorCode, GroupInfo, Refusal, Tournament, TournamentPage};

use super::failure::{Answer, Failure};
use super::params::{Params, next_cursor};
use super::{App, Shared, csv};
use crate::director::MAX_MEMBERS;
use crate::groups::{Rounds, no_such_group};
use crate::values::{Address, Group};

/// Listing this many games costs about as much as another call.
const GAMES_PER_CALL: usize = 64;

type Code = Result<Path<String>, PathRejection>;
type CodeAndNumber = Result<Path<(String, u32)>, PathRejection>;

pub(super) async fn group(
    State(app): Shared,
    Extension(address): Extension<Address>,
    code: Code,
    params: Params,
) -> Answer<GroupInfo> {
    let info = app.node.groups.info(&parse(code)?, rounds_asked(&params)?).await?;
    let info = info.ok_or_else(no_such_group)?;
    info.tournament.iter().try_for_each(|tournament| pay_for(&app, address, tournament))?;
    Ok(Json(info))
}

/// Of the latest tournament, or else of free play.
pub(super) async fn results(
    State(app): Shared,
    code: Code,
    params: Params,
) -> Result<Response, Failure> {
    let code = parse(code)?;
    let info = app.node.groups.info(&code, Rounds::Current).await?.ok_or_else(no_such_group)?;
    Ok(match info.tournament {
        Some(tournament) => csv::of_tournament(&code, &tournament, &params),
        None => {
            let standings = app.node.store.standings(&code, MAX_MEMBERS as u32).await?;
            csv::of_free_play(&code, &standings, &params)
        }
    })
}

pub(super) async fn tournaments(
    State(app): Shared,
    code: Code,
    params: Params,
) -> Answer<TournamentPage> {
    let rows = app.node.groups.tournaments(&parse(code)?, params.page()?).await?;
    let mut rows = rows.ok_or_else(no_such_group)?;
    let next = next_cursor(&mut rows, params.limit()?, |last| last.number.to_string());
    Ok(Json(TournamentPage::builder().tournaments(rows).maybe_next(next).build()))
}

pub(super) async fn tournament(
    State(app): Shared,
    Extension(address): Extension<Address>,
    path: CodeAndNumber,
    params: Params,
) -> Answer<Tournament> {
    let (_, tournament) = find(&app, path, rounds_asked(&params)?).await?;
    pay_for(&app, address, &tournament)?;
    Ok(Json(tournament))
}

pub(super) async fn tournament_results(
    State(app): Shared,
    path: CodeAndNumber,
    params: Params,
) -> Result<Response, Failure> {
    let (code, tournament) = find(&app, path, Rounds::Current).await?;
    Ok(csv::of_tournament(&code, &tournament, &params))
}

fn parse(code: Code) -> Result<Group, Refusal> {
    Group::parse(&code.map(|Path(code)| code).unwrap_or_default())
}

async fn find(
    app: &App,
    path: CodeAndNumber,
    rounds: Rounds,
) -> Result<(Group, Tournament), Refusal> {
    let unknown = || Refusal::new(ErrorCode::NotFound, "there is no such tournament");
    let Path((code, number)) = path.map_err(|_| unknown())?;
    let code = Group::parse(&code)?;
    let tournament = app.node.groups.tournament(&code, number, rounds).await?;
    Ok((code, tournament.ok_or_else(unknown)?))
}

fn rounds_asked(params: &Params) -> Result<Rounds, Refusal> {
    let only = |number: u64| Rounds::Only(number.try_into().unwrap_or(u32::MAX));
    Ok(params.number("round")?.map_or(Rounds::All, only))
}

fn pay_for(app: &App, address: Address, tournament: &Tournament) -> Result<(), Refusal> {
    app.node.limits.api_calls.spend_many(address, (tournament.games.len() / GAMES_PER_CALL) as u32)
}
