//! One run of a server's hill, and those of its bouts that have been played.

use std::collections::BTreeMap;

use arena_game::Seed;
use arena_runner::Results;
use arena_store::data::{Competitor, HillRun, LiveBout, Occasion, Setup, Tables};
use arena_store::{LiveBoutId, Manifest};
use arena_tournament::{Bout, Fixture, Pairing, Round, Schedule};

use super::{PendingBout, manifest};
use crate::error::Result;

pub(super) struct LiveRun {
    pub record: HillRun,
    pub manifest: Manifest,
    /// Each bout, in order of position. Those of one meeting follow each other.
    schedule: Vec<(Seed, Fixture)>,
    /// Their ids put them in an order that favours nobody.
    unplayed: BTreeMap<LiveBoutId, usize>,
    played: BTreeMap<usize, LiveBout>,
}

impl LiveRun {
    pub(super) fn new(setup: &Setup, record: HillRun) -> Self {
        let schedule = Schedule { positions: record.positions, ..setup.schedule };
        let manifest = Manifest {
            round: Round {
                seed: Some(record.seed.clone()),
                ..Round::undrawn(schedule, Pairing::Hill(record.run.clone()))
            },
            standings: record.ending.clone().map(|(_, standings)| standings),
            ..manifest(setup, &record.competitors)
        };
        let draw = manifest.round.draw();
        let fixtures = manifest.fixtures();
        let schedule: Vec<_> = fixtures.map(|it| (draw.position(it.position), it)).collect();
        let unplayed = schedule
            .iter()
            .map(|&(position, _)| LiveBoutId::of_position(position))
            .zip(0..)
            .collect();
        Self { record, manifest, schedule, unplayed, played: BTreeMap::new() }
    }

    pub(super) fn load(tables: &Tables, setup: &Setup, record: HillRun) -> Result<Self> {
        let mut progress = Self::new(setup, record);
        for id in Vec::from_iter(progress.unplayed.keys().copied()) {
            tables.bout(id)?.into_iter().for_each(|bout| progress.add(bout));
        }
        Ok(progress)
    }

    pub(super) fn add(&mut self, bout: LiveBout) {
        self.played.extend(self.unplayed.remove(&bout.id).map(|index| (index, bout)));
    }

    /// Goes on without the meeting that has this bout, which then counts for neither entry.
    pub(super) fn drop_meeting(&mut self, position: Seed) {
        let positions = self.record.positions as usize;
        if let Some(&lost) = self.unplayed.get(&LiveBoutId::of_position(position)) {
            self.unplayed.retain(|_, index| *index / positions != lost / positions);
        }
    }

    pub(super) fn bouts_left(&self) -> usize {
        self.unplayed.len()
    }

    pub(super) fn played(&self) -> impl Iterator<Item = &LiveBout> {
        self.played.values()
    }

    /// Whether one of the `running` bouts is of this run.
    pub(super) fn is_playing(&self, running: &[PendingBout]) -> bool {
        running.iter().any(|it| self.unplayed.contains_key(&LiveBoutId::of_position(it.position)))
    }

    /// A bout that is not `running`, of a meeting that has begun or whose entries all `may_begin`.
    pub(super) fn next(
        &self,
        running: &[PendingBout],
        may_begin: impl Fn(&Competitor) -> bool,
    ) -> Option<PendingBout> {
        let positions = self.record.positions as usize;
        let is_running =
            |index: usize| running.iter().any(|it| it.position == self.schedule[index].0);
        let competitors = |index: usize| {
            self.schedule[index].1.entrants.iter().map(|&it| &self.record.competitors[it])
        };
        let has_begun = |index: usize| {
            let first = index - index % positions;
            (first..first + positions).any(|it| self.played.contains_key(&it) || is_running(it))
        };
        let is_due = |&index: &usize| {
            !is_running(index) && (competitors(index).all(&may_begin) || has_begun(index))
        };
        let index = self.unplayed.values().copied().find(is_due)?;
        Some(PendingBout {
            occasion: Occasion::Hill { run: self.record.run.number },
            competitors: competitors(index).cloned().collect(),
            position: self.schedule[index].0,
            games: self.manifest.round.games_per_bout(),
        })
    }

    pub(super) fn results(&self) -> Results {
        let bouts = self.played.iter().map(|(&index, it)| {
            let fixture = self.schedule[index].1.clone();
            (it.id, Bout { fixture, games: it.games.clone(), verdict: it.verdict.clone() })
        });
        Results::of_ladder(&self.manifest, bouts, |names, bouts| {
            self.manifest.round.table(names, bouts)
        })
    }
}
