//! A DynaHill whose runs follow each other on a timer.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use arena_game::Seed;
use arena_host::{GameInfo, Results};
use arena_store::data::{Competitor, Data, HillRun, LiveBout, Occasion, Setup, Status, Tables};
use arena_store::{BoutId, Manifest, terms_digest};
use arena_tournament::hill::{PastRun, Run};
use arena_tournament::{Bout, Fixture, Schedule};
use jiff::Timestamp;

use super::{Job, Ladder, Outlook, Table, by_name, manifest};
use crate::contest::{secrets, submissions};
use crate::error::Result;

/// How many runs the pages chart.
const KEPT_RUNS: usize = 40;

pub(super) struct Hill {
    setup: Setup,
    /// Who is entered, in order of arrival.
    field: Vec<Competitor>,
    last: Option<Progress>,
    current: Option<Progress>,
    history: Vec<PastRun>,
    edition: u64,
}

/// A run, and those of its bouts that have been played.
struct Progress {
    record: HillRun,
    manifest: Manifest,
    /// Each bout, in order of position.
    schedule: Vec<(Seed, Fixture)>,
    unplayed: BTreeMap<BoutId, usize>,
    played: BTreeMap<usize, LiveBout>,
}

impl Progress {
    fn new(setup: &Setup, record: HillRun) -> Self {
        let manifest = Manifest {
            seed: Some(record.seed.clone()),
            hill: Some(record.run.clone()),
            schedule: Schedule { positions: record.positions, ..setup.schedule },
            standings: record.ending.clone().map(|(_, standings)| standings),
            ..manifest(setup, &record.competitors)
        };
        let draw = manifest.draw();
        let fixtures = manifest.fixtures().into_iter();
        let schedule: Vec<_> = fixtures.map(|it| (draw.position(it.position), it)).collect();
        let unplayed =
            schedule.iter().map(|&(position, _)| BoutId::of_position(position)).zip(0..).collect();
        Self { record, manifest, schedule, unplayed, played: BTreeMap::new() }
    }

    fn load(tables: &Tables, setup: &Setup, record: HillRun) -> Result<Self> {
        let mut progress = Self::new(setup, record);
        for id in Vec::from_iter(progress.unplayed.keys().copied()) {
            tables.bout(id)?.into_iter().for_each(|bout| progress.add(bout));
        }
        Ok(progress)
    }

    fn add(&mut self, bout: LiveBout) {
        self.played.extend(self.unplayed.remove(&bout.id).map(|index| (index, bout)));
    }

    fn results(&self) -> Results {
        let bouts = self.played.iter().map(|(&index, it)| {
            let fixture = self.schedule[index].1.clone();
            (it.id, Bout { fixture, games: it.games.clone(), verdict: it.verdict.clone() })
        });
        Results::of_ladder(&self.manifest, bouts)
    }

    fn next(&self, running: &[Job]) -> Option<Job> {
        let mut unplayed = self.unplayed.values().map(|&index| &self.schedule[index]);
        let (position, fixture) =
            unplayed.find(|(it, _)| running.iter().all(|job| job.position != *it))?;
        Some(Job {
            occasion: Occasion::Hill { run: self.record.run.number },
            competitors: fixture
                .entrants
                .iter()
                .map(|&it| self.record.competitors[it].clone())
                .collect(),
            position: *position,
            games: self.manifest.games_per_bout(),
        })
    }

    /// After the run.
    fn top_down(&self) -> impl Iterator<Item = &Competitor> {
        let standings = self.manifest.standings.iter().flatten();
        standings
            .filter_map(|it| Some(&self.record.competitors[self.manifest.entrant(&it.name)?.0]))
    }
}

impl Hill {
    pub(super) fn load(tables: &Tables, setup: &Setup) -> Result<Self> {
        let (finished, unfinished): (Vec<_>, Vec<_>) =
            tables.runs()?.into_iter().partition(|it| it.ending.is_some());
        let history = finished.iter().take(KEPT_RUNS).rev().map(in_brief).collect();
        let load = |runs: Vec<HillRun>| {
            runs.into_iter().next().map(|it| Progress::load(tables, setup, it)).transpose()
        };
        let (last, current) = (load(finished)?, load(unfinished)?);
        let current = current.filter(|it| it.record.terms == terms_digest(&setup.terms));
        Ok(Self { setup: setup.clone(), field: Vec::new(), last, current, history, edition: 0 })
    }

    /// Who would play if a run began now, from the top.
    fn line_up(&self) -> Vec<&Competitor> {
        let places: BTreeMap<_, _> = self
            .last
            .iter()
            .flat_map(Progress::top_down)
            .map(|it| it.submission)
            .zip(0..)
            .collect();
        let mut line_up = Vec::from_iter(&self.field);
        line_up.sort_by_key(|it| places.get(&it.submission).copied().unwrap_or(usize::MAX));
        line_up
    }

    /// `None` while a run would change nothing, since there is nobody to meet.
    fn next_run(&self) -> Option<Timestamp> {
        let Some(last) = &self.last else {
            return (!self.field.is_empty()).then_some(Timestamp::UNIX_EPOCH);
        };
        let ended = last.record.ending.as_ref()?.0;
        let rest = if last.schedule.is_empty() { 0 } else { self.setup.settings.interval_seconds };
        (self.field.len() > 1 || self.field != last.record.competitors)
            .then(|| ended + Duration::from_secs(rest.into()))
    }

    fn begin_run(&mut self, data: &Data) -> Result<()> {
        let competitors = by_name(self.field.clone());
        let entrant = |wanted: &&Competitor| {
            competitors.partition_point(|it| it.entrant.name < wanted.entrant.name)
        };
        let is_one_sided =
            GameInfo::find(&self.setup.terms.game).is_ok_and(|game| game.seats_are_equal);
        let record = HillRun {
            run: Run {
                number: self.last.as_ref().map_or(1, |it| it.record.run.number + 1),
                order: self.line_up().iter().map(entrant).collect(),
                is_one_sided,
            },
            seed: secrets::random()?,
            terms: terms_digest(&self.setup.terms),
            positions: if is_one_sided { 1 } else { self.setup.schedule.positions },
            competitors,
            ending: None,
        };
        data.write(|tables| tables.save_run(&record, KEPT_RUNS as u32))?;
        self.current = Some(Progress::new(&self.setup, record));
        Ok(())
    }

    fn end_run_if_played(&mut self, data: &Data) -> Result<()> {
        let Some(run) = self.current.as_mut().filter(|it| it.unplayed.is_empty()) else {
            return Ok(());
        };
        let standings = run.results().standings;
        run.manifest.standings = Some(standings.clone());
        run.record.ending = Some((Timestamp::now(), standings));
        data.write(|tables| tables.save_run(&run.record, KEPT_RUNS as u32))?;
        tracing::info!(run = run.record.run.number, "the hill finished a run");
        self.history.push(in_brief(&run.record));
        self.history.drain(..self.history.len().saturating_sub(KEPT_RUNS));
        (self.last, self.edition) = (self.current.take(), self.edition + 1);
        Ok(())
    }
}

impl Ladder for Hill {
    fn refresh(&mut self, tables: &Tables) -> Result<()> {
        self.field = submissions::field(tables)?;
        // A retirement waits for the run to end, but with a suspended entry it never would.
        let mut can_end = true;
        for id in
            self.current.iter().flat_map(|it| &it.record.competitors).flat_map(|it| it.submission)
        {
            can_end &= submissions::by_id(tables, id)?.status == Status::Accepted;
        }
        self.current.take_if(|_| !can_end);
        Ok(())
    }

    fn next(&mut self, data: &Data, running: &[Job]) -> Result<Option<Job>> {
        self.end_run_if_played(data)?;
        if self.current.is_none() && self.next_run().is_some_and(|due| Timestamp::now() >= due) {
            self.begin_run(data)?;
        }
        Ok(self.current.as_ref().and_then(|run| run.next(running)))
    }

    fn record(&mut self, bout: LiveBout, _time: Duration) {
        if let Some(run) = &mut self.current {
            run.add(bout);
        }
    }

    fn edition(&self) -> u64 {
        self.edition
    }

    fn table(&self) -> Table {
        let Some(last) = &self.last else {
            let run = Run { number: 0, order: Vec::new(), is_one_sided: false };
            let manifest = Manifest { hill: Some(run), ..manifest(&self.setup, &[]) };
            let results = Results::of_ladder(&manifest, std::iter::empty());
            return Table { manifest, results, competitors: Vec::new(), history: Vec::new() };
        };
        Table {
            manifest: last.manifest.clone(),
            results: last.results(),
            competitors: last.record.competitors.clone(),
            history: self.history.clone(),
        }
    }

    fn outlook(&self, _running: &[Job]) -> Outlook {
        let placed = self.last.iter().flat_map(|it| &it.record.competitors);
        let placed: BTreeSet<_> = placed.map(|it| it.submission).collect();
        let newcomers = self.field.iter().filter(|it| !placed.contains(&it.submission));
        Outlook {
            waiting: newcomers.map(|it| it.entrant.name.clone()).collect(),
            bouts_left: self.current.as_ref().map(|run| run.unplayed.len()),
            resting_until: self.next_run().filter(|_| self.current.is_none()),
        }
    }

    fn needed(&self) -> BTreeSet<u32> {
        self.last
            .iter()
            .chain(&self.current)
            .flat_map(|it| it.played.values())
            .map(|it| it.number)
            .collect()
    }
}

fn in_brief(run: &HillRun) -> PastRun {
    PastRun::new(&run.seed, run.ending.as_ref().map_or(&[], |(_, standings)| standings))
}
