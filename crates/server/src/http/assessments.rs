//! A contestant's own result in a checkpoint, and its games. Nobody else's are among them.

use arena_host::notes_path;
use arena_referee::GameRecord;
use arena_runner::Results;
use arena_site::layout::{figures, isolated, isolated_text, record_text};
use arena_site::{Frame, Page, Served, Site};
use arena_store::data::{Assessment, AssessmentResult, Checkpoint, Person, Setup, Tables};
use arena_store::{Entrant, Manifest, Store};
use arena_text::counted;
use arena_tournament::gauntlet::Gauntlet;
use arena_tournament::{Pairing, Record};
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use axum::response::{Html, IntoResponse, Response};
use maud::{Markup, html};
use tokio::task::block_in_place;

use super::{Shared, files, pages};
use crate::app::App;
use crate::contest::clock::spell;
use crate::contest::{opening, submissions};
use crate::error::{Error, Result};

/// An assessment that has its result.
pub(super) struct Mark {
    pub checkpoint: Checkpoint,
    pub assessment: Assessment,
    pub result: AssessmentResult,
}

impl Mark {
    /// A `person` has those of whichever teams they were in. Without one, they are the `user`'s.
    pub(super) fn all(tables: &Tables, user: u32, person: Option<&Person>) -> Result<Vec<Self>> {
        let assessments = person.map_or_else(
            || tables.assessments_of_user(user),
            |it| tables.assessments_of_person(it.id),
        )?;
        assessments.into_iter().filter_map(|it| Self::of(tables, it).transpose()).collect()
    }

    fn of(tables: &Tables, assessment: Assessment) -> Result<Option<Self>> {
        let checkpoint = tables.checkpoint(assessment.checkpoint)?;
        Ok(checkpoint.zip(assessment.result.clone()).map(|(checkpoint, result)| Self {
            checkpoint,
            assessment,
            result,
        }))
    }

    pub(super) fn url(&self) -> String {
        format!("/assessments/{}", self.assessment.id)
    }

    /// Each opponent's name, and the record against it. A game for one has none.
    pub(super) fn against(&self) -> impl Iterator<Item = (&str, Record)> {
        let names = self.checkpoint.opponents.iter().map(|it| &*it.entrant.name);
        names.zip(self.result.against.iter().copied()).filter(|(_, record)| record.bouts() > 0)
    }

    /// Such as "7.5 of 12 points".
    pub(super) fn points(&self) -> String {
        let (points, Checkpoint { opponents, schedule, .. }) =
            (self.result.standing.points, &self.checkpoint);
        match schedule.seats {
            1 => format!("A mean score of {points}"),
            _ => format!(
                "{points} of {}",
                counted(opponents.len() * schedule.positions as usize, "point")
            ),
        }
    }

    /// The checkpoint, as if this were its only contestant. Also gives that one's number there.
    fn site(&self, app: &App) -> Result<(Site, usize)> {
        let (own, gone) = (&self.assessment.competitor.entrant, || {
            Error::no("result: the checkpoint's folder lacks it")
        });
        let store =
            Store::read(&app.data.checkpoint_results(&self.checkpoint.name))?.ok_or_else(gone)?;
        let mut manifest = Manifest {
            refused: Vec::new(),
            standings: None,
            ..store.manifest()?.ok_or_else(gone)?
        };
        let is_own = |it: &Entrant| (&it.name, &it.blake3) == (&own.name, &own.blake3);
        manifest.entrants.retain(|it| is_own(it) || manifest.house_bots.contains(&it.name));
        let entrant = manifest.entrants.iter().position(is_own).ok_or_else(gone)?;
        let house = (0..manifest.entrants.len()).filter(|&it| it != entrant).collect();
        manifest.round.pairing = Pairing::Gauntlet(Gauntlet { house });

        let mut results = Results::read(&manifest, &store)?;
        results
            .bouts
            .iter_mut()
            .flat_map(|it| &mut it.games)
            .for_each(|it| *it = GameRecord::public(it));
        let ruleset = match manifest.terms == app.setup.terms {
            true => app.ruleset.clone(),
            false => opening::ruleset_in(
                &app.host,
                &app.data,
                &Setup { terms: manifest.terms.clone(), ..app.setup.clone() },
            )?,
        };
        let mut site = Site::new(ruleset, manifest, results);
        let tabs = app.board().site.served.clone().unwrap_or_default().tabs;
        site.served = Some(Served {
            root: format!("{}/", self.url()),
            tabs,
            has_bouts_only: true,
            ..Served::default()
        });
        Ok((site, entrant))
    }
}

fn load(app: &App, id: u32) -> Result<(Mark, Site, usize)> {
    let mark =
        app.read(|tables| tables.assessment(id)?.map_or(Ok(None), |it| Mark::of(tables, it)))?;
    let mark = mark.ok_or_else(|| Error::no("result yet"))?;
    block_in_place(|| mark.site(app)).map(|(site, entrant)| (mark, site, entrant))
}

pub(super) async fn page(State(app): Shared, Path(id): Path<u32>) -> Result<Html<String>> {
    let (mark, site, entrant) = load(&app, id)?;
    let (competitor, standing) = (&mark.assessment.competitor, &mark.result.standing);
    let version = app
        .read(|tables| submissions::by_id(tables, competitor.submission.unwrap_or_default()))?
        .version;
    let list = |bouts: &[usize]| pages::bouts_of_site(&site, bouts);
    let content = html! {
        h1 { "Checkpoint " (mark.checkpoint.name) }
        p.lead { "Version " (version) " of " (isolated(&competitor.entrant.name)) " · taken at " (spell(mark.checkpoint.taken)) }
        (figures([("Result", html! { (mark.points()) }), ("Faults", html! { (standing.faults) small { "in " (counted(standing.games as usize, "game")) } })]))
        p.note { "Every contestant had the same opponents and positions. The viewer shows you your own bot’s log and drawings." }
        @if !site.has_opponents() { (list(&site.bouts_of[entrant])) }
        @for (name, record) in mark.against() {
            h2 { "Against " (isolated(name)) " " small { (record_text(&record)) } }
            @if let Some((opponent, _)) = site.manifest.entrant(name) { (list(site.bouts_between(entrant, opponent))) }
        }
    };
    Ok(pages::frame(&app, Frame::Still, "/me", &isolated_text(&mark.checkpoint.name), content))
}

/// A bout's or a game's page, a replay, or the contestant's own notes.
pub(super) async fn file(
    State(app): Shared,
    Path((id, name)): Path<(u32, String)>,
    headers: HeaderMap,
) -> Result<Response> {
    let (mark, site, entrant) = load(&app, id)?;
    for &bout in &site.bouts_of[entrant] {
        if name == site.path(Page::Bout(bout)) {
            return Ok(Html(site.render(Page::Bout(bout)).into_string()).into_response());
        }
        for rotation in 0..site.results.bouts[bout].games.len() {
            let (game, replay_name) =
                (site.results.game_id(bout, rotation), site.results.replay_name(bout, rotation));
            let replay = app.data.checkpoint_results(&mark.checkpoint.name).join(&replay_name);
            let notes_name = format!("notes/{game}");
            if name == replay_name {
                return files::download(&replay, &format!("{game}.replay"), headers).await;
            } else if name == notes_name {
                let seating = site.results.bouts[bout].fixture.seating(rotation);
                let seats = Vec::from_iter((0..seating.len()).filter(|&it| seating[it] == entrant));
                return files::notes_of_seats(&notes_path(&replay), &seats, &game);
            } else if name == site.path(Page::Game(bout, rotation)) {
                let notes =
                    notes_path(&replay).is_file().then(|| format!("{}/{notes_name}", mark.url()));
                return Ok(Html(
                    site.render_with_notes(Page::Game(bout, rotation), notes.as_deref())
                        .into_string(),
                )
                .into_response());
            }
        }
    }
    Err(Error::no("page"))
}

/// For a contestant's own page.
pub(super) fn list(marks: &[Mark]) -> Markup {
    html! { @if !marks.is_empty() {
        h2 { "Checkpoints" }
        ul.panel.rows { @for mark in marks.iter().rev() {
            li id={ "assessment-" (mark.assessment.id) } {
                a href=(mark.url()) { (mark.checkpoint.name) }
                div.spread {
                    strong { (mark.points()) }
                    span.muted { @for (index, (name, it)) in mark.against().enumerate() { @if index > 0 { " · " } (record_text(&it)) " against " (isolated(name)) } }
                }
            }
        } }
    } }
}
