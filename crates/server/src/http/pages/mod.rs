//! The server's pages: those that it shares with a published site, and its own.

mod account;
mod bout;
mod entrance;
mod ladder;
mod organiser;
mod queue;

use arena_site::layout::isolated;
use arena_site::viewer::versus;
use arena_store::data::{LiveBout, Occasion};
use axum::response::Html;
use maud::{Markup, html};

pub(super) use account::account;
pub(super) use bout::{bout, game};
pub(super) use entrance::{entrance, problem, welcome};
pub(crate) use ladder::decoration;
pub(super) use ladder::{leaderboard, of_ladder};
pub(super) use organiser::organiser;
pub(super) use queue::queue;

use super::visitor::Visitor;
use crate::app::App;

type Page = Html<String>;

/// With the path of its `tab`, a page keeps itself current.
fn frame(app: &App, tab: Option<&str>, title: &str, content: Markup) -> Page {
    Html(app.board().site.frame(tab, title, content).into_string())
}

fn form(visitor: &Visitor, action: &str, class: &str, fields: Markup) -> Markup {
    html! { form method="post" action=(action) class=(class) { (csrf_field(visitor)) (fields) } }
}

fn csrf_field(visitor: &Visitor) -> Markup {
    html! { input type="hidden" name="csrf" value=(visitor.csrf_token()); }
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

fn bout_list(bouts: &[LiveBout]) -> Markup {
    html! {
        ul.panel.rows { @for bout in bouts {
            @let names: Vec<&str> = bout.competitors.iter().map(|it| &*it.entrant.name).collect();
            li {
                a href={ "/bouts/" (bout.id) ".html" } { (bout_label(bout)) }
                div.spread {
                    span { (versus(&names)) }
                    span.muted { @match bout.verdict.winner() {
                        _ if names.len() == 1 => { "Score " (bout.games[0].seats[0].placing.score) }
                        Some(winner) => { (isolated(names[winner])) " won" }
                        None => "A tie",
                    } }
                }
            }
        } }
    }
}
