//! The handlers under `/api/v1`. The guard has already decided that the visitor may use them.

use std::sync::Arc;

use arena_audit::commitment;
use arena_store::LiveBoutId;
use axum::body::Bytes;
use axum::extract::{Path, Query, Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::de::DeserializeOwned;

use super::finale::Final;
use super::sections::Narrowing;
use super::shapes::{self, Account, LISTED_BOUTS, Submission};
use super::visitor::Visitor;
use super::{Shared, upload};
use crate::contest::circumstances::FinalState;
use crate::contest::{accounts, submissions, unrated};
use crate::error::{Error, Result};
use crate::{Credentials, Extent, Overview, Revealed};

pub(super) async fn health() -> &'static str {
    "ok\n"
}

pub(super) async fn metrics(State(app): Shared) -> impl IntoResponse {
    let format = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(CONTENT_TYPE, format)], app.metrics.to_text())
}

pub(super) async fn contest(State(app): Shared) -> Result<Json<shapes::ContestJson>> {
    app.read(|tables| shapes::ContestJson::new(&app, tables).map(Json))
}

pub(super) async fn standings(
    State(app): Shared,
    Query(narrowing): Query<Narrowing>,
) -> Result<impl IntoResponse> {
    let board = app.board();
    let json = narrowing
        .entrants(&board.site)?
        .map_or(Ok(board.standings_json.clone()), |it| board.to_json(Some(it)))?;
    Ok(([(CONTENT_TYPE, "application/json")], json))
}

pub(super) async fn queue(State(app): Shared) -> Response {
    Json(Arc::as_ref(&app.queue())).into_response()
}

pub(super) async fn latest_bouts(State(app): Shared) -> Result<Json<shapes::Bouts>> {
    let bouts = app.read(|tables| Ok(tables.latest_bouts(LISTED_BOUTS)?))?;
    Ok(Json(shapes::Bouts { bouts: bouts.into_iter().map(Into::into).collect() }))
}

pub(super) async fn bout(
    State(app): Shared,
    Path(id): Path<LiveBoutId>,
) -> Result<Json<shapes::Bout>> {
    app.read(|tables| Ok(Json(tables.bout(id)?.ok_or_else(|| Error::no("bout"))?.into())))
}

pub(super) async fn finale(
    State(app): Shared,
    Query(narrowing): Query<Narrowing>,
) -> Result<Json<shapes::Final>> {
    let finale = Final::of(&app)?;
    let (site, manifest) = (&finale.site, &finale.site.manifest);
    if site.is_partial() {
        return Err(Error::no("result yet: the final is being revealed, and /final has it so far"));
    }
    let line = |(entrant, rank_in_section): (usize, _)| shapes::FinalStanding {
        standing: site.standing(entrant).clone(),
        owner: manifest.entrants[entrant].author.clone(),
        rank_in_section,
    };
    Ok(Json(shapes::Final {
        standings: site.listed(narrowing.entrants(site)?).into_iter().map(line).collect(),
        secret: manifest.round.seed.clone(),
        commitment: commitment(&app.setup.secret),
        numbers: manifest.round.numbers.clone(),
        public_value: manifest.public_value.clone(),
        outdated: finale.circumstances().final_state == FinalState::Outdated,
    }))
}

pub(super) async fn reveal(State(app): Shared, body: Bytes) -> Result<Json<Revealed>> {
    let shapes::Meetings { meetings } = parse(&body)?;
    app.organise(|it| it.reveal(Extent::Meetings(meetings))).map(Json)
}

pub(super) async fn sign_up(State(app): Shared, body: Bytes) -> Result<Json<Credentials>> {
    let shapes::SignUp { name, code } = parse(&body)?;
    app.write(|tables| accounts::sign_up(tables, &name, &code)).map(Json)
}

pub(super) async fn me(
    app: Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<Json<Account>> {
    app.read(|tables| Account::read(tables, visitor.user()?.id, visitor.person.as_ref())).map(Json)
}

pub(super) async fn account(State(app): Shared, Path(id): Path<u32>) -> Result<Json<Account>> {
    app.read(|tables| Account::read(tables, id, None)).map(Json)
}

pub(super) async fn set_number(
    app: Shared,
    visitor: Extension<Visitor>,
    body: Bytes,
) -> Result<Json<Account>> {
    let shapes::Number { number } = parse(&body)?;
    app.write(|tables| submissions::set_number(tables, visitor.user()?.id, number))?;
    me(app, visitor).await
}

pub(super) async fn withdraw(app: Shared, visitor: Extension<Visitor>) -> Result<Json<Account>> {
    app.write(|tables| submissions::withdraw(tables, visitor.user()?.id))?;
    me(app, visitor).await
}

pub(super) async fn upload(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    request: Request,
) -> Result<(StatusCode, Json<Submission>)> {
    Ok((StatusCode::ACCEPTED, Json(upload::receive(&app, &visitor, request).await?.into())))
}

pub(super) async fn submission(
    State(app): Shared,
    Path(id): Path<u32>,
) -> Result<Json<Submission>> {
    app.read(|tables| Ok(Json(submissions::by_id(tables, id)?.into())))
}

pub(super) async fn activate(State(app): Shared, Path(id): Path<u32>) -> Result<Json<Submission>> {
    app.write(|tables| Ok(Json(submissions::activate(tables, &app.setup, id)?.into())))
}

pub(super) async fn retire(State(app): Shared, Path(id): Path<u32>) -> Result<Json<Submission>> {
    app.write(|tables| Ok(Json(submissions::retire(tables, id)?.into())))
}

pub(super) async fn unrated(
    State(app): Shared,
    Path(id): Path<u32>,
    body: Bytes,
) -> Result<Json<shapes::Request>> {
    let shapes::Opponents { opponents } = parse(&body)?;
    app.write(|tables| {
        Ok(Json(unrated::ask(tables, &app.setup, &app.ruleset.game, id, &opponents)?.into()))
    })
}

pub(super) async fn overview(State(app): Shared) -> Result<Json<Overview>> {
    app.read(|tables| Overview::new(&app.data, tables)).map(Json)
}

/// Whatever type the body claims to be, since `curl -d` calls everything a form.
pub(super) fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(arena_text::without_bom(body)).map_err(|it| {
        Error::Invalid(format!("the body is not the JSON that this route takes: {it}"))
    })
}
