//! The organiser's view of everyone.

use arena_site::layout::{isolated, table};
use arena_site::viewer::versus;
use arena_store::data::GameErrors;
use arena_text::counted;
use axum::Extension;
use axum::extract::State;
use maud::{Markup, html};

use super::ladder::banner;
use super::{Page, frame, heading, sentence};
use crate::Overview;
use crate::contest::clock::spell;
use crate::error::Result;
use crate::http::Shared;
use crate::http::visitor::Visitor;

pub(crate) async fn organiser(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<Page> {
    let (state, overview) = app.read(|tables| Ok((tables.state()?, Overview::new(tables)?)))?;
    let rows = html! {
        thead { tr { th { "Name" } th.wide { "Reference" } th { "Status" } th.number { "Uploads" } } }
        tbody { @for user in &overview.users {
            tr {
                th scope="row" { a.name href={ "/users/" (user.id) } { (isolated(&user.name)) } }
                td.wide.muted { (isolated(user.reference.as_deref().unwrap_or_default())) }
                td { (user.status) }
                td.number { (user.uploads) }
            }
        } }
    };
    let content = html! {
        (heading(&visitor, "Organiser"))
        (banner(&state))
        div { @for it in &overview.suspended {
            p.panel.notice.bad {
                strong { "Version " (it.version) " of " (isolated(&it.name)) " is suspended. " } (isolated(&sentence(&it.reason)))
                " To let it play again: " code { "arena admin reinstate " (it.submission) }
            }
        } }
        @if let Some(errors) = &overview.game_errors { (game_errors(errors)) }
        @if let Some(changes) = &overview.file_changes {
            div.panel.notice {
                p { strong { "The contest’s file had been edited when the server started at " (spell(changes.found)) "." } }
                ul { @for difference in &changes.differences { li { (isolated(difference)) } } }
            }
        }
        p.lead { "A contestant’s page has their files, verdicts and logs. Make changes with " code { "arena admin" } " on the server." }
        (table("Users", "settings", rows))
    };
    Ok(frame(&app, Some("me"), "Organiser", content))
}

fn game_errors(errors: &GameErrors) -> Markup {
    html! {
        div.panel.notice.bad {
            p {
                strong { "The game broke down in " (counted(errors.bouts as usize, "bout")) ". " }
                "Such a bout has no result. Mend the game’s file, and start the server again. An entrant who was in most of these bouts may be causing the error."
            }
            ul { @for (name, bouts) in errors.entrants() { li { (isolated(name)) " was in " (bouts) "." } } }
            @for report in &errors.latest {
                details {
                    summary { (versus(&Vec::from_iter(report.entrants.iter().map(String::as_str)))) ", " (spell(report.happened)) }
                    pre.panel { (isolated(&report.error)) }
                }
            }
        }
    }
}
