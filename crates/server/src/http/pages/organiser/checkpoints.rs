//! The organiser's view of checkpoints and marks.

use arena_site::Frame;
use arena_site::layout::{isolated, isolated_text, points, record_text, table};
use arena_text::counted;
use axum::extract::{Path, Query, State};
use maud::{Markup, html};
use tokio::task::block_in_place;

use crate::Overview;
use crate::app::App;
use crate::contest::checkpoints;
use crate::contest::clock::spell;
use crate::error::Result;
use crate::http::Shared;
use crate::http::pages::{Page, action, form, frame, progress, sentence};
use crate::http::tasks::MarksOf;
use crate::http::visitor::Visitor;

/// For the organiser's own page.
pub(super) fn section(app: &App, visitor: &Visitor, overview: &Overview) -> Markup {
    let site = &app.board().site;
    let builtins = app.ruleset.game.builtins.iter().map(|it| format!("builtin:{}", it.name));
    let (house, progress) = (&site.manifest.house_bots, overview.checkpoint_progress.as_ref());
    let fields = html! {
        label { span { "Name " small { "(such as week-1)" } } input name="name" maxlength="64" required; }
        label { "Positions" input name="positions" type="number" min="1" value=(app.setup.schedule.positions) required; }
        @if app.setup.schedule.seats > 1 { label { "Against" select #against name="against" {
            option value="" { "Every house bot" }
            @for it in house.iter().cloned().chain(builtins) { option value=(it) { (isolated_text(&it)) } }
        } } }
        button.button disabled[progress.is_some()] { "Take a checkpoint" }
    };
    html! {
        h2 { "Checkpoints" }
        div #checkpoint-list { @if !overview.checkpoints.is_empty() { ul.panel.rows { @for it in overview.checkpoints.iter().rev() {
            li id={ "checkpoint-" (it.name) } {
                @if it.finished { a href={ "/organiser/checkpoints/" (it.name) } { (it.name) } } @else { strong { (it.name) } }
                div {
                    div.spread {
                        span { (counted(it.versions as usize, "bot")) " on " (counted(it.positions as usize, "position")) " · " span.muted { (spell(it.taken)) } }
                        @if it.finished { a href={ "/organiser/marks?checkpoint=" (it.name) } { "Marks" } }
                        @else if progress.is_none() { (action(visitor, &format!("/organiser/checkpoints/{}/resume", it.name), "It is unfinished: go on")) }
                    }
                    @if let Some(error) = it.error.as_ref().filter(|_| progress.is_none()) { p.reason { (isolated(error)) } }
                }
            }
        } } } }
        div #checkpoint-progress { @if let Some(it) = progress { (progress::bar(it)) } }
        p.note { "A checkpoint plays each contestant’s active version against the same opponents, on the same positions. The ladder goes on meanwhile." }
        (form(visitor, "/organiser/checkpoints", "panel fields", fields))
    }
}

pub(crate) async fn checkpoint(State(app): Shared, Path(name): Path<String>) -> Result<Page> {
    let (mut assessments, checkpoint) = app.read(|tables| {
        let checkpoint = checkpoints::called(tables, &name)?;
        Ok((tables.assessments_in(checkpoint.id)?, checkpoint))
    })?;
    assessments.sort_by_key(|it| it.result.as_ref().map_or(u32::MAX, |it| it.standing.rank));
    let opponents = if checkpoint.schedule.seats > 1 { &checkpoint.opponents[..] } else { &[] };
    let rows = html! {
        thead { tr {
            th.number { "Rank" } th { "Contestant" } th.number { "Points" }
            @for it in opponents { th.number { (isolated(&it.entrant.name)) } }
            th.number.wide { "Faults" }
        } }
        tbody { @for it in &assessments {
            @let name = isolated(&it.competitor.entrant.name);
            tr { @match &it.result {
                Some(result) => {
                    td.number.muted { (result.standing.rank) }
                    th scope="row" { a.name href={ "/assessments/" (it.id) } { (name) } }
                    td.number { strong { (points(result.standing.points)) } }
                    @for record in &result.against[..opponents.len()] { td.number { (record_text(record)) } }
                    td.number.wide { (result.standing.faults) }
                }
                None => { td {} th scope="row" { (name) } td.muted colspan=(opponents.len() + 2) { "No result" } }
            } }
        } }
    };
    let content = html! {
        h1 { "Checkpoint " (checkpoint.name) }
        p.lead {
            "Taken at " (spell(checkpoint.taken)) " · " (counted(checkpoint.schedule.positions as usize, "position")) " · "
            a href={ "/organiser/marks?checkpoint=" (checkpoint.name) } { "Marks" }
        }
        (table("Results", "settings", rows))
        p.note { "Under each opponent are the bouts won, tied and lost. Each contestant sees only their own result." }
    };
    Ok(frame(&app, Frame::Still, "/me", &checkpoint.name, content))
}

/// Shows why the marks may mislead before it offers them.
pub(crate) async fn marks(State(app): Shared, Query(of): Query<MarksOf>) -> Result<Page> {
    let marks =
        block_in_place(|| app.organiser().marks(&app.ruleset.game, of.checkpoint.as_deref()))?;
    let content = html! {
        h1 { "Marks" }
        p.lead { "These come from the " (marks.from) @if let Some(name) = &of.checkpoint { " " (name) } ", and have a row for each person." }
        @for warning in &marks.warnings { p.panel.notice.bad { (sentence(&warning.replace('`', ""))) } }
        p { a.button download href={ "/organiser/marks.csv" @if let Some(name) = &of.checkpoint { "?checkpoint=" (name) } } { "Download marks.csv" } }
        p.note { "To get each contestant’s source as well, run " code { "arena admin marks" @if let Some(name) = &of.checkpoint { " --checkpoint " (name) } } " on the server." }
    };
    Ok(frame(&app, Frame::Still, "/me", "Marks", content))
}
