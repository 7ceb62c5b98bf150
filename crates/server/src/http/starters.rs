//! The starter bots for the contest's game, and the organiser's builds of arena.

use arena_host::GameInfo;
use arena_kits::Language;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use tokio::task::block_in_place;

use super::{Shared, files};
use crate::error::{Error, Result};

/// What the editor opens on.
pub(crate) fn starter_for_editor(game: &GameInfo) -> String {
    match game.source {
        Some(_) => include_str!("starter.red").to_owned(),
        None => {
            Language::named("python").expect("it has a kit").starter(&game.name, &game.starters)
        }
    }
}

pub(super) async fn starter(
    State(app): Shared,
    Path(name): Path<String>,
) -> Result<impl IntoResponse> {
    let game = &app.ruleset.game;
    let contents = match name.strip_suffix(".tar.gz").and_then(Language::named) {
        Some(language) if game.source.is_none() => {
            block_in_place(|| language.archive(&game.name, &game.starters))
        }
        None if game.source.is_some() && name == format!("mine.{}", game.extension()) => {
            starter_for_editor(game).into_bytes()
        }
        _ => return Err(Error::no("starter")),
    };
    Ok((files::as_attachment(&name), contents))
}

pub(super) async fn build(
    State(app): Shared,
    Path(name): Path<String>,
    headers: HeaderMap,
) -> Result<Response> {
    let build = app.welcome.builds().into_iter().find(|it| it.0 == name);
    files::download(&build.ok_or_else(|| Error::no("build"))?.1, &name, headers).await
}
