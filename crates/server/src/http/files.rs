//! Downloads: assets, replays, notes, uploads and the final's site.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path as FilePath;

use arena_host::notes_path;
use arena_referee::replay::Notes;
use arena_runner::KeptInterpreters;
use arena_site::Site;
use arena_site::viewer::{ASSETS, LIVE_ASSETS};
use arena_store::data::{LiveBout, Subfolder, Tables, User};
use arena_tournament::{Fixture, export};
use axum::Extension;

use axum::extract::{Path, Query, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_DISPOSITION, CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::http::{HeaderMap, Request, StatusCode};
use axum::response::{IntoResponse, Response};

use tokio::task::block_in_place;
use tower_http::services::ServeFile;

use super::Shared;
use super::sections::Narrowing;
use super::visitor::Visitor;

use crate::contest::submissions;
use crate::error::{Error, Result};

/// One game of a stored bout.
pub(super) struct GameId {
    pub bout: LiveBout,
    pub game: usize,
}

impl GameId {
    /// `text` is `BOUT-GAME`, and may end as a file's name does.
    pub(super) fn find(tables: &Tables, text: &str) -> Result<Self> {
        let parts = text.split('.').next().and_then(|it| it.split_once('-'));
        let parts = parts.and_then(|(bout, game)| Some((bout.parse().ok()?, game.parse().ok()?)));
        let missing = || Error::no("game; old ones are deleted when space runs short");
        let (id, game) = parts.ok_or_else(missing)?;
        let bout = tables.bout(id)?.filter(|it| game < it.games.len()).ok_or_else(missing)?;
        Ok(Self { bout, game })
    }

    /// The URL of its replay, and its bots' names by seat.
    pub(super) fn replay_and_names(&self) -> (String, Vec<String>) {
        let Self { bout, game } = self;
        let seating = Fixture::of_seats(bout.competitors.len()).seating(*game).into_iter();
        (
            format!("/replays/{}.replay", bout.id.game(*game)),
            seating.map(|it| bout.competitors[it].entrant.name.clone()).collect(),
        )
    }

    /// The seats whose logs and drawings `user` may see.
    pub(super) fn seats_of(&self, user: &User) -> Vec<usize> {
        let seating = Fixture::of_seats(self.bout.competitors.len()).seating(self.game);
        let is_theirs = |&seat: &usize| {
            user.is_organiser || self.bout.competitors[seating[seat]].owner == Some(user.id)
        };
        (0..seating.len()).filter(is_theirs).collect()
    }
}

pub(super) async fn asset(Path(name): Path<String>, headers: HeaderMap) -> Result<Response> {
    let mut assets = ASSETS.iter().chain(&LIVE_ASSETS);
    let (_, bytes) = assets
        .find(|(path, _)| path.strip_prefix("assets/") == Some(&name))
        .ok_or_else(|| Error::no("file"))?;
    let tag = format!("\"{}\"", arena_site::EDITION);
    let caching = [(ETAG, &*tag), (CACHE_CONTROL, "no-cache")];
    Ok(match headers.get(IF_NONE_MATCH) {
        Some(cached) if *cached == tag => (StatusCode::NOT_MODIFIED, caching).into_response(),
        _ => (caching, [(CONTENT_TYPE, media_type(&name))], *bytes).into_response(),
    })
}

pub(super) async fn standings(
    State(app): Shared,
    Query(narrowing): Query<Narrowing>,
) -> Result<Response> {
    standings_of(&app.board().site, &narrowing)
}

pub(super) fn standings_of(site: &Site, narrowing: &Narrowing) -> Result<Response> {
    let listed =
        site.listed(narrowing.entrants(site)?).into_iter().map(|(it, _)| site.standing(it).clone());
    Ok((
        [(CONTENT_TYPE, media_type("standings.csv"))],
        export::standings_csv(&Vec::from_iter(listed)),
    )
        .into_response())
}

pub(super) async fn replay(
    State(app): Shared,
    Path(id): Path<String>,
    headers: HeaderMap,
) -> Result<Response> {
    let GameId { bout, game } = app.read(|tables| GameId::find(tables, &id))?;
    download(
        &app.data.replay_path(bout.id, game),
        &format!("{}.replay", bout.id.game(game)),
        headers,
    )
    .await
}

pub(super) async fn notes(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse> {
    let id = app.read(|tables| GameId::find(tables, &id))?;
    let path = notes_path(&app.data.replay_path(id.bout.id, id.game));
    notes_of_seats(&path, &id.seats_of(visitor.user()?), &id.bout.id.game(id.game))
}

/// A download with only what `seats` wrote in the notes at `path`. `game` names it.
pub(super) fn notes_of_seats(path: &FilePath, seats: &[usize], game: &str) -> Result<Response> {
    let notes =
        block_in_place(|| Notes::of_seats(File::open(path)?, seats)).map_err(
            |error| match error.kind() {
                ErrorKind::NotFound => {
                    Error::no("file: no bot logged or drew anything in that game")
                }
                _ => Error::host(format!("{}: {error}", path.display())),
            },
        )?;
    Ok((as_attachment(&format!("{game}.notes")), notes).into_response())
}

pub(super) async fn module(
    State(app): Shared,
    Path(id): Path<u32>,
    headers: HeaderMap,
) -> Result<Response> {
    let submission = app.read(|tables| submissions::by_id(tables, id))?;
    let name = format!("bot-{id}.{}", submission.module.extension);
    download(&app.data.upload_path(Subfolder::Modules, &submission.module), &name, headers).await
}

pub(super) async fn game(State(app): Shared) -> Result<impl IntoResponse> {
    let game = &app.ruleset.game;
    let file = game.file().ok_or_else(|| Error::no("file: this game is built into arena"))?;
    let stem = game.name.replace(|it: char| !it.is_ascii_alphanumeric(), "_");
    Ok((as_attachment(&format!("{stem}.{}", file.extension())), file.contents.clone()))
}

pub(super) async fn interpreter(State(app): Shared, headers: HeaderMap) -> Result<Response> {
    if app.ruleset.game.source.is_some() {
        return Err(Error::no("file: this game takes no scripts"));
    }
    let interpreter = block_in_place(|| app.host.interpreter(&app.ruleset))
        .map_err(|it| Error::no_interpreter(&it))?;
    let path = KeptInterpreters::new(app.data.dir()).path(&interpreter.hash());
    download(&path.ok_or_else(|| Error::no("file"))?, "python.wasm", headers).await
}

pub(super) async fn source(
    State(app): Shared,
    Path(id): Path<u32>,
    headers: HeaderMap,
) -> Result<Response> {
    let source = app.read(|tables| submissions::by_id(tables, id))?.source;
    let source =
        source.ok_or_else(|| Error::no("file: that version came with no source archive"))?;
    let name = format!("source-{id}.{}", source.extension);
    download(&app.data.upload_path(Subfolder::Sources, &source), &name, headers).await
}

/// A file of the published site in `dir`.
pub(super) async fn of_folder(dir: &FilePath, name: &str, headers: HeaderMap) -> Result<Response> {
    let is_plain = |part: &str| {
        part.starts_with(|it: char| it.is_ascii_alphanumeric())
            && part.bytes().all(|it| it.is_ascii_alphanumeric() || b"-.".contains(&it))
    };
    let path = dir.join(name);
    if !(name.split('/').all(is_plain) && path.is_file()) {
        return Err(Error::no("page"));
    }
    Ok(([(CONTENT_TYPE, media_type(name))], send_file(&path, headers).await?).into_response())
}

pub(super) async fn download(path: &FilePath, name: &str, headers: HeaderMap) -> Result<Response> {
    Ok((as_attachment(name), send_file(path, headers).await?).into_response())
}

/// So that no browser shows a contestant's file as a page of this site.
pub(super) fn as_attachment(name: &str) -> [(axum::http::HeaderName, String); 2] {
    [
        (CONTENT_TYPE, media_type("").to_owned()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ]
}

/// `headers` are the request's, which may ask for a part of the file.
async fn send_file(path: &FilePath, headers: HeaderMap) -> Result<Response> {
    let mut request = Request::new(());
    *request.headers_mut() = headers;
    let response = ServeFile::new(path).try_call(request).await;
    Ok(response
        .map_err(|error| Error::host(format!("{}: {error}", path.display())))?
        .into_response())
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("csv") => "text/csv; charset=utf-8",
        Some("json") => "application/json",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
