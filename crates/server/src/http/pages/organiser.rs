//! The organiser's view of everyone.

use arena_site::layout::{isolated, table};
use axum::Extension;
use axum::extract::State;
use maud::html;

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
