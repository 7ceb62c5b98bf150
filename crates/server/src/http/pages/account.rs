//! A contestant's own page.

use arena_site::Frame;
use arena_site::layout::{isolated, isolated_text};
use arena_site::viewer::versus;
use arena_store::data::{Competitor, Request, Submission, SubmissionStatus, User};
use arena_text::rounded;
use arena_tournament::Format;
use axum::Extension;
use axum::extract::{Path, State};
use maud::{Markup, html};

use super::standing::AccountSummary;
use super::surroundings::banner;
use super::{Page, action, bout_list, confirmed, form, frame, heading, hidden_fields};
use crate::app::App;
use crate::contest::circumstances::{Circumstances, FinalState};
use crate::contest::clock::{Phase, spell};
use crate::contest::submissions::{is_or_may_be_active, status_word};
use crate::contest::{accounts, unrated};
use crate::error::Result;
use crate::http::Shared;
use crate::http::assessments::{self, Mark};
use crate::http::finale::Final;
use crate::http::shapes::LISTED_BOUTS;
use crate::http::visitor::Visitor;

/// The API has all of them.
const LISTED_VERSIONS: usize = 100;

pub(crate) async fn account(
    State(app): Shared,
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<u32>,
) -> Result<Page> {
    let (board, finale) = (app.board(), Final::of(&app).ok());
    app.read(|tables| {
        let (common, user) = (Circumstances::read(&app.data, tables)?, accounts::by_id(tables, id)?);
        let (circumstances, is_own) = (common.for_user(&user), visitor.user()?.id == id);
        let (members, marks) = (tables.members_of(id)?, Mark::all(tables, id, visitor.person.as_ref().filter(|_| is_own))?);
        let (versions, bouts) = (tables.submissions_of(Some(id))?, tables.bouts_of(id, LISTED_BOUTS)?);
        let standing = AccountSummary { user: &user, versions: &versions, phase: circumstances.phase, board: &board, finale: finale.as_deref() };
        let page = Account {
            app: &app,
            visitor: &visitor,
            user: &user,
            is_open: circumstances.phase == Phase::Open && !user.is_disqualified && !user.is_organiser,
            is_hill: app.setup.format == Format::Dynahill,
            has_final: finale.is_some(),
        };
        let may_practise = circumstances.final_state == FinalState::NotBegun && app.setup.settings.unrated_per_day > 0;
        // An update of the page tells its parts apart by their ids.
        let content = html! {
            (heading(&visitor, &user.name))
            p.lead #members { @if user.team().is_some() {
                "Team of " @for (index, it) in members.iter().enumerate() { @if index > 0 { ", " } (isolated(&it.name)) } ". Any member can change the team’s entry."
                @if is_own { " You are signed in as " (isolated(&visitor.person()?.name)) "." }
            } }
            (banner(circumstances))
            @if !is_own { p.note { "This is the page as " (isolated(&user.name)) " reads it, so “you” means them." } }
            div #standing { @if !user.is_organiser { (standing.next_step()) (standing.crashes(&bouts)) (standing.rank()) } }
            section #final { (standing.bouts_of_final()) }
            section #checkpoints { (assessments::list(&marks)) }
            section #upload { @if is_own && page.is_open { (page.upload_form()) } }
            section #versions { @if !versions.is_empty() {
                h2 { @if page.is_hill { "Entries" } @else { "Versions" } }
                ul.panel.rows.versions { @for it in versions.iter().rev().take(LISTED_VERSIONS) { (page.version(it)) } }
            } }
            section #bouts { @if !bouts.is_empty() {
                h2 { @if page.has_final { "Last bouts on the ladder" } @else { "Latest bouts" } }
                p.note { "The viewer shows you your own bot’s log and drawings." }
                (bout_list(&bouts, &versions))
            } }
            section #unrated { @if let Some(version) = standing.playing().next_back().filter(|_| may_practise) {
                (page.practice(version, &unrated::choices(tables, &app.ruleset.game)?, &tables.requests_of(id)?))
            } }
            section #draw { (page.draw(is_own && common.phase == Phase::Open)) }
            section #account { @if is_own { (page.own_tasks(versions.iter().any(is_or_may_be_active))) } }
        };
        Ok(frame(&app, Frame::Current, "/me", &isolated_text(&user.name), content))
    })
}

struct Account<'a> {
    app: &'a App,
    visitor: &'a Visitor,
    user: &'a User,
    /// Its entries can be changed.
    is_open: bool,
    is_hill: bool,
    has_final: bool,
}

impl Account<'_> {
    fn own_tasks(&self, is_entered: bool) -> Markup {
        let (warning, label) = match self.is_hill {
            true => (
                "This retires every entry of yours, and cannot be undone. You can upload them again, but they then start at the bottom.",
                "Withdraw for good",
            ),
            false => (
                "This takes you off the ladder and out of the final, until you make a version active again.",
                "Withdraw",
            ),
        };
        html! {
            h2 { "Your account" }
            (confirmed(self.visitor, "/me/token", "Get a new token…", "Your old token then stops working, and other browsers are signed out.", "Make a new token"))
            @if self.is_open && is_entered { (confirmed(self.visitor, "/me/withdraw", "Withdraw…", warning, label)) }
        }
    }

    fn upload_form(&self) -> Markup {
        let (game, needs_source) = (&self.app.ruleset.game, self.app.setup.settings.require_source);
        html! {
            h2 { "Upload a bot" }
            form.panel.fields #form-me-upload method="post" action="/me/upload" enctype="multipart/form-data" {
                (hidden_fields(self.visitor))
                label { span { "Bot " small { "(." (game.extension()) @if game.source.is_none() { " or .py" } ")" } } input type="file" name="bot" required; }
                label {
                    span { "Source archive " small { @if needs_source && game.source.is_none() { "(required with a .wasm file)" } @else { "(optional)" } } }
                    input type="file" name="source";
                }
                @if self.is_hill { label { span { "Name " small { "(optional)" } } input name="name" maxlength="64"; } }
                button.button { "Upload" }
            }
            p.note {
                "You can also submit from " a href="/editor" { "the editor" } ", or with " a href="/start" { code { "arena submit" } } "."
                @if game.source.is_some() { " Replays hold an entry’s assembled code, so it is public once it plays." }
            }
        }
    }

    fn version(&self, it: &Submission) -> Markup {
        let (board, api) = (self.app.board(), format!("/api/v1/submissions/{}", it.id));
        let path = |verb: &str| format!("/submissions/{}/{verb}", it.id);
        let (class, status) = match it.status {
            SubmissionStatus::Accepted if it.is_active && self.user.is_disqualified => {
                ("", "disqualified")
            }
            SubmissionStatus::Accepted if it.is_active => ("won", "active"),
            SubmissionStatus::Accepted if self.is_hill => ("plain", "retired"),
            SubmissionStatus::Accepted | SubmissionStatus::Pending => {
                ("plain", status_word(it.status))
            }
            SubmissionStatus::Refused | SubmissionStatus::Suspended => ("", status_word(it.status)),
        };
        html! {
            li id={ "version-" (it.id) } {
                strong { "Version " (it.version) }
                div {
                    div.spread {
                        div.controls {
                            span class={ "tag " (class) } { (status) }
                            @if let Some(entrant) = it.entrant.as_ref().filter(|_| self.is_hill) { strong { (isolated(&entrant.name)) } }
                            @if let Some(entrant) = board.entrant(it.id).filter(|&it| class == "won" && !self.has_final && board.site.standing(it).games > 0) {
                                a href={ "/" (board.site.path(arena_site::Page::Bot(entrant))) } {
                                    "Ladder rank " (board.site.standing(entrant).rank) " of " (board.competitors.len())
                                }
                            }
                        }
                        @if self.is_open && self.is_hill && it.is_active {
                            (confirmed(self.visitor, &path("retire"), "Retire…", "A retired entry cannot return to the hill.", "Retire it for good"))
                        } @else if self.is_open && !self.is_hill && !it.is_active && it.status == SubmissionStatus::Accepted {
                            (action(self.visitor, &path("activate"), "Make active"))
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
                label { "Opponent for version " (version.version) select #opponent name="opponent" {
                    @for it in choices { option id={ "opponent-" (blake3::hash(it.entrant.name.as_bytes()).to_hex()[..16]) } value=(it.entrant.name) { (isolated_text(&it.entrant.name)) } }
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

    fn draw(&self, may_give_number: bool) -> Markup {
        let user = self.user;
        let fields = html! {
            label { "Your number" input name="number" inputmode="numeric" pattern="\\s*-?[0-9]{0,18}\\s*" value=[user.number]; }
            button.button { "Save" }
        };
        html! {
            h2 { "The draw" }
            p.note {
                "The final’s positions are drawn from the server’s secret and everyone’s numbers, so no contestant can know them beforehand. "
                @match user.number { Some(number) => { "The number given is " (number) "." }, None => "No number has been given." }
            }
            @if self.is_open && may_give_number { (form(self.visitor, "/me/number", "panel fields", fields)) }
        }
    }
}
