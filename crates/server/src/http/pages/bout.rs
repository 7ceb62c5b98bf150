//! The pages of one bout and its games, which outlast its place in the standings.

use arena_host::notes_path;
use arena_runner::Results;
use arena_site::{Live, Site};
use arena_store::data::LiveBout;
use arena_tournament::{Bout, Fixture};
use axum::Extension;
use axum::extract::{Path, State};
use axum::response::{Html, Response};

use super::{Page, bout_label, embedded};
use crate::app::App;
use crate::contest::names::Names;
use crate::error::Result;
use crate::http::Shared;
use crate::http::files::GameId;
use crate::http::visitor::Visitor;
use crate::ladder;

pub(crate) async fn bout(State(app): Shared, Path(file): Path<String>) -> Result<Page> {
    let first_game = format!("{}-0", file.trim_end_matches(".html"));
    let id = app.read(|tables| GameId::find(tables, &first_game))?;
    Ok(Html(site_of(&app, id.bout).render(arena_site::Page::Bout(0)).into_string()))
}

pub(crate) async fn game(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(file): Path<String>,
) -> Result<Page> {
    let id = app.read(|tables| GameId::find(tables, &file))?;
    let shows_notes = visitor.user.is_some_and(|user| !id.seats_of(&user).is_empty())
        && notes_path(&app.data.replay_path(id.bout.id, id.game)).is_file();
    let (name, site) = (id.bout.id.game(id.game), site_of(&app, id.bout));
    let notes = shows_notes.then(|| format!("/api/v1/games/{name}/notes"));
    Ok(Html(
        site.render_with_notes(arena_site::Page::Game(0, id.game), notes.as_deref()).into_string(),
    ))
}

/// One game in the viewer alone, with no logs.
pub(crate) async fn watch(State(app): Shared, Path(id): Path<String>) -> Result<Response> {
    let (replay, names) = app.read(|tables| GameId::find(tables, &id))?.replay_and_names();
    Ok(embedded(replay, None, &names))
}

fn site_of(app: &App, bout: LiveBout) -> Site {
    let (board, label) = (app.board(), bout_label(&bout));
    // In an unrated bout one bot may have several seats.
    let (mut names, mut seated) = (Names::default(), bout.competitors);
    for it in &mut seated {
        it.entrant.name = names.claim_like(&it.entrant.name);
    }
    let competitors = ladder::by_name(seated.clone());
    let entrants = seated
        .iter()
        .map(|seat| competitors.partition_point(|it| it.entrant.name < seat.entrant.name));
    let played = Bout {
        fixture: Fixture { entrants: entrants.collect(), position: bout.number },
        games: bout.games,
        verdict: bout.verdict,
    };

    let manifest = ladder::manifest(&app.setup, &competitors);
    let results = Results::of_ladder(
        &manifest,
        [(bout.id, played)].into_iter(),
        arena_tournament::ladder::table,
    );
    let is_absent = |&entrant: &usize| {
        board.site.manifest.entrant(&competitors[entrant].entrant.name).is_none()
    };
    let mut site = Site::new(app.ruleset.clone(), manifest, results);
    site.served.clone_from(&board.site.served);
    site.live = Some(Live {
        bout_label: Some(label),
        absent: (0..competitors.len()).filter(is_absent).collect(),
        ..board.site.live.clone().unwrap_or_default()
    });
    site
}
