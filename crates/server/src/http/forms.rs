//! What the pages' forms do. Each leads back to a page.

use axum::Extension;
use axum::extract::{Form, Path, Request, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;

use super::pages::Entrance;
use super::visitor::{Visitor, set_session};
use super::{Shared, pages, upload};
use crate::Credentials;
use crate::app::App;
use crate::contest::{accounts, secrets, submissions, unrated};
use crate::error::{Error, Result};
use arena_store::data::Tables;

#[derive(Deserialize)]
pub(super) struct SignIn {
    token: String,
    #[serde(flatten)]
    entrance: Entrance,
}

#[derive(Deserialize)]
pub(super) struct SignUp {
    name: String,
    code: String,
    #[serde(default)]
    next: String,
}

#[derive(Deserialize)]
pub(super) struct Number {
    number: String,
}

#[derive(Deserialize)]
pub(super) struct Opponent {
    opponent: Option<String>,
}

pub(super) async fn sign_in(
    State(app): Shared,
    headers: HeaderMap,
    Form(form): Form<SignIn>,
) -> Response {
    match app.write(|tables| accounts::sign_in(tables, &form.token)) {
        Ok(session) => (
            set_session(&app.setup, &headers, Some(session)),
            Redirect::to(form.entrance.destination()),
        )
            .into_response(),
        Err(error) => (Extension(form.entrance), error).into_response(),
    }
}

pub(super) async fn sign_up(
    State(app): Shared,
    headers: HeaderMap,
    Form(SignUp { name, code, next }): Form<SignUp>,
) -> Response {
    let form = Entrance { next, name, code };
    let welcome = hand_over(&app, &headers, "Welcome", |tables| {
        accounts::sign_up(tables, &form.name, &form.code)
    });
    welcome.unwrap_or_else(|error| (Extension(form), error).into_response())
}

pub(super) async fn new_token(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
) -> Result<Response> {
    hand_over(&app, &headers, "Your new token", |tables| {
        accounts::issue_token(tables, visitor.person()?)
    })
}

/// Makes a token, signs in with it, and shows it.
fn hand_over(
    app: &App,
    headers: &HeaderMap,
    greeting: &str,
    make: impl FnOnce(&Tables) -> Result<Credentials>,
) -> Result<Response> {
    let (session, credentials) = app.write(|tables| {
        let credentials = make(tables)?;
        Ok((accounts::sign_in(tables, &credentials.token)?, credentials))
    })?;
    Ok((set_session(&app.setup, headers, Some(session)), pages::token(app, greeting, &credentials))
        .into_response())
}

pub(super) async fn sign_out(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    headers: HeaderMap,
) -> Result<impl IntoResponse> {
    app.write(|tables| {
        Ok(tables.end_session(&secrets::digest(&visitor.session.unwrap_or_default()))?)
    })?;
    Ok((set_session(&app.setup, &headers, None), Redirect::to("/me")))
}

pub(super) async fn upload(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    request: Request,
) -> Result<Redirect> {
    Ok(back_to(upload::receive(&app, &visitor, request).await?.owner))
}

pub(super) async fn set_number(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Form(form): Form<Number>,
) -> Result<Redirect> {
    let number = Some(form.number.trim()).filter(|it| !it.is_empty()).map(str::parse).transpose();
    let number = number.map_err(|_| {
        Error::Invalid("the number must be whole, with at most 18 digits".to_owned())
    })?;
    app.write(|tables| submissions::set_number(tables, visitor.user()?.id, number))?;
    Ok(Redirect::to("/me"))
}

pub(super) async fn withdraw(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<Redirect> {
    app.write(|tables| submissions::withdraw(tables, visitor.user()?.id))?;
    Ok(Redirect::to("/me"))
}

pub(super) async fn activate(State(app): Shared, Path(id): Path<u32>) -> Result<Redirect> {
    app.write(|tables| Ok(back_to(submissions::activate(tables, &app.setup, id)?.owner)))
}

pub(super) async fn retire(State(app): Shared, Path(id): Path<u32>) -> Result<Redirect> {
    app.write(|tables| Ok(back_to(submissions::retire(tables, id)?.owner)))
}

pub(super) async fn unrated(
    State(app): Shared,
    Path(id): Path<u32>,
    Form(form): Form<Opponent>,
) -> Result<Redirect> {
    let request = app.write(|tables| {
        unrated::ask(tables, &app.setup, &app.ruleset.game, id, form.opponent.as_slice())
    })?;
    Ok(back_to(Some(request.owner)))
}

fn back_to(owner: Option<u32>) -> Redirect {
    Redirect::to(&format!("/users/{}", owner.unwrap_or_default()))
}
