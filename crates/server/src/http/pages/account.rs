//! A contestant's own page.

use arena_site::layout::{isolated, isolated_text};
use arena_site::viewer::versus;
use arena_store::data::{Competitor, Request, Submission, SubmissionStatus, User};
use arena_text::rounded;
use arena_tournament::Format;
use axum::Extension;
use axum::extract::{Path, State};
use jiff::Timestamp;
use maud::{Markup, html};

use super::ladder::banner;
use super::{Page, action, bout_list, csrf_field, form, frame, heading, sentence};
use crate::app::App;
use crate::contest::clock::{Phase, extended, spell};
use crate::contest::submissions::{is_held_up, status_word};
use crate::contest::{accounts, unrated};
use crate::error::Result;
use crate::http::Shared;
use crate::http::shapes::LISTED_BOUTS;
use crate::http::visitor::Visitor;

/// The API has all of them.
const LISTED_VERSIONS: usize = 100;

pub(crate) async fn account(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<u32>,
) -> Result<Page> {
    app.read(|tables| {
        let (state, user) = (tables.state()?, accounts::by_id(tables, id)?);
        let takes_numbers = Phase::at(Timestamp::now(), &state) == Phase::Open;
let state = extended(state, [&user]);
        let (versions, bouts) = (tables.submissions_of(Some(id))?, tables.bouts_of(id, LISTED_BOUTS)?);
        let phase = Phase::at(Timestamp::now(), &state);
        let is_open = phase == Phase::Open && !user.is_disqualified && !user.is_organiser;
        let page = Account { app: &app, visitor: &visitor, is_open, is_hill: app.setup.format == Format::Dynahill };
        let is_own = visitor.user()?.id == id;
        let may_practise = matches!(phase, Phase::Open | Phase::Closed) && !user.is_disqualified && app.setup.settings.unrated_per_day > 0;
        let playing = versions.iter().rfind(|it| it.is_active && it.status == SubmissionStatus::Accepted);
        // Each part keeps its place, so that an update never moves a form that is being filled in.
        let content = html! {
            (heading(&visitor, &user.name))
            (banner(&state))
            div { (page.notices(&user, &versions)) }
            section { @if is_own && is_open { (page.upload_form()) } }
            section { @if !versions.is_empty() {
                h2 { @if page.is_hill { "Entries" } @else { "Versions" } }
                ul.panel.rows.versions { @for it in versions.iter().rev().take(LISTED_VERSIONS) { (page.version(it)) } }
            } }
            section { @if !bouts.is_empty() {
                h2 { "Latest bouts" }
                p.note { "The viewer shows you your own bot’s log and drawings." }
                (bout_list(&bouts))
            } }
            section { @if let Some(version) = playing.filter(|_| may_practise) {
                (page.practice(version, &unrated::choices(tables, &app.ruleset.game)?, &tables.requests_of(id)?))
            } }
            section { (page.draw(&user, is_own, takes_numbers)) }
            section { @if is_own && is_open && versions.iter().any(|it| it.is_active) {
                h2 { "Withdraw" }
                p.note { "This takes you off the ladder and out of the final, until you enter a bot again." }
                (action(&visitor, "/me/withdraw", "Withdraw"))
            } }
        };
        Ok(frame(&app, Some("me"), &isolated_text(&user.name), content))
    })
}

struct Account<'a> {
    app: &'a App,
    visitor: &'a Visitor,
    /// Its entries can be changed.
    is_open: bool,
    is_hill: bool,
}

impl Account<'_> {
    fn notices(&self, user: &User, versions: &[Submission]) -> Markup {
        html! {
            @if user.is_disqualified { p.panel.notice.bad { "The organiser has disqualified this contestant." } }
            @if versions.is_empty() && !user.is_organiser { p.note { "No bot has been entered." } }
            @for it in versions.iter().filter(|it| is_held_up(it, user)) {
                p.panel.notice.bad {
                    strong { "Version " (it.version) " is suspended, and does not play. " }
                    (sentence(it.reason.as_deref().unwrap_or_default())) " Enter another, or ask the organiser to reinstate it."
                }
            }
        }
    }

    fn upload_form(&self) -> Markup {
        let (game, needs_source) = (&self.app.ruleset.game, self.app.setup.settings.require_source);
        html! {
            h2 { "Upload a bot" }
            form.panel.fields method="post" action="/me/upload" enctype="multipart/form-data" {
                (csrf_field(self.visitor))
                label { span { "Bot " small { "(." (game.extension()) @if game.source.is_none() { " or .py" } ")" } } input type="file" name="bot" required; }
                label {
                    span { "Source archive " small { @if needs_source { "(required)" } @else { "(optional)" } } }
                    input type="file" name="source" required[needs_source];
                }
                @if self.is_hill { label { span { "Name " small { "(optional)" } } input name="name" maxlength="64"; } }
                button.button { "Upload" }
            }
            p.note {
                "Or set " code { "ARENA_TOKEN" } " and run " code { "arena submit BOT --server URL" } " with this site’s address."
                @if game.source.is_some() { " Replays hold an entry’s assembled code, so it is public once it plays." }
            }
        }
    }

    fn version(&self, it: &Submission) -> Markup {
        let (board, api) = (self.app.board(), format!("/api/v1/submissions/{}", it.id));
        let button = |verb: &str, label| {
            action(self.visitor, &format!("/submissions/{}/{verb}", it.id), label)
        };
        let (class, status) = match it.status {
            SubmissionStatus::Accepted if it.is_active => ("won", "active"),
            SubmissionStatus::Accepted if self.is_hill => ("plain", "retired"),
            SubmissionStatus::Accepted | SubmissionStatus::Pending => {
                ("plain", status_word(it.status))
            }
            SubmissionStatus::Refused | SubmissionStatus::Suspended => ("", status_word(it.status)),
        };
        html! {
            li {
                strong { "Version " (it.version) }
                div {
                    div.spread {
                        div.controls {
                            span class={ "tag " (class) } { (status) }
                            @if let Some(entrant) = it.entrant.as_ref().filter(|_| self.is_hill) { strong { (isolated(&entrant.name)) } }
                            @if let Some(entrant) = board.entrant(it.id) {
                                a href={ "/" (board.site.path(arena_site::Page::Bot(entrant))) } {
                                    "Rank " (board.site.standing(entrant).rank) " of " (board.competitors.len())
                                }
                            }
                        }
                        @if self.is_open && self.is_hill && it.is_active {
                            details { summary { "Retire…" } (button("retire", "Retire it for good")) }
                        } @else if self.is_open && !self.is_hill && !it.is_active && it.status == SubmissionStatus::Accepted {
                            (button("activate", "Make active"))
                        }
                    }
                    @if let Some(reason) = &it.reason { p.reason { (isolated(reason)) } }
                    @for note in &it.notes { p.note { (isolated(note)) } }
                    small {
                        (spell(it.received)) " · " a href={ (api) "/bot" } { (rounded(it.module.bytes)) "B" }
                        @if it.source.is_some() { " · " a href={ (api) "/source" } { "Source archive" } }
                        " · " code title=(it.module.blake3) { (it.module.blake3[..12]) }
                    }
                }
            }
        }
    }

    fn practice(
        &self,
        version: &Submission,
        choices: &[Competitor],
        requests: &[Request],
    ) -> Markup {
        let fields = html! {
            @if self.app.setup.schedule.seats > 1 {
                label { "Opponent for version " (version.version) select name="opponent" {
                    @for it in choices { option value=(it.entrant.name) { (isolated_text(&it.entrant.name)) } }
                } }
            }
            button.button { "Play" }
        };
        html! {
            h2 { "Unrated bouts" }
            p.note { "They count for nothing. You may ask for " (self.app.setup.settings.unrated_per_day) " a day." }
            (form(self.visitor, &format!("/submissions/{}/unrated", version.id), "panel fields", fields))
            @for it in requests.iter().rev().take(5) {
                p.note {
                    (versus(&it.competitors.iter().map(|it| &*it.entrant.name).collect::<Vec<_>>())) ": "
                    @match &it.outcome {
                        None => "waiting",
                        Some(Ok(bout)) => a href={ "/bouts/" (bout) ".html" } { "see the bout" },
                        Some(Err(excuse)) => (isolated(excuse)),
                    }
                }
            }
        }
    }

    fn draw(&self, user: &User, is_own: bool, takes_numbers: bool) -> Markup {
        let fields = html! {
            label { "Your number" input name="number" inputmode="numeric" pattern="\\s*-?[0-9]{0,18}\\s*" value=[user.number]; }
            button.button { "Save" }
        };
        html! {
            h2 { "The draw" }
            p.note {
                "The final’s positions are drawn from the server’s secret and everyone’s numbers, so nobody can know them beforehand. "
                @match user.number { Some(number) => { "The number given is " (number) "." }, None => "No number has been given." }
            }
            @if is_own && self.is_open && takes_numbers { (form(self.visitor, "/me/number", "panel fields", fields)) }
        }
    }
}
