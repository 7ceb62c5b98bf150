//! The organiser's pages. What their forms do is in `http::tasks`.

mod checkpoints;
mod people;
mod person;

use std::collections::BTreeSet;

use arena_site::Frame;
use arena_site::layout::{figures, isolated};
use arena_site::viewer::versus;
use arena_store::data::GameErrors;
use arena_text::{counted, grouped};
use axum::Extension;
use axum::extract::{Query, State};
use maud::{Markup, html};

pub(crate) use self::checkpoints::{checkpoint, marks};
use self::people::Listing;
pub(crate) use self::person::person;
use super::surroundings::banner;
use super::{Page, action, frame, heading, sentence};
use crate::contest::circumstances::{Circumstances, FinalState};
use crate::contest::clock::spell;
use crate::error::Result;
use crate::http::Shared;
use crate::http::visitor::Visitor;
use crate::{Overview, Participant};

pub(crate) async fn organiser(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Query(listing): Query<Listing>,
) -> Result<Page> {
    let (circumstances, overview) = app.read(|tables| {
        Ok((Circumstances::read(&app.data, tables)?, Overview::new(&app.data, tables)?))
    })?;
    let content = html! {
        (heading(&visitor, "Organiser"))
        (banner(circumstances))
        div #notices { (notices(&overview)) }
        div #totals { (totals(&overview)) }
        div.controls #tasks {
            @if circumstances.final_state == FinalState::NotBegun {
                @if overview.paused { (action(&visitor, "/organiser/resume", "Resume the games")) } @else { (action(&visitor, "/organiser/pause", "Pause the games")) }
            }
            a.button.quiet href="/organiser/marks" { "Get the marks" }
            a.button.quiet href="/show" { "Open the projector’s page" }
        }
        section #checkpoints { (checkpoints::section(&app, &visitor, &overview)) }
        section #people { (listing.section(&overview.users)) }
    };
    Ok(frame(&app, Frame::Current, "/me", "Organiser", content))
}

fn totals(overview: &Overview) -> Markup {
    let people = || overview.users.iter().filter(|it| it.status != "organiser");
    let count = |is_counted: fn(&Participant) -> bool| {
        BTreeSet::from_iter(people().filter(|it| is_counted(it)).map(|it| it.id)).len()
    };
    let link = |show: &str, count: usize| html! { a href={ "/organiser?show=" (show) "#people" } { (count) } };
    figures([
        (
            "Contestants",
            html! { (count(|_| true)) small { (people().count()) @if people().count() == 1 { " person" } @else { " people" } ", " (counted(count(|it| it.team.is_some()), "team")) } },
        ),
        ("Playing", link("playing", count(|it| it.status == "playing"))),
        ("With no bot", link("missing", count(Participant::lacks_bot))),
        ("Extensions", link("extended", overview.extensions.len())),
        ("Games so far", html! { (grouped(overview.games_played)) }),
    ])
}

fn notices(overview: &Overview) -> Markup {
    html! {
        @if overview.final_state.advice().is_some() { p.panel.notice { "To play what the final lacks, run " code { "arena admin final" } "." } }
        @if overview.revealed.is_some() { p.panel.notice { "To reveal the knock-out, open " a href="/show" { "the projector’s page" } " in this browser, and press Space." } }
        @if let Some(warning) = &overview.final_warning { p.panel.notice.bad { (sentence(warning)) } }
        @for it in &overview.suspended {
            p.panel.notice.bad {
                strong { "Version " (it.version) " of " (isolated(&it.name)) " is suspended. " } (isolated(&sentence(&it.reason)))
                " To let it play again: " code { "arena admin reinstate " (it.submission) }
            }
        }
        @if let Some(errors) = &overview.game_errors { (game_errors(errors)) }
        @if let Some(changes) = &overview.file_changes {
            div.panel.notice {
                p { strong { "The contest’s file had been edited when the server started at " (spell(changes.found)) "." } }
                ul { @for difference in &changes.differences { li { (isolated(difference)) } } }
            }
        }
    }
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
