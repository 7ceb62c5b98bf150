//! The page round the editor, which is `viewer/src/editor`.

use std::fs;

use arena_audit::commitment;
use arena_site::Frame;
use arena_site::layout::isolated_text;
use arena_store::data::{Competitor, Subfolder, Submission};
use arena_tournament::Format;
use axum::Extension;
use axum::extract::State;
use maud::{Markup, html};
use serde_json::json;
use tokio::task::{block_in_place, spawn_blocking};

use super::surroundings::banner;
use super::{Page, frame};
use crate::app::App;
use crate::contest::circumstances::Circumstances;
use crate::contest::clock::Phase;
use crate::contest::opponents;
use crate::error::Result;
use crate::http::visitor::Visitor;
use crate::http::{Shared, body, starters};

pub(crate) async fn editor(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<Page> {
    let (user, person, game) = (visitor.user()?, visitor.person()?, &app.ruleset.game);
    let (circumstances, versions, choices) = app.read(|tables| {
        let circumstances = Circumstances::read(&app.data, tables)?.for_user(user);
        Ok((
            circumstances,
            tables.submissions_of(Some(user.id))?,
            opponents::for_tries(tables, game, user.id)?,
        ))
    })?;
    let extension = game.source.as_ref().map_or("py", |it| it.extension);
    if game.source.is_none() {
        // The interpreter may still have to be built, and that can go on while they read.
        let app = app.clone();
        spawn_blocking(move || app.host.interpreter(&app.ruleset).is_ok());
    }
    let settings = block_in_place(|| {
        json!({
            "file": format!("bot.{extension}"),
            "starter": starters::starter_for_editor(game),
            "submitted": last_source(&app, &versions, extension),
            // Other contests and other people may use the same browser.
            "key": format!("arena draft {:.16} {}", commitment(&app.setup.secret), person.id),
            "csrf": visitor.csrf_token(),
        })
    });
    let obstacle = match circumstances.phase {
        _ if user.is_organiser => Some("An organiser can try a bot here, but enters none."),
        _ if user.is_disqualified => {
            Some("The organiser has disqualified you, so you can neither try nor submit a bot.")
        }
        Phase::Open => None,
        _ => Some("Entries have closed, so you can no longer submit a bot."),
    };
    let (may_try, is_hill) = (
        circumstances.check_may_try(&app.setup, Some(user)).is_ok(),
        app.setup.format == Format::Dynahill,
    );
    let content = html! {
        h1.unseen { "Editor" }
        (banner(circumstances))
        @if let Some(obstacle) = obstacle { p.panel.notice { (obstacle) } }
        noscript { p.panel.notice.bad { "The editor needs JavaScript. Without it, upload a file on " a href="/me" { "your page" } "." } }
        div.desk data-editor=(settings) {
            div.fields.tools {
                @if may_try {
                    button.button #try type="button" title="Ctrl+Enter" { "Try" }
                    @if app.setup.schedule.seats > 1 {
                        label { "against" select #opponent aria-label="Opponent" {
                            (opponent_options(&choices))
                        } }
                    }
                    label.check { input #same-start type="checkbox"; "Same start as last time" }
                }
                div.controls {
                    button.button.quiet #restore type="button" hidden { "Open my last submission" }
                    button.button.quiet #reset type="button" { "Go back to the starter" }
                    @if obstacle.is_none() {
                        @if is_hill { input #entry-name aria-label="Name of the entry" placeholder="Name (optional)" maxlength="64"; }
                        button.button.submit #submit type="button" { "Submit" }
                    }
                }
            }
            section.writing aria-label="Code" {
                div.panel #code {}
                p.note #saved {}
                div.panel.notice #outcome role="status" tabindex="0" {
                    p { "This is your bot. " @if may_try { "Press Try to watch it play. " } "The " a href="/rules.html" target="_blank" { "rules" } " say what it sees and what it can do." }
                }
            }
            section.panel #game aria-label="Game" { p.note { @if may_try { "The game appears here, with what your bot prints." } @else { "You cannot try a bot here." } } }
        }
    };
    Ok(frame(&app, Frame::Editor, "/editor", "Editor", content))
}

/// The text of the latest upload that the editor can open, for a browser that has no draft.
fn last_source(app: &App, versions: &[Submission], extension: &str) -> Option<String> {
    let fits = |it: &&Submission| {
        it.module.extension == extension && it.module.bytes <= body::MAX_BYTES_WITH_SOURCE as u64
    };
    let bytes =
        fs::read(app.data.upload_path(Subfolder::Modules, &versions.iter().rfind(fits)?.module))
            .ok()?;
    Some(arena_text::decode(&bytes).ok()?.into_owned())
}

/// A house bot may be a built-in bot under another name, so each kind has a heading.
fn opponent_options(choices: &[Competitor]) -> Markup {
    let heading = |it: &Competitor| match (it.owner, it.submission) {
        (Some(_), _) => None,
        (None, Some(_)) => Some("House bots"),
        (None, None) => Some("Built-in bots"),
    };
    html! { @for group in choices.chunk_by(|a, b| heading(a) == heading(b)) {
        @let options = html! { @for it in group {
            option value=(opponents::key(it)) { (isolated_text(&it.entrant.name)) }
        } };
        @match heading(&group[0]) {
            Some(label) => optgroup label=(label) { (options) },
            None => (options),
        }
    } }
}
