//! What the forms on the organiser's pages do.

use arena_site::Frame;
use arena_site::layout::isolated;
use axum::extract::{Form, Path, Query, State};
use axum::response::{Html, IntoResponse, Redirect};
use maud::html;
use serde::Deserialize;
use tokio::task::block_in_place;

use super::{Shared, files, pages};
use crate::contest::{checkpoints, deadline};
use crate::error::{Error, Result};
use crate::play::checkpoint;
use crate::{CheckpointOptions, Destination, Whom};

#[derive(Deserialize)]
pub(crate) struct MarksOf {
    pub checkpoint: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct NewCheckpoint {
    name: String,
    positions: u32,
    #[serde(default)]
    against: String,
}

#[derive(Deserialize)]
pub(super) struct Extension {
    when: String,
    /// What a second button sends.
    instead: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Details {
    name: String,
    team: Option<String>,
    section: String,
}

pub(super) async fn pause(State(app): Shared) -> Result<Redirect> {
    app.organise(|it| it.pause(true)).map(|()| Redirect::to("/organiser"))
}

pub(super) async fn resume(State(app): Shared) -> Result<Redirect> {
    app.organise(|it| it.pause(false)).map(|()| Redirect::to("/organiser"))
}

pub(super) async fn take_checkpoint(
    State(app): Shared,
    Form(form): Form<NewCheckpoint>,
) -> Result<Redirect> {
    let name = form.name.trim().to_owned();
    if app
        .read(|tables| Ok(tables.checkpoints()?))?
        .iter()
        .any(|it| it.name.eq_ignore_ascii_case(&name))
    {
        return Err(Error::Conflict(format!(
            "the checkpoint {name} has been taken already; choose another name"
        )));
    }
    let against = Vec::from_iter(Some(form.against).filter(|it| !it.is_empty()));
    let options = CheckpointOptions {
        name,
        against,
        positions: Some(form.positions),
        ..CheckpointOptions::default()
    };
    block_in_place(|| checkpoint::begin(app, options))
        .map(|()| Redirect::to("/organiser#checkpoints"))
}

pub(super) async fn resume_checkpoint(
    State(app): Shared,
    Path(name): Path<String>,
) -> Result<Redirect> {
    let name = app.read(|tables| checkpoints::called(tables, &name))?.name;
    let options = CheckpointOptions { name, ..CheckpointOptions::default() };
    block_in_place(|| checkpoint::begin(app, options))
        .map(|()| Redirect::to("/organiser#checkpoints"))
}

pub(super) async fn marks(
    State(app): Shared,
    Query(of): Query<MarksOf>,
) -> Result<impl IntoResponse> {
    let marks =
        block_in_place(|| app.organiser().marks(&app.ruleset.game, of.checkpoint.as_deref()))?;
    Ok((
        files::as_attachment(&format!(
            "marks-{}.csv",
            of.checkpoint.as_deref().unwrap_or(marks.from)
        )),
        marks.csv,
    ))
}

pub(super) async fn new_token(State(app): Shared, Path(id): Path<u32>) -> Result<Html<String>> {
    let credentials = app.organise(|it| it.new_token(Whom::Person(id), |_| Ok(())))?;
    let content = html! {
        h1 { "A new token for " (isolated(&credentials.name)) }
        p { strong { "Pass it on now," } " since the server cannot show it later." }
        pre.panel.token { code { (credentials.token) } }
        p { a href="/organiser#people" { "Back to all people" } }
    };
    Ok(pages::frame(&app, Frame::Still, "/me", "A new token", content))
}

pub(super) async fn extend(
    State(app): Shared,
    Path(id): Path<u32>,
    Form(form): Form<Extension>,
) -> Result<Redirect> {
    app.write(|tables| {
        match deadline::set(tables, &form.instead.unwrap_or(form.when), Some(Whom::Person(id)))?
            .warning
        {
            Some(reason) => Err(Error::Conflict(reason)),
            None => Ok(back_to(id)),
        }
    })
}

pub(super) async fn disqualify(State(app): Shared, Path(id): Path<u32>) -> Result<Redirect> {
    app.organise(|it| it.disqualify(Whom::Person(id), true)).map(|_| back_to(id))
}

pub(super) async fn requalify(State(app): Shared, Path(id): Path<u32>) -> Result<Redirect> {
    app.organise(|it| it.disqualify(Whom::Person(id), false)).map(|_| back_to(id))
}

/// It says what changed, since a move can withdraw bots.
pub(super) async fn edit(
    State(app): Shared,
    Path(id): Path<u32>,
    Form(form): Form<Details>,
) -> Result<Html<String>> {
    let to = Destination { team: form.team, section: Some(form.section) };
    let changes = app.organise(|it| it.change_person(Whom::Person(id), Some(&form.name), &to))?;
    let content = html! {
        h1 { "Saved" }
        div.panel.notice { @for change in &changes { p { (isolated(change)) } } @if changes.is_empty() { "That changes nothing." } }
        p.controls { a href={ "/organiser/people/" (id) } { "Back to this person" } a href="/organiser#people" { "All people" } }
    };
    Ok(pages::frame(&app, Frame::Still, "/me", "Saved", content))
}

fn back_to(person: u32) -> Redirect {
    Redirect::to(&format!("/organiser/people/{person}"))
}
