//! The server's pages: those that it shares with a published site, and its own.

mod account;
mod bout;
mod editor;
mod entrance;
mod ladder;
mod organiser;
mod progress;
mod queue;
mod show;
mod standing;
mod start;
mod surroundings;

use arena_game::Verdict;
use arena_referee::GameRecord;
use arena_site::layout::isolated;
use arena_site::viewer::{bare, versus};
use arena_site::{Frame, Site};
use arena_store::data::{LiveBout, Occasion, Submission};
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::{Html, IntoResponse, Response};
use maud::{Markup, html};

pub(super) use account::account;
pub(super) use bout::{bout, game, watch};
pub(super) use editor::editor;
pub(super) use entrance::{Entrance, entrance, problem, token};
pub(crate) use ladder::decoration;
pub(super) use ladder::{home, leaderboard, of_ladder};
pub(super) use organiser::{checkpoint, marks, organiser, person};
pub(super) use progress::final_progress;
pub(super) use queue::queue;
pub(super) use show::{game_of_final, game_of_ladder, show};
pub(super) use start::start;
pub(crate) use surroundings::surroundings;

use super::reply::CONTENT_POLICY;
use super::visitor::Visitor;
use crate::app::App;
use crate::contest::clock::spell;
use crate::contest::secrets;

type Page = Html<String>;

/// `tab` is the URL of the tab that the page belongs to.
pub(super) fn frame(app: &App, frame: Frame, tab: &str, title: &str, content: Markup) -> Page {
    Html(app.board().site.frame(frame, tab, title, content).into_string())
}

/// The viewer alone, for a page of this server to hold. The first two are URLs.
pub(super) fn embedded(replay: String, notes: Option<String>, names: &[String]) -> Response {
    in_frame(bare(replay, notes, names.iter().map(String::as_str).collect(), false))
}

/// The same, for the projector.
fn projected(replay: String, names: &[String]) -> Response {
    in_frame(bare(replay, None, names.iter().map(String::as_str).collect(), true))
}

fn in_frame(page: Markup) -> Response {
    let policy = CONTENT_POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'");

    ([(CONTENT_SECURITY_POLICY, policy)], Html(page.into_string())).into_response()
}

/// Its id comes from its `action`, so that no update of the page turns it into another form.
fn form(visitor: &Visitor, action: &str, class: &str, fields: Markup) -> Markup {
    html! { form id={ "form" (action.replace('/', "-")) } method="post" action=(action) class=(class) { (hidden_fields(visitor)) (fields) } }
}

fn hidden_fields(visitor: &Visitor) -> Markup {
    html! { input type="hidden" name="csrf" value=(visitor.csrf_token()); (once_field()) }
}

/// See [`super::once`].
fn once_field() -> Markup {
    html! { @if let Ok(secret) = secrets::random() { input type="hidden" name="once" value=(secret); } }
}

/// A form that asks first.
fn confirmed(visitor: &Visitor, path: &str, question: &str, warning: &str, label: &str) -> Markup {
    html! {
        details.confirm id={ "ask" (path.replace('/', "-")) } {
            summary { (question) }
            p.note { (warning) }
            (action(visitor, path, label))
        }
    }
}

/// A form that is just a button.
fn action(visitor: &Visitor, path: &str, label: &str) -> Markup {
    form(visitor, path, "", html! { button.button.quiet { (label) } })
}

fn heading(visitor: &Visitor, title: &str) -> Markup {
    html! { div.spread { h1 { (isolated(title)) } (action(visitor, "/sign-out", "Sign out")) } }
}

/// Makes a sentence of a message.
fn sentence(message: &str) -> String {
    let mut letters = message.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

fn bout_label(bout: &LiveBout) -> String {
    match bout.occasion {
        Occasion::Ladder => format!("Bout {}", bout.number),
        Occasion::Hill { run } => format!("Run {run}"),
        Occasion::Unrated { .. } => "Unrated".to_owned(),
    }
}

/// Each bout says when it ended, and which of `versions` played in it.
fn bout_list(bouts: &[LiveBout], versions: &[Submission]) -> Markup {
    html! {
        ul.panel.rows { @for bout in bouts {
            @let names: Vec<&str> = bout.competitors.iter().map(|it| &*it.entrant.name).collect();
            @let own = versions.iter().filter(|version| bout.competitors.iter().any(|it| it.submission == Some(version.id)));
            li id={ "bout-" (bout.id) } {
                a href={ "/bouts/" (bout.id) ".html" } { (bout_label(bout)) }
                div {
                    (outcome(&names, &bout.verdict, &bout.games))
                    small { @for it in own { "Version " (it.version) " · " } (spell(bout.ended)) }
                }
            }
        } }
    }
}

/// Those of a final or a checkpoint.
pub(super) fn bouts_of_site(site: &Site, bouts: &[usize]) -> Markup {
    html! {
        ul.panel.rows { @for &index in bouts {
            @let bout = &site.results.bouts[index];
            @let names = Vec::from_iter(bout.fixture.entrants.iter().map(|&it| &*site.results.names[it]));
            li {
                a href=(url(site, arena_site::Page::Bout(index))) { (site.bout_label(index)) }
                (outcome(&names, &bout.verdict, &bout.games))
            }
        } }
    }
}

fn url(site: &Site, page: arena_site::Page) -> String {
    format!("{}{}", site.served.as_ref().map_or("/", |it| &it.root), site.path(page))
}

/// Who played a bout, and who won it.
fn outcome(names: &[&str], verdict: &Verdict, games: &[GameRecord]) -> Markup {
    html! {
        div.spread {
            span { (versus(names)) }
            span.muted {
                @if games.iter().any(GameRecord::has_fault) { span.tag { "fault" } " " }
                @match verdict.winner() {
                    _ if names.len() == 1 => { "Score " (games[0].seats[0].placing.score) }
                    Some(winner) => { (isolated(names[winner])) " won" }
                    None => "A tie",
                }
            }
        }
    }
}
