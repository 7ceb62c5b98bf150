//! The final's pages, which are those of its published site with the server's frame round them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use arena_host::notes_path;
use arena_runner::{Results, open_archive};
use arena_site::{Page, Served, Site};
use arena_store::data::{Tables, User};
use axum::Extension;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::{Html, IntoResponse, Redirect, Response};
use tokio::task::block_in_place;

use super::visitor::Visitor;
use super::{Shared, files, pages};
use crate::app::App;
use crate::contest::stage::{FinalState, Stage};
use crate::error::{Error, Result};

/// The final, as it was last read. That is done again after any change to the tables.
#[derive(Default)]
pub(crate) struct FinalCache(Mutex<Option<Arc<Final>>>);

pub(super) struct Final {
    made_from: (u64, Stage),
    pub site: Site,
    /// By entrant; `None` for a house bot.
    pub owners: Vec<Option<u32>>,
    /// By path.
    pages: BTreeMap<String, Page>,
    /// By its id, each game's bout and rotation.
    games: BTreeMap<String, (usize, usize)>,
}

impl Final {
    /// Until it has been played to the end, the error says how far it is.
    pub(super) fn of(app: &App) -> Result<Arc<Self>> {
        let made_from @ (_, stage) =
            app.read(|tables| Ok((tables.revision()?, Stage::read(&app.data, tables)?)))?;
        if !stage.final_state.has_results() {
            return Err(Error::no(match stage.final_state {
                FinalState::UnderWay => "page yet: the final is being played",
                FinalState::Interrupted => "page yet: the final was interrupted",
                _ => "page yet: the final has not been played",
            }));
        }
        block_in_place(|| {
            let mut cached = app.finale.0.lock().unwrap_or_else(PoisonError::into_inner);
            match cached.clone().filter(|it| it.made_from == made_from) {
                Some(it) => Ok(it),
                None => Ok(cached.insert(Self::load(app, made_from)?.into()).clone()),
            }
        })
    }

    fn load(app: &App, made_from: (u64, Stage)) -> Result<Self> {
        let mut archive = open_archive(&app.data.final_results())?;
        archive.make_public(arena_site::EDITION, true);
        let mut site =
            Site::new(app.ruleset.clone(), archive.manifest.clone(), Results::of(&archive));
        let read = |tables: &Tables| {
            Ok::<_, Error>((
                tables.active_submissions()?,
                pages::surroundings(tables, &site, made_from.1)?,
            ))
        };
        let (entries, served) = app.data.read(read)?;
        let owners: BTreeMap<_, _> =
            entries.into_iter().filter_map(|it| Some((it.entrant?.name, it.owner))).collect();
        // The first release's finals do not list them.
        site.manifest.house_bots =
            owners.iter().filter(|it| it.1.is_none()).map(|it| it.0.clone()).collect();
        site.served = Some(Served { root: "/final/", title: "The final", ..served });
        let game = |page| match page {
            Page::Game(bout, rotation) => {
                Some((site.results.game_id(bout, rotation), (bout, rotation)))
            }
            _ => None,
        };
        Ok(Self {
            made_from,
            games: site.pages().into_iter().filter_map(game).collect(),
            owners: site.results.names.iter().map(|name| *owners.get(name)?).collect(),
            pages: site.pages().into_iter().map(|page| (site.path(page), page)).collect(),
            site,
        })
    }

    /// The file with the logs of a game, and the seats in it that `user` may see.
    fn notes(&self, app: &App, id: &str, user: &User) -> Option<(PathBuf, Vec<usize>)> {
        let &(bout, rotation) = self.games.get(id)?;
        let seating = self.site.results.bouts[bout].fixture.seating(rotation);
        let is_theirs =
            |&seat: &usize| user.is_organiser || self.owners[seating[seat]] == Some(user.id);
        let replay = app.data.final_results().join(self.site.results.replay_name(bout, rotation));
        Some((notes_path(&replay), (0..seating.len()).filter(is_theirs).collect()))
    }
}

pub(super) async fn entrance() -> Redirect {
    Redirect::to("/final/index.html")
}

pub(super) async fn file(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(name): Path<String>,
    headers: HeaderMap,
) -> Result<Response> {
    // Until it has been played, the folder may already hold the secret.
    let finale = Final::of(&app)?;
    let Some(&page) = finale.pages.get(&name) else {
        return files::of_folder(&app.data.final_site(), &name, headers).await;
    };
    let url = match (page, visitor.user) {
        (Page::Game(bout, rotation), Some(user)) => {
            let id = finale.site.results.game_id(bout, rotation);
            let notes = finale.notes(&app, &id, &user);
            notes
                .filter(|(path, seats)| !seats.is_empty() && path.is_file())
                .map(|_| format!("/api/v1/final/games/{id}/notes"))
        }
        _ => None,
    };
    Ok(Html(block_in_place(|| finale.site.render_with_notes(page, url.as_deref())).into_string())
        .into_response())
}

pub(super) async fn notes(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
) -> Result<impl IntoResponse> {
    let notes = Final::of(&app)?.notes(&app, &id, visitor.user()?);
    match notes.ok_or_else(|| Error::no("game"))? {
        (_, seats) if seats.is_empty() => Err(Error::Forbidden(
            "this is only for those who played in it, and the organiser".to_owned(),
        )),
        (path, seats) => files::notes_of_seats(&path, &seats, &id),
    }
}
