//! The organiser's view of everyone.

use arena_site::layout::{isolated, table};
use arena_site::viewer::versus;
use arena_store::data::GameErrors;
use arena_text::counted;
use axum::Extension;
use axum::extract::State;
use maud::{Markup, html};

use super::surroundings::banner;
use super::{Page, frame, heading, sentence};
use crate::Overview;
use crate::contest::clock::spell;
use crate::contest::stage::Stage;
use crate::error::Result;
use crate::http::Shared;
use crate::http::visitor::Visitor;
use arena_site::Frame;

pub(crate) async fn organiser(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
) -> Result<Page> {
    let (stage, overview) = app
        .read(|tables| Ok((Stage::read(&app.data, tables)?, Overview::new(&app.data, tables)?)))?;
    let rows = html! {
        thead { tr { th { "Name" } th.wide { "Reference" } th { "Status" } th.number { "Uploads" } } }
        tbody { @for user in &overview.users {
            tr id={ "user-" (user.id) } {
                th scope="row" { a.name href={ "/users/" (user.id) } { (isolated(&user.name)) } }
                td.wide.muted { (isolated(user.reference.as_deref().unwrap_or_default())) }
                td { (user.status) }
                td.number { (user.uploads) }
            }
        } }
    };
    let content = html! {
        (heading(&visitor, "Organiser"))
        (banner(stage))
        @if stage.final_state.advice().is_some() { p.panel.notice { "To play what the final lacks, run " code { "arena admin final" } "." } }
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
    Ok(frame(&app, Frame::Current, "/me", "Organiser", content))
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
                details id={ "error-" (report.happened.as_nanosecond()) } {
                    summary { (versus(&Vec::from_iter(report.entrants.iter().map(String::as_str)))) ", " (spell(report.happened)) }
                    pre.panel { (isolated(&report.error)) }
                }
            }
        }
    }
}
