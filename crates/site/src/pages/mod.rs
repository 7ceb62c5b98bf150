//! One module a page, and the parts that several share.

mod bot;
mod bout;
mod cross_table;
mod game;
mod hill;
mod leaderboard;
mod pairing;
mod rules;

use std::ops::Deref;

use arena_tournament::Record;
use maud::{Markup, html};

pub use self::rules::replaced_games;
use crate::Live;
use crate::layout::{document, isolated, isolated_text};
use crate::site::{Page, Site};
use crate::viewer::Sources;

pub(crate) fn render(site: &Site, page: Page) -> Markup {
    let here = Here { site, page };
    match page {
        Page::Leaderboard => leaderboard::render(here),
        Page::CrossTable => cross_table::render(here),
        Page::Rules => rules::render(here),
        Page::Bot(entrant) => bot::render(here, entrant),
        Page::Pairing(a, b) => pairing::render(here, a, b),
        Page::Bout(bout) => bout::render(here, bout),
        Page::Game(bout, rotation) => game::render(here, bout, rotation),
    }
}

pub(crate) fn frame(site: &Site, path: Option<&str>, title: &str, content: Markup) -> Markup {
    Here { site, page: Page::Leaderboard }.frame_at(path, title, content)
}

/// The site, as seen from one page.
#[derive(Clone, Copy)]
struct Here<'a> {
    site: &'a Site,
    page: Page,
}

impl Deref for Here<'_> {
    type Target = Site;

    fn deref(&self) -> &Site {
        self.site
    }
}

impl Here<'_> {
    /// The URL of a file, given its path from the top of the site.
    fn url(&self, path: &str) -> String {
        match self.page {
            _ if self.live.is_some() => format!("/{path}"),
            Page::Leaderboard | Page::CrossTable | Page::Rules => path.to_owned(),
            _ => format!("../{path}"),
        }
    }

    fn link(&self, page: Page) -> String {
        self.url(&self.path(page))
    }

    fn frame(&self, title: &str, content: Markup) -> Markup {
        self.frame_at(Some(&self.path(self.page)), title, content)
    }

    fn frame_at(&self, path: Option<&str>, title: &str, content: Markup) -> Markup {
        let has_viewer = matches!(self.page, Page::Bout(_) | Page::Game(..));
        let head = html! {
            link rel="stylesheet" href=(self.url("assets/site.css"));
            @if has_viewer {
                link rel="stylesheet" href=(self.url("assets/viewer.css"));
                script defer src=(self.url("assets/viewer.js")) {}
            } @else if self.live.is_some() {
                link rel="stylesheet" href=(self.url("assets/live.css"));
                @if path.is_some() { script defer src=(self.url("assets/live.js")) {} }
            }
        };
        let further = self
            .live
            .iter()
            .flat_map(|live| live.tabs)
            .map(|&(path, label)| (path.to_owned(), label));
        let tabs = self.tabs().map(|(page, label)| (self.path(page), label)).chain(further);
        let body = html! {
            header.site {
                a.brand href=(self.link(Page::Leaderboard)) { (isolated(&self.manifest.name)) }
                nav aria-label="Site" {
                    @for (target, label) in tabs {
                        a href=(self.url(&target)) aria-current=[(path == Some(&target)).then_some("page")] { (label) }
                    }
                }
            }
            main class=(if matches!(self.page, Page::Game(..)) { "watch" } else { "page" }) { (content) }
        };
        document(&format!("{title} · {}", isolated_text(&self.manifest.name)), head, body)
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
        let notes = self.notes.get(&self.results.game_id(bout, rotation));
        Sources {
            engine: self.url("assets/engine.wasm"),
            replay: self.url(&replay),
            notes: notes.map(|path| self.url(path)),
            names: self.names(&self.results.bouts[bout].fixture.seating(rotation)),
        }
    }

    /// What sets a bout apart from the others of the same entrants.
    fn bout_label(&self, bout: usize) -> String {
        let position = self.results.bouts[bout].fixture.position;
        match (self.hill(), self.manifest.round.schedule.positions) {
            _ if let Some(Live { bout_label: Some(label), .. }) = &self.live => label.clone(),
            (None, _) if self.live.is_some() => format!("Bout {position}"),
            (None, _) => format!("Position {position}"),
            (Some(run), 1) => format!("Run {}", run.number),
            (Some(run), bouts) => format!("Run {}, bout {}", run.number, position % bouts + 1),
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

/// Such as `7–1–0`.
fn record(record: &Record) -> String {
    format!("{}–{}–{}", record.wins, record.ties, record.losses)
}

/// Wins, ties and losses as parts of one bar.
fn record_bar(record: &Record) -> Markup {
    let parts = [("won", record.wins), ("tied", record.ties), ("lost", record.losses)];
    html! {
        span.split { @for (class, count) in parts { @if count > 0 { i class=(class) style={ "flex:" (count) } {} } } }
    }
}

/// To two decimals at most.
fn points(points: arena_game::Score) -> String {
    ((f64::from(points) * 100.0).round() / 100.0).to_string()
}
