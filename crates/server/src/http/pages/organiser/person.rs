//! One person, and what the organiser can do for them.

use arena_site::Frame;
use arena_site::layout::{isolated, isolated_text};
use axum::Extension;
use axum::extract::{Path, State};
use jiff::{SignedDuration, Timestamp};
use maud::{Markup, html};

use super::people::status;
use crate::contest::circumstances::FinalState;
use crate::contest::clock::spell;
use crate::error::{Error, Result};
use crate::http::Shared;
use crate::http::assessments::{self, Mark};
use crate::http::pages::{Page, action, confirmed, form, frame};
use crate::http::visitor::Visitor;
use crate::{Overview, Participant, Whom};

pub(crate) async fn person(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<u32>,
) -> Result<Page> {
    let (overview, marks) = app.read(|tables| {
        let person = Whom::Person(id).person(tables)?;
        Ok((Overview::new(&app.data, tables)?, Mark::all(tables, person.user, Some(&person))?))
    })?;
    let person =
        overview.users.iter().find(|it| it.person == id).ok_or_else(|| Error::no("person"))?;
    let path = |task: &str| format!("/organiser/people/{id}/{task}");
    let (is_contestant, whom) = (
        person.status != "organiser",
        if person.team.is_some() { "the whole team" } else { "them" },
    );
    let mates =
        Vec::from_iter(overview.users.iter().filter(|it| it.id == person.id && it.person != id));
    let content = html! {
        h1 { (isolated(&person.name)) }
        p.lead { a href="/organiser#people" { "All people" } @if is_contestant { " · " a href={ "/users/" (person.id) } { "Their files, verdicts and logs" } } }
        p { "Status: " (status(person)) }
        dl.panel.pairs {
            @for (label, value) in [("Id", &person.reference), ("Email", &person.email), ("Plays as", &Some(person.plays_as.clone()))] {
                @if let Some(value) = value { div { dt { (label) } dd { (isolated(value)) } } }
            }
            @for it in mates { div { dt { "With" } dd { a href={ "/organiser/people/" (it.person) } { (isolated(&it.name)) } } } }
        }
        (assessments::list(&marks))
        @if is_contestant && overview.final_state == FinalState::NotBegun { (extension(&visitor, person, overview.deadline, &path("extension"))) }
        h2 { "Name, team and section" }
        (form(&visitor, &path("details"), "panel fields", details(person, is_contestant)))
        @if is_contestant { p.note { "With no team they play alone. Bots stay with the team that they leave, and are withdrawn if nobody is left in it." } }
        h2 { "Account" }
        (confirmed(&visitor, &path("token"), "Give a new token…", "Their old token then stops working, and their browsers are signed out.", "Make a new token"))
        @if person.status == "disqualified" {
            (action(&visitor, &path("requalify"), "Let them back in"))
        } @else if is_contestant {
            (confirmed(&visitor, &path("disqualify"), "Disqualify…", &format!("This takes {whom} off the ladder and out of the final. You can undo it."), &format!("Disqualify {whom}")))
        }
    };
    Ok(frame(&app, Frame::Still, "/me", &isolated_text(&person.name), content))
}

fn extension(
    visitor: &Visitor,
    person: &Participant,
    deadline: Option<Timestamp>,
    path: &str,
) -> Markup {
    let suggestion = |common: Timestamp| {
        person
            .extension
            .or(common.max(Timestamp::now()).checked_add(SignedDuration::from_hours(24)).ok())
    };
    html! {
        h2 { "Extension" }
        @match deadline {
            None => p.note { "The contest has no deadline to extend." },
            Some(common) => {
                p.note { "Everyone may enter until " (spell(common)) "." @if person.team.is_some() { " An extension is for the whole team." } }
                (form(visitor, path, "panel fields", html! {
                    label { span { "Until " small { "(with UTC, or an offset such as +01:00)" } } input name="when" value=[suggestion(common).map(spell)] required; }
                    button.button { "Give the extension" }
                    @if person.extension.is_some_and(|it| it > Timestamp::now()) { button.button.quiet name="instead" value="now" { "End it now" } }
                }))
            }
        }
    }
}

fn details(person: &Participant, is_contestant: bool) -> Markup {
    html! {
        label { "Name" input name="name" value=(person.name) maxlength="64" required; }
        @if is_contestant { label { "Team" input name="team" value=[&person.team] maxlength="64"; } }
        label { "Section" input name="section" value=[&person.section] maxlength="64"; }
        button.button { "Save" }
    }
}
