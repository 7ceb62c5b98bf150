//! Which pages a tournament has, and where each is.

use std::collections::BTreeMap;

use arena_host::Ruleset;
use arena_runner::Results;
use arena_store::Manifest;
use arena_tournament::hill::{MeetingResult, PastRun, Run};
use arena_tournament::{Pairing, Standing};
use maud::Markup;

use crate::{Frame, Live, Served, pages};

/// Entrants and bouts go by their indices in [`Results`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Leaderboard,
    CrossTable,
    Rules,
    Bot(usize),
    /// The bouts between two entrants, in either order.
    Pairing(usize, usize),
    Bout(usize),
    /// A bout and a rotation.
    Game(usize, usize),
}

/// All that the pages show.
pub struct Site {
    pub ruleset: Ruleset,
    pub manifest: Manifest,
    pub results: Results,
    /// A hill's runs.
    pub history: Vec<PastRun>,
    pub live: Option<Live>,
    pub served: Option<Served>,
    /// The path of each game's logs and drawings, by its id, where those are published.
    pub(crate) notes: BTreeMap<String, String>,
    /// The path of each published bot, by its hash.
    pub(crate) modules: BTreeMap<String, String>,
    /// The entrants in the order of the standings.
    pub order: Vec<usize>,
    /// By entrant, its line of the standings.
    pub places: Vec<usize>,
    /// By entrant.
    pub bouts_of: Vec<Vec<usize>>,
    /// By pair of entrants, the lower first.
    pairings: BTreeMap<(usize, usize), Vec<usize>>,
    /// By entrant: what stands for its name in paths.
    keys: Vec<String>,
}

impl Site {
    pub fn new(ruleset: Ruleset, manifest: Manifest, results: Results) -> Self {
        let names = &results.names;
        let entrant_of = |it: &Standing| names.partition_point(|name| *name < it.name);
        let order: Vec<usize> = results.standings.iter().map(entrant_of).collect();
        let mut places = vec![0; names.len()];
        order.iter().enumerate().for_each(|(place, &entrant)| places[entrant] = place);

        let (mut bouts_of, mut pairings) = (vec![Vec::new(); names.len()], BTreeMap::new());
        for (index, bout) in results.bouts.iter().enumerate() {
            for &entrant in &bout.fixture.entrants {
                bouts_of[entrant].push(index);
                for &other in bout.fixture.entrants.iter().filter(|&&other| entrant < other) {
                    pairings.entry((entrant, other)).or_insert_with(Vec::new).push(index);
                }
            }
        }
        Self {
            keys: names.iter().map(|name| key(name)).collect(),
            history: Vec::new(),
            live: None,
            served: None,
            notes: BTreeMap::new(),
            modules: BTreeMap::new(),
            ruleset,
            manifest,
            results,
            order,
            places,
            bouts_of,
            pairings,
        }
    }

    pub fn pages(&self) -> Vec<Page> {
        let mut pages: Vec<Page> = self.tabs().map(|(page, _)| page).collect();
        pages.extend((0..self.order.len()).map(Page::Bot));
        pages.extend(self.pairings.keys().map(|&(a, b)| Page::Pairing(a, b)));
        for (index, bout) in self.results.bouts.iter().enumerate() {
            pages.push(Page::Bout(index));
            pages.extend((0..bout.games.len()).map(|rotation| Page::Game(index, rotation)));
        }
        pages
    }

    /// From the top of the site. It stays the same as other entrants come and go.
    pub fn path(&self, page: Page) -> String {
        match page {
            Page::Leaderboard => "index.html".to_owned(),
            Page::CrossTable => "cross-table.html".to_owned(),
            Page::Rules => "rules.html".to_owned(),
            Page::Bot(entrant) => format!("bots/{}.html", self.keys[entrant]),
            Page::Pairing(a, b) => {
                format!("pairings/{}-{}.html", self.keys[a.min(b)], self.keys[a.max(b)])
            }
            Page::Bout(bout) => format!("bouts/{}.html", self.bout_key(bout)),
            Page::Game(bout, rotation) => format!("games/{}-{rotation}.html", self.bout_key(bout)),
        }
    }

    /// The page at `path`, unless that is a bout's or a game's.
    pub fn find(&self, path: &str) -> Option<Page> {
        let stem = path.rsplit('/').next()?.strip_suffix(".html")?;
        let entrants = stem.split('-').filter_map(|key| self.keys.iter().position(|it| it == key));
        let candidates = match entrants.collect::<Vec<_>>()[..] {
            [entrant] => vec![Page::Bot(entrant)],
            [a, b] if a != b => vec![Page::Pairing(a, b)],
            _ => self.tabs().map(|(page, _)| page).collect(),
        };
        candidates.into_iter().find(|&page| self.path(page) == path)
    }

    pub fn render(&self, page: Page) -> Markup {
        pages::render(self, page, None)
    }

    /// The same, for a visitor who may read the logs and drawings at the URL `notes`.
    pub fn render_with_notes(&self, page: Page, notes: Option<&str>) -> Markup {
        pages::render(self, page, notes)
    }

    /// Puts a server's own `content` in a frame. `tab` is the URL of the tab that it belongs to.
    pub fn frame(&self, frame: Frame, tab: &str, title: &str, content: Markup) -> Markup {
        pages::frame(self, frame, tab, title, content)
    }

    /// A bout of the leaders, if they have met.
    pub fn showcase(&self) -> Option<usize> {
        match self.order[..] {
            [first, second, ..] if self.has_opponents() => {
                self.bouts_between(first, second).first().copied()
            }
            [first, ..] => self.bouts_of[first].first().copied(),
            [] => None,
        }
    }

    pub fn is_house_bot(&self, entrant: usize) -> bool {
        self.manifest.house_bots.contains(&self.results.names[entrant])
    }

    pub(crate) fn tabs(&self) -> impl Iterator<Item = (Page, &'static str)> {
        let cross_table = self.has_cross_table().then_some((Page::CrossTable, "Cross table"));
        [Some((Page::Leaderboard, "Leaderboard")), cross_table, Some((Page::Rules, "Rules"))]
            .into_iter()
            .flatten()
    }

    pub(crate) fn has_page_for(&self, entrant: usize) -> bool {
        self.live.as_ref().is_none_or(|live| !live.absent.contains(&entrant))
    }

    pub(crate) fn has_opponents(&self) -> bool {
        self.manifest.round.schedule.seats > 1
    }

    pub fn has_cross_table(&self) -> bool {
        self.has_opponents()
            && self.hill().is_none()
            && self.live.as_ref().is_none_or(|live| !live.is_hill)
    }

    /// The run that it shows, if it is a hill's.
    pub fn hill(&self) -> Option<&Run> {
        if let Pairing::Hill(run) = &self.manifest.round.pairing { Some(run) } else { None }
    }

    /// On a hill, how their meeting came out.
    pub(crate) fn meeting_between(&self, a: usize, b: usize) -> Option<&MeetingResult> {
        let (meetings, bout) = (&self.results.meetings, *self.bouts_between(a, b).first()?);
        meetings
            .get(meetings.partition_point(|it| it.bouts.end <= bout))
            .filter(|it| it.bouts.contains(&bout))
    }

    pub fn standing(&self, entrant: usize) -> &Standing {
        &self.results.standings[self.places[entrant]]
    }

    pub(crate) fn bouts_between(&self, a: usize, b: usize) -> &[usize] {
        self.pairings.get(&(a.min(b), a.max(b))).map_or(&[], Vec::as_slice)
    }

    fn bout_key(&self, bout: usize) -> String {
        if let Some(id) = self.results.live_id(bout) {
            return id.to_string();
        }
        // Identical files share their games, so the names count too.
        let entrants = &self.results.bouts[bout].fixture.entrants;
        let names: String = entrants.iter().map(|&entrant| &*self.keys[entrant]).collect();
        key(&(self.results.game_id(bout, 0) + &names))
    }
}

fn key(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..16].to_owned()
}
