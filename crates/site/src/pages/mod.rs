//! One module a page, and the parts that several share.

mod bot;
mod bout;
mod bracket;
mod cross_table;
mod game;
mod hill;
mod leaderboard;
mod meetings;
mod pairing;
mod rules;

use std::ops::Deref;

use arena_tournament::{Format, MeetingResult, Record};
use maud::{Markup, html};

pub use self::rules::{explain_stages, replaced_games};
use crate::Frame;
use crate::layout::{document, isolated, isolated_text, points};
use crate::site::{Page, Site};
use crate::viewer::Sources;

pub(crate) fn render(site: &Site, page: Page, notes: Option<&str>) -> Markup {
    let here = Here { notes, ..Here::new(site, page) };
    match page {
        Page::Leaderboard => leaderboard::render(here, None),
        Page::Round(number) => meetings::round(here, number),
        Page::Bracket => bracket::render(here),
        Page::CrossTable => cross_table::render(here),
        Page::Rules => rules::render(here),
        Page::Bot(entrant) => bot::render(here, entrant),
        Page::Pairing(a, b) => pairing::render(here, a, b),
        Page::Bout(bout) => bout::render(here, bout),
        Page::Game(bout, rotation) => game::render(here, bout, rotation),
    }
}

pub(crate) fn frame(site: &Site, frame: Frame, tab: &str, title: &str, content: Markup) -> Markup {
    Here::new(site, Page::Leaderboard).frame_at(frame, tab, title, content)
}

pub(crate) fn render_section(site: &Site, section: &str) -> Markup {
    leaderboard::render(Here::new(site, Page::Leaderboard), Some(section))
}

pub(crate) fn render_bracket_round(site: &Site, entrants: [usize; 2]) -> Markup {
    bracket::chart(Here::new(site, Page::Bracket), Some(entrants))
}

pub(crate) fn render_outcome(site: &Site, meeting: &MeetingResult) -> Markup {
    meetings::outcome(Here::new(site, Page::Bracket), meeting)
}

/// The site, as seen from one page.
#[derive(Clone, Copy)]
struct Here<'a> {
    site: &'a Site,
    page: Page,
    /// The URL of the logs and drawings that this visitor may see.
    notes: Option<&'a str>,
}

impl Deref for Here<'_> {
    type Target = Site;

    fn deref(&self) -> &Site {
        self.site
    }
}

impl<'a> Here<'a> {
    fn new(site: &'a Site, page: Page) -> Self {
        Self { site, page, notes: None }
    }

    /// The URL of a file, given its path from the top of the site.
    fn url(&self, path: &str) -> String {
        match self.page {
            _ if let Some(served) = &self.served => format!("{}{path}", served.root),
            Page::Leaderboard | Page::CrossTable | Page::Rules | Page::Bracket => path.to_owned(),
            _ => format!("../{path}"),
        }
    }

    fn link(&self, page: Page) -> String {
        self.url(&self.path(page))
    }

    fn asset(&self, name: &str) -> String {
        if self.served.is_some() {
            format!("/assets/{name}")
        } else {
            self.url(&format!("assets/{name}"))
        }
    }

    fn frame(&self, title: &str, content: Markup) -> Markup {
        let frame = match self.page {
            Page::Bout(_) => Frame::Posters,
            Page::Game(..) => Frame::Viewer,
            _ if self.served.is_some() => Frame::Current,
            _ => Frame::Still,
        };
        let tab = if let Page::Round(_) = self.page { Page::Round(1) } else { self.page };
        self.frame_at(frame, &self.link(tab), title, content)
    }

    fn frame_at(&self, frame: Frame, tab: &str, title: &str, content: Markup) -> Markup {
        let (class, bundle) = match frame {
            Frame::Still => ("page", None),
            Frame::Current => ("page", Some("live")),
            Frame::Posters => ("page", Some("viewer")),
            Frame::Viewer => ("watch", Some("viewer")),
            Frame::Editor => ("page bench", Some("editor")),
            Frame::Show => ("page show", Some("show")),
        };
        let head = html! {
            link rel="stylesheet" href=(self.asset("site.css"));
            @if self.served.is_some() { link rel="stylesheet" href=(self.asset("live.css")); }
            @if bundle == Some("viewer") { link rel="stylesheet" href=(self.asset("viewer.css")); }
            @if let Some(bundle) = bundle { script defer src=(self.asset(&format!("{bundle}.js"))) {} }
        };
        let (home, tabs): (_, Vec<_>) = match &self.served {
            Some(served) => (
                "/".to_owned(),
                served.tabs.iter().map(|&(url, label)| (url.to_owned(), label)).collect(),
            ),
            None => (
                self.link(Page::Leaderboard),
                self.tabs().map(|(page, label)| (self.link(page), label)).collect(),
            ),
        };
        let body = html! {
            @if frame != Frame::Show { header.site {
                a.brand href=(home) { (isolated(&self.manifest.name)) }
                nav aria-label="Site" {
                    @for (url, label) in tabs { a href=(url) aria-current=[(url == tab).then_some("page")] { (label) } }
                }
            } }
            main class=(class) { (content) }
        };
        document(&format!("{title} · {}", isolated_text(&self.manifest.name)), head, body)
    }

    fn banner(&self) -> Markup {
        html! { @if let Some(served) = &self.served { (served.banner) } }
    }

    /// A dash for one that has none: on a ladder before its first game, or a gauntlet's house bot.
    fn rank(&self, entrant: usize) -> String {
        let (standing, format) = (self.standing(entrant), self.manifest.round.format());
        let is_unranked = match format {
            Format::RoundRobin => self.live.is_some() && standing.games == 0,
            _ => format == Format::Gauntlet && self.is_house_bot(entrant),
        };
        if is_unranked { "–".to_owned() } else { standing.rank.to_string() }
    }

    /// Says if an entrant is a house bot, or is no longer in play.
    fn tags(&self, entrant: usize) -> Markup {
        let absence =
            self.served.as_ref().and_then(|it| it.out_of_play.get(&self.results.names[entrant]));
        html! {
            @if self.is_house_bot(entrant) { " " span.tag.plain { "house bot" } }
            @if let Some(absence) = absence { " " span.tag { (absence) } }
        }
    }

    /// What an entrant's `record` against one opponent adds to its points.
    fn points_from(&self, record: &Record) -> String {
        let opponents = self.manifest.round.schedule.seats.saturating_sub(1).max(1);
        points((f64::from(record.points()) / opponents as f64).into())
    }

    /// A published hill keeps only its last run.
    fn expiry(&self) -> Markup {
        html! {
            @if self.hill().is_some() && self.served.is_none() {
                "This page goes when the next run is published. To keep a game, download its replay."
            }
        }
    }

    fn name(&self, entrant: usize) -> Markup {
        isolated(&self.results.names[entrant])
    }

    fn names(&self, entrants: &[usize]) -> Vec<&str> {
        entrants.iter().map(|&entrant| &*self.results.names[entrant]).collect()
    }

    fn bot_link(&self, entrant: usize) -> Markup {
        if !self.has_page_for(entrant) {
            return self.name(entrant);
        }
        html! { a.name href=(self.link(Page::Bot(entrant))) { (self.name(entrant)) } }
    }

    fn sources(&self, bout: usize, rotation: usize) -> Sources<'_> {
        let replay = self.results.replay_name(bout, rotation);
        let published = self.site.notes.get(&self.results.game_id(bout, rotation));
        Sources {
            engine: self.asset("engine.wasm"),
            replay: self.url(&replay),
            notes: published.map(|path| self.url(path)).or(self.notes.map(str::to_owned)),
            names: self.names(&self.results.bouts[bout].fixture.seating(rotation)),
        }
    }

    /// Who won a bout.
    fn verdict(&self, bout: usize) -> Markup {
        let bout = &self.results.bouts[bout];
        match bout.verdict.winner().map(|winner| bout.fixture.entrants[winner]) {
            _ if !self.has_opponents() => html! { "Score " (bout.games[0].seats[0].placing.score) },
            Some(winner) => html! { (self.name(winner)) " won" },
            None => html! { "A tie" },
        }
    }

    /// Why, in the game's own words.
    fn explanation(&self, bout: usize) -> String {
        let bout = &self.results.bouts[bout];
        let names = self.names(&bout.fixture.entrants).into_iter().map(isolated_text);
        let names: Vec<String> = names.collect();
        self.ruleset.explain(&bout.games, &names.iter().map(String::as_str).collect::<Vec<_>>())
    }

    fn bout_list(&self, bouts: &[usize]) -> Markup {
        html! {
            ul.panel.rows {
                @for &bout in bouts {
                    li {
                        a href=(self.link(Page::Bout(bout))) { (self.bout_label(bout)) }
                        div { strong { (self.verdict(bout)) "." } " " span.muted { (self.explanation(bout)) } }
                    }
                }
            }
        }
    }
}

/// Wins, ties and losses as parts of one bar.
fn record_bar(record: &Record) -> Markup {
    let parts = [("won", record.wins), ("tied", record.ties), ("lost", record.losses)];
    html! {
        span.split { @for (class, count) in parts { @if count > 0 { i class=(class) style={ "flex:" (count) } {} } } }
    }
}
