//! The final's pages, which are those of its published site with the server's frame round them.
//!
//! While a knock-out is being revealed, the pages are those of a tournament that has got only as
//! far as the last meeting revealed. So nothing on them can give a later one away.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use arena_host::notes_path;
use arena_runner::{Results, open_archive};
use arena_site::{Page, Served, Site};
use arena_store::data::{Submission, Tables, User};
use arena_store::{Archive, Entrant, GAME_FOLDER, Manifest, Store};
use arena_tournament::Pairing;
use axum::Extension;
use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use axum::response::{Html, IntoResponse, Response};
use tokio::task::block_in_place;

use super::sections::Narrowing;
use super::visitor::Visitor;
use super::{Shared, files, pages};
use crate::app::App;
use crate::contest::circumstances::{Circumstances, FinalState};
use crate::error::{Error, Result};

/// The final, as it was last read. That is done again after any change to the tables.
#[derive(Default)]
pub(crate) struct FinalCache(Mutex<Option<Arc<Final>>>);

pub(super) struct Final {
    made_from: (u64, Circumstances),
    /// All that is public.
    pub site: Site,
    /// `None` once all is public.
    pub withheld: Option<Arc<StoredFinal>>,
    /// By entrant; `None` for a house bot.
    pub owners: Vec<Option<u32>>,
    /// By path.
    pages: BTreeMap<String, Page>,
    /// By its id, each game's bout and rotation.
    games: BTreeMap<String, (usize, usize)>,
}

/// A final as it is stored. The public bouts and meetings are its first.
pub(super) struct StoredFinal {
    pub archive: Archive,
    pub results: Results,
}

impl Final {
    /// Until it has been played to the end, the error says how far it is.
    pub(super) fn of(app: &App) -> Result<Arc<Self>> {
        let made_from @ (_, circumstances) =
            app.read(|tables| Ok((tables.revision()?, Circumstances::read(&app.data, tables)?)))?;
        if !circumstances.final_state.has_results() {
            return Err(Error::no(match circumstances.final_state {
                FinalState::UnderWay => "result yet: the final is being played",
                FinalState::Interrupted => "result yet: the final was interrupted",
                _ => "result yet: the final has not been played",
            }));
        }
        block_in_place(|| {
            let mut cached = app.finale.0.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(current) = cached.clone().filter(|it| it.made_from == made_from) {
                return Ok(current);
            }
            let earlier = cached.as_ref().and_then(|it| it.withheld.clone());
            Ok(cached.insert(Self::load(app, made_from, earlier)?.into()).clone())
        })
    }

    pub(super) fn circumstances(&self) -> Circumstances {
        self.made_from.1
    }

    /// `earlier` saves reading every bout again for each meeting that is revealed.
    fn load(
        app: &App,
        made_from @ (_, circumstances): (u64, Circumstances),
        earlier: Option<Arc<StoredFinal>>,
    ) -> Result<Self> {
        let stored =
            Store::read(&app.data.final_results())?.map(|it| it.manifest()).transpose()?.flatten();
        let is_current = |it: &Arc<StoredFinal>| {
            stored.as_ref().is_some_and(|stored| {
                (&stored.round, &stored.entrants, &stored.standings)
                    == (
                        &it.archive.manifest.round,
                        &it.archive.manifest.entrants,
                        &it.archive.manifest.standings,
                    )
            })
        };
        let whole =
            earlier.filter(is_current).map_or_else(|| StoredFinal::read(app).map(Arc::new), Ok)?;
        let (mut manifest, archive) = (whole.archive.manifest.clone(), &whole.archive);
        if let (Some(count), Pairing::Stages(stages)) =
            (circumstances.revealed, &mut manifest.round.pairing)
        {
            stages.bracket.iter_mut().for_each(|it| it.truncate(count));
            manifest.standings = None;
        }
        let results = Results::of_part(archive, &manifest);
        let mut site = Site::new(app.ruleset.clone(), manifest, results);

        let read = |tables: &Tables| {
            let active = tables.active_submissions()?;
            let entries = entries_of(&site.manifest, &active);
            let owners = Vec::from_iter(entries.iter().map(|it| it.and_then(|it| it.owner)));
            let mut served =
                pages::surroundings(tables, &app.setup, &site, &owners, circumstances)?;
            let named = || {
                site.results
                    .names
                    .iter()
                    .zip(&entries)
                    .filter_map(|(name, it)| Some((name, (*it)?)))
            };
            for (name, _) in
                named().filter(|(name, it)| it.entrant.as_ref().is_some_and(|it| it.name != **name))
            {
                served.out_of_play.insert(name.clone(), "renamed");
            }
            let house_bots = named()
                .filter(|(_, it)| it.owner.is_none())
                .map(|(name, _)| name.clone())
                .collect();
            Ok::<_, Error>((served, owners, house_bots))
        };
        let (served, owners, house_bots) = app.data.read(read)?;
        // The first release's finals do not list them.
        site.manifest.house_bots = house_bots;
        let title = if site.is_partial() { "The final so far" } else { "The final" };
        site.served = Some(Served { root: "/final/".to_owned(), title, ..served });
        Ok(Self {
            made_from,
            withheld: circumstances.revealed.map(|_| whole),
            games: site.games().collect(),
            owners,
            pages: site.pages().into_iter().map(|page| (site.path(page), page)).collect(),
            site,
        })
    }

    /// Whether a file of the published site gives away no meeting that is withheld.
    fn is_public(&self, name: &str) -> bool {
        match name.split_once('/') {
            _ if self.withheld.is_none() => true,
            Some((GAME_FOLDER, _)) => true,
            Some((_, file)) => {
                file.strip_suffix(".replay").is_some_and(|it| self.games.contains_key(it))
            }
            None => false,
        }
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

/// By entrant, its version among the `active`. One that has been renamed is known by its file,
/// unless another such has the same.
fn entries_of<'a>(manifest: &Manifest, active: &'a [Submission]) -> Vec<Option<&'a Submission>> {
    let (mut entries, mut renamed) =
        (vec![None; manifest.entrants.len()], BTreeMap::<_, Vec<_>>::new());
    for version in active {
        let entrant = version
            .entrant
            .as_ref()
            .and_then(|it| manifest.entrant(&it.name).filter(|(_, old)| old.blake3 == it.blake3));
        match entrant {
            Some((entrant, _)) => entries[entrant] = Some(version),
            None => renamed.entry(&version.module.blake3).or_default().push(version),
        }
    }
    let by_file =
        |it: &Entrant| renamed.get(it.blake3.as_ref()?).filter(|it| it.len() == 1).map(|it| it[0]);
    entries
        .into_iter()
        .zip(&manifest.entrants)
        .map(|(entry, it)| entry.or_else(|| by_file(it)))
        .collect()
}

impl StoredFinal {
    fn read(app: &App) -> Result<Self> {
        let mut archive = open_archive(&app.data.final_results())?;
        if archive.manifest.standings.is_none() {
            return Err(Error::no("result yet: the final is being played"));
        }
        archive.make_public(arena_site::EDITION, true);
        Ok(Self { results: Results::of(&archive), archive })
    }
}

pub(super) async fn file(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(name): Path<String>,
    Query(narrowing): Query<Narrowing>,
    headers: HeaderMap,
) -> Result<Response> {
    // Until it has been played, the folder may already hold the secret.
    let finale = Final::of(&app)?;
    let Some(&page) = finale.pages.get(&name) else {
        if !(finale.is_public(&name) || visitor.is_organiser()) {
            return Err(Error::no("page, as far as the final has been revealed"));
        }
        if name == "standings.csv" && narrowing.is_asked_for() {
            return files::standings_of(&finale.site, &narrowing);
        }
        return files::of_folder(&app.data.final_site(), &name, headers).await;
    };
    let url = match (page, visitor.user) {
        (Page::Leaderboard, _) => {
            return Ok(Html(narrowing.leaderboard(&finale.site)?.into_string()).into_response());
        }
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
