//! A DynaHill whose runs follow each other on a timer.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use arena_host::GameInfo;
use arena_runner::Results;
use arena_store::data::{Competitor, Data, HillRun, LiveBout, Setup, Tables};
use arena_store::terms_digest;
use arena_tournament::hill::{PastRun, Run};
use arena_tournament::ladder::fair_share;
use arena_tournament::{Lineup, Pairing, PastRound, Round};
use jiff::Timestamp;

use super::hill_run::LiveRun;
use super::shares::Shares;
use super::{Ladder, Outlook, PendingBout, PendingSnapshot, Snapshot, by_name, manifest};
use crate::contest::{accounts, secrets, submissions};
use crate::error::Result;

/// How many runs the pages chart.
const KEPT_RUNS: usize = 40;

pub(super) struct Hill {
    setup: Setup,
    seats_are_equal: bool,
    /// Who is entered, in order of arrival.
    field: Vec<Competitor>,
    last: Option<LiveRun>,
    current: Option<LiveRun>,
    /// `None` in a game that runs its entries itself, since its rules bound what they cost.
    shares: Option<Shares>,
    /// Since when the current run has lacked only the meetings of entries that are over their share.
    waiting_since: Option<Instant>,
    history: Vec<PastRun>,
    generation: u64,
}

impl Hill {
    pub(super) fn load(tables: &Tables, setup: &Setup, game: &GameInfo) -> Result<Self> {
        let (finished, unfinished): (Vec<_>, Vec<_>) =
            tables.runs()?.into_iter().partition(|it| it.ending.is_some());
        let history = finished.iter().take(KEPT_RUNS).rev().map(in_brief).collect();
        let load = |runs: Vec<HillRun>| {
            runs.into_iter().next().map(|it| LiveRun::load(tables, setup, it)).transpose()
        };
        let (last, current) = (load(finished)?, load(unfinished)?);
        Ok(Self {
            setup: setup.clone(),
            seats_are_equal: game.seats_are_equal,
            field: Vec::new(),
            last,
            current: current.filter(|it| it.record.terms == terms_digest(&setup.terms)),
            shares: game.source.is_none().then(Shares::new),
            waiting_since: None,
            history,
            generation: 0,
        })
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(self.setup.settings.interval_seconds.into())
    }

    /// `None` while a run would change nothing, since there is nobody to meet.
    fn next_run(&self) -> Option<Timestamp> {
        let Some(last) = &self.last else {
            return (!self.field.is_empty()).then_some(Timestamp::UNIX_EPOCH);
        };
        let (ended, competitors) = (last.record.ending.as_ref()?.0, &last.record.competitors);
        let rest = if competitors.len() > 1 { self.interval() } else { Duration::ZERO };
        (self.field.len() > 1 || self.field != *competitors).then(|| ended + rest)
    }

    fn begin_run(&mut self, data: &Data) -> Result<()> {
        let so_far = self.last.as_ref().and_then(|last| {
            // A house bot that has changed keeps its name, but not its place.
            let staying: BTreeSet<_> = self.field.iter().map(|it| it.submission).collect();
            let stays = |name| {
                last.manifest.entrant(name).is_some_and(|(index, _)| {
                    staying.contains(&last.record.competitors[index].submission)
                })
            };
            let standings = last
                .manifest
                .standings
                .iter()
                .flatten()
                .filter(|it| stays(&it.name))
                .cloned()
                .collect();
            Some(PastRound { standings, ..last.manifest.as_past_round()? })
        });
        let names: Vec<&str> = self.field.iter().map(|it| &*it.entrant.name).collect();
        let seed = secrets::random()?;
        let lineup = Lineup {
            seats_are_equal: self.seats_are_equal,
            ..Lineup::new(&names, &seed, self.setup.schedule)
        };
        let round = self.setup.format.next_round(&lineup, so_far.as_slice());
        let Some(Round { seed: Some(seed), schedule, pairing: Pairing::Hill(run), .. }) = round
        else {
            unreachable!("a hill always has a next run");
        };
        let (terms, competitors) = (terms_digest(&self.setup.terms), by_name(self.field.clone()));
        let record =
            HillRun { run, seed, terms, positions: schedule.positions, competitors, ending: None };
        data.write(|tables| tables.save_run(&record, KEPT_RUNS as u32))?;
        (self.current, self.waiting_since) = (Some(LiveRun::new(&self.setup, record)), None);
        Ok(())
    }

    /// An entry that is over its share of the time goes last. Once nothing else is left, its
    /// meetings go on for as long as the rest between runs, and the run then ends without them.
    fn next_bout(&mut self, running: &[PendingBout]) -> Option<PendingBout> {
        let (interval, run) = (self.interval(), self.current.as_ref()?);
        let Some(shares) = &self.shares else { return run.next(running, |_| true) };
        let share = fair_share(run.record.competitors.iter().map(|it| shares.spent(it)));
        run.next(running, |it| shares.spent(it) <= share).or_else(|| {
            let has_time = self.waiting_since.get_or_insert_with(Instant::now).elapsed() < interval;
            let has_begun = run.played().next().is_some() || run.is_playing(running);
            run.next(running, |_| has_time || !has_begun)
        })
    }

    fn standings(&self) -> Snapshot {
        let Some(last) = &self.last else {
            let mut manifest = manifest(&self.setup, &[]);
            manifest.round.pairing =
                Pairing::Hill(Run { number: 0, order: Vec::new(), is_one_sided: false });
            let results =
                Results::of_ladder(&manifest, std::iter::empty(), |_, _| Default::default());
            return Snapshot { manifest, results, competitors: Vec::new(), history: Vec::new() };
        };
        Snapshot {
            manifest: last.manifest.clone(),
            results: last.results(),
            competitors: last.record.competitors.clone(),
            history: self.history.clone(),
        }
    }

    fn end_run(&mut self, data: &Data) -> Result<()> {
        let Some(run) = &mut self.current else { return Ok(()) };
        let standings = run.results().standings;
        run.manifest.standings = Some(standings.clone());
        run.record.ending = Some((Timestamp::now(), standings));
        data.write(|tables| tables.save_run(&run.record, KEPT_RUNS as u32))?;
        tracing::info!(
            run = run.record.run.number,
            bouts_left_out = run.bouts_left(),
            "the hill finished a run"
        );
        self.history.push(in_brief(&run.record));
        self.history.drain(..self.history.len().saturating_sub(KEPT_RUNS));
        (self.last, self.generation) = (self.current.take(), self.generation + 1);
        Ok(())
    }
}

impl Ladder for Hill {
    fn refresh(&mut self, tables: &Tables) -> Result<()> {
        let field = submissions::field(tables)?;
        // The pages mark those of the last run who have left since.
        self.generation += u64::from(field != self.field);
        self.field = field;
        // A retirement waits for the run to end. Without an entry that may not play, it starts again.
        let mut may_go_on = true;
        for competitor in self.current.iter().flat_map(|it| &it.record.competitors) {
            let version =
                competitor.submission.map(|id| submissions::by_id(tables, id)).transpose()?;
            let owner = competitor.owner.map(|id| accounts::by_id(tables, id)).transpose()?;
            may_go_on &= version.as_ref().and_then(submissions::competitor).is_some()
                && owner.is_none_or(|it| !it.is_disqualified);
        }
        self.current.take_if(|_| !may_go_on);
        Ok(())
    }

    fn next(&mut self, data: &Data, running: &[PendingBout]) -> Result<Option<PendingBout>> {
        if let Some(bout) = self.next_bout(running) {
            return Ok(Some(bout));
        } else if self.current.as_ref().is_some_and(|run| !run.is_playing(running)) {
            self.end_run(data)?;
        }
        if self.current.is_none() && self.next_run().is_some_and(|due| Timestamp::now() >= due) {
            self.begin_run(data)?;
        }
        Ok(self.next_bout(running))
    }

    fn record(&mut self, bout: LiveBout, time: Duration) {
        self.shares.iter_mut().for_each(|it| it.charge(&bout.competitors, &bout.games, time));
        if let Some(run) = &mut self.current {
            run.add(bout);
        }
    }

    fn give_up(&mut self, bout: &PendingBout, time: Duration) {
        self.shares.iter_mut().for_each(|it| it.charge(&bout.competitors, &[], time));
        self.current.iter_mut().for_each(|run| run.drop_meeting(bout.position));
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn snapshot(&self) -> PendingSnapshot {
        let snapshot = self.standings();
        Box::new(|| snapshot)
    }

    fn outlook(&self, _running: &[PendingBout]) -> Outlook {
        let placed = self.last.iter().flat_map(|it| &it.record.competitors);
        let placed: BTreeSet<_> = placed.map(|it| it.submission).collect();
        let newcomers = self.field.iter().filter(|it| !placed.contains(&it.submission));
        Outlook {
            waiting: newcomers.map(|it| it.entrant.name.clone()).collect(),
            bouts_left: self.current.as_ref().map(LiveRun::bouts_left),
            resting_until: self.next_run().filter(|_| self.current.is_none()),
        }
    }

    fn needed(&self) -> BTreeSet<u32> {
        self.last
            .iter()
            .chain(&self.current)
            .flat_map(LiveRun::played)
            .map(|it| it.number)
            .collect()
    }
}

fn in_brief(run: &HillRun) -> PastRun {
    PastRun::new(&run.seed, run.ending.as_ref().map_or(&[], |(_, standings)| standings))
}
