//! Which pages a tournament has, and where each is.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use arena_host::Ruleset;
use arena_runner::Results;
use arena_store::Manifest;
use arena_tournament::hill::{PastRun, Run};
use arena_tournament::knockout::Bracket;
use arena_tournament::swiss::SwissRound;
use arena_tournament::{Format, MeetingResult, Pairing, Standing, ranks};
use maud::Markup;

use crate::{Frame, Live, Served, pages};

/// Entrants and bouts go by their indices in [`Results`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Leaderboard,
    CrossTable,
    Rules,
    /// Of a Swiss, from 1.
    Round(u32),
    Bracket,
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
            // In a gauntlet one bot may have several seats.
            let entrants = BTreeSet::from_iter(bout.fixture.entrants.iter().copied());
            for &entrant in &entrants {
                bouts_of[entrant].push(index);
                for &other in entrants.range(entrant + 1..) {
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
        pages.extend((2..=self.swiss().len() as u32).map(Page::Round));
        pages.extend((0..self.order.len()).map(Page::Bot));
        pages.extend(self.pairings.keys().map(|&(a, b)| Page::Pairing(a, b)));
        for (index, bout) in self.results.bouts.iter().enumerate() {
            pages.push(Page::Bout(index));
            pages.extend((0..bout.games.len()).map(|rotation| Page::Game(index, rotation)));
        }
        pages
    }

    /// Each game's id, with its bout and rotation.
    pub fn games(&self) -> impl Iterator<Item = (String, (usize, usize))> {
        let games = self
            .results
            .bouts
            .iter()
            .enumerate()
            .flat_map(|(bout, it)| (0..it.games.len()).map(move |rotation| (bout, rotation)));
        games.map(|(bout, rotation)| (self.results.game_id(bout, rotation), (bout, rotation)))
    }

    /// From the top of the site. It stays the same as other entrants come and go.
    pub fn path(&self, page: Page) -> String {
        match page {
            Page::Leaderboard => "index.html".to_owned(),
            Page::CrossTable => "cross-table.html".to_owned(),
            Page::Rules => "rules.html".to_owned(),
            Page::Round(number) => format!("rounds/{number}.html"),
            Page::Bracket => "bracket.html".to_owned(),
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

    /// The leaderboard, with only the entrants of one of its [sections](Served::sections).
    pub fn render_section(&self, section: &str) -> Markup {
        pages::render_section(self, section)
    }

    /// The part of its bracket that fits a screen, round the meeting of these two `entrants`.
    pub fn render_bracket_round(&self, entrants: [usize; 2]) -> Markup {
        pages::render_bracket_round(self, entrants)
    }

    /// A sentence on who won `meeting`, and how.
    pub fn render_outcome(&self, meeting: &MeetingResult) -> Markup {
        pages::render_outcome(self, meeting)
    }

    /// Puts a server's own `content` in a frame. `tab` is the URL of the tab that it belongs to.
    pub fn frame(&self, frame: Frame, tab: &str, title: &str, content: Markup) -> Markup {
        pages::frame(self, frame, tab, title, content)
    }

    /// A bout of the leaders, if they have met. After a playoff, that is the last of its final.
    pub fn showcase(&self) -> Option<usize> {
        if self.bracket().is_some() {
            return self.results.bouts.len().checked_sub(1);
        }
        match self.order[..] {
            [first, second, ..] if self.has_opponents() => {
                self.bouts_between(first, second).first().copied()
            }
            [first, ..] => self.bouts_of[first].first().copied(),
            [] => None,
        }
    }

    /// The entrants in the order of the standings. With a `section`, only its own, each with its rank there.
    pub fn listed(&self, section: Option<&BTreeSet<usize>>) -> Vec<(usize, Option<u32>)> {
        let listed = Vec::from_iter(
            self.order
                .iter()
                .copied()
                .filter(|it| section.is_none_or(|section| section.contains(it))),
        );
        let ranks =
            ranks(&Vec::from_iter(listed.iter().map(|&it| Reverse(self.standing(it).rank))));
        listed
            .into_iter()
            .zip(ranks)
            .map(|(entrant, rank)| (entrant, section.map(|_| rank)))
            .collect()
    }

    pub fn is_house_bot(&self, entrant: usize) -> bool {
        self.manifest.house_bots.contains(&self.results.names[entrant])
    }

    pub(crate) fn tabs(&self) -> impl Iterator<Item = (Page, &'static str)> {
        let tabs = [
            (Page::Leaderboard, "Leaderboard", true),
            (Page::Bracket, "Bracket", self.bracket().is_some()),
            (Page::Round(1), "Rounds", !self.swiss().is_empty()),
            (Page::CrossTable, "Cross table", self.has_cross_table()),
            (Page::Rules, "Rules", true),
        ];
        tabs.into_iter().filter_map(|(page, label, has_it)| has_it.then_some((page, label)))
    }

    pub(crate) fn has_page_for(&self, entrant: usize) -> bool {
        self.live.as_ref().is_none_or(|live| !live.absent.contains(&entrant))
            && self.served.as_ref().is_none_or(|it| !it.has_bouts_only)
    }

    pub(crate) fn swiss(&self) -> &[SwissRound] {
        self.manifest.round.stages().map_or(&[], |it| &it.swiss)
    }

    pub fn bracket(&self) -> Option<&Bracket> {
        self.manifest.round.stages()?.bracket.as_ref()
    }

    /// Whether it is a final of which some meetings are still to be revealed.
    pub fn is_partial(&self) -> bool {
        self.bracket().is_some() && self.manifest.standings.is_none()
    }

    pub fn has_opponents(&self) -> bool {
        self.manifest.round.schedule.seats > 1
    }

    pub fn has_cross_table(&self) -> bool {
        self.has_opponents()
            && self.manifest.round.format() == Format::RoundRobin
            && self.live.as_ref().is_none_or(|live| !live.is_hill)
    }

    /// The run that it shows, if it is a hill's.
    pub fn hill(&self) -> Option<&Run> {
        if let Pairing::Hill(run) = &self.manifest.round.pairing { Some(run) } else { None }
    }

    /// On a hill, how their meeting came out.
    pub(crate) fn meeting_between(&self, a: usize, b: usize) -> Option<&MeetingResult> {
        self.meeting_of(*self.bouts_between(a, b).first()?)
    }

    /// The meeting that a bout is part of.
    pub(crate) fn meeting_of(&self, bout: usize) -> Option<&MeetingResult> {
        let meetings = &self.results.meetings;
        meetings
            .get(meetings.partition_point(|it| it.bouts.end <= bout))
            .filter(|it| it.bouts.contains(&bout))
    }

    /// What sets a bout apart from the others of the same entrants.
    pub fn bout_label(&self, bout: usize) -> String {
        let (round, position) = (&self.manifest.round, self.results.bouts[bout].fixture.position);
        let meeting = round.stages().zip(self.meeting_of(bout));
        match (self.hill(), meeting, round.schedule.positions) {
            _ if let Some(Live { bout_label: Some(label), .. }) = &self.live => label.clone(),
            (_, Some((stages, meeting)), bouts) => {
                match ((bout - meeting.bouts.start) as u32 + 1, stages.name_of(meeting)) {
                    (number, name) if number > bouts => {
                        format!("{name}, extra bout {}", number - bouts)
                    }
                    (_, name) if bouts == 1 => name,
                    (number, name) => format!("{name}, bout {number}"),
                }
            }
            (None, ..) if self.live.is_some() => format!("Bout {position}"),
            (None, ..) => format!("Position {position}"),
            (Some(run), _, 1) => format!("Run {}", run.number),
            (Some(run), _, bouts) => format!("Run {}, bout {}", run.number, position % bouts + 1),
        }
    }

    pub fn standing(&self, entrant: usize) -> &Standing {
        &self.results.standings[self.places[entrant]]
    }

    pub fn bouts_between(&self, a: usize, b: usize) -> &[usize] {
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
