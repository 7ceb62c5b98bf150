//! A round robin that never ends: each version is rated on its latest bouts.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use arena_game::Seed;
use arena_host::Results;
use arena_store::data::{Competitor, Data, LiveBout, Occasion, Setup, Tables};
use arena_store::{BoutId, terms_digest};
use arena_tournament::ladder::{self, Rung, Window};
use arena_tournament::{Bout, Fixture};
use jiff::Timestamp;

use super::{Job, Ladder, Outlook, Table, by_name, manifest};
use crate::contest::{secrets, submissions};
use crate::error::Result;

/// The time that a contestant has used is halved this often, so that only the recent past counts.
const HALF_LIFE: Duration = Duration::from_secs(600);

pub(super) struct RoundRobin {
    setup: Setup,
    terms: String,
    /// In order of name.
    field: Vec<Competitor>,
    /// The bouts that count, the latest first. A fixture's position is its bout's number.
    counted: Vec<(BoutId, Bout)>,
    /// By name, which is the contestant's and so outlasts a version.
    spent: BTreeMap<String, Duration>,
    last_halved: Instant,
    last_bout: Timestamp,
    edition: u64,
}

impl RoundRobin {
    pub(super) fn new(setup: &Setup) -> Self {
        Self {
            setup: setup.clone(),
            terms: terms_digest(&setup.terms),
            field: Vec::new(),
            counted: Vec::new(),
            spent: BTreeMap::new(),
            last_halved: Instant::now(),
            last_bout: Timestamp::now(),
            edition: 0,
        }
    }

    fn window(&self) -> Window {
        Window::new(self.field.len(), self.setup.settings.ladder_bouts)
    }

    /// `None` if one of them has left.
    fn entrants(&self, competitors: &[Competitor]) -> Option<Vec<usize>> {
        let find = |wanted: &Competitor| {
            let index = self.field.partition_point(|it| it.entrant.name < wanted.entrant.name);
            (self.field.get(index)?.submission == wanted.submission).then_some(index)
        };
        competitors.iter().map(find).collect()
    }

    fn rungs(&self, running: &[Job]) -> Vec<Rung> {
        let spent = |it: &Competitor| self.spent.get(&it.entrant.name).copied().unwrap_or_default();
        let mut rungs: Vec<Rung> =
            self.field.iter().map(|it| Rung { spent: spent(it), ..Rung::default() }).collect();
        let rated = running.iter().filter(|job| job.occasion == Occasion::Ladder);
        let playing: Vec<_> = rated.filter_map(|job| self.entrants(&job.competitors)).collect();
        let played =
            self.counted.iter().map(|(_, it)| (&it.fixture.entrants, Some(it.fixture.position)));
        for (entrants, number) in played.chain(playing.iter().map(|it| (it, None))) {
            for &entrant in entrants {
                let rung = &mut rungs[entrant];
                rung.bouts += 1;
                rung.is_playing |= number.is_none();
                rung.last_played = rung.last_played.max(number.unwrap_or(u32::MAX));
                entrants.iter().for_each(|&other| *rung.met.entry(other).or_default() += 1);
            }
        }
        rungs
    }

    fn rest_ends(&self) -> Timestamp {
        self.last_bout + Duration::from_secs(self.setup.settings.interval_seconds.into())
    }

    /// Shares out a bout's time by the fuel that each bot burnt.
    fn charge(&mut self, bout: &Bout, time: Duration) {
        if self.last_halved.elapsed() > HALF_LIFE {
            self.spent.values_mut().for_each(|spent| *spent /= 2);
            self.last_halved = Instant::now();
        }
        let weights =
            || bout.seats().map(|(.., entrant, seat)| (entrant, seat.fuel.total as f64 + 1.0));
        let total: f64 = weights().map(|(_, weight)| weight).sum();
        for (entrant, weight) in weights() {
            *self.spent.entry(self.field[entrant].entrant.name.clone()).or_default() +=
                time.mul_f64(weight / total);
        }
    }
}

impl Ladder for RoundRobin {
    fn refresh(&mut self, tables: &Tables) -> Result<()> {
        let field = by_name(submissions::field(tables)?);
        if field == self.field {
            return Ok(());
        }
        let entrant_of: BTreeMap<_, _> =
            field.iter().zip(0..).map(|(it, index)| (it.submission, index)).collect();
        let (mut window, mut counted) =
            (Window::new(field.len(), self.setup.settings.ladder_bouts), Vec::new());
        for (number, submissions) in tables.ladder_bouts(&self.terms)? {
            let entrants: Option<Vec<usize>> =
                submissions.iter().map(|&it| entrant_of.get(&Some(it)).copied()).collect();
            if let Some(entrants) =
                entrants.filter(|it| it.len() == self.setup.schedule.seats && window.counts(it))
            {
                counted.extend(tables.numbered_bout(number)?.map(|bout| between(entrants, bout)));
            }
        }
        (self.field, self.counted, self.edition) = (field, counted, self.edition + 1);
        Ok(())
    }

    fn next(&mut self, _data: &Data, running: &[Job]) -> Result<Option<Job>> {
        let (rungs, now) = (self.rungs(running), Timestamp::now());
        let waiting = ladder::waiting(&rungs, self.setup.settings.ladder_bouts);
        let leader = waiting
            .first()
            .copied()
            .or_else(|| ladder::most_rested(&rungs).filter(|_| now >= self.rest_ends()));
        let Some(group) =
            leader.and_then(|it| ladder::group(&rungs, it, self.setup.schedule.seats))
        else {
            return Ok(None);
        };
        self.last_bout = now;
        Ok(Some(Job {
            occasion: Occasion::Ladder,
            competitors: group.iter().map(|&entrant| self.field[entrant].clone()).collect(),
            position: Seed::from_text(&secrets::random()?),
            games: group.len(),
        }))
    }

    fn record(&mut self, bout: LiveBout, time: Duration) {
        let Some(entrants) = self.entrants(&bout.competitors) else { return };
        // It may have been loaded already, and bouts do not come back in the order of their numbers.
        let place = self.counted.binary_search_by(|(_, it)| bout.number.cmp(&it.fixture.position));
        let (bout, mut window) = (between(entrants, bout), self.window());
        self.charge(&bout.1, time);
        if let Err(place) = place {
            self.counted.insert(place, bout);
        }
        self.counted.retain(|(_, it)| window.counts(&it.fixture.entrants));
        self.edition += 1;
    }

    fn edition(&self) -> u64 {
        self.edition
    }

    fn table(&self) -> Table {
        let manifest = manifest(&self.setup, &self.field);
        let results = Results::of_ladder(&manifest, self.counted.iter().cloned());
        Table { manifest, results, competitors: self.field.clone(), history: Vec::new() }
    }

    fn outlook(&self, running: &[Job]) -> Outlook {
        let waiting = ladder::waiting(&self.rungs(running), self.setup.settings.ladder_bouts);
        Outlook {
            resting_until: (waiting.is_empty() && !self.field.is_empty()).then(|| self.rest_ends()),
            waiting: waiting.into_iter().map(|it| self.field[it].entrant.name.clone()).collect(),
            bouts_left: None,
        }
    }

    fn needed(&self) -> BTreeSet<u32> {
        self.counted.iter().map(|(_, it)| it.fixture.position).collect()
    }
}

fn between(entrants: Vec<usize>, bout: LiveBout) -> (BoutId, Bout) {
    let fixture = Fixture { entrants, position: bout.number };
    (bout.id, Bout { fixture, games: bout.games, verdict: bout.verdict })
}
