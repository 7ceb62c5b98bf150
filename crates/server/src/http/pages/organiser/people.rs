//! The organiser's list of people, which can be searched and sorted.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use arena_site::layout::{isolated, isolated_text, table};
use jiff::Timestamp;
use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;

use crate::Participant;
use crate::contest::clock::{roughly, spell};
use crate::contest::names;

const ROWS_PER_PAGE: usize = 200;
/// By its word in a query: what each choice is called, and whom it shows.
const VIEWS: [(&str, &str, Filter); 5] = [
    ("", "Everyone", |_| true),
    ("missing", "Those with no bot", Participant::lacks_bot),
    ("playing", "Those who are playing", |it| it.status == "playing"),
    ("extended", "Those with an extension", |it| {
        it.extension.is_some() && it.status != "disqualified"
    }),
    ("disqualified", "Those who are disqualified", |it| it.status == "disqualified"),
];

type Filter = fn(&Participant) -> bool;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Listing {
    search: String,
    show: String,
    section: String,
    /// A column's word, with a minus before it for the reverse order.
    sort: String,
    /// From 0.
    page: usize,
}

impl Listing {
    pub(super) fn section(&self, everyone: &[Participant]) -> Markup {
        let (people, sections) = (
            self.select(everyone),
            BTreeSet::from_iter(everyone.iter().filter_map(|it| it.section.as_deref())),
        );
        let (pages, has_teams) =
            (people.len().div_ceil(ROWS_PER_PAGE), everyone.iter().any(|it| it.team.is_some()));
        let (page, now) = (self.page.min(pages.saturating_sub(1)), Timestamp::now());
        let rows = html! {
            thead { tr {
                (self.heading("name", "Name", "")) (self.heading("id", "Id", "wide"))
                @if has_teams { (self.heading("team", "Team", "")) }
                @if !sections.is_empty() { (self.heading("section", "Section", "wide")) }
                (self.heading("status", "Status", "")) (self.heading("uploads", "Uploads", "number")) (self.heading("last", "Last upload", "wide"))
            } }
            tbody { @for it in people.iter().skip(page * ROWS_PER_PAGE).take(ROWS_PER_PAGE) {
                tr id={ "person-" (it.person) } {
                    th scope="row" { a.name href={ "/organiser/people/" (it.person) } { (isolated(&it.name)) } }
                    td.wide.muted { (isolated(it.reference.as_deref().unwrap_or_default())) }
                    @if has_teams { td { @if let Some(team) = &it.team { a href={ "/users/" (it.id) } { (isolated(team)) } } } }
                    @if !sections.is_empty() { td.wide { (isolated(it.section.as_deref().unwrap_or_default())) } }
                    td { (status(it)) }
                    td.number { a href={ "/users/" (it.id) } { (it.uploads) } }
                    td.wide.muted { @if let Some(moment) = it.last_upload { span title=(spell(moment)) { (roughly(now.duration_since(moment))) " ago" } } }
                }
            } }
        };
        let addresses =
            Vec::from_iter(BTreeSet::from_iter(people.iter().filter_map(|it| it.email.as_deref())));
        html! {
            h2 { "People" }
            form.panel.fields #find action="/organiser#people" role="search" {
                input type="hidden" name="sort" value=(self.sort);
                label { "Name, id, email or team" input type="search" name="search" value=(self.search); }
                label { "Show" select name="show" { @for (word, label, _) in VIEWS { option value=(word) selected[word == self.show] { (label) } } } }
                @if !sections.is_empty() { label { "Section" select name="section" {
                    option value="" { "All" }
                    @for &it in &sections { option value=(it) selected[it == self.section] { (isolated_text(it)) } }
                } } }
                button.button { "Find" }
            }
            p.note #found { (people.len()) " of " (everyone.len()) " are listed. Choose a name for a new token, an extension or a disqualification." }
            (table("People", "settings people", rows))
            @if pages > 1 { nav.choices aria-label="Pages" { @for it in 0..pages {
                a href=(Self { page: it, ..self.clone() }.url()) aria-current=[(it == page).then_some("page")] { (it + 1) }
            } } }
            @if !addresses.is_empty() { details.confirm #addresses {
                summary { "The email addresses of those listed" }
                p.panel.notice.token { code { (addresses.join(", ")) } }
            } }
        }
    }

    fn select<'a>(&self, everyone: &'a [Participant]) -> Vec<&'a Participant> {
        let (wanted, view) = (
            names::key(&self.search),
            VIEWS.iter().find(|it| it.0 == self.show).unwrap_or(&VIEWS[0]).2,
        );
        let is_found = |it: &Participant| {
            let mut fields =
                [&it.reference, &it.email, &it.team].into_iter().flatten().chain([&it.name]);
            wanted.is_empty() || fields.any(|it| names::key(it).contains(&wanted))
        };
        let is_in_section = |it: &Participant| {
            self.section.is_empty() || it.section.as_ref() == Some(&self.section)
        };
        let mut people = Vec::from_iter(
            everyone.iter().filter(|it| view(it) && is_in_section(it) && is_found(it)),
        );

        let text =
            |field: &Option<String>| (field.is_none(), field.as_deref().map(str::to_lowercase));
        people.sort_by_cached_key(|it| it.name.to_lowercase());
        match self.sort.trim_start_matches('-') {
            "id" => people.sort_by_cached_key(|it| {
                (
                    it.reference.as_ref().and_then(|it| it.parse::<u128>().ok()).ok_or(()),
                    text(&it.reference),
                )
            }),
            "team" => people.sort_by_cached_key(|it| text(&it.team)),
            "section" => people.sort_by_cached_key(|it| text(&it.section)),
            "status" => people.sort_by_key(|it| (!it.lacks_bot(), it.status)),
            "uploads" => people.sort_by_key(|it| Reverse(it.uploads)),
            "last" => people.sort_by_key(|it| Reverse(it.last_upload)),
            _ => {}
        }
        if self.sort.starts_with('-') {
            people.reverse();
        }
        people
    }

    /// Choosing it sorts by its column, and choosing it again reverses that.
    fn heading(&self, word: &str, label: &str, class: &str) -> Markup {
        let current =
            Some(self.sort.trim_start_matches('-')).filter(|it| !it.is_empty()).unwrap_or("name");
        let (is_sorted, is_reversed) = (current == word, self.sort.starts_with('-'));
        let sort = format!("{}{word}", if is_sorted && !is_reversed { "-" } else { "" });
        let order = if is_reversed != matches!(word, "uploads" | "last") {
            "descending"
        } else {
            "ascending"
        };
        html! { th class=(class) aria-sort=[is_sorted.then_some(order)] { a href=(Self { sort, page: 0, ..self.clone() }.url()) { (label) } } }
    }

    fn url(&self) -> String {
        let [search, show, section, sort] = [&self.search, &self.show, &self.section, &self.sort]
            .map(|it| utf8_percent_encode(it, NON_ALPHANUMERIC));
        format!(
            "/organiser?search={search}&show={show}&section={section}&sort={sort}&page={}#people",
            self.page
        )
    }
}

pub(super) fn status(person: &Participant) -> Markup {
    html! {
        (person.status.replace('_', " "))
        @if let Some(until) = person.extension { " " span.tag.won { "extension" } " " small { "until " (spell(until)) } }
    }
}
