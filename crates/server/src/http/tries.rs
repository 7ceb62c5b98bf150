//! The routes behind the editor's button Try.

use arena_runner::report::GameJson;
use arena_text::excerpt;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::visitor::Visitor;
use super::{Shared, api, files, pages};
use crate::contest::circumstances::Circumstances;
use crate::contest::opponents;
use crate::error::{Error, Result};
use crate::play::tries::{self, TryRequest, TryResult};

#[derive(Deserialize, JsonSchema)]
pub(super) struct TryBody {
    /// A Python script, or in `corewar` a warrior.
    source: String,
    /// The submission's id of a house bot or of one of your versions, or `builtin:NAME`. By default the first house bot.
    opponent: Option<String>,
    /// Decides the start, and your seat.
    #[serde(default)]
    position: u32,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Tried {
    /// `played`, `refused` if the source does not load, or `stopped`.
    status: &'static str,
    /// Why it was refused or stopped.
    reason: Option<String>,
    /// Your seat, if it was played.
    seat: Option<usize>,
    /// As `arena play --json` prints it, if it was played.
    game: Option<Value>,
}

pub(super) async fn play(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    body: Bytes,
) -> Result<Json<Tried>> {
    let (user, TryBody { source, opponent, position }) = (visitor.user()?, api::parse(&body)?);

    let choices = app.read(|tables| {
        Circumstances::read(&app.data, tables)?.check_may_try(&app.setup, Some(user))?;
        opponents::for_tries(tables, &app.ruleset.game, user.id)
    })?;
    let chosen = choices
        .into_iter()
        .find(|it| opponent.as_ref().is_none_or(|key| *key == opponents::key(it)));
    let chosen = chosen.ok_or_else(|| {
        let key = excerpt(opponent.unwrap_or_default(), 100);
        Error::Invalid(format!("the opponent {key:?} is not a house bot, a built-in bot or an accepted version of yours"))
    })?;
    let opponent = Some(chosen).filter(|_| app.setup.schedule.seats > 1);

    let unplayed = |status, reason| Tried { status, reason: Some(reason), seat: None, game: None };
    Ok(Json(
        match tries::play(
            app,
            TryRequest { person: visitor.person()?.id, source, opponent, position },
        )
        .await?
        {
            TryResult::Refused(reason) => unplayed("refused", reason),
            TryResult::Stopped(reason) => unplayed("stopped", reason),
            TryResult::Played(record, kept) => {
                // A house bot's log is the organiser's.
                let mut shown = record.public();
                shown.seats[kept.seat].clone_from(&record.seats[kept.seat]);
                let game = json!(GameJson::new(&shown, &kept.names));
                Tried { status: "played", reason: None, seat: Some(kept.seat), game: Some(game) }
            }
        },
    ))
}

pub(super) async fn replay(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<Response> {
    let kept = app.tries.last_of(visitor.person()?.id)?;
    files::download(&kept.replay(), "try.replay", HeaderMap::new()).await
}

pub(super) async fn notes(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<impl IntoResponse> {
    let kept = app.tries.last_of(visitor.person()?.id)?;
    files::notes_of_seats(&kept.notes(), &[kept.seat], "try")
}

pub(super) async fn page(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<impl IntoResponse> {
    let kept = app.tries.last_of(visitor.person()?.id)?;
    let notes = kept.notes().is_file().then(|| "/api/v1/me/try/notes".to_owned());
    Ok(pages::embedded("/api/v1/me/try/replay".to_owned(), notes, &kept.names))
}
